"""What a player can choose in the boxed game, and its part of a position in playback. Nothing here draws."""
