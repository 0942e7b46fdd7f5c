from collections import defaultdict
from math import sqrt

import pygame
import pytest

from game import modules
from game.engine import events as e
from game.model.effects import KILL, Effect
from tests.support.watching import Viewer, halves
from znutar.modules import additions_of
from znutar.window.playback.fight_cards import fights_of
from znutar.window.playback.script import script


@pytest.fixture
def view(staged_turns):
    return staged_turns[0][0]


def fights(view, events):
    return list(fights_of([beat for beat, _ in script(additions_of(view.level), view, events)]))


def strips(fight, share):
    return {card.name: card.badge.text for card in fight.cards(share) if card.badge}


def test_the_cards_show_the_chance_and_then_what_came_of_it(view):
    adult = view.monsters[4]
    blows, dice, death = fights(
        view, [e.Punched("doc", adult), e.MonsterRolledFor(adult, KILL, (6, 5), 10), e.MonsterDied(adult, ("doc",))]
    )
    assert [card.name for card in blows.cards(0)] == ["Doc", "Medic", "Adult 4", "Baby 5"]
    assert strips(blows, 0) == strips(dice, 0.3) == {"Adult 4": "17% killed"}
    assert strips(dice, 0.5) == strips(death, 1) == {"Adult 4": "Killed"}


def test_the_odds_wait_for_a_weapon_to_be_revealed(view):
    adult = view.monsters[4]
    shot, revealed = e.Fired("medic", "knife", "lab", "lab", adult), e.Revealed("knife", Effect.parse("kill5"), "lab")
    blows, reveal, dice = fights(view, [shot, revealed, e.MonsterRolledFor(adult, KILL, (1,) * 5, 16)])
    assert (strips(blows, 1), strips(reveal, 0.3), strips(dice, 0)) == ({}, {}, {"Adult 4": "69% killed"})


def test_a_roll_looks_the_same_until_its_dice_land(blueprint, view):
    adult = view.monsters[4]

    def film(faces, *sequel):
        events = [e.Punched("doc", adult), e.MonsterRolledFor(adult, KILL, faces, 10), *sequel]
        pictures = Viewer(blueprint).pictures([(view, events, view)], 10)
        return [pygame.image.tobytes(picture, "RGB") for picture in pictures]

    hit, miss = film((6, 5), e.MonsterDied(adult, ("doc",))), film((1, 2))
    assert hit[:10] == miss[:10]
    assert hit[12] != miss[12]


@pytest.mark.parametrize("system", modules.SYSTEMS)
def test_the_chances_come_true_and_a_second_try_waits_for_the_first(system):
    outcomes = defaultdict(list)
    for before, events, _ in halves(system=system, turns=4)[1]:
        for fight in filter(None, fights(before, events)):
            beat = fight.beat
            assert {roll.piece for roll in beat.rolls} <= {it.key for card in fight.cards(0) for it in card.tokens}
            if beat.rolls and not beat.rolls[0].faces:
                assert len(beat.throws(0)) == 1
            for roll in (it for it in beat.rolls if it.odds):
                outcomes[roll.odds.of].append((roll.odds.chance, roll.good is (not roll.odds.feared)))
    assert sum(map(len, outcomes.values())) > 15
    for rolls in outcomes.values():
        deviation = sqrt(sum(chance * (1 - chance) for chance, _ in rolls))
        assert abs(sum(came - chance for chance, came in rolls)) <= 3 * deviation + 1
