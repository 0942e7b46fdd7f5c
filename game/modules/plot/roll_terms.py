"""The dice and modifiers for each kind of blow aboard, and the offer of a re-roll once they are on the table."""

from game.engine.working_state import WorkingState
from game.model.level import Reach
from game.modules.plot import state
from game.modules.plot.events import PlotRerolled
from game.modules.plot.settings import fighters_of
from game.pieces import CrewId, Side, Stage, WeaponId
from game.rules.rulebook import NO_OR_YES
from game.rules.strikes import Strike
from game.tabletop.plot.combat import Terms
from game.tabletop.plot.rolls import BestDieRoll
from game.tabletop.plot.skills import STR
from game.view import DiceGroup, ModuleState, Question, View


def aim(view: View, strike: Strike) -> tuple[int, int]:
    """His dice, and the difficulty."""
    level, (settings, crew_sheets) = view.level, fighters_of(view.level)
    ability, difficulty = crew_sheets[strike.crew].abilities[strike.weapon], 0
    if strike.monster is not None:
        ability = max(0, ability + state.sway(view, strike.crew, view.monsters[strike.monster].stage).attack)
    if strike.weapon and level.weapons[strike.weapon].reach is not Reach.OWN:
        distance = level.ship.distance[strike.area][strike.target]
        difficulty = settings.ranges[min(distance, len(settings.ranges) - 1)].difficulty
    return ability, difficulty


def fists(view: View, crew: CrewId) -> int:
    return fighters_of(view.level).crew_sheets[crew].sheet.stat(STR)


def on_monster(
    view: View, to_hit: Terms, crew: CrewId | None, weapon: WeaponId | None, dice: int, stage: Stage
) -> Terms:
    """`to_hit`, with the damage of an effect of so many `dice` on a monster that is by now at `stage`."""
    settings = fighters_of(view.level).settings
    modifier = dice + (settings.weapon_modifier if weapon else 0)
    if crew and not (weapon and view.level.weapons[weapon].is_fence):
        modifier += state.sway(view, crew, stage).damage
    return Terms(to_hit.ability, to_hit.defence, to_hit.difficulty, modifier, settings.monsters[stage].con)


def bite(view: View, stage: Stage, crew: CrewId, running: bool = False) -> Terms:
    """He parries if he holds a hand weapon and is better at that than at dodging."""
    (settings, crew_sheets), member = fighters_of(view.level), view.crew[crew]
    monster_sheet, fighter = settings.monsters[stage], crew_sheets[crew]
    defence = fighter.run if running else fighter.dodge
    if not running and member.weapon and view.level.weapons[member.weapon.kind].reach is Reach.OWN:
        defence = max(defence, fighter.abilities[member.weapon.kind])
    defence = 0 if member.stun else max(0, defence + state.sway(view, crew, stage).defence)
    return Terms(monster_sheet.bite, defence, 0, monster_sheet.modifier, fighter.soak)


def dice_group(roll: BestDieRoll, label: str) -> DiceGroup:
    """The dice that count. Those bought with plot points look different."""
    return DiceGroup(roll.rerolls[-1] if roll.rerolls else roll.faces, label, special=bool(roll.rerolls))


def offer(game: WorkingState, crew: CrewId, situation: str, fight: ModuleState, *dice: DiceGroup) -> None:
    prompt = f"{situation} Spend 1 of {state.points(game, crew)} plot points on one new die? It replaces the old roll."
    shown = tuple(thrown for thrown in dice if thrown.faces)
    game.question = Question(state.REROLL, Side.CREW, prompt, NO_OR_YES, crew, fight, shown)


def buy_die(game: WorkingState, crew: CrewId, roll: BestDieRoll) -> BestDieRoll:
    roll = roll.again(game.dice)
    game.tell(PlotRerolled(crew, roll, state.pay(game, crew, -1)))
    return roll
