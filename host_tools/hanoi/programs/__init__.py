"""Runs a user's own solver and judges it, and plays a list of moves on the towers.

A program is a Python file that calls `board.set_up` and `board.move`, or that prints its moves.
on_board.py runs it on a Pico. recorder.py runs it with no board, for the web page and for marking.
Both tell referee.py what it did. docs/own-solver.md is the user's guide.
"""
