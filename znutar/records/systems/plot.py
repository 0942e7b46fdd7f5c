"""The `plot` system in words. It adds no action: running away is a move, and `reroll:` is a standing order."""

from collections.abc import Sequence
from typing import Any

from game.events import Event
from game.level import Level
from game.pieces import CrewId, Monster
from game.systems.plot.aboard import events as e
from game.systems.plot.aboard import ledger
from game.systems.plot.aboard.asking import handful
from game.systems.plot.aboard.muster import muster_of
from game.systems.plot.aboard.numbers import Sway
from game.systems.plot.combat import Daze, Exchange
from game.systems.plot.rolls import Roll
from game.view import Handful, View
from znutar.records import wording
from znutar.records.systems import Gauge, Panel, Piece, Throw
from znutar.records.wording import counted

_LOW = 10
"""The rules advise running away from here down."""


def rolled(roll: Roll) -> str:
    """Such as `4 (2 4)`, or `9 (2 4, then 9)` after a re-roll."""
    handfuls = [" ".join(map(str, faces)) or "no dice" for faces in (roll.faces, *roll.rerolls)]
    plain = len(roll.faces) == 1 and not roll.rerolls
    return str(roll.score) if plain else f"{roll.score} ({', then '.join(handfuls)})"


def sum_of_damage(exchange: Exchange) -> str:
    terms = exchange.terms
    sums = f"{exchange.attack.score} {terms.modifier:+} weapon -{exchange.defence.score} defence -{terms.soak} soak"
    return f"{exchange.damage} damage ({sums})"


def dazed(daze: Daze) -> str:
    if daze.knocked_out:
        return "knocked out"
    return f"Con rolls {rolled(daze.roll)}: {'stunned' if daze.rounds else 'shrugged off'}"


def _left(points: int) -> str:
    return f"{counted(points, 'plot point')} left"


def _attacked(event: e.PlotAttacked, level: Level) -> str:
    shot = event.shot
    fence = shot.weapon and level.weapons[shot.weapon].is_fence
    who = level.crew[shot.crew].name if shot.crew and not fence else "The fence"
    marks = (
        f"{'hits' if mark in shot.struck else 'misses'} {mark.monster.name}"
        + (f", which dodges with {rolled(mark.dodge)}" if mark.dodge and mark.dodge.faces else "")
        for mark in shot.marks
    )
    against = f" against difficulty {shot.difficulty}" if shot.difficulty else ""
    return f"{who} rolls {rolled(shot.roll)}{against}, and {'; '.join(marks)}."


def _bitten(event: e.PlotBitten | e.PlotRanAway, level: Level) -> str:
    exchange, name, monster = event.exchange, level.crew[event.crew].name, event.monster.name
    what = f"{monster} attacks {name}" if isinstance(event, e.PlotBitten) else f"{name} runs from {monster}"
    outcome = f"{sum_of_damage(exchange)}, {_left(event.left)}" if exchange.damage else "unhurt"
    return f"{what}: a bite of {rolled(exchange.attack)} against {rolled(exchange.defence)}: {outcome}."


def _reacted(event: e.PlotReacted, level: Level) -> str:
    reaction = event.reaction
    sway = muster_of(level).numbers.sway(reaction)
    return (
        f"{level.crew[event.crew].name} finds {event.stage.plural.title()} {reaction.feeling}, at strength "
        f"{reaction.strength} (rolled {' '.join(map(str, reaction.faces))}): {_swayed(sway)}."
    )


def _swayed(sway: Sway) -> str:
    parts = {"plot points": sway.points, "attack": sway.attack, "defence": sway.defence, "damage": sway.damage}
    return ", ".join(f"{change:+} {what}" for what, change in parts.items() if change) or "no effect"


wording.SENTENCES |= {
    e.PlotAttacked: _attacked,
    e.PlotBitten: _bitten,
    e.PlotRanAway: _bitten,
    e.PlotReacted: _reacted,
    e.PlotRerolled: lambda it, level: (
        f"{level.crew[it.crew].name} buys a re-roll: {rolled(it.roll)}, {_left(it.left)}."
    ),
    e.PlotFumbled: lambda it, level: f"All ones! {level.crew[it.crew].name} fumbles: {_left(it.left)}.",
    e.PlotMonsterRerolled: lambda it, _: f"{it.monster.name} buys a new dodge: {rolled(it.roll)}, {_left(it.left)}.",
    e.PlotMonsterWounded: lambda it, _: f"{it.monster.name} takes {sum_of_damage(it.exchange)}, {_left(it.left)}.",
    e.PlotDazed: lambda it, _: f"{it.monster.name} takes {it.damage} stun damage: {dazed(it.daze)}.",
    e.PlotMet: lambda it, level: (
        f"{level.crew[it.crew].name} meets {wording.a_stage(it.stage)}, and is unmoved (rolled {it.reaction.faces[0]})."
    ),
    e.PlotRewarded: lambda it, level: (
        f"{level.crew[it.crew].name} earns {counted(it.points, 'plot point')} "
        f"for trying the {level.weapons[it.weapon].name}."
    ),
}


