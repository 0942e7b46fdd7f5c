"""The `duel` command."""

from collections import Counter
from typing import Annotated

from typer import Option

from game.modules.plot import Plot
from game.tabletop.plot.duel import Began, Closed, Duel, DuelSettings, Idled, Step, Struck
from game.tabletop.plot.sheet import MOST_POINTS, Sheet
from znutar.modules.plot.commands.checks import RangeOption
from znutar.modules.plot.commands.skill_names import with_weapon_skills_named
from znutar.modules.plot.sentences import dazed, rolled, sum_of_damage
from znutar.terminal import options
from znutar.terminal.output import emit
from znutar.terminal.sheets import SheetPath, duellists
from znutar.text.wording import counted


def _struck(step: Struck) -> str:
    attacker, victim, exchange = step.attacker.sheet.name, step.victim.sheet.name, step.exchange
    opening = f"{victim} runs away, and {attacker}" if step.parting else attacker
    difficulty = f" and difficulty {exchange.terms.difficulty}" if exchange.terms.difficulty else ""
    outcome = sum_of_damage(exchange) if exchange.hit else "a fumble" if exchange.attack.fumbled else "a miss"
    if step.daze:
        rounds = f" for {counted(step.daze.rounds, 'round')}" if step.daze.rounds else ""
        outcome += f", all stun; {dazed(step.daze)}{rounds}"
    dice = f"{rolled(exchange.attack)} against {rolled(exchange.defence)}{difficulty}"
    return f"  {opening} attacks with {step.weapon.name}: {dice}: {outcome}. {victim} has {step.victim.points}."


def _told(step: Step) -> str:
    match step:
        case Began(number, order):
            return f"Round {number}. Initiative: {', '.join(f'{it.sheet.name} {rolled(roll)}' for it, roll in order)}."
        case Closed(fighter, gap):
            return f"  {fighter.sheet.name} closes to {f'{gap} range' if gap else 'melee'}."
        case Idled(fighter):
            return f"  {fighter.sheet.name} {'runs away' if fighter.fled else 'is still recovering'}."
    return _struck(step)


def duel(
    first: SheetPath,
    second: SheetPath,
    gap: RangeOption = None,
    edge: Annotated[int, Option("--edge", min=-2, max=2, help="The first alien's advantage, in damage.")] = 0,
    surprise: Annotated[bool, Option("--surprise", help="The first alien opens with an unseen attack.")] = False,
    unarmed: Annotated[bool, Option("--unarmed", help="No weapons, so all damage is stun.")] = False,
    spend: Annotated[bool, Option("--spend/--no-spend", help="Whether they buy the re-rolls that pay.")] = True,
    flee_at: Annotated[
        int, Option("--flee-at", metavar="N", min=0, max=MOST_POINTS, help="Run away at N plot points or fewer.")
    ] = 0,
    times: options.Times = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Fight two aliens, blow by blow or as win rates. Their sheets are not changed."""
    one, other = map(with_weapon_skills_named, duellists(first, second, Sheet, Plot.name), (first, second))
    setting, dice = DuelSettings(gap, edge, surprise, unarmed, spend, flee_at), options.dice(seed)
    names = [one.name, other.name]
    if times:
        wins, rounds = Counter[int | None](), 0
        for _ in range(times):
            fight = Duel(one, other, setting, dice)
            for _step in fight.play():
                pass
            wins[fight.winner] += 1
            rounds += fight.rounds
        rates, draws = [wins[place] / times for place in (0, 1)], wins[None] / times
        lines = [f"{name} wins {rate:.1%}" for name, rate in zip(names, rates, strict=True)]
        text = f"In {times:,} duels: {', '.join(lines)}, and {draws:.1%} are drawn. Mean rounds: {rounds / times:.1f}."
        emit(as_json, {"times": times, "names": names, "wins": rates, "draws": draws, "rounds": rounds / times}, text)
        return
    fight = Duel(one, other, setting, dice)
    log = [_told(step) for step in fight.play()]
    winner = None if fight.winner is None else names[fight.winner]
    log += [f"{fighter.sheet.name}: {fighter.fate}." for fighter in fight.fighters if fighter.fate]
    log.append(f"{winner} wins." if winner else "It is a draw.")
    points = [fighter.points for fighter in fight.fighters]
    data = {"names": names, "winner": winner, "rounds": fight.rounds, "plot_points": points, "log": log}
    emit(as_json, data, "\n".join(log))
