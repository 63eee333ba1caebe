"""Runs as they are stored: compressed JSON."""

import zlib

from termgames.engine.errors import BadInput
from termgames.engine.run import Run, parse_run


def pack(run: Run) -> bytes:
    return zlib.compress(run.to_json())


def unpack(blob: bytes) -> Run:
    return parse_run(decompress(blob))


def decompress(blob: bytes) -> bytes:
    try:
        return zlib.decompress(blob)
    except zlib.error:
        raise BadInput("the stored run is damaged") from None
