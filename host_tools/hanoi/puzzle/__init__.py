"""The puzzle's rules and solutions.

This package is used to judge the firmware, so the two share no code.
"""
