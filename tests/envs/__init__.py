import os

import pytest

if os.environ.get("CI") != "true":  # where the tests fail without the extra
    pytest.importorskip("gymnasium")
    pytest.importorskip("pettingzoo")
