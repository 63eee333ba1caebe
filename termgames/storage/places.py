"""Where the files are."""

import os

import platformdirs


def data_folder() -> str:
    return platformdirs.user_data_dir("termgames", appauthor=False)


def server_folder() -> str:
    """Apart from the operator's own scores, which strangers should not see."""
    return os.path.join(data_folder(), "server")


def config_file() -> str:
    return os.path.join(platformdirs.user_config_dir("termgames", appauthor=False), "config.toml")
