"""Who sits at the table."""

from collections.abc import Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from game.model.level import MAX_PLAYERS
from game.pieces import Player
from levels.fields import plain_name
from userinput.errors import InputError, quoted
from userinput.letters import as_seen, is_invisible

HUMAN = "human"
GM = "GM"
SeatId: TypeAlias = Player | None
"""None is the monsters' seat."""


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    who: str = HUMAN
    """`human`, or a bot's name."""
    think: float = 1.0
    carried: float = 0.0
    """Points from the earlier games of a match."""
    scores: tuple[float, ...] = ()
    """Those points game by game, as far back as they are known. The last is of the game before this one."""
    crowns: int = 0
    usual: str = ""
    """Whose seat it is, while `who` only stands in."""
    guest: Player | None = None
    """The crew player who has changed sides, if this is the monsters' seat."""

    @property
    def is_human(self) -> bool:
        return self.who == HUMAN

    @property
    def is_away(self) -> bool:
        """Whether a bot is covering for a person."""
        return self.usual == HUMAN

    def covered_by(self, who: str, guest: Player | None = None) -> "Seat":
        usual = self.usual or self.who
        return replace(self, who=who, usual="" if usual == who else usual, guest=guest)

    def as_usual(self) -> "Seat":
        return self.covered_by(self.usual or self.who)


class Seats(Struct, frozen=True):
    players: tuple[Seat, ...]
    monsters: Seat

    @classmethod
    def of(
        cls,
        players: int | None = None,
        names: Sequence[str] = (),
        crew: str = HUMAN,
        monsters: str = "heuristic",
        think: float = 1.0,
    ) -> "Seats":
        """A table where every crew seat is played by `crew`. Seats without a name are Player 1, Player 2 and so on."""
        count = max(len(names), 1) if players is None else players
        if not 1 <= count <= MAX_PLAYERS:
            raise InputError(f"a game has 1 to {MAX_PLAYERS} players, not {count}")
        if len(names) > count:
            raise InputError(f"{len(names)} names are too many for {count} player{'s' * (count > 1)}")
        all_names = checked_names([*names, *(f"Player {player}" for player in range(len(names) + 1, count + 1))])
        return cls(tuple(Seat(name, crew, think) for name in all_names), Seat(GM, monsters, think))

    def player(self, player: Player) -> Seat:
        return self.players[player - 1]

    def numbered(self) -> dict[Player, Seat]:
        return dict(enumerate(self.players, start=1))

    def by_id(self) -> dict[SeatId, Seat]:
        return {None: self.monsters, **dict(enumerate(self.players, start=1))}

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.players]

    def with_seat(self, key: SeatId, seat: Seat) -> "Seats":
        monsters, *players = (self.by_id() | {key: seat}).values()
        return Seats(tuple(players), monsters)

    def as_usual(self) -> "Seats":
        """With every stand-in gone."""
        return Seats(tuple(seat.as_usual() for seat in self.players), self.monsters.as_usual())

    def away(self) -> list[SeatId]:
        return [key for key, seat in self.by_id().items() if seat.is_away]

    def free_name(self, name: str, key: SeatId) -> str:
        """`name`, tidied, if no seat but `key` has it."""
        others = [seat.name for player, seat in self.numbered().items() if player != key]
        return checked_names([*others, name])[-1]

    def ids(self, *, human: bool) -> list[SeatId]:
        return [key for key, seat in self.by_id().items() if seat.is_human == human]


def checked_names(names: Sequence[str]) -> list[str]:
    """Players' names, tidied. Written orders find a player by name, so no two may be alike."""
    tidy: list[str] = []
    for name in names:
        try:
            tidy.append(plain_name(name))
        except ValueError as error:
            raise InputError(f"player {quoted(name)}: {error}") from None
        if all(map(is_invisible, tidy[-1])):
            raise InputError(f"player {len(tidy)}: the name {name!a} is invisible; it needs a letter that can be seen")
        if as_seen(tidy[-1]) in map(as_seen, tidy[:-1]):
            raise InputError(f"two players are called {quoted(name)}")
    return tidy
