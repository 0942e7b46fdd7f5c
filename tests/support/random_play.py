"""Random legal play, checked after every step against what must hold in any rule system."""

import json
import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game import drafts, machine
from game.decisions import (
    Answer,
    Attacks,
    Decision,
    Deployment,
    Growth,
    Moves,
    Order,
    Orders,
    Outbreak,
    SelfDestruct,
)
from game.engine.events import Event
from game.engine.state import Secrets, State
from game.model.level import Placement
from game.model.tagged import from_plain, to_plain
from game.modules.rogue.events import RogueSensed
from game.rules import growth, monster_attacks, outbreak
from game.rules.monster_moves import MonsterRoutes
from game.rules.orders import Plan
from game.rules.rulebook import rulebook_of
from game.view import Snapshot, View
from levels import Blueprint, load
from tests.support.scripted import blueprint

ENDINGS = rulebook_of(load("classic").level).endings
Chooser = Callable[[View, Random], Decision]
Invariant = Callable[[State, Decision, State, list[Event]], None]


def _legal(view: View, draft: Decision) -> Decision:
    assert drafts.faults(view, draft) == [], f"{draft} was offered"
    return draft


def _outbreak(view: View, random: Random) -> Outbreak:
    draft = Outbreak()
    while (left := outbreak.left_to_place(view, draft)) and random.random() < 0.8:
        placement = Placement(random.choice(left), random.choice(outbreak.placement_options(view, draft)))
        draft = _legal(view, Outbreak((*draft.placements, placement)))
    return draft


def _deployment(view: View, random: Random) -> Deployment:
    return Deployment({crew: random.choice(view.level.crew[crew].start) for crew in view.crew})


def _growth(view: View, random: Random) -> Growth:
    return random.choice([_legal(view, Growth(stage)) for stage in (None, *growth.growth_options(view))])


def _moves(view: View, random: Random) -> Moves:
    prowl = MonsterRoutes(view)
    options = {number: list(prowl.options(monster)) for number, monster in view.monsters.items()}
    for place in range(max(map(len, options.values()))):
        _legal(view, Moves({number: areas[place] for number, areas in options.items() if areas[place:]}))
    return Moves({number: random.choice(areas) for number, areas in options.items()})


def _attacks(view: View, random: Random) -> Attacks:
    options = monster_attacks.attack_options(view)
    for place in range(max(map(len, options.values()), default=0)):
        _legal(view, Attacks({number: crew[place] for number, crew in options.items() if crew[place:]}))
    victims = {number: random.choice(crew) for number, crew in options.items()}
    return Attacks(victims, {crew: number for number, crew in victims.items() if random.random() < 0.5})


def _orders(view: View, random: Random) -> Orders:
    """Leans towards grabbing and fighting, since that is where the rules are."""
    draft, infested = Orders(), view.monsters_by_area()
    for crew in random.sample(awake := view.awake_crew(), len(awake)):
        plan, held = Plan(view, draft), view.crew[crew].weapon
        grabs = [Order(grab=kind) for kind in plan.within_grasp(crew)]
        drops = [Order(drop=True)] if held else []
        walks = list(plan.walks(crew))
        for offered in (*grabs, *drops, *(Order(move=area) for area in walks)):
            assert drafts.order_refusal(view, draft, crew, offered) is None
        order = random.choice([*grabs, *drops, *[Order()] * (4 if held else 1)])
        lures = [area for area in walks if area in infested or (not held and area in view.floor)]
        order = replace(order, move=random.choice([None, random.choice(walks), *lures]))
        actions = drafts.action_options(plan, crew, order)
        actions = [action for action in actions if action != SelfDestruct() or random.random() < 0.05]
        draft = draft.with_order(crew, replace(order, action=random.choice(actions) if actions else None))
    return draft


def _answer(view: View, random: Random) -> Answer:
    return Answer(random.choice(view.question.choices), always=random.random() < 0.05)


CHOOSERS: dict[type[Decision], Chooser] = {
    Outbreak: _outbreak,
    Deployment: _deployment,
    Growth: _growth,
    Moves: _moves,
    Attacks: _attacks,
    Orders: _orders,
    Answer: _answer,
}


def random_steps(
    source: Blueprint, seed: int, players: int = 1, choosers: Mapping[type[Decision], Chooser] = {}
) -> Iterator[tuple[State, Decision, State, list[Event]]]:
    """Each step of one random game: the state before, the decision, the state after and the events."""
    random = Random(seed)
    state, _ = machine.start(source.level, seed, players, source.effects)
    while waiting := drafts.waiting(state.view):
        untouched = _as_text(state)
        _legal(state.view, drafts.empty_draft(state.view))
        decision = _legal(state.view, {**CHOOSERS, **choosers}[waiting.kind](state.view, random))
        after, events = machine.step(state, decision)
        assert _as_text(state) == untouched, "the step changed its argument"
        yield state, decision, after, events
        state = after


