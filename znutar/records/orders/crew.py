"""The crew's written orders and start areas."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from game import drafts
from game.decisions import Action, Activate, Decision, Deployment, Order, Orders, Punch, SelfDestruct, Stand, Use
from game.pieces import CrewId, Player, Side
from game.rulebook import rulebook_of
from game.rules.orders import wields
from game.ship import AreaId
from game.view import View
from levels.problems import nearest, quoted
from znutar.records.orders import verbs
from znutar.records.orders.headers import author
from znutar.records.orders.letter import Line, Reading
from znutar.records.orders.names import AmbiguousNameError, Names, UnreadableError, Words, monster_parts
from znutar.records.seats import Seats
from znutar.records.wording import POLICIES, order_clauses

_PREPOSITIONS = ("on", "in", "into", "onto", "up", "towards")


class CrewTurn(NamedTuple):
    draft: Decision
    heard_from: set[Player]
    """The players who sent a file, or whose crew got a line."""
    standing: list[Stand]


def read_crew(reading: Reading, view: View, seats: Seats, base: Decision) -> CrewTurn:
    """`base` with the written lines laid over it. Raises `InputError` with every faulty line."""
    names = Names(view)
    authors = {id(letter): author(letter, reading, view, seats, Side.CREW) for letter in reading.letters}
    lines: dict[CrewId, Line] = {}
    orders: dict[CrewId, Order] = {}
    areas: dict[CrewId, AreaId] = {}
    standing: list[Stand] = []
    for letter, line in reading.lines(names):
        with reading.blaming(line):
            if (topic := "".join(line.subject or ())) in rulebook_of(view.level).topics:
                standing += _standing(view, seats, topic, line, authors[id(letter)])
                reading.understood[line] = f"{topic}: {' '.join(line.clauses[0])}, from now on"
                continue
            crew = _subject(names, line, seats, authors[id(letter)])
            if crew in lines:
                raise UnreadableError(f"{view.name(crew)} already has an order, at {lines[crew].place}")
            lines[crew] = line
            if isinstance(base, Deployment):
                areas[crew] = _start(names, crew, line)
            else:
                orders[crew] = _order(names, crew, line)
    if isinstance(base, Deployment):
        draft: Decision = Deployment(base.areas | areas)
    else:
        assert isinstance(base, Orders)
        draft = Orders(base.orders | orders)
    for fault in drafts.faults(view, draft):
        if isinstance(fault.piece, str) and fault.piece in lines:
            reading.faults.append((lines[fault.piece], fault.reason))
    reading.raise_faults()
    for crew, line in lines.items():
        said = f"start in {view.level.ship.name(areas[crew])}" if areas else order_clauses(view, crew, orders[crew])
        reading.understood[line] = f"{view.name(crew)}: {said}"
    heard = {player for player in authors.values() if player} | {view.owners[crew] for crew in lines}
    # An order drafted in the window may have relied on a drop that a line has replaced.
    return CrewTurn(drafts.without_faults(view, draft) if isinstance(draft, Orders) else draft, heard, standing)


def _standing(view: View, seats: Seats, topic: str, line: Line, sender: Player | None) -> list[Stand]:
    """In a file without a player's name, it holds for every human player."""
    choices = [choice for choice, word in POLICIES.items() if line.clauses == [[word]]]
    if not choices:
        raise UnreadableError(f"write `{topic}: always`, `{topic}: never` or `{topic}: ask`")
    players = [sender] if sender else [player for player, seat in seats.numbered().items() if seat.is_human]
    return [Stand(topic, player, choices[0]) for player in players if view.standing_answer(topic, player) != choices[0]]


def _subject(names: Names, line: Line, seats: Seats, sender: Player | None) -> CrewId:
    view = names.view
    if line.subject is None:
        if verbs.looks_like_an_order(line.text):
            raise UnreadableError("that is an order for the monsters, and it is the crew's turn")
        raise UnreadableError("write a name, a colon and the orders; start any other remark with #")
    if monster_parts(line.subject) and not line.subject[0].isdigit():
        raise UnreadableError("that is an order for a monster, and it is the crew's turn")
    if not names.is_piece(line.subject):
        _refuse_a_stray_answer(view, line)
    crew = names.crew(line.subject)
    if sender not in (None, view.owners[crew]):
        owner = seats.player(view.owners[crew]).name
        raise UnreadableError(
            f"{view.name(crew)} belongs to {owner}, and this file is {seats.player(sender or 1).name}'s"
        )
    return crew


