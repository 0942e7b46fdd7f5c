"""A run of tests, any of which may stop to ask about luck."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from game.cautions import percent
from game.pieces import CrewId, Number, Side, WeaponId
from game.rulebook import NO_OR_YES
from game.systems.rogue import rolls
from game.systems.rogue.aboard import events
from game.systems.rogue.aboard.events import Purpose
from game.systems.rogue.aboard.figures import sheets_of
from game.systems.rogue.aboard.state import condition, luck_left, set_condition
from game.systems.rogue.rolls import Roll, Trial
from game.turn import Turn
from game.values import Tagged
from game.view import Handful, Question, Section

LUCK = "luck"


class Deed(Struct, frozen=True, omit_defaults=True):
    """Something that a crew member must roll for."""

    purpose: Purpose
    crew: CrewId
    monster: Number | None = None
    weapon: WeaponId | None = None


class RogueBout(Section, Tagged, frozen=True):
    """A bout that waits on `roll`, which failed the first of `deeds`. `telling` are the earlier ones that count."""

    deeds: tuple[Deed, ...]
    telling: tuple[Deed, ...]
    roll: Roll


def handfuls(roll: Roll) -> tuple[Handful, ...]:
    own = Handful(roll.faces, f"{roll.trial.bonus:+}")
    return (own, Handful(roll.their_faces, f"foe {roll.trial.against:+}", True)) if roll.their_faces else (own,)


class Bout(ABC):
    @abstractmethod
    def prepare(self, turn: Turn, deed: Deed) -> Trial | None:
        """The test, as things stand now. None fails it without a roll."""

    @abstractmethod
    def settle(self, turn: Turn, deed: Deed, success: bool) -> bool:
        """Do what follows at once, and say whether the deed counts at the finish."""

    def finish(self, turn: Turn, telling: Sequence[Deed]) -> None:  # noqa: B027
        """Do what waits for the last roll."""

    def at_stake(self, turn: Turn, deed: Deed) -> bool:
        """Whether a success would change anything."""
        return True

    def play(self, turn: Turn, deeds: Sequence[Deed], telling: Sequence[Deed] = (), roll: Roll | None = None) -> None:
        """`roll` is one that has been made for the first deed, and stands."""
        telling = list(telling)
        for place, deed in enumerate(deeds):
            if roll is None and (trial := self.prepare(turn, deed)):
                roll = _told(turn, deed, rolls.roll(turn.dice, trial))
                if self._asks(turn, roll, deeds[place:], telling):
                    return
            if self.settle(turn, deed, roll is not None and roll.success and not _jinxed(turn, deed.crew)):
                telling.append(deed)
            roll = None
        self.finish(turn, telling)

    def resume(self, turn: Turn, question: Question, choice: str) -> None:
        bout = question.fight
        assert isinstance(bout, RogueBout)
        roll, deed = bout.roll, bout.deeds[0]
        if choice == "yes":
            _spend_luck(turn, deed.crew)
            turn.tell(events.RogueLuckUsed(deed.crew))
            roll = _told(turn, deed, rolls.reroll(turn.dice, roll))
            if self._asks(turn, roll, bout.deeds, bout.telling):
                return
        self.play(turn, bout.deeds, bout.telling, roll)

    def _asks(self, turn: Turn, roll: Roll, deeds: Sequence[Deed], telling: Sequence[Deed]) -> bool:
        deed = deeds[0]
        if not (roll.luck_could_help and (left := luck_left(turn, deed.crew)) > 0 and self.at_stake(turn, deed)):
            return False
        foe = "" if deed.monster is None else f" against {turn.monsters[deed.monster].name}"
        prompt = (
            f"{turn.name(deed.crew)}'s {deed.purpose} roll{foe} is {roll.total}, needing {roll.need}. "
            f"Use luck ({left} left) for a {percent(roll.second_chance)} chance?"
        )
        bout = RogueBout(tuple(deeds), tuple(telling), roll)
        turn.question = Question(LUCK, Side.CREW, prompt, NO_OR_YES, deed.crew, bout, handfuls(roll))
        return True


def _told(turn: Turn, deed: Deed, roll: Roll) -> Roll:
    monster = None if deed.monster is None else turn.monsters[deed.monster]
    turn.tell(events.RogueRolled(deed.crew, deed.purpose, roll, monster))
    return roll


def _spend_luck(turn: Turn, crew: CrewId) -> None:
    set_condition(turn, crew, luck_spent=condition(turn, crew).luck_spent + 1)


def _jinxed(turn: Turn, crew: CrewId) -> bool:
    """There is no referee to pick the moment, so bad luck takes his first success."""
    if not sheets_of(turn.level)[crew].bad_luck_due or condition(turn, crew).luck_spent:
        return False
    _spend_luck(turn, crew)
    turn.tell(events.RogueJinxed(crew))
    return True
