"""Self-play: runs, statistics, studies and reports."""
