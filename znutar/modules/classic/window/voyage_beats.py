"""Animating the voyage home: a card for each step."""

from collections.abc import Iterable
from math import sin

from game.engine.events import Event
from game.model.words import listing
from game.modules.classic import events as e
from game.modules.classic.settings import Fate, settings_of
from game.modules.classic.state import state_of
from znutar.modules.classic.window import voyage
from znutar.modules.classic.window.voyage import card_of
from znutar.text.wording import counted
from znutar.window.playback.beat import ALL, Beat
from znutar.window.playback.frame import Frame

_ROLL = 0.3
"""When the die begins to tumble. By then the text has been read."""


class StepBeat(Beat[Event]):
    """A step, and all that comes of it."""

    seconds, lands, settles, hurried = 4.6, 0.5, 0.5, False
    in_front = whole_ship = True
    shortest = 0.7
    captioned = False
    most, alone = ALL, True
    also = e.NativesFought, e.DiseaseRolled, e.VoyagerDied, e.VoyageEnded

    def prepare(self) -> None:
        first = self.events[0]
        assert isinstance(first, e.VoyageStep)
        self._arrival = first
        self._step = settings_of(self.level).voyage[first.step]
        self._dead = tuple(event.crew for event in self.events if isinstance(event, e.VoyagerDied))
        self._end = next((event for event in self.events if isinstance(event, e.VoyageEnded)), None)
        self._card = card_of(self.before, first.boat, first.step, first.crew)
        lost = self._end.crew if self._end and self._end.fate is Fate.LOST else ()
        self.card = self._card._replace(dead=(*self._dead, *lost), die=first.die, outcome=" ".join(self._outcome()))
        """As it looks in the end."""
        if not self.card.outcome:
            self.seconds = 0.5  # A choice follows, on the same picture.
        elif self._dead or self._step.battle:
            self.seconds += 1.5
        self.sounds = [(_ROLL, "dice")] if first.die else []
        if self.card.dead or self._end:
            self.sounds.append((self.lands, "bad_news" if self.card.dead else "good_news"))

    def _outcome(self) -> Iterable[str]:
        step, die, name = self._step, self._arrival.die, self.before.name
        for event in self.events:
            if isinstance(event, e.NativesFought):
                natives = counted(len(event.natives), "native")
                yield f"The crew roll {sum(event.faces)}, and {natives} {sum(event.natives)}."
                yield "The crew win!" if event.won else "The natives win."
        if self._dead:
            yield f"{listing(map(name, self._dead))} {'die' if self._dead[1:] else 'dies'}."
        elif step.disease:
            yield "Everyone pulls through."
        if self._end and self._end.fate is Fate.HOME:
            yield f"Safe at last: {listing(map(name, self._end.crew))}."
        elif self._end:
            yield "The boat is never seen again."
        elif die and step.roll:
            yield f"Rolled {die}. Next: {settings_of(self.level).voyage[step.roll[die - 1]].title}."

    def draw_over(self, frame: Frame) -> None:
        card = self.card if frame.share >= self.lands else self._card
        if self._arrival.die and not frame.calm and _ROLL <= frame.share < self.lands:
            card = card._replace(die=int(frame.share * 50) * 5 % 6 + 1)
        voyage.draw_card(frame.surface, frame.viewport, card, 0 if frame.calm else sin(frame.share * self.seconds * 2))


class Course(Beat[e.CourseChosen]):
    seconds, settles, hurried = 2.2, 0.0, False
    in_front = whole_ship = True
    shortest = 0.5
    captioned = False

    def draw_over(self, frame: Frame) -> None:
        chosen = self.events[0]
        flight = state_of(self.before).flights.get(chosen.boat)
        card = card_of(self.before, chosen.boat, chosen.step, flight.crew if flight else ())
        voyage.draw_card(frame.surface, frame.viewport, card._replace(outcome=f"They choose: {chosen.choice}."))
