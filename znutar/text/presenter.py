"""How a level's game is told and shown, with what its rule modules add. It is all plain data."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from game.chance import chance_to_reach
from game.decisions import Action, Order, Orders, Use
from game.engine.events import Event, HandedOver, Mauled
from game.model.level import Level
from game.model.words import percent
from game.pieces import CrewId, Monster, Number, Player, Weapon, WeaponId
from game.rules.crew_moves import after_grabs
from game.rules.orders import wields
from game.view import DiceGroup, View
from znutar.text import grouping, wording
from znutar.text.knowledge import Knowledge, WeaponFacts, weapons_aboard
from znutar.text.measures import Measure
from znutar.text.players import initials
from znutar.text.stakes import Stakes

Piece: TypeAlias = CrewId | Number


class Gauge(NamedTuple):
    """The one number that a piece's token shows."""

    label: str
    value: int
    alarming: bool = False

    @property
    def reading(self) -> str:
        """The mark says in type what red says in colour."""
        return f"{self.value}{'!' * self.alarming}"

    def __str__(self) -> str:
        return f"{self.label} {self.reading}"


class DiceResult(NamedTuple):
    """An event's dice, in the few words that fit beside them."""

    piece: Piece
    dice: tuple[DiceGroup, ...]
    need: str
    verdict: str
    good: bool | None
    """Whether the verdict is good news for the crew. None if nothing comes of it."""


class Bite(NamedTuple):
    """Monsters go for a crew member."""

    crew: CrewId
    monsters: tuple[Monster, ...]
    narrow: bool
    """Whether he lives through it, but only just."""


class RollOdds(NamedTuple):
    """A roll's chance as it stood before the dice fell."""

    chance: float
    of: str
    """What follows the figure, such as "killed" or "to hit"."""
    feared: bool = False
    """Whether that would be bad news for the crew."""

    def __str__(self) -> str:
        return f"{percent(self.chance)} {self.of}"


def chance_by_answer(standing: str | None, without: float, with_it: float, what: str) -> str:
    """The chance of a roll that can be tried again with `what`. A player who will be asked is told both."""
    if standing is None and percent(without) != percent(with_it):
        return f"{percent(without)} ({percent(with_it)} with {what})"
    return percent(with_it if standing == "yes" else without)


class ModulePresenter:
    """What one rule module shows of itself. Each default shows nothing."""

    sentences: wording.Sentences = {}
    choruses: Mapping[type[Event], grouping.Chorus] = {}
    clauses: wording.Clauses = {}

    def gauge(self, view: View, piece: Piece) -> Gauge | None:
        return None

    def sheet(self, view: View, piece: Piece) -> Sequence[tuple[str, str]]:
        """A piece's sheet and its present state, as headings and lines. The first is its summary."""
        return ()

    def weapon_facts(self, view: View, kind: WeaponId, piece: Weapon | None, facts: WeaponFacts) -> WeaponFacts:
        """`facts`, with whatever more the module knows of that kind of weapon, or of that one `piece` of it."""
        return facts

    def dice_results(self, event: Event, view: View) -> Sequence[DiceResult]:
        return ()

    def roll_odds(self, event: Event, earlier: Sequence[Event]) -> RollOdds | None:
        """It is shown while the event's dice are in the air, so it must not depend on their faces."""
        return None

    def bite(self, event: Event) -> Bite | None:
        """For the window, where the monsters lunge and a lucky victim speaks."""
        return None

    def about(self, view: View, crew: CrewId, action: Action) -> str:
        """What one of the module's own actions does, with its odds, for the list of orders.

        In `view` the crew stand where the draft takes them, and `view.orders` is that draft.
        """
        return ""

    def stakes(self, view: View) -> Stakes | None:
        """What hangs on the open question, if it is this module's."""
        return None

    def dice_guide(self, level: Level) -> Sequence[tuple[str, str]]:
        """A dice system's rules for the in-game help, as four to six headings with a short paragraph each."""
        return ()

    def json(self, view: View) -> dict[str, Any]:
        """More keys for the position's JSON."""
        return {}

    def measures(self, level: Level) -> Iterable[Measure]:
        """The module's public state as whole numbers, for an agent that learns."""
        return ()

    def bulletin(self, view: View) -> Iterable[str]:
        """Lines for the report, about whatever belongs to no one piece."""
        return ()


