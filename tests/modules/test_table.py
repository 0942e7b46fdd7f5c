"""Every rule module and every effect has all its parts in the application."""

import importlib

import pytest

import assets
import game.modules
import levels
from game.engine.events import Event
from game.model.effects import ABOUT, EffectKind
from znutar import modules
from znutar.text import wording


def test_the_table_matches_the_rules():
    assert list(modules.SYSTEMS) == list(game.modules.SYSTEMS)
    assert list(modules.VARIANTS) == list(game.modules.VARIANTS)


@pytest.mark.parametrize("name", [*game.modules.SYSTEMS, *game.modules.VARIANTS])
def test_a_module_words_all_its_own_events(name):
    events = importlib.import_module(f"game.modules.{name}.events")
    own = {kind for kind in Event.__subclasses__() if kind.__module__ == events.__name__}
    assert own and own == set((modules.SYSTEMS | modules.VARIANTS)[name].presenter.sentences)


def test_a_level_has_only_its_own_modules_verbs():
    assert "sneak" in modules.vocabulary_of(levels.load(settings=["system=stress"]).level).actions
    assert modules.vocabulary_of(levels.load().level).verb_of(["sneak"]) is None


@pytest.mark.parametrize("kind", EffectKind)
def test_an_effect_has_its_words_and_its_chit(kind):
    assert bool(wording.EFFECTS[kind].done) == (not ABOUT[kind].meaning)
    assert kind in assets.names("effects")
