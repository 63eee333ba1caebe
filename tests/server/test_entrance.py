"""Members only, the greeting, and clients behind a proxy."""

import socket
from ipaddress import ip_network

import asyncssh
import pytest

from termgames.hosts.ssh.files import watch_members, watch_motd
from tests.support import UP
from tests.support.in_process import KEY, Client, arcade, in_a_loop, new_key, until

pytestmark = pytest.mark.usefixtures("quick")
HEADERS = {
    1: b"PROXY TCP4 192.0.2.7 192.0.2.1 5000 22\r\n",
    2: b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c" + bytes([192, 0, 2, 7, 192, 0, 2, 1, 19, 136, 0, 22]),
}


def line(key, options=""):
    return f"{options} {key.export_public_key().decode()}".lstrip()


@in_a_loop
async def test_only_listed_keys_come_in_and_the_list_can_change(tmp_path):
    bo, far = new_key(), new_key()
    (members := tmp_path / "keys").write_text(line(KEY) + line(far, 'from="10.*"'))
    async with arcade({"authorized_keys": members}) as host:
        for key, user in ((bo, "bo"), (far, "far"), (None, "nobody"), (None, "guest")):
            with pytest.raises(asyncssh.Error, match="members only"):
                await host.play("scores", key, user)
        await host.connect(client_keys=[bo, KEY])  # an agent tries each of its keys
        ada = await (await host.play("", KEY, "ada")).sees("You are ada")
        members.write_text(line(bo))
        await (await host.play("", bo, "bo")).sees("You are bo")
        await ada.sees("members only")
        members.unlink()
        await (await host.play("", bo, "bo")).sees("You are bo")
        members.write_text("")
        with pytest.raises(asyncssh.Error, match="members only"):
            await host.play("", bo)


def test_a_list_of_keys_is_read_as_people_save_it(tmp_path, caplog):
    first, second = line(KEY).strip().encode(), line(other := new_key()).strip().encode()
    (path := tmp_path / "keys").write_bytes(
        b"\xef\xbb\xbf" + first + b" Ren\xe9e\r\n\r\n # note\r\nssh-ed25519 AAAA\r\n" + second
    )
    members = watch_members(path).get()
    assert all(members.admit(key.convert_to_public(), "::1") for key in (KEY, other))
    assert "line 4 is not a public key" in caplog.text


@pytest.mark.parametrize(
    ("flag", "content", "message"),
    [
        ("--authorized-keys", KEY.export_private_key(), "line 1 is not a public key"),
        ("--authorized-keys", line(KEY).encode("utf-16"), "not text in UTF-8"),
        ("--authorized-keys", None, "No such file"),
        ("--motd", b"caf\xe9", "not text in UTF-8"),
        ("--motd", b"x" * 5000, "larger than 4096 bytes"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_used_is_named(tmp_path, flag, content, message):
    if content:
        (tmp_path / "file").write_bytes(content)
    with pytest.raises(ValueError, match=f"file: .*{message}"):
        (watch_motd if flag == "--motd" else watch_members)(tmp_path / "file").check()


@in_a_loop
async def test_the_greeting_shows_until_a_key_and_follows_its_file(tmp_path):
    (motd := tmp_path / "motd").write_bytes(
        b"\xef\xbb\xbf\x1b[1;32mWel\x1b[mcome!\r\n\x1b]0;x\x07Be kind\r\n"
    )
    async with arcade({"motd": motd}) as host:
        client = await (await host.play("snake")).sees("Move to start")
        assert "Welcome!" in client.terminal.text and "?]0;x?Be kind" in client.terminal.text
        client.send(UP)
        await until(lambda: host.games[0].ticks)
        assert (
            "p pause" in (await client.sees("q quit")).terminal.text
            and host.games[0].status == "playing"
        )
        motd.write_text("Back at nine")
        await (await host.play("")).sees("Back at nine")
        assert b"nine" not in (await (await host.play("scores")).sees("No scores")).terminal.output


async def through_proxy(host, header, source="127.0.0.2"):
    sock = socket.create_connection(("127.0.0.1", host.port), source_address=(source, 0))
    sock.sendall(header)
    connection = await host.connect(sock=sock)
    options = {"term_type": "xterm", "term_size": (80, 24), "encoding": None}
    return (await connection.create_session(Client, "snake --room den", **options))[1]


@pytest.mark.parametrize("version", HEADERS)
@in_a_loop
async def test_limits_and_bans_see_the_client_behind_a_proxy(version, admin):
    async with arcade({"proxies": (ip_network("127.0.0.2"),)}, per_address=1) as host:
        client = await (await through_proxy(host, HEADERS[version])).sees("ssh -t 192.0.2.1 snake")
        await (await through_proxy(host, b"PROXY TCP6 2001:db8::1 ::1 1 2\r\n")).sees("Room den")
        with pytest.raises(asyncssh.Error, match="one address may have 1"):
            await through_proxy(host, HEADERS[version])
        await admin("ban", "192.0.2.7")
        await client.sees("Your address is banned")
        assert len(host.server.players) == 1


@in_a_loop
async def test_a_header_is_needed_from_a_proxy_and_not_believed_from_anyone_else():
    async with arcade({"proxies": (ip_network("127.0.0.2"),)}) as host:
        for header, source in (
            (b"", "127.0.0.2"),
            (b"PROXY " + b"x" * 200, "127.0.0.2"),
            (HEADERS[1], "127.0.0.3"),
        ):
            with pytest.raises((asyncssh.Error, OSError)):
                await through_proxy(host, header, source)
        await (await through_proxy(host, b"", "127.0.0.3")).sees("Room den")
        assert [each.address for each in host.server.players.values()] == ["127.0.0.3"]


@in_a_loop
async def test_a_second_key_is_linked_by_a_code_and_loses_its_session_when_removed():
    async def ask(command, key):
        return (await (await host.connect(key)).run(command)).stdout

    async with arcade() as host:
        await (await host.play("", KEY, "ada")).sees("You are ada")
        words, laptop = (await ask("link", KEY)).split(), new_key()
        assert "play as ada" in await ask(f"link {words[words.index('link') + 1]}", laptop)
        second = await (await host.play("", laptop, "other")).sees("You are ada")
        assert (await ask("keys", KEY)).count("SHA256:") == 2
        await ask(f"keys --remove {laptop.get_fingerprint()}", KEY)
        await second.sees("removed from its account")
        await (await host.play("", laptop, "other")).sees("You are other")
        assert len(host.server.players) == 2
