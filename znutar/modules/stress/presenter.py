"""Stress on the tokens, the crew's sheets, and the dice as the window shows them."""

from collections.abc import Iterable, Sequence
from typing import Any

from game.chance import chance_to_reach
from game.decisions import Action, Use
from game.engine.events import Event
from game.model.level import Level
from game.model.words import percent
from game.modules.stress import actions, events
from game.modules.stress.roll_sequence import PUSH, StressRollsUnderWay, dice_groups
from game.modules.stress.roll_terms import task_of
from game.modules.stress.settings import settings_of
from game.modules.stress.state import condition, feels_stress, is_empty, sheet_of, state_of
from game.pieces import CrewId, Weapon, WeaponId
from game.tabletop.stress import odds
from game.tabletop.stress.panic import CANCELS, STEADY, Panic
from game.tabletop.stress.rolls import Check
from game.tabletop.stress.sheet import Sheet, Talent
from game.tabletop.stress.skills import COMBAT
from game.view import DiceGroup, Question, View
from znutar.modules.stress.measures import measures
from znutar.modules.stress.orders import CLAUSES
from znutar.modules.stress.sentences import SENTENCES, sixes
from znutar.modules.stress.stakes import push_stakes
from znutar.text.knowledge import Knowledge, WeaponFacts
from znutar.text.measures import Measure
from znutar.text.presenter import DiceResult, Gauge, ModulePresenter, Piece, RollOdds, chance_by_answer
from znutar.text.stakes import Stakes
from znutar.text.wording import counted

_ALARMING = CANCELS - 6
"""From this stress on, a panic roll can cancel an action."""


def _talent(name: str, talent: Talent) -> str:
    gift = "a second push" if talent.second_push else f"+{talent.bonus}"
    return f"{name.replace('_', ' ').title()}: {gift} in {talent.skill.label}"


def _summary(sheet: Sheet) -> str:
    close, ranged = (sheet.check(skill).pool[0] for skill in COMBAT)
    return f"close {close}, ranged {ranged}" + f", panic: {sheet.panic}" * bool(sheet.panic)


def _chance(view: View, crew: CrewId) -> str:
    if not (task := task_of(view, crew)):
        return percent(0)
    once, pushed = (odds.chances(check).net for check in (task.check._replace(pushes=0), task.check))
    return chance_by_answer(view.standing_answer(PUSH, view.owners[crew]), once, pushed, "a push")


