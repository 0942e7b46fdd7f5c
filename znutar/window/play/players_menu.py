"""The dialogs by which people leave, come back, join, and pass crew to each other."""

from collections.abc import Callable, Iterator
from functools import partial

from game.model.level import MAX_PLAYERS
from game.pieces import CrewId, Player
from znutar.planning import phrases
from znutar.planning.rows import Row, Tone
from znutar.storage.seats import Seat, SeatId
from znutar.text.wording import capital
from znutar.window.play.controller import Controller
from znutar.window.toolkit.app import App
from znutar.window.toolkit.dialog import Dialog, FieldDialog
from znutar.window.toolkit.widgets.ui import Action

_BACK = [("Back to the game", None)]


def _opening(app: App, dialog: Callable[..., Dialog], *arguments: object) -> Action:
    return lambda: app.push(dialog(app, *arguments))


def _status(seat: Seat) -> str:
    return "playing" if seat.is_human else "away, and covered by the AI" if seat.is_away else "played by the AI"


def players(app: App, controller: Controller) -> Dialog:
    seats, view = controller.session.seats, controller.session.view
    rows = [
        Row(
            seat.name,
            capital(_status(seat)),
            f"{len(view.crew_of(player))} crew",
            ("icon", "person" if seat.is_human else "bot"),
            _opening(app, one_seat, controller, player),
        )
        for player, seat in seats.numbered().items()
    ]
    status = capital(_status(seats.monsters))
    rows.append(Row("The monsters", status, "", ("monster", "adult"), _opening(app, one_seat, controller, None)))
    if len(seats.players) < MAX_PLAYERS:
        join = partial(_ask_name, app, "Join the game", controller.join)
        rows.append(Row("Join the game", "Take a new seat, and a friend's crew member", "", ("icon", "plus"), join))
    return Dialog(app, "Players", rows, _BACK)


def one_seat(app: App, controller: Controller, key: SeatId) -> Dialog:
    seat = controller.session.seats.by_id()[key]
    rows = [*_ways_to_sit(app, controller, key, seat), *(_ways_to_share(app, controller, key) if key else ())]
    return Dialog(app, seat.name if key else "The monsters", rows, _BACK)


def _ways_to_sit(app: App, controller: Controller, key: SeatId, seat: Seat) -> Iterator[Row]:
    if seat.is_human:
        leave = partial(controller.leave, [key])
        yield Row("Leave for now", "The AI covers until you come back", "", ("icon", "bot"), leave)
    elif seat.is_away:
        come_back = partial(controller.come_back, [key])
        yield Row("Come back", "Take your seat back from the AI", "", ("icon", "person"), come_back)
    elif key is None:
        take = partial(controller.take_monsters, None)
        yield Row("Play the monsters", "For the rest of this game", "", ("icon", "person"), take)
    if key:
        sit = partial(_ask_name, app, "Take this seat", partial(controller.sit_down, key))
        yield Row("Take this seat", "With its crew and score, under your own name", "", ("icon", "redo"), sit)


def _ask_name(app: App, title: str, then: Callable[[str], object]) -> None:
    app.push(FieldDialog(app, title, [Row("What is your name?", tone=Tone.DIM)], "Sit down", then))


def _ways_to_share(app: App, controller: Controller, player: Player) -> Iterator[Row]:
    session = controller.session
    if len(session.seats.players) > 1 and (crew := session.view.crew_of(player)):
        yield Row("Hand a crew member to a friend", tone=Tone.INFO, heading=True)
        yield from (_crew_row(controller, one, _opening(app, _receivers, controller, one)) for one in crew)


def _crew_row(controller: Controller, crew: CrewId, action: Action) -> Row:
    view = controller.session.view
    brief = phrases.crew_brief(controller.additions.presenter, view, crew)
    return Row(view.name(crew), brief, "", ("crew", crew), action)


def _receivers(app: App, controller: Controller, crew: CrewId) -> Dialog:
    view = controller.session.view
    rows = [
        Row(seat.name, note=f"{len(view.crew_of(player))} crew", action=partial(controller.hand_over, crew, player))
        for player, seat in controller.session.seats.numbered().items()
        if player != view.owners[crew]
    ]
    return Dialog(
        app, f"Who takes {view.name(crew)}?", [Row("His kills so far stay yours."), *rows], [("Cancel", None)]
    )


def second_chance(app: App, controller: Controller, player: Player) -> Dialog:
    """For someone without crew. The friends who have most to spare come first."""
    seats, view = controller.session.seats, controller.session.view
    rows = [Row("Play on at once. Your points stay yours.")]
    if not seats.monsters.is_human:
        change_sides = partial(controller.take_monsters, player)
        rows.append(Row("Play the monsters", "Take the GM's seat from the AI", "", ("monster", "adult"), change_sides))
    if not app.settings.shared_orders:
        share = partial(app.configure, shared_orders=True)
        rows.append(Row("Give the orders together", "Anyone may order anyone's crew", "", ("icon", "list"), share))
    for friend, seat in sorted(seats.numbered().items(), key=lambda it: -len(view.crew_of(it[0]))):
        if len(crew := view.crew_of(friend)) > seat.is_human:
            rows.append(Row(f"Take one from {seat.name}", tone=Tone.INFO, heading=True))
            rows += [_crew_row(controller, one, partial(controller.hand_over, one, player)) for one in crew]
    had_some = any(player in half.position.owners.values() for half in controller.session.history)
    title = f"{seats.player(player).name} has no crew{' left' * had_some}"
    offer = Dialog(app, title, rows, [("Just watch", None)])
    offer.ui.focus = None  # It opens unasked, so a key that was meant to skip the animation must not answer it.
    return offer
