"""What a character can roll for, and how hard it may be."""

from enum import StrEnum


class Word(StrEnum):
    @property
    def label(self) -> str:
        return self.replace("_", " ").title()


class Attribute(Word):
    STRENGTH = "strength"
    AGILITY = "agility"
    WITS = "wits"
    EMPATHY = "empathy"


class Skill(Word):
    """Three for each attribute, in the attributes' order."""

    HEAVY_MACHINERY = "heavy_machinery"
    STAMINA = "stamina"
    CLOSE_COMBAT = "close_combat"
    MOBILITY = "mobility"
    RANGED_COMBAT = "ranged_combat"
    PILOTING = "piloting"
    OBSERVATION = "observation"
    COMTECH = "comtech"
    SURVIVAL = "survival"
    COMMAND = "command"
    MANIPULATION = "manipulation"
    MEDICAL_AID = "medical_aid"


ATTRIBUTE_OF = {skill: tuple(Attribute)[place // 3] for place, skill in enumerate(Skill)}
COMBAT = (Skill.CLOSE_COMBAT, Skill.RANGED_COMBAT)


class Difficulty(Word):
    TRIVIAL = "trivial"
    SIMPLE = "simple"
    EASY = "easy"
    AVERAGE = "average"
    DEMANDING = "demanding"
    HARD = "hard"
    FORMIDABLE = "formidable"

    @property
    def modifier(self) -> int:
        return 3 - list(Difficulty).index(self)


class Stunt(Word):
    """What a spare six buys in a fight."""

    DAMAGE = "damage"
    KNOCK_DOWN = "knock_down"
    PUSH_BACK = "push_back"
