"""A letter to one player: his news, what his pieces can do, and the template to answer in. It reads only the View.

No line of it but the template's may begin with a piece's name and a colon, for a reply would play that as an order.
"""

import re
import textwrap
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from game import drafts
from game.decisions import Deployment, Orders, Outbreak
from game.model.words import listing, percent
from game.pieces import UNPLACED, CrewId, Number, Player, Side, WeaponId
from game.rules import growth, outbreak
from game.rules.rulebook import rulebook_of
from game.view import View
from znutar.mail import headings, report, templates, walks
from znutar.mail.choices import Choices, monster_list
from znutar.mail.news import news
from znutar.mail.prospects import Prospects, weapon_use
from znutar.mail.verbs import Vocabulary
from znutar.session import halves
from znutar.session.odds import SharedDraft, plan_danger
from znutar.session.running_game import RunningGame
from znutar.storage.seats import SeatId
from znutar.text.goal import goal_lines, uses_lines
from znutar.text.presenter import Presenter
from znutar.text.wording import capital, counted

WIDTH = 44
"""What a phone shows on a line, upright."""
_DANGER = "Danger is his chance of dying if nobody acts. An area's dice are the most that monsters can bring there."


class Notices(NamedTuple):
    """What the last round of letters leaves for everyone to know, by the players' names."""

    absent: Sequence[str] = ()
    conceding: Sequence[str] = ()


