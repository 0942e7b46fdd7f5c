"""What happens in a fight for plot points. `left` is always the piece's points afterwards."""

from msgspec import Struct

from game.engine.events import Event
from game.model.tagged import Tagged
from game.pieces import CrewId, Monster, Stage, WeaponId
from game.tabletop.plot.combat import Daze, Exchange, Terms
from game.tabletop.plot.reactions import Reaction
from game.tabletop.plot.rolls import BestDieRoll


class AttackTarget(Struct, frozen=True):
    """A monster that is shot at, with its dodge if it could try one."""

    monster: Monster
    dodge: BestDieRoll | None

    @property
    def score(self) -> int:
        return self.dodge.score if self.dodge else 0


class AttackRoll(Struct, frozen=True):
    """One attack roll. A fence that nobody activated has no crew member behind it."""

    crew: CrewId | None
    weapon: WeaponId | None
    roll: BestDieRoll
    difficulty: int
    marks: tuple[AttackTarget, ...]

    @property
    def need(self) -> int:
        """The score to beat, to hit anything at all."""
        return max(1, self.difficulty, min((mark.score for mark in self.marks), default=0))

    @property
    def struck(self) -> list[AttackTarget]:
        return [mark for mark in self.marks if self.to_hit(mark).hits(self.roll.score, mark.score)]

    def to_hit(self, mark: AttackTarget) -> Terms:
        return Terms(len(self.roll.faces), len(mark.dodge.faces) if mark.dodge else 0, self.difficulty)


class PlotAttacked(Event, Tagged, frozen=True):
    shot: AttackRoll


class PlotRerolled(Event, Tagged, frozen=True):
    crew: CrewId
    roll: BestDieRoll
    left: int


class PlotFumbled(Event, Tagged, frozen=True):
    crew: CrewId
    left: int


class PlotMonsterRerolled(Event, Tagged, frozen=True):
    monster: Monster
    roll: BestDieRoll
    left: int


class PlotMonsterWounded(Event, Tagged, frozen=True):
    monster: Monster
    exchange: Exchange
    left: int


class PlotDazed(Event, Tagged, frozen=True):
    """Stun damage, which the monster may have shrugged off."""

    monster: Monster
    damage: int
    daze: Daze

    @property
    def stunned(self) -> bool:
        return self.daze.knocked_out or self.daze.rounds > 0


class PlotBitten(Event, Tagged, frozen=True):
    crew: CrewId
    monster: Monster
    exchange: Exchange
    left: int


class PlotRanAway(Event, Tagged, frozen=True):
    crew: CrewId
    monster: Monster
    exchange: Exchange
    left: int


class PlotMet(Event, Tagged, frozen=True):
    """A first meeting that left him cold."""

    crew: CrewId
    stage: Stage
    reaction: Reaction


class PlotReacted(Event, Tagged, frozen=True):
    crew: CrewId
    stage: Stage
    reaction: Reaction
    left: int


class PlotRewarded(Event, Tagged, frozen=True):
    crew: CrewId
    weapon: WeaponId
    points: int
    left: int
