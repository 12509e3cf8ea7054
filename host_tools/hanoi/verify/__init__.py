"""Judging a board: its solver, its events, its pictures and its arm."""
