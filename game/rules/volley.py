"""The crew's attack step (rules 5.3, 5.4 and 6.4)."""

from collections import Counter
from collections.abc import Mapping, Sequence

from game import events
from game.effects import KILL, STUN, EffectKind
from game.level import After
from game.pieces import CrewId
from game.rules import stun
from game.rules.hits import resolve_hits
from game.rules.strikes import Strike, crew_caught, monster_hits, strikes
from game.ship import AreaId
from game.turn import Turn
from game.view import View


def attack(turn: Turn) -> None:
    volley = strikes(turn, turn.orders)
    if not volley:
        return
    for strike in volley:
        announce(turn, strike)
    resolve_hits(turn, monster_hits(turn, volley), stun.IN_ENEMY_TURN)
    for strike in volley:
        after_use(turn, strike)
    hit_crew(turn, volley)


def announce(turn: Turn, strike: Strike) -> None:
    monster = None if strike.monster is None else turn.monsters[strike.monster]
    if strike.weapon:
        turn.tell(events.Fired(strike.crew, strike.weapon, strike.area, strike.target, monster))
    elif monster:
        turn.tell(events.Punched(strike.crew, monster))


def after_use(turn: Turn, strike: Strike) -> None:
    piece = turn.crew[strike.crew].weapon
    if strike.weapon is None or piece is None:
        return
    after = turn.level.weapons[piece.kind].after
    if after is After.KEEP or (after is After.LAND and strike.target == strike.area):
        return
    turn.hand(strike.crew, None)
    area = {After.RESTOCK: piece.home, After.LAND: strike.target}.get(after)
    if area:
        turn.lay_down(piece, area)
    else:
        turn.spent += (piece,)
    turn.tell(events.UsedUp(strike.crew, piece.kind, after, area))


def dice_on_crew(
    view: View, volley: Sequence[Strike], areas: Mapping[CrewId, AreaId]
) -> dict[EffectKind, Counter[CrewId]]:
    """The kill dice and the stun dice that the volley turns on the crew, when they stand in `areas`."""
    dice: dict[EffectKind, Counter[CrewId]] = {KILL: Counter(), STUN: Counter()}
    for strike in volley:
        if strike.weapon and (on_crew := view.level.weapons[strike.weapon].on_crew):
            for crew in crew_caught(view, strike, areas):
                dice[on_crew.kind][crew] += on_crew.dice
    return dice


def hit_crew(turn: Turn, volley: Sequence[Strike]) -> None:
    areas = {crew: member.area for crew, member in turn.crew.items()}
    for aim, dice in dice_on_crew(turn, volley, areas).items():
        for crew in [crew for crew in turn.crew if crew in dice]:
            faces, con = turn.dice.roll(dice[crew]), turn.level.crew[crew].con
            turn.tell(events.CrewRolledFor(crew, areas[crew], aim, faces, con))
            if sum(faces) >= con and aim is KILL:
                turn.kill_crew(crew)
            elif sum(faces) >= con:
                stun.stun_crew(turn, crew, stun.IN_OWN_TURN)
