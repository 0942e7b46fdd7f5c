"""The side panel's reference tabs: the roster, the weapon notebook and the log."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from game.engine import events
from game.pieces import CrewId
from game.view import DiceGroup, View
from znutar.planning import phrases
from znutar.planning.rows import Row, Tone
from znutar.storage.seats import Seats
from znutar.text.presenter import Presenter
from znutar.text.wording import capital
from znutar.window.play.extension import PlayAdditions

_LOG_EVENTS = 400
_LOG_TONES: dict[type[events.Event], Tone] = {
    events.HalfBegan: Tone.INFO,
    events.Revealed: Tone.ACCENT,
    events.Mixed: Tone.WARNING,
    events.MonsterDied: Tone.GOOD,
    events.CrewDied: Tone.DANGER,
    events.Ended: Tone.ACCENT,
    events.CrewMoved: Tone.DIM,
    events.MonsterMoved: Tone.DIM,
    events.Deployed: Tone.DIM,
}


def _heading(text: str) -> Row:
    return Row(text, tone=Tone.INFO, heading=True)


def roster(additions: PlayAdditions, view: View, seats: Seats, show: Callable[[CrewId], None]) -> list[Row]:
    presenter, rows = additions.presenter, [_heading("The green things")]
    for stage, count in view.census().items():
        note = f"{count} of {view.level.stages[stage].supply}"
        rows.append(Row(stage.plural.title(), phrases.stage_brief(view, stage), note, ("monster", stage)))
        if gauges := [
            phrases.gauged(monster.name, gauge)
            for number, monster in view.monsters.items()
            if monster.stage is stage and (gauge := presenter.gauge(view, number))
        ]:
            rows.append(Row("\n".join(gauges), tone=Tone.MONSTER))
    away = {crew: where for it in additions.extensions for crew, where in it.whereabouts(view).items()}
    for player, seat in seats.numbered().items():
        rows.append(_heading(seat.name))
        for crew in view.crew_of(player):
            name = phrases.crew_name(presenter, view, crew)
            rows.append(Row(name, phrases.crew_brief(presenter, view, crew), "", ("crew", crew), partial(show, crew)))
        absent = [crew for crew, owner in view.owners.items() if owner == player and crew not in view.crew]
        rows += [Row(view.name(crew), away[crew], "", ("crew", crew)) for crew in absent if crew in away]
        if lost := [view.name(crew) for crew in absent if crew not in away]:
            rows.append(Row(f"Lost: {', '.join(lost)}", tone=Tone.DANGER))
    return rows


def notebook(view: View) -> list[Row]:
    def entry(kind: str) -> Row:
        effect = view.known.get(kind)
        tone = Tone.PLAIN if effect is None else Tone.DANGER if effect.harmful else Tone.GOOD
        return Row(view.level.weapons[kind].name, phrases.weapon_brief(view, kind), "", ("weapon", kind), tone=tone)

    rows = [_heading("Known"), *map(entry, view.known)] if view.known else []
    if untried := [kind for kind in view.level.weapons if kind not in view.known]:
        rows += [_heading("Untried"), Row("Nobody knows what a weapon does until it hits a monster.")]
        rows += [*map(entry, untried), _heading("Each holds one of these chits")]
        for chit, count in Counter(view.unseen_chits()).items():
            rows.append(Row(capital(chit.meaning), note=f"×{count}", picture=("effect", chit.kind)))
    return rows


def _dice(presenter: Presenter, event: events.Event, view: View) -> tuple[DiceGroup, ...]:
    if results := presenter.dice_results(event, view):
        return tuple(group for result in results for group in result.dice)
    faces = getattr(event, "faces", ())
    return (DiceGroup(faces),) if faces and isinstance(faces, tuple) else ()


def log(presenter: Presenter, shown: Sequence[events.Event], view: View) -> list[Row]:
    return [
        Row(
            text,
            tone=_LOG_TONES.get(type(event), Tone.PLAIN),
            heading=isinstance(event, events.HalfBegan),
            dice=_dice(presenter, event, view),
        )
        for event, text in presenter.story(shown[-_LOG_EVENTS:])
    ]
