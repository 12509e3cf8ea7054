"""Marks a list of moves, in whatever wording its program printed.

Each file names the rules of docs/move-lists.md that it carries out. operations/check.py runs three
steps; start reading at the file named for each.

inferring/inference.py  works out the notation from the list's beginning (rules 1 and 2)
reading/listing.py      takes in the whole list, in that notation (rules 3 and 4)
judging/verdict.py      plays the moves, decides, and names the mistake (rules 5 to 7)
"""
