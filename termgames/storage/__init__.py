"""What outlives a session: scores, saved runs and settings."""
