"""Playing on from an earlier point of a game, as a new game."""

from msgspec.structs import replace

from game import drafts, machine
from game.chance import Dice, Stream, derive
from game.pieces import Side
from userinput.errors import InputError
from znutar.session.bots import is_custom
from znutar.session.loop import ADVISER, Session, fresh_seed
from znutar.storage.contents import Save, SavedSecrets
from znutar.storage.seats import HUMAN, Seat, Seats

GAME_OVER = "the game is over here: step back to a point where there is something to play"


def branch(old: Session, place: int, seed: int | None = None) -> Session:
    """A game with the history of `old` as far as `place`. It takes no secret from `old`, which is left as it is.

    The untried weapons are dealt afresh: a finished game has shown them, and an unfinished one would be given away.
    Only what the level itself fixes stays. The earlier halves get fresh dice too, since undo can go back to them.
    """
    seed, history = fresh_seed() if seed is None else seed, old.history[: place + 1]
    view = old.view_after(history[-1])
    if not (waiting := drafts.waiting(view)):
        raise InputError(GAME_OVER)
    view.known = {**old.blueprint.effects, **view.known}
    effects = machine.imagine(view, Dice.seeded(seed, "effects")).secrets.effects
    dice = tuple(Stream(derive(seed, "dice", half)) for half in range(len(history)))
    save = Save(
        seats=_seats(old, waiting.side),
        level=old.blueprint.table,
        history=tuple(replace(half, letters=()) for half in history),
        sealed=SavedSecrets(seed, effects, dice, branched=True),
    )
    return Session(save, old.blueprint, old.trusted)


def _seats(old: Session, to_move: Side) -> Seats:
    """A side that people played and then left to a bot is theirs again. In a bots' game, the side to move is."""
    played = {half.side for half in old.history if half.by_human}
    seats = old.seats.as_usual() if old.seats.away() else old.seats
    seated = {Side.MONSTERS if seat is None else Side.CREW for seat in seats.ids(human=True)}
    returning = played - seated if played or seated else {to_move}

    def seat(was: Seat, side: Side) -> Seat:
        if side in returning:
            return replace(was, who=HUMAN, usual="")
        return replace(was, who=ADVISER) if is_custom(was.who) and was.who not in old.trusted else was

    return Seats(tuple(seat(it, Side.CREW) for it in seats.players), seat(seats.monsters, Side.MONSTERS))
