from game.engine.events import Mauled
from tests.support.scripted import position
from znutar.modules import presenter_of
from znutar.window.play import tabs


def test_the_log_shows_every_die_of_a_big_roll():
    view = position({"captain": "c1"}, "adult c1").view
    (row,) = tabs.log(
        presenter_of(view.level), [Mauled("captain", "c1", tuple(view.monsters.values()), (2,) * 16, 28)], view, {}
    )
    assert len(row.dice[0].faces) == 16
