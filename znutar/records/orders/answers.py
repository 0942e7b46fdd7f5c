"""A written answer to one of the epilogue's questions, such as `course: home`."""

from game.decisions import Answer
from game.pieces import Player, Side
from game.view import View
from znutar.records.orders.headers import author
from znutar.records.orders.letter import Line, Reading
from znutar.records.orders.names import Names, UnreadableError
from znutar.records.seats import Seats


def read_answer(reading: Reading, view: View, seats: Seats, base: Answer) -> tuple[Answer, set[Player]]:
    """The answer, or else `base`; and who has given it. Raises `InputError` with every faulty line."""
    question = view.question
    assert question and question.crew
    asked, answered = view.owners[question.crew], dict[Line, str]()
    authors = {id(letter): author(letter, reading, view, seats, Side.CREW) for letter in reading.letters}
    for letter, line in reading.lines(Names(view)):
        with reading.blaming(line):
            choice = next((choice for choice in question.choices if line.clauses == [[choice]]), None)
            if line.subject != [question.topic] or choice is None:
                forms = " or ".join(f"`{question.topic}: {choice}`" for choice in question.choices)
                raise UnreadableError(f"the game waits for a choice: write {forms}")
            if authors[id(letter)] not in (None, asked):
                raise UnreadableError(f"{view.name(question.crew)} chooses, and belongs to {seats.player(asked).name}")
            if answered:
                raise UnreadableError(f"the choice is already made, at {next(iter(answered)).place}")
            answered[line] = choice
            reading.understood[line] = f"{question.topic}: {choice}"
    reading.raise_faults()
    return (Answer(next(iter(answered.values()))), {asked}) if answered else (base, set())
