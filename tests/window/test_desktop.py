"""The window among other windows: its rest, its size, its keys and its clicks."""

import pygame
import pytest

from tests.support.scripted import fixed
from tests.support.window import PlayDriver
from znutar.planning.rows import Row
from znutar.session import Session
from znutar.storage.settings import Settings
from znutar.window.play.dialogs import SaveDialog
from znutar.window.screens.replay import ReplayScene
from znutar.window.screens.tutorial.scene import TutorialScene
from znutar.window.toolkit import desktop, keys
from znutar.window.toolkit.dialog import Dialog, SettingsDialog
from znutar.window.toolkit.widgets import Style, Ui, label

CTRL, SHIFT, ALT = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT, pygame.KMOD_LALT


@pytest.fixture
def game():
    driver = PlayDriver().start(fixed({"sarge": "c1"}, "egg pool"))
    yield driver
    driver.app.close()


def frames_drawn(game, seconds):
    drawn, frame = [], game.app.frame
    game.app.frame = lambda step: drawn.append(frame(step))
    for _ in range(round(seconds * 4)):
        game.app.tick(0.25)
    del game.app.frame
    return len(drawn)


def rests(game):
    frames_drawn(game, 5)
    return frames_drawn(game, 5) == 0


def plan(game, *areas):
    game.key("n")
    for area in areas:
        game.click_area(area)


def destination(game):
    return game.session.draft.orders["sarge"].move


def test_nothing_is_drawn_at_rest_until_input_or_a_toast(game):
    assert rests(game)
    game.post(pygame.WINDOWEXPOSED)
    assert frames_drawn(game, 2)
    game.app.toasts.show("Hello")
    assert frames_drawn(game, 1.5)
    assert frames_drawn(game, 2), "to take it away"
    assert not game.toast


def test_a_turn_plays_out_with_no_input_and_a_paused_one_rests(game):
    game.key("e", "p")
    assert rests(game)
    game.key("p")
    frames_drawn(game, 20)
    assert (game.session.view.turn, game.scene.playback) == (2, None)
    game.app.push(replay := ReplayScene(game.app, game.session))
    game.key(" ")
    frames_drawn(game, 20)
    assert replay.cursor.place == replay.cursor.last


@pytest.mark.parametrize("reduced", [False, True])
def test_the_tutorials_pointer_settles_and_with_reduced_motion_never_moves(game, reduced):
    game.app.configure(reduced_motion=reduced)
    game.switch(TutorialScene(game.app))
    game.frame()
    assert game.app.scene.busy != reduced
    assert rests(game)


def test_the_sound_device_is_closed_at_rest_if_there_is_no_music(game):
    game.app.configure(music_volume=0)
    game.app.sounds.play("click")
    assert pygame.mixer.get_init()
    frames_drawn(game, 4)
    assert not pygame.mixer.get_init()


@pytest.mark.parametrize(
    ("screen", "window"),
    [((1024, 600), (1008, 540)), ((1366, 768), (1280, 704)), ((1920, 1080), (1600, 900)), ((3440, 1440), (2133, 1200))],
)
def test_the_window_suits_the_screen(screen, window):
    assert desktop.opening_size(screen) == window


def test_chords_undo_redo_save_and_quit(game):
    plan(game, "c2", "c3")
    for key, mod, area in (
        ("z", CTRL, "c2"),
        ("y", CTRL, "c3"),
        ("z", pygame.KMOD_LGUI, "c2"),
        ("z", CTRL | SHIFT, "c3"),
    ):
        game.key(key, mod=mod)
        assert destination(game) == area
    game.key("s", mod=CTRL)
    assert Session.open(game.scene.controller.path).draft == game.session.draft
    game.key("z", "q", mod=CTRL)
    assert not game.app.scenes
    assert Session.open(game.scene.controller.path).draft.orders["sarge"].move == "c2"


@pytest.mark.parametrize("mod", [CTRL, ALT, pygame.KMOD_LGUI, pygame.KMOD_MODE, CTRL | pygame.KMOD_RALT])
def test_a_chord_is_never_the_plain_key(game, mod):
    game.key("n", "m", "e", mod=mod)
    assert (game.dialog, game.scene.planner.picked) == (None, [])


def test_alt_enter_presses_no_button_and_altgr_q_does_not_quit(game):
    game.key("m")
    game.key(pygame.K_KP_ENTER, mod=ALT)
    game.key("q", mod=CTRL | pygame.KMOD_RALT)
    assert (game.dialog, game.app.settings.full_screen) == ("Menu", True)


