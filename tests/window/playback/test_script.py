from collections import Counter
from itertools import islice

from game.engine import events as e
from game.rules.ending import scores
from tests.support.random_play import random_steps
from tests.support.scripted import position, punch, use
from znutar.modules import additions_of
from znutar.window.playback.script import script


def as_seen(view):
    """All that a player can tell of a position: not which of two like weapons is which, nor a stun's length."""
    return {
        "crew": {crew: (it.area, it.weapon and it.weapon.kind, bool(it.stun)) for crew, it in view.crew.items()},
        "monsters": [(it.number, it.stage, it.area, bool(it.stun)) for it in view.monsters.values()],
        "floor": {area: Counter(weapon.kind for weapon in pile) for area, pile in view.floor.items()},
        "fences": [(fence.area, fence.activator) for fence in view.fences],
        "spent": Counter(weapon.kind for weapon in view.spent),
        "the rest": (view.turn, view.known, view.owners, view.ending, view.last_number, scores(view)),
    }


def test_the_events_alone_lead_to_the_true_position(blueprint, bot_turns, staged_turns):
    # Unlike the bots, random play drops, swaps and squabbles over weapons.
    steps = (step for seed in range(3) for step in islice(random_steps(blueprint, seed, players=2), 24))
    random_turns = [(before.view, events, after.view) for before, _, after, events in steps]
    for before, events, after in (*bot_turns, *staged_turns, *random_turns):
        untouched = before.copy()
        beats = list(script(additions_of(before.level), before, events))
        assert as_seen(beats[-1][0].after if beats else before) == as_seen(after)
        assert sorted(place for _, places in beats for place in places) == list(range(len(events)))
        assert before == untouched


def test_a_volley_is_shown_one_fight_at_a_time():
    game = position({"captain": "lab", "sarge": "pool"}, "egg lab, egg pool, egg engine")
    before = game.view
    game.orders(dice=[6] * 6, captain=punch(1), sarge=punch(2))
    shown = [
        (type(it), it.monster.number)
        for beat, _ in script(additions_of(before.level), before, game.events[:6])
        for it in beat.events
    ]
    assert shown == [(kind, egg) for egg in (1, 2) for kind in (e.Punched, e.MonsterRolledFor, e.MonsterDied)]


def test_a_fight_with_a_reveal_is_shown_first():
    game = position({"captain": "lab", "sarge": "pool"}, "adult lab, adult pool", holding={"sarge": "pistol"})
    before = game.view
    game.orders(dice=None, captain=punch(1), sarge=use(2))
    assert [type(beat.events[0]) for beat, _ in script(additions_of(before.level), before, game.events)][:2] == [
        e.Fired,
        e.Revealed,
    ]


def test_all_movers_walk_at_once(bot_turns):
    before, events, _ = max(bot_turns, key=lambda turn: sum(isinstance(it, e.CrewMoved) for it in turn[1]))
    (walk,) = [beat for beat, _ in script(additions_of(before.level), before, events) if beat.paths]
    assert len(walk.paths) == sum(isinstance(it, e.CrewMoved) for it in events) > 5
