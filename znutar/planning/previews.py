"""What a click would do, for the player who only points."""

from collections.abc import Iterator, Mapping, Sequence

from game import drafts
from game.decisions import Decision, Order, Orders
from game.forecast.odds import PieceOdds
from game.model.level import Hits
from game.model.words import listing
from game.pieces import AreaId, CrewId, Number
from game.rules.orders import Plan, stands_in
from game.rules.strikes import crew_caught, strikes
from game.view import View
from znutar.planning import aiming, phrases
from znutar.planning.marks import Blast, Preview
from znutar.planning.planner import Planner
from znutar.planning.rows import Row, Tone
from znutar.planning.tokens import crew_key
from znutar.text.wording import capital

_MOST_LISTED = 4


def caught_by(view: View, draft: Orders, crew: CrewId) -> list[CrewId]:
    """The friends whom his own attack would hurt, where the draft leaves them."""
    areas = {who: stands_in(view, who, draft.orders.get(who, Order())) for who in view.crew}
    return [who for strike in strikes(view, {crew: draft.orders[crew]}) for who in crew_caught(view, strike, areas)]


def blasts(view: View, draft: Orders, crew: Sequence[CrewId]) -> list[Blast]:
    """Of their attacks that hit more than one monster."""
    found = []
    for strike in strikes(view, {one: draft.orders[one] for one in crew}):
        if strike.weapon and ((stats := view.level.weapons[strike.weapon]).on_crew or stats.hits is not Hits.ONE):
            filled = view.level.ship.section[strike.target] if stats.on_crew else ()
            areas = dict.fromkeys((*view.level.blast(strike.weapon, strike.target), *filled))
            found.append(Blast(list(areas), [crew_key(who) for who in caught_by(view, draft, strike.crew)]))
    return found


def preview(
    planner: Planner, draft: Orders, orders: Mapping[CrewId, Order], area: AreaId, monster: Number | None = None
) -> Preview:
    """Of `draft` with `orders` added."""
    view, after = planner.view, drafts.without_faults(planner.view, Orders({**draft.orders, **orders}))
    crew, plan = [one for one in orders if one in after.orders], Plan(view, after)
    lines = [*_attack_lines(planner, after, crew, monster)] if monster else []
    lines += danger_lines(planner, after, {one: stands_in(view, one, orders[one]) for one in crew})
    walks = [path for one in crew if (path := plan.path(one, stands_in(view, one, orders[one])))]
    return Preview(area, lines, walks, blasts(view, after, crew))


def _attack_lines(planner: Planner, draft: Orders, crew: list[CrewId], monster: Number) -> Iterator[Row]:
    view, name = planner.view, planner.view.monsters[monster].name
    if len(crew) == 1 and planner.selected:
        yield Row(capital(planner.presenter.action_clause(view, crew[0], draft.orders[crew[0]])), heading=True)
    else:
        yield Row(f"Send {len(crew) if crew[1:] else view.name(crew[0])} against {name}", heading=True)
    found = planner.odds(aiming.fight_for(view, draft, [monster]), urgent=True)
    odds = found.value.monsters.get(monster, PieceOdds()) if found else None
    kill = phrases.chance(odds.kill, found.rough) if found and odds else phrases.AWAITED
    yield Row(f"Chance to kill {name}", note=kill, picture=("icon", "skull"), note_tone=Tone.GOOD)
    if found and odds and (more := phrases.side_odds(odds, found.rough, found.value.fragments(view.monsters))):
        yield Row(capital(more), tone=Tone.WARNING if odds.backfire else Tone.INFO)
    if caught := dict.fromkeys(who for one in crew for who in caught_by(view, draft, one)):
        yield Row(f"Catches {listing(map(view.name, caught))}", picture=("icon", "warning"), tone=Tone.DANGER)


def danger_lines(planner: Planner, draft: Decision, areas: Mapping[CrewId, AreaId]) -> Iterator[Row]:
    view, found = planner.view, planner.danger(draft, urgent=True)
    dies = found.value.dies if found else {}
    for crew in sorted(areas, key=lambda crew: -dies.get(crew, 0) * (len(areas) > _MOST_LISTED))[:_MOST_LISTED]:
        text = f"Danger to {view.name(crew)} in {view.level.ship.name(areas[crew])}"
        note = phrases.chance(dies.get(crew, 0), found.rough) if found else phrases.AWAITED
        yield Row(text, note=note, picture=("icon", "bite"), note_tone=phrases.danger_tone(dies.get(crew, 0)))
    if len(areas) > _MOST_LISTED:
        yield Row(f"And {len(areas) - _MOST_LISTED} more, in less danger", tone=Tone.DIM)
