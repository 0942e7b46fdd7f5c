"""The volley: the attacks that hit work as in the standard game, and their spare sixes buy stunts."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from game.effects import STUN
from game.events import CrewRolledFor, MonsterMoved
from game.pieces import CrewId, Number
from game.rules import stun, volley
from game.rules.hits import Hit, resolve_hits
from game.rules.strikes import Strike, monster_hits, strikes
from game.systems.stress.aboard import events, nerves
from game.systems.stress.aboard.numbers import numbers_of, sheets_of
from game.systems.stress.aboard.tasks import quarry
from game.systems.stress.rolls import Outcome
from game.systems.stress.skills import Stunt
from game.turn import Turn
from game.view import View


def resolve(turn: Turn, outcomes: Mapping[CrewId, Outcome]) -> None:
    attacks = strikes(turn, {crew: turn.orders[crew] for crew in outcomes})
    on_target = [strike for strike in attacks if outcomes[strike.crew].success]
    stunts = [
        (strike.crew, monster.number, stunt)
        for strike in on_target
        if (monster := quarry(turn, strike))
        for stunt in sheets_of(turn.level)[strike.crew].stunts_for(outcomes[strike.crew].stunts)
    ]
    hits = monster_hits(turn, on_target)
    for crew, number, stunt in stunts:
        if stunt is Stunt.DAMAGE:
            hits.append(Hit(number, crew, None, numbers_of(turn.level).damage_dice))
            turn.tell(events.StressStunt(crew, turn.monsters[number], stunt))
    resolve_hits(turn, hits, stun.IN_ENEMY_TURN)
    for crew, number, stunt in stunts:
        if stunt is not Stunt.DAMAGE and number in turn.monsters:
            (_knock_down if stunt is Stunt.KNOCK_DOWN else _push_back)(turn, crew, number)
    landed = [strike if strike in on_target else astray(turn, strike) for strike in attacks]
    for aimed, strike in zip(attacks, landed, strict=True):
        if strike.weapon and strike != aimed:
            turn.tell(events.StressFellShort(strike.crew, strike.weapon))
        _empty_magazine(turn, strike, outcomes[strike.crew])
        volley.after_use(turn, strike)
    _hit_crew(turn, landed)


def astray(view: View, strike: Strike) -> Strike:
    """Where a miss comes down."""
    return strike._replace(target=strike.area) if numbers_of(view.level).arm(strike.weapon).falls_short else strike


def knock_out(turn: Turn, crew: CrewId) -> None:
    """It lasts long enough for Medical Aid to be worth a turn."""
    turns = stun.IN_OWN_TURN - 1 + numbers_of(turn.level).gas_turns
    stun.stun_crew(turn, crew, max(turns, turn.crew[crew].stun))


def _knock_down(turn: Turn, crew: CrewId, number: Number) -> None:
    monster = turn.monsters[number]
    turn.tell(events.StressStunt(crew, monster, Stunt.KNOCK_DOWN))
    stun.stun_monster(turn, number, max(monster.stun, stun.IN_ENEMY_TURN))


def _push_back(turn: Turn, crew: CrewId, number: Number) -> None:
    """One step further from him, but never in among his mates."""
    monster, ship, manned = turn.monsters[number], turn.level.ship, turn.crew_by_area()
    distance = ship.distance[turn.crew[crew].area]
    for area in ship.neighbours[monster.area]:
        if area not in manned and distance[area] > distance[monster.area]:
            turn.tell(events.StressStunt(crew, monster, Stunt.PUSH_BACK, area))
            turn.tell(MonsterMoved(monster, (monster.area, area)))
            turn.monsters[number] = replace(monster, area=area)
            return


def _empty_magazine(turn: Turn, strike: Strike, outcome: Outcome) -> None:
    weapon = turn.crew[strike.crew].weapon
    if weapon and outcome.roll.panic_due and numbers_of(turn.level).arm(strike.weapon).magazine:
        nerves.set_empty(turn, weapon, True)
        turn.tell(events.StressRanDry(strike.crew, weapon.kind))


def _hit_crew(turn: Turn, landed: Sequence[Strike]) -> None:
    start = len(turn.events)
    volley.hit_crew(turn, landed)
    for event in turn.events[start:]:
        if isinstance(event, CrewRolledFor) and event.aim is STUN and sum(event.faces) >= event.need:
            knock_out(turn, event.crew)
            nerves.set_panic(turn, event.crew, None)