def _as_text(state: State) -> str:
    return json.dumps(to_plain([state.view.snapshot(), state.secrets]))


def through_json(value, kind):
    return from_plain(json.loads(json.dumps(to_plain(value))), kind, ENDINGS)


def reloaded(state: State) -> State:
    """`state`, as it would come back from a save."""
    snapshot = through_json(state.view.snapshot(), Snapshot)
    return State(View.of(snapshot, state.view.level), through_json(state.secrets, Secrets))


def supplies_hold(before, decision, after, events) -> None:
    for stage, count in after.view.census().items():
        assert count <= after.view.level.stages[stage].supply


def every_weapon_is_somewhere(before, decision, after, events) -> None:
    view = after.view
    pieces = [
        *(piece for lying in view.floor.values() for piece in lying),
        *(member.weapon for member in view.crew.values() if member.weapon),
        *(fence.weapon for fence in view.fences),
        *view.spent,
    ]
    assert sorted(piece.number for piece in pieces) == list(range(len(pieces)))
    assert Counter(piece.kind for piece in pieces) == Counter({k: len(w.start) for k, w in view.level.weapons.items()})
    assert all(view.level.crew[crew].has_hands for crew, member in view.crew.items() if member.weapon)


def numbers_are_never_reused(before, decision, after, events) -> None:
    old, new = before.view, after.view
    assert list(new.monsters) == sorted(monster.number for monster in new.monsters.values())
    assert new.last_number >= old.last_number
    assert all(old.last_number < number <= new.last_number for number in new.monsters.keys() - old.monsters)


def what_is_known_is_true(before, decision, after, events) -> None:
    assert before.view.known.items() <= after.view.known.items() <= after.secrets.effects.items()
    assert after.secrets.effects == before.secrets.effects


def everything_survives_json(before, decision, after, events) -> None:
    again = reloaded(after)
    # A repr also shows the order of a table, and tells an enum from its string.
    assert repr((again.view.snapshot(), again.secrets)) == repr((after.view.snapshot(), after.secrets))
    assert repr(through_json(decision, Decision)) == repr(decision)
    assert repr(through_json(events, list[Event])) == repr(events)


def a_pickled_game_plays_on_alike(before, decision, after, events) -> None:
    view, same_decision = pickle.loads(pickle.dumps((before.view, decision)))
    again, same_events = machine.step(State(view, before.secrets), same_decision)
    assert (_as_text(again), same_events) == (_as_text(after), events)


def unrevealed_effects_change_no_view(before, decision, after, events) -> None:
    effects = before.secrets.effects
    hinted = {event.weapon for event in events if isinstance(event, RogueSensed)}  # It tells part of a secret.
    hidden = [kind for kind in effects if kind not in after.view.known and kind not in hinted]
    rotated = {kind: effects[other] for kind, other in zip(hidden, hidden[1:] + hidden[:1], strict=True)}
    other, other_events = machine.step(State(before.view, replace(before.secrets, effects=effects | rotated)), decision)
    assert (other.view, other_events) == (after.view, events)


INVARIANTS: tuple[Invariant, ...] = (
    supplies_hold,
    every_weapon_is_somewhere,
    numbers_are_never_reused,
    what_is_known_is_true,
    everything_survives_json,
    a_pickled_game_plays_on_alike,
    unrevealed_effects_change_no_view,
)


def check_random_play(
    level_settings: Iterable[str] = (),
    players: int = 1,
    *,
    games: int = 3,
    turns: int = 8,
    choosers: Mapping[type[Decision], Chooser] = {},
    invariants: Iterable[Invariant] = INVARIANTS,
) -> Counter[type[Event]]:
    """Play the same few games on every run, and count their events, so that a test can tell what was covered.

    A rule system passes its `--set` style settings, with `choosers` for any kinds of decision that it adds.
    """
    source, checks = blueprint([f"rules.max_turns={turns}", *level_settings]), tuple(invariants)
    seen: Counter[type[Event]] = Counter()

    # A smaller seed is no simpler a game, so there is nothing to shrink.
    @settings(
        max_examples=games,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.integers(0, 2**32))
    def play(seed: int) -> None:
        for step in random_steps(source, seed, players, choosers):
            seen.update(map(type, step[-1]))
            for check in checks:
                check(*step)

    play()
    return seen
