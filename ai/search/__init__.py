"""The `search` bots, which look ahead."""
