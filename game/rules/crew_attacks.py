"""The crew's attack step (rules 5.3, 5.4 and 6.4)."""

from collections import Counter
from collections.abc import Mapping, Sequence

from game.engine import events
from game.engine.working_state import WorkingState
from game.model.effects import KILL, STUN, EffectKind
from game.model.level import After
from game.pieces import AreaId, CrewId
from game.rules import stun, uses
from game.rules.effect_table import resolve_hits
from game.rules.strikes import Strike, crew_caught, monster_hits, strikes
from game.view import View


def attack(game: WorkingState) -> None:
    volley = strikes(game, game.orders)
    if not volley:
        return
    for strike in volley:
        announce(game, strike)
    resolve_hits(game, monster_hits(game, volley), stun.IN_ENEMY_TURN)
    for strike in volley:
        after_use(game, strike)
    hit_crew(game, volley)


def announce(game: WorkingState, strike: Strike) -> None:
    monster = None if strike.monster is None else game.monsters[strike.monster]
    if strike.weapon:
        game.tell(events.Fired(strike.crew, strike.weapon, strike.area, strike.target, monster))
    elif monster:
        game.tell(events.Punched(strike.crew, monster))


def after_use(game: WorkingState, strike: Strike) -> None:
    piece = game.crew[strike.crew].weapon
    if strike.weapon is None or piece is None:
        return
    after = After.SPENT if uses.wears_out(game, piece) else game.level.weapons[piece.kind].after
    if after is After.KEEP or (after is After.LAND and strike.target == strike.area):
        return
    game.hand(strike.crew, None)
    area = {After.RESTOCK: piece.home, After.LAND: strike.target}.get(after)
    if area:
        game.lay_down(piece, area)
    else:
        game.spent += (piece,)
    game.tell(events.UsedUp(strike.crew, piece.kind, after, area))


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


def hit_crew(game: WorkingState, volley: Sequence[Strike]) -> None:
    volley = [strike for strike in volley if strike.weapon and game.level.weapons[strike.weapon].on_crew]
    if not volley:
        return
    areas = {crew: member.area for crew, member in game.crew.items()}
    for aim, dice in dice_on_crew(game, volley, areas).items():
        for crew in [crew for crew in game.crew if crew in dice]:
            con = game.level.crew[crew].con
            faces = game.dice.roll_for(dice[crew], con)
            game.tell(events.CrewRolledFor(crew, areas[crew], aim, faces, con))
            if sum(faces) >= con and aim is KILL:
                game.kill_crew(crew)
            elif sum(faces) >= con:
                stun.stun_crew(game, crew, stun.IN_OWN_TURN)
