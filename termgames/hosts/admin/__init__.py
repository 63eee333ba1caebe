"""`termgames admin`. It works through the database alone, so whoever can write that may use it."""
