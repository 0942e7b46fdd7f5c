"""A bot for either side. Try `znutar simulate --crew examples.brawler:Brawler` from the top of the checkout."""

from collections.abc import Sequence

from game import drafts
from game.chance import Dice
from game.decisions import Decision, Growth, Order, Orders, Punch
from game.view import View


class Brawler:
    def complete(self, view: View, draft: Decision, crew: Sequence[str], dice: Dice) -> Decision:
        if isinstance(draft, Orders):
            for who in crew:
                draft = punch_somebody(view, draft, who, dice)
        elif isinstance(draft, Growth) and draft.stage is None:
            awake = [monster.stage for monster in view.monsters.values() if not monster.stun]
            return Growth(max(awake, key=awake.count, default=None))
        return draft  # Whatever it leaves out takes the rules' default.


def punch_somebody(view: View, draft: Orders, who: str, dice: Dice) -> Orders:
    """Go for a monster in reach. The rules say which those are, so the bot need not know how anybody moves."""
    for monster in dice.shuffled(view.monsters.values()):
        longer = draft.with_order(who, Order(move=monster.area, action=Punch(monster.number)))
        if not drafts.faults(view, longer):
            return longer
    return draft
