"""Where each player stands with this round's orders, faults and all."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from game.pieces import Side
from userinput.errors import MAX_SHOWN, InputError, quoted
from znutar.mail.headings import END, TITLE, heading
from znutar.mail.letter import Letter
from znutar.mail.posted_turn import PostedTurn
from znutar.mail.reading import FaultyLettersError
from znutar.mail.verbs import Vocabulary
from znutar.session.loop import Session
from znutar.text.presenter import Presenter

_MENDING = (
    "Send those lines again; the rest stand.",
    'To drop a line instead, send all your other orders again, and add "everyone else stays".',
)


@dataclass
class Standing:
    """One player's. A file whose writer cannot be told has one of its own, with no name."""

    name: str | None
    is_owing: bool = False
    files: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    @property
    def state(self) -> str:
        return "faulty" if self.faults else "owing" if self.is_owing else "in"

    def message(self) -> str | None:
        """For the GM to send back. It has a letter's headings, so a reply that quotes it plays none of it."""
        if not self.faults:
            return None
        greeting = f"{self.name}, your" if self.name else "Your"
        lines = [f"{greeting} orders cannot be played yet.", *self.faults[:MAX_SHOWN]]
        lines += _MENDING if self.name else ["Send all your orders again."]
        lines += [f'Begin with "player: {self.name or "YOUR NAME"}".']
        return "\n".join([heading(f"{TITLE} {self.name or 'YOU'}"), *lines, heading(END)])

    def json(self) -> dict[str, Any]:
        faults = [fault.removeprefix("- ") for fault in self.faults]
        return {
            "name": self.name,
            "state": self.state,
            "files": self.files,
            "faults": faults,
            "message": self.message(),
        }

    def text(self) -> str:
        who = (self.name or "Somebody") + f" ({', '.join(self.files)})" * bool(self.files)
        if message := self.message():
            # No later letter can correct a file whose writer is unknown.
            advice = "To send back" if self.name else "Leave this file out from now on, and send back"
            return f"\n{who}: faulty. {advice}:\n{message}\n"
        return f"{who}: {'nothing yet' if self.is_owing else 'in'}"


def standings(presenter: Presenter, vocabulary: Vocabulary, session: Session, paths: Sequence[Path]) -> list[Standing]:
    """For each person from whom orders are wanted, or have come."""
    seats, letters, nameless = session.seats, list[Letter](), list[Standing]()
    for path in paths:
        try:
            letters.append(Letter.read(path))
        except InputError as error:
            if not path.is_file():
                raise
            nameless.append(Standing(None, files=[str(path)], faults=[f"- {it}" for it in error.problems]))
    unheard = PostedTurn(presenter, vocabulary, session, [])
    found = {name: Standing(name, is_owing=True) for name in unheard.absent()}
    try:
        posted = PostedTurn(presenter, vocabulary, session, letters)
        reading, absent = posted.reading, posted.absent()
    except FaultyLettersError as error:
        reading, absent = error.reading, None
    for sent in reading.sent:
        names = [seats.player(player).name for player in sorted(reading.authors(sent))]
        names = [seats.monsters.name] if reading.side is Side.MONSTERS else names
        source = sent.letter.source
        faults = [
            f"- Line {line.number}, {quoted(line.text)}: {why}" if line.number else f"- {why}"
            for line, why in reading.ordered_faults()
            if line.source == source
        ]
        if faults and len(names) != 1:
            nameless.append(Standing(None, files=[source], faults=faults))
        for name in names:
            standing = found.setdefault(name, Standing(name))
            standing.files.append(source)
            standing.faults += faults if len(names) == 1 else []
            standing.is_owing = (bool(faults) and len(names) > 1) or (absent is not None and name in absent)
    return [*found.values(), *nameless]
