import random
from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import dist

import pygame
import pytest

from znutar.planning.rows import Tone
from znutar.planning.tokens import Badge, Token
from znutar.text.knowledge import Knowledge
from znutar.window.board import badges
from znutar.window.board.sprites import sprite
from znutar.window.toolkit import art, theme

COOK = Token("cook", "crew", "cook", "Cook", "galley", owner=1)
KNIFE = Token("knife", "weapon", "knife", "Knife", "galley")


def monsters(count, area, stage="baby"):
    return [Token(n, "monster", stage, stage, area, number=n) for n in range(1, count + 1)]


def crew(names, area):
    return [Token(name, "crew", name, name, area) for name in names.split()]


def moved(token, area):
    return replace(token, area=area, origin=token.area, has_order=True)


def places(board, tokens):
    board.show(tokens)
    return {key: tuple(stack.rect) for stack in board.stacks for key in stack.keys}


def looks(tokens, size=40):
    return pygame.image.tobytes(sprite(tokens, size), "RGBA")


def painted(surface, colour):
    return pygame.mask.from_threshold(surface, colour, (30, 30, 30)).count()


def eaten(chance, tone):
    return Badge(chance, f"{chance:.0%}", tone, "bite")


def check_layout(board, tokens):
    assert Counter(key for stack in board.stacks for key in stack.keys) == Counter(token.key for token in tokens)
    labels = [board.camera.rect(room.label) for room in board.deck.rooms.values()]
    for stack in board.stacks:
        assert board.area_rect(stack.area).contains(stack.rect)
        assert stack.rect.collidelist(labels) == -1
    assert not any(one.rect.colliderect(other.rect) for one, other in combinations(board.stacks, 2))


@pytest.mark.parametrize("size", [(980, 670), (1500, 1010)])
def test_every_piece_in_the_game_fits_any_one_area_with_the_sides_apart(board, worst_crowd, size):
    board.resize(pygame.Rect((0, 0), size))
    for area in board.ship.areas:
        board.show(tokens := worst_crowd(area))
        check_layout(board, tokens)
        for stack in board.stacks:
            assert stack.rect.width >= 14, area
            assert len({(t.kind == "crew", t.kind == "monster", t.live) for t in stack.tokens}) == 1, area


@pytest.mark.parametrize("seed", range(12))
def test_no_piece_hides_another_or_a_name_at_any_size(board, worst_crowd, seed):
    dice = random.Random(seed)
    areas = dice.sample(list(board.ship.areas), dice.randint(2, 30))
    board.resize(pygame.Rect(0, 0, dice.randint(500, 2000), dice.randint(400, 1200)))
    board.camera.zoom_by(dice.uniform(0.5, 3))
    board.show(tokens := [replace(token, area=dice.choice(areas)) for token in worst_crowd("")])
    check_layout(board, tokens)


def test_crew_stay_apart_while_monsters_stack(board, worst_crowd):
    board.show([*monsters(12, "c4"), *worst_crowd("c4")[:3]])
    assert [len(stack.tokens) for stack in board.stacks] == [1, 1, 1, 12]


def test_selecting_or_ordering_a_piece_moves_nothing(board, worst_crowd):
    board.show(crowd := worst_crowd("c4")[:30])
    before = [(stack.keys, stack.rect) for stack in board.stacks]
    board.show([replace(crowd[0], selected=True, has_order=True), *crowd[1:]])
    assert [(stack.keys, stack.rect) for stack in board.stacks] == before


@pytest.mark.parametrize("change", [{"owner": 2}, {"stunned": True}, {"has_order": True}, {"held": "knife"}])
def test_a_state_shows_in_grey_too(change):
    plain, changed = (pygame.transform.grayscale(sprite([token], 28)) for token in (COOK, replace(COOK, **change)))
    difference = abs(pygame.surfarray.array_red(plain).astype(int) - pygame.surfarray.array_red(changed))
    assert (difference > 80).sum() >= 6  # Each system draws a small digit a pixel or two differently.


def test_a_stack_shows_its_count():
    assert len({pygame.image.tobytes(sprite([COOK] * count, 20), "RGBA") for count in range(1, 23)}) == 22


@pytest.mark.parametrize("area", ["c3", "galley", "saucer"])
def test_a_swarm_looks_bigger_than_a_pair_and_all_of_it_can_be_clicked(board, screen, area):
    green = []
    for count in (2, 18):
        board.show([*monsters(count, area), replace(KNIFE, area=area)])
        board.draw(screen)
        green.append(painted(screen, theme.MONSTER))
    assert green[1] > 2 * green[0]
    swarm = board.stack_of(1)
    assert {board.stack_at(square.center).keys for square in swarm.spill} == {tuple(range(1, 19))}


