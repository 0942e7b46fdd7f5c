"""What each panic does aboard, and how it spreads."""

from collections.abc import Mapping

from msgspec.structs import replace

from game.events import CrewMoved, Punched
from game.pieces import CrewId
from game.rules import stun
from game.rules.hits import Hit, resolve_hits
from game.rules.orders import crew_stops
from game.systems.stress.aboard import events, nerves
from game.systems.stress.aboard.actions import in_earshot
from game.systems.stress.aboard.attack import knock_out
from game.systems.stress.aboard.numbers import numbers_of
from game.systems.stress.panic import TOLLS, Panic, PanicRoll, roll_panic
from game.turn import Turn


def break_out(turn: Turn, rolled: Mapping[CrewId, PanicRoll]) -> None:
    """Nobody makes two panic rolls in a turn, so every chain of screams ends."""
    queue, tested = list(rolled.items()), set(rolled)
    while queue and turn.monsters:
        crew, roll = queue.pop(0)
        if crew not in turn.crew or turn.crew[crew].stun:
            continue
        toll, near = TOLLS[roll.panic], _near(turn, crew, hearing=roll.panic is Panic.SCREAM)
        nerves.add_stress(turn, crew, toll.own)
        _act_out(turn, crew, roll.panic)
        for mate in near:
            nerves.add_stress(turn, mate, toll.near)
            if toll.spreads and mate not in tested and not turn.crew[mate].stun:
                tested.add(mate)
                queue.append((mate, caught := roll_panic(nerves.nerves_of(turn, mate).stress, turn.dice)))
                turn.tell(events.StressPanicSpread(mate, crew))
                turn.tell(events.StressPanicRolled(mate, caught))
    nerves.set_busy(turn, tuple(crew for crew in turn.crew if crew in tested or crew in nerves.log_of(turn).busy))


def _near(turn: Turn, crew: CrewId, hearing: bool) -> list[CrewId]:
    area = turn.crew[crew].area
    return [
        mate
        for mate in turn.awake_crew()
        if mate != crew
        and nerves.feels_stress(turn, mate)
        and (in_earshot(turn, area, turn.crew[mate].area) if hearing else turn.crew[mate].area == area)
    ]


def _act_out(turn: Turn, crew: CrewId, panic: Panic) -> None:
    match panic:
        case Panic.TREMBLE:
            nerves.set_panic(turn, crew, panic)
        case Panic.DROP:
            turn.drop(crew)
        case Panic.FREEZE | Panic.SCREAM | Panic.CATATONIC:
            lost = numbers_of(turn.level).catatonic_turns if panic is Panic.CATATONIC else 1
            stun.stun_crew(turn, crew, stun.IN_OWN_TURN - 1 + lost)
            nerves.set_panic(turn, crew, panic)
        case Panic.COVER:
            _run(turn, crew, min(turn.allowance(crew), 1))
        case Panic.FLEE:
            _run(turn, crew, turn.allowance(crew))
        case Panic.BERSERK:
            _lash_out(turn, crew)


def _run(turn: Turn, crew: CrewId, steps: int) -> None:
    """As far from the nearest monster as he can get."""
    ship, member = turn.level.ship, turn.crew[crew]
    safety, paths = ship.distance_to_nearest(turn.monsters_by_area()), ship.walks(member.area, steps, crew_stops(turn))
    refuge = max(paths, key=lambda area: safety.get(area, 0))
    if refuge != member.area:
        turn.crew[crew] = replace(member, area=refuge)
        turn.tell(CrewMoved(crew, paths[refuge]))
        if crew in turn.orders:  # He has left the fence or the bridge behind.
            turn.orders[crew] = replace(turn.orders[crew], action=None)


def _lash_out(turn: Turn, crew: CrewId) -> None:
    """With bare hands, at a monster in his area, or else at a mate there."""
    area, fists = turn.crew[crew].area, turn.level.crew[crew].dice
    if monsters := turn.monsters_in([area]):
        turn.tell(Punched(crew, monsters[0]))
        resolve_hits(turn, [Hit(monsters[0].number, crew, None, fists)], stun.IN_ENEMY_TURN)
    elif mates := [mate for mate in turn.crew_by_area()[area] if mate != crew]:
        faces, con = turn.dice.roll(fists + numbers_of(turn.level).damage_dice), turn.level.crew[mates[0]].con
        turn.tell(events.StressLashedOut(mates[0], crew, faces, con))
        if sum(faces) >= con:
            knock_out(turn, mates[0])
