"""Stun and waking (rule 7). A stun is counted in wake-up steps of the piece's own side."""

from game import events
from game.pieces import CrewId, CrewMember, Monster, Number
from game.turn import Turn

IN_ENEMY_TURN = 1
IN_OWN_TURN = 2
"""This turn's wake-up step must pass too, so that the piece misses a whole turn."""


def stun_monster(turn: Turn, number: Number, wake_steps: int) -> None:
    monster = turn.monsters[number]
    turn.monsters[number] = Monster(number, monster.stage, monster.area, wake_steps)


def stun_crew(turn: Turn, crew: CrewId, wake_steps: int) -> None:
    member = turn.crew[crew]
    turn.crew[crew] = CrewMember(member.area, member.weapon, wake_steps, member.slowed)


def wake_monsters(turn: Turn) -> None:
    sleepers = [monster for monster in turn.monsters.values() if monster.stun]
    for monster in sleepers:
        stun_monster(turn, monster.number, monster.stun - 1)
    if woken := tuple(monster for monster in sleepers if monster.stun == 1):
        turn.tell(events.Woke(monsters=woken))


def wake_crew(turn: Turn) -> None:
    sleepers = {crew: member.stun for crew, member in turn.crew.items() if member.stun}
    for crew, stun in sleepers.items():
        stun_crew(turn, crew, stun - 1)
    if woken := tuple(crew for crew, stun in sleepers.items() if stun == 1):
        turn.tell(events.Woke(crew=woken))
