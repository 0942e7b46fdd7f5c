"""The same seeds give the same games. To accept a change of rules or bots: python -m tests.golden.test_playthroughs"""

from pathlib import Path

import levels
from game.chance import derive
from znutar.records import wording
from znutar.records.seats import Seats
from znutar.session import Session

GOLDEN = Path(__file__).with_name("znutar.txt")


def playthroughs():
    """One game in full, and a fingerprint of the story of each of thirty."""
    blueprint, stories = levels.load(), []
    for seed in range(30):
        events = Session.new(blueprint, Seats.of(3, crew="heuristic"), seed).advance()
        stories.append([line for _, line in wording.story(events, blueprint.level)])
    prints = [f"Seed {seed}: {derive(*story):016x} {story[-1]}" for seed, story in enumerate(stories)]
    return [*stories[0], "", *prints]


def test_the_standard_game_plays_as_it_did():
    assert playthroughs() == GOLDEN.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    GOLDEN.write_text("\n".join(playthroughs()) + "\n", encoding="utf-8")
