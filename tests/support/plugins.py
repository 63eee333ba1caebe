"""Plugins for tests: the example, with changes, laid out as an installer would leave it."""

import shutil
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "stars"


def write_plugin(folder, name="toy", entry=None, **changes):
    """`changes` has, for `init`, `core` or `view`, code to add or a pair (old, new) to swap."""
    package = f"toy_{len(list(folder.glob('*.dist-info')))}"
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(EXAMPLE / "termgames_stars", folder / package, ignore=ignored)
    for module, change in (("init", ('Listing("stars"', f"Listing({name!r}")), *changes.items()):
        path = folder / package / f"{module.replace('init', '__init__')}.py"
        source = path.read_text("utf-8")
        if isinstance(change, str):
            source += f"{change}\n"
        else:
            assert change[0] in source
            source = source.replace(*change)
        path.write_text(source, "utf-8")
    (info := folder / f"{package}-1.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        f"[termgames.games]\n{entry or name} = {package}:LISTING\n", "utf-8"
    )


def install_example(target):
    """Build the guide's example into a folder, for PYTHONPATH."""
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", target, EXAMPLE], check=True)
    return target
