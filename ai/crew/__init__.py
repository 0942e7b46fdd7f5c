"""The `heuristic` crew."""

from ai.baselines import RandomCrew


class HeuristicCrew(RandomCrew):
    pass
