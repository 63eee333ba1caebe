"""Games in general: ticks, time, options and the record of a run. It knows no one game."""
