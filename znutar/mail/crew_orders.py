"""The crew's written orders, start areas and answers."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from game import drafts
from game.decisions import (
    Action,
    Answer,
    Decision,
    Deployment,
    Order,
    Orders,
    Stand,
)
from game.pieces import AreaId, CrewId, Player
from game.rules.orders import Plan
from game.rules.rulebook import rulebook_of
from userinput.errors import nearest, quoted
from znutar.mail import walks
from znutar.mail.actions import check_held
from znutar.mail.letter import Line
from znutar.mail.names import (
    Names,
    UnreadableError,
    Words,
    monster_parts,
    only_monster,
    plain,
    words_of,
)
from znutar.mail.prose import EVERYONE, Statement
from znutar.mail.reading import Reading, Sent
from znutar.session.rights import other_owner
from znutar.text.wording import POLICIES

_STAYING = re.compile(r"(put|still|here|there|fast|ground|position|place|guard|where (he|she|it|they) (is|are))?")
_STEPS = {"stay": 1, "drop": 0, "grab": 0, "move": 1}
"""When each part of an order happens. The action comes last."""


class CrewTurn(NamedTuple):
    draft: Decision
    heard_from: set[Player]
    """The players who sent a file, or whose crew got an order."""
    standing: list[Stand]
    goals: dict[CrewId, AreaId]


def read_crew(reading: Reading, base: Decision, goals: Mapping[CrewId, AreaId]) -> CrewTurn:
    """`base` and the standing `goals`, with the written lines laid over them. Raises `InputError` with every fault."""
    view = reading.names.view
    given: dict[CrewId, Statement] = {}
    standing: dict[tuple[str, Player], Stand] = {}
    heard: set[Player] = set()
    topics = rulebook_of(view.level).topics
    for sent in reading.sent:
        players = _gather(reading, sent, given, topics)
        heard |= players
        for said in sent.statements:
            with reading.blaming(said.line):
                if "".join(said.subject) in topics and said.clauses:
                    stand = _standing(said, reading.only_player(sent, players))
                    if standing.setdefault((stand.topic, stand.player), stand) != stand:
                        raise UnreadableError(f"`{stand.topic}:` already has another answer")
                    reading.note(said.line, f"{stand.topic}: {POLICIES[stand.choice]}, from now on")
                elif said.subject == EVERYONE:
                    squads = players or {reading.only_player(sent, players)}
                    heard |= squads
                    given |= {c: said for c in view.awake_crew() if view.owners[c] in squads and c not in given}
    orders: dict[CrewId, Order] = {}
    areas: dict[CrewId, AreaId] = {}
    goals = {crew: goal for crew, goal in goals.items() if reading.seats.player(view.owners[crew]).is_human}
    for crew, said in given.items():
        with reading.blaming(said.line):
            if isinstance(base, Deployment):
                areas[crew] = _start(reading, crew, said.clauses)
            elif crew not in goals or not reading.is_blank(said):
                goals.pop(crew, None)
                orders[crew], goal = _order(reading, crew, said.clauses)
                goals |= {crew: goal} if goal else {}
    if isinstance(base, Deployment):
        draft: Decision = Deployment(base.areas | areas)
    else:
        assert isinstance(base, Orders)
        draft = Orders(base.orders | orders)
    for fault in drafts.faults(view, draft):
        if isinstance(fault.piece, str) and fault.piece in orders | areas:
            reading.faults.append((given[fault.piece].line, fault.reason))
    reading.raise_faults()
    if isinstance(draft, Orders):
        # An order drafted in the window may have relied on a drop that a line has replaced.
        draft = walks.walked_on(view, reading.vocabulary, drafts.without_faults(view, draft), goals)
    for crew, said in given.items():
        reading.note(said.line, f"{view.name(crew)}: {_meaning(reading, draft, crew, goals.get(crew))}")
    changed = [stand for key, stand in standing.items() if view.standing_answer(*key) != stand.choice]
    return CrewTurn(draft, heard, changed, goals)


def _meaning(reading: Reading, draft: Decision, crew: CrewId, goal: AreaId | None) -> str:
    view = reading.names.view
    if isinstance(draft, Deployment):
        return f"start in {view.level.ship.name(draft.areas[crew])}"
    assert isinstance(draft, Orders)
    clauses = reading.presenter.order_clauses(view, crew, draft.orders.get(crew, Order()))
    return f"{clauses} ({walks.progress(view, reading.vocabulary, crew, goal)})" if goal else clauses


def _gather(reading: Reading, sent: Sent, given: dict[CrewId, Statement], topics: Collection[str]) -> set[Player]:
    """Add a letter's lines for crew members to `given`. Returns the players whose orders it holds."""
    view, own = reading.names.view, list[tuple[CrewId, Statement]]()
    for said in sent.statements:
        with reading.blaming(said.line):
            if "".join(said.subject) not in topics and said.subject != EVERYONE:
                own.append((_subject(reading, said, sent.sender), said))
    # The blank lines of a friend's template are not his orders.
    players = {view.owners[crew] for crew, said in own if not reading.is_blank(said)}
    listed = {view.owners[crew] for crew, _ in own}
    players = {sent.sender} if sent.sender else players or (listed if len(listed) == 1 else set())
    for crew, said in own:
        earlier = given.get(crew)
        if reading.is_blank(said) and (earlier or view.owners[crew] not in players):
            reading.note(said.line, "(left blank)")
        elif earlier and not reading.is_blank(earlier) and earlier.subject != EVERYONE:
            hint = "; a correction begins with `player: NAME`" * (earlier.line.source != said.line.source)
            reading.faults.append((said.line, f"{view.name(crew)} already has an order, at {earlier.line.place}{hint}"))
        else:
            given[crew] = said
    return players


