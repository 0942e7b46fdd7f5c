"""Orders files for the players to fill in. Each is legal as it stands."""

from collections.abc import Iterator

from game import drafts
from game.decisions import Outbreak
from game.pieces import UNPLACED, CrewId, Player, Side
from game.rulebook import rulebook_of
from game.rules import growth, outbreak
from game.view import View
from znutar.records import systems, wording
from znutar.records.seats import Seats


def templates(view: View, seats: Seats) -> Iterator[str]:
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
            holding = "".join(f", holds {weapon}" for weapon in held_by(view, crew))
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


def held_by(view: View, crew: CrewId) -> list[str]:
    member = view.crew[crew]
    return [view.level.weapons[member.weapon.kind].name] if member.weapon else []
