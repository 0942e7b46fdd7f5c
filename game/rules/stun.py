"""Stun and waking (rule 7). A stun is counted in wake-up steps of the piece's own side."""

from game.engine import events
from game.engine.working_state import WorkingState
from game.pieces import CrewId, CrewMember, Monster, Number

IN_ENEMY_TURN = 1
IN_OWN_TURN = 2
"""This turn's wake-up step must pass too, so that the piece misses a whole turn."""


def stun_monster(game: WorkingState, number: Number, wake_steps: int) -> None:
    monster = game.monsters[number]
    game.monsters[number] = Monster(number, monster.stage, monster.area, wake_steps)


def stun_crew(game: WorkingState, crew: CrewId, wake_steps: int) -> None:
    member = game.crew[crew]
    game.crew[crew] = CrewMember(member.area, member.weapon, wake_steps, member.slowed)


def wake_monsters(game: WorkingState) -> None:
    sleepers = [monster for monster in game.monsters.values() if monster.stun]
    for monster in sleepers:
        stun_monster(game, monster.number, monster.stun - 1)
    if woken := tuple(monster for monster in sleepers if monster.stun == 1):
        game.tell(events.Woke(monsters=woken))


def wake_crew(game: WorkingState) -> None:
    sleepers = {crew: member.stun for crew, member in game.crew.items() if member.stun}
    for crew, stun in sleepers.items():
        stun_crew(game, crew, stun - 1)
    if woken := tuple(crew for crew, stun in sleepers.items() if stun == 1):
        game.tell(events.Woke(crew=woken))
