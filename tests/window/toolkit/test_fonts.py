"""Names in any alphabet, and text that cannot be seen."""

from pathlib import Path

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import assets
import levels
from tests.support.window import PlayDriver
from znutar.modules import additions_of
from znutar.session import Session
from znutar.storage.seats import Seat, Seats
from znutar.window.picture import png
from znutar.window.toolkit import fonts, theme
from znutar.window.toolkit.theme import Face

INVISIBLE = ["\u200b", "\u200d \u2060", "\u3164", "\u2800", "\u0301", "\ufe0f", "\xad", "\u202e", "\U000e0041"]


def drawn(text, face=Face.BODY):
    picture = theme.font(face, 30).render(text, True, theme.TEXT)
    return pygame.image.tobytes(picture, "RGBA") if picture.get_bounding_rect() else None


def forget_letters():
    fonts._system_font.cache_clear()
    fonts._word.cache_clear()


@pytest.fixture
def system(monkeypatch):
    """The system's fonts: none, until the test adds some."""
    files = []
    monkeypatch.setattr(fonts, "system_fonts", lambda bold: files)
    forget_letters()
    yield files
    forget_letters()


@pytest.mark.parametrize("face", Face)
def test_latin_greek_and_cyrillic_need_no_system_font(system, face):
    letters = "ЖЯЩїўΞΨλώŁőệ"
    pictures = {drawn(letter, face) for letter in letters} - {None, drawn("\ue000", face)}
    assert len(pictures) == len(letters)


def test_other_letters_come_from_the_first_sound_system_font_that_has_them(system, tmp_path):
    import matplotlib

    (damaged := tmp_path / "damaged.ttf").write_bytes(b"no font")
    dejavu = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
    system += [damaged, tmp_path / "gone.ttf", assets.path(Face.TITLE.value), dejavu]
    assert len({drawn("Ա"), drawn("Ֆ"), drawn("\ue000"), None}) == 4


def test_a_letter_that_no_font_has_leaves_a_mark(system):
    assert drawn("李", Face.HEADING) == drawn("\ufffd", Face.HEADING) is not None


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    text=st.text(st.characters(exclude_categories=()) | st.sampled_from("\0\n \u200b\u0301aЖبש"), max_size=12),
    face=st.sampled_from(Face),
    size=st.sampled_from([1, 30]),
)
def test_any_text_is_drawn_as_wide_as_it_measures(text, face, size):
    font = theme.font(face, size)
    assert font.render(text, True, theme.TEXT).width == font.size(text)[0]
    assert font.render(text, True, theme.TEXT, wraplength=100).height


@pytest.mark.parametrize("name", INVISIBLE, ids=ascii)
def test_an_invisible_name_is_refused_before_anything_is_written(znutar, name):
    run = znutar("mail", "new", "g.json", "--names", f"Ann,{name}")
    assert (run.code, "invisible" in run.err, list(Path().iterdir())) == (2, True, [])


def test_names_that_look_alike_are_refused_but_accents_count():
    with pytest.raises(levels.InputError, match="two players"):
        Seats.of(names=["Ann", "A\u200bnn"])
    assert len(Seats.of(names=["Zoe", "Zoë", "कम", "काम", "👩\u200d🚀"]).players) == 5


def test_a_save_and_a_level_that_hold_invisible_names_open_and_draw(tmp_path):
    keys = ["name", "crew.doc.name", "areas.lab.name", "weapons.knife.name"]
    level = levels.load(settings=[f'{key}="\u200b"' for key in keys])
    Session.new(level, Seats((Seat("\u200b"),), Seat("GM", "heuristic")), 1).save(path := tmp_path / "g.json")
    session = Session.open(path)
    assert png(additions_of(session.view.level), session.view, level.deck, ["\u200b"]).startswith(b"\x89PNG")
    assert PlayDriver().open(session, path).session.seats.player(1).name == "\u200b"


def test_a_tall_accent_leaves_its_word_on_the_baseline():
    picture = theme.font(Face.TITLE, 60).render("И NễN", True, theme.TEXT)
    first, last = (picture.subsurface(x, 0, 30, picture.height).get_bounding_rect() for x in (0, picture.width - 30))
    assert abs(first.bottom - last.bottom) <= 3
