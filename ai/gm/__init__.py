"""The `heuristic` GM."""

from ai.baselines import RandomGM


class HeuristicGM(RandomGM):
    pass
