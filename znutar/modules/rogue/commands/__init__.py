"""The rogue system's commands for a real table."""
