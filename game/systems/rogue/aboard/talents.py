"""Med kits, Psychometry, Telekinesis and Suggestion, which all follow the volley."""

from msgspec.structs import replace

from game.events import MonsterMoved
from game.pieces import CrewId, Monster, Weapon
from game.systems.rogue.aboard import events, trials, wounds
from game.systems.rogue.aboard.actions import RogueFetch, RogueHeal, RogueSense, RogueSuggest
from game.systems.rogue.aboard.bout import Bout, Deed
from game.systems.rogue.aboard.events import Purpose
from game.systems.rogue.aboard.figures import figures_of
from game.systems.rogue.aboard.state import Omen, amend, condition, set_condition, state_of
from game.systems.rogue.career import MED_KIT
from game.systems.rogue.rolls import Trial
from game.turn import Turn

_PURPOSES: dict[type, Purpose] = {
    RogueHeal: Purpose.HEAL,
    RogueSense: Purpose.PSYCHOMETRY,
    RogueFetch: Purpose.TELEKINESIS,
    RogueSuggest: Purpose.SUGGESTION,
}


class Talents(Bout):
    def use(self, turn: Turn) -> None:
        deeds = [
            Deed(purpose, crew, order.action.monster if isinstance(order.action, RogueSuggest) else None)
            for crew, order in turn.orders.items()
            if (purpose := _PURPOSES.get(type(order.action)))
        ]
        self.play(turn, deeds)

    def prepare(self, turn: Turn, deed: Deed) -> Trial | None:
        if not _still_possible(turn, deed.crew):
            return None
        if deed.purpose is Purpose.HEAL:
            return trials.heal(turn, deed.crew)
        return trials.power(turn, deed.crew, None if deed.monster is None else turn.monsters[deed.monster])

    def settle(self, turn: Turn, deed: Deed, success: bool) -> bool:
        if _still_possible(turn, deed.crew):
            if success:
                _succeed(turn, deed.crew)
            if deed.purpose is not Purpose.HEAL:
                wounds.pay_for_power(turn, deed.crew, success)
        return False


def _still_possible(turn: Turn, crew: CrewId) -> bool:
    """The turn so far may have overtaken his order, which then costs him nothing."""
    member = turn.crew.get(crew)
    if member is None or member.stun:
        return False
    match turn.orders[crew].action:
        case RogueHeal(patient):
            here = patient in turn.crew and turn.crew[patient].area == member.area
            return here and condition(turn, patient).wounds > 0
        case RogueSuggest(number):
            return number in turn.monsters and not turn.monsters[number].stun
        case RogueFetch() as fetch:
            return _piece(turn, fetch) is not None
        case _:
            return member.weapon is not None and member.weapon.kind not in turn.known


def _piece(turn: Turn, fetch: RogueFetch) -> Weapon | None:
    return next((piece for piece in turn.floor.get(fetch.area, ()) if piece.kind == fetch.weapon), None)


def _succeed(turn: Turn, crew: CrewId) -> None:
    match turn.orders[crew].action:
        case RogueHeal(patient):
            set_condition(turn, crew, kits_used=condition(turn, crew).kits_used + 1)
            wounds.mend(turn, patient, MED_KIT, by=crew)
        case RogueSuggest(number):
            turn.tell(events.RogueTurnedAside(crew, turn.monsters[number]))
            _wander_off(turn, turn.monsters[number])
        case RogueFetch() as fetch if piece := _piece(turn, fetch):
            turn.pick_up(piece, fetch.area)
            turn.tell(events.RogueFetched(crew, piece.kind, fetch.area))
            if turn.level.crew[crew].has_hands:
                turn.drop(crew)
                turn.hand(crew, piece)
            else:
                turn.lay_down(piece, turn.crew[crew].area)
        case RogueSense() if held := turn.crew[crew].weapon:
            omen = Omen.of(turn.effects[held.kind])
            amend(turn, weapons=state_of(turn).weapons | {held.kind: omen})
            turn.tell(events.RogueSensed(crew, held.kind, omen))


def _wander_off(turn: Turn, monster: Monster) -> None:
    """It goes as far from the crew as it can, and through none of them."""
    ship, crewed = turn.level.ship, set(turn.crew_by_area())
    walks = ship.walks(monster.area, figures_of(turn.level).suggestion_steps, crewed | turn.fenced())
    to_crew = ship.distance_to_nearest(crewed)
    area = max(walks, key=lambda area: to_crew.get(area, 0))
    if area != monster.area:
        turn.monsters[monster.number] = replace(monster, area=area)
        turn.tell(MonsterMoved(monster, walks[area]))
