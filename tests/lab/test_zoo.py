import pickle
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import pytest
from pettingzoo import test as conformance

from game import modules
from game.decisions import Action, Decision
from game.engine.phases import Automatic, Choice
from game.model.tagged import Tagged
from game.modules.rogue.state import health
from game.pieces import Side
from game.rules.orders import ActionRule
from game.view import Question
from levels import InputError
from znutar.lab import zoo

EGG = [
    "position.first=crew",
    'position.monsters=[{ stage = "egg", area = "bridge1" }]',
    "position.crew.captain=bridge1",
]
DUEL = [*EGG, "position.holding.captain=knife"]


def begun(*settings, seed=1, **more):
    env = zoo.env(settings=settings, **more)
    env.reset(seed=seed)
    return env


def offered(env):
    return [env.action_names[slot] for slot in np.flatnonzero(env.last()[0]["action_mask"])]


def pick(env, *names):
    for name in names:
        env.step(env.action_names.index(name))
    return env


def tables(env, agent):
    return env.tables(env.observe(agent)["observation"])


def play_out(env, seed):
    """Each agent's reward, termination and truncation."""
    random, ends = np.random.default_rng(seed), {}
    for agent in env.agent_iter(50_000):
        seen, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            ends[agent] = reward, terminated, truncated
        env.step(None if agent in ends else random.choice(np.flatnonzero(seen["action_mask"])))
    return ends


# Its advice on style does not fit a masked board game with named sides.
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_passes_pettingzoos_own_tests():
    conformance.api_test(zoo.env(), num_cycles=300)
    conformance.api_test(zoo.env(settings=[*DUEL, "rules.max_turns=2"]))
    conformance.seed_test(zoo.env, num_cycles=100)


@pytest.mark.parametrize("settings", [[], DUEL], ids=["standard", "duel"])
def test_random_masked_play_finishes_and_is_rewarded_by_the_result(settings):
    for seed in range(3):
        env = begun(*settings, seed=seed)
        ends = play_out(env, seed)
        reward = {"crew": 1, "monsters": -1, "draw": 0}[env.view.result]
        assert ends == {"crew": (reward, True, False), "monsters": (-reward, True, False)}


def test_killing_the_last_monster_rewards_the_crew():
    env = begun(*DUEL, "position.effects.knife=kill9")
    pick(env, "nothing", "nothing", "area:bridge1", "use_on:0")
    assert play_out(env, 0) == {"crew": (1, True, False), "monsters": (-1, True, False)}


def test_an_unfinished_game_is_truncated():
    env = begun("rules.max_turns=2", "rules.monster_movement=free")
    assert play_out(env, 2) == dict.fromkeys(["crew", "monsters"], (0, False, True))


def test_every_masked_in_action_is_legal():
    """Every way to give one turn's orders is committed, and the rules would raise at an illegal one."""
    env = begun(*DUEL, "rules.max_turns=1", "crew.captain.move=1")
    paths, committed = [[]], set()
    while paths:
        path = paths.pop()
        env.reset(seed=1)
        if pick(env, *path).view.decisions:
            committed.update(name.split(":")[0] for name in path)
        else:
            paths += [[*path, name] for name in offered(env)]
    assert committed == {"nothing", "drop", "grab", "area", "punch", "use_on", "self_destruct"}


@pytest.mark.parametrize("action", [None, -1, 2, 10_000])
def test_a_masked_out_action_is_refused_and_changes_nothing(action):
    env = begun(*DUEL)
    with pytest.raises(ValueError, match="masked out"):
        env.step(action)
    assert offered(env) == ["nothing", "drop"]


def test_a_drop_can_be_grabbed_by_somebody_who_picks_earlier():
    pair = [*EGG, "position.crew.doc=bridge1", "position.holding.doc=knife"]
    assert "grab:knife" not in offered(pick(begun(*pair), "nothing"))
    assert "grab:knife" in offered(pick(begun(*pair), "drop"))


