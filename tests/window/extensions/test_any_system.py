import pygame
import pytest

from game.decisions import Orders
from game.engine.events import Punched
from game.view import DiceGroup
from tests.support.screens import TitleDriver
from tests.support.scripted import fixed, punch
from znutar.modules import additions_of, presenter_of
from znutar.planning.tokens import Token
from znutar.text.presenter import Gauge
from znutar.window import picture
from znutar.window.board.sprites import sprite
from znutar.window.play import tabs
from znutar.window.playback.script import script
from znutar.window.screens.choices import Choices, sheets_folder
from znutar.window.screens.replay import ReplayScene
from znutar.window.screens.rules import show_rules
from znutar.window.toolkit import dice_groups

pytestmark = pytest.mark.usefixtures("grit")
CREW = ("captain", "doc", "sarge")


def brawl(game, **seats):
    return game.start(fixed(dict.fromkeys(CREW, "c1"), "egg c1", settings=["system=grit"]), **seats)


def asked(game):
    brawl(game).submit(Orders(dict.fromkeys(CREW, punch(1))))
    return until_asked(game)


def until_asked(game):
    game.settle()
    game.frame()
    return game


def gauge_shown(scene, crew):
    stack = scene.board.stack_of(("crew", crew))
    return stack.tokens[stack.keys.index(("crew", crew))].gauge


def words(rows):
    return " ".join(f"{row.text} {row.detail}" for row in rows)


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def test_a_token_shows_each_gauge_differently():
    gauges = None, Gauge("Sweat", 1), Gauge("Sweat", 2), Gauge("Sweat", 2, alarming=True)
    assert len({pixels(sprite([Token(1, "crew", "doc", "Doc", "c1", gauge=gauge)], 30)) for gauge in gauges}) == 4


def test_special_and_high_dice_have_their_own_looks():
    looks = (6, False), (6, True), (7, False), (11, False)
    assert len({pixels(dice_groups.die(face, 20, special)) for face, special in looks}) == 4


@pytest.mark.parametrize("width", [120, 260, 440])
def test_every_die_of_a_big_pool_has_its_own_place(width):
    laid = dice_groups.spread((DiceGroup((1,) * 10, "Base"), DiceGroup((6,) * 5, "Stress", special=True)), 18, width)
    rects = [rect for *_, rect in (*laid.dice, *laid.labels)]
    assert len(rects) == 17
    assert all(rect.right <= width and len(rect.collidelistall(rects)) == 1 for rect in rects)


def test_the_sheet_stands_in_for_the_standard_numbers(game):
    brawl(game).click_piece("crew", "doc")
    listed = words(game.scene.planner.rows())
    assert "Doc · Sweat 0" in listed
    assert "Grit 14" in listed
    assert "Con" not in listed
    roster = words(tabs.roster(additions_of(game.scene.view.level), game.scene.view, game.session.seats, print))
    assert "Slime 12" in roster
    assert "Con" not in roster
    game.press("Sheet")
    assert game.dialog == "Doc's sheet"
    assert "Flailing, as doc does" in words(game.app.scene.rows)


def test_any_sheet_is_in_reach_with_nothing_picked(game):
    brawl(game).key("i")
    game.choose("Egg")
    assert "as 1 does" in words(game.app.scene.rows)


def test_an_action_has_the_panels_words(game):
    game.start(fixed({"captain": "bridge2"}, "egg c1", settings=["system=grit"])).click_piece("crew", "captain")
    assert "It never works." in words(game.scene.planner.rows())


@pytest.mark.parametrize(
    ("key", "sweat", "standing"), [("n", 0, None), ("y", 1, None), ("v", 0, "no"), ("a", 1, "yes")]
)
def test_a_question_shows_its_dice_and_takes_four_answers(game, key, sweat, standing):
    rows = asked(game).app.scene.rows
    assert rows[0].text.startswith("Captain")
    assert rows[1].dice == game.session.view.question.dice
    game.key(pygame.K_SPACE, pygame.K_RETURN, key)
    assert game.session.view.standing_answer("again", 1) == standing
    until_asked(game)
    assert gauge_shown(game.scene, "captain").value == sweat
    assert bool(game.dialog) == (standing is None)


