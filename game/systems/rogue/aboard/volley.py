"""The crew's attacks: a test for each monster that is aimed at, and then the hits together."""

from collections.abc import Iterator, Mapping, Sequence

from game.decisions import Order
from game.effects import KILL
from game.pieces import CrewId
from game.rules import stun
from game.rules.hits import Hit
from game.rules.strikes import Strike, crew_caught, monster_hits, strikes
from game.rules.volley import after_use, announce
from game.ship import AreaId
from game.systems.rogue.aboard import damage, events, trials, wounds
from game.systems.rogue.aboard.actions import RogueBlast
from game.systems.rogue.aboard.bout import Bout, Deed
from game.systems.rogue.aboard.events import Purpose
from game.systems.rogue.aboard.figures import figures_of, sheets_of
from game.systems.rogue.aboard.state import Omen, health, protection
from game.systems.rogue.combat import through_armour
from game.systems.rogue.psionics import blast_damage
from game.systems.rogue.rolls import Trial
from game.turn import Turn
from game.view import View


def attacks(view: View, orders: Mapping[CrewId, Order], volley: Sequence[Strike]) -> Iterator[Deed]:
    for hit in monster_hits(view, volley):
        if hit.by and (hit.weapon or hit.dice):
            yield Deed(Purpose.ATTACK, hit.by, hit.monster, hit.weapon)
    for crew, order in orders.items():
        if isinstance(order.action, RogueBlast):
            yield Deed(Purpose.BLAST, crew, order.action.monster)


def dodges(view: View, volley: Sequence[Strike], areas: Mapping[CrewId, AreaId]) -> list[Deed]:
    return [Deed(Purpose.DODGE, crew, None, it.weapon) for it in volley for crew in crew_caught(view, it, areas)]


def trial_of(view: View, orders: Mapping[CrewId, Order], deed: Deed) -> Trial:
    if deed.monster is None:
        return trials.dodge(view, deed.crew)
    if deed.purpose is Purpose.BLAST:
        return trials.power(view, deed.crew, view.monsters[deed.monster])
    return trials.attack(view, deed.crew, view.monsters[deed.monster], orders[deed.crew])


def friendly_fire(view: View, deed: Deed) -> tuple[int, int, bool]:
    """What a failed dodge brings: the damage, his protection against it, and whether it is lethal."""
    effect = view.level.weapons[deed.weapon or ""].on_crew
    assert effect
    return figures_of(view.level).damage(effect.dice), protection(view, deed.crew, modern=True), effect.kind is KILL


def blast_of(view: View, crew: CrewId) -> damage.Harm:
    return damage.Harm(crew, blast_damage(sheets_of(view.level)[crew].attributes.empathy), psychic=True)


class Volley(Bout):
    def attack(self, turn: Turn) -> None:
        volley = strikes(turn, turn.orders)
        for strike in volley:
            announce(turn, strike)
        areas = {crew: member.area for crew, member in turn.crew.items()}
        self.play(turn, [*attacks(turn, turn.orders, volley), *dodges(turn, volley, areas)])

    def prepare(self, turn: Turn, deed: Deed) -> Trial | None:
        if deed.purpose is Purpose.DODGE and health(turn, deed.crew) <= 0:
            return None
        if deed.weapon and deed.monster is not None:
            monster = turn.monsters[deed.monster]
            shot = trials.shot(turn, deed.crew, turn.orders[deed.crew], monster)
            if monster.area != turn.crew[deed.crew].area:
                turn.tell(events.RogueRanged(deed.crew, shot.distance, shot.aimed))
            if shot.cover:
                turn.tell(events.RogueCovered(monster))
        return trial_of(turn, turn.orders, deed)

    def at_stake(self, turn: Turn, deed: Deed) -> bool:
        if deed.purpose is Purpose.DODGE:
            return through_armour(*friendly_fire(turn, deed)[:2]) > 0
        effect = turn.known.get(deed.weapon or "")
        return effect is None or Omen.of(effect) is Omen.HELPS

    def settle(self, turn: Turn, deed: Deed, success: bool) -> bool:
        if deed.purpose is Purpose.BLAST:
            if success and deed.monster is not None:
                turn.tell(events.RogueBlasted(deed.crew, turn.monsters[deed.monster]))
            wounds.pay_for_power(turn, deed.crew, success)
        return success != (deed.purpose is Purpose.DODGE)

    def finish(self, turn: Turn, telling: Sequence[Deed]) -> None:
        volley, landed, blasts = strikes(turn, turn.orders), [], []
        for deed in telling:
            if deed.monster is not None and deed.purpose is Purpose.BLAST:
                blasts.append((deed.monster, blast_of(turn, deed.crew)))
            elif deed.monster is not None:
                landed.append(Hit(deed.monster, deed.crew, deed.weapon, turn.level.crew[deed.crew].dice))
        damage.resolve(turn, landed, stun.IN_ENEMY_TURN, blasts)
        for strike in volley:
            after_use(turn, strike)
        for deed in telling:
            if deed.purpose is Purpose.DODGE and deed.crew in turn.crew:
                wounds.wound(turn, deed.crew, *friendly_fire(turn, deed))
                if health(turn, deed.crew) < 0:
                    turn.kill_crew(deed.crew)
