"""The rules, as a pure state machine."""