class StressPresenter(ModulePresenter):
    sentences = SENTENCES
    clauses = CLAUSES

    def measures(self, level: Level) -> Iterable[Measure]:
        return measures()

    def gauge(self, view: View, piece: Piece) -> Gauge | None:
        if not isinstance(piece, str) or not feels_stress(view, piece):
            return None
        nerves = condition(view, piece)
        return Gauge("Stress", nerves.stress, nerves.stress >= _ALARMING or nerves.panic is not None)

    def sheet(self, view: View, piece: Piece) -> Sequence[tuple[str, str]]:
        if not isinstance(piece, str):
            monster = view.monsters.get(piece)
            alertness = settings_of(view.level).alertness.get(monster.stage, 0) if monster else 0
            return [("Alertness", f"{counted(alertness, 'die', 'dice')} against a sneak")] if alertness else []
        sheet, member = sheet_of(view, piece), view.crew.get(piece)
        skills = sorted(sheet.skills.items(), key=lambda pair: -pair[1])
        lines = [
            ("Dice", _summary(sheet)),
            ("Stress", "None: an android, who cannot push" if sheet.android else str(sheet.stress)),
            ("Played by", sheet.name if sheet.name != view.name(piece) else ""),
            ("Weapon", "Empty, until he reloads" if member and is_empty(view, member.weapon) else ""),
            ("Attributes", ", ".join(f"{key.label} {score}" for key, score in sheet.attributes.items())),
            ("Skills", ", ".join(f"{skill.label} {level}" for skill, level in skills if level)),
            ("Talents", "; ".join(_talent(*talent) for talent in sheet.talents.items())),
            ("Stunts", ", then ".join(stunt.label.lower() for stunt in sheet.stunts)),
        ]
        return [line for line in lines if line[1]]

    def weapon_facts(self, view: View, kind: WeaponId, piece: Weapon | None, facts: WeaponFacts) -> WeaponFacts:
        if not is_empty(view, piece):
            return facts
        remark = f"A 1 on a stress die ran it dry. Its holder can reload it, as his action. Loaded: {facts}"
        return WeaponFacts(Knowledge.EMPTY, "empty", remark)

    def dice_results(self, event: Event, view: View) -> Sequence[DiceResult]:
        match event:
            case events.StressRolled(crew, skill, roll) | events.StressPushed(crew, skill, roll):
                verdict = sixes(roll) + ", panic!" * roll.panic_due
                pushed = ", pushed" * isinstance(event, events.StressPushed)
                return [DiceResult(crew, dice_groups(roll), f"{skill.label}{pushed}", verdict, roll.sixes > 0)]
            case events.StressPanicRolled(crew, panic_roll):
                die, holds = DiceGroup((panic_roll.face,), "panic", True), panic_roll.panic is Panic.HOLD
                return [
                    DiceResult(crew, (die,), f"+{panic_roll.stress}, {STEADY} or less", str(panic_roll.panic), holds)
                ]
            case events.StressLashedOut(crew, _, faces, need):
                hurt = sum(faces) >= need
                return [
                    DiceResult(
                        crew, (DiceGroup(faces),), str(need), *(("out cold", False) if hurt else ("unhurt", None))
                    )
                ]
        return ()

    def roll_odds(self, event: Event, earlier: Sequence[Event]) -> RollOdds | None:
        match event:
            case events.StressRolled(_, _, roll):
                check = Check(len(roll.base), len(roll.stress_dice), pushes=0, against=len(roll.against))
                return RollOdds(odds.chances(check).success, "to succeed")
            case events.StressPushed(crew, _, roll):
                thrown = (it for it in reversed(earlier) if isinstance(it, events.StressRolled | events.StressPushed))
                if (last := next(thrown, None)) and last.crew == crew:
                    kept = (*last.roll.base, *last.roll.stress_dice).count(6)
                    check = Check(len(roll.base) + len(roll.stress_dice) - kept, pushes=0)
                    need = 1 + last.roll.against.count(6) - kept
                    return RollOdds(odds.chances(check, need).success if need > 0 else 1.0, "to succeed")
            case events.StressPanicRolled(_, panic_roll):
                return RollOdds(chance_to_reach(1, STEADY + 1 - panic_roll.stress), "to panic", feared=True)
            case events.StressLashedOut(_, _, faces, need):
                return RollOdds(chance_to_reach(len(faces), need), "out cold", feared=True)
        return None

    def about(self, view: View, crew: CrewId, action: Action) -> str:
        match action:
            case actions.StressHelp(mate):
                return f"One more die for {view.name(mate)}'s roll"
            case actions.StressCommand():
                return f"Command ends the panic: {_chance(view, crew)}"
            case actions.StressTreat():
                return f"Medical Aid wakes him: {_chance(view, crew)}"
            case actions.StressSneak():
                return f"Mobility gets him past: {_chance(view, crew)}"
            case actions.StressReload():
                return "Fill the empty magazine"
            case Use() if is_empty(view, view.crew[crew].weapon):
                return "His weapon is empty, so he only reloads it"
        return ""

    def stakes(self, view: View) -> Stakes | None:
        match view.question:
            case Question(crew=str(crew), fight=StressRollsUnderWay(roll)):
                return push_stakes(view, crew, roll)
        return None

    def dice_guide(self, level: Level) -> Sequence[tuple[str, str]]:
        numbers = settings_of(level)
        return [
            (
                "Rolling",
                "An attack rolls attribute plus skill, with dice for the weapon and fewer at long range. One six hits. "
                "A miss does nothing, and reveals nothing. Each spare six buys a stunt: damage, a knock-down or a push "
                "back, in the order on his sheet.",
            ),
            (
                "Pushing",
                "He may push a failure: he gains a point of stress, and rolls all but the sixes again. Each point "
                "of stress adds a stress die to every roll. An android has no stress, and cannot push.",
            ),
            (
                "Panic",
                f"A 1 on a stress die forbids a push, empties a magazine and rolls a die plus stress. Up to {STEADY} "
                f"he holds. From {CANCELS} the action fails too, and he may freeze, scream, flee or worse.",
            ),
            (
                "Stress",
                f"Seeing a mate eaten adds {numbers.horror}. A turn without a roll, and with no waking monster in his "
                f"area, takes off {numbers.quiet_relief}.",
            ),
            (
                "Other actions",
                "Up to three mates in his area can help, for a die each. Command ends a panic, Medical Aid wakes the "
                f"gassed, and Mobility sneaks past monsters. A fence takes {numbers.fence_skill.label}, and the "
                f"self-destruct {numbers.self_destruct_skill.label}. Reloading takes an action.",
            ),
        ]

    def json(self, view: View) -> dict[str, Any]:
        nerves = {crew: condition(view, crew) for crew in view.crew}
        crew = {
            who: {"stress": state.stress, "panic": state.panic, "weapon_empty": is_empty(view, view.crew[who].weapon)}
            for who, state in nerves.items()
        }
        return {"stress": {"crew": crew, "empty_weapons": list(state_of(view).empty)}}
