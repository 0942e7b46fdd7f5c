"""Random games: the whole box with each dice system, and each option alone on the standard ship."""

from random import Random

import pytest

import levels
from game import drafts
from game.decisions import Order, Orders, SelfDestruct
from game.modules.classic import discovery, events
from game.rules.orders import Plan
from game.rules.rulebook import rulebook_of
from game.view import View
from tests.support import random_play
from tests.support.boxed import boxed_rules, launch
from tests.support.scripted import blueprint
from znutar.modules import presenter_of


def _orders(view: View, random: Random) -> Orders:
    if view.phase == discovery.PHASE:
        return _discovery(view, random)
    draft = random_play.CHOOSERS[Orders](view, random)
    # Left to chance, few games would get as far as the voyage.
    for crew, order in {"captain": Order(action=SelfDestruct()), "cook": launch("cockboat", move="cockboat")}.items():
        if not drafts.order_refusal(view, draft, crew, order):
            draft = draft.with_order(crew, order)
    return drafts.without_faults(view, draft)


def _discovery(view: View, random: Random) -> Orders:
    draft = Orders()
    for crew in random.sample(view.awake_crew(), len(view.crew)):
        plan = Plan(view, draft)
        for area in discovery.finds(plan, crew)[:1]:
            if actions := drafts.action_options(plan, crew, Order(move=area)):
                draft = draft.with_order(crew, Order(move=area, action=random.choice(actions)))
    return draft


def nobody_is_in_two_places_and_all_is_told(before, decision, after, told) -> None:
    view = after.view
    assert len(set(view.survivors())) == len(view.survivors())
    assert set(view.survivors()) <= set(before.view.survivors())
    assert not [flaw for check in rulebook_of(view.level).save_checks for flaw in check(view, told)]
    assert all(
        type(event) in presenter_of(view.level).sentences and presenter_of(view.level).sentence(event) for event in told
    )


def play(monkeypatch, settings, tables, **how):
    monkeypatch.setattr(random_play, "blueprint", lambda given: blueprint(given, **tables))
    invariants = (*random_play.INVARIANTS, nobody_is_in_two_places_and_all_is_told)
    return random_play.check_random_play(settings, 2, choosers={Orders: _orders}, invariants=invariants, **how)


def the_box() -> dict:
    table = levels.load("classic").table
    return {key: table[key] for key in ("rules", "weapons", "effects", "classic")}


def test_the_whole_box(monkeypatch):
    assert play(monkeypatch, [], the_box(), games=1, turns=5)[events.Discovered]


@pytest.mark.parametrize("system", ["standard", "stress", "plot", "rogue"])
def test_a_flight_under_each_system(monkeypatch, system):
    crew = {"captain": "bridge1", "medic": "saucer", "sarge": "cockboat", "doc": "scout", "cook": "cockboat"}
    monsters = [
        {"stage": "baby", "area": "s1"},
        {"stage": "adult", "area": "damage"},
        {"stage": "egg", "area": "fuel1"},
    ]
    tables = the_box() | {"position": {"crew": crew, "monsters": monsters}}
    seen = play(monkeypatch, [f"system={system}"], tables, games=2)
    assert seen[events.Discovered] and seen[events.Launched] and seen[events.VoyageEnded]


@pytest.mark.parametrize(
    "option", ["crew_first", "discovery", "close_quarters", "robot", "countdown", "boats", "points"]
)
def test_each_option_alone(monkeypatch, option):
    assert play(monkeypatch, [], {"classic": {option: boxed_rules()[option]}}, games=1, turns=1)
