"""A line that names a piece or reads as an order is played as meant, or refused with its cause."""

from email.message import EmailMessage

import pytest

import levels
from game.decisions import Answer, Deployment, Order, Punch, Stand, Use
from tests.support.boxed import boxed_start
from tests.support.table import posted, refusal, table
from userinput.errors import InputError
from znutar.mail import report, templates
from znutar.mail.letter import Letter
from znutar.mail.posted_turn import PostedTurn
from znutar.modules import presenter_of, vocabulary_of
from znutar.session import Session
from znutar.storage.seats import Seats

CREW = {"captain": "bridge1", "sarge": "mess", "cook": "galley", "doc": "sick", "marine1": "pool", "marine2": "pool"}
MONSTERS = "adult n2, egg galley, baby c4, egg fuel2, baby c2"
SARGE, DOC = {"sarge": Order("zgwortz", action=Use(3))}, {"doc": Order(move="hospital")}
COOK, CAPTAIN = {"cook": Order(action=Punch(2))}, {"captain": Order("pistol")}
MARINES = {"marine1": Order(move="e2"), "marine2": Order(move="e2")}
GMAIL = "On Tue, 3 Jan 2026 at 10:00, Sam Smith <sam@example.org> wrote:"
OUTLOOK = "From: Sam <sam@example.org>\nSent: Friday 4:40 PM\nTo: Ada\nSubject: Turn 1"


@pytest.fixture(scope="module")
def session():
    return table(CREW, MONSTERS, names=["Ada"])


def orders(session, *texts):
    return {crew: order for crew, order in posted(session, *texts).draft.orders.items() if order != Order()}


def quote(text):
    return "".join(f"> {line}\n" for line in text.splitlines())


def report_of(session):
    return report.report(presenter_of(session.view.level), session.view, session.seats, session.recent_events(), None)


