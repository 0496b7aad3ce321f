"""The bots: `greedy`, and `planner` with its estimates."""
