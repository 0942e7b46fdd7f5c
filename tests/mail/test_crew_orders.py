import pytest

from game.decisions import Activate, Deployment, Order, Punch, SelfDestruct, Use
from tests.support.scripted import blueprint
from tests.support.table import posted, refusal, table
from znutar.mail import templates
from znutar.modules import presenter_of
from znutar.session import Session
from znutar.storage.seats import Seats

CREW = {"captain": "bridge1", "tech": "sensor1", "doc": "c1", "sarge": "c4", "engineer": "cargo", "pilot1": "bridge2"}
HOLDING = {"tech": "beamer", "doc": "gas", "pilot1": "extinguisher"}


@pytest.fixture(scope="module")
def session():
    return table(CREW, "egg mess, adult c2, baby mess", holding=HOLDING)


@pytest.mark.parametrize(
    ("line", "crew", "order"),
    [
        ("Captain: grab pistol, move Spine 2, fire at Adult 2", "captain", Order("pistol", False, "c2", Use(2))),
        ("CAPTAIN : grab the Stun Pistol;move to c2;shoot adult2", "captain", Order("pistol", False, "c2", Use(2))),
        ("capt: grab stun and move spine2 then attack 2", "captain", Order("pistol", False, "c2", Use(2))),
        ("Captain: grab pistol, Spine 2, fire at 2", "captain", Order("pistol", False, "c2", Use(2))),
        ("Captain: back to Spine 2, punch Adult 2", "captain", Order(move="c2", action=Punch(2))),
        ("Captain: move c2, attack Adult 2", "captain", Order(move="c2", action=Punch(2))),
        ("Tech: Fire Beamer at Adult 2  # the big one", "tech", Order(action=Use(2))),
        ("Tech: fire Comm Beamer Spine 3", "tech", Order(action=Use(area="c3"))),
        ("Tech: attack Adult 2 with the beamer", "tech", Order(action=Use(2))),
        ("Doc: throw gas at Spine 1", "doc", Order(action=Use(area="c1"))),
        ("Doc: use gas grenade on c2", "doc", Order(action=Use(area="c2"))),
        ("Doc: drop", "doc", Order(drop=True)),
        ("Doc: drop gas, move sensor1", "doc", Order(drop=True, move="sensor1")),
        ("Sarge: move to the mess; punch Baby 3", "sarge", Order(move="mess", action=Punch(3))),
        ("Sarge:", "sarge", Order()),
        ("Engineer: activate fence", "engineer", Order(action=Activate())),
        ("Pilot 1: self-destruct", "pilot1", Order(action=SelfDestruct())),
        ("pilot1: Self Destruct.", "pilot1", Order(action=SelfDestruct())),
        ("Pilot: fire Fire Extinguisher at Mess Deck", "pilot1", Order(action=Use(area="mess"))),
        ("Pilot: fire extinguisher at Baby 3", "pilot1", Order(action=Use(3))),
    ],
)
def test_a_line_is_read_and_can_be_said_back(session, line, crew, order):
    assert posted(session, line).draft.orders == {crew: order}
    assert posted(
        session, f"{crew}: {presenter_of(session.view.level).order_clauses(session.view, crew, order)}"
    ).draft.orders == {crew: order}


