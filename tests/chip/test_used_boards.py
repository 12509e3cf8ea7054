from hanoi.image import firmware
from hanoi.install import Dialogue, install
from support.chip import chip, console

FAILURE_COUNT, THREE_FAILURES = 0x4005800C, 0x48A103


def test_what_ran_before_does_not_get_in_the_way_of_flashing():
    """A running watchdog, a count of crashes and a rival package would each spoil it."""
    theirs = {
        "main.py": b"import machine\ndog = machine.WDT(timeout=500)\nwhile True: dog.feed()",
        "hanoi_firmware/__init__.py": b"raise ImportError('an old copy')",
    }
    link, said = chip(theirs).link, []
    console(link, 0.3)
    link.chip.write_uint32(FAILURE_COUNT, THREE_FAILURES)
    dialogue = Dialogue(said.append, lambda question: True, lambda files: "")
    assert install(link, firmware.bundle(), None, dialogue).verdict.ok
    assert "Kept the board's own hanoi_firmware as hanoi_firmware.backup1" in said
