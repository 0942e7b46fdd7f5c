"""The odds of a draft under these rules, before any luck."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from game.decisions import STAND_STILL, Attacks, Order, Orders
from game.effects import FRAGMENTS, GROW, KILL, NO_EFFECT, SHRINK, STUN, Effect, EffectKind
from game.forecast import grab_outcomes
from game.odds import Outlook
from game.pieces import CrewId, Number, Stage
from game.rules import hits, maul
from game.rules.orders import stands_in
from game.rules.strikes import strikes
from game.systems.rogue import combat
from game.systems.rogue.aboard import bites, trials, volley
from game.systems.rogue.aboard.bout import Deed
from game.systems.rogue.aboard.damage import Harm
from game.systems.rogue.aboard.events import Purpose
from game.systems.rogue.aboard.figures import figures_of
from game.systems.rogue.aboard.state import health, monster_health, possible_chits
from game.systems.rogue.rolls import chance
from game.thinning import thinned
from game.turn import Turn
from game.view import View


class Peril(NamedTuple):
    """A blow at a crew member. It cannot miss him once he is down."""

    chance: float
    damage: int
    lethal: bool = True


def healths_after(hit_points: int, perils: Iterable[Peril]) -> dict[int, float]:
    """The chance of each number of hit points that he may be left with."""
    spread = {hit_points: 1.0}
    for peril in perils:
        before, spread = spread, defaultdict(float)
        for left, share in before.items():
            lands = peril.chance if left > 0 else 1.0
            spread[combat.after_damage(left, peril.damage, peril.lethal)] += share * lands
            spread[left] += share * (1 - lands)
    return spread


def bite_peril(view: View, crew: CrewId, stage: Stage) -> Peril:
    lands = 1 - chance(bites.defence(view.level, crew, stage))
    return Peril(lands, combat.through_armour(*bites.bite(view, crew, stage)))


def maul_odds(view: View, draft: Attacks) -> dict[CrewId, float]:
    return {
        crew: healths_after(health(view, crew), [bite_peril(view, crew, it.stage) for it in pack]).get(combat.DEAD, 0.0)
        for crew, pack in maul.packs(view, draft).items()
    }


def dangers(view: View, draft: Orders) -> dict[EffectKind, dict[CrewId, float]]:
    """Being knocked out counts as being stunned."""
    areas = {crew: stands_in(view, crew, draft.orders.get(crew, STAND_STILL)) for crew in view.crew}
    perils: dict[CrewId, list[Peril]] = {}
    for deed in volley.dodges(view, strikes(view, draft.orders), areas):
        damage, protection, lethal = volley.friendly_fire(view, deed)
        caught = 1 - chance(trials.dodge(view, deed.crew))
        perils.setdefault(deed.crew, []).append(Peril(caught, combat.through_armour(damage, protection), lethal))
    ends = {crew: healths_after(health(view, crew), blows) for crew, blows in perils.items()}
    return {
        KILL: {crew: end[combat.DEAD] for crew, end in ends.items() if end.get(combat.DEAD)},
        STUN: {crew: end[0] for crew, end in ends.items() if end.get(0) and health(view, crew)},
    }


class _Tally(NamedTuple):
    """What has hit one monster. Damage is kept for every stage, since it may change before the damage is done."""

    grows: int = 0
    shrinks: int = 0
    bursts: bool = False
    lethal: tuple[int, ...] = (0,) * len(Stage)
    dazing: tuple[int, ...] = (0,) * len(Stage)

    def plus(self, kind: EffectKind, damage: Sequence[int], hit_points: Sequence[int]) -> "_Tally":
        """Counting stops where more would change nothing, so that there are few tallies."""

        def more(so_far: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(min(old + new, most) for old, new, most in zip(so_far, damage, hit_points, strict=True))

        return _Tally(
            min(self.grows + (kind is GROW), len(hit_points)),
            min(self.shrinks + (kind is SHRINK), len(hit_points)),
            self.bursts or kind is FRAGMENTS,
            more(self.lethal) if kind is KILL else self.lethal,
            more(self.dazing) if kind is STUN else self.dazing,
        )


def outlooks(view: View, draft: Orders) -> dict[Number, Outlook]:
    """Untried kinds that are aimed into one area are taken to mix, though all but one of them may miss."""
    outcomes = grab_outcomes(view, draft)
    found: dict[Number, Outlook] = {}
    for orders in outcomes:
        for share, number, outlook in _cases(view, orders):
            sums = zip(found.get(number, Outlook()), outlook, strict=True)
            found[number] = Outlook(*(so_far + share * part / len(outcomes) for so_far, part in sums))
    return found


def _cases(view: View, orders: dict[CrewId, Order]) -> Iterator[tuple[float, Number, Outlook]]:
    aimed: dict[Number, list[Deed]] = {}
    for deed in volley.attacks(view, orders, strikes(view, orders)):
        aimed.setdefault(deed.monster or 0, []).append(deed)
    untried = hits.untried_by_area(view, [hits.Hit(at, it.crew, it.weapon) for at in aimed for it in aimed[at]])
    for number, deeds in aimed.items():
        kinds = untried.get(view.monsters[number].area, [])
        chits = (view.level.cup if kinds[1:] else possible_chits(view, kinds[0]) if kinds else ()) or [NO_EFFECT]
        for chit, count in Counter(chits).items():
            for tally, share in _tallies(view, orders, deeds, chit).items():
                yield share * count / len(chits), number, _outcome(view, number, tally)


def _tallies(view: View, orders: dict[CrewId, Order], deeds: Sequence[Deed], chit: Effect) -> Mapping[_Tally, float]:
    spread: Mapping[_Tally, float] = {_Tally(): 1.0}
    beasts = [figures_of(view.level).monsters[stage] for stage in Stage]
    hit_points = [beast.hit_points for beast in beasts]
    for place, deed in enumerate(deeds):
        effect = view.known.get(deed.weapon, chit) if deed.weapon else Effect(KILL, view.level.crew[deed.crew].dice)
        harm = Harm(deed.crew, figures_of(view.level).damage(effect.dice))
        if deed.purpose is Purpose.BLAST:
            harm = volley.blast_of(view, deed.crew)
        lands = chance(volley.trial_of(view, orders, deed))
        damage = [harm.through(beast.protection) for beast in beasts]
        after: dict[_Tally, float] = defaultdict(float)
        for tally, share in spread.items():
            after[tally.plus(effect.kind, damage, hit_points)] += share * lands
            after[tally] += share * (1 - lands)
        spread = thinned(after, place, len(deeds))
    return spread


def _outcome(view: View, number: Number, tally: _Tally) -> Outlook:
    if tally.grows or tally.shrinks:
        view = turn = Turn.rehearse(view)
        changes = {GROW: tally.grows, SHRINK: tally.shrinks}
        gathered = hits.Volley({kind: {number: hits.Blows([None] * times)} for kind, times in changes.items()}, 0)
        hits.grow(turn, gathered)
        hits.shrink(turn, gathered)
    if number not in view.monsters:
        return Outlook(kill=1.0)
    monster = view.monsters[number]
    place, left = list(Stage).index(monster.stage), monster_health(view, monster)
    lethal, dazing = tally.lethal[place], tally.dazing[place]
    if lethal and lethal >= left:
        return Outlook(kill=1.0)
    stunned = dazing > 0 and lethal + dazing >= left and not tally.bursts
    return Outlook(0.0, float(stunned), float(tally.grows > 0 or tally.bursts))