def test_a_swarm_is_in_one_piece(board):
    spills = 0
    for area in board.ship.areas:
        egg = replace(monsters(1, area)[0], key=99, art="egg")
        board.show([*monsters(12, area), egg, replace(COOK, area=area), replace(KNIFE, area=area)])
        squares = [(swarm := board.stack_of(1)).rect, *swarm.spill]
        spills += len(swarm.spill)
        for place, square in enumerate(squares[1:], 1):
            assert min(dist(square.center, it.center) for it in squares[:place]) < 1.35 * swarm.rect.width, area
    assert spills > 10


def test_a_weapon_is_smaller_than_a_fighter(board):
    board.show([COOK, KNIFE])
    assert board.stack_of("knife").rect.width < 0.75 * board.stack_of("cook").rect.width


def test_a_mixed_pile_does_not_pass_for_its_first_piece():
    assert looks([KNIFE, replace(KNIFE, art="torch"), KNIFE], 24) != looks([KNIFE] * 3, 24)
    assert looks(crew("cook doc sarge", "galley")) != looks(crew("cook doc tech", "galley"))


def test_a_move_and_a_claim_shuffle_nobody_and_leave_a_ghost_that_takes_no_click(board):
    cook, *others = *crew("cook doc sarge", "shop"), *crew("tech", "sick"), *monsters(1, "sick")
    knife, torch = replace(KNIFE, area="shop"), Token("torch", "weapon", "torch", "Torch", "shop")
    before = places(board, [cook, *others, knife, torch])
    start = board.token_anchor("cook")
    after = places(board, [moved(cook, "sick"), *others, torch])
    assert {key for key in before if before[key] != after.get(key)} == {"cook", "knife"}
    assert board.origin_anchor("cook") == start
    assert board.stack_at(start) is None
    assert places(board, [cook, *others, knife, torch]) == before
    assert board.origin_anchor("cook") is None


def test_a_full_room_is_packed_again_in_order_and_grows_back_when_it_empties(board):
    stayers, comers = crew("cook doc", "c3"), crew("sarge tech medic", "c2")
    before = places(board, [*comers, *stayers])
    for count in (1, 2, 3):
        after = places(board, [*(moved(it, "c3") for it in comers[:count]), *comers[count:], *stayers])
    assert sorted(after, key=lambda key: after[key][1::-1])[:3] == ["cook", "doc", "sarge"]
    assert places(board, [*comers, *stayers]) == before


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_orders_keeps_every_piece_in_sight(board, worst_crowd, seed):
    dice, areas = random.Random(seed), ["c3", "galley", "officers", "shop", "n1", "saucer"]
    real = [replace(token, area=dice.choice(areas)) for token in dice.sample(worst_crowd(""), 10 + 12 * seed)]
    plan = dict(enumerate(real))
    for _ in range(30):
        token = real[n := dice.randrange(len(real))]
        away = dice.choice([area for area in areas if area != token.area])
        plan[n] = dice.choice([token, moved(token, away) if token.kind in ("crew", "monster") else None])
        board.show(tokens := [token for token in plan.values() if token])
        check_layout(board, tokens)


@pytest.mark.parametrize("size", [22, 40])
def test_each_state_of_knowledge_shows_on_a_weapon_and_on_its_holder(size):
    for token in (KNIFE, replace(COOK, held="knife"), replace(COOK, held="knife", badge=eaten(0.8, Tone.DANGER))):
        assert len({looks([replace(token, knowledge=known)], size) for known in (None, *Knowledge)}) == 7


def test_the_marks_of_knowledge_differ_in_outline():
    for one, other in combinations([pygame.mask.from_surface(art.knowledge(known, 32)) for known in Knowledge], 2):
        assert one.count() + other.count() - 2 * one.overlap_area(other, (0, 0)) > 50


def test_a_stack_wears_its_gravest_danger():
    safe, doomed, stunned = (
        replace(COOK, badge=badge)
        for badge in (eaten(0.05, Tone.DIM), eaten(0.8, Tone.DANGER), Badge(1, "100%", Tone.INFO, "zzz"))
    )
    assert badges.gravest([safe, stunned, doomed, COOK]) is doomed
    assert painted(sprite([safe, doomed], 30), theme.ALARM) > 100 > painted(sprite([safe, safe], 30), theme.ALARM)


@pytest.mark.parametrize("text", ["83%", "45%?", "…", ">99%", "100%"])
@pytest.mark.parametrize("size", [14, 22, 40, 80])
def test_a_badge_fits_its_token_and_a_kill_has_its_own_shape(text, size):
    danger, kill = (badges.picture(text, Tone.WARNING, icon, size) for icon in ("bite", "skull"))
    assert max(danger.width, kill.width) <= size
    assert danger.get_at((danger.width - 2, 0)).a < kill.get_at((kill.width - 2, 0)).a
