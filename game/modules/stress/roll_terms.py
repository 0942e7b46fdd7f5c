"""Which roll each order calls for, once everybody has moved."""

from typing import NamedTuple

from game.decisions import Activate, SelfDestruct, Use
from game.model.level import Reach
from game.modules.stress.actions import StressCommand, StressHelp, StressReload, StressSneak, StressTreat, in_earshot
from game.modules.stress.settings import settings_of
from game.modules.stress.state import is_empty, sheet_of
from game.pieces import CrewId, Monster
from game.rules.strikes import Strike, monster_hits, strikes
from game.tabletop.stress.rolls import MOST_HELPERS, Check
from game.tabletop.stress.skills import Skill
from game.view import View


class Task(NamedTuple):
    skill: Skill
    check: Check
    helpers: tuple[CrewId, ...]
    strike: Strike | None


def reloads(view: View, crew: CrewId) -> bool:
    """An order to fire an empty weapon is spent on reloading it."""
    return isinstance(view.orders[crew].action, Use | StressReload) and is_empty(view, view.crew[crew].weapon)


def task_of(view: View, crew: CrewId) -> Task | None:
    if crew not in view.orders or view.orders[crew].action is None or reloads(view, crew):
        return None
    strike = next(iter(strikes(view, {crew: view.orders[crew]})), None)
    terms = _attack(view, strike) if strike else _other_action(view, crew)
    if terms is None:
        return None
    helpers, check = _helpers(view, crew), sheet_of(view, crew).check(terms.skill)
    check = check._replace(modifier=check.modifier + terms.modifier, helpers=len(helpers), against=terms.against)
    return Task(terms.skill, check, helpers, strike)


def stunt_target(view: View, strike: Strike) -> Monster | None:
    """The monster that an attack's stunts fall on: the toughest of those that it hits."""
    struck = (view.monsters[hit.monster] for hit in monster_hits(view, [strike]))
    return max(struck, key=lambda monster: view.level.stages[monster.stage].con, default=None)


class _SkillRoll(NamedTuple):
    skill: Skill
    modifier: int = 0
    against: int = 0


def _attack(view: View, strike: Strike) -> _SkillRoll:
    level, settings = view.level, settings_of(view.level)
    modifier = settings.gear_bonus(strike.weapon).bonus
    if (monster := stunt_target(view, strike)) and (monster.stun or not level.stages[monster.stage].move):
        modifier += settings.helpless_target
    if strike.weapon is None or level.weapons[strike.weapon].reach is Reach.OWN:
        return _SkillRoll(Skill.CLOSE_COMBAT, modifier)
    distance = level.ship.distance[strike.area][strike.target]
    return _SkillRoll(Skill.RANGED_COMBAT, modifier + settings.range[min(distance, len(settings.range) - 1)])


def _other_action(view: View, crew: CrewId) -> _SkillRoll | None:
    settings, area = settings_of(view.level), view.crew[crew].area
    match view.orders[crew].action:
        case Activate():
            return _SkillRoll(settings.fence_skill)
        case SelfDestruct():
            return _SkillRoll(settings.self_destruct_skill)
        case StressTreat():
            return _SkillRoll(Skill.MEDICAL_AID)
        case StressCommand(crew=mate) if in_earshot(view, area, view.crew[mate].area):
            return _SkillRoll(Skill.COMMAND)
        case StressSneak():
            # The monsters make a group roll, so only the most alert of them throws.
            watch = (
                settings.alertness.get(monster.stage, 0) for monster in view.monsters_in([area]) if not monster.stun
            )
            return _SkillRoll(Skill.MOBILITY, against=max(watch, default=0))
    return None


def _helpers(view: View, crew: CrewId) -> tuple[CrewId, ...]:
    wanted, area = StressHelp(crew), view.crew[crew].area
    willing = [mate for mate, order in view.orders.items() if order.action == wanted and view.crew[mate].area == area]
    return tuple(willing[:MOST_HELPERS])