def _standing(said: Statement, player: Player) -> Stand:
    topic = "".join(said.subject)
    for choice, word in POLICIES.items():
        if said.clauses == [[word]]:
            return Stand(topic, player, choice)
    raise UnreadableError(f"write `{topic}: always`, `{topic}: never` or `{topic}: ask`")


def _subject(reading: Reading, said: Statement, sender: Player | None) -> CrewId:
    names, view, seats = reading.names, reading.names.view, reading.seats
    if not said.subject or (monster_parts(said.subject) and not said.subject[0].isdigit()):
        raise UnreadableError("that is an order for the monsters, and it is the crew's turn")
    if not names.is_piece(said.subject):
        _refuse_a_stray_answer(reading, said)
    crew = names.crew(said.subject)
    if sender and (owner := other_owner(view, seats, crew, [sender])):
        raise UnreadableError(
            f"{view.name(crew)} belongs to {owner.name}, and this file is {seats.player(sender).name}'s"
        )
    return crew


def _refuse_a_stray_answer(reading: Reading, said: Statement) -> None:
    """Such a line is no mistyped name, so the nearest crew member would be no help."""
    topic, topics = " ".join(said.subject), rulebook_of(reading.names.view.level).topics
    if topic in reading.vocabulary.questions:
        raise UnreadableError(reading.vocabulary.questions[topic])
    if said.clauses in [[[word]] for word in POLICIES.values()]:
        raise UnreadableError(f"this game has no standing order {quoted(topic)}{nearest(topic, list(topics))}")


def _start(reading: Reading, crew: CrewId, clauses: list[Words]) -> AreaId:
    names, verbs = reading.names, reading.vocabulary
    if len(clauses) > 1:
        raise UnreadableError("at set-up, the only order is one start area")
    verb, words = (verbs.verb_of(clauses[0]) or ("start", clauses[0])) if clauses else ("stay", [])
    if verb == "stay" and _STAYING.fullmatch(" ".join(words)):
        return names.view.level.crew[crew].start[0]
    return names.area(words if verb in ("start", "move", "stay") else verbs.split(clauses[0], ["start"])[1])


def with_verb(names: Names, clauses: list[Words]) -> list[Words]:
    """An order that begins with a bare area is a move."""
    return [["move", *clauses[0]], *clauses[1:]] if clauses and names.is_area(clauses[0]) else clauses


def check_stay(names: Names, words: Words, area: AreaId) -> None:
    if not _STAYING.fullmatch(" ".join(plain(words))) and (named := names.area(words)) != area:
        ship = names.view.level.ship
        raise UnreadableError(f"`stay` means {ship.name(area)}: to go to {ship.name(named)}, write `move`")


