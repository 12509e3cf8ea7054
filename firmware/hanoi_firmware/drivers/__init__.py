"""The drivers, which are the only code that touches the chip. hardware.py describes their
interfaces."""
