"""The dice systems away from the ship: rolls, character sheets, duels and careers."""
