"""The random part of the set-up (rules 2.1 to 2.3), and the fixed position if the level has one."""

from collections.abc import Callable, Mapping

from game.chance import Dice
from game.engine.working_state import WorkingState
from game.model.effects import NO_EFFECT, Effect
from game.model.level import MAX_PLAYERS, Level
from game.pieces import AreaId, CrewId, Fence, Player, Weapon, WeaponId
from game.rules.worth import worths
from game.view import View

_NEARLY_EQUAL = 5
"""Hands are nearly equal if the best and the worst differ by at most one part in this many of an average member."""
_DRAWS = 8
_TRADES_PER_MEMBER = 20


def deal_crew(level: Level, players: int, dice: Dice) -> dict[CrewId, Player]:
    """Hands differ by at most one member. A full table is dealt by bands, if there are any, and others by worth."""
    aboard = level.dealt_crew()
    seats = dice.shuffled(range(1, players + 1))
    if players == 1:
        hands = [aboard]
    elif players == MAX_PLAYERS and any(level.crew[crew].band is not None for crew in aboard):
        hands = _hands_by_band(level, players, dice)
    else:
        hands = _hands_by_worth(worths(level), players, dice)
    owners = {crew: seat for seat, hand in zip(seats, hands, strict=True) for crew in hand}
    return {crew: owners[crew] for crew in level.crew if crew in owners}


def _round_the_table(crew: list[CrewId], players: int) -> list[list[CrewId]]:
    return [crew[first::players] for first in range(players)]


def _hands_by_band(level: Level, players: int, dice: Dice) -> list[list[CrewId]]:
    """One round through the bands keeps each band even. A mascot without a band joins one of the smallest hands."""
    bands: dict[int | None, list[CrewId]] = {}
    mascots = []
    for crew in level.dealt_crew():
        if level.crew[crew].band is not None or level.crew[crew].has_hands:
            bands.setdefault(level.crew[crew].band, []).append(crew)
        else:
            mascots.append(crew)
    hands = _round_the_table([crew for band in bands.values() for crew in dice.shuffled(band)], players)
    for mascot in mascots:
        fewest = min(map(len, hands))
        dice.pick([hand for hand in hands if len(hand) == fewest]).append(mascot)
    return hands


def _hands_by_worth(worth: Mapping[CrewId, int], players: int, dice: Dice) -> list[list[CrewId]]:
    """The first draw whose hands are nearly equal. Some crews allow none, and then any that is nearly the best."""
    slack = sum(worth.values()) // (len(worth) * _NEARLY_EQUAL)
    draws = []
    for _ in range(_DRAWS):
        hands = _round_the_table(dice.shuffled(worth), players)
        gap = _even_out(hands, worth, slack, dice)
        if gap <= slack:
            return hands
        draws.append((gap, hands))
    least = min(gap for gap, _ in draws)
    return next(hands for gap, hands in draws if gap <= least + slack)


def _even_out(hands: list[list[CrewId]], worth: Mapping[CrewId, int], slack: int, dice: Dice) -> int:
    """Make random trades that bring two hands closer, and return the gap that is left between the best and the worst.

    It stops as soon as the gap is within `slack`, because the very best deals are few and would keep coming up.
    """
    totals = [sum(worth[crew] for crew in hand) for hand in hands]
    for _ in range(_TRADES_PER_MEMBER * len(worth)):
        if max(totals) - min(totals) <= slack:
            break
        one = dice.below(len(hands))
        other = (one + 1 + dice.below(len(hands) - 1)) % len(hands)
        rich, poor = (one, other) if totals[one] > totals[other] else (other, one)
        if totals[rich] == totals[poor]:
            continue
        given = dice.pick(hands[rich])
        # A bigger hand may give a member for nothing, which only changes whose hand is the bigger.
        place = dice.below(max(len(hands[rich]), len(hands[poor])))
        returned = hands[poor][place : place + 1]
        gain = worth[given] - sum(worth[crew] for crew in returned)
        if 0 < gain < totals[rich] - totals[poor]:
            hands[rich].remove(given)
            hands[rich] += returned
            hands[poor][place : place + 1] = [given]
            totals[rich] -= gain
            totals[poor] += gain
    return max(totals) - min(totals)


