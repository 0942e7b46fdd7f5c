"""What a game is made of: the ship, the level, the effects and the endings."""
