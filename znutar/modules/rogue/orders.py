"""The rogue system's actions, as written orders."""

from game.decisions import Action, Order
from game.modules.rogue.actions import RogueBlast, RogueFetch, RogueHeal, RogueSense, RogueSuggest
from game.pieces import CrewId
from game.rules.orders import stands_in
from znutar.mail.actions import check_held
from znutar.mail.names import Names, UnreadableError, Words
from znutar.mail.verbs import Verb
from znutar.text.wording import Clauses


def _read_heal(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    return RogueHeal(crew if list(words) in ([], ["self"], ["himself"], ["herself"]) else names.crew(words))


def _read_sense(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    if list(words) not in ([], ["weapon"], ["it"]):
        check_held(names, crew, order, words)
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


CLAUSES: Clauses = {
    RogueHeal: lambda it, view: f"heal {view.name(it.crew)}",
    RogueBlast: lambda it, view: f"blast {view.monsters[it.monster].name}",
    RogueSuggest: lambda it, view: f"suggest {view.monsters[it.monster].name}",
    RogueSense: lambda it, view: "sense weapon",
    RogueFetch: lambda it, view: f"fetch {view.level.weapons[it.weapon].name} from {view.level.ship.name(it.area)}",
}
VERBS = {
    "heal": Verb(_read_heal),
    "blast": Verb(lambda names, crew, order, words: RogueBlast(names.monster(words).number)),
    "suggest": Verb(lambda names, crew, order, words: RogueSuggest(names.monster(words).number), ("turn aside",)),
    "sense": Verb(_read_sense, ("psychometry",)),
    "fetch": Verb(_read_fetch),
}
