"""The stress system's dice, panics and events in words."""

from game.model.level import Level
from game.modules.stress import events as e
from game.modules.stress.roll_sequence import dice_groups
from game.tabletop.stress.panic import Panic, PanicRoll
from game.tabletop.stress.rolls import PoolRoll
from game.tabletop.stress.skills import Stunt
from znutar.text import wording
from znutar.text.wording import Sentences, counted, crew_names

PANICS = {
    Panic.HOLD: "keeps a cool head",
    Panic.TWITCH: "twitches: +1 stress, and +1 for those near",
    Panic.TREMBLE: "trembles: -2 on Agility",
    Panic.DROP: "drops whatever is in hand: +1 stress",
    Panic.FREEZE: "freezes for a turn: +1 stress, and +1 for those near",
    Panic.COVER: "takes cover: -1 stress, and +1 for those near",
    Panic.SCREAM: "screams and loses a turn: -1 stress, and all who hear roll for panic",
    Panic.FLEE: "flees: -1 stress, and all who see it roll for panic",
    Panic.BERSERK: "attacks whoever is nearest, and all who see it roll for panic",
    Panic.CATATONIC: "goes catatonic",
}


def dice(roll: PoolRoll) -> str:
    return ", ".join(f"{group.label} {' '.join(map(str, group.faces))}" for group in dice_groups(roll)) or "no dice"


def sixes(roll: PoolRoll) -> str:
    found = counted(roll.sixes, "six", "sixes") if roll.sixes else "no six"
    return f"{found} left" if 6 in roll.against else found


def throw(roll: PoolRoll) -> str:
    return f"{dice(roll)}: {sixes(roll)}{', and a 1 on a stress die' * roll.panic_due}"


def panic(name: str, roll: PanicRoll) -> str:
    return f"Panic roll: {roll.face} + stress {roll.stress} = {roll.total}. {name} {PANICS[roll.panic]}."


def _stunt(event: e.StressStunt, level: Level) -> str:
    deeds = {Stunt.DAMAGE: "hits {} harder", Stunt.KNOCK_DOWN: "knocks {} down", Stunt.PUSH_BACK: "drives {} back"}
    return f"A stunt: {crew_names(level, event.crew)} {deeds[event.stunt].format(event.monster.name)}."


def _lashed_out(event: e.StressLashedOut, level: Level) -> str:
    outcome = "knocked out" if sum(event.faces) >= event.need else "not enough"
    blow = f"{wording.dice(event.faces)}, needing {event.need}"
    return f"{crew_names(level, event.by)} lashes out at {crew_names(level, event.crew)}: {blow}: {outcome}."


SENTENCES: Sentences = {
    e.StressRolled: lambda it, level: f"{crew_names(level, it.crew)} rolls {it.skill.label}: {throw(it.roll)}.",
    e.StressPushed: lambda it, level: (
        f"{crew_names(level, it.crew)} pushes, to stress {it.roll.stress}: {throw(it.roll)}."
    ),
    e.StressPanicRolled: lambda it, level: panic(crew_names(level, it.crew), it.roll),
    e.StressPanicSpread: lambda it, level: f"{crew_names(level, it.by)}'s panic reaches {crew_names(level, it.crew)}.",
    e.StressHelped: lambda it, level: (
        f"{crew_names(level, it.crew)} has help from {crew_names(level, *it.by)}: +{len(it.by)}."
    ),
    e.StressMissed: lambda it, level: f"{crew_names(level, it.crew)} misses.",
    e.StressFellShort: lambda it, level: (
        f"The {level.weapons[it.weapon].name} comes down at {crew_names(level, it.crew)}'s feet."
    ),
    e.StressStunt: _stunt,
    e.StressRanDry: lambda it, level: f"{crew_names(level, it.crew)}'s {level.weapons[it.weapon].name} runs dry.",
    e.StressReloaded: lambda it, level: f"{crew_names(level, it.crew)} reloads the {level.weapons[it.weapon].name}.",
    e.StressFenceFumbled: lambda it, level: f"{crew_names(level, it.crew)} cannot get the fence to work.",
    e.StressCodeFumbled: lambda it, level: f"{crew_names(level, it.crew)} fumbles the self-destruct code.",
    e.StressSneaked: lambda it, level: f"{crew_names(level, it.crew)} sneaks past.",
    e.StressSpotted: lambda it, level: f"{crew_names(level, it.crew)} is spotted, and gets no further.",
    e.StressCommanded: lambda it, level: (
        f"{crew_names(level, it.by)} brings {crew_names(level, it.crew)} to his senses."
    ),
    e.StressTreated: lambda it, level: f"{crew_names(level, it.by)} brings {crew_names(level, it.crew)} round.",
    e.StressInVain: lambda it, level: f"{crew_names(level, it.crew)}'s effort for a mate comes to nothing.",
    e.StressHorrified: lambda it, level: f"The sight of it gives +{it.stress} stress to {crew_names(level, *it.crew)}.",
    e.StressUnwound: lambda it, level: f"A quiet turn steadies {crew_names(level, *it.crew)}.",
    e.StressLashedOut: _lashed_out,
}
