"""Crew who will probably be eaten, and who could be spared at little cost."""

from contextlib import suppress
from typing import NamedTuple

from game import drafts
from game.decisions import Order, Orders
from game.pieces import CrewId
from game.view import View
from userinput.errors import InputError
from znutar.planning import gestures
from znutar.session.odds import SharedDraft, plan_danger

GRAVE = 0.4
"""The danger from which a way out is looked for."""
_MOST_CHECKED, _REFUGES_TRIED = 5, 2
_SAFER = 0.3
_WORTH_IT = 0.3
"""In crew. It is above the samples' noise, and a flight that only sends the monsters to a friend falls short of it."""
_KILL_WORTH = 0.5


class Rescue(NamedTuple):
    crew: CrewId
    order: Order


def rescues(view: View, shared: SharedDraft, rough: bool) -> list[Rescue]:
    """Each is judged with those before it made. The figures are always rough, so that End turn need not wait long."""
    draft, found = shared.draft, []
    assert isinstance(draft, Orders)
    now = plan_danger(view, shared, rough=True)
    doomed = [crew for crew in view.awake_crew() if now.dies.get(crew, 0) >= GRAVE and crew not in shared.left_to_bots]
    for crew in sorted(doomed, key=lambda crew: -now.dies[crew])[:_MOST_CHECKED]:
        for area in gestures.refuges(view, draft, crew)[:_REFUGES_TRIED]:
            with suppress(InputError):
                order = gestures.retreat_to(view, draft, crew, area)
                safer = drafts.without_faults(view, draft.with_order(crew, order))
                then = plan_danger(view, shared._replace(draft=safer), rough=True)
                gain = now.crew_lost - then.crew_lost - _KILL_WORTH * (now.monsters_killed - then.monsters_killed)
                if gain >= _WORTH_IT and now.dies.get(crew, 0) - then.dies.get(crew, 0) >= _SAFER:
                    found.append(Rescue(crew, order))
                    draft, now = safer, then
                    break
    return found
