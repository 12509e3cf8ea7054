"""Talking to a board: the firmware's protocol, and MicroPython's REPL."""
