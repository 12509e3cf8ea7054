"""Turns moves and remarks into a report. It starts in verdict.py."""
