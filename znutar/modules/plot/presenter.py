"""What the window and reports show of the plot system."""

from collections.abc import Iterable, Sequence
from typing import Any

from game.engine.events import Event
from game.model.level import Level
from game.modules.plot import events as e
from game.modules.plot import state
from game.modules.plot.crew_attacks import PlotShooting
from game.modules.plot.monster_attacks import PlotBiting
from game.modules.plot.roll_terms import dice_group
from game.modules.plot.settings import fighters_of
from game.pieces import CrewId, Monster
from game.tabletop.plot import odds
from game.tabletop.plot.rolls import BestDieRoll
from game.view import DiceGroup, Question, View
from znutar.modules.plot.measures import measures
from znutar.modules.plot.sentences import CHORUSES, SENTENCES, swayed
from znutar.modules.plot.stakes import bite_stakes, shot_stakes
from znutar.text.measures import Measure
from znutar.text.presenter import Bite, DiceResult, Gauge, ModulePresenter, Piece, RollOdds
from znutar.text.stakes import Stakes
from znutar.text.wording import counted

_LOW = 10
"""The rules advise running away from here down."""


def _dice_groups(*rolls: tuple[BestDieRoll, str]) -> tuple[DiceGroup, ...]:
    return tuple(shown for roll, label in rolls if (shown := dice_group(roll, label)).faces)


def _shot_result(shot: e.AttackRoll) -> DiceResult:
    first = shot.marks[0]
    dodge = first.dodge if first.dodge and len(shot.marks) == 1 else BestDieRoll()
    hits = len(shot.struck)
    verdict = "Fumble" if shot.roll.fumbled else "Miss" if not hits else "Hit" if hits == 1 else f"{hits} hits"
    dice = _dice_groups((shot.roll, "Attack"), (dodge, "Dodge"))
    return DiceResult(first.monster.number, dice, f"beat {shot.need}", verdict, True if hits else None)


def _monster_sheet(view: View, monster: Monster) -> list[tuple[str, str]]:
    beast = fighters_of(view.level).settings.monsters[monster.stage]
    lines = [("Plot points", f"{state.monster_points(view, monster)} of {beast.points}")]
    lines.append(("Stats", f"SPE {beast.spe}, CON {beast.con}"))
    if view.level.stages[monster.stage].dice:
        lines.append(("Bite", f"{counted(beast.bite, 'die', 'dice')}, damage {beast.modifier:+}"))
    return lines


def _crew_sheet(view: View, crew: CrewId) -> list[tuple[str, str]]:
    hand = fighters_of(view.level).crew_sheets[crew]
    sheet, held = hand.sheet, view.crew[crew].weapon
    dice = [f"bare hands {hand.abilities[None]}", f"dodge {hand.dodge}", f"run {hand.run}"]
    if held:
        dice.insert(0, f"{view.level.weapons[held.kind].name} {hand.abilities[held.kind]}")
    feelings = (
        f"{stage.plural.title()} are {reaction.feeling} ({swayed(state.sway(view, crew, stage))})"
        for stage, reaction in state.state_of(view).met.get(crew, {}).items()
        if reaction.feeling
    )
    lines = {
        "Plot points": f"{state.points(view, crew)} of {sheet.points}",
        "Dice": ", ".join(dice),
        "Who": ", ".join(filter(None, (sheet.name, sheet.job))),
        "Stats": ", ".join(f"{stat.upper()} {value}" for stat, value in sheet.stats.items()),
        "Skills": ", ".join(f"{skill} {level}" for skill, level in sheet.skills.items()),
        "Shticks": ", ".join((*sheet.shticks, *sheet.bad_shticks)),
        "Armour": str(sheet.armour or ""),
        "Reactions": "; ".join(feelings),
    }
    return [(heading, line) for heading, line in lines.items() if line]


