from termgames.app.daily import daily_setup
from termgames.games import catalog


def test_every_twist_starts():
    for game, listing in catalog.GAMES.items():
        for day in range(1, len(listing.twists) + 1):
            catalog.start(daily_setup(game, f"2027-03-{day:02}")).step()