@pytest.mark.parametrize(
    ("weapon", "monster", "said"),
    [
        ("hypodermic", 1, "use Hypodermic on Egg 1"),
        ("knife", 1, "use Knife on Egg 1"),
        ("knife", 2, "throw at Egg 2"),
        ("acid", 2, "throw at Egg 2"),
        ("pistol", 2, "fire at Egg 2"),
    ],
)
def test_an_attack_is_said_with_a_verb_that_suits_the_weapon(weapon, monster, said):
    session, order = table({"doc": "c1"}, "egg c1, egg c2", holding={"doc": weapon}), Order(action=Use(monster))
    assert presenter_of(session.view.level).order_clauses(session.view, "doc", order) == said
    assert posted(session, f"Doc: {said}").draft.orders == {"doc": order}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Captian: move c2", "no crew member 'captian'; the nearest is 'captain'"),
        ("Captain: move Spine", "could be Spine 1 (c1) or Spine 2"),
        ("Captain: mvoe c2", "'mvoe' is not an order; the nearest is 'move'"),
        ("Captain: move engine", "areas away"),
        ("Captain: move n1, move n2", "only one move"),
        ("Captain mvoe n1", "a name, a colon"),
        ("Captain: fire at Adult 2", "holds no weapon"),
        ("Captain: start bridge1", "cannot be ordered here"),
        ("Cook: drop", "Cook is not aboard"),
        ("Tech: fire at Baby 2", "that monster is Adult 2"),
        ("Tech: fire at Adult 9", "no monster 9"),
        ("Tech: fire pistol at Adult 2", "holds the Comm Beamer, and not the Stun Pistol"),
        ("Captain: fire pistol at Adult 2", "Captain does not hold the Stun Pistol"),
        ("push: always", "this game has no standing order 'push'"),
        ("course: home", "no boat is waiting for a course"),
        ("Tech: fire beamer", "name a target"),
        ("Tech: fire beamer at Spnie 2", "the nearest is 'Spine 2'"),
        ("Tech: fire at c2, punch Adult 2", "only one action"),
        ("Engineer: activate pistol", "is no fence"),
        ("Adult 2: move c1", "it is the crew's turn"),
        ("grow eggs", "it is the crew's turn"),
        ("turn: 2", "for turn 2, and the game is at turn 1"),
        ("player: Zed", "no one player is called 'Zed'"),
    ],
)
def test_a_faulty_line_is_refused_with_its_cause(session, line, cause):
    assert cause in refusal(session, line)


def test_every_faulty_line_is_reported_with_its_file_and_number(session):
    message = refusal(session, "Captain: move nowhere\n\nDoc: drop\nSarge: drop", "Doc: move c2")
    assert [line.split(": ")[0] for line in message.splitlines()] == ["file1, line 1", "file1, line 4", "file2, line 1"]
    assert "already has an order, at file1, line 3" in message


def test_two_grabs_for_one_weapon_are_a_warning_and_no_fault():
    turn = posted(table({"captain": "bridge1", "doc": "bridge1"}, "egg lab"), "Captain: grab pistol\nDoc: grab pistol")
    assert turn.forecast().warnings == [
        "Captain and Doc grab for the Stun Pistol, and there are too few: Captain will miss."
    ]


def test_a_grab_may_rely_on_a_drop_in_another_file():
    session = table({"captain": "c1", "doc": "c1"}, "egg lab", holding={"doc": "knife"})
    posted(session, "Captain: grab knife", "Doc: drop").play()
    assert session.view.crew["captain"].weapon.kind == "knife"


def test_crew_without_a_start_line_take_the_first_area_on_their_list():
    session = Session.new(blueprint(), Seats.of(monsters="human"), 1)
    posted(session, "").play()
    turn = posted(session, "Medic: start Hospital Ward")
    assert turn.draft == Deployment({"medic": "hospital"})
    assert "must start in Sick Bay or Hospital Ward" in refusal(session, "Medic: start c1")
    turn.play()
    assert (session.view.crew["medic"].area, session.view.crew["doc"].area) == ("hospital", "sick")


def test_every_template_in_a_whole_game_is_legal_as_it_stands():
    session = Session.new(blueprint(["rules.max_turns=4"]), Seats.of(names=["Ada", "#2: Bo"], monsters="human"), 5)
    while waiting := session.waiting:
        view, seats = session.view, session.seats
        crew = [templates.template(presenter_of(view.level), view, seats, player) for player in (1, 2)]
        posted(session, *(crew if waiting.side == "crew" else [templates.gm_template(view, seats)])).play()
    assert session.view.turn > 1
