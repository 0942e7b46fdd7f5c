"""The rogue system's actions, as written orders."""

from game.decisions import Action, Order
from game.modules.rogue.actions import RogueBlast, RogueFetch, RogueHeal, RogueSense, RogueSuggest
from game.pieces import CrewId
from game.rules.orders import stands_in
from znutar.records import wording
from znutar.records.orders import crew as crew_orders
from znutar.records.orders import verbs
from znutar.records.orders.names import Names, UnreadableError, Words

_clause = wording.action_clause.register
_clause(RogueHeal, lambda it, view: f"heal {view.name(it.crew)}")
_clause(RogueBlast, lambda it, view: f"blast {view.monsters[it.monster].name}")
_clause(RogueSuggest, lambda it, view: f"suggest {view.monsters[it.monster].name}")
_clause(RogueSense, lambda it, view: "sense weapon")
_clause(RogueFetch, lambda it, view: f"fetch {view.level.weapons[it.weapon].name} from {view.level.ship.name(it.area)}")


def _read_heal(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    return RogueHeal(crew if list(words) in ([], ["self"], ["himself"], ["herself"]) else names.crew(words))


def _read_sense(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    if list(words) not in ([], ["weapon"], ["it"]):
        crew_orders.check_held(names, crew, order, words)
    return RogueSense()


def _read_fetch(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    """Without `from AREA`, it is the nearest one in another area."""
    if "from" in words:
        join = words.index("from")
        return RogueFetch(names.weapon(words[:join]), names.area(words[join + 1 :]))
    view, weapon = names.view, names.weapon(words)
    steps = view.level.ship.distance[stands_in(view, crew, order)]
    areas = [area for area, lying in view.floor.items() if steps[area] and any(it.kind == weapon for it in lying)]
    if not areas:
        raise UnreadableError(f"no {view.level.weapons[weapon].name} lies in another area")
    return RogueFetch(weapon, min(areas, key=steps.__getitem__))


verbs.SYNONYMS |= {"heal": (), "blast": (), "suggest": ("turn aside",), "sense": ("psychometry",), "fetch": ()}
crew_orders.ACTIONS |= {
    "heal": _read_heal,
    "blast": lambda names, crew, order, words: RogueBlast(names.monster(words).number),
    "suggest": lambda names, crew, order, words: RogueSuggest(names.monster(words).number),
    "sense": _read_sense,
    "fetch": _read_fetch,
}
