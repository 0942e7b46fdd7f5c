"""What each piece can do this turn, and a sample order. The rules are asked, so whatever is offered is legal."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from game import drafts
from game.decisions import Deployment, Growth, Order, Orders, Outbreak, Punch, SelfDestruct, Use
from game.forecast.arms import may_help
from game.forecast.threats import threats
from game.model.level import After, Hits, Reach, WeaponStats
from game.pieces import AreaId, CrewId, Monster, Number, WeaponId
from game.rules import growth, outbreak
from game.rules.monster_moves import MonsterRoutes
from game.rules.orders import Plan, stands_in, wields
from game.rules.strikes import monster_hits, strikes
from game.view import View
from znutar.mail.templates import writable
from znutar.text.presenter import Presenter

_REACH = {
    Reach.OWN: "Reaches his own area",
    Reach.ADJACENT: "Reaches next door",
    Reach.SIGHT: "Reaches along a line of sight",
    Reach.STATIC: "Is activated where he stands",
}
_HITS = {Hits.ONE: "one monster", Hits.AREA: "the whole area", Hits.SECTION: "every area up to the next doors"}
_AFTER = {After.KEEP: "", After.RESTOCK: ", once", After.LAND: "; it lands there", After.SPENT: ", once"}


def weapon_use(stats: WeaponStats) -> str:
    harm = f" HURTS CREW there too ({stats.on_crew.meaning})." if stats.on_crew else ""
    return f"{_REACH[stats.reach]}, and hits {_HITS[stats.hits]}{_AFTER[stats.after]}.{harm}"


class Prospects:
    def __init__(self, presenter: Presenter, view: View) -> None:
        self._presenter, self._view = presenter, view
        self._orders: dict[CrewId, list[Order]] = {}

    @cached_property
    def menace(self) -> Counter[AreaId]:
        return threats(self._view)

    def orders(self, crew: CrewId) -> list[Order]:
        """His legal orders but for drops. Those that need no move come first, and then the safest."""
        if crew not in self._orders:
            view, plan = self._view, Plan(self._view, Orders())
            walks, here = plan.walks(crew), view.crew[crew].area
            areas = sorted(walks, key=lambda area: (area != here, self.menace[area], len(walks[area])))
            grabs = dict.fromkeys([None, *plan.within_grasp(crew)])
            bare = [Order(grab=grab, move=None if area == here else area) for area in areas for grab in grabs]
            self._orders[crew] = [
                replace(order, action=action)
                for order in bare
                if not drafts.order_refusal(view, Orders(), crew, order)
                for action in (None, *drafts.action_options(plan, crew, order))
            ]
        return self._orders[crew]

    def reach(self, crew: CrewId) -> list[AreaId]:
        return list(dict.fromkeys(order.move for order in self.orders(crew) if order.move))

    def grabs(self, crew: CrewId) -> list[WeaponId]:
        return list(dict.fromkeys(order.grab for order in self.orders(crew) if order.grab))

    def _victims(self, crew: CrewId, order: Order) -> list[Number]:
        return [hit.monster for hit in monster_hits(self._view, strikes(self._view, {crew: order}))]

    def targets(self, crew: CrewId) -> dict[WeaponId | None, dict[AreaId, list[Number]]]:
        """For each weapon, and None for bare hands: the areas that he can attack from, and whom."""
        view, found = self._view, dict[WeaponId | None, dict[AreaId, list[Number]]]()
        for order in self.orders(crew):
            if isinstance(action := order.action, Punch | Use):
                weapon = wields(view, crew, order) if isinstance(action, Use) else None
                aimed = view.monsters_in([action.area]) if isinstance(action, Use) and action.area else None
                # He aims by naming a monster, so one that is only caught in the blast is no target.
                for number in self._victims(crew, order) if aimed is None else [it.number for it in aimed]:
                    numbers = found.setdefault(weapon, {}).setdefault(stands_in(view, crew, order), [])
                    numbers += [number] * (number not in numbers)
        return found

    def other_actions(self, crew: CrewId) -> list[str]:
        """One order for each kind of action that is no attack."""
        kinds: dict[type, Order] = {}
        for order in self.orders(crew):
            if order.action and not isinstance(order.action, Punch | Use):
                kinds.setdefault(type(order.action), order)
        return [
            self._presenter.order_clauses(self._view, crew, order) + " (the ship is lost)" * (kind is SelfDestruct)
            for kind, order in kinds.items()
        ]

    def examples(self, crew: list[CrewId]) -> Iterator[str]:
        """Lines that are legal together, for the side that the game waits for."""
        view, waiting = self._view, drafts.waiting(self._view)
        awake = [one for one in crew if not view.crew[one].stun]
        if not waiting:
            return
        if view.question:
            if drafts.in_epilogue(view):
                yield f"{view.question.topic}: {view.question.choices[-1]}"
        elif waiting.kind is Outbreak:
            placed = outbreak.completed(view, Outbreak()).placements
            yield from (f"place {it.stage} {view.level.ship.name(it.area)}" for it in placed)
        elif waiting.kind is Growth:
            yield from self._monsters_example()
        elif waiting.kind is Deployment and awake:
            one = max(awake, key=lambda one: len(view.level.crew[one].start))
            yield f"{writable(view.name(one), one)}: start {view.level.ship.name(view.level.crew[one].start[-1])}"
        elif waiting.kind is Orders and awake:
            one, order = max(((one, order) for one in awake for order in self.orders(one)), key=self._instructive)
            yield f"{writable(view.name(one), one)}: {self._clauses(one, order)}"

    def _clauses(self, crew: CrewId, order: Order) -> str:
        return self._presenter.order_clauses(self._view, crew, order)

    def _instructive(self, choice: tuple[CrewId, Order]) -> tuple[bool, int, int]:
        """It should show every part of an order, and do no harm if it is copied."""
        view, (crew, order) = self._view, choice
        kind = wields(view, crew, order)
        is_sound = not kind or (may_help(view, kind) and not view.level.weapons[kind].on_crew)
        attacks = bool(self._victims(crew, order))
        parts = 2 * attacks + bool(order.grab) + bool(order.move) + isinstance(order.action, Use)
        return is_sound and (attacks or not order.action), parts, -self.menace[stands_in(view, crew, order)]

    def monster_reach(self, monster: Monster) -> list[AreaId]:
        return list(MonsterRoutes(self._view).options(monster))

    def _monsters_example(self) -> Iterator[str]:
        view, stage = self._view, next(iter(growth.growth_options(self._view)), None)
        if stage:
            yield f"grow: {stage.plural}"
        grown = Prospects(self._presenter, growth.after_growth(view, Growth(stage)))
        crewed, name = view.crew_by_area(), view.level.ship.name
        moves = [
            (monster, area)
            for number, monster in view.monsters.items()
            if not monster.stun and view.level.stages[grown._view.monsters[number].stage].dice
            for area in grown.monster_reach(grown._view.monsters[number])
        ]
        if moves:
            monster, area = max(moves, key=lambda move: (move[1] in crewed, move[1] != move[0].area))
            victim = "".join(f", attack {writable(view.name(it), it)}" for it in crewed.get(area, [])[:1])
            yield f"{monster.name}: move to {name(area)}{victim}"
