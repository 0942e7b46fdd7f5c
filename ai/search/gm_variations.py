"""Other plans for the GM: whole ones made to other weights, and small changes to one that is made."""

from collections.abc import Iterator

from ai.gm import Weights
from game.chance import Dice
from game.decisions import Attacks, Moves, Outbreak
from game.model.level import Placement
from game.pieces import CrewId, Number
from game.rules import outbreak
from game.rules.monster_attacks import attack_options, packs
from game.rules.monster_moves import MonsterRoutes
from game.view import View

OTHER_STYLES = (
    Weights(massing=0.1, armed=2.5, compactness=1.0),
    Weights(massing=-0.05, fists=0.0, armed=0.0, officer=0.0, babies_in_front=False),
    Weights(exposure=0.1, officer=1.5, meal=2.5, denial=0.0),
    Weights(exposure=-0.03, fists=1.5, meal=0.0, hideout=0.0),
)
_MOST_STEPS = 3
"""An outbreak is changed by up to this many steps at once, since one alone may lose what two would gain."""


def other_outbreaks(view: View, draft: Outbreak, dice: Dice, best: Outbreak) -> Iterator[Outbreak]:
    """Swap monsters, or move them to the edge of the group, without end. What the rules refuse comes back unchanged."""
    free, neighbours = outbreak.open_areas(view), view.level.ship.neighbours
    unfixed = range(len(draft.placements), len(best.placements))
    while unfixed:
        placed = list(best.placements)
        for _ in range(1 + dice.below(_MOST_STEPS)):
            one, other = dice.pick(unfixed), dice.pick(unfixed)
            taken = [placement.area for placement in placed]
            frontier = [
                area for infested in taken for area in neighbours[infested] if area in free and area not in taken
            ]
            if frontier and dice.below(2):
                taken[one] = dice.pick(frontier)
                if outbreak.can_form_group(view, taken):
                    placed[one] = Placement(placed[one].stage, taken[one])
            elif placed[one].stage is not placed[other].stage:
                placed[one] = Placement(placed[one].stage, taken[other])
                placed[other] = Placement(placed[other].stage, taken[one])
        yield Outbreak(tuple(placed))


def other_moves(view: View, draft: Moves, dice: Dice, best: Moves) -> Iterator[Moves]:
    """Send all who can to one area, and then single monsters elsewhere."""
    routes = MonsterRoutes(view)
    options = {number: routes.options(view.monsters[number]) for number in best.areas if number not in draft.areas}
    for goal in dice.shuffled(dict.fromkeys(area for areas in options.values() for area in areas)):
        yield Moves(best.areas | {number: goal for number, areas in options.items() if goal in areas})
    for number, area in dice.shuffled((number, area) for number, areas in options.items() for area in areas):
        yield Moves(best.areas | {number: area})


def other_attacks(view: View, draft: Attacks, dice: Dice, best: Attacks) -> Iterator[Attacks]:
    """Turn a whole pack on another victim, or let an attacker of another stage eat."""
    options, found = attack_options(view), []
    ordered = {*draft.victims, *draft.eaters.values()}
    for victim, pack in packs(view, best).items():
        eater, numbers = pack[0], [monster.number for monster in pack]
        if ordered.isdisjoint(numbers):
            found += [_turned(best, numbers, victim, other) for other in options[eater.number] if other != victim]
        if victim not in draft.eaters:
            rivals = {monster.stage: monster.number for monster in pack if monster.stage is not eater.stage}
            found += [Attacks(best.victims, best.eaters | {victim: number}) for number in rivals.values()]
    return iter(dice.shuffled(found))


def _turned(attacks: Attacks, pack: list[Number], victim: CrewId, other: CrewId) -> Attacks:
    eaters = {other: pack[0]} | {crew: number for crew, number in attacks.eaters.items() if crew != victim}
    return Attacks(attacks.victims | dict.fromkeys(pack, other), eaters)
