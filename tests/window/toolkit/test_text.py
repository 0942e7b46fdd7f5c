import pytest

from znutar.window.toolkit import theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, text

LINE = "Turn 1. Push it, and Player 1 is eaten by Adult 6"


@pytest.mark.parametrize("face", [Face.BODY, Face.BOLD, Face.HEADING])
@pytest.mark.parametrize("size", [12, 14, 16])
def test_small_type_keeps_the_spacing_of_large_type(face, size):
    width = text.text_width(Ui(), LINE, Style(size, face=face))
    assert width == pytest.approx(theme.font(face, size * 20).size(LINE)[0] / 20, rel=0.025)
    assert text._rendered(LINE, face, size, theme.TEXT).width == width


def test_an_empty_line_can_be_drawn():
    assert not text._rendered("", Face.BODY, 14, theme.TEXT).get_bounding_rect()
