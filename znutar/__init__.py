"""The application: the only place that wires the rules, levels, bots and art together."""
