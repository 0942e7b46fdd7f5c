"""The volley: the attacks that hit work as in the standard game, and their spare sixes buy stunts."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from game.engine.events import CrewRolledFor, MonsterMoved
from game.engine.working_state import WorkingState
from game.model.effects import STUN
from game.modules.stress import events, state
from game.modules.stress.roll_terms import stunt_target
from game.modules.stress.settings import settings_of, sheets_of
from game.pieces import CrewId, Number
from game.rules import crew_attacks, stun
from game.rules.effect_table import resolve_hits
from game.rules.hits import Hit
from game.rules.strikes import Strike, monster_hits, strikes
from game.tabletop.stress.rolls import Outcome
from game.tabletop.stress.skills import Stunt
from game.view import View


def resolve(game: WorkingState, outcomes: Mapping[CrewId, Outcome]) -> None:
    attacks = strikes(game, {crew: game.orders[crew] for crew in outcomes})
    on_target = [strike for strike in attacks if outcomes[strike.crew].success]
    stunts = [
        (strike.crew, monster.number, stunt)
        for strike in on_target
        if (monster := stunt_target(game, strike))
        for stunt in sheets_of(game.level)[strike.crew].stunts_for(outcomes[strike.crew].stunts)
    ]
    hits = monster_hits(game, on_target)
    for crew, number, stunt in stunts:
        if stunt is Stunt.DAMAGE:
            hits.append(Hit(number, crew, None, settings_of(game.level).damage_dice))
            game.tell(events.StressStunt(crew, game.monsters[number], stunt))
    resolve_hits(game, hits, stun.IN_ENEMY_TURN)
    for crew, number, stunt in stunts:
        if stunt is not Stunt.DAMAGE and number in game.monsters:
            (_knock_down if stunt is Stunt.KNOCK_DOWN else _push_back)(game, crew, number)
    landed = [strike if strike in on_target else _where_a_miss_lands(game, strike) for strike in attacks]
    for aimed, strike in zip(attacks, landed, strict=True):
        if strike.weapon and strike != aimed:
            game.tell(events.StressFellShort(strike.crew, strike.weapon))
        _empty_magazine(game, strike, outcomes[strike.crew])
        crew_attacks.after_use(game, strike)
    _hit_crew(game, landed)


def _where_a_miss_lands(view: View, strike: Strike) -> Strike:
    falls_short = settings_of(view.level).gear_bonus(strike.weapon).falls_short
    return strike._replace(target=strike.area) if falls_short else strike


def knock_out(game: WorkingState, crew: CrewId) -> None:
    """It lasts long enough for Medical Aid to be worth a turn."""
    turns = stun.IN_OWN_TURN - 1 + settings_of(game.level).gas_turns
    stun.stun_crew(game, crew, max(turns, game.crew[crew].stun))


def _knock_down(game: WorkingState, crew: CrewId, number: Number) -> None:
    monster = game.monsters[number]
    game.tell(events.StressStunt(crew, monster, Stunt.KNOCK_DOWN))
    stun.stun_monster(game, number, max(monster.stun, stun.IN_ENEMY_TURN))


def _push_back(game: WorkingState, crew: CrewId, number: Number) -> None:
    """One step further from him, but never in among his mates."""
    monster, ship, manned = game.monsters[number], game.level.ship, game.crew_by_area()
    distance = ship.distance[game.crew[crew].area]
    for area in ship.neighbours[monster.area]:
        if area not in manned and distance[area] > distance[monster.area]:
            game.tell(events.StressStunt(crew, monster, Stunt.PUSH_BACK, area))
            game.tell(MonsterMoved(monster, (monster.area, area)))
            game.monsters[number] = replace(monster, area=area)
            return


def _empty_magazine(game: WorkingState, strike: Strike, outcome: Outcome) -> None:
    weapon = game.crew[strike.crew].weapon
    if weapon and outcome.roll.panic_due and settings_of(game.level).gear_bonus(strike.weapon).magazine:
        state.set_empty(game, weapon, True)
        game.tell(events.StressRanDry(strike.crew, weapon.kind))


def _hit_crew(game: WorkingState, landed: Sequence[Strike]) -> None:
    start = len(game.events)
    crew_attacks.hit_crew(game, landed)
    for event in game.events[start:]:
        if isinstance(event, CrewRolledFor) and event.aim is STUN and sum(event.faces) >= event.need:
            knock_out(game, event.crew)
            state.set_panic(game, event.crew, None)
