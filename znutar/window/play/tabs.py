"""The side panel's reference tabs: the roster, the weapon notebook and the log."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.engine import events
from game.pieces import CrewId, Player
from game.view import DiceGroup, View
from znutar.planning import phrases
from znutar.planning.rows import Row, Tone
from znutar.storage.seats import Seats
from znutar.text.goal import uses_lines
from znutar.text.knowledge import Knowledge
from znutar.text.players import credit, credit_line, kill_of, with_owners
from znutar.text.presenter import Presenter
from znutar.text.wording import capital
from znutar.window.play.extension import PlayAdditions

_WEAPON_TONES = {
    Knowledge.UNTRIED: Tone.PLAIN,
    Knowledge.GOOD: Tone.GOOD,
    Knowledge.USELESS: Tone.DIM,
    Knowledge.HARMFUL: Tone.DANGER,
    Knowledge.SENSED: Tone.ACCENT,
    Knowledge.EMPTY: Tone.WARNING,
}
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
    away |= {crew: f"Arrives on turn {wave.turn}" for wave in view.waves_to_come() for crew in wave.crew}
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


def notebook(presenter: Presenter, view: View) -> list[Row]:
    knowledge = {kind: presenter.weapon_facts(view, kind).knowledge for kind in view.level.weapons}

    def entry(kind: str) -> Row:
        name, brief = view.level.weapons[kind].name, phrases.weapon_brief(presenter, view, kind)
        return Row(name, brief, "", ("weapon", kind), tone=_WEAPON_TONES[knowledge[kind]])

    sections = {
        "Empty": [
            Row(name, facts.remark, "", ("weapon", weapon.kind), tone=_WEAPON_TONES[facts.knowledge])
            for weapon, name, facts in presenter.empty_weapons(view)
        ],
        "Limited": [Row(line) for line in uses_lines(view)],
        "Known": [entry(kind) for kind in view.known],
        "Sensed": [entry(kind) for kind in knowledge if knowledge[kind] is Knowledge.SENSED],
    }
    rows = [row for title, entries in sections.items() if entries for row in (_heading(title), *entries)]
    if untried := [entry(kind) for kind in knowledge if knowledge[kind] is Knowledge.UNTRIED]:
        rows += [_heading("Untried"), Row("Nobody knows what a weapon does until it hits a monster."), *untried]
    if any(kind not in view.known for kind in knowledge):
        rows.append(_heading("Each holds one of these chits"))
        for chit, count in Counter(view.unseen_chits()).items():
            rows.append(Row(capital(chit.meaning), note=f"×{count}", picture=("effect", chit.kind)))
    return rows


def _dice(presenter: Presenter, event: events.Event, view: View) -> tuple[DiceGroup, ...]:
    if results := presenter.dice_results(event, view):
        return tuple(group for result in results for group in result.dice)
    faces = getattr(event, "faces", ())
    return (DiceGroup(faces),) if faces and isinstance(faces, tuple) else ()


def log(presenter: Presenter, shown: Sequence[events.Event], view: View, dealt: Mapping[CrewId, Player]) -> list[Row]:
    owners = {id(it.event): it.owners for it in with_owners(dealt, shown)}
    rows = []
    for event, text in presenter.story(shown[-_LOG_EVENTS:]):
        heading, tone = isinstance(event, events.HalfBegan), _LOG_TONES.get(type(event), Tone.PLAIN)
        row = Row(text, tone=tone, heading=heading, dice=_dice(presenter, event, view))
        rows.append(_with_names(presenter, row, event, view, owners[id(event)]) if presenter.players[1:] else row)
    return rows


def _with_names(
    presenter: Presenter, row: Row, event: events.Event, view: View, owners: Mapping[CrewId, Player]
) -> Row:
    """A kill says who scores, and a line about one crew member says whose he was."""
    if isinstance(event, events.MonsterDied):
        return row._replace(detail=credit_line(credit(view, [kill_of(view, event, owners)]), presenter.players))
    crew = getattr(event, "crew", None)
    if isinstance(crew, str) and row.text == presenter.sentence(event):
        name = view.name(crew)
        return row._replace(text=row.text.replace(name, f"{presenter.player_name(owners[crew])}'s {name}", 1))
    return row
