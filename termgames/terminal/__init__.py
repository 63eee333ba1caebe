"""Canvases to bytes and bytes to keys, with no I/O. It knows no game."""