def typed(template, **endings):
    """The template, with words typed at the end of the lines that begin with these names."""
    return "\n".join(
        f"{line} {endings.get(line.split(' (')[0].replace(' ', '_'), '')}" for line in template.split("\n")
    )


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Sarge grabs a can of zgwortz and throws it at the baby.", SARGE),
        ("Sarge picks up the Zgwortz, then lobs it at baby #3!", SARGE),
        ("Have Sarge pick the zgwortz up and toss it at the baby in Spine 4, please", SARGE),
        ("Sarge will take the can. He throws it at Baby no. 3. Thanks!", SARGE),
        ("Sarge: first grab zgwortz & then hit the baby with it", SARGE),
        ("Sarge:\n- grab zgwortz\n- throw at Baby 3", SARGE),
        ("Sarge: grab zgwortz and throw it at\nBaby 3", SARGE),
        ("Sarge: grab zgwortz, throw at Baby\n3", SARGE),
        ("Sarge: don't move, grab zgwortz, throw at Baby 3 (fingers crossed) :)", SARGE),
        ("Doc to the Hospital Ward", DOC),
        ("Doc -> Hospital Ward", DOC),
        ("Please send Doc to the Hospital Ward", DOC),
        ("Doc'll move from Sick Bay to the Hospital Ward", DOC),
        ("My orders for turn 1:\nDoc: move hospital # to grab a knife next turn", DOC),
        ("Doc, run back to the hospital", DOC),
        ("Doc is going to the Hospital Ward", DOC),
        ("I'd like Doc to go to the Hospital Ward", DOC),
        ("Orders: Doc heads for the Hospital Ward # he is hurt", DOC),
        ("Thanks for the report! Doc flees to the Hospital Ward; Cook kicks the egg", DOC | COOK),
        ("Doc moves to Hospital Ward and Cook attacks the egg with his bare hands", DOC | COOK),
        ("Doc: move hospital\n\nTake care,\nAda\n\nPS Cook should punch the egg", DOC | COOK),
        ("Doc: move hospital\n-- \nAda\nCook: punch Egg 2", DOC | COOK),
        ("Doc: move hospital\nLet me know if that works.\nGood luck!\n\nGet Outlook for iOS", DOC),
        ("Running late, sorry, I was sick.\nDoc: move hospital\nThe rest of my crew hold position.", DOC),
        ("Doc:\nDoc: move hospital\n# Cook: punch Egg 2", DOC),
        ("Captain: stay put. Grab the pistol.", CAPTAIN),
        ("Marines 1 and 2 retreat to Upper Way 2", MARINES),
        ("Marine 1 & Marine 2 both go to Upper Way 2", MARINES),
        ("Marine 1, Marine 2, and Doc: stay", {}),
        ("[31/12/26, 16:41:07] Ada: player: Ada\n[31/12/26, 16:41:30] Ada: Doc: move hospital", DOC),
        ("12/31/26, 4:41\u202fPM - Ada Smith: Doc moves to hospital\nCook: punch egg", DOC | COOK),
        ("[4:41 PM] Doc: move hospital (edited)\n[4:42 PM]Ada: Cook hits the egg", DOC | COOK),
        ("Ada Smith  4:41 PM\nDoc: move hospital :runner:\n4:42\n*Cook*: punch Egg 2", DOC | COOK),
        ("Captain Ada — Yesterday at 16:41\nDoc: move hospital", DOC),
        ("On my go, I think:\nDoc: move hospital", DOC),
        (f"On my go, Doc: move hospital\n{GMAIL}\n> Cook: punch Egg 2", DOC),
        (f"{GMAIL}\n> Cook: punch Egg 2\n\nDoc: move hospital", DOC),
        (f"Doc: move hospital\n\n{GMAIL}\n\nCook: punch Egg 2", DOC),
        (f"Doc: move hospital\n\n-----Original Message-----\n{OUTLOOK}\n\nCook: punch Egg 2", DOC),
        ("Doc: move hospital\n\n> On 3 Jan 2026, at 10:00, Ada <a@example.org> wrote:\n>\n> Cook: punch Egg 2", DOC),
        ("Doc: move hospital\n\nAm 03.01.26 um 10:00 schrieb Ada Smith:\n> Cook: punch Egg 2", DOC),
        (f"Doc: move hospital\n{GMAIL}\n> turn: 1\n> Doc: move Spine 4", DOC),
        (f"FYI\n---------- Forwarded message ---------\n{OUTLOOK}\n\nDoc: move hospital", DOC),
        ("Doc:                   # in Sick Bay, holds Fire Extinguisher; move 4, dice 1, Con 11", {}),
    ],
)
def test_it_is_played_as_meant(session, text, meant):
    assert orders(session, text) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Captain: don't grab the pistol", "'dont' leaves the order in doubt"),
        ("Doc should not move to the Hospital Ward", "'not' leaves"),
        ("Don't let Doc move to the Hospital Ward", "'dont' leaves"),
        ("If the egg is still there, Cook punches it", "'if' leaves"),
        ("Cook: punch Egg 2 (unless it has hatched)", "'unless' leaves"),
        ("Doc: move hospital or Spine 4", "'or' leaves"),
        ("Next turn, Doc moves to the hospital", "'next turn' leaves"),
        ("Can Doc move to the Hospital Ward?", "'?' leaves"),
        ("~~Doc: move hospital~~", "'~' leaves"),
        ("If there is time:\nDoc: move hospital", "may change the orders beside it"),
        ("Doc: move hospital\nbut only if it is safe", "may change the orders beside it"),
        ("Doc: move hospital\n\nActually, scratch that.", "may change the orders beside it"),
        ("Thanks!\nDoc hides", "a name, a colon"),
        ("Thanks!\nThe marines charge", "a name, a colon"),
        ("Somebody grab the pistol", "a name, a colon"),
        ("Captain:\n\ngarb pistol", "'garb' is not an order"),
        ("Cpatain and Doc: stay", "a name, a colon"),
        ("Bob and Doc: stay", "a name, a colon"),
        ("Marines: move Upper Way 2", "crew member 'marines'"),
        ("PS: grab pistol", "no crew member 'ps'"),
        ("Doc: move out", "no area 'out'"),
        ("Doc: flee Sick Bay", "name the area to flee to"),
        ("Captain: stay in Sick Bay", "`stay` means Fore Bridge"),
        ("Cook: punch the egg, then run to Spine 3", "in that order"),
        ("Doc: punch the egg", "no such monster is within Doc's reach"),
        ("Cook: grab knife, throw it at the monster", "give its number"),
        ("Captain: stay # and grab the pistol", "stands in the comment"),
        ("Captain (grab pistol):", "stands in the comment"),
        ("Captain:    # in Fore Bridge; move 3, dice 3, Con 27 garb pistol", "stands in the comment"),
        ("Subject: Doc moves to the hospital", "in the subject"),
        ("Orders for turn 2:\nDoc: stay", "for turn 2"),
        ("Sarge: grab zgwortz # then throw it", "stands in the comment"),
        ("Sarge: grab zgwortz,\nthorw it", "'thorw' is not an order"),
        ("Sarge: grab zgwortz\nthorw at the baby", "may change the orders"),
        ("Sarge: grab zgwortz\n\nThen he throws it at the green thing", "a name, a colon"),
        ("Doc: move hospital\n\nNo wait, make that Spine 4", "may change the orders"),
        ("I think we should concede", "on a line of its own"),
        (f"See below\n{GMAIL}\n> Cook: punch Egg 2", "in a quoted mail"),
        (f"Same again\n{GMAIL}\n> turn: 0\n> Cook: punch Egg 2", "in a quoted mail"),
        (f"Please ignore my last mail.\n{GMAIL}\n> turn: 1\n> Cook: punch Egg 2", "may change the orders"),
        (f"Doc: move hospital\n{GMAIL}\n> turn: 1\n> Cook: punch Egg 2", "in a quoted mail"),
        ("Doc: move hospital\n> Cook: punch Egg 2", "in a quoted mail"),
    ],
)
def test_it_is_refused_with_its_cause(session, text, cause):
    assert cause in refusal(session, text)


