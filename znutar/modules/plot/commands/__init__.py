"""The plot system's commands for a real table."""
