"""Chooses what to say. It reads the board and follows no script, so the player cannot get out of step with it."""

from collections.abc import Hashable

from game.forecast.cautions import Risk
from game.model.endings import Result
from game.model.words import percent
from game.pieces import Side
from znutar.planning import OrdersPlanner
from znutar.window.play.on_show import OnShow
from znutar.window.screens.tutorial import lessons
from znutar.window.screens.tutorial.lessons import Note, press
from znutar.window.screens.tutorial.practice_game import KIT, SCOUT

_MONSTERS_ACT = (
    "The monsters' turn. One kind grows: Eggs into Babies, Babies into Adults, or Adults lay Eggs. "
    "Then they close in, and bite any crew they reach. Green arrows show where they will probably go next."
)
_CREW_ACT = "Your crew carry out their orders together: first they grab, then they move, and then they attack."


class Coach:
    def __init__(self, scene: OnShow) -> None:
        self._scene = scene
        # The board keeps no trace of which tools have been used.
        self._undid = self._redid = False
        self._suggested_on = 0
        self._first_danger: Hashable = None
        self._last: tuple[Hashable, Note] = None, Note("")

    def watch(self) -> None:
        scene = self._scene
        if planner := scene.controller.planner:
            self._redid |= self._undid and not planner.can_redo
            self._undid |= planner.can_redo
            if scene.controller.thinking:
                self._suggested_on = planner.view.turn

    @property
    def note(self) -> Note:
        scene = self._scene
        if isinstance(planner := scene.planner, OrdersPlanner) and planner.view.turn > 1 and scene.marks.rough:
            # After the first turn the lessons go by the odds, and quote them.
            return self._last[1] if planner.forecaster.imminent else Note("One moment: the odds are being worked out.")
        tools = self._undid, self._redid, self._suggested_on
        if (moment := (scene.moment, bool(scene.playback), scene.controller.thinking, tools)) != self._last[0]:
            self._last = moment, self._choose()
        return self._last[1]

    def _choose(self) -> Note:
        scene, controller = self._scene, self._scene.controller
        if isinstance(planner := scene.planner, OrdersPlanner):
            return self._with_warning(planner, self._lesson(planner) or self._end_turn(planner))
        if controller.planner:
            return Note("One moment: the AI is thinking.")
        if scene.view.ending and not scene.playback:
            return Note("Well done!" if scene.view.result is Result.CREW else "The game is over.")
        return Note(_MONSTERS_ACT if scene.acting_side is Side.MONSTERS else _CREW_ACT)

    def _with_warning(self, planner: OrdersPlanner, note: Note) -> Note:
        """The first danger of the game is pointed out, above whatever lesson is on then."""
        if warning := lessons.peril(planner):
            self._first_danger = self._first_danger or (planner.view.turn, note)
            if self._first_danger == (planner.view.turn, note):
                return note._replace(text=f"{warning}\n\n{note.text}")
        return note

    def _lesson(self, planner: OrdersPlanner) -> Note | None:
        note = lessons.drop(planner) or lessons.grab(planner, SCOUT) or lessons.move(planner)
        for crew in KIT:
            note = note or lessons.grab(planner, crew)
        if planner.view.turn == 1:  # No fighting until the monsters have been seen to move.
            return note
        for crew in KIT:
            note = note or lessons.try_out(planner, crew)
        if note or lessons.on_trial(planner):  # Other attacks would muddle the trial.
            return note
        return self._redo(planner) or lessons.gang_up(planner) or self._tools_and_eggs(planner)

    def _redo(self, planner: OrdersPlanner) -> Note | None:
        if self._redid or not planner.can_redo:
            return None
        return press("Redo", "Taken back! You can undo as far as the start of the turn.\n\nClick Redo to restore it.")

    def _tools_and_eggs(self, planner: OrdersPlanner) -> Note | None:
        best = max(lessons.chances(planner).values(), default=0)
        if best and planner.can_undo and not self._undid:
            text = f"That makes {percent(best)}. No die is rolled until you end the turn, so you can change your mind."
            return press("Undo", f"{text}\n\nClick Undo to see.")
        if note := lessons.hunt_egg(planner):
            return note
        if self._suggested_on != planner.view.turn and set(planner.squad) - set(planner.draft.orders):
            text = "No need to order everyone yourself. The AI can fill in the rest, and you can change what it does."
            return press("Suggest", f"{text}\n\nClick Suggest.")
        return None

    def _end_turn(self, planner: OrdersPlanner) -> Note:
        view, risks = planner.view, {caution.risk for caution in planner.risks()}
        spared = [monster for monster in view.monsters if not lessons.chances(planner).get(monster)]
        if risks - {Risk.IDLE}:
            text = "There is a risk in these orders. End turn will explain it, and let you change them."
        elif lessons.on_trial(planner):
            text = "Let's find out! The danger to your crew follows your plan, and falls if you are likely to kill."
        elif not spared:
            text = "Every last green thing is under attack. This could win it!"
        else:
            text = "Crew with no order stay where they are. After your turn, any monsters left take theirs."
        if risks == {Risk.IDLE}:
            text += " You will be told that somebody could still attack: choose Go ahead."
        return press("finish", f"{text}\n\nClick End turn.")