class Presenter:
    """The standard rules and all of one level's `modules`, taken together."""

    def __init__(self, level: Level, modules: Sequence[ModulePresenter] = ()) -> None:
        self.level = level
        self.modules = modules
        self.sentences = {**wording.SENTENCES, **{kind: say for it in modules for kind, say in it.sentences.items()}}
        self._choruses = {kind: chorus for it in modules for kind, chorus in it.choruses.items()}
        self._clauses = {**wording.CLAUSES, **{kind: say for it in modules for kind, say in it.clauses.items()}}
        self.dice_guide = [point for module in modules for point in module.dice_guide(level)]
        self.has_own_dice = bool(self.dice_guide)
        """If so, whatever describes the standard dice would mislead."""
        self.players: Sequence[str] = ()
        self._initials: Sequence[str] = ()

    def introduce(self, names: Sequence[str]) -> None:
        """Until then, the players go by their numbers."""
        self.players, self._initials = names, initials(names)

    def player_name(self, player: Player) -> str:
        return self.players[player - 1] if self.players else f"player {player}"

    def initial(self, player: Player) -> str:
        return self._initials[player - 1] if self.players else str(player)

    def sentence(self, event: Event) -> str:
        if isinstance(event, HandedOver) and self.players:
            return f"{self.level.crew[event.crew].name} now belongs to {self.player_name(event.player)}."
        say = self.sentences.get(type(event))
        return say(event, self.level) if say else f"{type(event).__name__}."

    def story(self, events: Iterable[Event]) -> list[tuple[Event, str]]:
        """One line for each event, but for like ones, which share a line. Each comes with its first event."""
        groups = grouping.groups(events, self._choruses)
        return [(it[0], self._together(it) if it[1:] else self.sentence(it[0])) for it in groups]

    def _together(self, group: Sequence[Event]) -> str:
        chorus = self._choruses.get(type(group[0]))
        return (chorus.say if chorus else grouping.together)(group, self.level)

    def action_clause(self, view: View, crew: CrewId, order: Order) -> str:
        """The order's action as it could be written, if it has one."""
        action, weapon = order.action, wields(view, crew, order)
        if isinstance(action, Use) and weapon:
            return wording.use_clause(view, crew, order, action, weapon)
        say = self._clauses.get(type(action)) if action else None
        return say(action, view) if say else type(action).__name__.lower() * bool(action)

    def order_clauses(self, view: View, crew: CrewId, order: Order) -> str:
        """A legal order, as it could be written."""
        clauses = [
            "drop" * order.drop,
            order.grab and f"grab {view.level.weapons[order.grab].name}",
            order.move and f"move to {view.level.ship.name(order.move)}",
            self.action_clause(view, crew, order),
        ]
        return ", ".join(filter(None, clauses)) or "stand still"

    def gauge(self, view: View, piece: Piece) -> Gauge | None:
        return next(filter(None, (module.gauge(view, piece) for module in self.modules)), None)

    def sheet(self, view: View, piece: Piece) -> list[tuple[str, str]]:
        return [line for module in self.modules for line in module.sheet(view, piece)]

    def summary(self, view: View, piece: Piece) -> str:
        """The sheet's first line, passing over one that is about the gauge, which stands beside the name already."""
        gauge, sheet = self.gauge(view, piece), self.sheet(view, piece)
        return next((f"{heading}: {line}" for heading, line in sheet if not gauge or heading != gauge.label), "")

    def weapon_facts(self, view: View, weapon: Weapon | WeaponId) -> WeaponFacts:
        """Of one piece, or of a whole kind."""
        kind, piece = (weapon, None) if isinstance(weapon, str) else (weapon.kind, weapon)
        facts = WeaponFacts.of(view.known.get(kind))
        for module in self.modules:
            facts = module.weapon_facts(view, kind, piece, facts)
        return facts

    def empty_weapons(self, view: View) -> list[tuple[Weapon, str, WeaponFacts]]:
        """Each, with its name and place in words."""
        return [
            (weapon, f"{view.level.weapons[weapon.kind].name}, {place}", facts)
            for weapon, place in weapons_aboard(view)
            if (facts := self.weapon_facts(view, weapon)).knowledge is Knowledge.EMPTY
        ]

    def dice_results(self, event: Event, view: View) -> list[DiceResult]:
        return [result for module in self.modules for result in module.dice_results(event, view)]

    def roll_odds(self, event: Event, earlier: Sequence[Event]) -> RollOdds | None:
        return next(filter(None, (module.roll_odds(event, earlier) for module in self.modules)), None)

    def bite(self, event: Event) -> Bite | None:
        if not isinstance(event, Mauled):
            return next(filter(None, (module.bite(event) for module in self.modules)), None)
        # It is narrow if the dice fall just short, or would more often than not have killed him.
        short = event.need - sum(event.faces)
        narrow = short > 0 and (short <= 3 or chance_to_reach(len(event.faces), event.need) > 0.5)
        return Bite(event.crew, event.attackers, narrow)

    def about(self, view: View, draft: Orders, crew: CrewId) -> str:
        """Of the action that `draft` gives him."""
        planned, action = after_grabs(view, draft.orders).copy(), draft.orders[crew].action
        assert action
        planned.orders = dict(draft.orders)
        planned.crew |= {who: replace(planned.crew[who], area=it.move) for who, it in draft.orders.items() if it.move}
        return " ".join(filter(None, (module.about(planned, crew, action) for module in self.modules)))