def deal_effects(level: Level, fixed: Mapping[WeaponId, Effect], dice: Dice) -> dict[WeaponId, Effect]:
    """Each kind takes the chit at its own place in the shuffled cup, so a paired game keeps the rest of its deal.

    Each fixed effect, in turn, swaps two chits. It takes any copy: to prefer a spare one would bias the rest.
    """
    places = {kind: place for place, kind in enumerate(dict.fromkeys([*level.deal_order, *level.weapons]))}
    cup: list[Effect | None] = list(dice.shuffled(level.cup))
    cup += [None] * (len(places) - len(cup))
    settled: set[int] = set()
    for kind, effect in fixed.items():
        matches = [other for other, chit in enumerate(cup) if chit == effect and other not in settled]
        settled.add(place := places[kind])
        if matches and place not in matches:
            other = dice.pick(matches)
            cup[place], cup[other] = cup[other], cup[place]
        elif not matches:
            cup.append(cup[place])  # Its own chit goes back, for any weapon that would go without.
    taken = {places[kind] for kind in level.weapons}
    spare = (chit for place, chit in enumerate(cup) if chit and place not in taken)
    return {kind: fixed.get(kind) or cup[places[kind]] or next(spare, NO_EFFECT) for kind in level.weapons}


class UnseenChits(dict[WeaponId, Effect]):
    """A guess at every weapon's effect. Each is drawn when it is first asked for, from the chits that it `may_hold`."""

    def __init__(self, view: View, may_hold: Callable[[View, WeaponId, Effect], bool], dice: Dice) -> None:
        super().__init__(view.known)
        self._view, self._may_hold, self._dice = view, may_hold, dice
        self._cup: list[Effect] | None = None

    def __missing__(self, kind: WeaponId) -> Effect:
        view = self._view
        if self._cup is None:
            self._cup = view.unseen_chits()
            # The weapons with a hint go first, or another could take the only chit that fits.
            for other in view.level.weapons if view.sections else ():
                if other not in self and not all(self._may_hold(view, other, chit) for chit in self._cup):
                    self._draw(other, self._cup)
        return self.get(kind) or self._draw(kind, self._cup)

    def _draw(self, kind: WeaponId, cup: list[Effect]) -> Effect:
        fitting = [chit for chit in cup if self._may_hold(self._view, kind, chit)]
        self[kind] = self._dice.pick(fitting) if fitting else NO_EFFECT
        if fitting:
            cup.remove(self[kind])
        return self[kind]


def _homes(level: Level, dice: Dice) -> dict[WeaponId, list[AreaId]]:
    """Where each kind's pieces start. A piece that has been taken out still draws, so the others draw as before."""
    homes: dict[WeaponId, list[AreaId]] = {kind: [] for kind in level.weapons}
    for kind in [*level.deal_order, *(kind for kind, stats in level.weapons.items() for _ in stats.start)]:
        if kind in homes and (left := level.weapons[kind].start[len(homes[kind]) :]):
            homes[kind].append(dice.pick(left[0]))
        else:
            dice.below(1)
    return homes


def place_weapons(game: WorkingState, dice: Dice) -> None:
    """Lay out every piece. Those that the position holds or switches on are the first in `start` order."""
    level = game.level
    starts = [(kind, area) for kind, areas in _homes(level, dice).items() for area in areas]
    pieces = [Weapon(number, kind, area) for number, (kind, area) in enumerate(starts)]

    def take(kinds: list[WeaponId]) -> Weapon:
        piece = next(piece for piece in pieces if piece.kind in kinds)
        pieces.remove(piece)
        return piece

    for crew, kind in level.position.holding.items():
        game.hand(crew, take([kind]))
    fence_kinds = [kind for kind, stats in level.weapons.items() if stats.is_fence]
    game.fences = tuple(Fence(take(fence_kinds), area) for area in level.position.fences)
    lying: dict[AreaId, list[Weapon]] = {}
    for piece in pieces:
        lying.setdefault(piece.home, []).append(piece)
    game.floor = {area: tuple(weapons) for area, weapons in lying.items()}
