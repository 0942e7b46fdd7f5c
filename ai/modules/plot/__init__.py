"""How the bots play `plot`."""
