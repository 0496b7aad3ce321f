"""The `planner` bot. It starts at `bot.py`, and all that it reckons is an estimate."""
