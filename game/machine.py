"""The state machine: start a game, and step it from one decision to the next."""

from collections.abc import Mapping

from game import drafts, events
from game.chance import Dice, Stream, derive
from game.decisions import Answer, Concede, Decision, HandOver, IllegalDecisionError, Stand
from game.effects import Effect
from game.events import Event
from game.level import MAX_PLAYERS, Level
from game.phases import Automatic, Choice
from game.pieces import UNPLACED, CrewMember, Side, WeaponId
from game.rulebook import Rulebook, rulebook_of
from game.rules import deal, outbreak, stun
from game.state import Secrets, State
from game.turn import Turn
from game.view import Ending, Question, View, standing_key


def start(
    level: Level, seed: int, players: int = 1, effects: Mapping[WeaponId, Effect] | None = None
) -> tuple[State, list[Event]]:
    """Set a game up, as far as its first decision. `effects` fixes some weapons' chits.

    Each random part has its own stream, so two games that differ in one rule still share their deals.
    """
    if not 1 <= players <= MAX_PLAYERS:
        raise ValueError(f"a game has 1 to {MAX_PLAYERS} players, not {players}")
    rulebook, position = rulebook_of(level), level.position
    owners = deal.deal_crew(level, players, Dice.seeded(seed, "crew"))
    dealt = deal.deal_effects(level, effects or {}, Dice.seeded(seed, "effects"))
    view = View(
        turn=0,
        phase=rulebook.setup[0].name,
        decisions=0,
        players=players,
        owners=owners,
        crew={crew: CrewMember((position.crew or {}).get(crew, UNPLACED)) for crew in owners},
        monsters={},
        last_number=0,
        floor={},
        fences=(),
        spent=(),
        known={kind: dealt[kind] for kind in position.known},
        kills=(),
        infestation=None,
        orders={},
        question=None,
        standing={},
        sections={},
        ending=None,
        level=level,
    )
    turn = Turn.begin(State(view, Secrets(dealt, Stream(derive(seed, "dice")))))
    deal.place_weapons(turn, Dice.seeded(seed, "weapons"))
    if position.monsters is None:
        turn.infestation = outbreak.draw_infestation(level, outbreak.open_areas(turn), Dice.seeded(seed, "outbreak"))
    for placement in position.monsters or ():
        turn.add_monster(placement.stage, placement.area, stun.IN_ENEMY_TURN if placement.stunned else 0)
    first = rulebook.setup[0]
    if isinstance(first, Automatic):
        first.run(turn)
        _play_on(turn, rulebook)
    return turn.finish(), turn.events


def step(state: State, decision: Decision) -> tuple[State, list[Event]]:
    """Play `decision`, and run on to the next one. `state` is never changed."""
    if found := drafts.faults(state.view, decision):
        raise IllegalDecisionError(found)
    turn = Turn.begin(state)
    play(turn, decision)
    return turn.finish(), turn.events


def play(turn: Turn, decision: Decision) -> None:
    """`step`, in place and unchecked, for a search that has its own working copy and trusts its own moves."""
    rulebook = rulebook_of(turn.level)
    if isinstance(decision, Concede):
        turn.end(Ending.CREW_CONCEDED if decision.side is Side.CREW else Ending.MONSTERS_CONCEDED)
        return
    if isinstance(decision, HandOver):
        turn.owners[decision.crew] = decision.player
        turn.tell(events.HandedOver(decision.crew, decision.player))
        return
    if isinstance(decision, Stand):
        turn.standing.pop(key := standing_key(decision.topic, decision.player), None)
        turn.standing |= {key: decision.choice} if decision.choice else {}
        return
    turn.decisions += 1
    phase = rulebook.phases[turn.phase]
    if isinstance(decision, Answer):
        assert turn.question
        choice = decision.choice or turn.question.choices[0]
        if decision.always:
            turn.standing[_standing_key(turn, turn.question)] = choice
        _answer(turn, rulebook, choice)
    elif isinstance(phase, Choice):
        phase.run(turn, decision)
    _play_on(turn, rulebook)


def _standing_key(view: View, question: Question) -> str:
    return standing_key(question.topic, view.owners[question.crew] if question.crew else None)


def _answer(turn: Turn, rulebook: Rulebook, choice: str) -> None:
    question, resume = turn.question, rulebook.phases[turn.phase].resume
    assert question and resume
    turn.question = None
    resume(turn, question, choice)


def _play_on(turn: Turn, rulebook: Rulebook) -> None:
    """Finish the phase that has just run, and run the automatic ones after it."""
    while True:
        while (
            turn.question and (choice := turn.standing.get(_standing_key(turn, turn.question))) in turn.question.choices
        ):
            _answer(turn, rulebook, str(choice))
        if turn.question:
            return
        epilogue = rulebook.referee(turn) if rulebook.phases[turn.phase].deadly and not turn.ending else None
        if turn.ending:
            return
        turn.phase = epilogue or rulebook.after[turn.phase]
        phase = rulebook.phases[turn.phase]
        if isinstance(phase, Choice):
            return
        phase.run(turn)
