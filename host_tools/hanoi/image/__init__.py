"""What goes onto a board: MicroPython, the compiled firmware, and both as one UF2."""
