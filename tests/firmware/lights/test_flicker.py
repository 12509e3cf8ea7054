"""Nothing flashes more than three times a second, judged from the bytes on the wires."""

from collections import defaultdict, deque

import contact_sheet
import pytest

from hanoi_firmware.lights.towers import Towers

PASSING_LEDS = 2  # where a moving disk crosses a sign, a pixel may change once more


class FlashMeter:
    """Notes each LED that flashes more than three times in a second. As in WCAG 2, a flash is a rise
    and a fall, each of a tenth of full light, in brightness or in red."""

    def __init__(self, full):
        self.too_fast = defaultdict(set)  # for each second of the clock
        self._swing = full / 10
        self._last = b""
        self._turns = defaultdict(lambda: [0, 1, deque()])  # extreme, direction, times

    def see(self, now_s, wires):
        frame = b"".join(wires)
        last, self._last = self._last, frame
        for at in range(0, len(frame) * (frame != last), 3):
            if frame[at : at + 3] != last[at : at + 3]:
                green, red, blue = frame[at : at + 3]
                self._follow(at, now_s, 0.2126 * red + 0.7152 * green + 0.0722 * blue)
                self._follow(at + 1, now_s, max(red - green - blue, 0))

    def most_leds(self):
        return max(map(len, self.too_fast.values()), default=0)

    def _follow(self, key, now_s, value):
        extreme, direction, times = state = self._turns[key]
        if (value - extreme) * direction > 0:
            state[0] = value
        elif abs(value - extreme) >= self._swing:
            state[:2] = value, -direction
            times.append(now_s)
            while times[0] < now_s - 0.999:
                times.popleft()
            if len(times) > 6:
                self.too_fast[int(now_s)].add(key // 3)


@pytest.mark.parametrize(("frames_lit", "too_fast"), [(8, True), (10, False)])
def test_the_flash_meter_counts(frames_lit, too_fast):
    meter = FlashMeter(100)
    for frame in range(120):
        meter.see(frame / 60, [bytes([20 * (frame // frames_lit % 2)] * 3)])
    assert bool(meter.too_fast) == too_fast


@pytest.fixture
def meters(monkeypatch):
    """One for each board that the contact sheet's player sets up."""
    made = []

    class Metered(contact_sheet.Player):
        def __init__(self, *arguments, **puzzle):
            super().__init__(*arguments, **puzzle)
            made.append(meter := FlashMeter(self.board.device.display.level))
            self.board.strips.on_frame = lambda wires: meter.see(self.board.now_s(), wires)

    monkeypatch.setattr(contact_sheet, "Player", Metered)
    return made


@pytest.mark.parametrize("layout", contact_sheet.LAYOUTS)
def test_no_state_flashes_more_than_three_times_a_second(meters, layout):
    for name, _ in contact_sheet.states(contact_sheet.LAYOUTS[layout]):
        assert meters[-1].most_leds() <= PASSING_LEDS, name
    assert name.startswith("clock")


@pytest.mark.parametrize("layout", ["strips", "8x32"])
@pytest.mark.parametrize(
    ("rules", "presses", "refused"),
    [
        ("classic", "", "B"),
        ("classic", "AC A", "C"),
        ("cyclic", "A", "C"),
        ("cyclic", "AB A", "BC"),
    ],
)
def test_nor_does_a_refusal_when_its_button_is_hammered(meters, layout, rules, presses, refused):
    player = contact_sheet.Player(contact_sheet.LAYOUTS[layout], mode="play", rules=rules)
    player.press(presses)
    player.press((refused * 30)[:30], gap_s=0)
    assert meters[0].most_leds() <= PASSING_LEDS


@pytest.mark.parametrize("layout", ["strips", "8x32"])
@pytest.mark.parametrize("disks", [5, 8])
def test_nor_does_a_game_that_finishes_itself(meters, layout, disks):
    leds = contact_sheet.LAYOUTS[layout]
    player = contact_sheet.Player(leds, mode="play", idle_s=2, disks=disks)
    player.press("AB")
    player.wait(7)
    assert meters[0].most_leds() == 0


@pytest.mark.parametrize("layout", ["strips", "8x32"])
@pytest.mark.parametrize("gap_s", [0, 0.03, 0.07, 0.15])
def test_nor_do_the_signs_for_a_disk_that_is_lifted_again_and_again(
    meters, monkeypatch, layout, gap_s
):
    """The disk itself is left out, since it must follow the taps however fast they come."""
    monkeypatch.setattr(Towers, "draw_on_path", lambda *arguments: None)
    player = contact_sheet.Player(contact_sheet.LAYOUTS[layout], mode="play")
    player.press("A" * 16, gap_s=gap_s)
    assert meters[0].most_leds() <= PASSING_LEDS


@pytest.mark.parametrize("layout", ["strips", "8x32"])
def test_nor_does_the_menu_when_its_buttons_are_hammered(meters, layout):
    player = contact_sheet.Player(contact_sheet.LAYOUTS[layout], mode="play")
    player.press("C", held_s=0.8)
    player.press("AC" * 8 + "AAA", gap_s=0)
    player.press("B", gap_s=0)
    assert meters[0].most_leds() <= PASSING_LEDS
    assert player.board.device.director.current.table.disks == 2, "every tap counts"
