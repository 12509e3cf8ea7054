"""Turns text in a known notation into moves and remarks. It starts in listing.py."""
