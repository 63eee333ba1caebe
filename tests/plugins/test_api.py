"""`termgames.api` is all that a game needs, and the guide describes all of it."""

import ast
import re
from pathlib import Path

from termgames import api
from termgames.games import catalog
from termgames.terminal.theme import BACKGROUNDS, HUES, SEATS
from tests.support.plugins import EXAMPLE

GUIDE = (Path(__file__).parents[2] / "docs" / "extending.md").read_text("utf-8")


def imports(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_built_in_games_use_nothing_more():
    public = {f"termgames.api.{name}" for name in api.__all__}
    for game in catalog.FOLDERS:
        used = set(imports(Path(catalog.__file__).parent / game))
        assert {
            name for name in used if re.match(rf"termgames(?!\.games\.{game}\.)", name)
        } <= public


def test_every_name_exists_and_is_in_the_reference():
    described = set(re.findall(r"`(\w+)", GUIDE.partition("## Reference")[2]))
    for name in api.__all__:
        assert getattr(api, name) is not None and name in described
    assert {*BACKGROUNDS, *HUES} - set(SEATS) <= described
    assert not hasattr(api, "Halves")


def test_the_imports_of_the_last_releases_guide_still_work():
    from termgames.api.camera import Camera
    from termgames.api.view import Moment, View
    from termgames.terminal.canvas import Canvas, Frame, Size, solid

    old = Camera, Moment, View, Canvas, Frame, Size, solid
    assert old == (api.Camera, api.Moment, api.View, api.Canvas, api.Frame, api.Size, api.solid)


def test_the_guide_shows_the_example_as_it_is():
    shown = re.findall(r"(?ms)^```(?:python|toml)\n(.*?)^```", GUIDE)
    files = [EXAMPLE / "pyproject.toml", *EXAMPLE.glob("*.py"), *EXAMPLE.glob("termgames_*/*.py")]
    assert sorted(shown) == sorted(path.read_text("utf-8") for path in files)
