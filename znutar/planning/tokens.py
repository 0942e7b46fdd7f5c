"""A position's pieces, as the board's tokens."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from game.pieces import UNPLACED, AreaId, CrewId, Number, Player, Weapon
from game.view import View
from znutar.planning.rows import Tone
from znutar.text.knowledge import Knowledge
from znutar.text.presenter import Gauge, Presenter

TokenKey: TypeAlias = Hashable
TokenKind: TypeAlias = Literal["crew", "monster", "weapon", "fence"]


class Badge(NamedTuple):
    """The one chance that a piece wears. A stack wears its greatest."""

    chance: float
    text: str
    tone: Tone
    icon: str


@dataclass(frozen=True)
class Token:
    """One piece. `key` is unique on the board; `art` is a crew id, a stage or a weapon id."""

    key: TokenKey
    kind: TokenKind
    art: str
    name: str
    area: AreaId
    owner: int | None = None  # a seat, from 1; None in solo play
    stunned: bool = False
    has_order: bool = False
    held: str | None = None  # a weapon id
    selected: bool = False
    number: int | None = None  # a monster's
    live: bool = False  # a fence that is switched on
    gauge: Gauge | None = None
    knowledge: Knowledge | None = None  # of this weapon, or of the one that he holds
    known: str = ""  # the same, in a few words
    badge: Badge | None = None
    origin: AreaId | None = None  # where it really is, if a plan has moved it to `area`
    owner_name: str = ""
    initial: str = ""  # his owner's
    recedes: bool = False  # while it is another player's go


def crew_key(crew: CrewId) -> TokenKey:
    return "crew", crew


def monster_key(number: Number) -> TokenKey:
    return "monster", number


def weapon_key(view: View, weapon: Weapon) -> TokenKey:
    """A fence is a fence whether it is live or lies idle."""
    return _kind(view, weapon), weapon.number


def survivors_of(view: View, player: Player) -> list[CrewId]:
    """Aboard or not."""
    return [crew for crew in view.survivors() if view.owners[crew] == player]


def _kind(view: View, weapon: Weapon) -> TokenKind:
    return "fence" if view.level.weapons[weapon.kind].is_fence else "weapon"


def tokens_of(
    presenter: Presenter,
    view: View,
    *,
    ordered: Collection[TokenKey] = (),
    selected: Collection[TokenKey] = (),
    areas: Mapping[CrewId, AreaId] | None = None,
) -> list[Token]:
    """`ordered` and `selected` hold token keys or crew ids. `areas` moves crew, as a draft of the deployment does."""
    crew = [
        Token(
            key := crew_key(crew),
            "crew",
            crew,
            view.name(crew),
            area,
            owner=view.owners[crew] if view.players > 1 else None,
            owner_name=presenter.player_name(view.owners[crew]) if view.players > 1 else "",
            initial=presenter.initial(view.owners[crew]) if view.players > 1 else "",
            stunned=bool(member.stun),
            has_order=key in ordered or crew in ordered,
            held=member.weapon.kind if member.weapon else None,
            selected=key in selected or crew in selected,
            gauge=presenter.gauge(view, crew),
            knowledge=facts.knowledge
            if (facts := member.weapon and presenter.weapon_facts(view, member.weapon))
            else None,
            known=facts.headline if facts else "",
            origin=member.area if member.area not in (area, UNPLACED) else None,
        )
        for crew, member in view.crew.items()
        if (area := (areas or {}).get(crew, member.area)) != UNPLACED
    ]
    monsters = [
        Token(
            key := monster_key(number),
            "monster",
            monster.stage.value,
            monster.name,
            monster.area,
            stunned=bool(monster.stun),
            has_order=key in ordered,
            selected=key in selected,
            number=number,
            gauge=presenter.gauge(view, number),
        )
        for number, monster in view.monsters.items()
    ]
    lying = [(weapon, area, False) for area, pile in view.floor.items() for weapon in pile]
    standing = [(fence.weapon, fence.area, True) for fence in view.fences]
    weapons = [
        Token(
            key := weapon_key(view, weapon),
            _kind(view, weapon),
            weapon.kind,
            view.level.weapons[weapon.kind].name,
            area,
            selected=key in selected,
            live=live,
            knowledge=(facts := presenter.weapon_facts(view, weapon)).knowledge,
            known=facts.headline,
        )
        for weapon, area, live in (*standing, *lying)
    ]
    return [*crew, *monsters, *weapons]
