"""The only code that touches the chip. hardware.py holds their contracts."""
