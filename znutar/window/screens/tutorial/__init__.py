"""The tutorial: a small real game on the play screen, with a coach."""
