"""The application: the only place that wires the rules, levels, bots and art together."""

__version__ = "1.0.0"
