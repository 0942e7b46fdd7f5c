"""Every screen but the play screen. The title screen lies at the bottom of the stack, and the rest are pushed on it."""
