"""Which effect each hit has (rules 6.1 and 6.2), and the fences' hits (rule 4.3)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from game.engine import events
from game.engine.working_state import WorkingState
from game.model.effects import KILL, NO_EFFECT, Effect, EffectKind
from game.pieces import AreaId, CrewId, Number, WeaponId
from game.view import View


class Hit(Struct, frozen=True):
    """One weapon on one monster. Bare hands have no weapon, and bring their own dice."""

    monster: Number
    by: CrewId | None
    weapon: WeaponId | None
    dice: int = 0


class Blow(Struct, frozen=True):
    """A hit, once its effect is known."""

    hit: Hit
    effect: Effect


@dataclass
class Volley:
    """All the blows of one step, which take effect together."""

    blows: dict[EffectKind, list[Blow]]
    wake_steps: int
    """How long its stuns last."""
    burst: dict[Number, tuple[Number, ...]] = field(default_factory=dict)
    """The Fragments of each monster that has burst so far."""

    def by_monster(self, kind: EffectKind) -> list[tuple[Number, list[Blow]]]:
        """Like effects on each monster, lowest number first."""
        found: dict[Number, list[Blow]] = {}
        for blow in self.blows.get(kind, ()):
            found.setdefault(blow.hit.monster, []).append(blow)
        return sorted(found.items())

    def on_the_living(self, view: View, kind: EffectKind) -> Iterator[tuple[Number, list[Blow]]]:
        return ((number, blows) for number, blows in self.by_monster(kind) if number in view.monsters)


def untried_by_area(view: View, hits: Iterable[Hit]) -> dict[AreaId, list[WeaponId]]:
    untried: dict[AreaId, list[WeaponId]] = {}
    for hit in hits:
        if hit.weapon and hit.weapon not in view.known:
            kinds = untried.setdefault(view.monsters[hit.monster].area, [])
            if hit.weapon not in kinds:
                kinds.append(hit.weapon)
    return untried


def volley_of(game: WorkingState, hits: Sequence[Hit], wake_steps: int) -> Volley:
    """Give each hit its effect. A lone untried kind is revealed, and several in one area share a chit from the cup."""
    mixed: dict[tuple[AreaId, WeaponId], Effect] = {}
    for area, kinds in untried_by_area(game, hits).items():
        if len(kinds) > 1:
            chit = game.dice.pick(game.level.cup or (NO_EFFECT,))
            mixed |= {(area, kind): chit for kind in kinds}
            game.tell(events.Mixed(tuple(kinds), chit, area))
        elif kinds[0] not in game.known:
            game.known[kinds[0]] = game.effects[kinds[0]]
            game.tell(events.Revealed(kinds[0], game.effects[kinds[0]], area))
    volley = Volley({}, wake_steps)
    for hit in hits:
        if hit.weapon:
            effect = mixed.get((game.monsters[hit.monster].area, hit.weapon)) or game.effects[hit.weapon]
        else:
            effect = Effect(KILL, hit.dice)
        volley.blows.setdefault(effect.kind, []).append(Blow(hit, effect))
    return volley


def fence_hits(game: WorkingState) -> list[Hit]:
    """Announce each live fence that has monsters in it, and return its hits."""
    hits = []
    for fence in game.fences:
        if caught := game.monsters_in([fence.area]):
            game.tell(events.FenceStruck(fence.weapon.kind, fence.area))
            hits += [Hit(monster.number, fence.activator, fence.weapon.kind) for monster in caught]
    return hits
