import asyncio

import pytest


@pytest.fixture
def quick(monkeypatch):
    """For a server in this process: it counts down, polls and drains with little waiting."""
    monkeypatch.setattr("termgames.app.shared_room.COUNT_SECONDS", 0)
    monkeypatch.setattr("termgames.app.scenes.online.REFRESH_SECONDS", 0.1)
    monkeypatch.setattr("termgames.hosts.ssh.sync.POLL_SECONDS", 0.05)
    monkeypatch.setattr("termgames.hosts.ssh.moderation.LOOK_SECONDS", 0.02)
    monkeypatch.setattr("termgames.hosts.ssh.moderation.RESULT_SECONDS", 0.2)


@pytest.fixture
def admin(cli):
    """Runs `termgames admin` on a thread, and returns what it printed."""

    async def run(*words, status=0):
        result, output, errors = await asyncio.to_thread(cli, "admin", *words)
        assert result == status, errors
        return output + errors

    return run
