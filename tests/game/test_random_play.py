import os
import subprocess
import sys
from pathlib import Path

import pytest

from game import machine
from game.engine import events
from game.model.effects import Effect
from tests.support.random_play import check_random_play
from tests.support.scripted import blueprint

OTHER_OPTIONS = [
    "rules.monsters_must_exceed=false",
    "rules.monster_movement=free",
    "rules.eggs_grow_with_fragments=false",
    "rules.grow_weapon_lays_egg=false",
]
SCARCE = [f"monsters.{stage}.supply=4" for stage in ("egg", "fragment", "baby", "adult")]
FENCED = [
    'position.fences=["c3"]',
    'position.holding={sarge="fence", cook="gas", doc="fuel", medic="fuel"}',
    'position.effects={fence="stun5"}',
    "position.first=crew",
]


@pytest.mark.parametrize(
    ("settings", "players", "covered"),
    [
        ([], 1, {events.Revealed, events.MonsterDied, events.CrewDied, events.GrabMissed}),
        (OTHER_OPTIONS, 3, {events.Revealed, events.Mauled}),
        ([*SCARCE, "effects.shrink=4", "effects.grow=4"], 7, {events.Stunted, events.Grew}),
        (FENCED, 2, {events.FenceStruck, events.Woke, events.CrewRolledFor}),
    ],
    ids=["standard", "other options", "scarce counters", "fences and gas"],
)
def test_random_play_keeps_every_invariant(settings, players, covered):
    assert check_random_play(settings, players).keys() >= {*covered, events.Ended}


def test_the_first_view_does_not_depend_on_the_effects():
    level = blueprint().level
    plain, plain_events = machine.start(level, 5, 3)
    fixed, fixed_events = machine.start(level, 5, 3, dict.fromkeys(level.weapons, Effect.parse("kill9")))
    assert plain.secrets != fixed.secrets
    assert (plain.view, plain_events) == (fixed.view, fixed_events)


PLAY_ONE = """
from tests.support.random_play import blueprint, random_steps
for *_, events in random_steps(blueprint(["rules.max_turns=5"]), 11, 4):
    print(events)
"""


def test_one_seed_gives_one_game_whatever_the_hash_seed():
    root = Path(__file__).parents[2]
    first, second = (
        subprocess.check_output([sys.executable, "-c", PLAY_ONE], cwd=root, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert b"Ended" in first
    assert first == second
