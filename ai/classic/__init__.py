"""How the crew play the boxed game. `ai.systems.classic` hands it to the bots."""
