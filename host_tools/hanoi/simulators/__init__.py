"""Boards without hardware: the virtual board, the emulated chip and the model of the clock module."""
