"""Reading a list of moves in whatever notation its program printed."""
