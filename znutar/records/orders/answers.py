"""A written answer to one of the epilogue's questions, such as `course: home`."""

from game.decisions import Answer
from game.pieces import Player
from znutar.records.orders.letter import Line
from znutar.records.orders.names import UnreadableError, words_of
from znutar.records.orders.reading import Reading


def read_answer(reading: Reading, base: Answer) -> tuple[Answer, set[Player]]:
    """The answer, or else `base`; and who has given it. Raises `InputError` with every faulty line."""
    view = reading.names.view
    question = view.question
    assert question and question.crew
    asked, answered = view.owners[question.crew], dict[Line, str]()
    written = [(sent.sender, said) for sent in reading.sent for said in sent.statements]
    for sender, said in [it for it in written if it[1].clauses] or written[:1]:
        with reading.blaming(said.line):
            fits = [choice for choice in question.choices if said.clauses in ([], [words_of(choice)])]
            if said.subject != [question.topic] or not fits:
                forms = " or ".join(f"`{question.topic}: {choice}`" for choice in question.choices)
                raise UnreadableError(f"the game waits for a choice: write {forms}")
            if sender not in (None, asked):
                owner = reading.seats.player(asked).name
                raise UnreadableError(f"{view.name(question.crew)} chooses, and belongs to {owner}")
            if answered:
                raise UnreadableError(f"the choice is already made, at {next(iter(answered)).place}")
            answered[said.line] = fits[0]
            reading.note(said.line, f"{question.topic}: {fits[0]}")
    reading.raise_faults()
    return (Answer(next(iter(answered.values()))), {asked}) if answered else (base, set())
