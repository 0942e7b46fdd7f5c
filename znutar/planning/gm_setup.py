"""A human GM places the outbreak, and picks what grows."""

from collections.abc import Sequence
from functools import partial

from game.decisions import Growth, Outbreak
from game.model.level import Placement
from game.pieces import AreaId, Monster, Stage
from game.rules import growth, outbreak
from userinput.errors import InputError
from znutar.planning import phrases
from znutar.planning.marks import Marks
from znutar.planning.planner import Planner, monsters_among
from znutar.planning.rows import Row
from znutar.planning.tokens import Token, monster_key, tokens_of
from znutar.text import wording


class OutbreakPlanner(Planner):
    task = "place the outbreak"

    @property
    def draft(self) -> Outbreak:
        draft = self.game.draft
        assert isinstance(draft, Outbreak)
        return draft

    @property
    def in_hand(self) -> Stage | None:
        left = outbreak.left_to_place(self.view, self.draft)
        return next((stage for stage in left if stage in self.selected), next(iter(left), None))

    def hint(self) -> str:
        if stage := self.in_hand:
            return f"Click a lit area to place {wording.a_stage(stage)}. Click a monster to take it back."
        return "All are placed. Confirm, or click a monster to take it back."

    def marks(self) -> Marks:
        view = self.view.copy()
        for number, placement in enumerate(self.draft.placements, start=1):
            view.monsters[number] = Monster(number, placement.stage, placement.area)
        return Marks(tokens_of(self.presenter, view), outbreak.placement_options(self.view, self.draft))

    def rows(self) -> list[Row]:
        left = outbreak.left_to_place(self.view, self.draft)
        stages = [
            Row(
                stage.title(), phrases.stage_brief(self.view, stage), f"×{left.count(stage)}", ("monster", stage)
            )._replace(action=partial(self._take, stage), chosen=stage is self.in_hand)
            for stage in dict.fromkeys(left)
        ]
        return [Row("One to an area, in one connected group. Any that you leave are placed for you."), *stages]

    def _take(self, stage: Stage) -> None:
        self.selected = (stage,)

    def click(self, area: AreaId, pieces: Sequence[Token] = ()) -> bool:
        placements = self.draft.placements
        if taken := monsters_among(pieces):
            self.propose(Outbreak(placements[: taken[0] - 1] + placements[taken[0] :]))
        elif stage := self.in_hand:
            self.propose(Outbreak((*placements, Placement(stage, area))))
        else:
            raise InputError("every monster is placed: click one to take it back")
        return True


class GrowthPlanner(Planner):
    task = "choose what grows"
    finish = "Grow"

    @property
    def has_choice(self) -> bool:
        return len(growth.growth_options(self.view)) > 1

    @property
    def stage(self) -> Stage:
        draft = self.game.draft
        assert isinstance(draft, Growth)
        return draft.stage or growth.growth_options(self.view)[0]

    def hint(self) -> str:
        return "One kind of monster grows each turn. Pick it in the panel, or click one on the map."

    def marks(self) -> Marks:
        growers = [monster_key(monster.number) for monster in growth.growers(self.view, self.stage)]
        return Marks(tokens_of(self.presenter, self.view), grabs=growers)

    def rows(self) -> list[Row]:
        return [self._row(stage) for stage in growth.growth_options(self.view)]

    def to_advise(self) -> tuple[Growth, None]:
        return Growth(), None

    def _row(self, stage: Stage) -> Row:
        stages = growth.level_of(self.view.level, stage)
        before, after = self.view.census(), growth.after_growth(self.view, Growth(stage)).census()
        gains = [
            wording.counted(count - before[kind], f"more {kind.title()}", f"more {kind.plural.title()}")
            for kind, count in after.items()
            if count > before[kind]
        ]
        text = " and ".join(kind.plural.title() for kind in stages)
        detail = ", ".join(gains) or "No counters are free"
        return Row(text, detail, "", ("monster", stage), partial(self.propose, Growth(stage)), self.stage in stages)

    def click(self, area: AreaId, pieces: Sequence[Token] = ()) -> bool:
        stages = {self.view.monsters[number].stage for number in monsters_among(pieces)}
        if len(stages) == 1:
            self.propose(Growth(stages.pop()))
        elif len(pieces) == 1:
            raise InputError("click a monster of the kind that should grow")
        else:
            return False
        return True
