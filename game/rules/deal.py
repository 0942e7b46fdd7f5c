"""The random part of the set-up (rules 2.1 to 2.3), and the fixed position if the level has one."""

from collections.abc import Mapping

from game.chance import Dice
from game.effects import NO_EFFECT, Effect
from game.level import Level
from game.pieces import CrewId, Fence, Player, Weapon, WeaponId
from game.ship import AreaId
from game.turn import Turn


def deal_crew(level: Level, players: int, dice: Dice) -> dict[CrewId, Player]:
    """One round-robin through the bands keeps counts within one of each other, in each band and overall.

    A mascot without a band goes to a random player.
    """
    aboard = level.muster()
    seats = dice.shuffled(range(1, players + 1))
    bands: dict[int | None, list[CrewId]] = {}
    for crew in aboard:
        if level.crew[crew].band is not None or level.crew[crew].has_hands:
            bands.setdefault(level.crew[crew].band, []).append(crew)
    banded = [crew for band in bands.values() for crew in dice.shuffled(band)]
    owners = {crew: seats[dealt % players] for dealt, crew in enumerate(banded)}
    return {crew: owners.get(crew) or dice.pick(seats) for crew in level.crew if crew in aboard}


def deal_effects(level: Level, fixed: Mapping[WeaponId, Effect], dice: Dice) -> dict[WeaponId, Effect]:
    """Fixing an effect swaps two chits of the shuffled cup, so a paired game keeps the rest of its deal."""
    cup: list[Effect | None] = list(dice.shuffled(level.cup))
    cup += [None] * (len(level.weapons) - len(cup))
    kinds = list(level.weapons)
    settled: set[int] = set()
    for place, kind in enumerate(kinds):
        if kind in fixed:
            matches = [other for other, chit in enumerate(cup) if chit == fixed[kind] and other not in settled]
            settled.add(place)
            if matches and place not in matches:
                other = dice.pick(matches)
                cup[place], cup[other] = cup[other], cup[place]
            elif not matches:
                cup.append(cup[place])  # Its own chit goes back, for any weapon that would go without.
    spare = (chit for chit in cup[len(kinds) :] if chit)
    return {kind: fixed.get(kind) or cup[place] or next(spare, NO_EFFECT) for place, kind in enumerate(kinds)}


def place_weapons(turn: Turn, dice: Dice) -> None:
    """Lay out every piece. Those that the position holds or switches on are the first in `start` order."""
    level = turn.level
    starts = [(kind, areas) for kind, stats in level.weapons.items() for areas in stats.start]
    pieces = [Weapon(number, kind, dice.pick(areas)) for number, (kind, areas) in enumerate(starts)]

    def take(kinds: list[WeaponId]) -> Weapon:
        piece = next(piece for piece in pieces if piece.kind in kinds)
        pieces.remove(piece)
        return piece

    for crew, kind in level.position.holding.items():
        turn.hand(crew, take([kind]))
    fence_kinds = [kind for kind, stats in level.weapons.items() if stats.is_fence]
    turn.fences = tuple(Fence(take(fence_kinds), area) for area in level.position.fences)
    lying: dict[AreaId, list[Weapon]] = {}
    for piece in pieces:
        lying.setdefault(piece.home, []).append(piece)
    turn.floor = {area: tuple(weapons) for area, weapons in lying.items()}
