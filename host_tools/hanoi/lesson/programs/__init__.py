"""Programs that solve the puzzle, written to be read by a class.

`hanoi code` prints each file as it is, so a program imports nothing from this project, and fits
80 columns. Its `solve` yields the disk, source and target of each move.
"""
