"""The SSH settings for players' connections, and for the links between processes."""

from typing import Any

import asyncssh
from asyncssh.kex import get_kex_algs

# The client chooses. OpenSSH takes ChaCha20 whenever it is offered, and that doubles the cost of a
# frame; Dropbear has no GCM. The larger Diffie-Hellman groups would hold the loop for 18 ms.
CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr")
MACS = ("hmac-sha2-256-etm@openssh.com", "hmac-sha2-256")
KEY_EXCHANGES = ("mlkem768x25519", "curve25519-sha256", "ecdh-sha2-nistp256")


def server_options(key: asyncssh.SSHKey, **more: Any) -> asyncssh.SSHServerConnectionOptions:
    known = [name.decode() for name in get_kex_algs()]  # not every `cryptography` has ML-KEM
    options = {
        "config": None,
        "server_host_keys": asyncssh.load_keypairs([key]),
        "kex_algs": [name for start in KEY_EXCHANGES for name in known if name.startswith(start)],
        "encryption_algs": CIPHERS,
        "mac_algs": MACS,
        "compression_algs": None,
        "gss_host": None,
        "x509_trusted_certs": None,
        "login_timeout": 0,  # SshConnection has its own
        "max_auth_tries": 20,
        "keepalive_interval": 30,
        "keepalive_count_max": 3,
        "agent_forwarding": False,
        "line_editor": False,
        "encoding": None,
        "window": 64 * 1024,
    }
    return asyncssh.SSHServerConnectionOptions(**options | more)
