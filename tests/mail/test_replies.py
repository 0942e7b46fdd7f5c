"""Players' letters, and the replies to them."""

import textwrap

import pytest

import levels
from game.decisions import Order, Orders, Punch
from game.modules.classic.boats import passengers
from game.rules.orders import Plan
from tests.support.table import posted, refusal, table
from znutar.mail.briefing import Briefing, Notices
from znutar.mail.headings import is_unanswered
from znutar.mail.posted_turn import run_on
from znutar.mail.prospects import Prospects
from znutar.mail.status import Standing
from znutar.modules import presenter_of, vocabulary_of
from znutar.session import Session
from znutar.storage.seats import Seats

CREW = {"captain": "bridge1", "doc": "damage", "sarge": "mess", "cook": "galley"}
WROTE = "On Fri, 2 Jan 2026 at 16:40, GM <gm@example.org> wrote:"
OUTLOOK = (
    "________________________________\nFrom: GM <gm@example.org>\nSent: Friday 4:40 PM\nTo: Ada\nSubject: Turn 1\n"
)


def quote(text, width=200):
    return "\n".join(f"> {part}" for line in text.splitlines() for part in textwrap.wrap(line, width) or [""])


REPLIES = {
    "pasted": lambda text: text,
    "marked": quote,
    "quoted": lambda text: f"Here you are!\n\n{WROTE}\n{quote(text)}",
    "outlook": lambda text: f"Thanks\n\n{OUTLOOK}\n{text}",
    "topless": lambda text: "\n".join(text.splitlines()[1:]),
}


def briefing(session):
    return Briefing(presenter_of(session.view.level), vocabulary_of(session.view.level), session)


def wording(session, seat):
    """His letter without its figures of danger, which are slow."""
    return briefing(session).every_wording()[seat or 0]


def typed(letter, name, order):
    head, form = letter.split("== YOUR ORDERS ==")
    lines = [f"{line} {order}" if line.startswith((f"{name} (", f"{name}:")) else line for line in form.split("\n")]
    return head + "== YOUR ORDERS ==" + "\n".join(lines)


def given(turn):
    return {crew: order for crew, order in turn.draft.orders.items() if order != Order()}


@pytest.fixture(scope="module")
def alone():
    session = table(CREW, "egg galley, adult c2", names=["Ada"], holding={"doc": "gas"})
    return session, briefing(session).letters(Notices())[1]


def pair():
    session = table(CREW, "egg fuel2", names=["Ada", "Bo"])
    return session, *([session.view.name(crew) for crew in session.view.crew_of(player)] for player in (1, 2))


def test_a_letter_says_what_each_can_do(alone):
    text = " ".join(alone[1].split())
    for words in ("Can grab: Stun Pistol", "Can punch: Egg 1 from here", "Can hit with Knife: Egg 1", "HURTS CREW"):
        assert words in text
    assert "Danger if he stays: " in text
    assert max(len(line) for line in alone[1].splitlines() if not line.startswith("e.g.")) <= 44
    assert is_unanswered(alone[1].encode())
    assert not is_unanswered(typed(alone[1], "Cook", "stay").encode())


def crew_part(session, seat=1):
    return " ".join(wording(session, seat).split("== YOUR CREW ==")[1].split("==")[0].split())


def test_those_in_one_room_share_only_the_choices_that_they_have_alike():
    crew = dict.fromkeys(["captain", "sarge", "cook"], "galley")
    session = table(crew, "adult galley, adult galley, egg galley", names=["Ada"], holding={"cook": "pistol"})
    told = {part.split(",")[0]: part for part in crew_part(session).split("* ")[1:]}
    assert "With him: Adults 1, 2, Egg 3" in told["Captain"]
    assert "Can of Zgwortz (only 1), Knife Can" in told["Captain"]
    assert "Same choices as Captain." in told["Sarge"]
    assert "Can hit with Stun Pistol: Adults 1, 2, Egg 3 from here" in told["Cook"]
    assert ": as Captain" in told["Cook"]


