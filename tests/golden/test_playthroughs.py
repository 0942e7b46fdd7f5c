"""The same seeds give the same games. To accept a change of rules or bots: python -m tests.golden.test_playthroughs"""

import json
from pathlib import Path

import pytest

import levels
from game.chance import derive
from game.model.tagged import to_plain
from znutar.modules import presenter_of
from znutar.session import Session
from znutar.storage.seats import Seats

SYSTEMS = ("standard", "stress", "plot", "rogue")
ONE_GAME_EACH = ["first_bite", *(mission.name for mission in levels.campaign())]
SETUPS = [(level, system) for level in levels.built_in_names() if level not in ONE_GAME_EACH for system in SYSTEMS]
TOLD_IN_FULL = [*(("znutar", system) for system in SYSTEMS), ("classic", "standard")]
BOTS = ["heuristic"] * 4 + ["random", "easy", "search"]


def golden(level, system):
    return Path(__file__).with_name(f"{level}-{system}.txt")


def playthroughs(level, system, bots=BOTS):
    """For each game, a fingerprint of every decision, die and position, and another of its story."""
    blueprint, lines = levels.load(level, [f"system={system}", "rules.max_turns=12"]), []
    think = 0.1 if (level, system) == ("znutar", "standard") else 0.01  # With less, the GM has no room to search.
    for seed, bot in enumerate(bots):
        session = Session.new(blueprint, Seats.of(3, crew=bot, monsters=bot, think=think), seed)
        session.advance()
        story = [line for _, line in presenter_of(blueprint.level).story(session.events_since(0))]
        played = derive(json.dumps(to_plain(session.history), sort_keys=True))
        lines += story if seed == 0 and (level, system) in TOLD_IN_FULL else []
        lines.append(f"Seed {seed}, {bot}: played {played:016x}, told {derive(*story):016x}. {story[-1]}")
    return lines


@pytest.mark.parametrize(("level", "system"), SETUPS)
def test_every_level_and_system_plays_as_it_did(level, system):
    assert playthroughs(level, system) == golden(level, system).read_text(encoding="utf-8").splitlines()


def missions():
    return [f"{level}: {playthroughs(level, 'standard', ['heuristic'])[0]}" for level in ONE_GAME_EACH]


def test_every_mission_plays_as_it_did():
    assert missions() == golden("missions", "standard").read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    for setup in SETUPS:
        golden(*setup).write_text("\n".join(playthroughs(*setup)) + "\n", encoding="utf-8")
    golden("missions", "standard").write_text("\n".join(missions()) + "\n", encoding="utf-8")
