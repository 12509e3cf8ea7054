"""Every serial command, in files by topic. registry.py says how to write one."""

# `help` lists them in this order.
# isort: off
from . import reports, steering, playing, settings, servos, testing, timing, binary, verification  # noqa: F401
from .registry import carry_out as carry_out
