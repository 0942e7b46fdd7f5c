"""What hangs on a use of luck."""

from game.forecast.answers import Aftermath
from game.modules.rogue import events, state
from game.modules.rogue.crew_attacks import friendly_fire
from game.modules.rogue.events import Purpose
from game.modules.rogue.monster_attacks import bite
from game.modules.rogue.roll_sequence import Attempt
from game.tabletop.rogue.combat import through_armour
from game.view import View
from znutar.text.stakes import Stake, Stakes, attack_stakes, death_stake, events_of


def luck_stakes(view: View, attempt: Attempt) -> Stakes:
    crew, purpose, number = attempt.crew, attempt.purpose, attempt.monster

    def succeeds(end: Aftermath) -> bool:
        lucky = events_of(end, events.RogueLuckUsed, crew)
        return bool(lucky) and events_of(end, events.RogueRolled, crew)[0].roll.success

    def falls(end: Aftermath) -> bool:
        return crew in end.view.crew and bool(events_of(end, events.RogueFell, crew))

    def loses_power(end: Aftermath) -> bool:
        return not state.condition(view, crew).power_failed and state.condition(end.view, crew).power_failed

    prices = {"no": "costs nothing", "yes": f"costs 1 of his {state.luck_left(view, crew)} luck, which never returns"}
    if purpose in (Purpose.DEFEND, Purpose.DODGE):
        blow = friendly_fire(view, attempt)[:2] if number is None else bite(view, crew, view.monsters[number].stage)
        hurt = f"he takes {through_armour(*blow)} damage"
        outcomes = [Stake(succeeds, "to escape this blow", hurt), death_stake(crew)]
        return Stakes(outcomes, [Stake(falls, "to be left unconscious")], prices)
    spent = Stake(loses_power, "that his power fails")
    if number is not None and purpose in (Purpose.ATTACK, Purpose.BLAST):
        outcomes, risks = attack_stakes(view, [number])
        return Stakes([Stake(succeeds, "to hit", "he misses"), *outcomes], [*risks, spent], prices)
    return Stakes([Stake(succeeds, "to succeed", "he fails")], [spent], prices)
