"""The puzzle, its modes and its buttons."""
