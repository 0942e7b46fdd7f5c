"""The monsters' attacks: one contest for each bite."""

from collections.abc import Sequence

from game.decisions import Attacks
from game.engine.working_state import WorkingState
from game.model.level import Level
from game.modules.rogue import wounds
from game.modules.rogue.events import Purpose
from game.modules.rogue.roll_sequence import Attempt, RollSequence
from game.modules.rogue.settings import settings_of, sheets_of
from game.modules.rogue.state import health, protection
from game.pieces import CrewId, Stage
from game.rules import monster_attacks
from game.tabletop.rogue import combat
from game.tabletop.rogue.rolls import Trial
from game.view import View


def defence(level: Level, crew: CrewId, stage: Stage) -> Trial:
    bite = combat.attack_bonus(settings_of(level).monsters[stage].fighting, combat.Range.POINT_BLANK)
    return combat.defence(bite, combat.defence_bonus(max(0, sheets_of(level)[crew].attributes.fighting)))


def bite(view: View, crew: CrewId, stage: Stage) -> tuple[int, int]:
    """Its damage, and how much of that his armour stops. Teeth are not modern, and one point always gets through."""
    damage = combat.DAMAGE[settings_of(view.level).monsters[stage].bite]
    return damage, min(damage - 1, protection(view, crew, modern=False))


class MonsterAttacks(RollSequence):
    def attack(self, game: WorkingState, attacks: Attacks) -> None:
        packs = monster_attacks.packs(game, attacks)
        self.play(game, [Attempt(Purpose.DEFEND, crew, biter.number) for crew, pack in packs.items() for biter in pack])

    def prepare(self, game: WorkingState, attempt: Attempt) -> Trial | None:
        assert attempt.monster is not None
        conscious = health(game, attempt.crew) > 0
        return defence(game.level, attempt.crew, game.monsters[attempt.monster].stage) if conscious else None

    def settle(self, game: WorkingState, attempt: Attempt, success: bool) -> bool:
        assert attempt.monster is not None
        biter = game.monsters[attempt.monster]
        if not success and health(game, attempt.crew) > combat.DEAD:
            wounds.wound(game, attempt.crew, *bite(game, attempt.crew, biter.stage), biter=biter)
        return True

    def finish(self, game: WorkingState, landed: Sequence[Attempt]) -> None:
        """The first of each pack is the one that the GM chose to eat."""
        eaters = {attempt.crew: attempt.monster for attempt in reversed(landed) if health(game, attempt.crew) < 0}
        monster_attacks.eat(game, {eater: crew for crew, eater in eaters.items() if eater is not None})
