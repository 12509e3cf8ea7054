"""Marks a list of moves, in whatever wording it has. docs/move-lists.md states the rules.

Start reading at check.py, which runs these steps:

structure.py  finds JSON and Python lists, tables and fenced blocks, with real parsers
notation.py   works out how the list writes a move, and what it calls its pegs
entries.py    says what each line is, taken by itself: a move, possibly a move, or text
reading.py    decides which of the possible moves are played, from where they stand
game.py       plays them
choice.py     chooses the answer, if the text holds several lists
doubts.py     looks for a reason to give no verdict; before "wrong", it tries every fair reading
feedback.py   puts the verdict into words, and names the mistake

Terms: a list's *wording* is its usual form of a move, like "Move disk {disk} from {from} to {to}".
Its *notation* is its wording together with its names for the pegs.
An *entry* is what one line says, and its *code* is the character that stands for it (listing.py).
A *reading* is a choice of which entries are moves. The *natural* one is what a person would make.
A *game* is a reading together with the puzzle that it should solve. A *label* is the number or
name by which a line calls a disk.

programs.py marks what a program prints for several sizes, and running.py runs the program.
"""
