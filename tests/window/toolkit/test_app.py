import pygame
import pytest

import levels
from tests.support.window import Driver
from znutar.modules import additions_of
from znutar.planning.rows import Row
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.storage.settings import Settings
from znutar.window import launch
from znutar.window.toolkit.app import Scene
from znutar.window.toolkit.dialog import Dialog, SettingsDialog
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.thinker import Thinker
from znutar.window.toolkit.widgets import Style, Ui
from znutar.window.toolkit.widgets.text import text_width, wrap


@pytest.fixture
def window():
    driver = Driver()
    driver.app.push(Scene(driver.app))
    yield driver
    driver.app.close()


def test_settings_are_changed_by_keyboard_or_mouse_and_last(window):
    window.app.push(SettingsDialog(window.app))
    window.key(pygame.K_TAB, pygame.K_RIGHT)
    window.press("Mute")
    assert Settings.load() == Settings(speed=2, muted=True)
    assert window.app.sounds.muted


@pytest.mark.parametrize("damage", [b"", b"{", b"[]", b'{"speed": 0}', b'{"volume": "loud"}', b"\xff\xfe"])
def test_damaged_settings_give_the_defaults(damage):
    Settings.path().write_bytes(damage)
    assert Settings.load() == Settings()
    assert [kept.read_bytes() for kept in Settings.path().parent.glob("damaged*settings.json")] == [damage]


def test_settings_saved_by_notepad_are_read():
    Settings().save()
    Settings.path().write_text('{\r\n"speed": 2}', encoding="utf-8-sig")
    assert Settings.load().speed == 2


def test_the_keyboard_scrolls_to_a_row_that_is_out_of_sight(window):
    chosen = []
    window.app.push(Dialog(window.app, "Many", [Row(str(n), action=lambda n=n: chosen.append(n)) for n in range(60)]))
    window.key(pygame.K_UP, pygame.K_UP)
    window.press("rows:59")
    assert (chosen, window.dialog) == ([59], None)


def test_wrapping_loses_no_letter_and_overruns_no_line():
    text = "Saved as /a/very/long/path/that/has/no/space/in/it/at/all.json just now"
    lines = wrap(text, Face.BODY, 15, 90)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(text_width(Ui(), line, Style(15)) for line in lines) <= 90


def test_another_process_decides_as_this_one_would():
    consultation = Session.new(levels.load(), Seats.of(), 1).bots_part()
    thinker = Thinker()
    try:
        assert thinker.ask(consultation).result() == consultation.run()
    finally:
        thinker.close()


def test_a_silent_fallback_to_no_display_is_refused(monkeypatch):
    pygame.display.init()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    with pytest.raises(levels.InputError, match=r"no display.*simulate"):
        launch.title(additions_of)


def test_plain_pygame_is_refused_with_the_cure(monkeypatch):
    monkeypatch.delattr(pygame, "IS_CE")
    with pytest.raises(levels.InputError, match="pip install pygame-ce"):
        launch.title(additions_of)
