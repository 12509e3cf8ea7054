"""Takes the loop down every branch with the heap locked, in leaps of time.

This file runs on the chip, where an allocation raises MemoryError, and under CPython, which
reports any line of the loop that the tour has missed.
"""

from binascii import crc32

import micropython

from hanoi_firmware.defaults import with_defaults
from hanoi_firmware.device import Device


class ClockBus:
    """A clock module at the last second that it can hold. Each reading flips `noise` in its year."""

    def __init__(self):
        self.registers = bytearray(b"\x59\x59\x23\x04\x31\x12\x99" + bytes(9))
        self.fault, self.noise = "", 0

    def read_registers(self, into):
        self.registers[6] ^= self.noise
        for index in range(len(into)):
            into[index] = self.registers[index]
        return self.fault


class DeadAnalyser:
    """Lets the virtual board, which has no pins, start a capture. The capture then fails."""

    def sample(self, *_):
        pass

    def bytes_captured(self):
        return 0

    def stop(self):
        pass


class Tour:
    def __init__(self, hardware, settings):
        self.closed = 0
        self.typed, self.read_at = b"", 0
        self.can_write = True
        self.now_ms = 0
        self.strips, self.pulses, self.meter = hardware.strips, hardware.pulses, hardware.meter
        self.files, self.buttons, self.port = hardware.files, self, self
        self.hardware, self.unloader, self.buzzer = hardware, hardware.unloader, None
        self.clock_bus = ClockBus()
        self.device = Device(with_defaults(settings), self, 0)

    def open_clock_bus(self, sda_pin, scl_pin):
        return self.clock_bus

    def open_buzzer(self, pin):
        self.buzzer = self.hardware.open_buzzer(pin)
        return self.buzzer

    def open_analyser(self):
        return self.hardware.open_analyser() or DeadAnalyser()

    def close_analyser(self):
        self.hardware.close_analyser()

    def read(self):
        return self.closed

    def read_byte(self):
        if self.read_at == len(self.typed):
            return -1
        self.read_at += 1
        return self.typed[self.read_at - 1]

    def write(self, data, start, end):
        return end if self.can_write else start

    def write_with_crc(self, data, end):
        return self.write(data, 0, end + 4)

    def wait(self, elapsed_ms, frames=1):
        micropython.heap_lock()
        try:
            for _ in range(frames):
                self.now_ms += elapsed_ms
                self.device.frame(self.now_ms)
                while self.device.serve():
                    pass
        finally:
            micropython.heap_unlock()

    def type(self, text):
        self.typed, self.read_at = text + b"\n", 0
        self.wait(1)

    def press(self, pegs, held_ms=0):
        for contacts in pegs:
            self.closed = contacts
            self.wait(20, 2)
            if held_ms:
                self.wait(held_ms)
            self.closed = 0
            self.wait(20, 2)

    def let_the_move_end(self):
        self.wait(20)
        while self.device.director.mover.busy():
            self.wait(20)

    def check(self, condition):
        if not condition:
            raise AssertionError(self.now_ms)


def sealed(command):
    return f"{command} ~{crc32(command.encode()):08x}".encode()


A, B, C = 1, 2, 4
STOP_DOWN, KEY_TURNED, SUPPLY_OFF, NO_SUPPLY_WIRE = 8, 16, 32, 64
STREAM = sealed("@1 stream 9223372036854775000 1001 64")
LEDS = {"layout": "matrix", "width": 9, "height": 3, "order": "GRBW"}


