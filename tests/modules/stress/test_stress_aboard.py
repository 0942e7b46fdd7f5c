"""The rule module. Doc punches with 4 base dice, and then has 1 die to kill."""

from collections import Counter

import pytest

import ai
import levels
from game import drafts, machine
from game.chance import Dice, Stream
from game.decisions import Activate, Answer, Order, Orders, SelfDestruct, Stand
from game.engine.state import Secrets, State
from game.modules.stress import events
from game.modules.stress.actions import StressCommand, StressHelp, StressReload, StressSneak, StressTreat
from game.modules.stress.settings import settings_of, sheets_of
from game.modules.stress.state import Condition, condition
from tests.support.random_play import INVARIANTS, check_random_play
from tests.support.scripted import blueprint, position, punch, use
from tests.support.table import posted, refusal, submit, table
from znutar.modules import presenter_of
from znutar.modules.stress import MODULE, sentences
from znutar.session import Session
from znutar.session.odds import plan_odds

PINNED = ["system=stress", "systems.stress.bare_hands=0", "systems.stress.horror=1", "systems.stress.damage_dice=1"]
YES, NO = Answer("yes"), Answer("no")


def aboard(crew, monsters="adult c1", stress=0, **more):
    return position(crew, monsters, settings=[*PINNED, f"systems.stress.sheets.doc.stress={stress}"], **more)


def pool(game):
    return len(game.told(events.StressRolled)[0].roll.base)


def panicked(total, monsters="adult c1", dice=(), **more):
    """Doc punches beside the Medic, hits, and panics with this total. The Cook is next door."""
    stress = total - 6
    game = aboard({"doc": "c1", "medic": "c1", "cook": "c2"}, monsters, stress, **more)
    return game.orders([6, 2, 2, 2, *[1] * stress, 6, *[1] * (total < 10), *dice], doc=punch(1))


def test_the_push_is_asked_after_the_dice_and_costs_stress():
    game = aboard({"doc": "c1"}).orders([1, 2, 3, 4], doc=punch(1))
    assert game.view.question.dice[0].faces == (1, 2, 3, 4)
    game.play(YES, dice=[2, 2, 2, 2, 6, 3])
    assert condition(game.view, "doc").stress == 1


def test_a_miss_reveals_nothing_and_a_hit_does():
    def shoot(first):
        game = aboard({"doc": "c1"}, "adult c3", holding={"doc": "pistol"}, effects={"pistol": "none"})
        return game.orders([first, 2, 2, 2, 2], doc=use(1))  # 3 + 1, and 2 for the pistol, less 1 for range.

    assert shoot(2).play(NO).known == {}
    assert shoot(6).known == {"pistol": "none"}


def test_spare_sixes_buy_stunts_in_the_order_on_the_sheet():
    game = aboard({"doc": "c1"}).orders([6, 6, 6, 6, 1, 1], doc=punch(1))
    assert [event.stunt for event in game.told(events.StressStunt)] == ["damage", "knock_down", "push_back"]
    assert (game.stunned, game.area(1)) == ({1}, "sensor1")


def test_three_mates_in_his_area_can_help():
    mates = {"cook": "c1", "sarge": "c1", "tech": "c1", "medic": "c1", "yeoman": "c2"}
    game = aboard({"doc": "c1", **mates})
    game.orders([6, *[2] * 6, 1], doc=punch(1), **dict.fromkeys(mates, Order(action=StressHelp("doc"))))
    assert (pool(game), len(game.told(events.StressInVain))) == (7, 2)


def test_the_robot_cannot_push_and_feels_nothing():
    game = aboard({"robot": "c1", "doc": "c1"}).orders([2] * 10, robot=punch(1))
    assert game.view.question is None
    assert MODULE.presenter.gauge(game.view, "robot") is None


def test_seeing_a_meal_adds_stress_and_a_quiet_turn_takes_it_off():
    game = aboard({"mascot": "c1", "doc": "c3", "cook": "engine"}, first="monsters").monsters_turn([6] * 4)
    assert [condition(game.view, crew).stress for crew in ("doc", "cook")] == [1, 0]
    assert condition(game.orders().view, "doc").stress == 0


