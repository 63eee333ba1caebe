"""People's own bots: running a bot file in a process of its own, and tournaments."""