def _order(reading: Reading, crew: CrewId, clauses: list[Words]) -> tuple[Order, AreaId | None]:
    """With the goal that he heads for, if it is to stand."""
    names, verbs, goal = reading.names, reading.vocabulary, None
    said: dict[str, Words] = {}
    here = names.view.crew[crew].area
    for written in clauses:
        clause = written if said.keys() - {"grab", "drop"} else with_verb(names, [written])[0]
        verb, words = verbs.split(clause, [*_STEPS, *verbs.actions])
        if verb in said or (verb in verbs.actions and said.keys() & verbs.actions):
            raise UnreadableError(f"an order has only one {'action' if verb in verbs.actions else verb}")
        if "then" in clause and verb != "stay" and any(_STEPS.get(v, 2) > _STEPS.get(verb, 2) for v in said):
            raise UnreadableError(
                "it cannot be done in that order: a grab or drop is first, then the move, then the rest"
            )
        if verb == "move" and {"flee", "flees"} & {*clause} and names.area(words) == here:
            raise UnreadableError("name the area to flee to")
        if verb == "move" and words[:1] == ["from"]:
            words = next((words[n:] for n in range(len(words), 1, -1) if names.is_area(words[1:n], here)), words)
        if verb == "move" and {"head", "heads", "heading"} & {*clause[: len(clause) - len(words)]}:
            goal = walks.goal_of(names, verbs, crew, words)
        said[verb] = plain(words)
    if "stay" in said and "move" in said:
        raise UnreadableError("he cannot both stay and move")
    check_stay(names, said.get("stay", []), here)
    if said.get("drop") not in (None, [], ["weapon"], ["it"]):
        check_held(names, crew, Order(), said["drop"])
    order = Order(
        grab=names.weapon(said["grab"]) if "grab" in said else None,
        drop="drop" in said,
        move=walks.next_stop(names.view, crew, goal) if goal else names.area(said["move"]) if "move" in said else None,
    )
    for verb in said.keys() & verbs.actions:
        order = replace(order, action=_action(reading, crew, order, verb, said[verb]))
    return order, goal


def _action(reading: Reading, crew: CrewId, order: Order, verb: str, words: Words) -> Action:
    """A monster with no number is the only one of its stage that the action can reach."""
    names, view, read = reading.names, reading.names.view, reading.vocabulary.actions[verb].read
    end = words.index("with") if "with" in words else len(words)
    place = next((place for place in range(end) if (monster_parts(words[place : place + 1]) or (0, 0))[1] is None), end)
    where = [word for word in words[place + 1 : end] if word not in ("here", "there")]
    if place == end or where[:1] not in ([], ["in"]) or names.is_area(words[place:end]):
        return read(names, crew, order, words)
    stage, area = (monster_parts([words[place]]) or (None,))[0], names.area(where) if where else None
    fits = [one for one in view.monsters.values() if stage in (None, one.stage) and area in (None, one.area)]
    actions = {
        one.number: read(names, crew, order, [*words[:place], str(one.stage), str(one.number), *words[end:]])
        for one in fits
    }
    if len(fits) > 1:
        plan, rules = Plan(view, Orders()), rulebook_of(view.level).actions
        legal = {
            n for n, it in actions.items() if type(it) in rules and not rules[type(it)].refusal(plan, crew, order, it)
        }
        fits = [one for one in fits if one.number in legal]
    return actions[only_monster(fits, f"within {view.name(crew)}'s reach").number]


def read_answer(reading: Reading, base: Answer) -> tuple[Answer, set[Player]]:
    """The epilogue's answer, or else `base`; and who gave it. Raises `InputError` with every faulty line."""
    view = reading.names.view
    question = view.question
    assert question and question.crew
    asked, answered = view.owners[question.crew], dict[Line, str]()
    written = [(sent.sender, said) for sent in reading.sent for said in sent.statements]
    for sender, said in [it for it in written if it[1].clauses] or written[:1]:
        with reading.blaming(said.line):
            fits = [choice for choice in question.choices if said.clauses in ([], [words_of(choice)])]
            if said.subject != [question.topic] or not fits:
                forms = " or ".join(f"`{question.topic}: {choice}`" for choice in question.choices)
                raise UnreadableError(f"the game waits for a choice: write {forms}")
            if sender and (owner := other_owner(view, reading.seats, question.crew, [sender])):
                raise UnreadableError(f"{view.name(question.crew)} chooses, and belongs to {owner.name}")
            if answered:
                raise UnreadableError(f"the choice is already made, at {next(iter(answered)).place}")
            answered[said.line] = fits[0]
            reading.note(said.line, f"{question.topic}: {fits[0]}")
    reading.raise_faults()
    return (Answer(next(iter(answered.values()))), {asked}) if answered else (base, set())
