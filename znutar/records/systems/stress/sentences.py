"""The stress system's events in words."""

from collections.abc import Callable
from typing import Any

from game.engine.events import Event
from game.model.level import Level
from game.model.words import listing
from game.modules.stress import events as e
from game.pieces import CrewId
from game.tabletop.stress.skills import Stunt
from znutar.records import wording
from znutar.records.systems.stress import words


def _who(level: Level, *crew: CrewId) -> str:
    return listing(level.crew[one].name for one in crew) if crew else "Nobody"


def _stunt(event: e.StressStunt, level: Level) -> str:
    deeds = {Stunt.DAMAGE: "hits {} harder", Stunt.KNOCK_DOWN: "knocks {} down", Stunt.PUSH_BACK: "drives {} back"}
    return f"A stunt: {_who(level, event.crew)} {deeds[event.stunt].format(event.monster.name)}."


def _lashed_out(event: e.StressLashedOut, level: Level) -> str:
    outcome = "knocked out" if sum(event.faces) >= event.need else "not enough"
    blow = f"{wording.dice(event.faces)}, needing {event.need}"
    return f"{_who(level, event.by)} lashes out at {_who(level, event.crew)}: {blow}: {outcome}."


SENTENCES: dict[type[Event], Callable[[Any, Level], str]] = {
    e.StressRolled: lambda it, level: f"{_who(level, it.crew)} rolls {it.skill.label}: {words.throw(it.roll)}.",
    e.StressPushed: lambda it, level: (
        f"{_who(level, it.crew)} pushes, to stress {it.roll.stress}: {words.throw(it.roll)}."
    ),
    e.StressPanicRolled: lambda it, level: words.panic(_who(level, it.crew), it.roll),
    e.StressPanicSpread: lambda it, level: f"{_who(level, it.by)}'s panic reaches {_who(level, it.crew)}.",
    e.StressHelped: lambda it, level: f"{_who(level, it.crew)} has help from {_who(level, *it.by)}: +{len(it.by)}.",
    e.StressMissed: lambda it, level: f"{_who(level, it.crew)} misses.",
    e.StressFellShort: lambda it, level: (
        f"The {level.weapons[it.weapon].name} comes down at {_who(level, it.crew)}'s feet."
    ),
    e.StressStunt: _stunt,
    e.StressRanDry: lambda it, level: f"{_who(level, it.crew)}'s {level.weapons[it.weapon].name} runs dry.",
    e.StressReloaded: lambda it, level: f"{_who(level, it.crew)} reloads the {level.weapons[it.weapon].name}.",
    e.StressFenceFumbled: lambda it, level: f"{_who(level, it.crew)} cannot get the fence to work.",
    e.StressCodeFumbled: lambda it, level: f"{_who(level, it.crew)} fumbles the self-destruct code.",
    e.StressSneaked: lambda it, level: f"{_who(level, it.crew)} sneaks past.",
    e.StressSpotted: lambda it, level: f"{_who(level, it.crew)} is spotted, and gets no further.",
    e.StressCommanded: lambda it, level: f"{_who(level, it.by)} brings {_who(level, it.crew)} to his senses.",
    e.StressTreated: lambda it, level: f"{_who(level, it.by)} brings {_who(level, it.crew)} round.",
    e.StressInVain: lambda it, level: f"{_who(level, it.crew)}'s effort for a mate comes to nothing.",
    e.StressHorrified: lambda it, level: f"The sight of it gives +{it.stress} stress to {_who(level, *it.crew)}.",
    e.StressUnwound: lambda it, level: f"A quiet turn steadies {_who(level, *it.crew)}.",
    e.StressLashedOut: _lashed_out,
}
wording.SENTENCES.update(SENTENCES)