def test_only_its_own_side_sees_a_draft():
    env = begun(*DUEL)
    before = env.observe("monsters")
    pick(env, "drop")
    assert env.action_names.index("drop") + 1 in tables(env, "crew")["crew"][:, 4]
    assert np.array_equal(env.observe("monsters")["observation"], before["observation"])
    assert not env.observe("monsters")["action_mask"].any()


def test_an_effect_changes_no_observation_until_it_is_tried():
    envs = [begun(*DUEL, f"position.effects.knife={effect}", render_mode="ansi") for effect in ("none", "stun5")]
    for name in ("nothing", "nothing", "area:bridge1", "use_on:0"):
        for agent in ("crew", "monsters"):
            np.testing.assert_equal(*(env.observe(agent) for env in envs))
        assert envs[0].render() == envs[1].render()
        for env in envs:
            pick(env, name)
    assert not np.array_equal(*(tables(env, "crew")["weapons"] for env in envs))


def test_it_renders_the_position_and_the_pick():
    text = begun(*DUEL, render_mode="ansi").render()
    assert "Captain (Knife)" in text
    assert text.endswith("Next pick: drop (captain): 0 nothing, 1 drop")


class Shout(Action, Tagged, frozen=True):
    word: str


class Brood(Decision, Tagged, frozen=True):
    pass


@dataclass(frozen=True)
class Echo:
    """A new action, a new kind of decision, and a question for the other side."""

    name = "echo"

    def amend(self, rulebook):
        rulebook.actions[Shout] = ActionRule(lambda *_: [Shout("boo"), Shout("shoo")], lambda *_: None)
        brood = Choice(name="brood", side=Side.MONSTERS, decision=Brood, faults=lambda *_: [], run=lambda *_: None)
        rulebook.replace("volley", brood, Automatic(name="volley", run=self.ask, resume=self.hear))

    def ask(self, turn):
        turn.question = Question("echo", Side.MONSTERS, turn.orders["captain"].action.word, ("no", "yes"))

    def hear(self, turn, question, choice):
        turn.standing["heard"] = f"{question.prompt} {choice}"


def test_a_rule_modules_actions_and_questions_take_the_generic_slots(monkeypatch):
    monkeypatch.setitem(modules.SYSTEMS, "echo", Echo)
    env = begun(*EGG, "system=echo")
    pick(env, "nothing", "area:bridge1", "option:1")
    assert (env.agent_selection, offered(env)) == ("monsters", ["option:0", "option:1"])
    assert pick(env, "option:1").view.standing["heard"] == "shoo yes"


def test_the_boxed_game_is_played_from_the_discovery_to_the_voyage():
    crew = 'position.crew={ doc = "scout", cook = "saucer", sarge = "cockboat" }'
    endings = set()
    for seed in range(3):
        env = begun(crew, 'position.monsters=[{ stage = "adult", area = "s1" }]', seed=seed, level="classic")
        play_out(env, seed)
        endings.add(env.view.ending)
    assert "monsters_on_points" in endings


MODES = {
    "plain": {},
    "crew bot": {"crew": "heuristic", "settings": ["system=plot"], "extended": True},
    "monster bot": {"monsters": "heuristic", "settings": ["system=stress"], "secrets": True},
    "rogue": {"settings": ["system=rogue"], "extended": True, "secrets": True},
    "boxed": {"level": "classic", "monsters": "random", "extended": True, "settings": ["rules.max_turns=2"]},
}


def made(mode):
    return zoo.env(**{"level": "skirmish", **MODES[mode]})


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("mode", MODES)
def test_every_mode_passes_pettingzoos_own_tests(mode):
    conformance.api_test(made(mode), num_cycles=100)
    conformance.seed_test(lambda: made(mode), num_cycles=40)


