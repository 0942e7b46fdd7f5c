"""The `easy` bots. They have a beginner's habits, and do nothing at random."""

from collections import Counter
from collections.abc import Sequence

from ai import crew, gm
from game.chance import Dice
from game.decisions import Attacks, Decision
from game.pieces import CrewId
from game.rules.monster_attacks import attack_options
from game.view import View

EASY_CREW = crew.HeuristicCrew(
    crew.Weights(
        # They do not wait for help, and fear nothing.
        teamwork=0.0,
        caution=0.0,
        caution_on_the_march=0.0,
        start_caution=0.2,
        fists_first=0.1,
        # They take one weapon for as good as another, and go to no trouble for any.
        hits_area=1.0,
        one_shot=1.0,
        fetching=0.0,
        armoury=0.0,
        hand_over=100.0,
        # They go for the big ones, and leave the Eggs for last.
        egg=0.25,
        fragment=0.35,
    )
)

_HASTY = gm.HeuristicGM(
    gm.Weights(
        # It hatches in one lump under the crew's noses, and rushes at them.
        boldness=1.0,
        compactness=3.0,
        denial=0.0,
        hideout=0.0,
        dead_ends=0.0,
        strong_enough=0.0,
        # It grows whatever it has most of.
        hatching=1.0,
        mending=1.0,
        maturing=1.0,
        laying=1.0,
        bite=0.0,
        exposed_hatching=0.0,
        exposed_maturing=0.0,
        exposed_laying=0.0,
    )
)


class EasyGM:
    """Its monsters each want a victim of their own, and gang up only when there are too few to go round."""

    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        if isinstance(draft, Attacks):
            victims = {number: victim for victim, number in draft.eaters.items()} | draft.victims
            attacked = Counter(victims.values())
            for number, options in attack_options(view).items():
                if number not in victims:
                    victims[number] = min(options, key=lambda who: (attacked[who], view.level.crew[who].con))
                    attacked[victims[number]] += 1
            draft = Attacks(victims, draft.eaters)
        return _HASTY.complete(view, draft, crew, dice)
