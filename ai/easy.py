"""The `easy` bots: the heuristic ones, with a share of their choices made at random."""

from collections.abc import Sequence

from ai.baselines import RandomCrew, RandomGM
from ai.crew import HeuristicCrew
from ai.gm import HeuristicGM
from ai.modules import leaves_the_fight
from game import drafts
from game.chance import Dice
from game.decisions import Decision, Orders
from game.pieces import CrewId, Side
from game.view import View

HANDICAP = {Side.CREW: 25, Side.MONSTERS: 75}
"""The percentage of choices made at random. The GM's is larger, as the rules make most of his moves for him."""


class EasyCrew:
    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        at_random = [who for who in crew if dice.below(100) < HANDICAP[Side.CREW]]
        draft = RandomCrew().complete(view, draft, at_random, dice)
        if isinstance(draft, Orders):
            # A random order may waste a turn, but must not board or launch a boat.
            rash = [who for who in at_random if leaves_the_fight(view, draft.orders[who].action)]
            if rash:  # A mate may have counted on a weapon that one of them was to drop.
                draft = drafts.without_faults(view, draft.without(*rash))
                at_random = [who for who in at_random if who in draft.orders]
        return HeuristicCrew().complete(view, draft, [who for who in crew if who not in at_random], dice)


class EasyGM:
    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        bot = RandomGM() if dice.below(100) < HANDICAP[Side.MONSTERS] else HeuristicGM()
        return bot.complete(view, draft, crew, dice)
