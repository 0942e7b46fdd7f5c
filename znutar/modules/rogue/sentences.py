"""The rogue system's events, in words."""

from collections.abc import Sequence
from typing import Any

from game.model.level import Level
from game.modules.rogue import events as e
from game.modules.rogue.events import Purpose
from game.modules.rogue.state import Omen
from game.tabletop.rogue.rolls import TrialRoll
from znutar.text import wording
from znutar.text.wording import Sentences

OMENS = {Omen.HELPS: "would help the crew", Omen.HARMS: "would help the monsters", Omen.NEITHER: "would do nothing"}
_VERDICTS = {Purpose.ATTACK: ("miss", "hit"), Purpose.DEFEND: ("bitten", "safe"), Purpose.DODGE: ("caught", "clear")}
_DEEDS = {
    Purpose.ATTACK: "rolls to hit",
    Purpose.DEFEND: "defends against",
    Purpose.DODGE: "dives from friendly fire",
    Purpose.HEAL: "opens a med kit",
    Purpose.BLAST: "aims a psychic blast at",
    Purpose.PSYCHOMETRY: "tries Psychometry",
    Purpose.TELEKINESIS: "tries Telekinesis",
    Purpose.SUGGESTION: "tries Suggestion on",
}


def _sum(faces: Sequence[int], bonus: int) -> str:
    return f"{'+'.join(map(str, faces))}{f' ({bonus:+})' if bonus else ''} = {sum(faces) + bonus}"


def dice(roll: TrialRoll) -> str:
    own = _sum(roll.faces, roll.trial.bonus)
    if roll.their_faces:
        return f"{own} against {_sum(roll.their_faces, roll.trial.against)}"
    return f"{own}, needing {roll.need}"


def verdict(event: e.RogueRolled) -> str:
    return _VERDICTS.get(event.purpose, ("failure", "success"))[event.roll.success]


def _who(event: Any, level: Level) -> str:
    return level.crew[event.crew].name


def _rolled(event: e.RogueRolled, level: Level) -> str:
    foe = f" {event.monster.name}" if event.monster else ""
    return f"{_who(event, level)} {_DEEDS[event.purpose]}{foe}: {dice(event.roll)}: {verdict(event)}."


def _wounded(event: e.RogueWounded, level: Level) -> str:
    armour = f" (armour stops {event.absorbed})" if event.absorbed else ""
    return f"{_who(event, level)} loses {event.damage} HP{armour}, and has {event.health} left."


SENTENCES: Sentences = {
    e.RogueRolled: _rolled,
    e.RogueRanged: lambda it, level: f"{_who(it, level)} {'takes aim' if it.aimed else 'is'} at {it.distance} range.",
    e.RogueCovered: lambda it, _: f"A hatch gives {it.monster.name} cover.",
    e.RogueLuckUsed: lambda it, level: f"{_who(it, level)} uses luck, and rolls again.",
    e.RogueJinxed: lambda it, level: f"Bad luck! {_who(it, level)} fails after all.",
    e.RogueMonsterHurt: lambda it, _: f"{it.monster.name} takes {it.damage} damage, and has {it.health} HP left.",
    e.RogueMonsterDazed: lambda it, _: (
        f"{it.monster.name} takes {it.damage} non-lethal damage, "
        f"and {f'has {it.health} HP left' if it.health else 'is stunned'}."
    ),
    e.RogueWounded: _wounded,
    e.RogueSlowed: lambda it, level: f"Wounds slow {_who(it, level)} to a move of {it.allowance}.",
    e.RogueFell: lambda it, level: f"{_who(it, level)} falls unconscious.",
    e.RogueFinishedOff: lambda it, level: (
        f"{it.monster.name if it.monster else 'Friendly fire'} finishes off {_who(it, level)}."
    ),
    e.RogueHealed: lambda it, level: f"{level.crew[it.by].name}'s med kit brings {_who(it, level)} to {it.health} HP.",
    e.RogueNursed: lambda it, level: f"The Sick Bay brings {_who(it, level)} to {it.health} HP.",
    e.RogueRevived: lambda it, level: f"{_who(it, level)} comes round.",
    e.RogueRestocked: lambda it, level: f"{_who(it, level)} stocks up, to {wording.counted(it.kits, 'med kit')}.",
    e.RoguePushed: lambda it, level: f"{_who(it, level)} has pushed a failed power, and pays for it.",
    e.RogueBlasted: lambda it, level: f"{_who(it, level)}'s blast strikes {it.monster.name}.",
    e.RogueSensed: lambda it, level: (
        f"{_who(it, level)} senses that the {level.weapons[it.weapon].name} {OMENS[it.omen]}."
    ),
    e.RogueFetched: lambda it, level: (
        f"The {level.weapons[it.weapon].name} floats from {level.ship.name(it.area)} to {_who(it, level)}."
    ),
    e.RogueTurnedAside: lambda it, level: f"{_who(it, level)} turns {it.monster.name} aside.",
}
