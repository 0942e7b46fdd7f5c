"""What a run's games add up to."""

from collections import Counter, defaultdict
from typing import Any

from game.model.endings import Result
from game.pieces import AreaId, CrewId, WeaponId
from znutar.lab.crowns import Crowns
from znutar.lab.games import Record, Setup
from znutar.lab.stats import Estimate, Mean, Rate, wilson
from znutar.lab.target import crew_score

MAX_ERRORS_KEPT = 20


class Failures:
    """The games that a bot broke. They count towards no rate."""

    def __init__(self) -> None:
        self.count = 0
        self.first: list[Record] = []

    def add(self, record: Record) -> None:
        self.count += 1
        if len(self.first) < MAX_ERRORS_KEPT:
            self.first.append(record)

    def json(self) -> dict[str, Any]:
        errors = [{"game": record.game, "seed": record.seed, "error": record.error} for record in self.first]
        return {"failed": self.count, "errors": errors}


class Totals:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.level = setup.blueprint.level
        self.results = dict.fromkeys(Result, 0)
        self.lengths: Counter[int] = Counter()
        self.turns, self.survivors = Mean(), Mean()
        self.survival: dict[CrewId, Rate] = defaultdict(Rate)
        self.scores: dict[CrewId, Mean] = defaultdict(Mean)
        self.bands: dict[int, Mean] = defaultdict(Mean)
        """The share of each band that lives, game by game, since its members' fates go together."""
        self.by_mix: dict[str, Rate] = defaultdict(Rate)
        self.by_origin: dict[str, Rate] = defaultdict(Rate)
        self.by_effect: dict[WeaponId, dict[str, Rate]] = {kind: defaultdict(Rate) for kind in self.level.weapons}
        self.deaths: Counter[AreaId] = Counter()
        self.happenings: Counter[str] = Counter()
        self.crowns = Crowns(self.level, setup.players)

    def add(self, record: Record) -> None:
        assert record.result
        won = record.result is Result.CREW
        self.results[record.result] += 1
        self.lengths[record.turns] += 1
        self.turns.add(record.turns)
        self.survivors.add(len(record.survivors))
        bands: dict[int, list[bool]] = defaultdict(list)
        for crew, score in record.scores.items():
            self.survival[crew].add(crew in record.survivors)
            self.scores[crew].add(score)
            if (band := self.level.crew[crew].band) is not None:
                bands[band].append(crew in record.survivors)
        for band, lived in bands.items():
            self.bands[band].add(sum(lived) / len(lived))
        self.by_mix[record.mix].add(won)
        self.by_origin[record.origin].add(won)
        for kind, effect in record.effects.items():
            self.by_effect[kind][effect].add(won)
        self.deaths.update(record.deaths)
        self.happenings.update(record.happenings)
        self.crowns.add(record)

    @property
    def games(self) -> int:
        return sum(self.results.values())

    def rate(self, result: Result = Result.CREW, times: float = 1) -> Estimate:
        """`times` foretells it after so many times the games."""
        return wilson(times * self.results[result], times * self.games)

    def score(self, times: float = 1) -> Estimate:
        return crew_score(times * self.results[Result.CREW], times * self.results[Result.MONSTERS], times * self.games)

    @property
    def median_turns(self) -> int:
        below = 0
        for turns in sorted(self.lengths):
            below += self.lengths[turns]
            if 2 * below >= self.games:
                return turns
        return 0

    def headline(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "results": dict(self.results),
            **self.rate().json("crew_win_rate"),
            "crew_score": self.score().json(),
            "mean_turns": self.turns.estimate.value,
            **({"crowns": self.crowns.json()} if self.setup.players > 1 else {}),
        }

    def json(self) -> dict[str, Any]:
        def rates(table: dict[str, Rate]) -> dict[str, Any]:
            return {key: table[key].json() for key in sorted(table)}

        return {
            **self.headline(),
            "seed": self.setup.seed,
            "level": self.level.name,
            "bots": {"crew": self.setup.crew, "monsters": self.setup.monsters, "think": self.setup.think},
            "rates": {result: self.rate(result).json("rate") for result in Result},
            "turns": {**self.turns.estimate.json("mean"), "median": self.median_turns},
            "crowns": self.crowns.json(),
            "survivors": self.survivors.estimate.json("mean"),
            "crew": {
                crew: {"survival": rate.json(), "score": self.scores[crew].estimate.json("mean")}
                for crew, rate in self.survival.items()
            },
            "by_band": {str(band): self.bands[band].estimate.json("survival") for band in sorted(self.bands)},
            "by_mix": rates(self.by_mix),
            "by_origin": rates(self.by_origin),
            "by_effect": {kind: rates(table) for kind, table in self.by_effect.items()},
            "deaths": dict(self.deaths.most_common()),
            "events": dict(sorted(self.happenings.items())),
        }
