"""The arcade as an SSH server: one process, one event loop, and no thread for any player.

door.py    a connection: limits by address, and who it is
visit.py   its session: the command, and signing in
wire.py    its channel, as a terminal
player.py  the loop round its console
server.py  what they all share
serve.py   starting and stopping
"""
