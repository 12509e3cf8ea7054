"""Floats allocate, so a fraction is an integer from 0 to WHOLE."""

from micropython import const

WHOLE = const(256)


def ease(fraction: int) -> int:
    """Start and stop gently. The peak speed is 1.5 times the mean."""
    return fraction * fraction * (3 * WHOLE - 2 * fraction) >> 16
