"""What the window and reports show of the rogue system."""

from collections.abc import Iterable, Sequence
from typing import Any

from game.decisions import Action
from game.engine.events import Event
from game.model.level import Level
from game.modules.rogue import events as e
from game.modules.rogue import roll_terms, state
from game.modules.rogue.actions import RogueBlast, RogueFetch, RogueHeal, RogueSense, RogueSuggest
from game.modules.rogue.roll_sequence import LUCK, RogueRollsUnderWay, dice_groups
from game.modules.rogue.settings import settings_of, sheets_of
from game.pieces import CrewId, Monster, Weapon, WeaponId
from game.tabletop.rogue.combat import DAMAGE
from game.tabletop.rogue.rolls import Trial, chance
from game.tabletop.rogue.sheet import Attribute
from game.view import Question, View
from znutar.modules.rogue.measures import measures
from znutar.modules.rogue.orders import CLAUSES
from znutar.modules.rogue.sentences import OMENS, SENTENCES, verdict
from znutar.modules.rogue.stakes import luck_stakes
from znutar.text.knowledge import Knowledge, WeaponFacts
from znutar.text.measures import Measure
from znutar.text.presenter import Bite, DiceResult, Gauge, ModulePresenter, Piece, RollOdds, chance_by_answer
from znutar.text.stakes import Stakes

_SIGNS = {state.Omen.HELPS: "good", state.Omen.HARMS: "harmful", state.Omen.NEITHER: "useless"}


def _monster_sheet(view: View, monster: Monster) -> list[tuple[str, str]]:
    beast = settings_of(view.level).monsters[monster.stage]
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


def _chance(view: View, crew: CrewId, trial: Trial) -> str:
    if sheets_of(view.level)[crew].bad_luck_due and not state.condition(view, crew).luck_spent:
        return "0% (bad luck takes his first success)"
    lucky = chance(trial, max(0, state.luck_left(view, crew)))
    return chance_by_answer(view.standing_answer(LUCK, view.owners[crew]), chance(trial), lucky, "luck")


class RoguePresenter(ModulePresenter):
    sentences = SENTENCES
    clauses = CLAUSES

    def measures(self, level: Level) -> Iterable[Measure]:
        return measures()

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

    def weapon_facts(self, view: View, kind: WeaponId, piece: Weapon | None, facts: WeaponFacts) -> WeaponFacts:
        if kind in view.known or not (omen := state.state_of(view).weapons.get(kind)):
            return facts
        return WeaponFacts(Knowledge.SENSED, f"sensed: {_SIGNS[omen]}", f"Psychometry says that it {OMENS[omen]}.")

    def dice_results(self, event: Event, view: View) -> Sequence[DiceResult]:
        if not isinstance(event, e.RogueRolled):
            return ()
        roll = event.roll
        return [
            DiceResult(
                event.crew, dice_groups(roll), f"{roll.total}, needing {roll.need}", verdict(event), roll.success
            )
        ]

    def bite(self, event: Event) -> Bite | None:
        if not (isinstance(event, e.RogueRolled) and event.purpose is e.Purpose.DEFEND and event.monster):
            return None
        roll = event.roll
        return Bite(event.crew, (event.monster,), roll.success and abs(roll.total - roll.need) <= 1)

    def roll_odds(self, event: Event, earlier: Sequence[Event]) -> RollOdds | None:
        if not isinstance(event, e.RogueRolled):
            return None
        # Under luck the opponent's dice stand, and have been seen.
        again = earlier and isinstance(earlier[-1], e.RogueLuckUsed)
        return RollOdds(event.roll.second_chance if again else chance(event.roll.trial), event.purpose)

    def about(self, view: View, crew: CrewId, action: Action) -> str:
        foe: Monster | None
        match action:
            case RogueHeal():
                return f"{_chance(view, crew, roll_terms.heal(view, crew))} to restore 1 HP, using up a med kit"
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
        return f"{_chance(view, crew, roll_terms.power(view, crew, foe))} to {does}{price}"

    def stakes(self, view: View) -> Stakes | None:
        match view.question:
            case Question(fight=RogueRollsUnderWay(attempts)):
                return luck_stakes(view, attempts[0])
        return None

    def dice_guide(self, level: Level) -> Sequence[tuple[str, str]]:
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
