from termgames.testing import check


def test_stars():
    check("stars")
