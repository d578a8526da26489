"""Running student code in confined children. docs/security.md says what holds, and how.

Trusted side: sandbox.py, watch.py, proof.py, syscalls.py, scratch.py.
In the warm server and its children: server.py, confine.py, child.py, stand_in.py.
Between them: wire.py.
"""
