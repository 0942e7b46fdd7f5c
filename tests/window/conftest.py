"""What the window's tests share."""

import pytest

from game.forecast import danger, odds


@pytest.fixture
def written(monkeypatch):
    """Every line that the widgets draw."""
    from znutar.window.toolkit.widgets import text

    lines, render = set(), text._rendered
    monkeypatch.setattr(text, "_rendered", lambda line, *style: lines.add(line) or render(line, *style))
    return lines


@pytest.fixture(autouse=True)
def rough_odds(monkeypatch):
    """Few samples, since the window's tests are not about their precision."""
    monkeypatch.setattr(odds, "TOLERANCE", 0.5)
    monkeypatch.setattr(danger, "TOLERANCE", 1)
    monkeypatch.setattr("znutar.session.odds.ROUGH_TOLERANCE", 3)
