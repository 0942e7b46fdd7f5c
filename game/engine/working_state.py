"""One step's working copy of the game, which the rules change in place."""

from collections.abc import Iterable

from game.chance import Dice, Stream
from game.engine import events
from game.engine.events import Event
from game.engine.state import Secrets, State
from game.model.effects import Effect
from game.model.endings import Ending
from game.pieces import AreaId, CrewId, CrewMember, Monster, Number, Stage, Weapon, WeaponId
from game.view import Kill, View, own_fields


class WorkingState(View):
    effects: dict[WeaponId, Effect]
    dice: Dice
    events: list[Event]
    _census: dict[Stage, int] | None = None

    @classmethod
    def begin(cls, state: State) -> "WorkingState":
        return cls.with_secrets(state.view, state.secrets.effects, Dice(state.secrets.dice))

    @classmethod
    def with_secrets(cls, view: View, effects: dict[WeaponId, Effect], dice: Dice) -> "WorkingState":
        return WorkingState(*own_fields(view), view.level, effects, dice, [])  # type: ignore[call-arg]

    @classmethod
    def without_secrets(cls, view: View) -> "WorkingState":
        """A working copy without the secrets, for steps that need none."""
        return cls.begin(State(view, Secrets({}, Stream(0))))

    def finish(self) -> State:
        return State(self.copy(), Secrets(self.effects, self.dice.stream))

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def end(self, ending: Ending) -> None:
        self.ending = ending
        self.orders = {}
        self.question = None
        self.tell(events.Ended(ending))

    def _counts(self) -> dict[Stage, int]:
        if self._census is None:
            self._census = self.census()
        return self._census

    def counters_free(self, stage: Stage) -> int:
        return self.level.stages[stage].supply - self._counts()[stage]

    def add_monster(self, stage: Stage, area: AreaId, stun: int = 0) -> Monster:
        self._counts()[stage] += 1
        self.last_number += 1
        monster = self.monsters[self.last_number] = Monster(self.last_number, stage, area, stun)
        return monster

    def change_stage(self, monster: Monster, stage: Stage) -> None:
        counts = self._counts()
        counts[monster.stage] -= 1
        counts[stage] += 1
        self.monsters[monster.number] = Monster(monster.number, stage, monster.area, monster.stun)

    def remove_monster(self, number: Number) -> None:
        self._counts()[self.monsters[number].stage] -= 1
        del self.monsters[number]

    def kill_monster(self, monster: Monster, by: Iterable[CrewId | None]) -> None:
        killers = {crew: self.owners[crew] for crew in by if crew is not None}
        self.remove_monster(monster.number)
        self.kills += (Kill(self.level.stages[monster.stage].con, killers),)
        self.tell(events.MonsterDied(monster, tuple(killers)))

    def kill_crew(self, crew: CrewId, eater: Monster | None = None) -> None:
        self.tell(events.CrewDied(crew, self.crew[crew].area, eater))
        self.drop(crew)
        del self.crew[crew]

    def hand(self, crew: CrewId, weapon: Weapon | None) -> None:
        member = self.crew[crew]
        self.crew[crew] = CrewMember(member.area, weapon, member.stun, member.slowed)

    def drop(self, crew: CrewId) -> None:
        member = self.crew[crew]
        if member.weapon:
            self.hand(crew, None)
            self.lay_down(member.weapon, member.area)
            self.tell(events.Dropped(crew, member.weapon.kind, member.area))

    def lay_down(self, weapon: Weapon, area: AreaId) -> None:
        self.floor[area] = tuple(sorted((*self.floor.get(area, ()), weapon), key=lambda piece: piece.number))

    def pick_up(self, weapon: Weapon, area: AreaId) -> None:
        self.floor[area] = tuple([piece for piece in self.floor[area] if piece != weapon])
        if not self.floor[area]:
            del self.floor[area]
