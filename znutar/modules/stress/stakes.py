"""What hangs on a push."""

from game.forecast.answers import Aftermath
from game.modules.stress import events
from game.modules.stress.roll_terms import task_of
from game.pieces import CrewId
from game.rules.strikes import monster_hits
from game.tabletop.stress.panic import Panic, stressed
from game.tabletop.stress.rolls import Outcome, PoolRoll
from game.view import View
from znutar.text.stakes import Stake, Stakes, attack_stakes, events_of


def push_stakes(view: View, crew: CrewId, roll: PoolRoll) -> Stakes:
    task = task_of(view, crew)
    assert task

    def succeeds(end: Aftermath) -> bool:
        last = next((it.roll for it in events_of(end, events.StressPushed, crew)), roll)
        return Outcome(last, events_of(end, events.StressPanicRolled, crew)[0].roll if last.panic_due else None).success

    def panics(end: Aftermath) -> bool:
        return any(it.roll.panic is not Panic.HOLD for it in events_of(end, events.StressPanicRolled, crew))

    outcomes, risks = attack_stakes(
        view, [hit.monster for hit in monster_hits(view, [task.strike] if task.strike else [])]
    )
    success = Stake(succeeds, "to hit", "he misses") if task.strike else Stake(succeeds, "to succeed", "he fails")
    runs_dry = Stake(lambda end: bool(events_of(end, events.StressRanDry, crew)), "to empty his weapon")
    after = stressed(roll.stress, 1)
    return Stakes(
        [success, *outcomes],
        [Stake(panics, "to panic"), runs_dry, *risks],
        {"no": "costs nothing", "yes": f"costs {after - roll.stress:+} stress (to {after})"},
    )
