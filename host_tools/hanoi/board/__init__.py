"""Talking to a running board: finding it, `Board`, and its status in words."""