def lights_and_play(hardware, calibration):
    puzzle = {"disks": 2, "move_ms": 300, "idle_s": 2}
    tour = Tour(hardware, {"puzzle": puzzle, "leds": LEDS, "servos": {"kind": "pointer"}})
    wait, press, director = tour.wait, tour.press, tour.device.director
    wait(100, 14)
    wait(1600, 3)
    micropython.heap_lock()
    director.current.table.seek(director.current.table.total)  # the loop itself seeks only to 0
    micropython.heap_unlock()
    press([A, B, A, A, A, C, A, C, A])  # start, an empty peg, cancel, a move, an illegal drop
    press([A, A], 800)  # undo, nothing to undo
    press([B], 800)
    wait(600)
    press([A, B, A])
    wait(2100)
    wait(500)  # the board takes over, and gives way again
    press([B, B])
    wait(2100)
    wait(500, 5)
    tour.check(director.current.name == "show")
    press([A])
    press([C], 800)  # the menu
    press([B])  # back to the game
    press([C], 800)
    press([A, B, A, C, A])  # one disk, a perfect game, and a tap for another
    wait(1600, 5)
    press([A, B, B, C])  # a wasteful one
    wait(500)
    wait(6100)
    press([A])
    press([C, B, C], 800)  # a scramble, and the menu left open
    wait(2100, 2)
    for command in (
        b"new 64",
        b"seek 9223372036854775807",
        b"\0\xff",
        b"x\x08\x15test A red",
    ):
        tour.type(command)
    press([A])
    wait(60_000)
    wait(300, 2)
    tour.type(STREAM + b"\n+")
    wait(3100)
    tour.type(b"pause\n" + STREAM + b"\n++")
    tour.can_write = False
    tour.type(b"++")
    tour.type(b"help")
    tour.type(b"run")
    wait(300)
    tour.can_write = True
    press([SUPPLY_OFF])
    director.mover.stop("restarted")
    press([A])
    tour.type(b"stop")
    tour.type(b"mode play")
    director.current.card.moves = 4_000_000
    press([A, B])
    wait(2100)
    wait(30_000)
    tour.type(b"clock 0 0 200000")
    press([A])
    tour.type(b"seek 5")
    wait(300_000)
    wait(300_000)
    tour.type(b"bench loop")
    tour.device.channel.jobs.use("bench").frames_left = 2
    wait(1, 3)
    tour.type(b"bench loop")
    wait(1)
    tour.check(director.current.name == "clock")


def arm(hardware, calibration):
    servos = dict(calibration, power_pin=21)
    servos["speed_us_per_s"] = 1_000_000
    tour = Tour(hardware, {"puzzle": {"disks": 1, "move_ms": 1}, "leds": LEDS, "servos": servos})
    wait, press, director = tour.wait, tour.press, tour.device.director
    mover = director.mover
    press([A])
    wait(300_000)
    press([B], 800)
    press([A | C], 2100)
    tour.check(not mover.needs_person())
    tour.let_the_move_end()
    wait(3100, 2)  # celebrates, and starts back
    wait(20, 2)
    tour.type(b"sleep")
    press([A, A])  # stop
    wait(1600)
    press([B])  # resume, into a game
    tour.let_the_move_end()
    press([C], 800)
    tour.type(b"stop")
    press([A, C, B])  # a move, stopped
    wait(10_100)
    tour.check(mover.needs_person())
    director.current.table.set_up(bytearray([2, 2]), 2, 2, director.rulebook.chosen)
    press([A | C], 2100)
    wait(20, 2)
    tour.type(b"stop")
    wait(1)
    mover.resume()
    wait(1)
    tour.type(b"stop")
    tour.type(b"jog lift 1500")
    press([A])
    wait(61_000)
    tour.type(b"mode play")
    press([A | C], 2100)


def arm_switches(hardware, calibration):
    puzzle, buttons = {"disks": 2, "move_ms": 1}, {"stop_pin": 13, "staff_pin": 14}
    servos = dict(calibration, power_pin=21)
    tour = Tour(hardware, {"puzzle": puzzle, "leds": LEDS, "buttons": buttons, "servos": servos})
    press, mover = tour.press, tour.device.director.mover
    press([A | C | KEY_TURNED], 2100)  # confirm
    press([STOP_DOWN, A, KEY_TURNED])  # stopped in a move, and let go on by staff alone
    tour.closed = KEY_TURNED
    tour.let_the_move_end()
    tour.wait(20)
    press([STOP_DOWN | KEY_TURNED])
    tour.wait(20, 2)
    tour.check(mover.busy())
    press([NO_SUPPLY_WIRE, SUPPLY_OFF])
    tour.type(b"confirm")
    tour.closed = STOP_DOWN
    tour.wait(20)
    tour.check(mover.needs_person())
    press([A | C | KEY_TURNED | STOP_DOWN], 2100)
    tour.type(b"play")
    tour.type(b"step")
    press([A])  # too soon


