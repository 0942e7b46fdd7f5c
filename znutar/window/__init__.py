"""Everything drawn or heard. No other package imports pygame."""
