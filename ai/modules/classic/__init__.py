"""How the bots play `classic`."""
