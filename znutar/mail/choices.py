"""What a letter says that a crew member can do: the best of each kind, and a count of the rest."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from game.model.words import listing
from game.pieces import AreaId, CrewId, Number, WeaponId
from game.view import View
from znutar.mail.prospects import Prospects
from znutar.text.wording import counted

_AREAS = 3
"""How many areas are named to move to."""
_SPOTS = 2
"""How many areas are named to attack from, for each weapon."""


def monster_list(view: View, numbers: Iterable[Number]) -> str:
    """Such as "Adults 6, 7 (stunned), Egg 8"."""
    stages = list(view.level.stages)
    monsters = sorted((view.monsters[it] for it in numbers), key=lambda it: (-stages.index(it.stage), it.number))
    parts = []
    for stage, alike in groupby(monsters, key=lambda it: it.stage):
        each = [f"{it.number}{' (stunned)' * bool(it.stun)}" for it in alike]
        parts.append(f"{(stage.plural if len(each) > 1 else stage).title()} {', '.join(each)}")
    return ", ".join(parts)


class Choices:
    """For one letter, since it remembers what it has said of each crew member."""

    def __init__(self, view: View, prospects: Prospects) -> None:
        self._view, self._prospects, self._place = view, prospects, view.level.ship.name
        self._told: dict[CrewId, dict[str, str]] = {}
        self._starts: dict[tuple[AreaId, ...], CrewId] = {}

    def lines(self, crew: CrewId) -> Iterator[str]:
        """What he shares with an earlier one in his room is not said again."""
        view, own = self._view, dict(self._by_verb(crew))
        shared = {
            mate: [verb for verb in own if told.get(verb) == own[verb]]
            for mate, told in self._told.items()
            if view.crew[mate].area == view.crew[crew].area
        }
        mate = max(shared, key=lambda it: len(shared[it]), default=None)
        if mate and self._told[mate] == own:
            yield f"Same choices as {view.name(mate)}."
        else:
            self._told[crew] = own
            same = shared[mate] if mate else []
            if mate and same:
                yield f"Can {listing(same)}: as {view.name(mate)}"
            for text in dict.fromkeys(text for verb, text in own.items() if verb not in same):
                yield f"Can {' or '.join(verb for verb in own if own[verb] == text and verb not in same)}: {text}"
        if others := self._prospects.other_actions(crew):
            yield f"Can also: {'; '.join(others)}"

    def starts(self, crew: CrewId) -> str:
        view, areas = self._view, self._view.level.crew[crew].start
        if (like := self._starts.setdefault(tuple(areas), crew)) != crew:
            return f"Has the same starts as {view.name(like)}."
        parts, before = [], ""
        for area in areas:
            kinds = dict.fromkeys(view.level.weapons[it.kind].name for it in view.floor.get(area, ()))
            lying = listing(kinds) if kinds else ""
            where = self._with_risk(area) if view.monsters else self._place(area)
            parts.append(where + f", with {'the same' if lying == before else lying}" * bool(lying))
            before = lying
        return f"Starts in {'; or '.join(parts)}."

    def _with_risk(self, area: AreaId) -> str:
        dice = self._prospects.menace[area]
        return f"{self._place(area)} ({counted(dice, 'die', 'dice') if dice else 'safe'})"

    def _by_verb(self, crew: CrewId) -> Iterator[tuple[str, str]]:
        view, prospects = self._view, self._prospects
        yield "reach", self._reach(crew)
        if grabs := prospects.grabs(crew):
            yield "grab", ", ".join(self._grab(view.crew[crew].area, kind) for kind in grabs)
        targets = prospects.targets(crew)
        armed = [spots for weapon, spots in targets.items() if weapon]
        for weapon, spots in targets.items():
            verb = f"hit with {view.level.weapons[weapon].name}" if weapon else "punch"
            is_last_resort = bool(armed) and spots not in armed
            yield verb, self._targets(crew, spots, 1 if is_last_resort else _SPOTS)

    def _reach(self, crew: CrewId) -> str:
        """The safest first, and of those the ones with a weapon, and then the nearest."""
        menace, floor = self._prospects.menace, self._view.floor
        areas = sorted(self._prospects.reach(crew), key=lambda area: (menace[area], not floor.get(area)))
        shown = areas if len(areas) == _AREAS + 1 else areas[:_AREAS]
        safe, rest = [self._place(area) for area in shown if not menace[area]], areas[len(shown) :]
        parts = [f"{', '.join(safe)} ({'all ' * (len(safe) > 1)}safe)"] if safe else []
        parts += [self._with_risk(area) for area in shown if menace[area]]
        if rest:
            more_safe = sum(not menace[area] for area in rest)
            parts.append(f"and {len(rest)} more" + f" ({more_safe} safe)" * bool(more_safe))
        return ", ".join(parts) or "nowhere"

    def _grab(self, area: AreaId, kind: WeaponId) -> str:
        view = self._view
        lying = sum(it.kind == kind for it in view.floor.get(area, ()))
        rivals = sum(it.area == area and not (it.stun or it.weapon) for it in view.crew.values())
        return view.level.weapons[kind].name + f" (only {lying})" * (0 < lying < rivals)

    def _targets(self, crew: CrewId, spots: Mapping[AreaId, Sequence[Number]], most: int) -> str:
        """From where he stands, and then from the safest areas that are safer, or that bring another in range."""
        here, menace = self._view.crew[crew].area, self._prospects.menace
        shown, seen = list[AreaId](), set[Number]()
        for area in sorted(spots, key=lambda area: (area != here, menace[area], -len(spots[area]))):
            if len(shown) < most and (not seen.issuperset(spots[area]) or menace[area] < menace[shown[-1]]):
                shown.append(area)
                seen.update(spots[area])
        parts = [
            f"{monster_list(self._view, spots[area])} from {'here' if area == here else self._place(area)}"
            for area in shown
        ]
        rest = {number for numbers in spots.values() for number in numbers} - seen
        return "; ".join(parts) + f"; {len(rest)} more elsewhere" * bool(rest)
