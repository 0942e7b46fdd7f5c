"""Giving the crew their orders."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from game import drafts
from game.decisions import STAND_STILL, Decision, Order, Orders
from game.forecast.cautions import Caution, Risk, cautions
from game.forecast.routes import Route
from game.forecast.threats import threats
from game.pieces import AreaId, CrewId, Number, WeaponId
from game.rules.crew_moves import after_grabs
from game.rules.orders import Plan, stands_in
from game.rules.strikes import monster_hits, strikes
from userinput.errors import InputError
from znutar.planning import aiming, gestures, phrases, previews
from znutar.planning.crew import CrewPlanner
from znutar.planning.marks import Marks, PlannedAttack, Preview
from znutar.planning.needless_deaths import GRAVE, Rescue, rescues
from znutar.planning.planner import crew_among, monsters_among
from znutar.planning.tokens import Token, crew_key, monster_key, tokens_of
from znutar.session import RunningGame
from znutar.session.forecaster import Forecaster
from znutar.session.odds import SharedDraft
from znutar.text.presenter import Presenter


class OrderGiver(CrewPlanner):
    """Orders by clicks on the map. `OrdersPlanner` adds the list of choices beside it."""

    task = "give your orders"
    finish = "End turn"

    def __init__(self, presenter: Presenter, game: RunningGame, forecaster: Forecaster) -> None:
        super().__init__(presenter, game, forecaster)
        self.suggested: dict[CrewId, Order] = {}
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
            return "Click one of your crew to give an order, or a monster to send enough of them to finish it."
        if len(self.picked) > 1:
            return "Click an area to send the whole group there, or a monster for all to attack it."
        return "Click a lit area to move, a ringed monster to attack, or a ringed weapon to grab."

    def risks(self) -> list[Caution]:
        """Friendly fire has its figures if they are final by now."""
        found = self.odds(self.draft)
        return cautions(self.view, self.draft, found.value if found and not found.rough else None, self.squad)

    def is_checking(self) -> bool:
        return self.rescues() is None

    def cautions(self) -> list[str]:
        """Only what his own crew do, or may suffer."""
        squad, view, risks, danger = set(self.squad), self.view, self.risks(), self.danger(self.draft)
        needless = [
            f"{view.name(crew)} may well be eaten for little gain "
            f"({phrases.chance(danger.value.dies.get(crew, 0), danger.rough)}), "
            f"and would be safer in {view.level.ship.name(stands_in(view, crew, order))}."
            for crew, order in self.rescues() or ()
            if danger
        ]
        burns = any(previews.caught_by(view, self.draft, crew) for crew in squad & self.draft.orders.keys())
        shared = [Risk.SELF_DESTRUCT, *[Risk.FRIENDLY_FIRE] * burns]
        ours = (it for it in risks if set(it.crew) & squad or it.risk in shared)
        return [*needless, *self._forgotten(), *self._cut_off(), *(it.text for it in ours)]

    def _forgotten(self) -> Iterator[str]:
        """Those in grave danger who have no order, and for whom no way out was found."""
        if danger := self.danger(self.draft):
            dies, helped = danger.value.dies, dict(self.rescues() or ())
            for crew in self.unordered(self.squad):
                if dies.get(crew, 0) >= GRAVE and crew not in helped:
                    chance = phrases.chance(dies[crew], danger.rough)
                    yield f"{self.view.name(crew)} has no order, and may well be eaten ({chance})."

    def rescues(self) -> list[Rescue] | None:
        """For this player's crew who would die needlessly. None while that is being worked out."""
        if not (danger := self.danger(self.draft)):
            return None
        if all(danger.value.dies.get(crew, 0) < GRAVE for crew in self.squad):
            return []
        found = self.forecaster.estimate(
            rescues, self.view, SharedDraft.of(self.game, self.draft), rough=True, urgent=True
        )
        return None if found is None else [rescue for rescue in found.value if rescue.crew in self.squad]

    def rescue(self) -> None:
        self.give(dict(self.rescues() or ()))

    def marks(self) -> Marks:
        view, plan, orders = self.view, self.plan, self.draft.orders
        areas = {crew: stands_in(view, crew, order) for crew, order in orders.items()}
        tokens = tokens_of(
            self.presenter, after_grabs(view, orders), ordered=orders, selected=self.selected, areas=areas
        )
        marks = Marks(tokens, blasts=previews.blasts(view, self.draft, list(orders)))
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
        marks.danger = self.shown_danger()
        marks.goals = list(self.game.planning.goals.values())
        for crew in self.picked:
            marks.reach = [*marks.reach, *plan.walks(crew)]
            marks.targets = [*marks.targets, *map(monster_key, aiming.within_reach(plan, crew, self.order(crew)))]
        if len(self.picked) == 1:
            marks.grabs = [token.key for token in tokens if self._can_grab(self.picked[0], token)]
            marks.risks = self._risks(self.picked[0], self._moves_into_danger(self.picked[0]))
        return marks

    def _moves_into_danger(self, crew: CrewId) -> dict[AreaId, Decision]:
        found: dict[AreaId, Decision] = {}
        for area in filter(threats(self.view).get, self.plan.walks(crew)):
            with suppress(InputError):
                moved = self.draft.with_order(crew, aiming.moved(self.plan, crew, self.order(crew), area))
                found[area] = drafts.without_faults(self.view, moved)
        return found

    def preview(self, area: AreaId, pieces: Sequence[Token]) -> Preview | None:
        monsters = monsters_among(pieces)
        try:
            if monsters and len(monsters) == len(pieces) and len({piece.art for piece in pieces}) == 1:
                number = self._best_of(monsters)
                return previews.preview(self, self.draft, self._attack_orders(number), area, number)
            if self.picked and not monsters and not crew_among(pieces) and not self._would_grab(area, pieces):
                orders = self._move_orders(area)
                if any(order != self.order(crew) for crew, order in orders.items()):
                    return previews.preview(self, self.draft, orders, area)
        except InputError:
            pass  # A click will say why.
        return None

    def _can_grab(self, crew: CrewId, token: Token) -> bool:
        lies_here = token.kind in ("weapon", "fence") and token.area == self.view.crew[crew].area
        return lies_here and token.art in self.plan.within_grasp(crew)

    # Input

    def click(self, area: AreaId, pieces: Sequence[Token] = ()) -> bool:
        crew, monsters = crew_among(pieces), monsters_among(pieces)
        if len(crew) == len(pieces) == 1:
            self.select([] if crew == self.picked else crew)
        elif crew or (len({piece.art for piece in pieces}) > 1 and (monsters or self._would_grab(area, pieces))):
            return False
        elif monsters:
            self.attack(self._best_of(monsters))
        elif not self.picked:
            if len(pieces) == 1:
                raise InputError(f"pick one of your crew first, and then click the {pieces[0].name}")
            return False
        elif self._would_grab(area, pieces):
            self.grab(pieces[0].art)
        else:
            self.go_to(area)
        return True

    def _best_of(self, alike: Sequence[Number]) -> Number:
        return aiming.best_of_alike(self.view, self.draft.without(*self.picked), alike)

    def _would_grab(self, area: AreaId, pieces: Sequence[Token]) -> bool:
        return bool(pieces) and len(self.picked) == 1 and area == self.view.crew[self.picked[0]].area

    def unordered(self, crew: Sequence[CrewId]) -> list[CrewId]:
        return [one for one in crew if one not in self.draft.orders]

    def starting_in(self, areas: Collection[AreaId]) -> list[CrewId]:
        return [crew for crew in self.squad if self.view.crew[crew].area in areas]

    def select_group(self) -> None:
        """Those picked, and whoever starts in an area with one of them and has no order yet."""
        if not self.picked:
            raise InputError("pick one of your crew first: a group is everyone who starts the turn with him")
        mates = self.starting_in({self.view.crew[crew].area for crew in self.picked})
        if not (group := self.unordered(mates)):
            raise InputError("everyone who starts the turn with him has an order already")
        self.select(group)

    def to_fall_back(self, area: AreaId) -> list[CrewId]:
        """Those who start there and have no order; or, if there are none, all who start or will stand there."""
        sent = [crew for crew in self.squad if area == stands_in(self.view, crew, self.order(crew))]
        return self.unordered(self.starting_in([area])) or sent

    def fall_back(self, crew: Sequence[CrewId]) -> None:
        if not crew:
            raise InputError("point at an area with some of your crew in it, or pick those who should fall back")
        self.give(gestures.fallen_back(self.view, self.draft, crew))
        self.deselect()

    def to_advise(self) -> tuple[Decision, Collection[CrewId]]:
        if self.picked:
            return drafts.without_faults(self.view, self.draft.without(*self.picked)), self.picked
        if not self.unordered(self.squad):
            raise InputError("all your crew have their orders: pick one of them to hear a suggestion for him")
        return self.draft, self.squad

    def take_advice(self, draft: Decision) -> None:
        assert isinstance(draft, Orders)
        new = {crew: it for crew, it in draft.orders.items() if crew in self.picked or crew not in self.draft.orders}
        self.suggested |= new
        self.propose(draft, self._goals_but(list(new)))

    def is_far(self, crew: CrewId, goal: AreaId) -> bool:
        """Too far for one turn, as the crow flies or by the way round the monsters."""
        beyond = self.view.level.ship.distance[goal][self.view.crew[crew].area] > self.view.allowance(crew)
        turns = Route(self.plan, crew, goal).turns
        # One who is cut off from a near area is told why. In a group he is warned of instead, and does not drop out.
        return beyond or (turns > 1 if turns else len(self.picked) > 1)

    def _cut_off(self) -> Iterator[str]:
        goals, plan = self.game.planning.goals, self.plan
        stuck = [crew for crew in self.squad if crew in goals and Route(plan, crew, goals[crew]).turns is None]
        for goal in dict.fromkeys(goals[crew] for crew in stuck):
            names = self.names(crew for crew in stuck if goals[crew] == goal)
            yield f"{names} cannot get round the monsters to {self.view.level.ship.name(goal)}, and will stop short."

    def go_to(self, goal: AreaId) -> None:
        """A walk that is too long for one turn becomes a standing order."""
        self.give(self._move_orders(goal), {crew: goal for crew in self.picked if self.is_far(crew, goal)})

    def _move_orders(self, goal: AreaId) -> dict[CrewId, Order]:
        plan = self.plan

        def step(crew: CrewId) -> Order:
            area = aiming.towards(plan, crew, goal) if self.is_far(crew, goal) else goal
            return aiming.moved(plan, crew, self.order(crew), area)

        return self._for_each(step)

    def attack(self, number: Number) -> None:
        """By those picked, who then have nothing left to decide; or else by enough of the idle to finish it."""
        self.give(self._attack_orders(number))
        self.deselect()

    def _attack_orders(self, number: Number) -> dict[CrewId, Order]:
        plan = self.plan
        if not self.picked:
            return gestures.finishers(self.view, self.draft, self.unordered(self.squad), number)
        return self._for_each(lambda crew: aiming.attack_on(plan, crew, self.order(crew), number))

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
