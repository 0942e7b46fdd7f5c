"""Levels that differ by a weapon or a crew member deal alike from one seed, and each deals fairly."""

from collections import Counter

import pytest

import levels
from game import machine
from game.model.effects import Effect
from levels import Blueprint

ZNUTAR = levels.load()
MOP = {"reach": "own", "hits": "one", "after": "keep", "start": [["lab", "mess"], ["shop", "pool", "sick"]]}
ADD = '={reach="own", hits="one", after="keep", start=[["lab", "mess"], ["shop", "pool", "sick"]]}'


def dealt(blueprint, seed):
    """Each kind's chit and its pieces' areas, and the outbreak."""
    state, _ = machine.start(blueprint.level, seed, 1, blueprint.effects)
    pieces = sorted((piece for pile in state.view.floor.values() for piece in pile), key=lambda piece: piece.number)
    chits = state.secrets.effects
    weapons = {kind: (chit, [piece.home for piece in pieces if piece.kind == kind]) for kind, chit in chits.items()}
    return weapons, state.view.infestation


def assert_paired(one, other):
    for seed in range(25):
        (ours, our_outbreak), (theirs, their_outbreak) = dealt(one, seed), dealt(other, seed)
        assert [kind for kind in ours if kind in theirs and ours[kind] != theirs[kind]] == []
        assert our_outbreak == their_outbreak


@pytest.mark.parametrize("level", ["znutar", "last_stand"])
@pytest.mark.parametrize(
    "changes",
    [
        ["weapons.acid=false"],
        ["weapons.gas=false", "weapons.zgwortz=false"],
        [f"weapons.mop{ADD}"],
        ["weapons.acid=false", f"weapons.mop{ADD}"],
        ["weapons.acid=false", *(f"weapons.mop{n}{ADD}" for n in range(3))],
        ["crew.cook=false"],
        ["crew.mascot=false"],
        ['crew.guest={move=3, dice=1, con=9, start=["mess"]}'],
    ],
    ids=lambda changes: " ".join(change[:20] for change in changes),
)
def test_the_rest_of_the_deal_is_left_alone(level, changes):
    assert_paired(levels.load(level), levels.load(level, changes))


def test_the_last_weapon_or_one_that_is_put_back_changes_nothing_else():
    assert_paired(ZNUTAR, levels.load(settings=["weapons.fence=false"]))
    without = ["weapons.gas=false", f"weapons.mop{ADD}"]
    assert_paired(levels.load(settings=without), levels.load(settings=[*without, f"weapons.gas{ADD}"]))


def test_more_or_fewer_pieces_move_no_other_weapon():
    for start in ('["lab"]', '["lab", "lab", "lab", "lab", "lab"]'):
        changed = levels.load(settings=[f"weapons.acid.start={start}"])
        assert all(dealt(changed, seed)[0]["fuel"] == dealt(ZNUTAR, seed)[0]["fuel"] for seed in range(25))


def test_a_levels_stored_table_deals_as_the_level_does():
    changed = levels.load(settings=["weapons.acid=false"])
    assert_paired(changed, Blueprint.of(changed.table))
    assert "deal_order" not in ZNUTAR.table


@pytest.mark.parametrize("place", [0, 5, 12])
def test_an_edited_copy_can_be_dealt_like_its_original(place):
    weapons = list(ZNUTAR.table["weapons"].items())
    longer = Blueprint.of(ZNUTAR.table | {"weapons": dict([*weapons[:place], ("mop", MOP), *weapons[place:]])})
    assert_paired(ZNUTAR, longer.dealt_like(ZNUTAR))
    assert_paired(longer, ZNUTAR.dealt_like(longer))


def test_another_ship_keeps_its_own_deal():
    skirmish = levels.load("skirmish")
    assert skirmish.dealt_like(ZNUTAR) is skirmish


def test_one_more_fixed_effect_changes_at_most_one_other_weapon():
    level = levels.load("last_stand")
    forced = level.forcing({"acid": Effect.parse("stun5")})
    for seed in range(60):
        before, after = dealt(level, seed)[0], dealt(forced, seed)[0]
        assert sum(before[kind] != after[kind] for kind in before if kind != "acid") <= 1


def test_a_crew_member_who_bars_an_origin_moves_only_its_outbreaks_and_spreads_them_evenly():
    barred = levels.load(settings=['crew.guest={move=3, dice=1, con=9, start=["lab"]}'])
    origins = Counter()
    for seed in range(1000):
        before, after = dealt(ZNUTAR, seed)[1], dealt(barred, seed)[1]
        assert before.mix == after.mix
        assert "lab" not in after.origins
        assert "lab" in before.origins or before == after
        origins[after.origins] += 1
    assert list(origins.values()) == pytest.approx([200] * 5, abs=45)


@pytest.mark.parametrize("fixed", [[], ["position.effects.knife=kill4"]])
def test_a_deal_with_more_places_than_chits_is_still_uniform(fixed):
    changes = ["weapons.acid=false", "weapons.gas=false", *(f"weapons.mop{n}{ADD}" for n in range(4)), *fixed]
    blueprint = levels.load(settings=changes)
    deals, cup = [dealt(blueprint, seed)[0] for seed in range(1500)], Counter(blueprint.level.cup)
    assert all(Counter(chit for chit, _ in deal.values()) == cup for deal in deals)
    left = cup - Counter(blueprint.effects.values())
    for kind in ("fuel", "fence", "mop0", "mop3"):
        drawn = Counter(deal[kind][0] for deal in deals)
        for chit, count in left.items():
            assert drawn[chit] / len(deals) == pytest.approx(count / left.total(), abs=0.04)
    homes = Counter(tuple(deal["mop3"][1]) for deal in deals)
    assert list(homes.values()) == pytest.approx([250] * 6, abs=50)
