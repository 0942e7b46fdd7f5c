"""The position part of the way through a step, worked out from its events alone."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from game.engine import events as e
from game.model.effects import STUN
from game.pieces import EGG, FRAGMENT, AreaId, CrewId, CrewMember, Fence, Monster, Weapon, WeaponId
from game.view import View
from znutar.text.players import kill_of


def after(view: View, events: Iterable[e.Event], more: Iterable[Callable[[View, e.Event], None]] = ()) -> View:
    """Good for showing, not for playing on: events tell neither how long a stun lasts nor which of two like weapons.

    A rule module's sections stay as they were unless one of `more` follows them, so its gauges give nothing away.
    """
    view = view.copy()
    followers = _monsters, _crew, _weapons, _game, *more
    for event in events:
        for follow in followers:
            follow(view, event)
    view.monsters = dict(sorted(view.monsters.items()))
    return view


def _monsters(view: View, event: e.Event) -> None:
    match event:
        case e.Appeared(monster):
            _put(view, monster)
        case e.Grew(monster, stage) | e.Shrank(monster, stage):
            _put(view, replace(monster, stage=stage))
        case e.Laid(monster, egg):
            _put(view, Monster(egg, EGG, monster.area))
        case e.MonsterMoved(monster, path):
            _put(view, replace(monster, area=path[-1]))
        case e.MonsterRolledFor(monster, aim, faces, need) if aim is STUN and sum(faces) >= need:
            _put(view, replace(monster, stun=1))
        case e.Burst(monster, _, fragments):
            view.monsters.pop(monster.number, None)
            _put(view, *(Monster(number, FRAGMENT, monster.area) for number in fragments))
        case e.MonsterDied(monster):
            view.monsters.pop(monster.number, None)
            view.kills += (kill_of(view, event, view.owners),)
        case e.Woke(_, monsters):
            _put(view, *(replace(monster, stun=0) for monster in monsters))


def _crew(view: View, event: e.Event) -> None:
    match event:
        case e.Arrived(crew, area):
            view.crew[crew] = CrewMember(area)
        case e.Deployed(crew, area) | e.CrewMoved(crew, [*_, area]):
            _change(view, crew, area=area)
        case e.CrewRolledFor(crew, _, aim, faces, need) if aim is STUN and sum(faces) >= need:
            _change(view, crew, stun=1)
        case e.Woke(woken):
            for crew in woken:
                _change(view, crew, stun=0)
        case e.CrewDied(crew):
            _die(view, crew)
        case e.SelfDestructed():
            for crew in list(view.crew):
                _die(view, crew)


def _weapons(view: View, event: e.Event) -> None:
    match event:
        case e.Dropped(crew, _, area) | e.UsedUp(crew, _, _, area):
            _let_go(view, crew, area)
        case e.Grabbed(crew, kind, area, was_live):
            _change(view, crew, weapon=(_switch_off if was_live else _pick_up)(view, kind, area))
        case e.FenceSpent(kind, area):
            view.spent += tuple(filter(None, [_switch_off(view, kind, area)]))
        case e.Activated(crew, kind, area):
            held = view.crew[crew].weapon if crew in view.crew else None
            if held and held.kind == kind:
                _change(view, crew, weapon=None)
                view.fences += (Fence(held, area, crew),)
            elif idle := _pick_up(view, kind, area):
                view.fences += (Fence(idle, area, crew),)


def _game(view: View, event: e.Event) -> None:
    match event:
        case e.HalfBegan(turn):
            view.turn = turn
        case e.Revealed(kind, effect):
            view.known[kind] = effect
        case e.HandedOver(crew, player):
            view.owners[crew] = player
        case e.Ended(ending):
            view.ending = ending


def _put(view: View, *monsters: Monster) -> None:
    for monster in monsters:
        view.monsters[monster.number] = monster
        view.last_number = max(view.last_number, monster.number)


def _change(view: View, crew: CrewId, **changes: object) -> None:
    # A rule module's event may have taken him off the board, or put him on it, without our knowing.
    if crew in view.crew:
        view.crew[crew] = replace(view.crew[crew], **changes)


def _die(view: View, crew: CrewId) -> None:
    if crew in view.crew:
        _let_go(view, crew, view.crew[crew].area)
        del view.crew[crew]


def _let_go(view: View, crew: CrewId, area: AreaId | None) -> None:
    if crew in view.crew and (weapon := view.crew[crew].weapon):
        _change(view, crew, weapon=None)
        if area:
            view.floor[area] = tuple(sorted((*view.floor.get(area, ()), weapon), key=lambda piece: piece.number))
        else:
            view.spent += (weapon,)


def _pick_up(view: View, kind: WeaponId, area: AreaId) -> Weapon | None:
    pile = view.floor.pop(area, ())
    weapon = next((piece for piece in pile if piece.kind == kind), None)
    if rest := tuple(piece for piece in pile if piece != weapon):
        view.floor[area] = rest
    return weapon


def _switch_off(view: View, kind: WeaponId, area: AreaId) -> Weapon | None:
    live = (fence.weapon for fence in view.fences if (fence.weapon.kind, fence.area) == (kind, area))
    weapon = min(live, key=lambda piece: piece.number, default=None)
    view.fences = tuple(fence for fence in view.fences if fence.weapon != weapon)
    return weapon
