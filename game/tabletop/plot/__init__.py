"""Mark Tolley's 1994 rules: the best die counts, sixes roll up, and plot points are both life and re-rolls."""