@pytest.mark.parametrize("dress", [lambda old: f"{GMAIL}\n{quote(old)}", lambda old: f"{'_' * 32}\n{OUTLOOK}\n\n{old}"])
def test_a_reply_may_quote_the_report_and_may_be_typed_into_it(dress):
    session = table(CREW, MONSTERS, names=["Ada", "Bo"])
    posted(session, "Captain: grab pistol\nCook: punch Egg 2").play()
    posted(session, "").play()
    old, crew = report_of(session), session.view.awake_crew()[-1]
    name, owner = session.view.name(crew), session.view.owners[crew]
    filled = typed(old, **{name.replace(" ", "_"): "move Upper Way 2"})
    for text in (f"{name}: move Upper Way 2\n\n{dress(old)}", f"Mine are below.\n\n{dress(filled)}"):
        assert orders(session, text) == {crew: Order(move="e2")}
        assert posted(session, text).heard_from == {owner}
    assert posted(session, f"Thanks!\n\n{dress(old)}").heard_from == set()


def mail(plain=None, html=None, **more):
    message = EmailMessage()
    message["From"], message["Subject"] = "Zoë <zoe@example.org>", "Re: The Znutar: turn 1, the crew to play"
    message.set_content(plain or html, subtype="plain" if plain else "html", **more)
    if plain and html:
        message.add_alternative(html, subtype="html")
    return message


def with_attachment(*content, **more):
    message = mail("Orders attached.")
    message.add_attachment(*content, **more)
    return message


LONG = "Très bien! Sarge picks up a can of zgwortz, and then he throws it at the baby in Spine 4."
PAGE = f"""<html><head><style>p {{margin: 0}}</style></head><body><p>Hi,</p><div><b>Sarge:</b>&nbsp;grab
zgwortz &amp; throw at Baby&nbsp;3<br></div><div>{GMAIL.replace("<", "&lt;")}</div>
<blockquote><div>Cook: punch Egg 2</div></blockquote></body></html>"""
MAILS = {
    "quoted-printable": mail(LONG, cte="quoted-printable"),
    "Latin-1 in base64": mail(LONG, charset="iso-8859-1", cte="base64"),
    "flowed": mail("Sarge: grab a can of \nzgwortz, throw at Baby 3", params={"format": "flowed"}),
    "HTML only": mail(html=PAGE, cte="quoted-printable"),
    "both kinds": mail(LONG, PAGE),
    "a text file attached": with_attachment(LONG, filename="orders.txt"),
    "a mail attached": with_attachment(mail(LONG)),
}


@pytest.mark.parametrize("message", MAILS.values(), ids=MAILS)
def test_a_saved_email_is_read(session, tmp_path, message):
    (tmp_path / "mail.eml").write_bytes(bytes(message).replace(b"\n", b"\r\n"))
    assert (
        PostedTurn(
            presenter_of(session.view.level),
            vocabulary_of(session.view.level),
            session,
            [Letter.read(tmp_path / "mail.eml")],
        ).draft.orders
        == SARGE
    )


def test_an_attachment_that_may_hold_the_orders_is_not_passed_over(tmp_path):
    message = with_attachment(b"%PDF", maintype="application", subtype="pdf", filename="orders.pdf")
    (tmp_path / "mail.eml").write_bytes(bytes(message))
    with pytest.raises(InputError, match=r"'orders\.pdf' cannot be read"):
        Letter.read(tmp_path / "mail.eml")


