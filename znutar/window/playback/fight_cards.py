"""Who is in the fight that is being shown, and what is known so far of each one's roll."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from game.engine.events import Event
from game.pieces import AreaId
from znutar.planning.rows import Tone
from znutar.planning.tokens import Badge, Token, TokenKey
from znutar.text.wording import capital
from znutar.window.board.cards import Card, cards_of
from znutar.window.playback.beat import Beat
from znutar.window.playback.rolls import Blow, TrayRow

_VERDICTS = {True: Tone.GOOD, False: Tone.DANGER, None: Tone.DIM}


@dataclass(eq=False)
class Fight:
    """A fight as it stands in one beat. `earlier` is the same fight in the beat before."""

    beat: Beat[Event]
    earlier: "Fight | None"
    foreseen: Sequence[TrayRow]
    """The next rolls, if nothing that is still secret comes first. Only their chances may be read."""
    _hands: dict[tuple[int, int, bool], list[Card]] = field(default_factory=dict)

    @cached_property
    def areas(self) -> list[AreaId]:
        return self.earlier.areas if self.earlier else self.beat.battlefield

    @cached_property
    def cast(self) -> dict[TokenKey, Token]:
        """As they were when the beat began. The fallen stay, so that no card changes its place."""
        known, beat = self.earlier.cast if self.earlier else {}, self.beat
        # Where a tray gathers the rolls of several rooms, there is no space for bystanders.
        room = self.areas if len(self.areas) == 1 and not self.earlier else ()
        return known | {
            token.key: token
            for token in beat.tokens[0]
            if token.key in known
            or token.key in beat.fighters
            or (token.area in room and token.kind in ("crew", "monster"))
        }

    @cached_property
    def fighters(self) -> set[TokenKey]:
        return {*self.beat.fighters, *(self.earlier.fighters if self.earlier else ())}

    @cached_property
    def blows(self) -> Sequence[Blow]:
        return self.beat.blows or (self.earlier.blows if self.earlier else ())

    @cached_property
    def rolled(self) -> list[TrayRow]:
        """In earlier beats."""
        return [*self.earlier.rolled, *self.earlier.beat.rolls] if self.earlier else []

    @cached_property
    def last_throw(self) -> Beat[Event] | None:
        """The beat whose dice are in the tray: they lie there while what came of them is shown."""
        if self.beat.rolls:
            return self.beat
        return self.earlier.last_throw if self.earlier and not self.beat.blows else None

    def cards(self, share: float) -> list[Card]:
        progress = self.beat.throws(share)
        stage = len(progress), sum(it >= 1 for it in progress), share >= self.beat.lands
        if stage not in self._hands:
            self._hands[stage] = self._deal(*stage)
        return self._hands[stage]

    def _deal(self, thrown: int, down: int, landed: bool) -> list[Card]:
        beat, badges = self.beat, dict[TokenKey, Badge]()
        for roll in (*self.rolled, *beat.rolls[:down]):
            badges[roll.piece] = Badge(1.0, capital(roll.verdict), _VERDICTS[roll.good], "dice")
        for roll in reversed((*beat.rolls[down:thrown], *self.foreseen)):
            if odds := roll.odds:
                tone = Tone.WARNING if odds.feared else Tone.INFO
                badges[roll.piece] = Badge(odds.chance, str(odds), tone, "dice")
        now = {token.key: token for token in beat.tokens[landed]}
        for key, token in self.cast.items():
            if key not in now:
                good = token.kind == "monster"
                badges[key] = Badge(1.0, self._fate(key), _VERDICTS[good], "dice")
        # One who has used up his weapon is still shown with it.
        tokens = [replace(now.get(key, was), held=was.held, badge=badges.get(key)) for key, was in self.cast.items()]
        return cards_of(beat.after if landed else beat.before, tokens)

    def _fate(self, key: TokenKey) -> str:
        return self.beat.fates.get(key) or (self.earlier._fate(key) if self.earlier else "Gone")


def fights_of(beats: Sequence[Beat[Event]]) -> Iterable[Fight | None]:
    """For each beat, the fight that it is part of."""
    fight = None
    for place, beat in enumerate(beats):
        if fight and not _goes_on(fight, beat):
            fight = None
        if fight or beat.blows or beat.rolls:
            fight = Fight(beat, fight, _foreseen(beats[place:]))
        yield fight


def _goes_on(fight: Fight, beat: Beat[Event]) -> bool:
    if beat.rolls:
        return all(roll.piece in fight.cast or [roll.area] == fight.areas for roll in beat.rolls)
    if beat.blows:
        return beat.battlefield == fight.areas
    return (beat.aftermath or beat.suspense) and set(beat.battlefield) <= set(fight.areas)


def _foreseen(beats: Sequence[Beat[Event]]) -> Sequence[TrayRow]:
    """Blows that lead straight to their dice can show the odds already."""
    if beats[0].blows and beats[1:] and beats[1].focus == beats[0].focus:
        return beats[1].rolls[: len(beats[1].throws(0))]
    return ()
