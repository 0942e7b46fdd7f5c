"""Orders, as they arrive by email."""

import pytest
from hypothesis import given, settings

from tests.support.mangling import ENCODINGS, mangled_text
from tests.support.table import posted, refusal, table
from userinput.errors import InputError
from znutar.mail.letter import Letter
from znutar.mail.posted_turn import PostedTurn
from znutar.modules import presenter_of, vocabulary_of

ORDERS = """player: Zoë
turn: 1
Captain: grab pistol, move Captain's Cabin
Dr Müller: throw gas at c2
Pilot 1: self-destruct
"""
GM_ORDERS = "grow babies\nAdult 1: move Spine 1, attack Doc, eat\nBaby 2: attack doc\n"


def each_line(change):
    return lambda text: "".join(f"{change(number, line)}\n" for number, line in enumerate(text.splitlines(), start=1))


FORMS = {
    "curly quotes and long dashes": lambda text: text.replace("'", "’").replace("-", "—").replace("pistol", "“pistol”"),
    "stray spaces": lambda text: text.replace(" ", " \u00a0\t").replace(":", " :").replace("\n", "\n\n  "),
    "capitals": str.upper,
    "no accents": lambda text: text.replace("ë", "e").replace("ü", "u"),
    "quote marks": each_line(lambda _, line: f"> > {line}"),
    "bullets": each_line(lambda number, line: f"{'-*•–+'[number - 1]} {line}"),
    "numbers": each_line(lambda number, line: f"{number}. {line}"),
    "bold": each_line(lambda _, line: f"**{line.replace(':', ':**')}"),
    "a code fence": lambda text: f"```\n{text}```",
    "colour codes": each_line(lambda _, line: f"\x1b[1m{line}\x1b[0m"),
    "a signature": lambda text: f"{text}\n-- \nZoë Smith\nCaptain of the chess club\nTel: 555 0100\n",
    "a whole mail": lambda text: (
        f"From: z@example.org\nSubject: Re: move\n\nHi GM,\n\n{text}\nCheers,\nZoë\n\nSent from my phone"
    ),
    "a quoted reply": lambda text: "On Friday, Zoë wrote:\n" + each_line(lambda _, line: f"> {line}")(text),
    "an old mail below": lambda text: (
        f"{text}\nOn Friday, GM wrote:\n> turn: 0\n> Captain: start Fore Bridge\n> SCORES\n"
    ),
}


def game(first="crew"):
    crew = {"captain": "bridge1", "doc": "c1", "pilot1": "bridge2"}
    more = {"holding": {"doc": "gas"}, "settings": ["crew.doc.name=Dr Müller"], "first": first}
    return table(crew, "adult c2, baby c3", names=["Zoë"], **more)


@pytest.fixture(scope="module")
def session():
    return game()


@pytest.mark.parametrize("encode", ENCODINGS.values(), ids=ENCODINGS)
def test_any_encoding_gives_the_same_orders(session, tmp_path, encode):
    (tmp_path / "my orders.txt").write_bytes(encode(ORDERS))
    assert (
        PostedTurn(
            presenter_of(session.view.level),
            vocabulary_of(session.view.level),
            session,
            [Letter.read(tmp_path / "my orders.txt")],
        ).draft
        == posted(session, ORDERS).draft
    )


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_any_dress_gives_the_same_orders(session, tmp_path, form):
    (tmp_path / "orders.txt").write_text(form(ORDERS), encoding="utf-8")
    draft = PostedTurn(
        presenter_of(session.view.level),
        vocabulary_of(session.view.level),
        session,
        [Letter.read(tmp_path / "orders.txt")],
    ).draft
    assert draft == posted(session, ORDERS).draft
    assert len(draft.orders) == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Thanks!\nCaptian: move n1", "the nearest is 'captain'"),
        ("Thanks!\nCaptain: mvoe n1", "the nearest is 'move'"),
        ("-----\nCaptain mvoe n1", "a name, a colon"),
        ("I think we should run", "start any other remark with #"),
        ("Captain: move " + "n" * 600, "limit of 500"),
    ],
)
def test_what_may_be_an_order_is_never_passed_over(session, text, cause):
    assert cause in refusal(session, text)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(crew=mangled_text(ORDERS), gm=mangled_text(GM_ORDERS))
def test_mangled_orders_are_refused_by_line_or_played(crew, gm):
    for first, text in (("crew", crew), ("monsters", gm)):
        session = game(first)
        try:
            turn = posted(session, text)
        except InputError as error:
            assert all(problem.startswith("file1, line") for problem in error.problems)
        else:
            assert turn.play()
