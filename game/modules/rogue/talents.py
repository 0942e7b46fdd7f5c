"""Med kits, Psychometry, Telekinesis and Suggestion, which all follow the volley."""

from msgspec.structs import replace

from game.engine.events import MonsterMoved
from game.engine.working_state import WorkingState
from game.modules.rogue import events, roll_terms, wounds
from game.modules.rogue.actions import RogueFetch, RogueHeal, RogueSense, RogueSuggest
from game.modules.rogue.events import Purpose
from game.modules.rogue.roll_sequence import Attempt, RollSequence
from game.modules.rogue.settings import settings_of
from game.modules.rogue.state import Omen, condition, set_condition, state_of, update
from game.pieces import CrewId, Monster, Weapon
from game.tabletop.rogue.career import MED_KIT
from game.tabletop.rogue.rolls import Trial

_PURPOSES: dict[type, Purpose] = {
    RogueHeal: Purpose.HEAL,
    RogueSense: Purpose.PSYCHOMETRY,
    RogueFetch: Purpose.TELEKINESIS,
    RogueSuggest: Purpose.SUGGESTION,
}


class Talents(RollSequence):
    def use(self, game: WorkingState) -> None:
        attempts = [
            Attempt(purpose, crew, order.action.monster if isinstance(order.action, RogueSuggest) else None)
            for crew, order in game.orders.items()
            if (purpose := _PURPOSES.get(type(order.action)))
        ]
        self.play(game, attempts)

    def prepare(self, game: WorkingState, attempt: Attempt) -> Trial | None:
        if not _still_possible(game, attempt.crew):
            return None
        if attempt.purpose is Purpose.HEAL:
            return roll_terms.heal(game, attempt.crew)
        return roll_terms.power(game, attempt.crew, None if attempt.monster is None else game.monsters[attempt.monster])

    def settle(self, game: WorkingState, attempt: Attempt, success: bool) -> bool:
        if _still_possible(game, attempt.crew):
            if success:
                _succeed(game, attempt.crew)
            if attempt.purpose is not Purpose.HEAL:
                wounds.pay_for_power(game, attempt.crew, success)
        return False


def _still_possible(game: WorkingState, crew: CrewId) -> bool:
    """The turn so far may have overtaken his order, which then costs him nothing."""
    member = game.crew.get(crew)
    if member is None or member.stun:
        return False
    match game.orders[crew].action:
        case RogueHeal(patient):
            here = patient in game.crew and game.crew[patient].area == member.area
            return here and condition(game, patient).wounds > 0
        case RogueSuggest(number):
            return number in game.monsters and not game.monsters[number].stun
        case RogueFetch() as fetch:
            return _piece(game, fetch) is not None
        case _:
            return member.weapon is not None and member.weapon.kind not in game.known


def _piece(game: WorkingState, fetch: RogueFetch) -> Weapon | None:
    return next((piece for piece in game.floor.get(fetch.area, ()) if piece.kind == fetch.weapon), None)


def _succeed(game: WorkingState, crew: CrewId) -> None:
    match game.orders[crew].action:
        case RogueHeal(patient):
            set_condition(game, crew, kits_used=condition(game, crew).kits_used + 1)
            wounds.mend(game, patient, MED_KIT, by=crew)
        case RogueSuggest(number):
            game.tell(events.RogueTurnedAside(crew, game.monsters[number]))
            _wander_off(game, game.monsters[number])
        case RogueFetch() as fetch if piece := _piece(game, fetch):
            game.pick_up(piece, fetch.area)
            game.tell(events.RogueFetched(crew, piece.kind, fetch.area))
            if game.level.crew[crew].has_hands:
                game.drop(crew)
                game.hand(crew, piece)
            else:
                game.lay_down(piece, game.crew[crew].area)
        case RogueSense() if held := game.crew[crew].weapon:
            omen = Omen.of(game.effects[held.kind])
            update(game, weapons=state_of(game).weapons | {held.kind: omen})
            game.tell(events.RogueSensed(crew, held.kind, omen))


def _wander_off(game: WorkingState, monster: Monster) -> None:
    """It goes as far from the crew as it can, and through none of them."""
    ship, crewed = game.level.ship, set(game.crew_by_area())
    walks = ship.walks(monster.area, settings_of(game.level).suggestion_steps, crewed | game.fenced())
    to_crew = ship.distance_to_nearest(crewed)
    area = max(walks, key=lambda area: to_crew.get(area, 0))
    if area != monster.area:
        game.monsters[monster.number] = replace(monster, area=area)
        game.tell(MonsterMoved(monster, walks[area]))