def test_the_safest_areas_are_named_and_the_rest_counted():
    session = table({"captain": "c2"}, "adult c2", names=["Ada"], holding={"captain": "pistol"})
    prospects, name = Prospects(presenter_of(session.view.level), session.view), session.view.level.ship.name
    reach, text = prospects.reach("captain"), crew_part(session)
    listed = text.split("Can reach: ")[1].split(" Can ")[0]
    assert f"and {len(reach) - 3} more" in listed
    assert (
        sorted(prospects.menace[it] for it in reach if name(it) in listed)
        == sorted(prospects.menace[it] for it in reach)[:3]
    )


def test_a_letter_names_the_friends_in_the_room():
    session = table({"captain": "galley", "cook": "galley"}, "egg fuel2", names=["Ada", "Bo"])
    assert f"With him: {session.view.name(session.view.crew_of(2)[0])}" in crew_part(session)


def test_the_last_turn_has_its_letters():
    session = table({"pilot1": "bridge2"}, "egg fuel2", names=["Ada"])
    posted(session, "Pilot 1: self-destruct").play()
    assert "The game is over" in briefing(session).letters(Notices())[1]


def test_at_set_up_a_name_in_an_area_starts_there():
    session = Session.new(levels.load("skirmish", []), Seats.of(), 7)
    run_on(session)
    areas = posted(session, "Engineer starts in the cabins, Doc in the galley.").draft.areas
    assert [session.view.level.ship.name(areas[it]) for it in ("engineer", "doc")] == ["Cabins", "Galley"]


@pytest.mark.parametrize("form", REPLIES)
def test_a_reply_plays_what_was_typed_and_never_the_example(alone, form):
    session, letter = alone
    assert given(posted(session, REPLIES[form](letter))) == {}
    reply = REPLIES[form](typed(letter, "Cook", "punch Egg 1"))
    assert given(posted(session, reply)) == {"cook": Order(action=Punch(1))}


def test_orders_may_stand_above_the_letter_or_under_a_quoted_name(alone):
    session, letter = alone
    under = quote(letter).replace("> Cook (Galley):", "> Cook (Galley):\n\npunch Egg 1\n")
    narrow = typed(letter, "Cook", "punch Egg 1").replace(", move to ", ",\nmove to ")
    for reply in (f"Cook: punch Egg 1\n\n{WROTE}\n{quote(letter)}", f"Cook: punch Egg 1\n{letter}", under, narrow):
        assert given(posted(session, reply)) == {"cook": Order(action=Punch(1))}


def test_an_order_typed_into_the_example_or_the_news_is_not_lost(alone):
    session, letter = alone
    example = next(line for line in letter.splitlines() if line.startswith("e.g."))
    for stray in ("e.g. Cook: punch Egg 1", "Cook punches Egg 1"):
        assert "among the letter's own words" in refusal(session, quote(letter.replace(example, stray)))
    assert given(posted(session, letter.replace(example, "Cook: punch Egg 1"))) == {"cook": Order(action=Punch(1))}


@pytest.mark.parametrize(
    ("level", "system"), [("znutar", None), ("classic", None), *(("znutar", it) for it in ("stress", "plot", "rogue"))]
)
def test_each_round_s_example_is_legal_and_plays_only_if_it_is_typed(level, system):
    blueprint = levels.load(level, [f"system={system}"] if system else [])
    session, older = Session.new(blueprint, Seats.of(names=["Ada", "Bo", "Cy"], monsters="human"), 5), ""
    for _ in range(5):
        run_on(session)
        letter = next(text for text in briefing(session).every_wording() if "== YOUR ORDERS ==" in text)
        examples = [line.removeprefix("e.g. ") for line in letter.splitlines() if line.startswith("e.g.")]
        idle = posted(session, letter + older).reading
        assert examples
        assert all(map(idle.is_blank, idle.statements))
        posted(session, "\n".join([*examples, "", WROTE, quote(letter + older)])).play("heuristic")
        older = f"\n{WROTE}\n{quote(letter)}"


