"""Dice tumble and land in the tray, a rule module's too. Events with nothing to draw show their sentences."""

from collections.abc import Mapping

from game.engine import events as e
from game.engine.events import Event, FenceStruck, Fired, Punched
from game.model.words import listing
from game.pieces import UNPLACED, CrewMember, Monster
from znutar.planning.tokens import TokenKey, crew_key, monster_key
from znutar.window.board import overlays
from znutar.window.playback.beat import Beat
from znutar.window.playback.blows import lunging, reeling
from znutar.window.playback.frame import Frame, Pose
from znutar.window.playback.rolls import rolls_of
from znutar.window.toolkit import theme


class Dice(Beat[e.Event]):
    lands, settles, most = 0.4, 0.7, 6

    def prepare(self) -> None:
        self.rolls = [
            roll
            for place, event in enumerate(self.events)
            for roll in rolls_of(self.presenter, event, self.before, [*self.earlier, *self.events[:place]])
        ]
        self._maulings = [event for event in self.events if isinstance(event, e.Mauled)]
        self._bites = list(filter(None, map(self.presenter.bite, self.events)))
        self.seconds = 1.0 + 0.15 * len(self.rolls)
        news = {roll.good for roll in self.rolls}
        self.sounds = [(0, "dice"), (self.lands, "growl" if False in news else "hit" if True in news else "miss")]
        self.focus = self.rolls[0].area
        self.fighters = {*(roll.piece for roll in self.rolls), *(key for it in self.events for key in _named(it))}

    def caption(self) -> str:
        """It must not tell the outcome while the dice are still in the air."""
        first, where = self.events[0], self.level.ship.name(self.rolls[0].area)
        whom = listing(roll.name for roll in self.rolls) if len(self.rolls) <= 3 else f"{len(self.rolls)} targets"
        match first:
            case e.Mauled(attackers=[attacker]) if len(self.events) == 1:
                return f"{attacker.name} attacks {whom} in {where}!"
            case e.Mauled():
                return f"{sum(len(it.attackers) for it in self._maulings)} monsters attack in {where}!"
            case e.CrewRolledFor():
                return f"Friendly fire in {where}!"
            case e.GrabTied():
                return f"A tie for the {self.level.weapons[first.weapon].name}."
        return f"Rolling for {whom} in {where}."

    def poses(self, frame: Frame) -> Mapping[TokenKey, Pose]:
        """Monsters lunge as the dice land, and their victims reel."""
        poses = {}
        for crew, attackers, _ in self._bites:
            victim = frame.spot(crew_key(crew))
            for key in (monster_key(monster.number) for monster in attackers):
                poses[key] = lunging(frame, frame.spot(key), victim, self.lands)
                poses[crew_key(crew)] = reeling(frame, frame.spot(key), victim, self.lands)
        return poses

    def draw_over(self, frame: Frame) -> None:
        for roll in self.rolls:
            overlays.outline_token(frame.surface, frame.board, roll.piece, theme.ACCENT)


def _named(event: Event) -> list[TokenKey]:
    """The pieces in an event, going by the names that events give them."""
    crew, monsters = getattr(event, "crew", None), (getattr(event, "monster", None), *getattr(event, "attackers", ()))
    return ([crew_key(crew)] if isinstance(crew, str) else []) + [
        monster_key(it.number) for it in monsters if isinstance(it, Monster)
    ]


class Remarks(Beat[Event]):
    """Events that have only their sentences."""

    most = 3
    aftermath = True

    def prepare(self) -> None:
        """The focus is where its first event's crew member or monster is, going by the names that events give them."""
        first = self.events[0]
        piece = self.before.crew.get(getattr(first, "crew", "")) or getattr(first, "monster", None)
        self.focus = piece.area if isinstance(piece, CrewMember | Monster) and piece.area != UNPLACED else None


class ModuleDice(Dice):
    """Remarks join it, so that a long volley is a few trays and not a flicker of captions."""

    lands, settles, most = 0.6, 0.8, 5
    """`most` counts rolls, whatever the events between them."""

    def prepare(self) -> None:
        super().prepare()
        told = [event for event in self.events if not isinstance(event, Fired | Punched | FenceStruck)]
        # The rest are in the log: a caption must be read at a glance.
        remarks = [event for event in told if not rolls_of(self.presenter, event, self.before)]
        self._remarks = (remarks or told[-1:])[-2:]
        self.seconds += 0.2 * len(self.rolls)

    def throws(self, share: float) -> list[float]:
        """One after another, since a second try would give away that the first had failed."""
        flown = share / self.lands * len(self.rolls)
        return [flown - place for place in range(len(self.rolls)) if flown >= place]

    def caption(self) -> str:
        names = list(dict.fromkeys(roll.name for roll in self.rolls))
        return f"Rolling for {listing(names)}."

    def sequel(self) -> str:
        return self.sentences(self._remarks)