@pytest.mark.parametrize(
    ("key", "place", "meant"),
    [
        ("z", pygame.KSCAN_Y, "z"),
        ("+", pygame.KSCAN_RIGHTBRACKET, "="),
        ("é", pygame.KSCAN_2, "2"),
        ("-", pygame.KSCAN_6, "6"),
        (")", pygame.KSCAN_MINUS, "-"),
        (",", pygame.KSCAN_M, ","),
        ("я", pygame.KSCAN_Z, "z"),
        (pygame.K_KP_7, pygame.KSCAN_KP_7, "7"),
    ],
)
def test_keys_of_other_layouts(key, place, meant):
    press = pygame.Event(pygame.KEYDOWN, key=ord(key) if isinstance(key, str) else key, scancode=place)
    assert keys.plain_key(press) == ord(meant)


def test_a_field_is_edited_anywhere_and_takes_paste_and_an_ime(game, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "last\nstand\n")
    game.app.push(SaveDialog(game.app, game.scene.controller))
    game.key(pygame.K_HOME, *[pygame.K_DELETE] * 4)
    game.post(pygame.KEYDOWN, key=ord("м"), scancode=pygame.KSCAN_V, mod=CTRL)
    game.type("м")
    game.key(pygame.K_END, pygame.K_LEFT, pygame.K_BACKSPACE)
    game.post(pygame.TEXTEDITING, text="にほ", start=0, length=0)
    game.key(pygame.K_RETURN)
    assert game.dialog == "Save as"
    game.type("日本")
    game.key(pygame.K_RETURN)
    assert game.toast.endswith("last stand日本1.json")
    assert game.app.scene.ui.caret is None


def test_a_wheel_zooms_and_a_trackpad_pans(game, monkeypatch):
    camera = game.scene.board.camera

    def scroll(y):
        game.post(pygame.MOUSEMOTION, pos=camera.viewport.center, rel=(0, 0), buttons=(0, 0, 0))
        game.post(pygame.MOUSEWHEEL, x=0, y=int(y), precise_x=0.0, precise_y=y)
        game.frame()

    scroll(1.0)
    top = camera.origin[1]
    scroll(0.25)
    scroll(-1.0)
    assert (camera.zoom, camera.origin[1]) == (1.5, top - 30)
    monkeypatch.setattr(pygame.key, "get_mods", lambda: CTRL)
    scroll(-0.5)
    assert camera.zoom == pytest.approx(1.5**0.5)
    game.post(pygame.MULTIGESTURE, pinched=0.02, num_fingers=2)
    game.frame()
    assert camera.zoom > 1.3


def double_click(game, point):
    game.click(point)
    for _ in range(3):
        game.frame(0.05)
    game.click_at_once(point)


def test_a_double_click_on_end_turn_skips_nothing(game, monkeypatch):
    skips = []
    monkeypatch.setattr(game.scene, "skip", lambda: skips.append(True))
    plan(game, "c2")
    double_click(game, spot := game.scene.ui.controls["finish"].rect.center)
    assert game.scene.playback
    assert not skips
    game.click(spot)
    assert skips


def test_a_double_click_on_end_turn_leaves_its_warning_open(game, monkeypatch):
    monkeypatch.setattr(game.scene.planner, "cautions", lambda: ["Sarge will be eaten."])
    double_click(game, game.scene.ui.controls["finish"].rect.center)
    assert game.dialog == "Are you sure?"
    game.click_at_once(game.app.scene.ui.controls["Change orders"].rect.center)
    assert game.dialog is None


def test_quick_clicks_on_a_button_that_stays_put_all_count(game):
    plan(game, "c2", "c3", "c2", "c3")
    double_click(game, game.scene.ui.controls["Undo"].rect.center)
    assert destination(game) == "c3"


def test_no_click_lands_on_a_row_that_has_just_changed_or_a_dialog_that_came_unasked(game):
    chosen = []
    game.frame(1)
    game.app.push(dialog := Dialog(game.app, "Pick", [Row("Run", action=lambda: chosen.append(True))]))
    game.frame()
    game.click_at_once(spot := dialog.ui.controls["rows:0"].rect.center)
    game.frame(1)
    dialog.rows[0] = dialog.rows[0]._replace(text="Fight")
    game.frame()
    game.click_at_once(spot)
    assert not chosen
    game.frame(0.5)
    game.click_at_once(spot)
    assert chosen


def test_old_settings_load_whole_and_the_new_ones_are_in_the_dialog(game):
    Settings.path().write_text('{"speed": 2.0, "volume": 0.2, "muted": true, "full_screen": false}')
    game.app.push(SettingsDialog(game.app))
    game.frame()
    for key in ("Reduced motion", "Camera follows the action", "Size of text:back"):
        game.press(key)
    assert Settings.load() == Settings(2, 0.2, 0.2, True, reduced_motion=True, follow_action=False, text_size=1.4)
    assert game.scene.ui.text_px(15) == 21


def test_larger_text_shrinks_rather_than_break_a_word(written):
    ui = Ui()
    ui.begin(ui.surface, (0, 0), 1.4)
    label(ui, pygame.Rect(0, 0, 75, 60), "Weapons", Style(15))
    assert written == {"Weapons"}