def test_a_second_letter_replaces_only_the_lines_that_it_has():
    session, (one, two), _ = pair()
    near = next(
        area for area in Plan(session.view, Orders()).walks(session.view.crew_of(1)[1]) if area not in CREW.values()
    )
    first = f"player: Ada\n{one}: move Nowhere\n{two}: move {near}"
    turn = posted(session, first, f"player: Ada\n{one}: stay\n{two}:")
    assert "file1, line 2 is replaced by file2, line 2" in turn.passed_over()
    assert [order.move for order in given(turn).values()] == [near]
    assert "Nowhere" in refusal(session, first, f"player: Ada\n{two}: stay")
    assert "belongs to Ada" in refusal(session, f"{one}: stay", f"player: Bo\n{one}: stay")


def test_a_correction_may_quote_the_first_letter_and_the_gm_s_message():
    session, (one, two), _ = pair()
    first = typed(typed(wording(session, 1), one, "move Nowhere"), two, "stay")
    message = Standing("Ada", faults=[f"- Line 1, '{one}: move Nowhere': there is no area 'nowhere'"]).message()
    for older in (first, message):
        turn = posted(session, first, f"player: Ada\n{one}: stay\n\n{WROTE}\n{quote(older)}")
        assert (given(turn), turn.absent()) == ({}, ["Bo"])


def test_the_crew_concede_only_together():
    session, _, _ = pair()
    turn = posted(session, "player: Ada\nI concede.")
    assert turn.conceding() == ["Ada"]
    assert posted(session, "player: Ada\nconcede", "player: Ada\nconcede: no").conceding() == []
    assert "whose line" in refusal(session, "concede")
    assert "sentence above" in refusal(session, "player: Ada\nI really do not want to\nconcede")
    turn.play()
    posted(session, "").play()
    assert not session.view.ending
    posted(session, "player: Ada\nconcede", "player: Bo\nconcede").play()
    assert session.view.ending.result == "monsters"


def test_the_gm_concedes_alone():
    session, _, _ = pair()
    posted(session, "").play()
    posted(session, "concede").play()
    assert session.view.ending.result == "crew"


@pytest.mark.parametrize("line", ["{}: hand over to Bo", "Give {} to bo.", "{}: stay, and hand him over to 2"])
def test_only_his_player_hands_a_crew_member_over_and_undo_takes_it_back(line):
    session, (one, _), _ = pair()
    assert "belongs to Ada" in refusal(session, f"player: Bo\n{line.format(one)}")
    posted(session, f"player: Ada\n{line.format(one)}").play()
    assert len(session.view.crew_of(2)) == 3
    assert f"{one} now belongs to Bo" in wording(session, 1)
    session.undo()
    assert len(session.view.crew_of(2)) == 2


def test_he_heads_for_a_boat_until_he_has_a_seat(tmp_path):
    level = tmp_path / "level.toml"
    level.write_text(
        'extends = "classic"\n[position]\nfirst = "crew"\ncrew = { engineer = "bridge1" }\n'
        'monsters = [{ stage = "egg", area = "fuel1" }]'
    )
    session = Session.new(levels.load(level, []), Seats.of(), 1)
    run_on(session)
    posted(session, "").play()  # The discovery, in which he is too far away to take part.
    posted(session, "Engineer: head for the Saucer").play()
    assert "heading for Saucer Bay" in wording(session, 1)
    assert posted(session, "Engineer: stay").draft == Orders({"engineer": Order()})
    while session.planning.goals:
        posted(session, "Engineer:").play()
    assert passengers(session.view, "saucer") == ["engineer"]
    session.undo()
    assert session.planning.goals == {"engineer": "saucer"}
