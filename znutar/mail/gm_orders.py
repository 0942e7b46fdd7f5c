"""A human GM's written outbreak and turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from game import drafts
from game.decisions import Attacks, Fault, Growth, Moves, Outbreak
from game.model.level import Placement
from game.pieces import AreaId, CrewId, Number, Stage
from game.rules import growth, monster_attacks, monster_moves
from game.view import View
from znutar.mail.crew_orders import check_stay, with_verb
from znutar.mail.letter import Line
from znutar.mail.names import UnreadableError, plain, stage_named
from znutar.mail.prose import EVERYONE, Statement
from znutar.mail.reading import Reading


def read_outbreak(reading: Reading, base: Outbreak) -> Outbreak:
    """The written placements; with none, `base` stands. Raises `InputError` with every faulty line."""
    names, view = reading.names, reading.names.view
    lines: list[Line] = []
    placed: list[Placement] = []
    for said in reading.statements:
        with reading.blaming(said.line):
            for clause in said.clauses:
                verb, words = reading.vocabulary.verb_of(clause) or ("place", clause)
                words = [*said.subject, *plain(words)]
                if verb not in ("place", "start") or len(words) < 2 or names.is_piece(said.subject):
                    raise UnreadableError("at set-up, the GM's only order is `place STAGE AREA`")
                placed.append(Placement(stage_named(words[0]), names.area(words[1:])))
                lines.append(said.line)
                reading.note(said.line, f"place {placed[-1].stage} in {view.level.ship.name(placed[-1].area)}")
    outbreak = Outbreak(tuple(placed)) if placed else base
    reading.faults += [(lines[int(fault.piece or 0)], fault.reason) for fault in drafts.faults(view, outbreak)]
    reading.raise_faults()
    return outbreak


@dataclass
class GmTurn:
    """A whole turn, written before any of it is played."""

    stage: Stage | None = None
    areas: dict[Number, AreaId] = field(default_factory=dict)
    victims: dict[Number, CrewId] = field(default_factory=dict)
    eaters: list[Number] = field(default_factory=list)

    def moves(self, view: View) -> Moves:
        """A monster that is to attack or eat goes to where it can."""
        implied = {number: view.crew[crew].area for number, crew in self.victims.items()}
        walker, crewed = monster_moves.MonsterRoutes(view), view.crew_by_area()
        for number in self.eaters:
            if meals := [area for area in walker.options(view.monsters[number]) if area in crewed]:
                implied.setdefault(number, meals[0])
        return Moves(implied | self.areas)

    def attacks(self, view: View) -> Attacks:
        """What is left of the written attacks, now that the fences have struck."""
        options = monster_attacks.attack_options(view)
        victims = {number: crew for number, crew in self.victims.items() if crew in options.get(number, ())}
        return self.with_eaters(Attacks(victims))

    def with_eaters(self, attacks: Attacks) -> Attacks:
        """The written eaters eat whomever they attack. One that was given its victim comes first."""
        eaters = sorted((n for n in self.eaters if n in attacks.victims), key=lambda number: number in self.victims)
        return Attacks(attacks.victims, attacks.eaters | {attacks.victims[number]: number for number in eaters})

    def faults(self, view: View) -> list[Fault]:
        """Judged as if no fence struck. `view` is the position after growth."""
        found = []
        if view.phase != "attacks":
            moves = self.moves(view)
            found = monster_moves.faults(view, moves)
            stuck = [fault.piece for fault in found]
            view = monster_moves.after_moves(
                view, Moves({n: area for n, area in moves.areas.items() if n not in stuck})
            )
        found += monster_attacks.faults(view, Attacks(self.victims))
        options = monster_attacks.attack_options(view)
        meals: dict[CrewId, Number] = {}
        for number in self.eaters:
            victims = [self.victims[number]] if number in self.victims else options.get(number, [])
            if not victims:
                found.append(Fault(f"{view.monsters[number].name} can attack nobody, so it cannot eat", number))
            elif len(victims) == 1 and (rival := meals.setdefault(victims[0], number)) != number:
                found.append(Fault(f"monster {rival} already eats {view.name(victims[0])}", number))
        return list({fault.piece: fault for fault in reversed(found)}.values())


def read_gm_turn(reading: Reading, growths: Sequence[Stage]) -> GmTurn:
    """Raises `InputError` with every faulty line. With no `grow` line, the first of `growths` that fits is taken."""
    view, turn = reading.names.view, GmTurn()
    lines: dict[Number | None, Line] = {}
    for said in sorted(reading.statements, key=lambda said: not said.clauses):
        with reading.blaming(said.line):
            words = [word for clause in said.clauses for word in clause]
            if (found := reading.vocabulary.verb_of(words)) and found[0] == "grow":
                _read_growth(turn, view, said.line, [*said.subject, *found[1]], lines)
            else:
                _read_monster(turn, reading, said, lines)
    choices = [turn.stage] if turn.stage else growths
    faults = {stage: turn.faults(growth.after_growth(view, Growth(stage))) for stage in choices}
    if faults:
        turn.stage = min(faults, key=lambda stage: len(faults[stage]))
    for fault in faults[turn.stage] if turn.stage else turn.faults(view):
        reading.faults.append((lines[int(fault.piece or 0)], fault.reason))
    reading.raise_faults()
    for number, line in lines.items():
        reading.note(line, _said(turn, view, number))
    return turn


def _read_growth(turn: GmTurn, view: View, line: Line, words: Sequence[str], lines: dict[Number | None, Line]) -> None:
    if not words:
        return
    if view.phase != "growth":
        raise UnreadableError("this turn's growth has already been played")
    if None in lines:
        raise UnreadableError(f"only one level grows, and it is chosen at {lines[None].place}")
    stages = [stage_named(word) for word in words if word not in ("and", "all", "my")]
    if len({growth.level_of(view.level, stage) for stage in stages}) != 1:
        raise UnreadableError("name one level to grow: eggs, fragments, babies or adults")
    if faults := growth.faults(view, Growth(stages[0])):
        raise UnreadableError(faults[0].reason)
    turn.stage, lines[None] = stages[0], line


def _read_monster(turn: GmTurn, reading: Reading, said: Statement, lines: dict[Number | None, Line]) -> None:
    names, view, verbs = reading.names, reading.names.view, reading.vocabulary
    if said.subject in ([], EVERYONE):
        raise UnreadableError("write `grow LEVEL`, or a monster, a colon and its orders; start any remark with #")
    monster = names.monster(said.subject)
    if monster.number in lines and not said.clauses:
        return
    if monster.number in lines:
        raise UnreadableError(f"{monster.name} already has an order, at {lines[monster.number].place}")
    lines[monster.number] = said.line
    if monster.stun:
        raise UnreadableError(f"{monster.name} is stunned")
    clauses = [verbs.split(clause, ["move", "attack", "eat", "stay"]) for clause in with_verb(names, said.clauses)]
    for verb, words in clauses:
        if verb == "stay":
            check_stay(names, words, monster.area)
    areas = {names.area(words) if verb == "move" else monster.area for verb, words in clauses if verb in _MOVES}
    victims = {names.crew(words) for verb, words in clauses if verb not in _MOVES and _names_one(words)}
    if not victims and any(verb == "attack" for verb, _ in clauses):
        raise UnreadableError("name the crew member whom it attacks")
    if len(areas) > 1 or len(victims) > 1:
        raise UnreadableError("a monster has one move and one victim")
    if view.phase == "attacks" and areas - {monster.area}:
        raise UnreadableError("this turn's moves have already been played")
    if areas:
        turn.areas[monster.number] = areas.pop()
    if victims:
        turn.victims[monster.number] = victims.pop()
    if any(verb == "eat" for verb, _ in clauses):
        turn.eaters.append(monster.number)


_MOVES = ("move", "stay")


def _names_one(words: Sequence[str]) -> bool:
    return list(words) not in ([], ["him"], ["her"], ["them"], ["it"])


def _said(turn: GmTurn, view: View, number: Number | None) -> str:
    if number is None:
        assert turn.stage
        return f"grow {' and '.join(stage.plural for stage in growth.level_of(view.level, turn.stage))}"
    clauses = [f"move to {view.level.ship.name(turn.areas[number])}"] if number in turn.areas else []
    clauses += [f"attack {view.name(turn.victims[number])}"] if number in turn.victims else []
    clauses += ["eat"] if number in turn.eaters else []
    return f"{view.monsters[number].name}: {', '.join(clauses) or 'as the AI thinks best'}"
