"""What each panic does aboard, and how it spreads."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.engine.events import CrewMoved, Punched
from game.engine.working_state import WorkingState
from game.modules.stress import events, state
from game.modules.stress.actions import in_earshot
from game.modules.stress.crew_attacks import knock_out
from game.modules.stress.settings import settings_of
from game.pieces import CrewId
from game.rules import stun
from game.rules.effect_table import resolve_hits
from game.rules.hits import Hit
from game.rules.orders import crew_stops
from game.tabletop.stress.panic import STRESS_CHANGES, Panic, PanicRoll, roll_panic


def break_out(game: WorkingState, rolled: Mapping[CrewId, PanicRoll]) -> None:
    """Nobody makes two panic rolls in a turn, so every chain of screams ends."""
    queue, tested = list(rolled.items()), set(rolled)
    while queue and game.monsters:
        crew, roll = queue.pop(0)
        if crew not in game.crew or game.crew[crew].stun:
            continue
        change, near = STRESS_CHANGES[roll.panic], _near(game, crew, hearing=roll.panic is Panic.SCREAM)
        state.add_stress(game, crew, change.own)
        _act_out(game, crew, roll.panic)
        for mate in near:
            state.add_stress(game, mate, change.near)
            if change.spreads and mate not in tested and not game.crew[mate].stun:
                tested.add(mate)
                queue.append((mate, caught := roll_panic(state.condition(game, mate).stress, game.dice)))
                game.tell(events.StressPanicSpread(mate, crew))
                game.tell(events.StressPanicRolled(mate, caught))
    state.update(game, busy=tuple(crew for crew in game.crew if crew in tested or crew in state.state_of(game).busy))


def _near(game: WorkingState, crew: CrewId, hearing: bool) -> list[CrewId]:
    area = game.crew[crew].area
    return [
        mate
        for mate in game.awake_crew()
        if mate != crew
        and state.feels_stress(game, mate)
        and (in_earshot(game, area, game.crew[mate].area) if hearing else game.crew[mate].area == area)
    ]


def _act_out(game: WorkingState, crew: CrewId, panic: Panic) -> None:
    match panic:
        case Panic.TREMBLE:
            state.set_panic(game, crew, panic)
        case Panic.DROP:
            game.drop(crew)
        case Panic.FREEZE | Panic.SCREAM | Panic.CATATONIC:
            lost = settings_of(game.level).catatonic_turns if panic is Panic.CATATONIC else 1
            stun.stun_crew(game, crew, stun.IN_OWN_TURN - 1 + lost)
            state.set_panic(game, crew, panic)
        case Panic.COVER:
            _run(game, crew, min(game.allowance(crew), 1))
        case Panic.FLEE:
            _run(game, crew, game.allowance(crew))
        case Panic.BERSERK:
            _lash_out(game, crew)


def _run(game: WorkingState, crew: CrewId, steps: int) -> None:
    """As far from the nearest monster as he can get."""
    ship, member = game.level.ship, game.crew[crew]
    safety, paths = ship.distance_to_nearest(game.monsters_by_area()), ship.walks(member.area, steps, crew_stops(game))
    refuge = max(paths, key=lambda area: safety.get(area, 0))
    if refuge != member.area:
        game.crew[crew] = replace(member, area=refuge)
        game.tell(CrewMoved(crew, paths[refuge]))
        if crew in game.orders:  # He has left the fence or the bridge behind.
            game.orders[crew] = replace(game.orders[crew], action=None)


def _lash_out(game: WorkingState, crew: CrewId) -> None:
    """With bare hands, at a monster in his area, or else at a mate there."""
    area, fists = game.crew[crew].area, game.level.crew[crew].dice
    if monsters := game.monsters_in([area]):
        game.tell(Punched(crew, monsters[0]))
        resolve_hits(game, [Hit(monsters[0].number, crew, None, fists)], stun.IN_ENEMY_TURN)
    elif mates := [mate for mate in game.crew_by_area()[area] if mate != crew]:
        faces, con = game.dice.roll(fists + settings_of(game.level).damage_dice), game.level.crew[mates[0]].con
        game.tell(events.StressLashedOut(mates[0], crew, faces, con))
        if sum(faces) >= con:
            knock_out(game, mates[0])