def _refuse_a_stray_answer(view: View, line: Line) -> None:
    """Such a line is no mistyped name, so the nearest crew member would be no help."""
    topic, topics = " ".join(line.subject or ()), rulebook_of(view.level).topics
    if topic == "course":
        raise UnreadableError("no boat is waiting for a course")
    if line.clauses in [[[word]] for word in POLICIES.values()]:
        raise UnreadableError(f"this game has no standing order {quoted(topic)}{nearest(topic, list(topics))}")


def plain(words: Words) -> Words:
    return words[1:] if len(words) > 1 and words[0] in _PREPOSITIONS else words


def _start(names: Names, crew: CrewId, line: Line) -> AreaId:
    if len(line.clauses) > 1:
        raise UnreadableError("at set-up, the only order is one start area")
    if not line.clauses:
        return names.view.level.crew[crew].start[0]
    return names.area(plain(verbs.split(line.clauses[0], ["start"])[1]))


def _order(names: Names, crew: CrewId, line: Line) -> Order:
    said: dict[str, Words] = {}
    for clause in line.clauses:
        verb, words = verbs.split(clause, ["move", "grab", "drop", "stay", *ACTIONS])
        if verb in said or (verb in ACTIONS and said.keys() & ACTIONS):
            raise UnreadableError(f"an order has only one {'action' if verb in ACTIONS else verb}")
        said[verb] = plain(words)
    if "stay" in said and "move" in said:
        raise UnreadableError("he cannot both stay and move")
    if said.get("drop") not in (None, [], ["weapon"], ["it"]):
        check_held(names, crew, Order(), said["drop"])
    order = Order(
        grab=names.weapon(said["grab"]) if "grab" in said else None,
        drop="drop" in said,
        move=names.area(said["move"]) if "move" in said else None,
    )
    for verb in said.keys() & ACTIONS:
        order = replace(order, action=ACTIONS[verb](names, crew, order, said[verb]))
    return order


def check_held(names: Names, crew: CrewId, order: Order, words: Words) -> None:
    view = names.view
    named, held = names.weapon(words), wields(view, crew, order)
    if named != held:
        holds = f"holds the {view.level.weapons[held].name}, and not" if held else "does not hold"
        raise UnreadableError(f"{view.name(crew)} {holds} the {view.level.weapons[named].name}")


def _aim(names: Names, words: Words) -> Use:
    parts = monster_parts(words)
    if parts is None:
        return Use(area=names.area(words))
    return Use(names.monster(words).number)


def _names_a_weapon(names: Names, words: Words) -> bool:
    try:
        names.weapon(words)
    except UnreadableError as error:
        return isinstance(error, AmbiguousNameError)
    return True


def _fire(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    """`WEAPON TARGET` or `TARGET with WEAPON`, where the weapon is optional and no `at` marks the join."""
    if "with" in words:
        join = words.index("with")
        check_held(names, crew, order, words[join + 1 :])
        words = words[:join]
    joins = [join for join in range(min(len(words), 12), 0, -1) if _names_a_weapon(names, words[:join])]
    if not words or (joins[:1] == [len(words)] and not _is_target(names, words)):
        raise UnreadableError("name a target: a monster, such as Adult 2, or an area")
    if not joins or _is_target(names, words):
        return _aim(names, words)
    join = next((join for join in joins if _is_target(names, plain(words[join:]))), joins[0])
    check_held(names, crew, order, words[:join])
    return _aim(names, plain(words[join:]))


def _is_target(names: Names, words: Words) -> bool:
    try:
        return bool(monster_parts(words) or names.area(words))
    except UnreadableError:
        return False


def _punch(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    return Punch(names.monster(words).number)


def _attack(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    armed = wields(names.view, crew, order) or "with" in words
    return (_fire if armed else _punch)(names, crew, order, words)


def _activate(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    if words and list(words) != ["fence"] and not (stats := names.view.level.weapons[names.weapon(words)]).is_fence:
        raise UnreadableError(f"the {stats.name} is no fence, so it cannot be activated")
    return Activate()


def _self_destruct(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    if list(words) not in ([], ["ship"]):
        raise UnreadableError("self-destruct takes no further words")
    return SelfDestruct()


ACTIONS: dict[str, Callable[[Names, CrewId, Order, Words], Action]] = {
    "fire": _fire,
    "punch": _punch,
    "attack": _attack,
    "activate": _activate,
    "self-destruct": _self_destruct,
}
"""How to read each action's words, given the rest of the order. A rule module's orders add their own."""
