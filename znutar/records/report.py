"""The position as the players know it: as JSON, and as a report to paste into an email."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from game import drafts, events
from game.decisions import Outbreak
from game.effects import Effect
from game.pieces import STAGES, UNPLACED, CrewId, Player, Side, WeaponId
from game.rulebook import rulebook_of
from game.rules import ending, growth, outbreak
from game.ship import AreaId
from game.view import View
from znutar.records import systems, wording
from znutar.records.seats import Seats

Unsealed = tuple[int, Mapping[WeaponId, Effect]]


def _number(score: Fraction) -> float:
    return int(score) if score.denominator == 1 else float(score)


def position(view: View, seats: Seats, unsealed: Unsealed | None) -> dict[str, Any]:
    waiting, areas = drafts.waiting(view), view.level.ship.in_order(view.floor)
    public: dict[str, Any] = {
        "level": view.level.name,
        "turn": view.turn,
        "next": waiting and waiting.side,
        "phase": view.phase if waiting else None,
        "result": view.result,
        "ending": view.ending,
        "players": {str(player): seat.name for player, seat in seats.numbered().items()},
        "crew": {
            crew: {
                "area": member.area or None,
                "weapon": member.weapon and member.weapon.kind,
                "stunned": bool(member.stun),
                "player": view.owners[crew],
            }
            for crew, member in view.crew.items()
        },
        "monsters": [
            {"number": monster.number, "stage": monster.stage, "area": monster.area, "stunned": bool(monster.stun)}
            for monster in view.monsters.values()
        ],
        "floor": {area: [weapon.kind for weapon in view.floor[area]] for area in areas},
        "fences": [fence.area for fence in view.fences],
        "known": {kind: str(effect) for kind, effect in view.known.items()},
        "scores": {str(player): _number(score) for player, score in ending.scores(view).items()},
        "crowned": ending.crowned(view),
    }
    if waiting and waiting.kind is Outbreak and view.infestation:
        public["outbreak"] = {"mix": dict(view.infestation.mix), "origins": list(view.infestation.origins)}
    for panel in systems.panels(view.level):
        public |= panel.json(view)
    if unsealed:
        public |= {"seed": unsealed[0], "effects": {kind: str(effect) for kind, effect in unsealed[1].items()}}
    return public


def report(view: View, seats: Seats, happened: Sequence[events.Event], unsealed: Unsealed | None) -> str:
    sections = {
        "What happened": _story(view, happened),
        "Where everything stands": _areas(view),
        "The ship": (f"  {line}" for panel in systems.panels(view.level) for line in panel.bulletin(view)),
        "Weapons": _weapons(view, unsealed),
        "Scores": _scores(view, seats),
        "Orders wanted": _templates(view, seats),
    }
    parts = [f"{view.level.name}: {_headline(view)}"]
    for title, section in sections.items():
        if lines := "\n".join(section).strip("\n"):
            parts.append(f"{title.upper()}\n{lines}")
    return "\n\n".join(parts)


def _headline(view: View) -> str:
    if view.ending:
        return f"turn {view.turn}. {wording.ENDINGS[view.ending]}"
    if drafts.in_epilogue(view):
        return f"turn {view.turn}, the crew to choose"
    waiting = drafts.waiting(view)
    return f"{f'turn {view.turn}' if view.turn else 'set-up'}, the {waiting and waiting.side} to play"


def _story(view: View, happened: Sequence[events.Event]) -> Iterator[str]:
    if happened and isinstance(happened[-1], events.HalfBegan):
        happened = happened[:-1]
    for event, line in wording.story(happened, view.level):
        yield f"\n{line}" if isinstance(event, events.HalfBegan) else f"  {line}"


def _tally(names: Sequence[str]) -> str:
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in Counter(names).items())


def _holding(view: View, crew: CrewId) -> list[str]:
    member = view.crew[crew]
    return [view.level.weapons[member.weapon.kind].name] if member.weapon else []


def _noted(view: View, piece: systems.Piece, name: str, notes: list[str], stun: int) -> str:
    gauge = systems.gauge(view, piece)
    notes = [*notes, *([f"{gauge.label} {gauge.value}"] if gauge else []), *(["stunned"] if stun else [])]
    return f"{name} ({', '.join(notes)})" if notes else name


def _areas(view: View) -> Iterator[str]:
    crew_in, monsters_in, weapons = view.crew_by_area(), view.monsters_by_area(), view.level.weapons

    def described(crew: CrewId) -> str:
        return _noted(view, crew, view.name(crew), _holding(view, crew), view.crew[crew].stun)

    def contents(area: AreaId) -> list[str]:
        lying = _tally([weapons[weapon.kind].name for weapon in view.floor.get(area, ())])
        return [
            ", ".join(map(described, crew_in.get(area, ()))),
            ", ".join(_noted(view, one.number, one.name, [], one.stun) for one in monsters_in.get(area, ())),
            _tally([f"LIVE {weapons[fence.weapon.kind].name}" for fence in view.fences if fence.area == area]),
            lying and f"on the floor: {lying}",
        ]

    census = view.census()
    kinds = ", ".join(wording.counted(census[stage], stage, stage.plural) for stage in STAGES if census[stage])
    yield f"  {len(view.crew)} crew; {kinds or 'no monsters'}"
    for area in view.level.ship.areas:
        if parts := [part for part in contents(area) if part]:
            yield f"  {view.level.ship.name(area)}: {'; '.join(parts)}"


def _weapons(view: View, unsealed: Unsealed | None) -> Iterator[str]:
    weapons = view.level.weapons
    for kind, effect in view.known.items():
        yield f"  {weapons[kind].name}: {effect.meaning}"
    untried = [kind for kind in weapons if kind not in view.known]
    if unsealed:
        yield from (f"  {weapons[kind].name} (never discovered): {unsealed[1][kind].meaning}" for kind in untried)
        yield f"  Seed: {unsealed[0]}"
    elif untried:
        yield f"  Untried: {', '.join(weapons[kind].name for kind in untried)}"
        yield f"  Chits unseen: {_tally([chit.meaning for chit in view.unseen_chits()])}"


def _scores(view: View, seats: Seats) -> Iterator[str]:
    crowned = ending.crowned(view)
    for player, score in sorted(ending.scores(view).items(), key=lambda item: -item[1]):
        living = sum(view.owners[crew] == player for crew in view.survivors())
        left = f"{living} crew left{', top player' * (player in crowned)}"
        yield f"  {seats.player(player).name}: {wording.points(score)} ({left})"


def _templates(view: View, seats: Seats) -> Iterator[str]:
    waiting = drafts.waiting(view)
    if waiting and waiting.side is Side.MONSTERS:
        yield gm_template(view, seats)
    elif waiting:
        humans = [player for player, seat in seats.numbered().items() if seat.is_human and _is_wanted(view, player)]
        yield "\n\n".join(template(view, seats, player) for player in humans)


def _chooser(view: View) -> Player | None:
    """The player whom the epilogue waits for."""
    asked = view.question and view.question.crew
    return view.owners[asked] if asked and drafts.in_epilogue(view) else None


def _is_wanted(view: View, player: Player) -> bool:
    return bool(view.crew_of(player)) or player == _chooser(view)


def _writable(name: str, fallback: object) -> str:
    """A name that would not read back gives way to an id."""
    return name if name[0].isalnum() and not set(name) & set("#:,;") else str(fallback)


def template(view: View, seats: Seats, player: Player) -> str:
    """A player's crew, as an orders file that is legal as it stands."""
    level = view.level
    lines = [f"player: {_writable(seats.player(player).name, player)}", f"turn: {view.turn}"]
    if (question := view.question) and (chooser := _chooser(view)):
        first, *rest = question.choices
        choice = f"{f'{question.topic}: {first}':<22} # {'; '.join(f'or {other}' for other in rest)}"
        return "\n".join([*lines, f"# {question.prompt}", choice] if player == chooser else lines)
    for topic, label in rulebook_of(level).topics.items():
        policy = wording.POLICIES[view.standing_answer(topic, player)]
        lines.append(f"{f'{topic}: {policy}':<22} # {label}: always, never, or ask (the AI decides)")
    for crew in view.crew_of(player):
        stats, member = level.crew[crew], view.crew[crew]
        summary = next((line for _, line in systems.sheet(view, crew)), f"dice {stats.dice}, Con {stats.con}")
        name, numbers = _writable(stats.name, crew), f"move {view.allowance(crew)}, {summary}"
        if member.area == UNPLACED:
            others = "".join(f"or {level.ship.name(area)}; " for area in stats.start[1:])
            order = f"{name}: start {_writable(level.ship.name(stats.start[0]), stats.start[0])}"
            lines.append(f"{order:<38} # {others}{numbers}")
        elif member.stun:
            lines.append(f"# {name} is stunned, in {level.ship.name(member.area)}")
        else:
            holding = "".join(f", holds {weapon}" for weapon in _holding(view, crew))
            lines.append(f"{name + ':':<22} # in {level.ship.name(member.area)}{holding}; {numbers}")
    return "\n".join(lines)


def gm_template(view: View, seats: Seats) -> str:
    ship, waiting = view.level.ship, drafts.waiting(view)
    lines = [f"player: {_writable(seats.monsters.name, 'GM')}", f"turn: {view.turn}"]
    if waiting and waiting.kind is Outbreak and view.infestation:
        lines.append(
            f"# One to an area, in a connected group that includes {outbreak.origin_names(view)}. For example:"
        )
        example = outbreak.completed(view, Outbreak()).placements
        return "\n".join([*lines, *(f"# place {place.stage} {ship.name(place.area)}" for place in example)])
    if view.phase == "growth" and (options := growth.growth_options(view)):
        lines.append(f"# Choose one: {' / '.join(f'grow {stage.plural}' for stage in options)}")
    awake = (monster for monster in view.monsters.values() if not monster.stun)
    return "\n".join([*lines, *(f"{monster.name + ':':<22} # in {ship.name(monster.area)}" for monster in awake)])
