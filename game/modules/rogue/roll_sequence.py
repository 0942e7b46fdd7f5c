"""A run of tests, any of which may stop to ask about luck."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct, field

from game.engine.working_state import WorkingState
from game.model.tagged import Tagged
from game.modules.rogue import events
from game.modules.rogue.events import Purpose
from game.modules.rogue.settings import sheets_of
from game.modules.rogue.state import condition, luck_left, set_condition
from game.pieces import CrewId, Number, Side, WeaponId
from game.rules.rulebook import NO_OR_YES
from game.tabletop.rogue import rolls
from game.tabletop.rogue.rolls import Trial, TrialRoll
from game.view import DiceGroup, ModuleState, Question

LUCK = "luck"


class Attempt(Struct, frozen=True, omit_defaults=True):
    """Something that a crew member must roll for."""

    purpose: Purpose
    crew: CrewId
    monster: Number | None = None
    weapon: WeaponId | None = None


class RogueRollsUnderWay(ModuleState, Tagged, frozen=True, tag="rogue_bout"):
    """A sequence that has stopped to ask about luck."""

    attempts: tuple[Attempt, ...] = field(name="deeds")
    """Those still to be settled. `roll` has just failed the first."""
    landed: tuple[Attempt, ...] = field(name="telling")
    """The earlier ones that take effect once all are rolled: the hits, the bites and the failed dodges."""
    roll: TrialRoll


def dice_groups(roll: TrialRoll) -> tuple[DiceGroup, ...]:
    own = DiceGroup(roll.faces, f"{roll.trial.bonus:+}")
    return (own, DiceGroup(roll.their_faces, f"foe {roll.trial.against:+}", True)) if roll.their_faces else (own,)


class RollSequence(ABC):
    @abstractmethod
    def prepare(self, game: WorkingState, attempt: Attempt) -> Trial | None:
        """The test, as things stand now. None fails it without a roll."""

    @abstractmethod
    def settle(self, game: WorkingState, attempt: Attempt, success: bool) -> bool:
        """Do what follows at once, and say whether the attempt counts at the finish."""

    def finish(self, game: WorkingState, landed: Sequence[Attempt]) -> None:  # noqa: B027
        """Do what waits for the last roll."""

    def at_stake(self, game: WorkingState, attempt: Attempt) -> bool:
        """Whether a success would change anything."""
        return True

    def play(
        self,
        game: WorkingState,
        attempts: Sequence[Attempt],
        landed: Sequence[Attempt] = (),
        roll: TrialRoll | None = None,
    ) -> None:
        """`roll` is one that has been made for the first attempt, and stands."""
        landed = list(landed)
        for place, attempt in enumerate(attempts):
            if roll is None and (trial := self.prepare(game, attempt)):
                roll = _announced(game, attempt, rolls.roll(game.dice, trial))
                if self._asks(game, roll, attempts[place:], landed):
                    return
            if self.settle(game, attempt, roll is not None and roll.success and not _jinxed(game, attempt.crew)):
                landed.append(attempt)
            roll = None
        self.finish(game, landed)

    def resume(self, game: WorkingState, question: Question, choice: str) -> None:
        under_way = question.fight
        assert isinstance(under_way, RogueRollsUnderWay)
        roll, attempt = under_way.roll, under_way.attempts[0]
        if choice == "yes":
            _spend_luck(game, attempt.crew)
            game.tell(events.RogueLuckUsed(attempt.crew))
            roll = _announced(game, attempt, rolls.reroll(game.dice, roll))
            if self._asks(game, roll, under_way.attempts, under_way.landed):
                return
        self.play(game, under_way.attempts, under_way.landed, roll)

    def _asks(
        self, game: WorkingState, roll: TrialRoll, attempts: Sequence[Attempt], landed: Sequence[Attempt]
    ) -> bool:
        attempt = attempts[0]
        if not (roll.luck_could_help and (left := luck_left(game, attempt.crew)) > 0 and self.at_stake(game, attempt)):
            return False
        foe = "" if attempt.monster is None else f" against {game.monsters[attempt.monster].name}"
        prompt = (
            f"{game.name(attempt.crew)}'s {attempt.purpose} roll{foe} is {roll.total}, needing {roll.need}. "
            f"Use luck ({left} left)?"
        )
        under_way = RogueRollsUnderWay(tuple(attempts), tuple(landed), roll)
        game.question = Question(LUCK, Side.CREW, prompt, NO_OR_YES, attempt.crew, under_way, dice_groups(roll))
        return True


def _announced(game: WorkingState, attempt: Attempt, roll: TrialRoll) -> TrialRoll:
    monster = None if attempt.monster is None else game.monsters[attempt.monster]
    game.tell(events.RogueRolled(attempt.crew, attempt.purpose, roll, monster))
    return roll


def _spend_luck(game: WorkingState, crew: CrewId) -> None:
    set_condition(game, crew, luck_spent=condition(game, crew).luck_spent + 1)


def _jinxed(game: WorkingState, crew: CrewId) -> bool:
    """There is no referee to pick the moment, so bad luck takes his first success."""
    if not sheets_of(game.level)[crew].bad_luck_due or condition(game, crew).luck_spent:
        return False
    _spend_luck(game, crew)
    game.tell(events.RogueJinxed(crew))
    return True
