"""One folder a game, and the catalog that lists them."""
