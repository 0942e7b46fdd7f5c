"""What happened, cut down to what concerns one player."""

import re
from collections.abc import Collection, Iterator, Sequence

from game.engine import events
from game.model.words import listing
from game.pieces import CrewId, Number, Player
from game.view import View
from znutar.storage.seats import Seats
from znutar.text import wording
from znutar.text.presenter import Presenter


def news(
    presenter: Presenter, view: View, seats: Seats, happened: Sequence[events.Event], player: Player | None
) -> Iterator[str]:
    """His losses first, then his crew's story, then the rest in brief. The GM, who is None, is told everything."""
    own = {crew for crew, owner in view.owners.items() if owner == player}
    dead = [event.crew for event in happened if isinstance(event, events.CrewDied)]
    if lost := [crew for crew in dead if crew in own]:
        yield f"You lost {wording.crew_names(view.level, *lost)}."
    told = list(happened if player is None else _concerning(presenter, view, happened, own))
    story = presenter.story(told)
    for (event, line), following in zip(story, [*story[1:], None], strict=False):
        if isinstance(event, events.HandedOver):
            yield f"- {view.name(event.crew)} now belongs to {seats.player(event.player).name}."
        elif not isinstance(event, events.HalfBegan):
            yield f"- {line}"
        elif following and not isinstance(following[0], events.HalfBegan):
            yield f"In turn {event.turn}, the {event.side}' go:".replace("crew'", "crew's")
    if player is not None:
        if others := [crew for crew in dead if crew not in own]:
            yield f"The others lost {wording.crew_names(view.level, *others)}."
        if slain := [it.monster.name for it in happened if isinstance(it, events.MonsterDied) and it not in told]:
            yield f"Killed elsewhere: {listing(slain)}."


def _concerning(
    presenter: Presenter, view: View, happened: Sequence[events.Event], own: Collection[CrewId]
) -> Iterator[events.Event]:
    """Those that name his crew, or a monster that they have just attacked, or no piece at all.

    It goes by the sentences, so that it needs to know no module's events.
    """
    level = view.level
    names = {area.name: "" for area in level.ship.areas.values()} | {it.name: key for key, it in level.crew.items()}
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")
    struck: set[Number] = set()
    blasted: set[str] = set()
    for event in happened:
        named = {names[name] for name in pattern.findall(presenter.sentence(event))} - {""}
        monster, is_his = getattr(event, "monster", None), not named.isdisjoint(own)
        number = getattr(monster, "number", monster)
        if isinstance(event, events.HalfBegan):
            struck, blasted = set(), set()
        elif is_his and isinstance(event, events.Fired) and not monster:
            blasted |= set(level.blast(event.weapon, event.target))
        elif is_his and number is not None and isinstance(event, events.Fired | events.Punched):
            struck.add(number)
        is_aftermath = (number in struck or getattr(monster, "area", None) in blasted) and (
            not named or isinstance(event, events.MonsterDied)
        )
        is_public = isinstance(event, events.HandedOver) or not (named or monster or hasattr(event, "monsters"))
        if isinstance(event, events.Deployed):  # The letter goes on to say where each one is.
            continue
        if is_his or is_aftermath or (is_public and not isinstance(event, events.UsedUp)):
            yield event
