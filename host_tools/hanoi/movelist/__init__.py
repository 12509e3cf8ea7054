"""Marks a list of moves, in whatever wording its program printed. docs/move-lists.md has the rules.

inferring/  works out the notation from the list's beginning
reading/    takes in the whole list, in that notation
judging/    plays the moves, decides, and names the mistake
"""