def trace(env, steps):
    """All that is seen in some random steps."""
    random, seen = np.random.default_rng(0), []
    for agent in env.agent_iter(steps):
        seen.append((agent, env.last(), env.state()))
        assert env.state_space.contains(env.state())
        slots = np.flatnonzero(env.last()[0]["action_mask"])
        env.step(random.choice(slots) if slots.size else None)
    return seen


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("steps", [0, 23, 5000])
def test_a_copy_plays_on_alone_and_alike(mode, steps):
    env = made(mode)
    env.reset(seed=4)
    trace(env, steps)
    copies, before = [deepcopy(env), pickle.loads(pickle.dumps(env))], env.state()
    traces = [trace(copy, 60) for copy in copies]
    assert np.array_equal(env.state(), before)
    np.testing.assert_equal(traces, [trace(env, 60)] * 2)
    for one in (env, *copies):
        one.reset()
    np.testing.assert_equal([trace(copy, 5) for copy in copies], [trace(env, 5)] * 2)


def test_it_can_be_copied_before_its_first_game():
    for copy in (deepcopy(zoo.env()), pickle.loads(pickle.dumps(zoo.env()))):
        copy.reset(seed=1)
        assert np.array_equal(copy.state(), begun().state())


@pytest.mark.parametrize(("bot", "agent"), [("crew", "monsters"), ("monsters", "crew")])
def test_a_bot_leaves_one_agent_who_gets_its_own_reward(bot, agent):
    env = begun(level="skirmish", **{bot: "heuristic"})
    assert env.agents == [agent]
    assert play_out(env, 1) == {agent: ({agent: 1, bot: -1, "draw": 0}[env.view.result], True, False)}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"crew": "easy", "monsters": "easy"}, "no agent"),
        ({"monsters": "idle"}, "cannot play"),
        ({"think": 0}, "think"),
    ],
)
def test_a_wrong_opponent_is_refused(options, cause):
    with pytest.raises((ValueError, InputError), match=cause):
        zoo.env(**options)


def test_the_first_layout_is_kept_and_leads_every_longer_array():
    plain, extended = (begun("system=rogue", extended=flag) for flag in (False, True))
    seen = plain.last()[0]["observation"]
    assert list(plain.tables(seen)) == ["game", "pick", "crew", "monsters", "areas", "floor", "weapons"]
    for longer in (extended.last()[0]["observation"], plain.state()):
        assert longer.size > seen.size
        assert np.array_equal(longer[: seen.size], seen)


def test_the_state_holds_the_secrets_only_when_asked():
    public = [begun(f"position.effects.acid={effect}").state() for effect in ("kill4", "grow")]
    assert np.array_equal(*public)
    env = begun("position.effects.acid=kill4", secrets=True)
    assert list(env.tables(env.state())["effects"][0]) == [3, 4]


def test_a_modules_state_follows_the_game():
    env, wounded = begun("system=rogue", level="skirmish", monsters="heuristic", extended=True), False
    column = env.columns["module_crew"].index("hit_points")
    start = tables(env, "crew")["module_crew"][:, column]
    while env.agents:
        now = tables(env, "crew")["module_crew"][:, column]
        assert list(now) == [max(0, health(env.view, crew)) * (crew in env.view.crew) for crew in env.view.level.crew]
        wounded |= any((now > 0) & (now < start))
        trace(env, 1)
    assert wounded


def test_the_map_is_in_the_order_of_the_codes():
    env = begun()
    c1, c2, c3 = map(list(env.view.level.ship.areas).index, ("c1", "c2", "c3"))
    acid, pistol = map(list(env.view.level.weapons).index, ("acid", "pistol"))
    assert (env.map["links"][c1, c2], env.map["links"][c1, c3], env.map["distance"][c1, c3]) == (1, 0, 2)
    assert (env.map["reach"][acid, c1, c3], env.map["reach"][pistol, c1, c3]) == (0, 1)
    assert list(env.map["crew"][0]) == [1, 4, 44]
