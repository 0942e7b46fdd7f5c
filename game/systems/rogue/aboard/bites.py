"""The monsters' attacks: one contest for each bite."""

from collections.abc import Sequence

from game.decisions import Attacks
from game.level import Level
from game.pieces import CrewId, Stage
from game.rules import maul
from game.systems.rogue import combat
from game.systems.rogue.aboard import wounds
from game.systems.rogue.aboard.bout import Bout, Deed
from game.systems.rogue.aboard.events import Purpose
from game.systems.rogue.aboard.figures import figures_of, sheets_of
from game.systems.rogue.aboard.state import health, protection
from game.systems.rogue.rolls import Trial
from game.turn import Turn
from game.view import View


def defence(level: Level, crew: CrewId, stage: Stage) -> Trial:
    bite = combat.attack_bonus(figures_of(level).monsters[stage].fighting, combat.Range.POINT_BLANK)
    return combat.defence(bite, combat.defence_bonus(max(0, sheets_of(level)[crew].attributes.fighting)))


def bite(view: View, crew: CrewId, stage: Stage) -> tuple[int, int]:
    """Its damage, and how much of that his armour stops. Teeth are not modern, and one point always gets through."""
    damage = combat.DAMAGE[figures_of(view.level).monsters[stage].bite]
    return damage, min(damage - 1, protection(view, crew, modern=False))


class Bites(Bout):
    def attack(self, turn: Turn, attacks: Attacks) -> None:
        packs = maul.packs(turn, attacks)
        self.play(turn, [Deed(Purpose.DEFEND, crew, biter.number) for crew, pack in packs.items() for biter in pack])

    def prepare(self, turn: Turn, deed: Deed) -> Trial | None:
        assert deed.monster is not None
        conscious = health(turn, deed.crew) > 0
        return defence(turn.level, deed.crew, turn.monsters[deed.monster].stage) if conscious else None

    def settle(self, turn: Turn, deed: Deed, success: bool) -> bool:
        assert deed.monster is not None
        biter = turn.monsters[deed.monster]
        if not success and health(turn, deed.crew) > combat.DEAD:
            wounds.wound(turn, deed.crew, *bite(turn, deed.crew, biter.stage), biter=biter)
        return True

    def finish(self, turn: Turn, telling: Sequence[Deed]) -> None:
        """The first of each pack is the one that the GM chose to eat."""
        eaters = {deed.crew: deed.monster for deed in reversed(telling) if health(turn, deed.crew) < 0}
        maul.eat(turn, {eater: crew for crew, eater in eaters.items() if eater is not None})
