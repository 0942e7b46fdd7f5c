"""A human GM moves the monsters, and shares out their attacks."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial

from game.decisions import Attacks, Moves
from game.forecast.odds import PieceOdds
from game.model.ship import Path
from game.pieces import AreaId, CrewId, Number
from game.rules import monster_attacks, monster_moves
from game.rules.rulebook import rulebook_of
from userinput.errors import InputError
from znutar.planning import phrases
from znutar.planning.marks import Marks, PlannedAttack
from znutar.planning.planner import Planner, crew_among, monsters_among
from znutar.planning.rows import Row, Tone
from znutar.planning.tokens import Token, crew_key, monster_key, tokens_of

_BITE = Row("A percentage is the chance that its victim is eaten now.", tone=Tone.DIM)
_THREAT = Row("A percentage is the chance that the crew kill it in their next turn.", tone=Tone.DIM)


class _MonsterPlanner(Planner):
    picks_pieces = True

    @property
    def choosers(self) -> list[Number]:
        """The monsters for which there is something to choose."""
        raise NotImplementedError

    @property
    def has_choice(self) -> bool:
        return bool(self.choosers)

    @property
    def picked(self) -> Number | None:
        return next((number for number in self.view.monsters if monster_key(number) in self.selected), None)

    def select(self, number: Number) -> None:
        self.selected = () if number == self.picked else (monster_key(number),)

    def select_next(self) -> None:
        later = (number for number in self.choosers if number > (self.picked or 0))
        self.selected = (monster_key(next(later, self.choosers[0])),)

    def _row(self, number: Number, detail: str, note: str = "") -> Row:
        monster, pick = self.view.monsters[number], partial(self.select, number)
        name = phrases.gauged(monster.name, self.presenter.gauge(self.view, number))
        return Row(name, detail, note, ("monster", monster.stage), pick, number == self.picked)


class MovesPlanner(_MonsterPlanner):
    task = "move the monsters"
    finish = "Move"

    @cached_property
    def options(self) -> dict[Number, Mapping[AreaId, Path]]:
        routes = monster_moves.MonsterRoutes(self.view)
        return {number: routes.options(monster) for number, monster in self.view.monsters.items()}

    @property
    def choosers(self) -> list[Number]:
        return [number for number, routes in self.options.items() if len(routes) > 1]

    @property
    def draft(self) -> Moves:
        draft = self.game.draft
        assert isinstance(draft, Moves)
        return draft

    def hint(self) -> str:
        if self.picked is None and self.view.level.options.free_movement:
            return "They stay where they are unless you send them. Click one that is ringed in yellow, or use Suggest."
        if self.picked is None:
            return (
                "Those ringed in yellow have a choice: click one to steer it. A red figure is the crew's threat to it."
            )
        return f"Click a lit area to send {self.view.monsters[self.picked].name} there."

    def marks(self) -> Marks:
        after = monster_moves.after_moves(self.view, self.draft)
        marks = Marks(
            tokens_of(self.presenter, after, selected=self.selected), list(self.options.get(self.picked or 0, ()))
        )
        marks.walks = {monster_key(n): self.options[n][monster.area] for n, monster in after.monsters.items()}
        marks.grabs = [monster_key(number) for number in self.choosers]
        marks.attackers, marks.danger = "monster", self.shown_danger()
        return marks

    def rows(self) -> list[Row]:
        name, after = self.view.level.ship.name, monster_moves.after_moves(self.view, self.draft).monsters

        def way(number: Number, area: AreaId) -> str:
            return f"{'Stay in' if area == self.view.monsters[number].area else 'Move to'} {name(area)}"

        if (number := self.picked) is None:
            ways = (self._row(number, way(number, after[number].area)) for number in self.choosers)
            return [*(self._threat(row, self.draft, it) for it, row in zip(self.choosers, ways, strict=True)), _THREAT]
        choices = [
            self._threat(
                Row(way(number, area), action=partial(self.send, number, area), chosen=area == after[number].area),
                Moves(self.draft.areas | {number: area}),
                number,
            )
            for area in self.options[number]
        ]
        return [self._row(number, f"From {name(self.view.monsters[number].area)}"), *choices, _THREAT]

    def _threat(self, row: Row, draft: Moves, number: Number) -> Row:
        found = self.danger(draft, rough=draft != self.draft)
        killed = found.value.dies.get(number, 0) if found else 0
        note = phrases.chance(killed, found.rough) if found else phrases.AWAITED
        return row._replace(note=note, note_tone=phrases.danger_tone(killed))

    def click(self, area: AreaId, pieces: Sequence[Token] = ()) -> bool:
        monsters = monsters_among(pieces)
        if len(monsters) == len(pieces) == 1:
            self.select(monsters[0])
        elif self.picked is not None and not monsters:
            self.send(self.picked, area)
        elif len(pieces) == 1:
            raise InputError("pick a monster first")
        else:
            return False
        return True

    def send(self, number: Number, area: AreaId) -> None:
        self.propose(Moves(self.draft.areas | {number: area}))
        self.deselect()


class AttacksPlanner(_MonsterPlanner):
    task = "choose the victims"
    finish = "Attack"

    @property
    def choosers(self) -> list[Number]:
        return list(monster_attacks.attack_options(self.view))

    @property
    def draft(self) -> Attacks:
        draft = self.game.draft
        assert isinstance(draft, Attacks)
        return draft

    @property
    def victims(self) -> dict[Number, CrewId]:
        return {
            monster.number: crew
            for crew, pack in monster_attacks.packs(self.view, self.draft).items()
            for monster in pack
        }

    def hint(self) -> str:
        if self.picked is None:
            rule = "The" if rulebook_of(self.view.level).bites_apart else "Dice on one victim add up, and the"
            return f"{rule} eater grows. Click a monster to change its attack."
        return f"Click a ringed crew member for {self.view.monsters[self.picked].name} to attack."

    def marks(self) -> Marks:
        view = self.view
        marks = Marks(tokens_of(self.presenter, view, selected=self.selected))
        marks.targets = [crew_key(crew) for crew in monster_attacks.attack_options(view).get(self.picked or 0, ())]
        marks.attacks = [
            PlannedAttack(monster_key(n), crew_key(crew), view.crew[crew].area) for n, crew in self.victims.items()
        ]
        packs = monster_attacks.packs(view, self.draft)
        self._mark_odds(marks, self.draft, {crew_key(crew): pack for crew, pack in packs.items()})
        marks.attackers, marks.danger = "monster", self.shown_danger()
        return marks

    def rows(self) -> list[Row]:
        view, packs = self.view, monster_attacks.packs(self.view, self.draft)
        number = self.picked
        attackers = {
            monster.number: self._row(
                monster.number,
                f"Attacks {view.name(crew)}{'' if place else ', as eater'}",
                self._kill(self.draft, crew),
            )
            for crew, pack in packs.items()
            for place, monster in enumerate(pack)
        }
        if number is None or number not in attackers:
            return [*attackers.values(), _BITE, *phrases.assumed(view)]
        victim, rows = self.victims[number], [attackers[number]]
        for crew in monster_attacks.attack_options(view)[number]:
            draft = self._with_victim(number, crew)
            need, kill = monster_attacks.need_to_kill(view.level, crew), self._kill(draft, crew)
            detail = self.presenter.summary(view, crew) if rulebook_of(view.level).bites_apart else f"Needs {need}"
            row = Row(
                f"Attack {phrases.crew_name(self.presenter, view, crew)}",
                detail,
                kill,
                ("crew", crew),
                partial(self.propose, draft),
            )
            rows.append(row._replace(chosen=crew == victim))
        feast = Attacks(self.draft.victims | {number: victim}, self.draft.eaters | {victim: number})
        eats = packs[victim][0].number == number
        return [*rows, Row("Be the one who eats", action=partial(self.propose, feast), chosen=eats)]

    def _kill(self, draft: Attacks, crew: CrewId) -> str:
        found = self.odds(draft)
        return phrases.chance(found.value.crew.get(crew, PieceOdds()).kill, found.rough) if found else phrases.AWAITED

    def _with_victim(self, number: Number, crew: CrewId) -> Attacks:
        eaters = {meal: eater for meal, eater in self.draft.eaters.items() if eater != number or meal == crew}
        return Attacks(self.draft.victims | {number: crew}, eaters)

    def click(self, area: AreaId, pieces: Sequence[Token] = ()) -> bool:
        if len(pieces) != 1:
            return False
        if monsters := monsters_among(pieces):
            if monsters[0] not in self.choosers:
                raise InputError(f"{pieces[0].name} has nobody to attack this turn")
            self.select(monsters[0])
        elif self.picked is not None and (crew := crew_among(pieces)):
            self.propose(self._with_victim(self.picked, crew[0]))
        else:
            raise InputError("click a monster, and then its victim")
        return True
