"""The plot system's rolls and events, in words."""

from collections.abc import Mapping, Sequence

from game.engine.events import Event
from game.model.level import Level
from game.modules.plot import events as e
from game.modules.plot.settings import Sway, fighters_of
from game.tabletop.plot.combat import Daze, Exchange
from game.tabletop.plot.rolls import BestDieRoll
from znutar.text import wording
from znutar.text.grouping import Chorus
from znutar.text.wording import Sentences, counted


def rolled(roll: BestDieRoll) -> str:
    """Such as `4 (2 4)`, or `9 (2 4, then 9)` after a re-roll."""
    groups = [" ".join(map(str, faces)) or "no dice" for faces in (roll.faces, *roll.rerolls)]
    plain = len(roll.faces) == 1 and not roll.rerolls
    return str(roll.score) if plain else f"{roll.score} ({', then '.join(groups)})"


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
    sway = fighters_of(level).settings.sway(reaction)
    return (
        f"{level.crew[event.crew].name} finds {event.stage.plural.title()} {reaction.feeling}, at strength "
        f"{reaction.strength} (rolled {' '.join(map(str, reaction.faces))}): {swayed(sway)}."
    )


def swayed(sway: Sway) -> str:
    parts = {"plot points": sway.points, "attack": sway.attack, "defence": sway.defence, "damage": sway.damage}
    return ", ".join(f"{change:+} {what}" for what, change in parts.items() if change) or "no effect"


def _all_met(events: Sequence[e.PlotMet], level: Level) -> str:
    crew, rolls = wording.crew_names(level, *(it.crew for it in events)), (it.reaction.faces[0] for it in events)
    return f"{crew} meet {wording.a_stage(events[0].stage)}, and are unmoved (rolled {', '.join(map(str, rolls))})."


CHORUSES: Mapping[type[Event], Chorus] = {e.PlotMet: Chorus(lambda it: it.stage, _all_met, among=(e.PlotReacted,))}

SENTENCES: Sentences = {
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
