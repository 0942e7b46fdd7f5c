"""Orders files for the players to fill in. Each is legal as it stands, and an order goes at the end of its line."""

from collections.abc import Iterator

from game import drafts
from game.decisions import Outbreak
from game.pieces import UNPLACED, CrewId, Player, Side, Weapon
from game.rules import growth, outbreak
from game.rules.rulebook import rulebook_of
from game.view import View
from znutar.mail.headers import round_of
from znutar.storage.seats import Seats
from znutar.text import wording
from znutar.text.knowledge import Knowledge
from znutar.text.presenter import Presenter


def templates(presenter: Presenter, view: View, seats: Seats) -> Iterator[str]:
    waiting = drafts.waiting(view)
    if waiting and waiting.side is Side.MONSTERS:
        yield gm_template(view, seats)
    elif waiting:
        humans = [player for player, seat in seats.numbered().items() if seat.is_human and is_wanted(view, player)]
        yield "\n\n".join(template(presenter, view, seats, player) for player in humans)


def _chooser(view: View) -> Player | None:
    """The player whom the epilogue waits for."""
    asked = view.question and view.question.crew
    return view.owners[asked] if asked and drafts.in_epilogue(view) else None


def is_wanted(view: View, player: Player) -> bool:
    return bool(view.crew_of(player)) or player == _chooser(view)


def writable(name: str, fallback: object) -> str:
    """A name that would not read back gives way to an id."""
    return name if name[0].isalnum() and not set(name) & set("#:,;()!?~&+") else str(fallback)


def _headers(view: View, name: str) -> list[str]:
    return [f"player: {name}", f"turn: {view.turn}", *(f"round: {now}" for now in [round_of(view)] if now)]


def _line(subject: str, remark: str) -> str:
    return f"{subject} ({remark.translate(str.maketrans('():', '[],', '#'))}):"


def template(presenter: Presenter, view: View, seats: Seats, player: Player, brief: bool = False) -> str:
    """A player's crew, as an orders file that is legal as it stands. A `brief` one follows a letter that says more."""
    level = view.level
    lines = _headers(view, writable(seats.player(player).name, player))
    if (question := view.question) and (chooser := _chooser(view)):
        blank = f"Left blank, it is `{question.topic}: {question.choices[0]}`."
        asking = [f"# {question.prompt} {blank}", _line(question.topic, " or ".join(question.choices))]
        return "\n".join(lines + asking[brief:] if player == chooser else lines)
    for topic in rulebook_of(level).topics:
        lines.append(_line(topic, f"always, never or ask; now {wording.POLICIES[view.standing_answer(topic, player)]}"))
    for crew in view.crew_of(player):
        stats, member = level.crew[crew], view.crew[crew]
        summary = next((line for _, line in presenter.sheet(view, crew)), f"dice {stats.dice}, Con {stats.con}")
        if member.stun:
            lines.append(f"# {stats.name} is stunned, in {level.ship.name(member.area)}")
            continue
        areas = " or ".join(map(level.ship.name, stats.start if member.area == UNPLACED else [member.area]))
        holding = "".join(f", holds {weapon}" for weapon in held_by(presenter, view, crew))
        name, remark = writable(stats.name, crew), f"{areas}{holding}; move {view.allowance(crew)}, {summary}"
        lines.append(f"{name}:" if brief and member.area == UNPLACED else _line(name, areas if brief else remark))
    return "\n".join(lines)


def gm_template(view: View, seats: Seats, brief: bool = False) -> str:
    ship, waiting = view.level.ship, drafts.waiting(view)
    lines = _headers(view, writable(seats.monsters.name, "GM"))
    if waiting and waiting.kind is Outbreak and view.infestation:
        if brief:
            return "\n".join(lines)
        lines.append(
            f"# One to an area, in a connected group that includes {outbreak.origin_names(view)}. For example:"
        )
        example = outbreak.completed(view, Outbreak()).placements
        return "\n".join([*lines, *(f"# place {place.stage} {ship.name(place.area)}" for place in example)])
    if view.phase == "growth" and (options := growth.growth_options(view)):
        lines.append(_line("grow", " or ".join(stage.plural for stage in options)))
    awake = (monster for monster in view.monsters.values() if not monster.stun)
    return "\n".join([*lines, *(_line(monster.name, ship.name(monster.area)) for monster in awake)])


def weapon_name(presenter: Presenter, view: View, weapon: Weapon) -> str:
    empty = presenter.weapon_facts(view, weapon).knowledge is Knowledge.EMPTY
    return "empty " * empty + view.level.weapons[weapon.kind].name


def held_by(presenter: Presenter, view: View, crew: CrewId) -> list[str]:
    member = view.crew[crew]
    return [weapon_name(presenter, view, member.weapon)] if member.weapon else []
