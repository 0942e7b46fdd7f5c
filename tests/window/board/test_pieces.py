import levels
from game import machine
from tests.support.scripted import position
from znutar.modules import presenter_of
from znutar.planning.tokens import tokens_of


def by_key(view, **marks):
    return {token.key: token for token in tokens_of(presenter_of(view.level), view, **marks)}


def test_tokens_carry_what_is_true_of_their_pieces():
    view = position({"doc": "lab"}, "baby c1 stunned", holding={"doc": "knife"}, fences=["c2"]).view
    tokens = by_key(view)
    doc, baby = tokens["crew", "doc"], tokens["monster", 1]
    assert (doc.area, doc.owner, doc.held, doc.stunned) == ("lab", None, "knife", False)
    assert (baby.art, baby.number, baby.stunned) == ("baby", 1, True)
    assert {token.area: token.live for token in tokens.values() if token.kind == "fence"} == {
        "c2": True,
        "cargo": False,
    }
    assert len(tokens) == len(tokens_of(presenter_of(view.level), view))
    assert all(key[0] == token.kind for key, token in tokens.items())


def test_marks_are_given_by_key_or_by_crew_id():
    view = position({"doc": "lab", "cook": "lab"}, "baby c1").view
    tokens = by_key(view, ordered=["doc", ("monster", 1)], selected=[("crew", "cook")])
    assert {key for key, token in tokens.items() if token.has_order} == {("crew", "doc"), ("monster", 1)}
    assert {key for key, token in tokens.items() if token.selected} == {("crew", "cook")}


def test_unplaced_crew_have_no_token_until_a_draft_places_them():
    state, _ = machine.start(levels.load().level, seed=1)
    crew = [
        token
        for token in tokens_of(presenter_of(state.view.level), state.view, areas={"doc": "lab"})
        if token.kind == "crew"
    ]
    assert [(token.art, token.area) for token in crew] == [("doc", "lab")]


def test_crew_have_seats_only_when_there_are_several_players():
    view = position({"doc": "lab", "cook": "lab"}, "baby c1", players=2).view
    assert {token.owner for token in by_key(view).values() if token.kind == "crew"} == {1, 2}
