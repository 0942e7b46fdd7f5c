"""Scars, voices, the weight of blows, and the mood of the music."""

from collections import Counter

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

import levels
from game.engine import events as e
from game.model import endings
from game.model.level import CrewStats, Trait
from game.pieces import Side
from tests.support.scripted import position
from tests.support.table import submit
from tests.support.watching import Viewer
from tests.support.window import PlayDriver
from znutar.modules import additions_of
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.window.board.scars import LOOKS, Scar, scars_of
from znutar.window.playback import Chronicle, mood_of
from znutar.window.playback.motion import recoil, strike
from znutar.window.playback.voices import Dialogue, voice_of, voices
from znutar.window.screens.replay import ReplayScene
from znutar.window.toolkit.music import Mood

OCCASIONS = "good", "harmful", "useless", "escape", "grief"


def played(system="standard", turns=4):
    session = Session.new(levels.load("znutar", [f"system={system}"]), Seats.of(crew="heuristic"), 5)
    while session.waiting and session.view.turn <= turns:
        submit(session, session.bots_part().run())
    return session


@pytest.fixture(scope="module")
def session():
    return played()


@pytest.fixture(scope="module")
def view():
    return position({"sarge": "cargo", "cook": "cargo", "doc": "lab", "robot": "c1"}, "adult cargo").view


def events_of(session):
    return [event for half in session.history for event in half.events]


def lines_of(level, *readings):
    dialogue = Dialogue(additions_of(level).presenter, level)
    for events in readings:
        dialogue.read(events)
    return dialogue.lines


def test_each_deed_leaves_its_own_mark(view):
    events = [
        e.MonsterDied(view.monsters[1], ("sarge",)),
        e.CrewDied("cook", "cargo"),
        e.CrewDied("robot", "c1"),
        e.Fired("doc", "pistol", "lab", "lab"),
        e.Fired("doc", "knife", "galley", "galley"),
    ]
    assert scars_of(view.level, events) == {
        "cargo": [Scar("goo", 0), Scar("cap", 0)],
        "c1": [Scar("scrap", 0)],
        "lab": [Scar("scorch", 0)],
    }
    assert scars_of(view.level, [e.Fired("doc", "fuel", "c1", "c2")])["c2"] == [Scar("soot", 0)]


def test_a_room_keeps_only_its_newest_marks(view):
    scars = scars_of(view.level, [e.MonsterDied(view.monsters[1], ())] * 100)
    assert scars == {"cargo": [Scar("goo", number) for number in (96, 97, 98, 99)]}


def test_marks_are_dim_keep_to_their_floor_and_can_be_taken_back(blueprint):
    viewer = Viewer(blueprint, (980, 630))

    def picture(scars):
        viewer.board.scars = scars
        viewer.board.draw(viewer.screen)
        return pygame.surfarray.array3d(viewer.screen)

    clean, floor = picture({}), viewer.board.area_rect("cargo")
    for kind in LOOKS:
        marked = picture({"cargo": [Scar(kind, 0)]})
        across, down = np.nonzero((marked != clean).any(axis=2))
        assert len(across) > 50
        assert all(map(floor.collidepoint, zip(across.tolist(), down.tolist(), strict=True)))
        assert marked[across, down].max() < 190
    assert (picture({}) == clean).all()


def test_marks_follow_a_replay_both_ways_and_are_there_when_a_game_is_opened(session):
    game = PlayDriver()
    game.switch(replay := ReplayScene(game.app, session))
    game.app.refresh()
    seen = []
    for place in (replay.cursor.last, 0, 4, replay.cursor.last, 4):
        replay.cursor.seek(place)
        replay.draw(replay.ui)
        seen.append(replay.board.scars)
    assert seen[0] == seen[3] != seen[2] == seen[4] != seen[1] == {}
    assert replay.mood is mood_of(replay.cursor.view)
    game.open(session)
    game.key(pygame.K_ESCAPE)  # From the end screen to the final board.
    assert game.scene.board.scars == seen[0]
    assert not game.scene.director.bubble.line


def test_caps_fall_with_their_owners_and_lines_are_shown_clear_of_every_piece(session):
    viewer, events, level = Viewer(session.blueprint, (980, 630)), events_of(session), session.view.level
    chronicle, bubble = Chronicle(additions_of(level).presenter, level, viewer.director), viewer.director.bubble
    before, heard = len(session.history[0].events), set()
    for earlier, half in zip(session.history[:5], session.history[1:], strict=False):
        for playback in viewer.watch([(session.view_after(earlier), half.events, session.view_after(half))], fps=4):
            chronicle.follow(events, before + playback.shown, playback)
            kinds = Counter(scar.kind for scars in viewer.board.scars.values() for scar in scars)
            assert kinds["cap"] + kinds["scrap"] + kinds["collar"] == len(playback.view.owners) - len(
                playback.view.crew
            )
            if bubble.line and not playback.done:
                playback.draw(viewer.screen)
                if bubble.rect:
                    heard.add(bubble.line)
                    assert bubble.rect.collidelist([stack.rect for stack in viewer.board.stacks]) < 0
        before += len(half.events)
    assert len(heard) >= 3
    assert heard <= set(lines_of(level, events).values())