def pictures(hardware, calibration):
    """Crowded towers, a tight current limit, and darkness."""
    leds = {"layout": "matrix", "width": 9, "height": 9, "max_ma": 82}
    tour = Tour(hardware, {"puzzle": {"disks": 1}, "leds": leds})
    for command in b"new 26", b"step", b"new 9", b"new 5", b"new 7", b"test A white", b"test off":
        tour.type(command)
        tour.wait(20)
    tour.device.display.overlay = None
    tour.type(b"step")
    tour.type(b"off")
    tour.wait(1)


def cues(hardware, calibration):
    """A matrix with words: a game from invitation to win, the menu, and the clock's facts."""
    leds = {"layout": "matrix", "width": 15, "height": 10, "max_ma": 200}
    puzzle = {"disks": 2, "move_ms": 60_000, "invite_s": 1, "idle_s": 3600}
    tour = Tour(hardware, {"puzzle": puzzle, "leds": leds})
    wait, press = tour.wait, tour.press
    wait(600, 7)
    press([A])
    wait(1500, 5)
    press([A, C, A, C])  # too big
    wait(300, 3)
    press([B, C, B])  # the wrong peg
    wait(900, 6)
    press([B, A, B])
    tour.type(b"hint")
    press([C, A, C])
    wait(700, 12)
    for command in b"play 7", b"play AAAAAAAAB":
        tour.type(command)
        press([A, A])
        wait(400, 2)
    press([C], 800)
    wait(400)
    tour.type(b"clock 0 5 1000")
    for _ in range(4):
        wait(30_000, 2)
        wait(1500, 2)


def cues_on_strips(hardware, calibration):
    """The same game where a tower is one LED wide, and then on a tall matrix."""
    for leds in {"height": 12}, {"layout": "matrix", "width": 9, "height": 20}:
        tour = None  # two Devices do not fit the chip's memory
        tour = Tour(hardware, {"puzzle": {"disks": 2, "invite_s": 1}, "leds": leds})
        tour.wait(600, 5)
        tour.type(b"play")
        tour.press([A, C, A])
        tour.wait(300, 3)
        tour.press([C])  # too big
        tour.wait(300, 5)
        tour.press([B, C, B])  # the wrong peg
        tour.wait(900, 3)
        tour.press([B, A, B, C, A, C])
        tour.wait(700, 3)
        tour.type(b"play")
        tour.press([C], 800)


def other_rules(hardware, calibration):
    """A show, a game and the menu under the rules that forbid some steps."""
    puzzle = {"disks": 2, "move_ms": 300, "rules": "adjacent", "menu_rules": ["cyclic", "adjacent"]}
    leds = {"layout": "matrix", "width": 9, "height": 5}
    tour = Tour(hardware, {"puzzle": puzzle, "leds": leds})
    wait, press, director = tour.wait, tour.press, tour.device.director
    wait(2500)
    wait(3100, 3)  # it celebrates, and seeks back to the start
    micropython.heap_lock()
    director.current.table.seek(director.current.table.total)
    micropython.heap_unlock()
    press([A])
    wait(1500, 6)  # the rules are explained
    press([A, C])  # refused
    wait(300)
    press([A])
    press([C, C], 800)  # the menu, and the next rules
    press([B])
    tour.check(director.current.table.rules.name == "cyclic")
    tour.type(b"play adjacent 1")
    press([A, B, B, C])  # a best score
    wait(500, 2)
    tour.type(sealed("@1 stream 12157665459056928700 1001 adjacent 40") + b"\n++")


def settings_and_sleep(hardware, calibration):
    """Sound, scores and sleep."""
    puzzle = {"disks": 2, "move_ms": 100, "idle_s": 2, "sleep_s": 5}
    tour = Tour(hardware, {"puzzle": puzzle, "leds": LEDS, "sound": {"pin": 15}})
    wait, press = tour.wait, tour.press
    wait(200, 5)
    tour.type(b"play 1")
    press([B, A, C])
    wait(500, 2)
    for command, pegs in (b"play 1", [A, B, B, C]), (b"play BC", [B, C]), (b"play 2", [A, B, A, C]):
        tour.type(command)
        press(pegs)
        wait(500)
    tour.type(b"step")
    wait(500)
    sleep = tour.device.parts.sleep
    micropython.heap_lock()
    sleep.set_closed(True)
    micropython.heap_unlock()
    wait(300_000, 3)
    tour.check(sleep.power() == "closed")
    micropython.heap_lock()
    sleep.set_closed(False)
    micropython.heap_unlock()
    wait(6000, 2)
    press([A])
    tour.type(b"off")
    press([A])
    tour.type(b"test A red")
    wait(60_000)


