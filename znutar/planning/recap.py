"""The turn that has just been played, in a few lines."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from game.engine import events as e
from game.model.level import Level
from game.model.words import listing
from game.pieces import Stage
from znutar.planning.rows import Row, Tone
from znutar.text.fates import cause_of_death
from znutar.text.wording import capital, census, counted, crew_names

_MOST_DEATHS_TOLD = 4


def recap(level: Level, happened: Sequence[e.Event], credited: str = "") -> list[Row]:
    """Who died and to what, what was killed, what was learnt, what the monsters gained, and who arrived."""
    kills = (row._replace(detail=credited) for row in _kills(happened))
    return [
        *_deaths(level, happened),
        *kills,
        *_lessons(level, happened),
        *_gains(happened),
        *_arrivals(level, happened),
    ]


def _deaths(level: Level, happened: Sequence[e.Event]) -> Iterator[Row]:
    deaths = [it for it in happened if isinstance(it, e.CrewDied)]
    told = deaths if len(deaths) <= _MOST_DEATHS_TOLD else deaths[: _MOST_DEATHS_TOLD - 1]
    for death in told:
        fate = f"was {cause}" if (cause := cause_of_death(level, death, happened)) else "died"
        text = f"{level.crew[death.crew].name} {fate} in {level.ship.name(death.area)}"
        yield Row(text, picture=("crew", death.crew), tone=Tone.DANGER)
    if rest := [level.crew[death.crew].name for death in deaths[len(told) :]]:
        yield Row(f"{listing(rest)} died too", picture=("icon", "bite"), tone=Tone.DANGER)


def _kills(happened: Sequence[e.Event]) -> Iterator[Row]:
    if dead := [it.monster.stage for it in happened if isinstance(it, e.MonsterDied)]:
        yield Row(f"The crew killed {census(dead)}", picture=("icon", "skull"), tone=Tone.GOOD)


def _lessons(level: Level, happened: Sequence[e.Event]) -> Iterator[Row]:
    for event in happened:
        if isinstance(event, e.Revealed):
            tone = Tone.GOOD if event.effect.helpful else Tone.WARNING
            text = f"{level.weapons[event.weapon].name}: {event.effect.meaning}"
            yield Row(text, picture=("weapon", event.weapon), tone=tone)
        elif isinstance(event, e.Mixed):
            names = listing(level.weapons[kind].name for kind in event.weapons)
            yield Row(f"Nothing was learnt of the {names}, as they met", picture=("icon", "help"), tone=Tone.WARNING)


def _gains(happened: Sequence[e.Event]) -> Iterator[Row]:
    if bursts := [len(it.fragments) for it in happened if isinstance(it, e.Burst)]:
        text = f"{counted(len(bursts), 'monster')} burst into {counted(sum(bursts), 'Fragment')}"
        yield Row(capital(text), picture=("monster", Stage.FRAGMENT), tone=Tone.MONSTER)
    new = [it.stage if isinstance(it, e.Grew) else Stage.EGG for it in happened if isinstance(it, e.Grew | e.Laid)]
    if new:
        yield Row(f"Growth made {census(new)}", picture=("monster", new[0]), tone=Tone.MONSTER)


def _arrivals(level: Level, happened: Sequence[e.Event]) -> Iterator[Row]:
    after_set_up = list(dropwhile(lambda it: not isinstance(it, e.HalfBegan), happened))
    if stages := [it.monster.stage for it in after_set_up if isinstance(it, e.Appeared)]:
        yield Row(f"{capital(census(stages))} arrived", picture=("monster", stages[0]), tone=Tone.MONSTER)
    if crew := [it.crew for it in after_set_up if isinstance(it, e.Arrived)]:
        yield Row(f"{crew_names(level, *crew)} arrived", picture=("crew", crew[0]), tone=Tone.GOOD)
