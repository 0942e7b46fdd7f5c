"""What the stories of a run's games add up to."""

from collections import Counter, defaultdict
from typing import Any

from game.model.endings import Result
from game.model.level import Level
from game.pieces import Stage, WeaponId
from znutar.lab.games import Record
from znutar.lab.stats import Count, Rate, Share, with_intervals
from znutar.lab.story import CURVE_TURNS, DECIDED, HANDS, LONG_ODDS
from znutar.lab.summary import Bars, Chart, Curves, Histogram, Section, Table

_WINNERS = {Result.CREW: "Games that the crew win", Result.MONSTERS: "Games that the monsters win"}


class WeaponTotals:
    def __init__(self) -> None:
        self.used = Rate()
        self.uses = Count()
        self.kills: Counter[Stage] = Counter()

    @property
    def kills_a_game(self) -> dict[Stage, float]:
        return {stage: self.kills[stage] / max(self.used.trials, 1) for stage in Stage}

    def json(self) -> dict[str, Any]:
        return {**with_intervals({"used": self.used.estimate, "uses": self.uses.estimate}), "kills": self.kills_a_game}


class StoryTotals:
    def __init__(self, level: Level) -> None:
        self._names = {kind: weapon.name for kind, weapon in level.weapons.items()} | {HANDS: "Bare hands"}
        self._weapons: dict[WeaponId, WeaponTotals] = {kind: WeaponTotals() for kind in self._names}
        self._decided, self._turns_left, self._changes, self._early_deaths = Count(), Count(), Count(), Count()
        self._decided_on: Counter[int] = Counter()
        self._change_counts: Counter[int] = Counter()
        self._early_death_counts: Counter[int] = Counter()
        self._comebacks = Rate()
        self._curves: dict[Result, list[Share]] = defaultdict(lambda: [Share() for _ in range(CURVE_TURNS + 1)])
        self._longest = 0

    def add(self, record: Record) -> None:
        story = record.story
        assert story and record.result
        if story.lead_changes is not None:
            self._changes.add(story.lead_changes)
            self._change_counts[story.lead_changes] += 1
        self._early_deaths.add(story.early_deaths)
        self._early_death_counts[story.early_deaths] += 1
        for kind, weapon in self._weapons.items():
            weapon.used.add(kind in story.uses)
            weapon.uses.add(story.uses.get(kind, 0))
            weapon.kills.update(story.kills.get(kind, {}))
        if story.decided_turn is None:
            return
        self._decided.add(story.decided_turn)
        self._decided_on[story.decided_turn] += 1
        self._turns_left.add(record.turns - story.decided_turn)
        self._comebacks.add(story.comeback)
        if story.curve:
            self._longest = max(self._longest, len(story.curve))
            # A game that has ended stays at its result, or the late turns would show only the long games.
            for turn, share in enumerate(self._curves[record.result]):
                share.add(story.curve[min(turn, len(story.curve) - 1)] / 100)

    def json(self) -> dict[str, Any]:
        means = {
            "decided_turn": self._decided,
            "turns_after_decided": self._turns_left,
            "lead_changes": self._changes,
            "deaths_before_first_order": self._early_deaths,
        }
        figures = {key: mean.estimate if mean.count else None for key, mean in means.items()}
        return {
            **with_intervals(figures | {"comebacks": self._comebacks.estimate if self._comebacks.trials else None}),
            "won_games": self._decided.count,
            "weapons": {kind: weapon.json() for kind, weapon in self._weapons.items() if kind != HANDS},
            "bare_hands": self._weapons[HANDS].json(),
        }

    def section(self) -> Section:
        lines = []
        charts: list[Chart] = []
        if self._decided.count:
            lines += [
                f"A won game is decided on turn {self._decided.estimate.plain()}, "
                f"and goes on for {self._turns_left.estimate.plain()} turns more.",
                f"The winner comes back from a chance of {LONG_ODDS:.0%} or less "
                f"in {self._comebacks.estimate.percent()} of them.",
            ]
            decided = f"The turn after which the winner's chance stays at {DECIDED:.0%} or more; 0 is the set-up"
            charts += [*self._curve_chart(), Histogram("When a game is decided", decided, self._decided_on)]
        if self._changes.count:
            lines.append(f"The lead changes {self._changes.estimate.plain()} times in a game.")
            charts.append(Histogram("Changes of lead", "Changes in a game", self._change_counts))
        lines.append(f"{self._early_deaths.estimate.plain()} crew die before the first order.")
        ranked = sorted(self._weapons.items(), key=lambda item: -item[1].uses.total)
        weapons = {self._names[kind]: weapon for kind, weapon in ranked}
        uses = {"Uses": [weapon.uses.estimate.value for weapon in weapons.values()]}
        kills = {stage.plural.title(): [it.kills_a_game[stage] for it in weapons.values()] for stage in Stage}
        charts += [
            Histogram("Deaths before the first order", "Crew who die", self._early_death_counts),
            Bars("How often each weapon is used", "Uses in a game", list(weapons), uses),
            Bars("What each weapon kills", "Kills in a game, alone or with others", list(weapons), kills),
        ]
        rows = [
            (
                name,
                it.used.estimate.percent(),
                it.uses.estimate.plain(),
                *map("{:.2f}".format, it.kills_a_game.values()),
            )
            for name, it in weapons.items()
        ]
        table = Table("Each weapon's uses and kills in a game", ("Weapon", "Games used in", "Uses", *kills), rows)
        return Section(lines, [table], charts)

    def _curve_chart(self) -> list[Chart]:
        curves = {
            name: [share.estimate for share in self._curves[result][: self._longest]]
            for result, name in _WINNERS.items()
            if result in self._curves
        }
        axes = ("After turn; 0 is the set-up", "The crew's mean chance")
        return [Curves("The crew's chance of winning, turn by turn", axes, curves)] if curves else []
