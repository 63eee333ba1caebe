"""How the jumper is drawn."""
