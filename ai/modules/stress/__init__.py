"""How the bots play `stress`."""
