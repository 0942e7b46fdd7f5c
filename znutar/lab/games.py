"""One self-played game, and what the lab keeps of it."""

import gc
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from game.chance import derive
from game.decisions import IllegalDecisionError
from game.engine import events
from game.model.effects import Effect
from game.model.endings import Result
from game.pieces import AreaId, CrewId, Player, WeaponId
from game.rules.ending import crew_scores, crowned
from game.view import View
from levels import DEFAULT, Blueprint
from znutar.lab.story import Story, story_of, turn_ends
from znutar.session import BotError, BotGame
from znutar.storage import save
from znutar.storage.seats import Seats

ERROR = "error"

_PLAYED_OUT_STORIES = 20
"""Where chances come from playing on, a game's curve costs about 50 games, so only the first few have one."""


class Setup(NamedTuple):
    """Everything that a run's games depend on. The level is JSON, so that this is small and hashable."""

    level: str
    crew: str
    monsters: str
    think: float
    seed: int
    forced: tuple[tuple[WeaponId, Effect], ...] = ()
    source: str = DEFAULT
    """The level as the user named it."""
    settings: tuple[str, ...] = ()
    """What the user laid over `source` to make `level`."""
    players: int = 1
    with_story: bool = False
    """Judging every turn takes time, so only a study that tells the story asks for it."""

    @classmethod
    def of(cls, blueprint: Blueprint, crew: str, monsters: str, think: float, seed: int) -> "Setup":
        return cls(json.dumps(blueprint.table), crew, monsters, think, seed)

    @property
    def blueprint(self) -> Blueprint:
        return _blueprint(self.level).forcing(dict(self.forced))

    def dealt_like(self, other: "Setup") -> "Setup":
        return self._replace(level=json.dumps(self.blueprint.dealt_like(other.blueprint).table))

    def game_seed(self, game: int) -> int:
        return derive(self.seed, "game", game) >> 15  # At most 15 digits, which is all that a spreadsheet keeps.


@lru_cache(maxsize=16)
def _blueprint(level: str) -> Blueprint:
    return Blueprint.of(json.loads(level))


class Record(Struct, frozen=True):
    """A game that a bot broke has an `error`, and no result."""

    game: int
    seed: int
    result: Result | None
    ending: str | None
    turns: int
    mix: str
    origin: str
    effects: dict[WeaponId, str]
    survivors: tuple[CrewId, ...]
    monsters_left: int
    scores: dict[CrewId, float]
    deaths: tuple[AreaId, ...]
    happenings: dict[str, int]
    """How often each kind of event occurred."""
    owners: dict[CrewId, Player]
    crowned: tuple[Player, ...]
    story: Story | None = None
    error: str | None = None
    save: bytes | None = None


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """A game's objects all live until it ends, so Python's frequent searches for garbage would find nothing."""
    before = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


@_seldom_collecting()
def play_game(setup: Setup, game: int, keep: bool = False) -> Record:
    seats = Seats.of(setup.players, crew=setup.crew, monsters=setup.monsters, think=setup.think)
    played = BotGame(setup.blueprint, seats, setup.game_seed(game))
    error = None
    try:
        played.play()
    except BotError as failure:
        error = str(failure)
    except IllegalDecisionError as failure:
        error = f"a bot gave an illegal order: {failure}"
    view, happened = played.views[-1], played.events
    mix, origin = _outbreak(view)
    judged = played.views if game < _PLAYED_OUT_STORIES or not view.level.is_scripted else ()
    story = story_of(turn_ends(judged), happened, view.result) if setup.with_story and view.result else None
    return Record(
        game=game,
        seed=played.seed,
        result=view.result,
        ending=view.ending and str(view.ending),
        turns=view.turn,
        mix=mix,
        origin=origin,
        effects={kind: str(effect) for kind, effect in played.effects.items()},
        survivors=tuple(view.survivors()),
        monsters_left=len(view.monsters),
        scores={crew: float(score) for crew, score in crew_scores(view).items()},
        deaths=tuple([event.area for event in happened if type(event) is events.CrewDied]),
        happenings={kind.__name__: count for kind, count in Counter(map(type, happened)).items()},
        owners=dict(view.owners),
        crowned=tuple(crowned(view)),
        story=story,
        error=error,
        save=save.encode(played.record()) if keep else None,
    )


def _outbreak(view: View) -> tuple[str, str]:
    drawn = view.infestation
    if drawn is None:
        return "fixed", "fixed"
    mix = ", ".join(f"{count} {stage if count == 1 else stage.plural}" for stage, count in drawn.mix.items())
    return mix, drawn.origins[0] if len(drawn.origins) == 1 else "any"