def test_lines_depend_only_on_what_came_before_and_are_not_repeated(session):
    events, level = events_of(session), session.view.level
    lines = lines_of(level, events)
    assert lines == lines_of(level, *(events[:end] for end in range(0, len(events) + 7, 7)))
    assert len({line.text for line in lines.values()}) == len(lines) > 5


def test_a_death_is_mourned_once_a_turn_by_someone_who_saw_it(view):
    posts = [e.Deployed(crew, member.area) for crew, member in view.crew.items()]
    lines = lines_of(view.level, [*posts, e.CrewDied("sarge", "cargo"), e.CrewDied("doc", "lab")])
    assert [line.crew for line in lines.values()] == ["cook"]
    assert lines[4].text in ("Sarge always had seconds.", "One plate fewer tonight.")


@pytest.mark.parametrize(("faces", "speaks"), [((5, 5, 5, 5), True), ((1, 1, 1, 1), False), ((6, 6, 6, 6), False)])
def test_only_a_narrow_escape_is_remarked_on_and_each_time_in_new_words(view, faces, speaks):
    turn = [e.HalfBegan(1, Side.MONSTERS), e.Mauled("sarge", "cargo", (view.monsters[1],), faces, 21)]
    assert len({line.text for line in lines_of(view.level, turn * 12).values()}) == 12 * speaks


@pytest.mark.parametrize("system", ["plot", "rogue", "stress"])
def test_every_dice_system_tells_of_its_bites(system):
    game = played(system, turns=2)
    bites = list(filter(None, map(additions_of(game.view.level).presenter.bite, events_of(game))))
    assert bites
    assert all(bite.crew in game.view.owners and bite.monsters for bite in bites)


@pytest.mark.parametrize(
    ("name", "dice", "traits", "voice"),
    [
        ("Nurse Zog", 1, (), "doctor"),
        ("Cook", 1, (Trait.ROBOT,), "robot"),
        ("Rex", 1, (Trait.MASCOT,), "mascot"),
        ("Zog", 1, (Trait.DESTRUCT,), "officer"),
        ("Зог", 3, (), "fighter"),
        ("Docker", 1, (), "anyone"),
    ],
)
def test_a_levels_own_crew_get_fitting_voices(name, dice, traits, voice):
    assert voice_of("extra", CrewStats(name, 3, dice, 10, ("lab",), traits=traits)) == voice


def test_every_voice_has_short_lines_of_its_own_for_every_occasion():
    lines = [(occasion, getattr(voice, occasion)) for voice in voices().values() for occasion in OCCASIONS]
    assert min(len(texts) for _, texts in lines) >= 2
    texts = [text.replace("{friend}", "Doc") if it == "grief" else text for it, texts in lines for text in texts]
    assert len(set(texts)) == len(texts)
    assert [text for text in texts if len(text) > 36 or "{" in text] == []


def test_a_blow_winds_up_lands_and_only_then_knocks_back():
    assert [strike(share, 0.4) for share in (0, 0.27, 0.4, 1)] == pytest.approx([0, -0.3, 1, 0])
    assert [recoil(share, 0.4) for share in (0, 0.4, 0.48, 1)] == pytest.approx([0, 0, 1, 0])


def test_the_mood_follows_the_position(view):
    apart = replace(view, owners=dict.fromkeys(view.crew, 1), monsters={1: replace(view.monsters[1], area="engine")})
    assert mood_of(apart) is Mood.CALM
    assert mood_of(replace(apart, monsters=view.monsters)) is Mood.TENSE
    assert mood_of(replace(apart, monsters=dict.fromkeys(range(12), apart.monsters[1]))) is Mood.DIRE
    assert mood_of(replace(apart, crew={"doc": view.crew["doc"]})) is Mood.DIRE
    assert mood_of(replace(apart, ending=endings.SELF_DESTRUCT)) is Mood.LOST


def test_a_reinforcement_has_a_voice_too(view):
    assert lines_of(view.level, [e.Arrived("doc", "lab"), e.CrewDied("sarge", "cargo")])[1].crew == "doc"