@pytest.mark.parametrize(("key", "title"), [(pygame.K_ESCAPE, "Menu"), ("m", "Menu"), ("i", "Captain's sheet")])
def test_the_tools_work_under_a_question_which_then_comes_back(game, key, title):
    question = asked(game).dialog
    game.click(game.scene.ui.controls["Crew"].rect.center)
    assert (game.scene.side.tab, game.dialog) == ("Crew", question)
    game.key(key)
    assert game.dialog == title
    game.key(pygame.K_ESCAPE)
    assert game.dialog == question


def test_a_gauge_waits_for_the_dice_which_then_are_logged(game):
    asked(game).press("Always")
    game.frame(0.01)
    assert game.scene.playback
    assert gauge_shown(game.scene, "sarge").value == 0
    game.settle()
    assert gauge_shown(game.scene, "sarge").value == 1
    logged = [
        row.dice
        for row in tabs.log(presenter_of(game.scene.view.level), game.scene.controller.events, game.scene.view, {})
        if "flails" in row.text
    ]
    assert [[handful.label for handful in dice] for dice in logged] == [["Skill", "Sweat", "Luck"]] * 3


def test_a_long_volley_is_a_few_full_trays(game):
    view = asked(game).session.view
    game.press("Never")
    throw = next(event for event in game.scene.controller.events if type(event).__name__ == "Flailed")
    shot = Punched("captain", view.monsters[1])
    assert [len(places) for _, places in script(additions_of(view.level), view, [shot, throw] * 2)] == [1, 1, 1, 1]
    beats = [places for _, places in script(additions_of(view.level), view, [shot, throw] * 20)]
    assert len(beats) == 8
    assert [place for places in beats for place in places] == list(range(40))


def test_a_standing_answer_keeps_the_draft_and_its_undo(game):
    brawl(game).click_piece("crew", "doc")
    game.option("Punch")
    game.press("Menu")
    game.choose("Standing answers")
    for standing in ("no", "yes", None):
        game.press("topic:again:back")
        assert game.session.view.standing_answer("again", 1) == standing
    game.press("Close")
    assert game.session.draft == Orders({"doc": punch(1)})
    game.key("z")
    assert game.session.draft == Orders()


def test_a_bots_questions_play_back_as_one_fight(game):
    table = brawl(game).scene.controller
    table.session.reseat(1, "random")
    table._seats_changed()
    game.submit(Orders(dict.fromkeys(CREW, punch(1))))
    for _ in range(10):
        game.frame()
    game.key(pygame.K_SPACE)
    assert sum(type(event).__name__ == "Flailed" for event in table.events[: game.scene.events_shown]) == 3
    assert not game.dialog


def test_the_replay_and_the_picture_show_the_gauges(game):
    session = asked(game).session
    before = picture.png(additions_of(session.view.level), session.view, session.blueprint.deck, ["Ann"])
    game.press("Yes")
    assert picture.png(additions_of(session.view.level), session.view, session.blueprint.deck, ["Ann"]) != before
    game.app.push(replay := ReplayScene(game.app, session))
    game.key(pygame.K_END)
    assert gauge_shown(replay, "captain").value == 1


def test_the_guide_gains_a_page_and_drops_the_standard_dice(game):
    show_rules(brawl(game).app)
    game.frame()
    game.press("Dice")
    rules = game.app.scene
    assert rules.chapters[rules.page].points[0][0] == "Grit"
    assert not any("add up" in text for chapter in rules.chapters for _, text in chapter.points)


def test_a_sheet_is_brought_aboard_and_a_faulty_one_says_why():
    sheets_folder().mkdir(parents=True)
    (sheets_folder() / "a.toml").write_text('system = "grit"\nbrawn = "lots"')
    (sheets_folder() / "b.toml").write_text('system = "grit"\nbrawn = 3')
    Choices(system="grit").save()
    window = TitleDriver()
    window.press("New game")
    assert window.scene.flavour == "Everybody flails."
    window.presses("Sheets", "Bring aboard")
    assert "znutar character grit" in words(window.scene.rows)
    assert window.scene.rows[0].text.startswith("a.toml stays ashore:\nbrawn: ")
    window.presses("Sheet", "Bring aboard", "Done", "Start")
    assert window.session.view.level.modules[0].sheets == {"robot": {"brawn": 3}}
    window.app.close()
