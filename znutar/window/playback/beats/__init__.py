"""The animations, a family of events to each module."""
