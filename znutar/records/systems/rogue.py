"""The `rogue` system in words: its panel, its events and its written orders."""

from collections.abc import Sequence
from typing import Any

from game.cautions import percent
from game.decisions import Action, Order
from game.events import Event
from game.level import Level
from game.pieces import CrewId, Monster
from game.rules.orders import stands_in
from game.systems.rogue.aboard import events as e
from game.systems.rogue.aboard import state, trials
from game.systems.rogue.aboard.actions import RogueBlast, RogueFetch, RogueHeal, RogueSense, RogueSuggest
from game.systems.rogue.aboard.bout import handfuls
from game.systems.rogue.aboard.events import Purpose
from game.systems.rogue.aboard.figures import figures_of, sheets_of
from game.systems.rogue.aboard.state import Omen
from game.systems.rogue.combat import DAMAGE
from game.systems.rogue.rolls import Roll, chance
from game.systems.rogue.sheet import Attribute
from game.view import View
from znutar.records import wording
from znutar.records.orders import crew as crew_orders
from znutar.records.orders import verbs
from znutar.records.orders.names import Names, UnreadableError, Words
from znutar.records.systems import Gauge, Panel, Piece, Throw

OMENS = {Omen.HELPS: "would help the crew", Omen.HARMS: "would help the monsters", Omen.NEITHER: "would do nothing"}
_VERDICTS = {Purpose.ATTACK: ("miss", "hit"), Purpose.DEFEND: ("bitten", "safe"), Purpose.DODGE: ("caught", "clear")}
_DEEDS = {
    Purpose.ATTACK: "rolls to hit",
    Purpose.DEFEND: "fends off",
    Purpose.DODGE: "dives from friendly fire",
    Purpose.HEAL: "opens a med kit",
    Purpose.BLAST: "aims a psychic blast at",
    Purpose.PSYCHOMETRY: "tries Psychometry",
    Purpose.TELEKINESIS: "tries Telekinesis",
    Purpose.SUGGESTION: "tries Suggestion on",
}


def _sum(faces: Sequence[int], bonus: int) -> str:
    return f"{'+'.join(map(str, faces))}{f' ({bonus:+})' if bonus else ''} = {sum(faces) + bonus}"


def dice(roll: Roll) -> str:
    own = _sum(roll.faces, roll.trial.bonus)
    if roll.their_faces:
        return f"{own} against {_sum(roll.their_faces, roll.trial.against)}"
    return f"{own}, needing {roll.need}"


def _verdict(event: e.RogueRolled) -> str:
    return _VERDICTS.get(event.purpose, ("failure", "success"))[event.roll.success]


def _who(event: Any, level: Level) -> str:
    return level.crew[event.crew].name


def _rolled(event: e.RogueRolled, level: Level) -> str:
    foe = f" {event.monster.name}" if event.monster else ""
    return f"{_who(event, level)} {_DEEDS[event.purpose]}{foe}: {dice(event.roll)}: {_verdict(event)}."


def _wounded(event: e.RogueWounded, level: Level) -> str:
    armour = f" (armour stops {event.absorbed})" if event.absorbed else ""
    return f"{_who(event, level)} loses {event.damage} HP{armour}, and has {event.health} left."


wording.SENTENCES |= {
    e.RogueRolled: _rolled,
    e.RogueRanged: lambda it, level: f"{_who(it, level)} {'takes aim' if it.aimed else 'is'} at {it.distance} range.",
    e.RogueCovered: lambda it, _: f"A hatch gives {it.monster.name} cover.",
    e.RogueLuckUsed: lambda it, level: f"{_who(it, level)} uses luck, and rolls again.",
    e.RogueJinxed: lambda it, level: f"Bad luck! {_who(it, level)} fails after all.",
    e.RogueMonsterHurt: lambda it, _: f"{it.monster.name} takes {it.damage} damage, and has {it.health} HP left.",
    e.RogueMonsterDazed: lambda it, _: (
        f"{it.monster.name} takes {it.damage} non-lethal damage, "
        f"and {f'has {it.health} HP left' if it.health else 'is stunned'}."
    ),
    e.RogueWounded: _wounded,
    e.RogueSlowed: lambda it, level: f"Wounds slow {_who(it, level)} to a move of {it.allowance}.",
    e.RogueFell: lambda it, level: f"{_who(it, level)} falls unconscious.",
    e.RogueFinishedOff: lambda it, level: (
        f"{it.monster.name if it.monster else 'Friendly fire'} finishes off {_who(it, level)}."
    ),
    e.RogueHealed: lambda it, level: f"{level.crew[it.by].name}'s med kit brings {_who(it, level)} to {it.health} HP.",
    e.RogueNursed: lambda it, level: f"The Sick Bay brings {_who(it, level)} to {it.health} HP.",
    e.RogueRevived: lambda it, level: f"{_who(it, level)} comes round.",
    e.RogueRestocked: lambda it, level: f"{_who(it, level)} stocks up, to {wording.counted(it.kits, 'med kit')}.",
    e.RoguePushed: lambda it, level: f"{_who(it, level)} has pushed a failed power, and pays for it.",
    e.RogueBlasted: lambda it, level: f"{_who(it, level)}'s blast strikes {it.monster.name}.",
    e.RogueSensed: lambda it, level: (
        f"{_who(it, level)} senses that the {level.weapons[it.weapon].name} {OMENS[it.omen]}."
    ),
    e.RogueFetched: lambda it, level: (
        f"The {level.weapons[it.weapon].name} floats from {level.ship.name(it.area)} to {_who(it, level)}."
    ),
    e.RogueTurnedAside: lambda it, level: f"{_who(it, level)} turns {it.monster.name} aside.",
}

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