def test_what_was_passed_over_is_summed_up(session):
    assert posted(session, f"Hi!\nDoc: stay\n# Sarge: drop\n{GMAIL}\n> Cook: punch Egg 2").passed_over() == [
        "file1: passed over 2 lines: 'Hi!', '# Sarge: drop'",
        "file1: passed over 2 lines of older mail, with the orders 'Cook: punch Egg 2'",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "grow babies\nAdult 1: attack Doc, eat\nAdult 2: attack Doc",
        "The babies grow. Adult 1 attacks and eats Doc; Adult 2 bites Doc.",
        "grow: babies\nAdult 1 eats the Doc\nAdult #2 - maul Doc\nCheers",
    ],
)
def test_the_gm_writes_plain_english(text):
    session = table({"doc": "c1", "captain": "c1"}, "adult c2, adult c2, baby lab", first="monsters", loaded=[6] * 8)
    posted(session, text).play()
    growth, _, attacks = session.history[-1].decisions
    assert (growth.stage, attacks.victims, attacks.eaters) == ("baby", {1: "doc", 2: "doc"}, {"doc": 1})


def test_the_gm_types_at_the_end_of_his_template():
    session = table({"doc": "c1", "captain": "c1"}, "adult c2, baby lab", first="monsters")
    posted(session, typed(templates.gm_template(session.view, session.seats), grow="babies", Adult_1="bite Doc")).play()
    growth, _, attacks = session.history[-1].decisions
    assert (growth.stage, attacks.victims) == ("baby", {1: "doc"})


def new_game(level="znutar", system="standard", names=("Ada", "Bo")):
    session = Session.new(levels.load(level, [f"system={system}"]), Seats.of(names=names), 1)
    session.advance()
    return session


@pytest.mark.parametrize("system", ["standard", "stress", "plot", "rogue"])
def test_typing_at_the_end_of_a_templates_line_works(system):
    session = new_game(system=system, names=["Ada"])
    turn = posted(
        session,
        typed(
            templates.template(presenter_of(session.view.level), session.view, session.seats, 1), Captain="Aft Bridge"
        ),
    )
    assert isinstance(turn.draft, Deployment)
    assert (turn.draft.areas["captain"], turn.draft.areas["doc"]) == ("bridge2", "sick")
    session = table(CREW, MONSTERS, settings=[f"system={system}"], holding={"doc": "extinguisher"})
    filled = typed(
        templates.template(presenter_of(session.view.level), session.view, session.seats, 1),
        Captain="grab pistol",
        Doc="move hospital",
    )
    assert orders(session, filled) == CAPTAIN | DOC
    assert orders(session, filled.replace("; move", ";\nmove")) == CAPTAIN | DOC


@pytest.mark.parametrize(
    ("system", "text", "clean"),
    [
        ("stress", "Marine 1 helps Marine 2. Marine 2 stays.", "Marine 1: help Marine 2"),
        ("rogue", "The Comm Officer blasts the baby", "Comm Officer: blast Baby 3"),
    ],
)
def test_a_systems_verbs_take_plain_english(system, text, clean):
    session = table(CREW | {"comm_officer": "mess"}, MONSTERS, settings=[f"system={system}"])
    assert orders(session, text) == orders(session, clean) != {}


@pytest.mark.parametrize("line", ["push: always", "Always push.", "push (always, never or ask; now ask): always"])
def test_a_letter_with_no_name_speaks_only_for_the_player_whose_crew_it_orders(line):
    session = table(CREW, MONSTERS, names=["Ada", "Bo"], settings=["system=stress"])
    mine, his = (session.view.name(session.view.crew_of(player)[0]) for player in (1, 2))
    assert "begin the file with `player: NAME`" in refusal(session, line)
    turn = posted(session, f"{line}\n{mine}: stay\n{his}:")
    assert turn.absent() == ["Bo"]
    turn.play()
    assert [it for it in session.history[-1].decisions if isinstance(it, Stand)] == [Stand("push", 1, "yes")]


def test_the_deployments_letter_cannot_pass_the_discovery():
    session = new_game("classic", names=["Ada"])
    posted(
        session, letter := templates.template(presenter_of(session.view.level), session.view, session.seats, 1)
    ).play()
    assert "and the game is at the round 'discovery'" in refusal(session, letter)


def test_a_letter_passes_one_step_of_a_voyage():
    session = Session.new(boxed_start({"doc": "scout"}), Seats.of(), 1, [1, 1, 4, 6, 1, 6])
    posted(session, "Doc takes off").play()
    for text in ("Let's head for the planet!", "Hi,\n\nplanet, please", "Course - planet"):
        assert posted(session, text).draft == Answer("planet")
    assert "in doubt" in refusal(session, "Not home!")
    letter = typed(
        templates.template(presenter_of(session.view.level), session.view, session.seats, 1), course="planet"
    )
    posted(session, letter).play()
    assert "these orders are for the round" in refusal(session, letter)
