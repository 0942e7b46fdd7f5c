"""Dice and panics in words, for the table and for the ship alike."""

from collections.abc import Sequence

from game.tabletop.stress.panic import Panic, PanicRoll
from game.tabletop.stress.rolls import Roll
from znutar.records.wording import counted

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


def _faces(label: str, faces: Sequence[int]) -> str:
    return f"{label} {' '.join(map(str, faces))}" if faces else ""


def dice(roll: Roll) -> str:
    dice_groups = _faces("base", roll.base), _faces("stress", roll.stress_dice), _faces("against", roll.against)
    return ", ".join(filter(None, dice_groups)) or "no dice"


def sixes(roll: Roll) -> str:
    found = counted(roll.sixes, "six", "sixes") if roll.sixes else "no six"
    return f"{found} left" if 6 in roll.against else found


def throw(roll: Roll) -> str:
    return f"{dice(roll)}: {sixes(roll)}{', and a 1 on a stress die' * roll.panic_due}"


def panic(name: str, roll: PanicRoll) -> str:
    return f"Panic roll: {roll.face} + stress {roll.stress} = {roll.total}. {name} {PANICS[roll.panic]}."
