"""The state machine: start a game, and step it from one decision to the next."""

from collections.abc import Mapping

from game import drafts
from game.chance import Dice, Stream, derive
from game.decisions import Answer, Concede, Decision, HandOver, IllegalDecisionError, Stand
from game.engine import events
from game.engine.events import Event
from game.engine.phases import Automatic, Choice
from game.engine.state import Secrets, State
from game.engine.working_state import WorkingState
from game.model import endings
from game.model.effects import Effect
from game.model.level import MAX_PLAYERS, Level
from game.pieces import UNPLACED, CrewMember, Side, WeaponId
from game.rules import deal, outbreak, stun
from game.rules.rulebook import Rulebook, rulebook_of
from game.view import Question, View, standing_key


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
    aboard = set(level.starting_crew())
    dealt = deal.deal_effects(level, effects or {}, Dice.seeded(seed, "effects"))
    view = View(
        turn=0,
        phase=rulebook.setup[0].name,
        decisions=0,
        players=players,
        owners=owners,
        crew={crew: CrewMember((position.crew or {}).get(crew, UNPLACED)) for crew in owners if crew in aboard},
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
    game = WorkingState.begin(State(view, Secrets(dealt, Stream(derive(seed, "dice")))))
    deal.place_weapons(game, Dice.seeded(seed, "weapons"))
    if position.monsters is None:
        game.infestation = outbreak.draw_infestation(level, outbreak.open_areas(game), Dice.seeded(seed, "outbreak"))
    for placement in position.monsters or ():
        game.add_monster(placement.stage, placement.area, stun.IN_ENEMY_TURN if placement.stunned else 0)
    first = rulebook.setup[0]
    if isinstance(first, Automatic):
        first.run(game)
        _play_on(game, rulebook)
    return game.finish(), game.events


def step(state: State, decision: Decision) -> tuple[State, list[Event]]:
    """Play `decision`, and run on to the next one. `state` is never changed."""
    if found := drafts.faults(state.view, decision):
        raise IllegalDecisionError(found)
    game = WorkingState.begin(state)
    play(game, decision)
    return game.finish(), game.events


def imagine(view: View, dice: Dice) -> State:
    """A state that fits `view`, for `step` to look ahead in, with the unseen chits dealt afresh and new dice."""
    chits = deal.UnseenChits(view, rulebook_of(view.level).may_hold, dice)
    return State(view.copy(), Secrets({kind: chits[kind] for kind in view.level.weapons}, Stream(dice.below(1 << 64))))


def suppose(view: View, dice: Dice) -> WorkingState:
    """`imagine`, as a working copy that rolls `dice` themselves, and deals a chit only when its weapon is tried."""
    return WorkingState.with_secrets(view, deal.UnseenChits(view, rulebook_of(view.level).may_hold, dice), dice)


def play(game: WorkingState, decision: Decision, *, only_the_blows: bool = False) -> None:
    """`step`, in place and unchecked, for whoever looks ahead. `only_the_blows` stops after the first deadly phase."""
    rulebook = rulebook_of(game.level)
    if isinstance(decision, Concede):
        game.end(endings.CREW_CONCEDED if decision.side is Side.CREW else endings.MONSTERS_CONCEDED)
        return
    if isinstance(decision, HandOver):
        game.owners[decision.crew] = decision.player
        game.tell(events.HandedOver(decision.crew, decision.player))
        return
    if isinstance(decision, Stand):
        game.standing.pop(key := standing_key(decision.topic, decision.player), None)
        game.standing |= {key: decision.choice} if decision.choice else {}
        return
    game.decisions += 1
    phase = rulebook.phases[game.phase]
    if isinstance(decision, Answer):
        assert game.question
        choice = decision.choice or game.question.choices[0]
        if decision.always:
            game.standing[_standing_key(game, game.question)] = choice
        _answer(game, rulebook, choice)
    elif isinstance(phase, Choice):
        phase.run(game, decision)
    _play_on(game, rulebook, only_the_blows)


def _standing_key(view: View, question: Question) -> str:
    return standing_key(question.topic, view.owners[question.crew] if question.crew else None)


def _answer(game: WorkingState, rulebook: Rulebook, choice: str) -> None:
    question, resume = game.question, rulebook.phases[game.phase].resume
    assert question and resume
    game.question = None
    resume(game, question, choice)


def _play_on(game: WorkingState, rulebook: Rulebook, only_the_blows: bool = False) -> None:
    """Finish the phase that has just run, and run the automatic ones after it."""
    while True:
        while (
            game.question and (choice := game.standing.get(_standing_key(game, game.question))) in game.question.choices
        ):
            _answer(game, rulebook, str(choice))
        deadly = rulebook.phases[game.phase].deadly
        if game.question or game.ending or (deadly and only_the_blows):
            return
        verdict = None
        for condition in rulebook.end_conditions if deadly else ():
            verdict = verdict or condition.after_deaths(game)
        if isinstance(verdict, endings.Ending):
            game.end(verdict)
            return
        game.phase = verdict.name if verdict else rulebook.after[game.phase]
        phase = rulebook.phases[game.phase]
        if isinstance(phase, Choice):
            return
        phase.run(game)
