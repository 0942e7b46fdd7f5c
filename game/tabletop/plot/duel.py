"""Two aliens fight it out under the full combat rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from game.chance import Dice
from game.tabletop.plot import odds, shticks
from game.tabletop.plot.combat import Daze, Exchange, Range, Terms, daze, initiative
from game.tabletop.plot.rolls import BestDieRoll
from game.tabletop.plot.sheet import Sheet
from game.tabletop.plot.skills import CON, SPE

MOST_ROUNDS = 100
_CLOSER = {Range.LONG: Range.MEDIUM, Range.MEDIUM: Range.SHORT, Range.SHORT: None}


@dataclass(frozen=True)
class DuelSettings:
    gap: Range | None = None
    """None is arm's length."""
    edge: int = 0
    """The first alien's tactical advantage, added to its damage."""
    surprise: bool = False
    """The first alien opens with an attack that the second does not see coming."""
    unarmed: bool = False
    spend: bool = True
    flee_at: int = 0


class DuelWeapon(NamedTuple):
    name: str
    ability: int
    modifier: int = 0
    missile: bool = False
    stuns: bool = False
    foiled_by: str = shticks.IMPACT_PROOF


class Duellist:
    def __init__(self, sheet: Sheet, unarmed: bool, edge: int = 0) -> None:
        self.sheet, self.edge = sheet, edge
        self.points, self.stun, self.dazed_for, self.fled = sheet.points, sheet.stun, 0, False
        brawl = max(sheet.best_at("kick", "grapple"), sheet.ability("hit (fist)"))
        self.weapons = [
            DuelWeapon(
                name,
                sheet.ability(item.skill),
                item.modifier,
                item.missile,
                foiled_by=shticks.ENERGY_PROOF if item.energy else shticks.IMPACT_PROOF,
            )
            for name, item in sheet.equipment.items()
            if item.skill and not unarmed
        ]
        deadly = sheet.has(shticks.DEADLY) and not unarmed
        self.body = DuelWeapon("its natural weapon", brawl) if deadly else DuelWeapon("bare hands", brawl, stuns=True)
        self.parry = max((weapon.ability for weapon in self.weapons if not weapon.missile), default=0)

    @property
    def fate(self) -> str | None:
        """Why it is out of the fight, if it is."""
        if self.points <= 0:
            return "dead"
        return "knocked out" if self.stun > self.points else "fled" if self.fled else None

    def defence(self, weapon: DuelWeapon) -> int:
        return max(self.sheet.stat(SPE), 0 if weapon.missile else self.parry)


class Began(NamedTuple):
    round: int
    order: list[tuple[Duellist, BestDieRoll]]


class Closed(NamedTuple):
    fighter: Duellist
    gap: Range | None


class Idled(NamedTuple):
    fighter: Duellist


class Struck(NamedTuple):
    attacker: Duellist
    victim: Duellist
    weapon: DuelWeapon
    exchange: Exchange
    daze: Daze | None
    parting: bool


Step: TypeAlias = Began | Closed | Idled | Struck


class Duel:
    def __init__(self, first: Sheet, second: Sheet, setting: DuelSettings, dice: Dice) -> None:
        self.fighters = Duellist(first, setting.unarmed, setting.edge), Duellist(second, setting.unarmed)
        self.rounds = 0
        self._setting, self._dice, self._gap = setting, dice, setting.gap

    @property
    def over(self) -> bool:
        return any(fighter.fate for fighter in self.fighters)

    @property
    def winner(self) -> int | None:
        """The place of the only one left standing."""
        standing = [place for place, fighter in enumerate(self.fighters) if not fighter.fate]
        return standing[0] if len(standing) == 1 else None

    def play(self) -> Iterator[Step]:
        """Each step, as soon as it has happened."""
        if self._setting.surprise and not self.over:
            yield self._attack(*self.fighters, seen=False)
        while not self.over and self.rounds < MOST_ROUNDS:
            self.rounds += 1
            order = initiative(self._dice, [fighter.sheet.stat(SPE) for fighter in self.fighters])
            yield Began(self.rounds, [(self.fighters[place], roll) for place, roll in order])
            for place, _ in order:
                if not self.over:
                    yield self._act(self.fighters[place], self.fighters[1 - place])

    def _act(self, fighter: Duellist, foe: Duellist) -> Step:
        if fighter.dazed_for:
            fighter.dazed_for -= 1
            return Idled(fighter)
        if fighter.points > self._setting.flee_at:
            return self._attack(fighter, foe, seen=not foe.dazed_for)
        fighter.fled = True
        weapon = None if foe.dazed_for else self._best_weapon(foe, fighter)
        if weapon is None:
            return Idled(fighter)
        running = max(fighter.sheet.ability("run"), fighter.sheet.stat(SPE))
        return self._strike(foe, fighter, weapon, running, parting=True)

    def _attack(self, fighter: Duellist, foe: Duellist, seen: bool) -> Step:
        if weapon := self._best_weapon(fighter, foe):
            return self._strike(fighter, foe, weapon, foe.defence(weapon) if seen else 0)
        self._gap = _CLOSER[self._gap] if self._gap else None
        return Closed(fighter, self._gap)

    def _best_weapon(self, fighter: Duellist, foe: Duellist) -> DuelWeapon | None:
        def promise(weapon: DuelWeapon) -> float:
            return odds.mean(odds.damage(self._terms(fighter, foe, weapon, foe.defence(weapon))))

        weapons = [weapon for weapon in (*fighter.weapons, fighter.body) if weapon.missile or not self._gap]
        return max(weapons, key=promise, default=None)

    def _terms(self, fighter: Duellist, foe: Duellist, weapon: DuelWeapon, defence: int) -> Terms:
        difficulty = (self._gap or Range.SHORT).difficulty if weapon.missile else 0
        soak = foe.sheet.stat(CON) + foe.sheet.armour
        if weapon is not fighter.body and foe.sheet.has(weapon.foiled_by):
            soak = 99  # More than any blow can do.
        return Terms(weapon.ability, defence, difficulty, weapon.modifier + fighter.edge, soak)

    def _strike(
        self, fighter: Duellist, foe: Duellist, weapon: DuelWeapon, defence: int, parting: bool = False
    ) -> Struck:
        exchange = Exchange.of(self._dice, self._terms(fighter, foe, weapon, defence))
        if self._setting.spend:
            exchange = self._bid(exchange, fighter, foe, weapon)
        dazed = None
        if weapon.stuns and exchange.damage:
            dazed = daze(self._dice, exchange.damage, foe.stun, foe.points, foe.sheet.stat(CON))
            foe.stun += exchange.damage
            foe.dazed_for = max(foe.dazed_for, dazed.rounds)
        else:
            foe.points = max(0, foe.points - exchange.damage)
        if exchange.attack.fumbled:
            fighter.dazed_for = 1
        return Struck(fighter, foe, weapon, exchange, dazed, parting)

    def _bid(self, exchange: Exchange, fighter: Duellist, foe: Duellist, weapon: DuelWeapon) -> Exchange:
        """Each buys a die whenever that pays, and so may undo what the other has just bought."""
        while True:
            lethal = exchange.damage >= foe.points and not weapon.stuns
            can_defend = not foe.dazed_for and exchange.defence.affordable(foe.points - foe.stun)
            if can_defend and (lethal or odds.saving(exchange) > 1):
                exchange = exchange.defend_again(self._dice)
                foe.points -= 1
            elif exchange.attack.affordable(fighter.points - fighter.stun) and odds.gain(exchange) > 1:
                exchange = exchange.attack_again(self._dice)
                fighter.points -= 1
            else:
                return exchange
