"""The agent-environment cycle, on top of a `Session`."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from game.chance import derive
from game.model.endings import Result
from game.pieces import Side
from game.view import View
from levels import Blueprint
from znutar.lab.zoo.observer import HIGHEST, Observer
from znutar.lab.zoo.picks import Drafting, Pick, Slots, drafting
from znutar.mail.report import report
from znutar.modules import presenter_of
from znutar.session import Session
from znutar.session.loop import fresh_seed
from znutar.storage.seats import HUMAN, Seats

_CREW_REWARD = {Result.CREW: 1, Result.MONSTERS: -1}


class Environment(AECEnv):  # type: ignore[misc]
    metadata: dict[str, Any] = {"name": "znutar_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}

    def __init__(self, blueprint: Blueprint, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self._blueprint = blueprint
        self._slots = Slots(blueprint.level)
        self._observer = Observer(blueprint.level, self._slots)
        self._next_seed = fresh_seed()
        self._drafting: Drafting | None = None
        self._pick: Pick | None = None
        self._made: list[tuple[Pick, int]] = []
        self.action_names = tuple(self._slots.names)
        self.tables = self._observer.tables
        self.possible_agents = [side.value for side in Side]
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}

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
        self._session = Session.new(self._blueprint, Seats.of(crew=HUMAN, monsters=HUMAN), seed)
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
        self.rewards = {Side.CREW.value: reward, Side.MONSTERS.value: -reward}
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
