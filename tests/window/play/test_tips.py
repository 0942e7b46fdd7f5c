import levels
from tests.support.scripted import Game, fixed
from znutar.window.play.tips import TipGiver


def test_a_tip_waits_for_its_moment_and_lasts_for_one_decision():
    tips = 'tips=[{text="Bits!",seeing="fragments"},{text="Grr",side="monsters"},{text="One"},{text="Two",turn=3}]'
    blueprint = fixed({"captain": "c1"}, "egg fuel2", settings=[tips])
    game, giver = Game(blueprint), TipGiver(blueprint)
    assert [giver.tip(game.view), giver.tip(game.view)] == ["One", "One"]
    assert giver.tip(game.orders().view) == "Grr"
    assert giver.tip(game.monsters_turn().view) == ""
    assert giver.tip(game.orders().monsters_turn().view) == "Two"


def test_a_dice_systems_tip_is_not_shown_in_a_second_game():
    blueprint = fixed({"captain": "c1"}, "egg fuel2", settings=["system=stress"])
    view = Game(blueprint).view
    first, second, third = (TipGiver(blueprint).tip(view) for _ in range(3))
    assert "needs a six" in first
    assert "push" in second
    assert third == ""


def test_the_play_screen_shows_the_goal_the_arrivals_and_the_tip(game, written):
    game.start(blueprint := levels.load("walkies"))
    game.scene.tips = TipGiver(blueprint)
    game.frame()
    assert all(any(line.startswith(it) for line in written) for it in ("Keep Mascot", "Turn 2 brings", "Whoever walks"))


def test_play_goes_on_while_all_the_crew_are_still_to_come(game):
    settings = ["crew.doc.con=1", 'reinforcements=[{turn=2,crew={sarge="pool"}}]']
    game.start(fixed({"doc": "c1"}, "adult c1", first="monsters", settings=settings))
    assert (game.dialog, list(game.scene.view.crew)) == (None, ["sarge"])
