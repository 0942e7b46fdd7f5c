"""The side panel while orders are given: the squad, or all that the picked crew member can do."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import fsum

from msgspec.structs import replace

from game import drafts
from game.decisions import STAND_STILL, Action, Activate, Order, Orders, Punch, SelfDestruct, Use
from game.forecast.arms import fires_empty, piece_wielded
from game.forecast.odds import PieceOdds
from game.pieces import AreaId, CrewId, Number
from game.rules.orders import Plan, stands_in, wields
from game.rules.rulebook import rulebook_of
from game.rules.strikes import monster_hits, strikes
from game.view import View
from userinput.errors import InputError
from znutar.planning import aiming, phrases, previews
from znutar.planning.orders import OrderGiver
from znutar.planning.quick_odds import kills_added
from znutar.planning.reasons import reason
from znutar.planning.rows import Row, Tone
from znutar.text import wording
from znutar.text.wording import capital

_DANGER = Row("A percentage is his chance of being eaten in the monsters' next turn.", tone=Tone.DIM)
_ADDS = Row("A percentage is what the attack adds to the chance of a kill. F1 explains the dice.", tone=Tone.DIM)


def _by_fight(view: View, crew: Sequence[CrewId]) -> dict[AreaId | None, list[CrewId]]:
    """Each under the nearest monsters in his reach, or None. It goes by the start, so orders move nobody's row."""
    plan, infested = Plan(view, Orders()), view.monsters_by_area()
    groups: dict[AreaId | None, list[CrewId]] = {}
    for one in crew:
        groups.setdefault(next((area for area in plan.walks(one) if area in infested), None), []).append(one)
    engaged = {view.crew[one].area for one in crew}
    return {area: groups[area] for area in sorted(groups, key=lambda area: (area is None, area not in engaged))}


def _what_it_does(view: View, action: Action) -> str:
    if isinstance(action, SelfDestruct):
        return f"Blows up the ship as turn {view.turn + rulebook_of(view.level).countdown} ends"
    return "A live fence hits monsters, and spares crew" * isinstance(action, Activate)


