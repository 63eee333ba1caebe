"""The only code that touches a tty, a socket, a signal or the time."""
