"""A draft as the map shows it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from game.forecast.danger import Danger
from game.forecast.odds import PieceOdds
from game.model.ship import Path
from game.pieces import AreaId, Player
from znutar.planning import phrases
from znutar.planning.rows import Row, Tone
from znutar.planning.tokens import Badge, Token, TokenKey
from znutar.session.forecaster import Estimate

_LIKELY_MOVE = 0.4


class PlannedAttack(NamedTuple):
    """A planned attack on a piece or, without one, on an area."""

    by: TokenKey
    at: TokenKey | None
    area: AreaId


class Blast(NamedTuple):
    """The areas that an attack fills, and the crew whom it would hurt there."""

    areas: Sequence[AreaId]
    caught: Sequence[TokenKey]


class Preview(NamedTuple):
    """What a click on `area` would do."""

    area: AreaId
    lines: Sequence[Row]
    walks: Sequence[Path] = ()
    blasts: Sequence[Blast] = ()


@dataclass
class Marks:
    """Pieces stand where their plans take them."""

    tokens: list[Token]
    reach: Sequence[AreaId] = ()
    risks: Mapping[AreaId, float] = field(default_factory=dict)
    """Roughly, the picked crew member's danger in the areas of his reach."""
    targets: Sequence[TokenKey] = ()
    grabs: Sequence[TokenKey] = ()
    walks: dict[TokenKey, Path] = field(default_factory=dict)
    attacks: list[PlannedAttack] = field(default_factory=list)
    blasts: Sequence[Blast] = ()
    goals: Sequence[AreaId] = ()
    odds: dict[TokenKey, PieceOdds] = field(default_factory=dict)
    """What the draft's own blows do."""
    rough: bool = False
    """Whether `odds` are only first figures."""
    awaited: Collection[TokenKey] = ()
    """The pieces under attack that have no figure yet."""
    danger: Estimate[Danger] | None = None
    attackers: str = "crew"
    """The kind of token that is being commanded."""
    in_turn: Player | None = None
    """The player whose go it is. The others' crew recede."""

    def danger_to(self, token: Token) -> float:
        """The chance that the other side's next turn kills it."""
        if not self.danger or token.kind != self.attackers:
            return 0.0
        return self.danger.value.dies.get(token.number or token.art, 0.0)

    @cached_property
    def likely_moves(self) -> dict[tuple[AreaId, AreaId], float]:
        moves = self.danger.value.moves if self.danger else {}
        return {way: chance for way, chance in moves.items() if chance >= _LIKELY_MOVE and way[0] != way[1]}

    @cached_property
    def badged(self) -> list[Token]:
        """`tokens`, each wearing the chance that matters most to it."""
        return [replace(token, badge=self._badge(token), recedes=self._recedes(token)) for token in self.tokens]

    def _recedes(self, token: Token) -> bool:
        return bool(self.in_turn and token.owner and token.owner != self.in_turn)

    def _badge(self, token: Token) -> Badge | None:
        odds, own = self.odds.get(token.key, PieceOdds()), token.kind == self.attackers
        if token.key in self.awaited:
            return Badge(1.0, phrases.AWAITED, Tone.DIM, "skull")
        if own:
            eaten = self.danger_to(token)
            if odds.kill > eaten:
                return Badge(odds.kill, phrases.chance(odds.kill, self.rough), Tone.DANGER, "warning")
            if self.danger and eaten >= phrases.NEGLIGIBLE:
                text = phrases.chance(eaten, self.danger.rough)
                return Badge(eaten, text, phrases.danger_tone(eaten), "bite" if token.kind == "crew" else "target")
        if token.key not in self.odds or (own and not odds.stun):
            return None
        if odds.stun and not odds.kill:
            return Badge(odds.stun, phrases.chance(odds.stun, self.rough), Tone.INFO, "zzz")
        return Badge(odds.kill, phrases.chance(odds.kill, self.rough), Tone.GOOD, "skull")
