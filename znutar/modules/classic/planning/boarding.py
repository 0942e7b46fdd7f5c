"""The crew's orders, with the boats one click away."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from game.decisions import Order, Orders
from game.forecast.routes import Route
from game.model.words import listing
from game.modules.classic.boats import Board, Launch, passengers, waiting_in
from game.modules.classic.settings import BoatId, settings_of
from game.modules.classic.state import is_person, state_of
from game.pieces import AreaId, CrewId
from game.rules.orders import Plan, stands_in
from game.view import View
from userinput.errors import InputError
from znutar.planning import OrdersPlanner, aiming
from znutar.planning.rows import Row, Tone
from znutar.planning.tokens import Token
from znutar.text.wording import counted

_CUT_OFF = "Cut off"


def free_seats(view: View, boat: BoatId, company: Iterable[CrewId]) -> int | None:
    seats = settings_of(view.level).boats[boat].seats
    return seats and seats - sum(is_person(view.level, crew) for crew in company)


class BoatsPlanner(OrdersPlanner):
    def _stands_in(self, crew: CrewId) -> AreaId:
        return stands_in(self.view, crew, self.order(crew))

    def hint(self) -> str:
        view = self.view
        if len(self.picked) == 1:
            crew, area = self.picked[0], self._stands_in(self.picked[0])
            if settings_of(view.level).close_quarters and area != view.crew[crew].area and area in self.plan.stops:
                return "Close quarters: he walks in on a monster, so he can attack only in that area."
            if boats := waiting_in(view, area):
                return self._bay_hint(crew, boats)
        if not self.picked and state_of(view).countdown and self._waiting():
            return "The ship is going to blow! Pick your crew, and send them to the boats from the panel."
        return super().hint()

    def _bay_hint(self, crew: CrewId, boats: Sequence[BoatId]) -> str:
        seat = next((boat for boat in boats if crew in self._company(boat)), None)
        if seat and self._pilot(seat):
            return f"He leaves in the {settings_of(self.view.level).boats[seat].name} when you end the turn."
        lead = "He has a seat." if seat else "Click the bay to board."
        return f"{lead} To leave the ship, one of the crew must choose Launch."

    def _waiting(self) -> list[BoatId]:
        return [key for key in settings_of(self.view.level).boats if key not in state_of(self.view).flights]

    def _company(self, boat: BoatId) -> set[CrewId]:
        """Who has a seat, or is ordered to take one. A seat that is given up is free only from the next turn."""
        boarding = (crew for crew, order in self.draft.orders.items() if order.action in (Board(boat), Launch(boat)))
        return {*passengers(self.view, boat), *boarding}

    def _pilot(self, boat: BoatId) -> CrewId | None:
        return next((crew for crew, order in self.draft.orders.items() if order.action == Launch(boat)), None)

    def rows(self) -> list[Row]:
        view, rows = self.view, super().rows()
        if not self.picked:
            return rows
        boats = {key: list(self._boat_rows(key)) for key in sorted(self._waiting(), key=self._steps_to)}
        ours = {row.text for offers in boats.values() for row in offers}
        rows = [row for row in rows if row.text not in ours or not row.action]
        # Those that matter now come first: the panel may scroll, and only nine rows have keys.
        bays = {self._stands_in(crew) for crew in self.picked}
        urgent = [key for key in boats if state_of(view).countdown or self._bay(key) in bays]
        near, far = ([row for key in boats if (key in urgent) is now for row in boats[key]] for now in (True, False))
        first = next(place for place, row in enumerate(rows) if row.action)
        heading = [Row("The boats", tone=Tone.INFO, heading=True)] * bool(far)
        return [*rows[:first], *near, *rows[first:], *heading, *far]

    def _bay(self, boat: BoatId) -> AreaId:
        return settings_of(self.view.level).boats[boat].bay

    def _steps_to(self, boat: BoatId) -> int:
        distance = self.view.level.ship.distance[self._bay(boat)]
        return min(distance[self.view.crew[crew].area] for crew in self.picked)

    def _boat_rows(self, boat: BoatId) -> Iterator[Row]:
        view, plan, bay, picture = self.view, self.plan, self._bay(boat), ("boat", boat)
        name, pilot = settings_of(view.level).boats[boat].name, self._pilot(boat)
        free = free_seats(view, boat, self._company(boat))
        seats = "Room for all" if free is None else f"{counted(free, 'seat')} free"
        left_behind = "".join(
            f"\n{why}: {self.names(crew)}" for why, crew in self._stranded([boat], self.picked).items()
        )
        tone = Tone.WARNING if left_behind else Tone.PLAIN
        if not any(bay in plan.walks(crew) for crew in self.picked):
            turns = min(filter(None, (Route(plan, crew, bay).turns for crew in self.picked)), default=0)
            away = f", {counted(turns, 'turn')} away" * bool(turns)
            detail = f"{'It leaves this turn' if pilot else seats}{away}{left_behind}"
            yield Row(f"Head for the {name}", detail, "", picture, partial(self.go_to, bay), tone=tone)
            return
        actions = [self.order(crew).action for crew in self.picked]
        launching = Launch(boat) in actions
        if not set(self.picked) <= set(passengers(view, boat)):
            chosen = Board(boat) in actions and not launching
            detail = f"{seats}. {'It leaves this turn' if pilot and not launching else 'It waits for Launch'}"
            yield Row(f"Board {name}", detail + left_behind, "", picture, partial(self.embark, boat), chosen, tone)
        if any(is_person(view.level, crew) for crew in self.picked):
            launch = partial(self.embark, boat, launch=True)
            far = [crew for crew in self.picked if bay not in plan.walks(crew)]
            detail = "Leave now, with all who board" + (f"\nWithout {self.names(far)}" if far else "")
            yield Row(f"Launch {name}", detail, "", picture, launch, launching)

    def _stranded(self, boats: Sequence[BoatId], crew: Sequence[CrewId]) -> dict[str, list[CrewId]]:
        """Those of `crew` who would not get away in one bay's `boats`, by the reason. The first to come sit."""
        view, plan, bay = self.view, self.plan, self._bay(boats[0])
        seated = {one for boat in boats for one in self._company(boat)}
        bound = [one for one, goal in self.game.planning.goals.items() if goal == bay]
        turns = {one: Route(plan, one, bay).turns for one in (*bound, *crew) if one not in seated}
        staying = [boat for boat in boats if not self._pilot(boat)]
        deadline = state_of(view).countdown if staying else 1
        seats = [free_seats(view, boat, self._company(boat)) for boat in staying or boats]
        free = len(turns) if None in seats else sum(filter(None, seats))
        found: dict[str, list[CrewId]] = {}
        for one, needed in sorted(turns.items(), key=lambda item: item[1] or 0):
            if needed is None:
                why = _CUT_OFF
            elif deadline and needed > deadline:
                why = "Too late"
            else:
                free -= is_person(view.level, one)
                why = "No seat" * (free < 0 and is_person(view.level, one))
            if why and one in crew:
                found.setdefault(why, []).append(one)
        return found

    def click(self, area: AreaId, pieces: Sequence[Token] = ()) -> bool:
        there = self.picked and all(self._stands_in(crew) == area for crew in self.picked)
        if there and not pieces and (boats := waiting_in(self.view, area)):
            self.embark(boats[0])
            return True
        return super().click(area, pieces)

    def embark(self, boat: BoatId, *, launch: bool = False) -> None:
        """The first who can pilot it does. If it is to wait, those who are too far away set out for it."""
        view, bay, pilotless = self.view, self._bay(boat), launch
        orders: dict[CrewId, Order] = {}
        goals: dict[CrewId, AreaId] = {}
        refusals = {}
        for crew in self.picked:
            plan, pilots = Plan(view, Orders(self.draft.orders | orders)), pilotless and is_person(view.level, crew)
            move = None if view.crew[crew].area == bay else bay
            order = replace(self.order(crew), move=move, action=Launch(boat) if pilots else Board(boat))
            if not launch and self.is_far(crew, bay):
                walk = replace(order, action=None)
                orders[crew], goals[crew] = aiming.moved(plan, crew, walk, aiming.towards(plan, crew, bay)), bay
            elif why := aiming.refusal(plan, crew, order):
                refusals[crew] = why
            else:
                orders[crew], pilotless = order, pilotless and not pilots
        if orders:
            self.give(orders, goals)
        if refusals:
            left_out = f"{listing(map(view.name, refusals))} cannot board: " * bool(orders)
            raise InputError(left_out + next(iter(refusals.values())))

    def cautions(self) -> list[str]:
        return [*(self._partings() if self.is_last else ()), *self._vain_walks(), *super().cautions()]

    def _vain_walks(self) -> Iterator[str]:
        """Those who are cut off are warned of on any long walk."""
        goals = self.game.planning.goals
        for bay in dict.fromkeys(goals.values()):
            if boats := waiting_in(self.view, bay):
                names = " or the ".join(settings_of(self.view.level).boats[boat].name for boat in boats)
                for why, crew in self._stranded(boats, [one for one in self.squad if goals.get(one) == bay]).items():
                    if why != _CUT_OFF:
                        yield f"{why} for the {names}: {self.names(crew)}."

    def _partings(self) -> Iterator[str]:
        view, leaving = self.view, set[CrewId]()
        for key, boat in settings_of(view.level).boats.items():
            if self._pilot(key):
                here = [crew for crew in view.crew if self._stands_in(crew) == boat.bay]
                leaving |= self._company(key) & set(here)
                if left := [view.name(crew) for crew in here if crew not in leaving]:
                    yield f"The {boat.name} will leave without {listing(left)}."
        if state_of(view).countdown == 1 and (doomed := [view.name(crew) for crew in view.crew if crew not in leaving]):
            yield f"The ship blows up at the end of this turn, with {listing(doomed)} aboard."
