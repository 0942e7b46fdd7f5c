"""How the bots play `rogue`."""
