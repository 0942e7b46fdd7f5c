"""Whole games between the bots."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import ai
from game import drafts, machine
from game.chance import Dice
from game.decisions import Answer, Attacks, Deployment, Moves, Orders, Outbreak
from game.model import endings
from game.pieces import Side
from tests.support.scripted import blueprint

CREW, MONSTERS = Side.CREW, Side.MONSTERS
THINK = 0.03
OPTION_SETS = {
    "standard": [],
    "free": ["rules.monster_movement=free", "rules.monsters_must_exceed=false"],
    "growth": ["rules.eggs_grow_with_fragments=false", "rules.grow_weapon_lays_egg=false", "monsters.baby.supply=5"],
    "odd stats": ["monsters.egg.move=1", "monsters.baby.dice=0", "crew.doc.dice=0", "crew.cook.move=0"],
    "odd arms": [
        "weapons.pistol.on_crew=kill5",
        "weapons.torch.hits=section",
        "weapons.beamer.after=land",
        "weapons.fence.start=['pool', 'sick', 'bridge1']",
        "effects.kill99=3",
    ],
}


def decisions(level, seed, crew="heuristic", gm="heuristic"):
    """Each view of one game, with the bot to move and its decision; then the final view. `step` checks legality."""
    bots = {CREW: ai.make(crew, CREW, THINK), MONSTERS: ai.make(gm, MONSTERS, THINK)}
    state, _ = machine.start(level, seed)
    while wanted := drafts.waiting(view := state.view):
        bot, pieces = bots[wanted.side], view.awake_crew() if wanted.side is CREW else ()
        decision = bot.complete(view, wanted.kind(), pieces, Dice.seeded(seed, view.decisions))
        yield view, bot, decision
        state, _ = machine.step(state, decision)
    yield state.view, None, None


def final(*game):
    return list(decisions(*game))[-1][0]


@pytest.mark.parametrize("options", OPTION_SETS)
def test_every_decision_is_legal(options):
    level = blueprint(["rules.max_turns=15", *OPTION_SETS[options]]).level
    pairings = [(crew, gm) for crew in ("heuristic", "random", "idle") for gm in ("heuristic", "random")]
    for crew, gm in (*pairings, ("search", "easy"), ("easy", "search")):
        for seed in range(12 if crew == "heuristic" else 2):
            assert final(level, seed, crew, gm).ending


def test_the_heuristic_bots_beat_the_random_ones():
    level = blueprint().level
    assert sum(final(level, seed, "heuristic", "random").result == "crew" for seed in range(30)) >= 25
    assert all(final(level, seed, "random", "heuristic").ending is endings.CREW_DEAD for seed in range(5))


def some(table):
    return dict(list(table.items())[::2])


def keeps(whole, part):
    return part.items() <= whole.items()


@pytest.mark.parametrize("name", ["heuristic", "random", "easy", "search"])
@pytest.mark.parametrize("options", ["standard", "free", "odd arms"])
def test_a_partial_draft_is_kept_and_only_the_given_crew_are_ordered(name, options):
    level, dice = blueprint(["rules.max_turns=8", *OPTION_SETS[options]]).level, Dice.seeded(1)
    crew, gm = ai.make(name, CREW, THINK), ai.make(name, MONSTERS, 2 * THINK)
    for seed in range(2 if name == "search" else 4):
        for view, _, written in decisions(level, seed, ["random", "heuristic"][seed % 2], "random"):
            match written:
                case Outbreak(placements):
                    done = gm.complete(view, Outbreak(placements[::3]), (), dice)
                    assert done.placements[: len(placements[::3])] == placements[::3]
                case Deployment(areas):
                    given = list(areas)[1::4]
                    done = crew.complete(view, Deployment(some(areas)), given, dice)
                    assert keeps(done.areas, some(areas)) and done.areas.keys() == {*some(areas), *given}
                case Moves(areas):
                    done = gm.complete(view, Moves(some(areas)), (), dice)
                    assert keeps(done.areas, some(areas))
                case Attacks(victims, eaters):
                    done = gm.complete(view, Attacks(some(victims), some(eaters)), (), dice)
                    assert keeps(done.victims, some(victims)) and keeps(done.eaters, some(eaters))
                case Orders(orders):
                    draft, given = drafts.without_faults(view, Orders(some(orders))), list(orders)[1::4]
                    done = crew.complete(view, draft, given, dice)
                    assert keeps(done.orders, draft.orders) and done.orders.keys() == {*draft.orders, *given}
                case None:
                    continue
                case _:
                    done = gm.complete(view, written, (), dice)
                    assert done == written
            assert drafts.faults(view, done) == []


def test_a_bot_leaves_the_view_alone_and_remembers_nothing():
    for view, bot, decision in list(decisions(blueprint().level, 3))[-2::-1]:
        before = repr(view.snapshot())
        crew = view.awake_crew() if drafts.waiting(view).side is CREW else ()
        assert pickle.loads(pickle.dumps(bot)).complete(view, type(decision)(), crew, Dice.seeded(9)) == decision
        assert repr(view.snapshot()) == before


def test_the_hash_seed_changes_no_game():
    script = (
        "from tests.ai.test_self_play import *\n"
        "for name in ('heuristic', 'random', 'easy', 'search'):\n"
        "    seeds = range(1 if name == 'search' else 3)\n"
        "    print([step[2] for seed in seeds for step in decisions(blueprint().level, seed, name, name)])"
    )
    root = Path(__file__).parents[2]
    games = {
        subprocess.check_output([sys.executable, "-c", script], cwd=root, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(games) == 1


@pytest.mark.parametrize(("side", "name"), [(side, name) for side in Side for name in ai.names(side)])
def test_a_decision_that_a_bot_does_not_know_is_left_as_drafted(side, name):
    view = machine.start(blueprint().level, 0)[0].view
    bot = pickle.loads(pickle.dumps(ai.make(name, side)))
    assert bot.complete(view, Answer(), (), Dice.seeded(0)) == Answer()


def test_only_the_crew_can_be_idle():
    with pytest.raises(ValueError, match="no bot 'idle'"):
        ai.make("idle", MONSTERS)
