"""One player's session: scenes, controls and rooms, with no I/O."""
