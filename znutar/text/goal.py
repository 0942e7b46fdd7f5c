"""A level's objective, reinforcements, medals and weapons' uses, in words. The window and the mail share them."""

from game.model.level import Level, Wave
from game.model.words import listing
from game.pieces import AreaId, Side, Stage
from game.rules.medals import medals_earned
from game.rules.rulebook import rulebook_of
from game.rules.uses import uses_left
from game.view import View
from znutar.text.knowledge import weapons_aboard
from znutar.text.wording import census, counted, crew_names


def goal_lines(view: View, side: Side) -> list[str]:
    """The goal with its progress, and then a line for each arrival to come. The plain fight to the last needs none."""
    if not view.level.is_scripted:
        return []
    waves = sorted(view.waves_to_come(), key=lambda wave: wave.turn) if not view.ending else []
    return [rulebook_of(view.level).goal(view, side), *(_arrival(view.level, wave) for wave in waves)]


def _arrival(level: Level, wave: Wave) -> str:
    stages: dict[AreaId, list[Stage]] = {}
    for monster in wave.monsters:
        stages.setdefault(monster.area, []).append(monster.stage)
    groups = [(census(group), area) for area, group in stages.items()]
    for area in dict.fromkeys(wave.crew.values()):
        groups.append((crew_names(level, *(crew for crew in wave.crew if wave.crew[crew] == area)), area))
    return f"Turn {wave.turn} brings {listing(f'{who} to {level.ship.name(area)}' for who, area in groups)}."


def medal_lines(view: View) -> list[str]:
    """A mission's medals, and once it is over, which were earned."""
    medals = view.level.mission.medals if view.level.mission else ()
    if not view.ending:
        return [medal.text for medal in medals]
    earned = zip(medals, medals_earned(view), strict=True)
    return [f"{'Earned' if is_earned else 'Missed'}: {medal.text}" for medal, is_earned in earned]


def uses_lines(view: View) -> list[str]:
    """A line for each piece aboard that has only so many attacks left."""
    return [
        f"{view.level.weapons[piece.kind].name}, {place}: {counted(left, 'use')} left"
        for piece, place in weapons_aboard(view)
        if (left := uses_left(view, piece))
    ]
