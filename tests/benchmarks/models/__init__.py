"""Modelled players, who play whole sessions by key bytes on the fake clock. Start at `driver`."""
