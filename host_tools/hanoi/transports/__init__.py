"""Byte streams to a real, virtual or emulated board."""
