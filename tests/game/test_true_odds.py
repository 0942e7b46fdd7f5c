"""The odds that people see, against what `step` then does; and what a bot of one's own needs to look ahead."""

from collections import Counter
from itertools import islice

import pytest
from msgspec.structs import replace

from game import drafts, machine
from game.chance import Dice
from game.decisions import Attacks, Order, Orders, Stand
from game.engine import events
from game.forecast import odds
from game.model.effects import ABOUT, EffectKind
from game.rules.effect_table import EFFECTS
from game.rules.rulebook import rulebook_of
from tests.support.random_play import random_steps
from tests.support.scripted import blueprint, position, use
from znutar.session.odds import advised_answer, plan_odds

SYSTEMS = ["standard", "stress", "plot", "rogue"]
GAMES = 500


def played(view, draft):
    """How often each piece dies, and each monster is stunned or bursts, in whole steps."""
    counts = Counter()
    for seed in range(GAMES):
        state, happened = machine.step(machine.imagine(view, Dice.seeded(seed)), draft)
        while state.view.question:
            state, more = machine.step(state, advised_answer(state.view))
            happened += more
        counts.update((it.monster.number, "kill") for it in happened if isinstance(it, events.MonsterDied))
        counts.update((it.crew, "kill") for it in happened if isinstance(it, events.CrewDied))
        burst = {it.monster.number for it in happened if isinstance(it, events.Burst | events.Laid | events.Grew)}
        shrank = {it.monster.number for it in happened if isinstance(it, events.Shrank | events.MonsterDied)}
        counts.update((number, "backfire") for number in burst - shrank if number in view.monsters)
        asleep = (one for one in state.view.monsters.values() if one.stun and one.number in view.monsters)
        counts.update((one.number, "stun") for one in asleep if not view.monsters[one.number].stun)
    return {outcome: count / GAMES for outcome, count in counts.items()}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_odds_of_random_plans_are_what_happens_in_play(system):
    level, compared = blueprint([f"system={system}"]), []
    for seed, standing in enumerate(["yes", "no", None]):
        fights = (step for step in random_steps(level, seed) if isinstance(step[1], Orders | Attacks))
        state, draft, *_ = list(islice(fights, 4 - seed // 2))[-1]
        for topic in rulebook_of(level.level).topics:
            state = machine.step(state, Stand(topic, 1, standing))[0]
        shown, rates = odds.odds(state.view, draft, advised_answer, 0.05), played(state.view, draft)
        figures = {(it, fate): p for side in shown[:2] for it, its in side.items() for fate, p in its._asdict().items()}
        for outcome in {*rates, *(key for key in figures if isinstance(key[0], int) or key[1] == "kill")}:
            compared.append(rates.get(outcome, 0))
            assert figures.get(outcome, 0) == pytest.approx(compared[-1], abs=0.085), (seed, outcome)
    assert sum(0.1 < rate < 0.9 for rate in compared) >= 4


def test_sampled_odds_are_within_two_points_of_the_exact_ones_and_never_vary(monkeypatch):
    view = position(
        {"captain": "c1", "doc": "c3"}, "baby c2, adult c4", holding={"doc": "pistol", "captain": "knife"}
    ).view
    draft = Orders({"captain": use(1), "doc": use(2)})
    monkeypatch.setattr(odds, "_MOST_WAYS", 10**6)
    exact = plan_odds(view, draft)
    monkeypatch.setattr(odds, "_MOST_WAYS", 1)
    sampled = plan_odds(view, draft)
    assert sampled != exact and sampled == plan_odds(view, Orders(dict(reversed(draft.orders.items()))))
    assert [sampled.monsters[number] for number in (1, 2)] == [
        pytest.approx(exact.monsters[n], abs=0.02) for n in (1, 2)
    ]


def test_an_imagined_state_keeps_what_is_known_and_deals_the_rest_from_the_unseen():
    view = position({"doc": "c1"}, "egg lab", effects={"pistol": "shrink"}, known=["pistol"]).view
    deals = [machine.imagine(view, Dice.seeded(seed)).secrets.effects for seed in range(30)]
    assert all(str(deal["pistol"]) == "shrink" and Counter(deal.values()) <= Counter(view.level.cup) for deal in deals)
    assert {deal["knife"] for deal in deals} == set(view.unseen_chits())


def test_a_pieces_choices_are_legal_and_hold_whatever_random_play_gives_it():
    kinds = set()
    for state, decision, *_ in islice(random_steps(blueprint(["system=stress"]), 3), 14):
        view, empty = state.view, type(decision)()
        table = next(
            (getattr(decision, name) for name in ("orders", "areas", "victims") if hasattr(decision, name)), {}
        )
        piece = next(iter(table), None)
        offered = drafts.choices(view, empty, piece)
        assert not any(drafts.faults(view, choice) for choice in offered)
        kinds |= {type(choice) for choice in offered}
        if isinstance(decision, Orders):
            order = replace(table[piece], move=None) if table[piece].move == view.crew[piece].area else table[piece]
            assert Orders({piece: order}) in offered and Orders({piece: Order()}) in offered
        elif table:
            assert type(decision)({piece: table[piece]}) in offered
    assert len(kinds) == 7


def test_every_effect_has_its_rule_and_its_words():
    assert set(EFFECTS) == set(ABOUT) == set(EffectKind)
