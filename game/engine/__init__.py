"""What a step works on: the state, its working copy, the phases and the events."""