@pytest.mark.parametrize(
    ("total", "dice", "doc", "medic", "area", "stunned"),
    [
        (7, [], Condition(2), 1, "c1", set()),
        (8, [], Condition(2, "tremble"), 0, "c1", set()),
        (10, [], Condition(5, "freeze"), 1, "c1", {"doc"}),
        (11, [], Condition(4), 1, "sensor1", set()),
        (12, [1, 1], Condition(5, "scream"), 0, "c1", {"doc"}),
        (13, [1], Condition(6), 0, None, set()),
        (14, [1, 1], Condition(8), 0, "c1", set()),
        (15, [], Condition(9, "catatonic"), 0, "c1", {"doc"}),
    ],
)
def test_each_panic(total, dice, doc, medic, area, stunned):
    game = panicked(total, dice=dice)
    assert (condition(game.view, "doc"), condition(game.view, "medic").stress, game.stunned) == (doc, medic, stunned)
    assert game.area("doc") == area or game.view.level.ship.distance["c1"][game.area("doc")] == 4
    assert bool(game.told(events.StressMissed)) == (total >= 10)


def test_a_nine_drops_his_weapon():
    assert panicked(9, holding={"doc": "knife"}).holds("doc") is None


def test_command_ends_a_panic_that_medical_aid_cannot():
    game = panicked(15).skip_to("orders")
    assert "not out cold" in game.refusal(medic=Order(action=StressTreat("doc")))
    game.orders([6, 2, 2], cook=Order(action=StressCommand("doc")))
    assert (game.stunned, condition(game.view, "doc")) == (set(), Condition(7))


def test_a_missed_grenade_gasses_its_thrower_until_medical_aid():
    game = aboard({"doc": "sick", "medic": "hospital"}, "adult c4", holding={"doc": "gas"})
    assert 0 < plan_odds(game.view, Orders({"doc": use("c4")})).crew["doc"].stun < 0.3
    game.orders([2] * 5, doc=use("c4")).play(NO, dice=[6] * 5).skip_to("orders").orders()
    assert game.stunned == {"doc"}
    game.skip_to("orders").orders([6, *[2] * 8], medic=Order(move="sick", action=StressTreat("doc")))
    assert game.stunned == set()


@pytest.mark.parametrize("reload", [use(1), Order(action=StressReload())])
def test_a_pistol_runs_dry_and_takes_an_action_to_reload(reload):
    game = aboard({"doc": "c1"}, stress=1, holding={"doc": "pistol"})
    assert game.orders([2] * 6 + [1, 1], doc=use(1)).told(events.StressRanDry)
    assert "only reloads" in MODULE.presenter.about(game.skip_to("orders").view, "doc", use(1).action)
    assert game.orders(doc=reload).told(events.StressReloaded)
    assert not MODULE.presenter.about(game.view, "doc", use(1).action)
    assert "empty weapon" in game.skip_to("orders").refusal(doc=Order(action=StressReload()))


@pytest.mark.parametrize(("sixes", "area"), [([6, 6], "c3"), ([6, 2], "c2")])
def test_a_sneak_is_an_opposed_roll(sixes, area):
    game = aboard({"doc": "c1"}, "baby c2").play(Stand("push", 1, "no"))
    assert "only past monsters" in game.refusal(doc=Order(action=StressSneak("c2")))
    assert game.orders([*sixes, 2, 6, 2], doc=Order(move="c2", action=StressSneak("c3"))).area("doc") == area


@pytest.mark.parametrize("face", [2, 6])
def test_fences_and_the_self_destruct_need_their_skill(face):
    game = aboard({"doc": "lab", "captain": "bridge1"}, holding={"doc": "fence"}).play(Stand("push", 1, "no"))
    game.orders([face] * 5, doc=Order(action=Activate()), captain=Order(action=SelfDestruct()))
    assert (len(game.view.fences), game.view.result) == ((1, "draw") if face == 6 else (0, None))


