"""The crew's weights. The unit is roughly what one Baby is worth."""

from msgspec import Struct
from msgspec.structs import replace

from game.arithmetic import power


class Weights(Struct, frozen=True):
    # What it is worth to be rid of a monster.
    egg: float = 0.32
    fragment: float = 0.61
    baby: float = 1.0
    adult: float = 1.3
    stun: float = 0.16
    """For each attack die that sleeps through a turn."""

    # Fighting.
    teamwork: float = 0.83
    """The share of the dice within reach of a fight that can be counted on to join it."""
    hopeless: float = 0.03
    """A punch is called off if the whole plan leaves the monster less than this share the worse."""
    curiosity: float = 1.4
    """Learning a weapon's effect, as a multiple of its worth while untried."""
    caution: float = 0.068
    """The cost of being eaten, for a crew member with nobody to back him."""
    precious: float = 0.7
    """How much `caution` rises with the worth of the weapon that he uses."""
    rescue: float = 0.23
    """The extra worth of hitting a monster that shares an area with a mate."""
    caution_on_the_march: float = 0.84  # As `caution`, when he moves without attacking.
    near_threat: float = 0.56
    """How much of a monster's attack is feared in the other areas that it can walk to."""
    screened: float = 0.17
    """The share of that which is left if a mate stands nearer to the monster."""
    growth_chance: float = 0.68
    """The chance that a monster grows before it moves and bites."""
    company: float = 0.51
    """How far each mate in an area thins out the danger there."""
    backing: float = 0.4
    """The same, for each die that could come to help."""

    # What a weapon is worth: the worth of its effect, times the factors from `hits_area` to `fence` that fit it.
    die: float = 0.11
    """Each die to kill, whether a weapon's or one of the holder's own, which he gives up to use it."""
    stun_die: float = 0.06
    shrink: float = 0.37
    untried: float = 0.88
    """Multiplies the mean worth of the chits that are still unseen."""
    hits_area: float = 2.3
    hits_section: float = 2.2
    ranged: float = 1.6
    one_shot: float = 0.64
    fence: float = 0.37
    keeping: float = 0.38
    """The share of a weapon's worth that counts for still holding it next turn."""
    fetching: float = 0.18
    """The share that counts for ending the move where it lies."""
    far_fetching: float = 0.16
    """Multiplies `fetching` if the weapon is two moves away."""
    long_fight: float = 3.5
    """With monsters worth less than this aboard, weapons and knowledge matter less."""
    hand_over: float = 0.051
    """The least gain for which a weapon changes hands."""
    fence_catch: float = 0.37
    """The chance that a monster which can walk into a fence does so."""

    # Getting about.
    advance: float = 0.032
    """Each link nearer to a monster."""
    rally: float = 0.019
    """Each mate who ends in the same area."""

    # Deploying. These are weighed only against each other.
    start_caution: float = 1.0
    """The cost of each crew member who is eaten in the first turn."""
    start_care_for_fists: float = 0.45
    """What each of his dice adds to that, as a share."""
    split_attack: float = 0.45
    """How far each other area that is just as near to a monster thins out its attack."""
    armoury: float = 0.15
    """The share of a weapon's worth that counts for starting in its area."""
    first_strike: float = 0.01
    """Each link nearer to the outbreak."""
    fists_first: float = 0.0
    """The same, for each of his dice."""
    huddle: float = 0.0
    """Each mate in the same area."""

    patience: int = 15
    """Every so many turns, stuns and safety lose most of their appeal, since neither ends a game."""
    despair: float = 20.0
    """All is lost once the monsters outweigh the crew this many times over."""

    def on_turn(self, turn: int) -> "Weights":
        if turn < self.patience:
            return self
        left = power(0.3, min(turn // self.patience, 4))
        # A stun or a shrink that is undone each turn could go on for ever, so in the end they trust only to killing.
        stalling = turn < 3 * self.patience
        return replace(
            self,
            stun=self.stun * left,
            stun_die=self.stun_die * left * stalling,
            shrink=self.shrink * stalling,
            caution=self.caution * left,
            caution_on_the_march=self.caution_on_the_march * left,
        )
