"""A turn report, to paste into an email."""

from collections import Counter
from collections.abc import Iterator, Sequence

from game import drafts
from game.decisions import Outbreak
from game.engine import events
from game.model.words import listing
from game.pieces import STAGES, AreaId, CrewId, Side
from game.rules import ending
from game.view import View
from znutar.mail.headings import EXAMPLE
from znutar.mail.prospects import Prospects, weapon_use
from znutar.mail.templates import held_by, templates, weapon_name
from znutar.storage.seats import Seats
from znutar.text import wording
from znutar.text.goal import goal_lines, medal_lines, uses_lines
from znutar.text.knowledge import Knowledge
from znutar.text.position import SeedAndEffects
from znutar.text.presenter import Piece, Presenter

_SAMPLED = 8
"""How many of the crew are tried for the sample order."""


def report(
    presenter: Presenter,
    view: View,
    seats: Seats,
    happened: Sequence[events.Event],
    secrets: SeedAndEffects | None,
    absent: Sequence[str] = (),
    conceding: Sequence[str] = (),
) -> str:
    """`absent` names those who sent no orders for the last turn, and `conceding` those who offered to give up."""
    side = waiting.side if (waiting := drafts.waiting(view)) else Side.CREW
    sections = {
        "What happened": _story(presenter, happened),
        "The goal": (f"  {line}" for line in goal_lines(view, side)),
        "Medals": (f"  {line}" for line in medal_lines(view)),
        "Where everything stands": _areas(presenter, view),
        "The ship": (f"  {line}" for module in presenter.modules for line in module.bulletin(view)),
        "Weapons": _weapons(presenter, view, secrets),
        "How the weapons work": () if view.ending else _uses(view),
        "Scores": scores(view, seats),
        "How to write an order": _samples(presenter, view, seats),
        "Orders wanted": templates(presenter, view, seats),
    }
    parts = [f"{view.level.name}: {headline(view)}"]
    if view.level.mission and not view.decisions:
        parts.append(view.level.mission.briefing)
    if absent:
        parts.append(f"No orders came from {listing(absent)}.")
    if conceding:
        parts.append(f"{listing(conceding)} offered to concede. The game ends if every player does so in one turn.")
    for title, section in sections.items():
        if lines := "\n".join(section).strip("\n"):
            parts.append(f"{title.upper()}\n{lines}")
    return "\n\n".join(parts)


def headline(view: View) -> str:
    if view.ending:
        return f"turn {view.turn}. {view.ending.text}"
    if drafts.in_epilogue(view):
        return f"turn {view.turn}, the crew to choose"
    waiting = drafts.waiting(view)
    return f"{f'turn {view.turn}' if view.turn else 'set-up'}, the {waiting and waiting.side} to play"


def _story(presenter: Presenter, happened: Sequence[events.Event]) -> Iterator[str]:
    if happened and isinstance(happened[-1], events.HalfBegan):
        happened = happened[:-1]
    for event, line in presenter.story(happened):
        yield f"\n{line}" if isinstance(event, events.HalfBegan) else f"  {line}"


def _counts(names: Sequence[str]) -> str:
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in Counter(names).items())


def _noted(presenter: Presenter, view: View, piece: Piece, name: str, notes: list[str], stun: int) -> str:
    gauge = presenter.gauge(view, piece)
    notes = [*notes, *([f"{gauge.label} {gauge.value}"] if gauge else []), *(["stunned"] if stun else [])]
    return f"{name} ({', '.join(notes)})" if notes else name


def _areas(presenter: Presenter, view: View) -> Iterator[str]:
    crew_in, monsters_in, weapons = view.crew_by_area(), view.monsters_by_area(), view.level.weapons

    def described(crew: CrewId) -> str:
        return _noted(presenter, view, crew, view.name(crew), held_by(presenter, view, crew), view.crew[crew].stun)

    def contents(area: AreaId) -> list[str]:
        lying = _counts([weapon_name(presenter, view, weapon) for weapon in view.floor.get(area, ())])
        return [
            ", ".join(map(described, crew_in.get(area, ()))),
            ", ".join(_noted(presenter, view, one.number, one.name, [], one.stun) for one in monsters_in.get(area, ())),
            _counts([f"LIVE {weapons[fence.weapon.kind].name}" for fence in view.fences if fence.area == area]),
            lying and f"on the floor: {lying}",
        ]

    census = view.census()
    kinds = ", ".join(wording.counted(census[stage], stage, stage.plural) for stage in STAGES if census[stage])
    yield f"  {len(view.crew)} crew; {kinds or 'no monsters'}"
    for area in view.level.ship.areas:
        if parts := [part for part in contents(area) if part]:
            yield f"  {view.level.ship.name(area)}: {'; '.join(parts)}"


def _weapons(presenter: Presenter, view: View, secrets: SeedAndEffects | None) -> Iterator[str]:
    weapons = view.level.weapons
    facts = {kind: presenter.weapon_facts(view, kind) for kind in weapons}
    yield from (f"  {weapons[kind].name}: {facts[kind].headline}" for kind in view.known)
    yield from (f"  {weapons[kind].name}: {it}" for kind, it in facts.items() if it.knowledge is Knowledge.SENSED)
    yield from (f"  {name}: {it}" for _, name, it in presenter.empty_weapons(view))
    yield from (f"  {line}" for line in uses_lines(view))
    untried = [kind for kind in weapons if kind not in view.known]
    if secrets:
        yield from (f"  {weapons[kind].name} (never discovered): {secrets[1][kind].meaning}" for kind in untried)
        yield f"  Seed: {'none, since it was played on from another game' if secrets[0] is None else secrets[0]}"
    elif untried:
        if names := [weapons[kind].name for kind in untried if facts[kind].knowledge is Knowledge.UNTRIED]:
            yield f"  Untried: {', '.join(names)}"
        yield f"  Chits unseen: {_counts([chit.meaning for chit in view.unseen_chits()])}"


def _uses(view: View) -> Iterator[str]:
    alike: dict[str, list[str]] = {}
    for stats in view.level.weapons.values():
        alike.setdefault(weapon_use(stats), []).append(stats.name)
    yield from (f"  {', '.join(names)}. {use}" for use, names in alike.items())


def _samples(presenter: Presenter, view: View, seats: Seats) -> Iterator[str]:
    """As comments, so that a reply which quotes them plays none. The outbreak's template has its own."""
    if (waiting := drafts.waiting(view)) and waiting.kind is not Outbreak:
        crew = [crew for player in seats.ids(human=True) if player for crew in view.crew_of(player)][:_SAMPLED]
        yield from (f"  # {EXAMPLE} {line}" for line in Prospects(presenter, view).examples(crew))


def scores(view: View, seats: Seats) -> Iterator[str]:
    crowned = ending.crowned(view)
    for player, score in sorted(ending.scores(view).items(), key=lambda item: -item[1]):
        living = sum(view.owners[crew] == player for crew in view.survivors())
        left = f"{living} crew left{', top player' * (player in crowned)}"
        yield f"  {seats.player(player).name}: {wording.points(score)} ({left})"