def clock_module(hardware, calibration):
    """A small clock that goes round, opening hours, and a module that fails."""
    hours = {"open_minutes": [[0, 1], [5000, 6000]], "utc_offsets": [[0, 60], [68_374_080, 600]]}
    hours.update({"closed_days": [[1, 2]], "closed_yearly": [[0, 365]]})
    hours["open_minutes"].append([0, 10_080])
    puzzle = {"mode": "clock", "disks": 1, "move_ms": 100}
    settings = {"puzzle": puzzle, "leds": LEDS, "clock": {"rtc_pins": [8, 9]}, "written": hours}
    tour = Tour(hardware, settings)
    bus = tour.clock_bus
    tour.wait(200, 2)
    bus.registers[2] = 0x71  # the same hour, in 12-hour form
    for second in 0x58, 0x59:
        bus.registers[0] = second
        tour.wait(1200)
    bus.noise, bus.registers[0] = 0x80, 0x58
    tour.wait(5000)
    bus.noise, bus.registers[0] = 0, 0xFF
    tour.wait(1200)
    bus.registers[15] = 0x80
    tour.wait(1200)
    bus.fault = "missing"
    tour.wait(1200)
    tour.wait(86_400_000 // 4)


def counter_and_accents(hardware, calibration):
    leds = {"layout": "matrix", "width": 21, "height": 7, "max_ma": 300}
    words = {"turn": "Drück"}
    tour = Tour(hardware, {"puzzle": {"mode": "play", "disks": 2}, "leds": leds, "words": words})
    tour.wait(400, 2)
    tour.press([A, B])
    tour.wait(400, 3)


def stopped_clock_module(hardware, calibration):
    tour = Tour(hardware, {"leds": LEDS, "clock": {"rtc_pins": [8, 9]}})
    tour.wait(1200, 3)


def journal(hardware, calibration):
    """Every kind of entry, a rehearsal beside it, and then more than it can hold."""
    parts = {"servos": {"kind": "pointer"}, "sound": {"pin": 15}}
    tour = Tour(hardware, dict(parts, puzzle={"disks": 1, "move_ms": 300}))
    for command in b"journal on", b"health", b"capture on", b"rehearse 0 RLPRR":
        tour.type(command)
    tour.wait(100, 8)
    tour.wait(1600, 3)
    tour.type(b"new 64")
    tour.type(b"pace 1")
    tour.wait(80)
    tour.wait(1, 2)
    tour.type(b"pause")
    tour.wait(15_000, 2)


# Each has a chip to itself, since two of the firmware's Devices do not fit its memory.
def script(hardware, calibration):
    tour = Tour(hardware, {"leds": LEDS})
    wait, director = tour.wait, tour.device.director
    for command in b"setup 2", b"move A B", b"move A B", b"move C A", b"move B B":
        tour.type(command)
        wait(500, 9)
    tour.press([A])  # too soon to take over
    tour.type(b"move A C")
    tour.type(b"move B C")
    tour.type(b"setup off")
    wait(500, 14)
    tour.check(director.current.name == "show")
    tour.type(b"setup 2")
    wait(11_000)
    tour.press([A])
    tour.check(director.current.name == "play")
    tour.type(b"setup 2")
    director.current.never_times_out = True
    wait(300_000)
    director.current.never_times_out = False
    wait(300_000)
    tour.check(director.current.name == "show")
    servos = dict(calibration, power_pin=21, speed_us_per_s=1_000_000)
    tour = Tour(hardware, {"puzzle": {"disks": 1}, "leds": LEDS, "servos": servos})
    tour.type(b"confirm")
    tour.type(b"setup 1 B C")
    tour.let_the_move_end()
    tour.wait(20, 2)
    tour.check(tour.device.director.current.table.pegs[0] == 1)


LEGS = (
    script,
    lights_and_play,
    clock_module,
    stopped_clock_module,
    pictures,
    cues,
    counter_and_accents,
    cues_on_strips,
    other_rules,
    settings_and_sleep,
    arm,
    arm_switches,
    journal,
)
