"""Judges a board. docs/verify.md says what is checked; start reading at stages.py.

There are three sources of evidence. The *stream* is a solution's moves, sent in bulk (stream.py). A
*journal* is the board's record of its events, pictures, servo pulses and notes (follower.py). It
covers either the real outputs or a *rehearsal*, which is a scripted show that the board runs
without showing it. A *capture* is what the chip has read back from its own pins (pins/).
"""