class PlotPresenter(ModulePresenter):
    sentences = SENTENCES
    choruses = CHORUSES

    def measures(self, level: Level) -> Iterable[Measure]:
        return measures()

    def gauge(self, view: View, piece: Piece) -> Gauge | None:
        if isinstance(piece, str):
            points = state.points(view, piece)
            return Gauge("Plot points", points, points <= _LOW)
        monster = view.monsters.get(piece)
        return Gauge("Plot points", state.monster_points(view, monster)) if monster else None

    def sheet(self, view: View, piece: Piece) -> Sequence[tuple[str, str]]:
        if isinstance(piece, str):
            return _crew_sheet(view, piece) if piece in view.crew else ()
        return _monster_sheet(view, view.monsters[piece]) if piece in view.monsters else ()

    def dice_results(self, event: Event, view: View) -> Sequence[DiceResult]:
        match event:
            case e.PlotAttacked(shot):
                return [_shot_result(shot)]
            case e.PlotBitten(crew, _, blow, left) | e.PlotRanAway(crew, _, blow, left):
                dice = _dice_groups((blow.attack, "Bite"), (blow.defence, "Defence"))
                verdict = "Unhurt" if not blow.damage else f"Down to {left}" if left else "Killed"
                return [DiceResult(crew, dice, f"beat {blow.defence.score}", verdict, False if blow.damage else None)]
            case e.PlotMonsterRerolled(monster, roll, left):
                return [
                    DiceResult(monster.number, _dice_groups((roll, "Dodge")), "a last gasp", f"Down to {left}", None)
                ]
            case e.PlotDazed(monster, damage, daze) if daze.roll.faces:
                verdict, good = ("Stunned", True) if event.stunned else ("Awake", None)
                return [DiceResult(monster.number, _dice_groups((daze.roll, "Con")), f"beat {damage}", verdict, good)]
            case e.PlotReacted(crew, _, reaction):
                feeling = str(reaction.feeling).title()
                return [DiceResult(crew, (DiceGroup(reaction.faces, "Reaction"),), "1 or 6", feeling, None)]
        return ()

    def bite(self, event: Event) -> Bite | None:
        if not isinstance(event, e.PlotBitten):
            return None
        return Bite(event.crew, (event.monster,), 0 < event.left <= event.exchange.damage)

    def stakes(self, view: View) -> Stakes | None:
        match view.question:
            case Question(crew=str(crew), fight=PlotShooting(shot=shot)):
                return shot_stakes(view, crew, shot)
            case Question(crew=str(crew), fight=PlotBiting() as fight):
                return bite_stakes(view, crew, fight)
        return None

    def roll_odds(self, event: Event, earlier: Sequence[Event]) -> RollOdds | None:
        """Of the first throw, before any dice are bought."""
        match event:
            case e.PlotAttacked(shot):
                terms = shot.to_hit(shot.marks[0])
                return RollOdds(odds.check(terms.ability, terms.difficulty, against=terms.defence).success, "to hit")
            case e.PlotBitten(_, _, blow, _) | e.PlotRanAway(_, _, blow, _):
                return RollOdds(1 - odds.damage(blow.terms).get(0, 0.0), "hurt", feared=True)
            case e.PlotDazed(_, damage, daze):
                return RollOdds(1 - odds.check(len(daze.roll.faces), damage).success, "stunned")
        return None

    def dice_guide(self, level: Level) -> Sequence[tuple[str, str]]:
        discovery = counted(fighters_of(level).settings.discovery, "point")
        return (
            ("The best die", "Only your best die counts, and a six rolls up to 6 to 11. Ties fail. All ones fumble."),
            (
                "Plot points",
                "The number on a token is its life, so wounds last. One point also buys one new die after a miss or a "
                "bite, and the new die stands. The odds shown follow your standing answer.",
            ),
            (
                "Attacks",
                "Beat the monster's dodge, and for a shot the range too: 3, 5 or 7. Damage is your roll, plus the "
                f"weapon's dice or your STR, less the dodge and its Con. Revealing a weapon earns {discovery}.",
            ),
            ("Running away", "Leaving awake monsters lets the fiercest bite at you. It may hurt, but it never kills."),
            ("Reactions", "The first sight of each stage may move a crew member, for better or worse. See his sheet."),
        )

    def json(self, view: View) -> dict[str, Any]:
        crew = {who: state.points(view, who) for who in view.crew}
        monsters = {str(number): state.monster_points(view, monster) for number, monster in view.monsters.items()}
        return {"plot_points": {"crew": crew, "monsters": monsters}}
