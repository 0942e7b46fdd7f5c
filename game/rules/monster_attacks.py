"""The monsters attack and eat (rule 4.4)."""

from functools import lru_cache
from typing import Protocol, runtime_checkable

from game.decisions import Attacks, Fault
from game.engine import events
from game.engine.working_state import WorkingState
from game.model.level import Level
from game.pieces import CrewId, Monster, Number
from game.rules.growth import grow
from game.view import View


@runtime_checkable
class Diet(Protocol):
    """A rule module with these methods has its say in every dice system's attacks."""

    def prey(self, level: Level, crew: list[CrewId]) -> list[CrewId]:
        """Which of the crew in one area can be attacked."""

    def digest(self, game: WorkingState, eater: Number, meal: CrewId) -> None:
        """What the meal does to its eater."""


@lru_cache(maxsize=32)
def _diet(level: Level) -> Diet | None:
    return next((module for module in level.modules if isinstance(module, Diet)), None)


def need_to_kill(level: Level, crew: CrewId) -> int:
    return level.crew[crew].con + level.options.monsters_must_exceed


def attack_options(view: View) -> dict[Number, list[CrewId]]:
    """Each monster that must attack, with the crew it can choose from. The first is the default."""
    crew_in, stages = view.crew_by_area(), view.level.stages
    if diet := _diet(view.level):
        crew_in = {area: diet.prey(view.level, crew) for area, crew in crew_in.items()}
    return {
        number: crew_in[monster.area]
        for number, monster in view.monsters.items()
        if monster.area in crew_in and not monster.stun and stages[monster.stage].dice
    }


def packs(view: View, attacks: Attacks) -> dict[CrewId, list[Monster]]:
    """Each victim's attackers, the eater first."""
    chosen = {number: crew for crew, number in attacks.eaters.items()} | attacks.victims
    found: dict[CrewId, list[Monster]] = {}
    for number, options in attack_options(view).items():
        victim = chosen.get(number, options[0])
        pack = found.setdefault(victim, [])
        pack.insert(0 if attacks.eaters.get(victim) == number else len(pack), view.monsters[number])
    return found


def faults(view: View, attacks: Attacks) -> list[Fault]:
    options = attack_options(view)
    found = []
    chosen = dict(attacks.victims)
    for crew, number in attacks.eaters.items():
        if chosen.setdefault(number, crew) != crew:
            found.append(Fault(f"monster {number} can eat only the crew member it attacks", number))
    found += [
        Fault(_why_not(view, number, crew), number)
        for number, crew in chosen.items()
        if crew not in options.get(number, ())
    ]
    return found


def _why_not(view: View, number: Number, crew: CrewId) -> str:
    monster = view.monsters.get(number)
    if monster is None:
        return f"there is no monster {number}"
    if crew not in view.crew:
        gone = "is not among the living"
        return view.absence(crew, gone) if crew in view.owners else f"{crew!r} {gone}"
    if monster.stun:
        return f"{monster.name} is stunned"
    if not view.level.stages[monster.stage].dice:
        return f"{monster.name} has no attack"
    if monster.area == view.crew[crew].area:
        return f"{monster.name} can attack only {' or '.join(map(view.name, attack_options(view)[number]))}"
    return f"{monster.name} is not in {view.level.ship.name(view.crew[crew].area)} with {view.name(crew)}"


def attack(game: WorkingState, attacks: Attacks) -> None:
    meals: dict[Number, CrewId] = {}
    for victim, pack in packs(game, attacks).items():
        need = need_to_kill(game.level, victim)
        faces = game.dice.roll_for(sum([game.level.stages[monster.stage].dice for monster in pack]), need)
        game.tell(events.Mauled(victim, game.crew[victim].area, tuple(pack), faces, need))
        if sum(faces) >= need:
            meals[pack[0].number] = victim
    eat(game, meals)


def eat(game: WorkingState, meals: dict[Number, CrewId]) -> None:
    diet = _diet(game.level)
    for eater in sorted(meals):
        game.kill_crew(meals[eater], game.monsters[eater])
        if diet:
            diet.digest(game, eater, meals[eater])
        else:
            grow(game, eater)
