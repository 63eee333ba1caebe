"""The arcade as an SSH server. Each process has one event loop, and no thread for any player.

The processes
    serve        the command: one node, or a supervisor with a node in each worker
    supervisor   deals out connections, and replaces a `worker` that dies
    node         a process's start and end; `server` is what its sessions share
    sync         its reports to the database; `moderation` acts on the notices there

A connection, in order
    listener     its socket, and the PROXY protocol
    connection   who it is, which makes a `visitor`
    session      its command, and which node that belongs on; `link` pipes it to another
    stay         its time on this node
    loop         the loop round its console, on the channel that `terminal` wraps

Sharing the CPU
    scheduler    turns for the loops and ticks for the rooms, in the order of `turns`
    load         what to shed; `garbage` says when to collect

`private` has every use of asyncssh's private names.
"""