def test_the_forecast_is_what_happens():
    game = aboard(
        {"doc": "c1", "sarge": "c1"}, stress=4, holding={"sarge": "knife"}, effects={"knife": "kill3"}, known=["knife"]
    )
    game.play(Stand("push", 1, "yes"))
    draft, fates = Orders({"doc": punch(1), "sarge": use(1)}), Counter()
    for seed in range(1200):
        after, _ = machine.step(State(game.view, Secrets(game.state.secrets.effects, Stream(seed << 32))), draft)
        fates["kill" if 1 not in after.view.monsters else "stun" if after.view.monsters[1].stun else None] += 1 / 1200
    assert plan_odds(game.view, draft).monsters[1][:2] == pytest.approx((fates["kill"], fates["stun"]), abs=0.04)


def test_everyone_has_a_legal_sheet_and_an_illegal_one_is_refused():
    stranger = {"name": "Guest", "move": 3, "dice": 2, "con": 12, "start": ["c1"], "band": 3}
    level = blueprint(["system=stress"], crew={"guest": stranger}).level
    assert level.crew.keys() - settings_of(level).sheets.keys() == {"guest"}
    assert not any(sheet.faults() for sheet in sheets_of(level).values())
    with pytest.raises(levels.InputError, match="must add up to 10"):
        blueprint(["system=stress", "systems.stress.sheets.doc.skills.piloting=1"])


def test_a_question_survives_a_save(tmp_path):
    session = table({"doc": "c1"}, "adult c1", settings=PINNED, loaded=[2] * 4)
    submit(session, Orders({"doc": punch(1)}))
    session.save(tmp_path / "game.json")
    assert submit(Session.open(tmp_path / "game.json"), YES) == submit(session, YES)


def test_a_turn_by_mail():
    crew = {"doc": "c1", "cook": "c1", "mascot": "c3"}
    session = table(crew, "adult c1, baby c2", settings=PINNED, loaded=[2] * 20)
    assert "not panicking" in refusal(session, "Cook: command Doc")
    told = posted(session, "push: never\nDoc: punch 1\nCook: help the doc\nMascot: move c2, sneak to c1").play()
    kinds = set(map(type, told))
    assert {events.StressHelped, events.StressSpotted} <= kinds
    assert events.StressPushed not in kinds


def everything_is_worded(before, decision, after, told):
    for event in told:
        assert not presenter_of(after.view.level).sentence(event).startswith("Stress")
        MODULE.presenter.dice_results(event, after.view)
    assert all(MODULE.presenter.sheet(after.view, crew) for crew in after.view.owners)


def test_random_play():
    seen = check_random_play(["system=stress"], 2, games=2, turns=6, invariants=[*INVARIANTS, everything_is_worded])
    assert seen[events.StressRolled]


def test_every_event_has_its_sentence():
    assert {kind for name, kind in vars(events).items() if name.startswith("Stress")} == sentences.SENTENCES.keys()


def self_play(level, seed, bot="heuristic"):
    state, _ = machine.start(level, seed)
    while waiting := drafts.waiting(view := state.view):
        player, crew = ai.make(bot, waiting.side), view.awake_crew() if waiting.side == "crew" else []
        state, told = machine.step(state, player.complete(view, drafts.empty_draft(view), crew, Dice.seeded(seed)))
        yield from map(type, told)


def test_every_mechanic_occurs_in_self_play():
    level = blueprint(["system=stress"]).level
    rare = {events.StressCodeFumbled, events.StressLashedOut, events.StressSpotted, events.StressTreated}
    unseen = sentences.SENTENCES.keys() - rare
    seeds = iter(range(300))
    while unseen and (seed := next(seeds, None)) is not None:
        unseen -= set(self_play(level, seed))
    assert not unseen


@pytest.mark.parametrize("bot", ["heuristic", "easy", "random"])
def test_the_bots_play_the_skirmish(bot):
    assert events.StressRolled in set(self_play(levels.load("skirmish", ["system=stress"]).level, 1, bot))