class Briefing:
    def __init__(self, presenter: Presenter, vocabulary: Vocabulary, game: RunningGame) -> None:
        self._presenter, self._vocabulary, self._game = presenter, vocabulary, game
        self._view, self._waiting = game.view, game.waiting
        self._prospects, self._place = Prospects(presenter, game.view), game.view.level.ship.name

    def letters(self, notices: Notices) -> dict[SeatId, str]:
        """One for each person at the table."""
        seats = self._game.seats.ids(human=True)
        danger = self._danger() if seats and self._waiting else {}
        return {seat: self._letter(seat, notices, danger) for seat in seats}

    def every_wording(self) -> list[str]:
        """All that this round's letters may have said, but for the figures of danger."""
        seats = self._game.seats.by_id()
        names = [seat.name for seat in seats.values()]
        return [self._letter(seat, Notices(names, names), {}) for seat in seats]

    def _danger(self) -> Mapping[CrewId | Number, float]:
        view, draft = self._view, self._game.draft
        if isinstance(draft, Orders):
            draft = walks.walked_on(view, self._vocabulary, draft, self._game.planning.goals)
        elif not isinstance(draft, Deployment):
            return {}
        return plan_danger(view, SharedDraft.of(self._game, draft)).dies

    def _letter(self, seat: SeatId, notices: Notices, danger: Mapping[CrewId | Number, float]) -> str:
        view, seats, wanted = self._view, self._game.seats, self._is_wanted(seat)
        happened = halves.events_since(self._game.history, self._last_turn(seat))
        story = list(news(self._presenter, view, seats, happened, seat))
        story = story or ["Nothing has happened to your crew."] * bool(view.turn)
        sections: dict[str, Iterable[str]] = {
            headings.NEWS: [*story, *_notices(view, notices)],
            headings.CREW: self._crew(seat, danger) if seat else (),
            headings.MONSTERS: self._monsters() if wanted and not seat else (),
            headings.WEAPONS: self._weapons(seat) if seat and self._gives_orders() else (),
            headings.SHIP: [*goal_lines(view, Side.CREW if seat else Side.MONSTERS), *self._ship(), *uses_lines(view)],
            headings.HELP: self._help(seat) if wanted else [self._nothing_wanted(seat)],
        }
        title = headings.heading(f"{headings.TITLE} {seats.by_id()[seat].name}")
        parts = [f"{title}\n{_wrapped([f'{view.level.name}, {report.headline(view)}'])}"]
        parts += [f"{headings.heading(it)}\n{text}" for it, lines in sections.items() if (text := _wrapped(lines))]
        if wanted:
            form = (
                templates.template(self._presenter, view, seats, seat, brief=True)
                if seat
                else templates.gm_template(view, seats, brief=True)
            )
            parts.append(f"{headings.heading(headings.ORDERS)}\n{form}")
        return "\n\n".join([*parts, headings.heading(headings.END)]) + "\n"

    def _last_turn(self, seat: SeatId) -> int:
        """The place of his side's last turn. With a human GM, that is not the last that a person played."""
        history, side = self._game.history, Side.CREW if seat else Side.MONSTERS
        place = halves.last_human_turn(history, self._view.level)
        while place and history[place].side is not side:
            place = halves.last_human_turn(history[:place], self._view.level)
        return place

    def _is_wanted(self, seat: SeatId) -> bool:
        if not self._waiting or (self._waiting.side is Side.MONSTERS) != (seat is None):
            return False
        return seat is None or templates.is_wanted(self._view, seat)

    def _gives_orders(self) -> bool:
        return bool(self._waiting and self._waiting.kind is Orders)

    def _nothing_wanted(self, seat: SeatId) -> str:
        view = self._view
        if not self._waiting:
            return "The game is over, so there is nothing to answer. Thank you for playing."
        if not view.crew_of(seat or 0) and any(view.owners[crew] == seat for crew in view.crew_to_come()):
            return "Your crew have not arrived yet, so no orders are wanted. Another letter will follow."
        if seat and not view.crew_of(seat) and not drafts.in_epilogue(view):
            return (
                "You have nobody aboard, so no orders are wanted. Your points stand. "
                'To play on, ask a friend to write "hand over NAME to" and your name.'
            )
        return "No orders are wanted from you now. Another letter will follow."

    # The crew

    def _crew(self, player: Player, danger: Mapping[CrewId | Number, float]) -> Iterator[str]:
        view, choices = self._view, Choices(self._view, self._prospects)
        own = view.crew_of(player)
        rooms = [view.crew[crew].area for crew in own]
        for crew in sorted(own, key=lambda crew: rooms.index(view.crew[crew].area)):
            yield from self._member(crew)
            if self._waiting and self._waiting.kind is Deployment:
                starts = view.level.crew[crew].start
                yield choices.starts(crew)
                if view.monsters:
                    yield f"Danger in {self._place(starts[0])}: {percent(danger.get(crew, 0))}"
            elif self._gives_orders():
                goal = self._game.planning.goals.get(crew)
                if goal:
                    yield f"He is {walks.progress(view, self._vocabulary, crew, goal)}."
                yield f"Danger if he {'goes on' if goal else 'stays'}: {percent(danger.get(crew, 0))}"
                if not view.crew[crew].stun:
                    yield from choices.lines(crew)
            yield ""
        if away := [view.name(crew) for crew in view.departed() if view.owners[crew] == player]:
            yield f"Off the ship: {listing(away)}."

    def _member(self, crew: CrewId) -> Iterator[str]:
        view, member, stats = self._view, self._view.crew[crew], self._view.level.crew[crew]
        where = f", in {self._place(member.area)}" if member.area != UNPLACED else ""
        yield f"* {stats.name}{where}{', STUNNED' * bool(member.stun)}"
        gauge, numbers = self._presenter.gauge(view, crew), self._presenter.summary(view, crew)
        numbers = numbers or f"{counted(stats.dice, 'die', 'dice')}, Con {stats.con}"
        yield f"Move {view.allowance(crew)}, {numbers}{f', {gauge}' if gauge else ''}"
        yield from (f"Holds: {weapon}" for weapon in templates.held_by(self._presenter, view, crew))
        if member.area == UNPLACED:
            return
        here = view.crew_by_area()[member.area]
        friends = [view.name(it) for it in here if view.owners[it] != view.owners[crew]]
        company = ", ".join(
            filter(None, [monster_list(view, (it.number for it in view.monsters_in([member.area]))), *friends])
        )
        if company and crew == next(it for it in view.crew_of(view.owners[crew]) if it in here):
            yield f"With him: {company}"

    def _monster(self, number: Number) -> str:
        monster = self._view.monsters[number]
        return monster.name + " (stunned)" * bool(monster.stun)

    def _weapons(self, player: Player) -> Iterator[str]:
        """In full, those that his crew hold or can grab. Of the others, where they lie and what is known."""
        view, own = self._view, [crew for crew in self._view.crew_of(player) if not self._view.crew[crew].stun]
        held = [weapon.kind for crew in own if (weapon := view.crew[crew].weapon)]
        at_hand: Collection[WeaponId] = {*held, *(kind for crew in own for kind in self._prospects.grabs(crew))}
        elsewhere = []
        for kind, stats in view.level.weapons.items():
            facts = str(self._presenter.weapon_facts(view, kind)).removesuffix(".")
            areas = [
                area for area in view.level.ship.in_order(view.floor) if kind in (it.kind for it in view.floor[area])
            ]
            if kind in at_hand:
                yield f"- {stats.name}: {facts}. {weapon_use(stats)}"
            elif areas:
                notes = ", ".join([facts] * (facts != "untried") + ["hurts crew"] * bool(stats.on_crew))
                elsewhere.append(f"- {stats.name}{f' ({notes})' * bool(notes)}: {', '.join(map(self._place, areas))}")
        if elsewhere:
            yield from ["Lying elsewhere, untried unless it says:", *elsewhere]
        if len(view.known) < len(view.level.weapons):
            yield "An untried weapon may kill, stun or do nothing, or may help the monsters."

    # The monsters, and the ship

    def _monsters(self) -> Iterator[str]:
        view, crewed = self._view, self._view.crew_by_area()
        if self._waiting and self._waiting.kind is Outbreak and view.infestation:
            mix = listing(counted(count, stage, stage.plural) for stage, count in view.infestation.mix.items() if count)
            yield f"Place {mix}, one to an area, in a connected group that includes {outbreak.origin_names(view)}."
            return
        if view.phase == "growth" and (options := growth.growth_options(view)):
            yield f"One kind grows first: {' or '.join(it.plural for it in options)}. Reach is shown before growth."
        for monster in view.monsters.values():
            yield f"* {self._monster(monster.number)}, in {self._place(monster.area)}"
            reach = [] if monster.stun else self._prospects.monster_reach(monster)
            if areas := [self._place(area) for area in reach if area != monster.area]:
                yield f"Can reach: {', '.join(areas)}"
            prey = [f"{view.name(it)} (Con {view.level.crew[it].con})" for area in reach for it in crewed.get(area, ())]
            if prey and view.level.stages[monster.stage].dice:
                yield f"Can attack: {', '.join(prey)}"

    def _ship(self) -> Iterator[str]:
        view, by_area = self._view, self._view.monsters_by_area()
        yield f"{len(view.crew)} crew against {counted(len(view.monsters), 'monster')}."
        if not (view.ending or drafts.in_epilogue(view)):
            for area in view.level.ship.in_order(by_area):
                yield f"- In {self._place(area)}: {monster_list(view, (it.number for it in by_area[area]))}"
            yield from (f"- A live fence is in {self._place(fence.area)}." for fence in view.fences)
            for stage, stats in view.level.stages.items():
                if view.census()[stage] and not rulebook_of(view.level).bites_apart:
                    bite = counted(stats.dice, "die", "dice")
                    yield f"{capital(stage.plural)} move {stats.move}, {bite}, Con {stats.con}."
        yield from (line for module in self._presenter.modules for line in module.bulletin(view))
        yield "Scores:"
        yield from (f"- {line.strip()}" for line in report.scores(view, self._game.seats))

    def _help(self, seat: SeatId) -> Iterator[str]:
        view, kind = self._view, self._waiting and self._waiting.kind
        yield "Reply, and type after the colons below."
        yield from (f"{headings.EXAMPLE} {it}" for it in self._prospects.examples(view.crew_of(seat) if seat else []))
        if view.question:
            yield f"{view.question.prompt} Left blank, it is {view.question.choices[0]}."
        elif seat is None:
            yield 'The AI decides what you leave out. To give up, write "concede".'
        elif kind is Deployment:
            yield f"A blank line takes his first area. {_DANGER}"
            if not rulebook_of(view.level).bites_apart:
                yield "Move is in areas. An attack rolls its dice against the victim's Con."
        elif not view.turn:
            yield "Before turn 1, only what is listed above can be ordered. A blank line stands still."
            yield _DANGER
        else:
            goal = "a boat" if self._vocabulary.boats(view) else "AREA"
            yield "Each may grab, then move, then attack, in that order. A blank line stands still."
            yield _DANGER
            yield f'Also: "drop", "head for {goal}" (however far), "hand over to PLAYER", "concede" (if all do).'
            if self._vocabulary.boats(view):
                yield 'In a bay, "board" takes a seat, and "launch" leaves with all who have one.'
        if seat and not view.question:
            for topic in rulebook_of(view.level).topics:
                yield f'"{topic}" is whether your crew {self._vocabulary.standing[topic]}. Under "ask", the AI decides.'
        yield 'To correct, send the "player" line again with only the lines that change.'


def _notices(view: View, notices: Notices) -> Iterator[str]:
    yield from (f"No orders came from {name}." for name in notices.absent)
    yield from (f"{name} offered to concede." for name in notices.conceding if not view.ending)


def _wrapped(lines: Iterable[str]) -> str:
    return "\n".join(map(_filled, lines)).strip("\n")


def _filled(line: str) -> str:
    """An example stays whole, so that no part of it can pass for an order. A number stays with its name."""
    if line.startswith(headings.EXAMPLE):
        return line
    tied = re.sub(r"(?<=[a-z]) (?=\d+\b)", "\N{NO-BREAK SPACE}", line)
    filled = textwrap.fill(tied, WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
    return filled.replace("\N{NO-BREAK SPACE}", " ")
