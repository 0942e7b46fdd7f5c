import pygame
import pytest

from game.engine import events as e
from game.model.effects import Effect
from game.pieces import ADULT, BABY, EGG, Monster
from znutar.modules import additions_of, presenter_of
from znutar.planning.tokens import crew_key, tokens_of
from znutar.text import wording
from znutar.window.playback import BEATS, ROLLS, Playback, TrayRow
from znutar.window.playback.script import script
from znutar.window.toolkit.sound import SOUNDS

OUTSIDE = (255, 0, 255)
CORE_EVENTS = {kind for kind in e.Event.__subclasses__() if kind.__module__ == e.__name__}


class Sneezed(e.Event):
    """As a rule module might add."""


@pytest.fixture
def view(staged_turns):
    return staged_turns[0][0]


def picture(playback):
    screen = pygame.Surface((540, 400))
    screen.fill(OUTSIDE)
    playback.draw(screen)
    return screen


def pixels(playback):
    return pygame.image.tobytes(picture(playback), "RGB")


def test_every_event_of_the_core_is_animated_but_for_a_hand_over():
    assert CORE_EVENTS - {*BEATS, *ROLLS} == {e.HandedOver}


def test_every_kind_of_event_draws_inside_the_viewport_with_real_sounds(
    director, board, ears, view, bot_turns, staged_turns
):
    rare = [
        e.HandedOver("doc", 1),
        e.Lapsed("doc"),
        e.Arrived("doc", "lab"),
        e.FenceSpent("fence", "lab"),
        e.GrabMissed("doc", "acid"),
        e.GrabTied("acid", {"doc": 3, "medic": 5}),
        e.Shrank(view.monsters[1], BABY),
        e.Stunted(view.monsters[1], EGG),
        e.Burst(view.monsters[1], (2,), (20, 21)),
        e.Mauled("doc", "lab", (Monster(4, ADULT, "lab"),), (6,) * 99, 12),
    ]
    samples = {type(event): (view, [event], view) for event in rare}
    for before, events, _ in (*staged_turns, *bot_turns):
        for beat, _ in script(additions_of(before.level), before, events):
            for event in beat.events:
                samples.setdefault(type(event), (beat.before, beat.events, beat.after))
    assert samples.keys() == CORE_EVENTS
    for kind, sample in samples.items():
        playback, frames = Playback(additions_of(sample[0].level), director, *sample), set()
        while not playback.done:
            screen = picture(playback)
            frames.add(hash(pygame.image.tobytes(screen, "RGB")))
            screen.fill(OUTSIDE, board.camera.viewport)
            assert pygame.mask.from_threshold(screen, OUTSIDE, (1, 1, 1)).count() == 540 * 400, kind
            playback.update(0.25)
        assert frames - {hash(pixels(playback))}, kind
    assert len(set(ears.heard)) > 12
    assert set(ears.heard) <= SOUNDS.keys()


def test_the_log_only_grows_and_no_turn_drags(director, bot_turns):
    for before, events, after in bot_turns:
        playback, shown = Playback(additions_of(before.level), director, before, events, after), [0]
        while not playback.done:
            playback.update(0.25)
            shown.append(playback.shown)
        assert shown == sorted(shown)
        assert (playback.shown, playback.view) == (len(events), after)
        set_pieces = sum(isinstance(event, e.Revealed | e.SelfDestructed | e.Ended) for event in events)
        assert len(shown) * 0.25 < 12 + 4 * set_pieces


def test_skip_goes_silently_to_the_end(director, board, ears, staged_turns):
    before, events, after = staged_turns[0]
    playback = Playback(additions_of(before.level), director, before, events, after)
    assert (playback.done, playback.shown, playback.view) == (False, 0, before)
    playback.skip()
    playback.update(1)
    picture(playback)
    assert (playback.done, playback.shown, playback.view, ears.heard) == (True, len(events), after, [])
    assert {key for stack in board.stacks for key in stack.keys} == {
        token.key for token in tokens_of(presenter_of(after.level), after)
    }


def test_no_events_are_done_at_once(director, view):
    assert Playback(additions_of(view.level), director, view, [], view).done


def test_a_reveal_gives_nothing_away_until_the_chit_flips(director, ears, view):
    good, bad = (
        Playback(additions_of(view.level), director, view, [e.Revealed("knife", Effect.parse(effect), "lab")], view)
        for effect in ("kill5", "grow")
    )
    good.update(1)
    bad.update(1)
    assert pixels(good) == pixels(bad)
    assert (good.shown, good.view.known, ears.heard) == (0, {}, ["drumroll"] * 2)
    good.update(0.6)
    bad.update(0.6)
    assert pixels(good) != pixels(bad)
    assert (good.shown, list(good.view.known), ears.heard[2:]) == (1, ["knife"], ["good_news", "bad_news"])


def test_it_follows_the_camera(director, board, view):
    def walking():
        director.rest()
        playback = Playback(additions_of(view.level), director, view, [e.CrewMoved("sarge", ("c1", "c2", "c3"))], view)
        playback.update(0.5)
        return playback

    early = walking()
    unmoved = pixels(early)
    board.resize(pygame.Rect(0, 0, 540, 400))
    board.camera.zoom_by(1.5, board.area_anchor("c2"))
    assert unmoved != pixels(early) == pixels(walking())


def test_a_window_squeezed_to_nothing_still_plays(director, board, staged_turns):
    board.resize(pygame.Rect(0, 0, 3, 2))
    for turn in staged_turns[:3]:
        playback = Playback(additions_of(turn[0].level), director, *turn)
        while not playback.done:
            picture(playback)
            playback.update(0.3)


def test_an_unknown_event_shows_its_sentence(view, monkeypatch):
    monkeypatch.setitem(wording.SENTENCES, Sneezed, lambda *_: "Doc sneezes.")
    assert [beat.caption() for beat, _ in script(additions_of(view.level), view, [Sneezed()])] == ["Doc sneezes."]


def test_a_rule_module_can_roll_its_own_dice(director, ears, view, monkeypatch):
    roll = TrayRow(crew_key("doc"), "lab", "Doc", (17,), "12+ to hold it", "Held", good=True)
    monkeypatch.setitem(ROLLS, Sneezed, lambda *_: [roll])
    playback = Playback(additions_of(view.level), director, view, [Sneezed()], view)
    playback.update(0.8)
    picture(playback)
    assert ears.heard == ["dice", "hit"]


def test_a_burst_shows_its_die(director, view):
    def showing(face):
        playback = Playback(additions_of(view.level), director, view, [e.Burst(view.monsters[1], (face,), ())], view)
        playback.update(0.6)
        return pygame.image.tobytes(picture(playback).subsurface((0, 0, 540, 300)), "RGB")  # Above the caption.

    assert showing(2) != showing(5)