def _hands(*rolls: tuple[Roll, str]) -> tuple[Handful, ...]:
    return tuple(shown for roll, label in rolls if (shown := handful(roll, label)).faces)


def _shot_throw(shot: e.Shot) -> Throw:
    first = shot.marks[0]
    dodge = first.dodge if first.dodge and len(shot.marks) == 1 else Roll()
    hits = len(shot.struck)
    verdict = "Fumble" if shot.roll.fumbled else "Miss" if not hits else "Hit" if hits == 1 else f"{hits} hits"
    dice = _hands((shot.roll, "Attack"), (dodge, "Dodge"))
    return Throw(first.monster.number, dice, f"beat {shot.need}", verdict, True if hits else None)


def _monster_sheet(view: View, monster: Monster) -> list[tuple[str, str]]:
    beast = muster_of(view.level).numbers.monsters[monster.stage]
    lines = [("Plot points", f"{ledger.monster_points(view, monster)} of {beast.points}")]
    lines.append(("Stats", f"SPE {beast.spe}, CON {beast.con}"))
    if view.level.stages[monster.stage].dice:
        lines.append(("Bite", f"{counted(beast.bite, 'die', 'dice')}, damage {beast.modifier:+}"))
    return lines


def _crew_sheet(view: View, crew: CrewId) -> list[tuple[str, str]]:
    hand = muster_of(view.level).hands[crew]
    sheet, held = hand.sheet, view.crew[crew].weapon
    dice = [f"bare hands {hand.abilities[None]}", f"dodge {hand.dodge}", f"run {hand.run}"]
    if held:
        dice.insert(0, f"{view.level.weapons[held.kind].name} {hand.abilities[held.kind]}")
    feelings = (
        f"{stage.plural.title()} are {reaction.feeling} ({_swayed(ledger.sway(view, crew, stage))})"
        for stage, reaction in ledger.of(view).met.get(crew, {}).items()
        if reaction.feeling
    )
    lines = {
        "Plot points": f"{ledger.points(view, crew)} of {sheet.points}",
        "Dice": ", ".join(dice),
        "Who": ", ".join(filter(None, (sheet.name, sheet.job))),
        "Stats": ", ".join(f"{stat.upper()} {value}" for stat, value in sheet.stats.items()),
        "Skills": ", ".join(f"{skill} {level}" for skill, level in sheet.skills.items()),
        "Shticks": ", ".join((*sheet.shticks, *sheet.bad_shticks)),
        "Armour": str(sheet.armour or ""),
        "Reactions": "; ".join(feelings),
    }
    return [(heading, line) for heading, line in lines.items() if line]


class _PlotPanel(Panel):
    def gauge(self, view: View, piece: Piece) -> Gauge | None:
        if isinstance(piece, str):
            points = ledger.points(view, piece)
            return Gauge("Plot points", points, points <= _LOW)
        monster = view.monsters.get(piece)
        return Gauge("Plot points", ledger.monster_points(view, monster)) if monster else None

    def sheet(self, view: View, piece: Piece) -> Sequence[tuple[str, str]]:
        if isinstance(piece, str):
            return _crew_sheet(view, piece) if piece in view.crew else ()
        return _monster_sheet(view, view.monsters[piece]) if piece in view.monsters else ()

    def throws(self, event: Event, view: View) -> Sequence[Throw]:
        match event:
            case e.PlotAttacked(shot):
                return [_shot_throw(shot)]
            case e.PlotBitten(crew, _, blow, left) | e.PlotRanAway(crew, _, blow, left):
                dice = _hands((blow.attack, "Bite"), (blow.defence, "Defence"))
                verdict = "Unhurt" if not blow.damage else f"Down to {left}" if left else "Killed"
                return [Throw(crew, dice, f"beat {blow.defence.score}", verdict, False if blow.damage else None)]
            case e.PlotMonsterRerolled(monster, roll, left):
                return [Throw(monster.number, _hands((roll, "Dodge")), "a last gasp", f"Down to {left}", None)]
            case e.PlotDazed(monster, damage, daze) if daze.roll.faces:
                verdict, good = ("Stunned", True) if event.stunned else ("Awake", None)
                return [Throw(monster.number, _hands((daze.roll, "Con")), f"beat {damage}", verdict, good)]
            case e.PlotReacted(crew, _, reaction):
                feeling = str(reaction.feeling).title()
                return [Throw(crew, (Handful(reaction.faces, "Reaction"),), "1 or 6", feeling, None)]
        return ()

    def guide(self, level: Level) -> Sequence[tuple[str, str]]:
        discovery = counted(muster_of(level).numbers.discovery, "point")
        return (
            ("The best die", "Only your best die counts, and a six rolls up to 6 to 11. Ties fail. All ones fumble."),
            (
                "Plot points",
                "The number on a token is its life, so wounds last. One point also buys one new die after a miss or a "
                "bite, and the new die stands. The odds shown assume that you buy none.",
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
        crew = {who: ledger.points(view, who) for who in view.crew}
        monsters = {str(number): ledger.monster_points(view, monster) for number, monster in view.monsters.items()}
        return {"plot_points": {"crew": crew, "monsters": monsters}}


PANEL = _PlotPanel()
