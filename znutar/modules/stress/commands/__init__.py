"""The stress system's commands for a real table."""
