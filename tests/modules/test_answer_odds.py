"""A question in mid-fight comes with the true odds and the price of each answer."""

import pygame
import pytest

from game import machine
from game.chance import Dice
from game.decisions import Answer
from game.forecast.answers import answer_odds
from game.modules.rogue.events import RogueWounded
from tests.support.scripted import fixed, position, punch
from tests.support.window import PlayDriver
from znutar.modules import presenter_of
from znutar.planning.answers import answer_rows
from znutar.session.forecaster import Forecaster
from znutar.session.odds import advised_answer


def asked(system, first="crew"):
    """The first game in which Cook, alone with an Adult, is asked something."""
    for seed in range(99):
        game = position({"cook": "galley"}, "adult galley", settings=[f"system={system}"], seed=seed, first=first)
        view = (game.orders(None, cook=punch(1)) if first == "crew" else game.monsters_turn(None)).view
        if view.question:
            return view
    raise AssertionError("he is never asked")


def chances(view, words):
    stakes = presenter_of(view.level).modules[0].stakes(view)
    stake = next(it for it in (*stakes.outcomes, *stakes.risks) if it.words == words)
    return {choice: chance for choice, (chance,) in answer_odds(view, [stake.happens], advised_answer).items()}


def test_a_push():
    view = asked("stress")
    roll = view.question.fight.roll
    assert roll.stress == 0
    # With one stress die, a panic needs a 1 on it and then a 6, and is too mild to cancel the hit.
    assert chances(view, "to hit") == pytest.approx({"no": 0, "yes": 1 - (5 / 6) ** (len(roll.base) + 1)}, abs=0.02)
    assert chances(view, "to panic") == pytest.approx({"no": 0, "yes": 1 / 36}, abs=0.02)


def test_one_reroll_of_a_miss():
    view = asked("plot")
    need = view.question.fight.shot.need
    hit = (6 - need) / 6 if need < 6 else (11 - need) / 36
    assert chances(view, "to hit") == pytest.approx({"no": 0, "yes": hit}, abs=0.02)


@pytest.mark.parametrize(("first", "words"), [("crew", "to hit"), ("monsters", "to escape this blow")])
def test_luck(first, words):
    view = asked("rogue", first)
    roll = view.question.fight.roll
    lucky = sum(a + b + roll.trial.bonus >= roll.need for a in range(1, 7) for b in range(1, 7)) / 36
    assert chances(view, words) == pytest.approx({"no": 0, "yes": lucky})


@pytest.mark.parametrize(
    ("system", "first", "no", "price"),
    [
        ("stress", "crew", "No: he misses; Adult 1 lives", "Costs +1 stress (to 1)"),
        ("plot", "crew", "No: he misses; Adult 1 lives", "Costs 1 of his"),
        ("plot", "monsters", "No: he loses", "Costs 1 of his"),
        ("rogue", "monsters", "No: he takes 3 damage", "Costs 1 of his 1 luck"),
    ],
)
def test_each_answer_is_worded(system, first, no, price):
    view = asked(system, first)
    refusal, consent, _ = answer_rows(presenter_of(view.level), view, Forecaster(inline=True))
    assert refusal.text.startswith(no)
    assert "%" in consent.text
    assert consent.detail.startswith(price)


def test_the_damage_that_is_told_is_the_damage_that_is_done():
    game = machine.suppose(asked("rogue", "monsters"), Dice.seeded(1))
    machine.play(game, Answer("no"), only_the_blows=True)
    assert [it.damage for it in game.events if isinstance(it, RogueWounded)] == [3]


def test_the_dialog_shows_the_price_at_once_and_the_odds_when_they_come(monkeypatch):
    start = fixed({"cook": "galley"}, "adult galley", settings=["system=rogue"], first="monsters")
    game = next(it for seed in range(20) if (it := PlayDriver().start(start, seed)).dialog)
    assert "% to escape this blow" in game.app.scene.rows[-2].text
    monkeypatch.setattr(game.app.forecaster, "estimate", lambda *_, **__: None)
    game.post(pygame.WINDOWEXPOSED)
    game.frame()
    assert game.app.scene.rows[-2][:2] == ("Yes: …", "Costs 1 of his 1 luck, which never returns")
