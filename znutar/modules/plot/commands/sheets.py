"""The commands that change a character's sheet."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from game.chance import Dice
from game.modules.plot import Plot
from game.tabletop.plot.combat import Exchange, daze
from game.tabletop.plot.sheet import MOST_POINTS, STAT_PRICE, Sheet
from game.tabletop.plot.skills import CON, Stat, family, plain
from userinput.errors import InputError
from userinput.paths import typed_path
from znutar.modules.plot.commands.checks import Task
from znutar.modules.plot.commands.skill_names import skill_meant
from znutar.modules.plot.sentences import dazed
from znutar.storage.sheets import SheetFile
from znutar.terminal import options
from znutar.terminal.dialogue import YES_OR_NO, Dialogue
from znutar.terminal.sheets import SheetPath
from znutar.text.wording import counted

_USUAL_DIFFICULTY = 3


def _standing(sheet: Sheet) -> str:
    stun = f" and {sheet.stun} stun damage" if sheet.stun else ""
    state = ", and is dead" if not sheet.points else ", and is knocked out" if sheet.stun > sheet.points else ""
    return f"{sheet.name} has {counted(sheet.points, 'plot point')}{stun}{state}."


def _heading(sheet: Sheet, skill: str) -> str:
    heading = f"{sheet.name} rolls {skill}: ability {sheet.ability(skill)}"
    if sheet.levels(skill) or plain(skill) in list(Stat):
        return f"{heading}."
    kin = [known for known in sheet.skills if sheet.levels(known) and family(known) == family(skill)]
    others = f" Its levels are in {', '.join(kin)}." if kin else ""
    return f"{heading}, untrained.{others}"


def _write_back(file: SheetFile[Sheet], sheet: Sheet, talk: Dialogue, data: dict[str, object], *lines: str) -> None:
    file.update(sheet)
    data = {"name": sheet.name, **data, "plot_points": sheet.points, "stun": sheet.stun}
    talk.finish(data, [*lines, _standing(sheet)])


def _ask(talk: Dialogue, story: list[str], most: int, points: int) -> int:
    """How many dice to buy at once."""
    answers = {**YES_OR_NO, **{str(count): count for count in range(most + 1)}}
    choices = f"no, yes, or 1 to {most}" if most > 1 else "y/N"
    return int(talk.ask(story, f"Re-roll at 1 plot point a die? You have {points}. [{choices}]", answers))


def _buy_dice(
    talk: Dialogue, heading: str, dice: Dice, task: Task, exchange: Exchange, points: int, spend: int | None
) -> tuple[Exchange, list[str]]:
    """`spend` answers for a script. At the terminal, a hit may be rolled again too, for more damage."""
    story = [heading, task.text(exchange)]
    while most := exchange.attack.affordable(points - exchange.attack.spent):
        if spend is not None:
            count = int(not exchange.hit and exchange.attack.spent < spend)
        elif exchange.hit and not task.is_attack:
            count = 0
        else:
            count = _ask(talk, story, most, points - exchange.attack.spent)
        if not count:
            break
        exchange = Exchange(exchange.terms, exchange.attack.again(dice, count), exchange.defence)
        story.append(task.text(exchange))
    return exchange, story if spend is None else [heading, story[-1]]


@options.sharing(Task)
def roll_sheet(
    task: Task,
    path: Annotated[Path, Option("--sheet", metavar="FILE", parser=typed_path, help="The character's sheet.")],
    skill: Annotated[str, Option("--skill", metavar="NAME", help="A skill, or a bare stat such as con.")],
    spend: Annotated[
        int | None,
        Option("--spend", "--rerolls", metavar="N", min=0, max=99, help="Do not ask: buy up to N dice while it fails."),
    ] = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Roll a character's skill, offer re-rolls, and write the points back. The difficulty defaults to 3."""
    file = SheetFile(path, Sheet, Plot.name)
    sheet, dice = file.sheet, options.dice(seed)
    skill = skill_meant(sheet, skill, "--skill")
    if not sheet.points or sheet.stun > sheet.points:
        raise InputError(f"{path}: {_standing(sheet)} Use rest or award first.")
    if not (task.difficulty or task.shot_range) and task.against is None:
        task = replace(task, difficulty=_USUAL_DIFFICULTY)
    terms, talk = task.terms(sheet.ability(skill)), Dialogue(as_json)
    exchange, story = _buy_dice(talk, _heading(sheet, skill), dice, task, Exchange.of(dice, terms), sheet.points, spend)
    data = {"skill": skill, "ability": terms.ability, **task.json(exchange)}
    _write_back(file, sheet.gaining(-exchange.attack.spent), talk, data, *story)


def rest(path: SheetPath, as_json: options.Json = False) -> None:
    """Sleep off all stun damage. Plot points come back only as awards."""
    file = SheetFile(path, Sheet, Plot.name)
    _write_back(file, replace(file.sheet, stun=0), Dialogue(as_json), {})


def award(
    path: SheetPath,
    points: Annotated[
        int, Option("--points", metavar="N", min=-MOST_POINTS, max=MOST_POINTS, help="Plot points earned.")
    ] = 0,
    damage: Annotated[int, Option("--damage", metavar="N", min=0, max=MOST_POINTS, help="Plot points lost.")] = 0,
    stun: Annotated[int, Option("--stun", metavar="N", min=0, max=99, help="Stun damage, with its CON roll.")] = 0,
    buy: Annotated[
        Stat | None, Option("--buy", case_sensitive=False, help=f"Raise a stat by one, for {STAT_PRICE} plot points.")
    ] = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Give plot points, record damage, or trade points for a stat."""
    if not (points or damage or stun or buy):
        raise InputError("say what changes: --points, --damage, --stun or --buy")
    file = SheetFile(path, Sheet, Plot.name)
    sheet, lines, data = file.sheet.gaining(points - damage), [], dict[str, object]()
    if buy:
        if sheet.points <= STAT_PRICE:
            raise InputError(f"--buy: a stat costs {STAT_PRICE} plot points, and not the last. {_standing(sheet)}")
        sheet = sheet.buying(buy)
        lines.append(f"{buy.upper()} is now {sheet.stat(buy)}.")
    if stun:
        result = daze(options.dice(seed), stun, sheet.stun, sheet.points, sheet.stat(CON))
        sheet = replace(sheet, stun=min(MOST_POINTS, sheet.stun + stun))
        rounds = f" for {counted(result.rounds, 'round')}" if result.rounds else ""
        lines.append(f"{stun} stun damage: {dazed(result)}{rounds}.")
        data = {"rounds": result.rounds, "knocked_out": result.knocked_out}
    _write_back(file, sheet, Dialogue(as_json), data | {"stats": sheet.stats}, *lines)