def _monster_sheet(view: View, monster: Monster) -> list[tuple[str, str]]:
    beast = figures_of(view.level).monsters[monster.stage]
    lines = [
        ("Hit points", f"{state.monster_health(view, monster)} of {beast.hit_points}"),
        ("Attributes", f"Fighting {beast.fighting:+}, Empathy {beast.empathy:+}"),
    ]
    lines += [("Bite", f"{beast.bite}, {DAMAGE[beast.bite]} damage")] if view.level.stages[monster.stage].dice else []
    return lines + ([("Hide", f"stops {beast.protection}")] if beast.protection else [])


def _crew_sheet(view: View, crew: CrewId) -> list[tuple[str, str]]:
    sheet, left = sheets_of(view.level)[crew], state.health(view, crew)
    summary = f"{left} of {sheet.hit_points} HP{'' if left else ', unconscious'}, luck {state.luck_left(view, crew)}"
    lines = [
        (sheet.archetype.title(), summary),
        ("Attributes", ", ".join(f"{it.title()} {sheet.attributes[it]:+}" for it in Attribute)),
    ]
    if sheet.name != view.name(crew):
        lines.append(("Played by", sheet.name))
    if stops := state.protection(view, crew, modern=False):
        lines.append(("Armour", f"{sheet.armour}, stops {stops}"))
    if sheet.power:
        failed = state.condition(view, crew).power_failed
        lines.append(("Power", f"{sheet.power}{', failed: each try now costs 1 HP' * failed}"))
    if kits := state.kits(view, crew):
        lines.append(("Med kits", str(kits)))
    held = view.crew[crew].weapon
    for weapon, omen in state.state_of(view).weapons.items():
        if weapon not in view.known and (sheet.power == "psychometry" or (held and held.kind == weapon)):
            lines.append(("Sensed", f"the {view.level.weapons[weapon].name} {OMENS[omen]}"))
    return lines


class RoguePanel(Panel):
    def gauge(self, view: View, piece: Piece) -> Gauge | None:
        if isinstance(piece, str):
            left = state.health(view, piece)
            return Gauge("HP", left, 2 * left <= sheets_of(view.level)[piece].hit_points)
        wounded = piece in view.monsters and state.state_of(view).monster_wounds.get(piece)
        return Gauge("HP", state.monster_health(view, view.monsters[piece])) if wounded else None

    def sheet(self, view: View, piece: Piece) -> Sequence[tuple[str, str]]:
        if isinstance(piece, str):
            return _crew_sheet(view, piece) if piece in view.crew else ()
        return _monster_sheet(view, view.monsters[piece]) if piece in view.monsters else ()

    def throws(self, event: Event, view: View) -> Sequence[Throw]:
        if not isinstance(event, e.RogueRolled):
            return ()
        roll = event.roll
        return [Throw(event.crew, handfuls(roll), f"{roll.total}, needing {roll.need}", _verdict(event), roll.success)]

    def about(self, view: View, crew: CrewId, action: Action) -> str:
        foe: Monster | None
        match action:
            case RogueHeal():
                return f"{percent(chance(trials.heal(view, crew)))} to restore 1 HP, using up a med kit"
            case RogueBlast(number):
                foe, does = view.monsters[number], f"do {sheets_of(view.level)[crew].attributes.empathy} damage"
            case RogueSuggest(number):
                foe, does = view.monsters[number], "send it away from the crew"
            case RogueSense():
                foe, does = None, "learn whether his weapon helps or harms"
            case RogueFetch():
                foe, does = None, "bring it to hand"
            case _:
                return ""
        price = ", at a cost of 1 HP" * state.condition(view, crew).power_failed
        return f"{percent(chance(trials.power(view, crew, foe)))} to {does}{price}"

    def guide(self, level: Level) -> Sequence[tuple[str, str]]:
        return _GUIDE

    def json(self, view: View) -> dict[str, Any]:
        crew = {
            who: {
                "hit_points": state.health(view, who),
                "luck": state.luck_left(view, who),
                "kits": state.kits(view, who),
                "power": sheets_of(view.level)[who].power,
                "power_failed": state.condition(view, who).power_failed,
            }
            for who in view.crew
        }
        monsters = {str(number): {"hit_points": state.monster_health(view, it)} for number, it in view.monsters.items()}
        return {"rogue": {"crew": crew, "monsters": monsters, "omens": state.state_of(view).weapons}}


_GUIDE = (
    (
        "Contests",
        "Both sides roll two dice and add Fighting, and the attacker must come out ahead. Distance hinders a shot, "
        "a hatch is cover, and standing still to shoot is aiming. A miss reveals nothing about a weapon.",
    ),
    (
        "Damage",
        "Dice to kill become damage of class L, M, V or X: 2, 3, 4 or 8, less armour. A monster dies at no hit points. "
        "Dice to stun do the same damage, but only knock it out.",
    ),
    (
        "Wounds",
        "Wounds last, and slow the crew. At no hit points a crew member lies unconscious, and the next bite kills. "
        "A med kit or a turn in the Sick Bay gives a point back. The Sick Bay also hands out kits.",
    ),
    ("Luck", "After seeing a roll fail, a crew member may roll his own dice again: once a game for each level."),
    (
        "Psionics",
        "Psychometry tells whether a weapon helps, Blast wounds, Telekinesis fetches a weapon and Suggestion sends a "
        "monster away. Once a power has failed, each try costs a hit point, until a turn in the Sick Bay.",
    ),
)
PANEL = RoguePanel()
