"""A game explained: the crew's chance through it, and what moved that. It reads only what the players know."""
