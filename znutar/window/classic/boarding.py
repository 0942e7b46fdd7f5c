"""The crew's orders, with the boats one click away."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from game.cautions import listing
from game.classic.boats import Board, Launch, passengers, waiting_in
from game.classic.log import is_person, log_of
from game.classic.options import BoatId, options_of
from game.decisions import Order, Orders
from game.pieces import CrewId
from game.rules.orders import Plan, stands_in
from game.ship import AreaId
from levels import InputError
from znutar.records.wording import counted
from znutar.window import theme
from znutar.window.board import Token
from znutar.window.classic.craft import free_seats
from znutar.window.play.planners import OrdersPlanner, aiming
from znutar.window.widgets import Row


class BoatsPlanner(OrdersPlanner):
    def _stands_in(self, crew: CrewId) -> AreaId:
        return stands_in(self.view, crew, self.order(crew))

    def hint(self) -> str:
        view = self.view
        if len(self.picked) == 1:
            crew, area = self.picked[0], self._stands_in(self.picked[0])
            if waiting_in(view, area):
                return "Click the bay again to board. To leave the ship, one of the crew must choose Launch."
            if options_of(view.level).close_quarters and area != view.crew[crew].area and area in self.plan.stops:
                return "Close quarters: he walks in on a monster, so he can attack only in that area."
        if not self.picked and log_of(view).countdown and options_of(view.level).boats:
            return "The ship is going to blow! Pick your crew, and send them to the boats from the panel."
        return super().hint()

    def rows(self) -> list[Row]:
        rows, boats = super().rows(), list(self._boat_rows())
        if not boats:
            return rows
        # They come first once they matter: the panel may scroll, and only nine rows have keys.
        urgent = log_of(self.view).countdown or any(waiting_in(self.view, self._stands_in(it)) for it in self.picked)
        if not urgent:
            return [*rows, Row("The boats", colour=theme.INFO, heading=True), *boats]
        first = next(place for place, row in enumerate(rows) if row.action)
        return [*rows[:first], *boats, *rows[first:]]

    def _boat_rows(self) -> Iterator[Row]:
        view, plan = self.view, self.plan
        for key, boat in options_of(view.level).boats.items() if self.picked else ():
            if key in log_of(view).flights:
                continue
            free, picture = free_seats(view, key), ("boat", key)
            seats = "Room for all" if free is None else f"{counted(free, 'seat')} free"
            if not any(boat.bay in plan.walks(crew) for crew in self.picked):
                steps = min(view.level.ship.distance[boat.bay][view.crew[crew].area] for crew in self.picked)
                detail = f"{seats}, {counted(steps, 'step')} away"
                yield Row(f"Head for the {boat.name}", detail, "", picture, partial(self.go_to, boat.bay))
            elif self.picked[1:] or self._stands_in(self.picked[0]) != boat.bay:  # Or else his own actions have both.
                yield Row(
                    f"Board {boat.name}", f"{seats}. Walk there, and wait", "", picture, partial(self.embark, key)
                )
                if any(is_person(view.level, crew) for crew in self.picked):
                    launch = partial(self.embark, key, launch=True)
                    yield Row(f"Launch {boat.name}", "Walk there, and leave for good", "", picture, launch)

    def click(self, area: AreaId, pieces: Sequence[Token] = ()) -> bool:
        there = self.picked and all(self._stands_in(crew) == area for crew in self.picked)
        if there and not pieces and (boats := waiting_in(self.view, area)):
            self.embark(boats[0])
            return True
        return super().click(area, pieces)

    def embark(self, boat: BoatId, *, launch: bool = False) -> None:
        """As many of the picked crew as can get there and find a seat. The first who can pilot it does."""
        view, bay = self.view, options_of(self.view.level).boats[boat].bay
        orders: dict[CrewId, Order] = {}
        refusals = []
        for crew in self.picked:
            pilots = launch and is_person(view.level, crew)
            move = None if view.crew[crew].area == bay else bay
            order = replace(self.order(crew), move=move, action=Launch(boat) if pilots else Board(boat))
            if why := aiming.refusal(Plan(view, Orders(self.draft.orders | orders)), crew, order):
                refusals.append(why)
            else:
                orders[crew], launch = order, launch and not pilots
        if not orders:
            raise InputError(refusals[0])
        self.give(orders)

    def cautions(self) -> list[str]:
        return [*self._partings(), *super().cautions()] if self.is_last else super().cautions()

    def _partings(self) -> Iterator[str]:
        view, leaving = self.view, set[CrewId]()
        for key, boat in options_of(view.level).boats.items():
            if any(order.action == Launch(key) for order in self.draft.orders.values()):
                here = [crew for crew in view.crew if self._stands_in(crew) == boat.bay]
                boarding = (crew for crew in here if self.order(crew).action in (Board(key), Launch(key)))
                leaving |= {*boarding, *(crew for crew in passengers(view, key) if crew in here)}
                if left := [view.name(crew) for crew in here if crew not in leaving]:
                    yield f"The {boat.name} will leave without {listing(left)}."
        if log_of(view).countdown == 1 and (doomed := [view.name(crew) for crew in view.crew if crew not in leaving]):
            yield f"The ship blows up at the end of this turn, with {listing(doomed)} aboard."
