"""How Snake is drawn."""
