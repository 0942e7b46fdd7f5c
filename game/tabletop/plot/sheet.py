"""An alien's character sheet."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Annotated

from pydantic import BeforeValidator, Field

from game.chance import Dice
from game.tabletop.plot import shticks as s
from game.tabletop.plot.shticks import Count, Grade, Item, Label
from game.tabletop.plot.skills import CON, DEX, JOBS, SKILLS, SPE, SPECIFIED, STR, Stat, family, plain

STAT_POINTS = SKILL_POINTS = 10
TOP_STAT = 5
STAT_PRICE = 10
CARDS_PER_STR = 3
STARTING_POINTS = range(20, 31)
MOST_POINTS = 999
QUALITIES = (
    *("authoritarian", "brave", "cheerful", "curious", "cultural", "friendly", "generous", "greedy"),
    *("hard-working", "manipulative", "noisy", "open-minded", "spiritual", "technophilic", "violent"),
)
QUESTIONS = ("being", "home", "beliefs", "tastes", "family", "past", "aims", "company", "situation")

Points = Annotated[int, Field(strict=True, ge=0, le=MOST_POINTS)]
_ANY_CASE = BeforeValidator(lambda word: plain(word) if isinstance(word, str) else word)
_BARE_STATS = {stat.value: (stat,) for stat in Stat}
_FEW = Field(max_length=99)


def _hint(word: str, known: list[str]) -> str:
    return "".join(f" (did you mean {near!r}?)" for near in get_close_matches(plain(word), known, 1))


@dataclass(frozen=True, kw_only=True)
class Sheet:
    __pydantic_config__ = {"extra": "forbid"}  # It holds for the tables inside too.

    name: Label
    job: Label = ""
    starting_points: Points = STARTING_POINTS[0]
    plot_points: Points | None = None
    """What it has now, once that differs from what it started with."""
    stun: Points = 0
    bought_stats: Count = 0
    shticks: Annotated[tuple[Label, ...], _FEW] = ()
    stats: dict[Stat, Count]
    skills: Annotated[dict[Label, Count], _FEW] = field(default_factory=dict)
    invented_skills: Annotated[dict[Label, tuple[Annotated[Stat, _ANY_CASE], ...]], _FEW] = field(default_factory=dict)
    invented_shticks: Annotated[dict[Label, Annotated[Grade, _ANY_CASE]], _FEW] = field(default_factory=dict)
    bad_shticks: Annotated[dict[Label, Annotated[Grade, _ANY_CASE]], _FEW] = field(default_factory=dict)
    equipment: Annotated[dict[Label, Item], _FEW] = field(default_factory=dict)
    personality: Annotated[dict[Label, Count], _FEW] = field(default_factory=dict)
    notes: Annotated[dict[Label, Annotated[str, Field(max_length=10_000)]], _FEW] = field(default_factory=dict)

    @property
    def points(self) -> int:
        return self.starting_points if self.plot_points is None else self.plot_points

    @property
    def armour(self) -> int:
        return sum(item.armour for item in self.equipment.values())

    def stat(self, stat: Stat) -> int:
        return self.stats.get(stat, 0)

    def has(self, shtick: str) -> int:
        """How many times it has taken the shtick."""
        return [plain(taken) for taken in self.shticks].count(shtick)

    def _controls(self) -> dict[str, tuple[Stat, ...]]:
        invented = {plain(skill): stats for skill, stats in self.invented_skills.items()}
        return invented | SKILLS | _BARE_STATS

    def unknown(self, skill: str) -> str | None:
        """Why `skill` cannot be rolled, if it is neither a skill nor a stat."""
        known = self._controls()
        if plain(skill) in known or family(skill) in known:
            return None
        learnt = [plain(name) for name in self.skills if family(name) in known]
        return f"there is no skill {skill!r}{_hint(skill, [*learnt, *known])}"

    def levels(self, skill: str) -> int:
        return sum(level for learnt, level in self.skills.items() if plain(learnt) == plain(skill))

    def ability(self, skill: str) -> int:
        """Its levels in `skill`, on top of the lowest controlling stat."""
        known = self._controls()
        return self.levels(skill) + min(map(self.stat, known.get(plain(skill)) or known[family(skill)]))

    def best_at(self, *families: str) -> int:
        """Its best ability in any of these skills, whatever thing it learnt them for."""
        return max(map(self.ability, (*families, *(skill for skill in self.skills if family(skill) in families))))

    def gaining(self, points: int) -> "Sheet":
        return replace(self, plot_points=max(0, min(MOST_POINTS, self.points + points))) if points else self

    def buying(self, stat: Stat) -> "Sheet":
        stats = self.stats | {stat: self.stat(stat) + 1}
        return replace(self.gaining(-STAT_PRICE), stats=stats, bought_stats=self.bought_stats + 1)

    def faults(self) -> list[str]:
        rules = (self._basics, self._stat_faults, self._skill_faults, self._shtick_faults, self._equipment_faults)
        return [fault for rule in rules for fault in rule()]

    def _basics(self) -> Iterator[str]:
        if not self.name.strip() or any(letter < " " for letter in self.name):
            yield "name: it must be one line of text, and not empty"
        if self.starting_points not in STARTING_POINTS:
            yield f"starting_points: an alien starts with 20 to 30 plot points, not {self.starting_points}"
        for quality, grade in self.personality.items():
            if not 1 <= grade <= 6:
                yield f"personality.{quality}: a grade runs from 1 to 6, not {grade}"
        trade = JOBS.get(plain(self.job))
        if trade and not any(level and family(skill) in trade for skill, level in self.skills.items()):
            yield f"job: the Guild accredits no {self.job} without a level in one of {', '.join(trade)}"

    def _stat_faults(self) -> Iterator[str]:
        extra = self.has(s.EXTRA_STAT) + self.bought_stats
        if missing := [stat for stat in Stat if stat not in self.stats]:
            yield f"stats: give all six, even a zero; it lacks {', '.join(missing)}"
        if (spent := sum(self.stats.values())) > STAT_POINTS + extra:
            yield f"stats: they add up to {spent}, and it has only {STAT_POINTS + extra} stat points"
        for stat, value in self.stats.items():
            if value > TOP_STAT + extra:
                yield f"stats.{stat}: {value} is past the limit of {TOP_STAT + extra}"

    def _skill_faults(self) -> Iterator[str]:
        budget = SKILL_POINTS + sum(levels * self.has(shtick) for shtick, levels in s.EXTRA_SKILLS.items())
        if (spent := sum(self.skills.values())) > budget:
            yield f"skills: they add up to {spent}, and it has only {budget} skill points"
        for skill in self.skills:
            if why := self.unknown(skill):
                yield f"skills.{skill}: {why}; a new one names its stats under invented_skills"
            elif plain(skill) in SPECIFIED:
                yield f'skills.{skill}: say what it is for, as in "{skill} (something)"'
            elif plain(skill) in tuple(Stat):
                yield f"skills.{skill}: that is a stat, not a skill"
        for skill, stats in self.invented_skills.items():
            if plain(skill) in SKILLS:
                yield f"invented_skills.{skill}: the rules already have that skill"
            elif not stats:
                yield f"invented_skills.{skill}: name at least one controlling stat"

    def _shtick_faults(self) -> Iterator[str]:
        grades = {plain(name): grade for name, grade in self.invented_shticks.items()} | s.SHTICKS
        for shtick in self.shticks:
            if plain(shtick) not in grades:
                hint = _hint(shtick, list(grades))
                yield f"shticks: there is no shtick {shtick!r}{hint}; a new one is graded under invented_shticks"
        good = sum(grades[name].weight for name in map(plain, self.shticks) if name in grades)
        if (owed := good - s.FREE_WEIGHT - sum(grade.weight for grade in self.bad_shticks.values())) > 0:
            yield f"shticks: one major or two minor are free, and the rest need bad_shticks worth {owed} more minor"

    def _equipment_faults(self) -> Iterator[str]:
        items, limit = self.equipment.values(), CARDS_PER_STR * self.stat(STR)
        if (cards := sum(item.cards for item in items)) > limit:
            yield f"equipment: it comes to {cards} cards, and STR {self.stat(STR)} carries only {limit}"
        for grade, shtick in s.ITEM_SHTICKS.items():
            useful = [name for name, item in self.equipment.items() if item.grade is grade]
            if len(useful) > self.has(shtick):
                yield f"equipment: each of these needs the shtick {shtick!r}: {', '.join(useful)}"
        for name, item in self.equipment.items():
            if item.skill and (why := self.unknown(item.skill)):
                yield f"equipment.{name}.skill: {why}"
            if item.skill and not self.stat(DEX):
                yield f"equipment.{name}: with DEX 0 it cannot handle a weapon"


_SYLLABLES = ("zor", "bli", "quu", "nak", "fef", "oom", "tix", "gra", "yll", "wub")
_SPECIALITIES = {"hit": "club", "slash": "cutlass", "stab": "spike", "fire weapon": "zapper", "make": "pots"}
_SPECIALITIES |= {"play": "nose flute", "ride": "slug", "sail": "raft", "drive vehicle": "crawler"}
_WEAPONS = {
    "club": Item(skill="hit (club)", modifier=-1),
    "cutlass": Item(skill="slash (cutlass)"),
    "zapper": Item(skill="fire weapon (zapper)", modifier=-1, missile=True, energy=True),
}
_PLAIN_SHTICKS = [name for name in s.SHTICKS if name not in (s.EXTRA_STAT, *s.EXTRA_SKILLS, *s.ITEM_SHTICKS.values())]


def random_sheet(dice: Dice) -> Sheet:
    stats = dict.fromkeys(Stat, 1)
    for _ in range(STAT_POINTS - len(stats)):
        stats[dice.pick((*Stat, STR, SPE, CON))] += 1
    job, weapon = dice.pick(list(JOBS)), dice.pick(list(_WEAPONS))
    trade = [f"{skill} ({_SPECIALITIES.get(skill, 'home')})" if skill in SPECIFIED else skill for skill in JOBS[job]]
    skills = {_WEAPONS[weapon].skill: 2}
    while sum(skills.values()) < SKILL_POINTS:
        skill = dice.pick(trade)
        skills[skill] = skills.get(skill, 0) + 1
    grade = dice.pick(tuple(Grade))
    shticks = dice.shuffled(name for name in _PLAIN_SHTICKS if s.SHTICKS[name] is grade)
    return Sheet(
        name="".join(dice.shuffled(_SYLLABLES)[:3]).title(),
        job=job,
        starting_points=(points := dice.pick(STARTING_POINTS)),
        plot_points=points,
        shticks=tuple(shticks[: s.FREE_WEIGHT // grade.weight]),
        stats=stats,
        skills=skills,
        equipment={weapon: _WEAPONS[weapon]},
        personality={quality: dice.die() for quality in QUALITIES},
        notes=dict.fromkeys(QUESTIONS, ""),
    )
