"""The agent-environment cycle, on top of a `Session`."""

from copy import deepcopy
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from game.chance import derive
from game.model.endings import Result
from game.pieces import Side
from game.view import View
from levels import Blueprint
from znutar.lab.zoo.map_tables import map_tables
from znutar.lab.zoo.observer import HIGHEST, Array, Observer
from znutar.lab.zoo.picks import Drafting, Pick, drafting
from znutar.lab.zoo.slots import Slots
from znutar.mail.report import report
from znutar.modules import presenter_of
from znutar.session import Session
from znutar.session.loop import fresh_seed
from znutar.storage.seats import Seats

_CREW_REWARD = {Result.CREW: 1, Result.MONSTERS: -1}


class Options(NamedTuple):
    seats: Seats
    """The agents are its humans."""
    extended: bool
    secrets: bool


class Environment(AECEnv):  # type: ignore[misc]
    metadata: dict[str, Any] = {"name": "znutar_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(self, blueprint: Blueprint, options: Options, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._blueprint, self._options = blueprint, options
        self._slots = Slots(blueprint.level)
        self._next_seed = fresh_seed()
        self._drafting: Drafting | None = None
        self._pick: Pick | None = None
        self._made: list[tuple[Pick, int]] = []
        self.action_names = tuple(self._slots.names)
        seats = {Side.CREW: options.seats.player(1), Side.MONSTERS: options.seats.monsters}
        self.possible_agents = [side.value for side in Side if seats[side].is_human]
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}

    @cached_property
    def _observer(self) -> Observer:
        return Observer(self._blueprint.level, self._slots, modules=self._options.extended)

    @cached_property
    def _overseer(self) -> Observer:
        return Observer(self._blueprint.level, self._slots, modules=True, secrets=self._options.secrets)

    @cached_property
    def state_space(self) -> spaces.Box:
        return spaces.Box(0, HIGHEST, (self._overseer.size,), np.int16)

    @cached_property
    def map(self) -> dict[str, Array]:
        return map_tables(self._blueprint.level)

    @property
    def columns(self) -> dict[str, tuple[str, ...]]:
        return self._overseer.columns

    def tables(self, array: Array) -> dict[str, Array]:
        """The parts of an observation or a state, by name."""
        for observer in (self._observer, self._overseer):
            if array.shape == (observer.size,):
                return observer.tables(array)
        raise ValueError(f"an array of shape {array.shape} is neither an observation nor a state of this environment")

    def __getstate__(self) -> dict[str, Any]:
        """A generator cannot be copied, so the draft goes as the slots picked so far, and the game as its save."""
        rebuilt = "_observer", "_overseer", "map", "_drafting", "_pick"
        state = {name: value for name, value in vars(self).items() if name not in rebuilt}
        state["_made"] = [slot for _, slot in self._made]
        if "_session" in state:
            state["_session"] = self._session.record()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._drafting, self._pick, self._made = None, None, []
        if "_session" in state:
            bots = [seat.who for seat in self._options.seats.by_id().values()]
            self._session = Session(state["_session"], self._blueprint, bots)
            if self._session.waiting:
                self._drafting = drafting(self.view, self._slots)
                self._pick = next(self._drafting)
                for slot in state["_made"]:
                    self._pick = self._drafting.send(self._take(self._pick, slot))

    def __deepcopy__(self, memo: dict[int, Any]) -> "Environment":
        """It shares whatever never changes, so a search need not rebuild the level's tables for every copy."""
        state, copy = self.__getstate__(), Environment.__new__(Environment)
        memo[id(self)] = copy
        fixed = "_blueprint", "_options", "_slots", "_session", "action_names", "_observer", "_overseer"
        shared = {name: state.pop(name, None) or vars(self)[name] for name in fixed if name in vars(self)}
        copy.__setstate__(deepcopy(state, memo) | shared)
        return copy

    def _observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, HIGHEST, (self._observer.size,), np.int16),
            action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def view(self) -> View:
        return self._session.view

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, the game follows from the last one's, as Gymnasium's convention has it."""
        seed = self._next_seed if seed is None else int(seed)
        self._next_seed = derive(seed, "next") >> 11
        self._session = Session.new(self._blueprint, self._options.seats, seed)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._drafting, self._pick, self._made = None, None, []
        self._play_on(None)

    def step(self, action: int | None) -> None:
        if self._pick is None:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self._pick.options:
            raise ValueError(f"action {action} is masked out: choose among {sorted(self._pick.options)}")
        self._play_on(self._take(self._pick, int(action)))
        if self.render_mode == "human":
            self.render()

    def _take(self, pick: Pick, slot: int) -> object:
        self._made.append((pick, slot))
        return pick.options[slot]

    def _play_on(self, chosen: object) -> None:
        """Run to the next pick that leaves a choice, submitting each draft as it is finished."""
        while waiting := self._session.waiting:
            if waiting.side.value not in self.possible_agents:
                self._session.submit(self._session.everyone(), self._session.bots_part().run())
                continue
            self._drafting = self._drafting or drafting(self.view, self._slots)
            try:
                pick = self._drafting.send(chosen)
            except StopIteration as finished:
                seat = None if waiting.side is Side.MONSTERS else 1
                self._session.submit(self._session.sender(seat), finished.value)
                self._drafting, self._made, chosen = None, [], None
                continue
            if len(pick.options) > 1:
                self._pick, self.agent_selection = pick, waiting.side.value
                return
            chosen = self._take(pick, *pick.options)
        self._finish()

    def _finish(self) -> None:
        result, self._pick = self.view.result, None
        assert result
        reward = _CREW_REWARD.get(result, 0)
        self.rewards = {agent: reward if agent == Side.CREW else -reward for agent in self.agents}
        self._accumulate_rewards()
        for agent in self.agents:
            (self.truncations if result is Result.UNFINISHED else self.terminations)[agent] = True
            self.infos[agent] = {"result": result.value}

    def observe(self, agent: str) -> dict[str, Any]:
        pick = self._pick if agent == self.agent_selection else None
        mask = np.zeros(len(self.action_names), np.int8)
        if pick:
            mask[list(pick.options)] = 1
        return {"observation": self._observer.observe(self.view, pick, self._made), "action_mask": mask}

    def state(self) -> Array:
        """The position, the rule modules' state and the draft of whoever is to act."""
        array = self._overseer.observe(self.view, self._pick, self._made)
        if sealed := self._options.secrets and self._session.seed_and_effects(early=True):
            self._overseer.reveal(array, sealed[1])
        return array

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        text = report(
            presenter_of(self.view.level), self.view, self._session.seats, self._session.recent_events(), None
        )
        if pick := self._pick:
            about = f" ({piece})" if (piece := pick.crew or pick.monster or pick.stage) else ""
            options = ", ".join(f"{slot} {self.action_names[slot]}" for slot in sorted(pick.options))
            text += f"\nNext pick: {pick.topic.name.lower()}{about}: {options}"
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""
