"""The arcade as an SSH server: one process, one event loop, and no thread for any player.

serve.py       starting and stopping
connection.py  one connection: limits by address, and who it is
session.py     its session, from the command to the goodbye
server.py      what all sessions share
loop.py        the loop round one session's console
terminal.py    an SSH channel, as a terminal
scheduler.py   turns for the loops, and ticks for the rooms
private.py     every use of asyncssh's private names
"""
