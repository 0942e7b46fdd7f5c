"""A new rule module or weapon effect cannot be left out of the bots."""

from ai.effects import MODELS
from ai.modules import TACTICS
from game.model.effects import EffectKind
from game.modules import SYSTEMS, VARIANTS


def test_every_rule_module_has_tactics():
    assert set(TACTICS) == {*SYSTEMS, *VARIANTS}


def test_every_effect_has_a_model():
    assert set(MODELS) == set(EffectKind)