class OrdersPlanner(OrderGiver):
    def rows(self) -> list[Row]:
        view, picked = self.view, self.picked
        if not picked:
            return [*self._roster(), _DANGER, *phrases.assumed(view), *self._friends_plans()]
        ending = [
            Row("Fall back", "To the safest area in reach", "", ("icon", "undo"), partial(self.fall_back, picked)),
            Row("Back to the crew", action=self.deselect),
        ]
        if any(crew in self.draft.orders for crew in picked):
            ending.insert(1, Row("Cancel the order", action=self.cancel))
        if len(picked) > 1:
            return [Row(f"A group of {len(picked)}", heading=True), *(self._summary(crew) for crew in picked), *ending]
        (crew,) = picked
        card = self._with_danger(phrases.crew_card(self.presenter, view, crew), crew)
        order = Row(
            self.order_text(crew), self._reason(crew), tone=Tone.GOOD if crew in self.draft.orders else Tone.DIM
        )
        if crew not in self.draft.orders:
            ending.insert(1, Row("Stand still", action=partial(self.give, {crew: STAND_STILL})))
        if attacks := self._attacks(crew):
            ending += [_ADDS, *phrases.assumed(view)]
        return [card, order, *attacks, *self._hands(crew), *self._other_actions(crew), *ending]

    def _roster(self) -> Iterator[Row]:
        view = self.view
        for area, crew in _by_fight(view, self.squad).items():
            if area:
                there = wording.census(monster.stage for monster in view.monsters_in([area]))
                yield Row(f"In reach of {there} in {view.level.ship.name(area)}", tone=Tone.MONSTER)
            else:
                yield Row("Out of reach of any monster", tone=Tone.INFO)
            yield from map(self._summary, crew)

    def _friends_plans(self) -> Iterator[Row]:
        view, squad = self.view, self.squad
        for player in self.seats:
            if planned := [it for it in view.crew_of(player) if it in self.draft.orders and it not in squad]:
                note = "ready" * (player in self.game.planning.ready)
                yield Row(f"{self.game.seats.player(player).name}'s plan", note=note, tone=Tone.INFO, heading=True)
                yield from (Row(view.name(crew), self.order_text(crew), "", ("crew", crew)) for crew in planned)

    def _reason(self, crew: CrewId) -> str:
        order = self.draft.orders.get(crew)
        return f"{reason(self.view, self.draft, crew)}." if order and order == self.suggested.get(crew) else ""

    def order_text(self, crew: CrewId) -> str:
        if crew not in self.draft.orders:
            return "No order yet"
        text = capital(self.presenter.order_clauses(self.view, crew, self.order(crew)))
        goal = self.game.planning.goals.get(crew)
        on_the_way = goal and goal != self.order(crew).move
        return f"{text}, on the way to {self.view.level.ship.name(goal)}" if goal and on_the_way else text

    def _summary(self, crew: CrewId) -> Row:
        view, ordered = self.view, crew in self.draft.orders
        weapon, room = wields(view, crew, self.order(crew)), view.level.ship.name(view.crew[crew].area)
        text = phrases.crew_name(self.presenter, view, crew) + (
            f" · {view.level.weapons[weapon].name}" if weapon else ""
        )
        if self.seat is None:
            room = f"{self.game.seat_of(crew).name} · {room}"
        detail = f"{room} · {self.order_text(crew)}\n{self._reason(crew)}".strip()
        row = Row(
            text, detail, "", ("crew", crew), partial(self.select, [crew]), tone=Tone.GOOD if ordered else Tone.PLAIN
        )
        return self._with_danger(row, crew)

    def _hands(self, crew: CrewId) -> Iterator[Row]:
        view, order = self.view, self.order(crew)
        for kind in dict.fromkeys(self.plan.within_grasp(crew)):
            text, grab = f"Grab {view.level.weapons[kind].name}", partial(self.grab, kind)
            piece = piece_wielded(self.plan, crew, Order(grab=kind)) or kind
            yield Row(
                text, phrases.weapon_brief(self.presenter, view, piece), "", ("weapon", kind), grab, order.grab == kind
            )
        if held := view.crew[crew].weapon:
            text = f"Drop {view.level.weapons[held.kind].name}"
            drop = partial(self.amend, crew, replace(order, drop=not order.drop, grab=None))
            yield Row(text, phrases.weapon_brief(self.presenter, view, held), "", ("icon", "drop"), drop, order.drop)

    def _offers(self, crew: CrewId) -> list[Order]:
        """His order with each action that can follow it. A whole-turn action replaces it, so is always on offer."""
        plan, order = self.plan, self.order(crew)
        offers = [replace(order, action=action) for action in drafts.action_options(plan, crew, order)]
        offers += [Order(action=it) for it in drafts.action_options(plan, crew, STAND_STILL) if it.whole_turn]
        return list({offer.action: offer for offer in offers}.values())

    def _choice(self, crew: CrewId, offer: Order, text: str) -> Row:
        """Choosing it again takes it back."""
        chosen = offer == self.order(crew)
        give = partial(self.amend, crew, replace(offer, action=None) if chosen else offer)
        about = self.presenter.about(self.view, self.draft.with_order(crew, offer), crew)
        return Row(capital(text), about, action=give, chosen=chosen)

    def _other_actions(self, crew: CrewId) -> Iterator[Row]:
        for offer in self._offers(crew):
            if offer.action and not isinstance(offer.action, Punch | Use):
                row = self._choice(crew, offer, self.presenter.action_clause(self.view, crew, offer))
                lines = (
                    _what_it_does(self.view, offer.action),
                    row.detail,
                    "Takes the whole turn" * offer.action.whole_turn,
                )
                yield row._replace(detail="\n".join(filter(None, lines)), picture=("icon", "bolt"))

    def _attacks(self, crew: CrewId) -> list[Row]:
        """From where he is to stand, and a few from elsewhere. A formula ranks them, so none moves later."""
        view, plan, order = self.view, self.plan, self.order(crew)
        here = [offer for offer in self._offers(crew) if isinstance(offer.action, Punch | Use)]
        walking = (aiming.attack_on(plan, crew, order, number) for number in aiming.within_reach(plan, crew, order))
        elsewhere = [offer for offer in walking if offer.move != order.move]

        def best_first(offers: list[Order]) -> list[Order]:
            unlike = {self._likeness(crew, offer): offer for offer in reversed(offers) if self._victims(crew, offer)}
            if order in offers and self._victims(crew, order):
                unlike[self._likeness(crew, order)] = order
            kept = [offer for offer in dict.fromkeys(offers) if offer in unlike.values()]
            return sorted(
                kept, key=lambda it: (fires_empty(plan, crew, it), -kills_added(view, self.draft.orders, crew, it))
            )

        # One of each stage is enough to show what a walk would gain. The map has the rest.
        by_stage = {view.monsters[self._victims(crew, it)[0]].stage: it for it in reversed(best_first(elsewhere))}
        return [self._attack_row(crew, it) for it in best_first([*here, *by_stage.values()])]

    def prospect(self, number: Number) -> str:
        """The chance to kill a monster if those picked attack it, or nothing if they cannot."""
        try:
            draft = drafts.without_faults(self.view, Orders(self.draft.orders | self._attack_orders(number)))
        except InputError:
            return ""
        found = self.odds(aiming.fight_for(self.view, draft, [number]))
        return (
            phrases.chance(found.value.monsters.get(number, PieceOdds()).kill, found.rough)
            if found
            else phrases.AWAITED
        )

    def _victims(self, crew: CrewId, offer: Order) -> list[Number]:
        return aiming.victims(self.view, crew, offer, offer.action) if offer.action else []

    def _likeness(self, crew: CrewId, offer: Order) -> object:
        """Attacks on monsters that are alike, and under the same attacks already, are one choice."""
        view, hit = self.view, self._victims(crew, offer)
        others = monster_hits(view, strikes(view, self.draft.without(crew).orders))
        monsters = tuple(
            (
                replace(view.monsters[n], number=0),
                self.presenter.gauge(view, n),
                *(it.by for it in others if it.monster == n),
            )
            for n in hit
        )
        return type(offer.action), offer.move, monsters

    def _attack_row(self, crew: CrewId, offer: Order) -> Row:
        view, hit, draft = self.view, self._victims(crew, offer), self.draft.with_order(crew, offer)
        row = self._choice(crew, offer, self.presenter.action_clause(view, crew, offer))
        weapon = wields(view, crew, offer) if isinstance(offer.action, Use) else None
        lines = [
            f"From {view.level.ship.name(stands_in(view, crew, offer))}" * (offer.move != self.order(crew).move),
            row.detail,
            f"Hits {wording.pack([view.monsters[number] for number in hit])}" * (len(hit) > 1),
            f"Catches {self.names(caught)}" if (caught := previews.caught_by(view, draft, crew)) else "",
        ]
        if weapon and fires_empty(self.plan, crew, offer):
            return row._replace(note="empty", note_tone=Tone.WARNING, picture=("weapon", weapon), tone=Tone.WARNING)
        note, figures = self._gain(draft, draft.with_order(crew, replace(offer, action=None)), hit)
        detail = "\n".join(filter(None, (*lines, figures)))
        picture = ("weapon", weapon) if weapon else ("icon", "fist")
        return row._replace(detail=detail, note=note, picture=picture, tone=Tone.DANGER if caught else Tone.PLAIN)

    def _gain(self, draft: Orders, without: Orders, hit: Sequence[Number]) -> tuple[str, str]:
        """What the attack adds, and a line about the whole fight. There is always a line, so no row grows later."""
        after, before = (self.odds(aiming.fight_for(self.view, it, hit)) for it in (draft, without))
        if not (after and before):
            return phrases.AWAITED, phrases.AWAITED
        rough = after.rough or before.rough
        now, was = ([found.value.monsters.get(number, PieceOdds()) for number in hit] for found in (after, before))
        gain, best = fsum(it.kill for it in now) - fsum(it.kill for it in was), max(now)
        note = f"{gain:+.1f} kills" if hit[1:] else f"{round(100 * gain):+}%"
        others = phrases.side_odds(best, rough, after.value.fragments(hit))
        return note + "?" * rough, ", ".join(filter(None, (f"{phrases.chance(best.kill, rough)} kill in all", others)))
