"""What a draft may lead to: its odds, its risks and the monsters' reach. All of it works from a View."""
