"""Growing and shrinking (rule 3), and the GM's choice of level (rule 4.1)."""

from collections.abc import Iterable

from game.decisions import Fault, Growth
from game.engine import events
from game.engine.working_state import WorkingState
from game.model.level import Level
from game.pieces import ADULT, BABY, EGG, FRAGMENT, CrewId, Monster, Number, Stage
from game.view import View

GROWS_INTO = {EGG: BABY, FRAGMENT: BABY, BABY: ADULT}
SHRINKS_INTO = {ADULT: BABY, BABY: EGG, FRAGMENT: EGG}


def grow(game: WorkingState, number: Number) -> None:
    monster = game.monsters[number]
    stage = GROWS_INTO.get(monster.stage, EGG)
    if game.counters_free(stage) <= 0:
        game.tell(events.Stunted(monster, stage))
    elif monster.stage is ADULT:
        game.tell(events.Laid(monster, game.add_monster(EGG, monster.area).number))
    else:
        game.change_stage(monster, stage)
        game.tell(events.Grew(monster, stage))


def shrink(game: WorkingState, number: Number, by: Iterable[CrewId | None]) -> None:
    monster = game.monsters[number]
    stage = SHRINKS_INTO.get(monster.stage)
    if stage is None or game.counters_free(stage) <= 0:
        game.kill_monster(monster, by)
    else:
        game.change_stage(monster, stage)
        game.tell(events.Shrank(monster, stage))


def level_of(level: Level, stage: Stage) -> tuple[Stage, ...]:
    """The stages that grow when the GM picks `stage`."""
    return (EGG, FRAGMENT) if stage in (EGG, FRAGMENT) and level.options.eggs_grow_with_fragments else (stage,)


def growers(view: View, stage: Stage) -> list[Monster]:
    stages = level_of(view.level, stage)
    return [monster for monster in view.monsters.values() if monster.stage in stages and not monster.stun]


def growth_options(view: View) -> list[Stage]:
    """The first stage of each level that has an awake monster."""
    awake = {monster.stage for monster in view.monsters.values() if not monster.stun}
    return list(
        dict.fromkeys(level_of(view.level, stage)[0] for stage in (EGG, FRAGMENT, BABY, ADULT) if stage in awake)
    )


def faults(view: View, growth: Growth) -> list[Fault]:
    if growth.stage is None or growers(view, growth.stage):
        return []
    return [Fault(f"no {' or '.join(stage.plural for stage in level_of(view.level, growth.stage))} are awake to grow")]


def grow_level(game: WorkingState, growth: Growth) -> None:
    stage = growth.stage or next(iter(growth_options(game)), None)
    if stage:
        game.tell(events.GrowthChosen(level_of(game.level, stage)))
        for monster in growers(game, stage):
            grow(game, monster.number)


def after_growth(view: View, growth: Growth) -> View:
    """The position that `growth` leads to. Growth rolls no dice, so anybody can foresee it."""
    game = WorkingState.without_secrets(view)
    grow_level(game, growth)
    return game.copy()
