"""The levels and their loader."""
