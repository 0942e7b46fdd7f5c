"""Two characters fight until one falls, under every rule of combat."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from game.chance import Dice
from game.tabletop.rogue import career, combat, rolls
from game.tabletop.rogue.combat import Range
from game.tabletop.rogue.gear import ARMOUR, WEAPONS
from game.tabletop.rogue.psionics import PUSH_WOUNDS, Power, blast_damage
from game.tabletop.rogue.rolls import Trial, TrialRoll
from game.tabletop.rogue.sheet import Sheet

MOST_ROUNDS = 200
FEET = dict(zip(Range, (5, 30, 60, 120, 240), strict=True))
"""Where each range ends. The source names the ranges without measuring them."""


class Move(StrEnum):
    CLOSE_IN = "close in"
    AIM = "aim"
    ATTACK = "attack"
    BLAST = "blast"
    SHIELD = "shield"


@dataclass(frozen=True)
class DuelSettings:
    """The terms of a duel, which are the same for both."""

    distance: Range = Range.CLOSE
    cover: int = 0
    dark: bool = False
    aiming: int = 0
    dodging: bool = True
    luck: bool = True
    lethal: bool = True
    to_the_death: bool = False
    ambusher: int | None = None


class DuelStep(NamedTuple):
    """One thing that fighter 0 or 1 did. Rolls after the first are luck's, and `health` is his opponent's after it."""

    round: int
    fighter: int
    move: Move
    health: int
    feet: int
    rolls: tuple[TrialRoll, ...] = ()
    damage: int = 0
    jinxed: bool = False
    pushed: bool = False


@dataclass
class Duel:
    fighters: list[Sheet]
    ground: DuelSettings
    dice: Dice
    beats: list[DuelStep] = field(default_factory=list)
    initiatives: list[tuple[int, int]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._feet = FEET[self.ground.distance]
        self._aimed = [0, 0]

    def fight(self) -> int | None:
        """The winner, if there is one."""
        while len(self.initiatives) < MOST_ROUNDS:
            first = self._first()
            for fighter in (first, 1 - first):
                self._act(fighter)
                if self._beaten(1 - fighter):
                    return fighter
        standing = [fighter for fighter in (0, 1) if self.fighters[fighter].health > 0]
        return standing[0] if len(standing) == 1 else None

    def _first(self) -> int:
        one = other = 0
        while one == other:
            one, other = (combat.initiative(self.dice, sheet.health) for sheet in self.fighters)
        self.initiatives.append((one, other))
        if len(self.initiatives) == 1 and self.ground.ambusher is not None:
            return self.ground.ambusher
        return int(other > one)

    def _beaten(self, fighter: int) -> bool:
        can_kill = self.ground.lethal and WEAPONS[self.fighters[1 - fighter].weapon].lethal
        return self.fighters[fighter].health <= (combat.DEAD if self.ground.to_the_death and can_kill else 0)

    def _act(self, fighter: int) -> None:
        sheet, foe = self.fighters[fighter], self.fighters[1 - fighter]
        ranged = WEAPONS[sheet.weapon].ranged
        if sheet.health <= 0:
            return
        if self._prefers_blast(sheet, foe):
            self._blast(fighter)
        elif not ranged and self._feet > FEET[Range.POINT_BLANK]:
            self._feet = max(FEET[Range.POINT_BLANK], self._feet - combat.movement(sheet.health))
            self._tell(fighter, Move.CLOSE_IN)
        elif ranged and self._aimed[fighter] < self.ground.aiming:
            self._aimed[fighter] += 1
            self._tell(fighter, Move.AIM)
        else:
            self._attack(fighter)

    @staticmethod
    def _prefers_blast(sheet: Sheet, foe: Sheet) -> bool:
        """He pushes a failed power only if his weapon is useless."""
        weapon = WEAPONS[sheet.weapon]
        if sheet.power is not Power.BLAST or weapon.rating is None:
            return False
        damage = combat.through_armour(combat.DAMAGE[weapon.rating], ARMOUR[foe.armour].protection(weapon.modern))
        if sheet.power_failed:
            return not damage and sheet.health > PUSH_WOUNDS
        return blast_damage(sheet.attributes.empathy) > damage

    def _attack(self, fighter: int) -> None:
        sheet, foe, ground = self.fighters[fighter], self.fighters[1 - fighter], self.ground
        weapon = WEAPONS[sheet.weapon]
        distance = next(distance for distance, feet in FEET.items() if self._feet <= feet)
        bonus = combat.attack_bonus(sheet.attributes.fighting, distance, self._aimed[fighter])
        dodging = max(0, foe.attributes.fighting) if ground.dodging and foe.health > 0 else 0
        defence = combat.defence_bonus(dodging, ground.cover if weapon.ranged else 0, ground.dark)
        self._aimed[fighter] = 0
        thrown, success, jinxed = self._try(fighter, combat.attack(bonus, defence))
        protection = ARMOUR[foe.armour].protection(weapon.modern)
        damage = combat.through_armour(weapon.damage(self.dice), protection) if success else 0
        self.fighters[1 - fighter] = career.hurt(foe, damage, weapon.lethal and ground.lethal)
        self._tell(fighter, Move.ATTACK, thrown, damage, jinxed)

    def _blast(self, fighter: int, borrowed: bool = False) -> None:
        foe = 1 - fighter
        empathy, pushed = self.fighters[fighter].attributes.empathy, self.fighters[fighter].power_failed
        thrown, success, jinxed = self._use_power(fighter)
        place = len(self.beats)
        if success and self._ready(foe, Power.SHIELD):
            shield, held, unlucky = self._use_power(foe)
            self._tell(foe, Move.SHIELD, shield, jinxed=unlucky)
            success = not held
        damage = blast_damage(empathy) if success else 0
        self.fighters[foe] = career.hurt(self.fighters[foe], damage, self.ground.lethal)
        self._tell(fighter, Move.BLAST, thrown, damage, jinxed, pushed)
        self.beats.insert(place, self.beats.pop())  # The blast is told before the shield that met it.
        if not borrowed and self._ready(foe, Power.VAMPIRE):
            self._blast(foe, borrowed=True)

    def _ready(self, fighter: int, power: Power) -> bool:
        sheet = self.fighters[fighter]
        return sheet.power is power and not sheet.power_failed and sheet.health > 0

    def _use_power(self, fighter: int) -> tuple[tuple[TrialRoll, ...], bool, bool]:
        own, other = (self.fighters[who].attributes.empathy for who in (fighter, 1 - fighter))
        thrown, success, jinxed = self._try(fighter, combat.attack(own, other))
        self.fighters[fighter] = career.after_power(self.fighters[fighter], success)
        return thrown, success, jinxed

    def _try(self, fighter: int, trial: Trial) -> tuple[tuple[TrialRoll, ...], bool, bool]:
        """The rolls, whether he succeeds, and whether bad luck is why not. Luck of both sorts comes at once."""
        sheet, lucky = self.fighters[fighter], self.ground.luck
        thrown = rolls.roll_with_luck(self.dice, trial, sheet.luck_left if lucky else 0)
        jinxed = lucky and thrown[-1].success and sheet.bad_luck_due
        if spent := len(thrown) - 1 + jinxed:
            self.fighters[fighter] = career.spend_luck(sheet, spent)
        return tuple(thrown), thrown[-1].success and not jinxed, jinxed

    def _tell(
        self,
        fighter: int,
        move: Move,
        thrown: tuple[TrialRoll, ...] = (),
        damage: int = 0,
        jinxed: bool = False,
        pushed: bool = False,
    ) -> None:
        health = self.fighters[1 - fighter].health
        self.beats.append(
            DuelStep(len(self.initiatives), fighter, move, health, self._feet, thrown, damage, jinxed, pushed)
        )
