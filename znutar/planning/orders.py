"""Giving the crew their orders."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace as altered

from msgspec.structs import replace

from game import drafts
from game.decisions import STAND_STILL, Order, Orders
from game.forecast.cautions import Caution, Risk, cautions
from game.pieces import AreaId, CrewId, Number, WeaponId
from game.rules.orders import Plan, stands_in, wields
from game.rules.strikes import monster_hits, strikes
from userinput.errors import InputError
from znutar.planning import aiming
from znutar.planning.crew import CrewPlanner
from znutar.planning.planner import Marks, PlannedAttack, crew_among, monsters_among
from znutar.planning.tokens import Token, crew_key, monster_key, tokens_of
from znutar.session import RunningGame
from znutar.session.forecaster import Forecaster
from znutar.text.presenter import Presenter


class OrderGiver(CrewPlanner):
    """Orders by clicks on the map. `OrdersPlanner` adds the list of choices beside it."""

    task = "give your orders"
    finish = "End turn"

    def __init__(self, presenter: Presenter, game: RunningGame, forecaster: Forecaster) -> None:
        super().__init__(presenter, game, forecaster)
        if game.planning.draft is None and self.seats:
            self._resume_walks()

    def _resume_walks(self) -> None:
        plan, goals = self.plan, self.game.planning.goals
        orders = {
            crew: aiming.moved(plan, crew, STAND_STILL, aiming.towards(plan, crew, goals[crew]))
            for crew in self.view.awake_crew()
            if crew in goals and self.view.owners[crew] in self.seats
        }
        self.game.set_draft(self._as(self.seats), Orders(orders))

    @property
    def draft(self) -> Orders:
        draft = self.game.draft
        assert isinstance(draft, Orders)
        return draft

    @property
    def plan(self) -> Plan:
        return Plan(self.view, self.draft)

    def order(self, crew: CrewId) -> Order:
        return self.draft.orders.get(crew, STAND_STILL)

    # What to show

    def hint(self) -> str:
        if not self.picked:
            return "Click one of your crew to give an order. Suggest fills in the orders that you leave out."
        if len(self.picked) > 1:
            return "Click an area to send the whole group there, or a monster for all to attack it."
        return "Click a blue area to move, a red-ringed monster to attack, or a yellow-ringed weapon to grab."

    def risks(self) -> list[Caution]:
        """Friendly fire has its figures if they are final by now."""
        found = self.odds(self.draft)
        return cautions(self.view, self.draft, found.value if found and not found.rough else None)

    def cautions(self) -> list[str]:
        """His own; and the last player also hears of any risk that the orders run together."""
        squad = set(self.squad)
        return [it.text for it in self.risks() if set(it.crew) & squad or (self.is_last and it.risk is not Risk.IDLE)]

    def marks(self) -> Marks:
        view, plan, orders = self.view, self.plan, self.draft.orders
        areas = {crew: stands_in(view, crew, order) for crew, order in orders.items()}
        tokens = [
            altered(token, held=wields(view, token.art, self.order(token.art))) if token.kind == "crew" else token
            for token in tokens_of(self.presenter, view, ordered=orders, selected=self.selected, areas=areas)
        ]
        marks = Marks(tokens)
        marks.walks = {crew_key(crew): plan.path(crew, area) or () for crew, area in areas.items()}
        marks.attacks = [
            PlannedAttack(
                crew_key(strike.crew), None if strike.monster is None else monster_key(strike.monster), strike.target
            )
            for strike in strikes(view, orders)
        ]
        hit = dict.fromkeys(hit.monster for hit in monster_hits(view, strikes(view, orders)))
        fights = {monster_key(n): aiming.fight_for(view, self.draft, [n]).orders.items() for n in hit}
        self._mark_odds(marks, self.draft, {key: [it for it in fight if it[1].action] for key, fight in fights.items()})
        marks.goals = list(self.game.planning.goals.values())
        for crew in self.picked:
            marks.reach = [*marks.reach, *plan.walks(crew)]
            marks.targets = [*marks.targets, *map(monster_key, aiming.within_reach(plan, crew, self.order(crew)))]
        if len(self.picked) == 1:
            marks.grabs = [token.key for token in tokens if self._can_grab(self.picked[0], token)]
        return marks

    def _can_grab(self, crew: CrewId, token: Token) -> bool:
        lies_here = token.kind in ("weapon", "fence") and token.area == self.view.crew[crew].area
        return lies_here and token.art in self.plan.within_grasp(crew)

    # Input

    def click(self, area: AreaId, pieces: Sequence[Token] = ()) -> bool:
        crew, monsters = crew_among(pieces), monsters_among(pieces)
        if len(crew) == len(pieces) == 1:
            self.select([] if crew == self.picked else crew)
        elif not self.picked and len(pieces) == 1:
            raise InputError(f"pick one of your crew first, and then click the {pieces[0].name}")
        elif crew or not self.picked:
            return False
        elif monsters:
            if len({piece.art for piece in pieces}) > 1:
                return False
            self.attack(aiming.best_of_alike(self.view, self.draft.without(*self.picked), monsters))
        elif pieces and len(self.picked) == 1 and area == self.view.crew[self.picked[0]].area:
            if len({piece.art for piece in pieces}) > 1:
                return False
            self.grab(pieces[0].art)
        else:
            self.go_to(area)
        return True

    def select_group(self) -> None:
        """Everyone of this player's who starts in an area with one who is picked."""
        if not self.picked:
            raise InputError("pick one of your crew first: a group is everyone who starts the turn with him")
        areas = {self.view.crew[crew].area for crew in self.picked}
        self.select([crew for crew in self.squad if self.view.crew[crew].area in areas])

    def is_far(self, crew: CrewId, goal: AreaId) -> bool:
        return self.view.level.ship.distance[goal][self.view.crew[crew].area] > self.view.allowance(crew)

    def go_to(self, goal: AreaId) -> None:
        """A walk that is too long for one turn becomes a standing order."""
        plan, far = self.plan, [crew for crew in self.picked if self.is_far(crew, goal)]

        def step(crew: CrewId) -> Order:
            return aiming.moved(plan, crew, self.order(crew), aiming.towards(plan, crew, goal) if crew in far else goal)

        self.give(self._for_each(step), dict.fromkeys(far, goal))

    def attack(self, number: Number) -> None:
        plan = self.plan
        self.give(self._for_each(lambda crew: aiming.attack_on(plan, crew, self.order(crew), number)))

    def grab(self, weapon: WeaponId) -> None:
        """Or think better of it, if he was about to."""
        (crew,) = self.picked
        grab = None if self.order(crew).grab == weapon else weapon
        self.amend(crew, replace(self.order(crew), grab=grab, drop=False))

    def amend(self, crew: CrewId, order: Order) -> None:
        goals = self.game.planning.goals
        walks_on = crew in goals and order.move == self.order(crew).move
        self.give({crew: aiming.amended(self.plan, crew, order)}, {crew: goals[crew]} if walks_on else None)

    def cancel(self) -> None:
        if not any(crew in self.draft.orders for crew in self.picked):
            raise InputError("pick a crew member who has an order, to cancel it")
        self.propose(drafts.without_faults(self.view, self.draft.without(*self.picked)), self._goals_but(self.picked))

    def give(self, orders: Mapping[CrewId, Order], goals: Mapping[CrewId, AreaId] | None = None) -> None:
        draft = drafts.without_faults(self.view, Orders({**self.draft.orders, **orders}))
        self.propose(draft, {**self._goals_but(list(orders)), **(goals or {})})

    def _goals_but(self, crew: Sequence[CrewId]) -> dict[CrewId, AreaId]:
        return {one: goal for one, goal in self.game.planning.goals.items() if one not in crew}

    def _for_each(self, order_for: Callable[[CrewId], Order]) -> dict[CrewId, Order]:
        """A group obeys as far as it can. It is a refusal only if nobody can."""
        orders, refusals = {}, []
        for crew in self.picked:
            try:
                orders[crew] = order_for(crew)
            except InputError as refusal:
                refusals.append(refusal)
        if refusals and not orders:
            raise refusals[0]
        return orders
