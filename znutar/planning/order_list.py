"""The side panel while orders are given: the squad, or all that the picked crew member can do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from game import drafts
from game.decisions import STAND_STILL, Action, Activate, Order, Punch, SelfDestruct, Use
from game.forecast.odds import PieceOdds
from game.model.words import listing
from game.pieces import CrewId, Number
from game.rules.orders import wields
from game.rules.rulebook import rulebook_of
from game.view import View
from znutar.planning import aiming, phrases
from znutar.planning.orders import OrderGiver
from znutar.planning.rows import Row, Tone
from znutar.text import wording
from znutar.text.wording import capital

_MOST_NAMED = 3
_ODDS = (
    "A percentage is the chance of a kill: all the dice on a monster add up, and must reach its Con. "
    "A backfire makes it grow or burst."
)
_OWN_ODDS = "A percentage is the chance of a kill. A backfire makes the monster grow or burst. F1 explains the dice."


def _pack(view: View, numbers: Sequence[Number]) -> str:
    """Counted by stage when there are many, or one row would fill the panel."""
    if len(numbers) <= _MOST_NAMED:
        return listing(view.monsters[number].name for number in numbers)
    stages = Counter(view.monsters[number].stage for number in numbers)
    return listing(wording.counted(count, stage.title(), stage.plural.title()) for stage, count in stages.items())


def _what_it_does(view: View, action: Action) -> str:
    if isinstance(action, SelfDestruct):
        return f"Blows up the ship as turn {view.turn + rulebook_of(view.level).countdown} ends"
    return "A live fence hits monsters, and spares crew" * isinstance(action, Activate)


class OrdersPlanner(OrderGiver):
    def rows(self) -> list[Row]:
        view, picked = self.view, self.picked
        if not picked:
            return [*map(self._summary, self.squad), *phrases.assumed(view)]
        ending = [Row("Back to the crew", action=self.deselect)]
        if any(crew in self.draft.orders for crew in picked):
            ending.insert(0, Row("Cancel the order", action=self.cancel))
        if len(picked) > 1:
            return [Row(f"A group of {len(picked)}", heading=True), *(self._summary(crew) for crew in picked), *ending]
        (crew,) = picked
        order = Row(self._order_text(crew), tone=Tone.GOOD if crew in self.draft.orders else Tone.DIM)
        if crew not in self.draft.orders:
            ending.insert(0, Row("Stand still", action=partial(self.give, {crew: STAND_STILL})))
        actions = list(self._actions(crew))
        if any(row.note for row in actions):
            ending.append(Row(_OWN_ODDS if self.presenter.has_own_dice else _ODDS, tone=Tone.DIM))
            ending += phrases.assumed(view)
        return [phrases.crew_card(self.presenter, view, crew), order, *self._hands(crew), *actions, *ending]

    def _order_text(self, crew: CrewId) -> str:
        if crew not in self.draft.orders:
            return "No order yet"
        text = capital(self.presenter.order_clauses(self.view, crew, self.order(crew)))
        goal = self.game.planning.goals.get(crew)
        on_the_way = goal and goal != self.order(crew).move
        return f"{text}, on the way to {self.view.level.ship.name(goal)}" if goal and on_the_way else text

    def _summary(self, crew: CrewId) -> Row:
        tone = Tone.GOOD if crew in self.draft.orders else Tone.PLAIN
        pick = partial(self.select, [crew])
        return Row(
            phrases.crew_name(self.presenter, self.view, crew),
            self._order_text(crew),
            "",
            ("crew", crew),
            pick,
            tone=tone,
        )

    def _hands(self, crew: CrewId) -> Iterator[Row]:
        view, order = self.view, self.order(crew)
        for kind in dict.fromkeys(self.plan.within_grasp(crew)):
            text, grab = f"Grab {view.level.weapons[kind].name}", partial(self.grab, kind)
            yield Row(text, phrases.weapon_brief(view, kind), "", ("weapon", kind), grab, order.grab == kind)
        if held := view.crew[crew].weapon:
            text = f"Drop {view.level.weapons[held.kind].name}"
            drop = partial(self.amend, crew, replace(order, drop=not order.drop, grab=None))
            yield Row(text, phrases.weapon_brief(view, held.kind), "", ("icon", "drop"), drop, order.drop)

    def _actions(self, crew: CrewId) -> Iterator[Row]:
        view, plan, order = self.view, self.plan, self.order(crew)
        offers = [replace(order, action=action) for action in drafts.action_options(plan, crew, order)]
        # A whole-turn action replaces the rest of the order, so it is on offer whatever has been planned.
        offers += [
            Order(action=action) for action in drafts.action_options(plan, crew, STAND_STILL) if action.whole_turn
        ]
        for action, offer in {offer.action: offer for offer in offers}.items():
            assert action
            chosen = action == order.action
            give = partial(self.amend, crew, replace(order, action=None) if chosen else offer)
            text = capital(self.presenter.action_clause(view, crew, offer))
            draft = self.draft.with_order(crew, offer)
            about = self.presenter.about(view, draft, crew)
            if not isinstance(action, Punch | Use):
                lines = _what_it_does(view, action), about, "Takes the whole turn" * action.whole_turn
                detail = "\n".join(filter(None, lines))
                yield Row(text, detail, "", ("icon", "bolt"), give, chosen)
            elif hit := aiming.victims(view, crew, offer, action):
                found = self.odds(aiming.fight_for(view, draft, hit))
                best = found and max((found.value.monsters.get(n, PieceOdds()) for n in hit), key=lambda its: its.kill)
                rough = bool(found and found.rough)
                # There is always a second line, so that no row moves under the mouse when its figures come.
                others = (phrases.side_odds(best, rough) or "No stun or backfire") if best else phrases.AWAITED
                spread = f"Hits {_pack(view, hit)}. " if len(hit) > 1 else ""
                weapon = wields(view, crew, offer) if isinstance(action, Use) else None
                picture = ("weapon", weapon) if weapon else ("icon", "fist")
                note = phrases.chance(best.kill, rough) if best else phrases.AWAITED
                yield Row(text, f"{about}\n{spread}{others}".strip(), note, picture, give, chosen)
