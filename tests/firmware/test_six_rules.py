"""Every command and gesture, in every situation, in every kind of build, against six rules:

1. Every visit ends, unless it is paused on a board with servos.
2. A visitor leaves no trace.
3. No single slip destroys a game.
4. Only the `clock` command changes the clock.
5. A command does what it says, or is refused and changes nothing.
6. A power cut, crash or reflash never turns still servos into moving ones.
"""

import random
from itertools import product

import pytest

from hanoi.protocol.framing import Decoder, Line, seal
from hanoi.simulators.virtual import VirtualBoard
from hanoi_firmware.core.counts import from_count
from hanoi_firmware.modes.attention import Attention
from hanoi_firmware.motion.servos import Servos
from support.arm import STAFFED, calibration
from support.boards import command_names, config
from support.search import neighbours

DISKS, IDLE_S, CLOCK_MS = 3, 4, 700
SETTLE_MS = 3000  # for a move that is under way to end
VISITOR_DISKS = 2  # as many as these LEDs draw in different sizes
TAP_MS, HOLD_MS, CHORD_MS, FOR_GOOD = 100, 900, 2200, 0
GESTURES = [(pegs, ms) for pegs in "ABC" for ms in (TAP_MS, HOLD_MS)] + [("AC", CHORD_MS)]
SLIPS = [*GESTURES, "pause", "run", "back", "step", "undo", "hint", "stop", "seek 2", "pace 300"]
# In the order of their bits. S is the stop button, K the staff key and P a cut of the servos' power.
CONTACTS = "ABCSKP"
SWITCHES = [(switch, TAP_MS) for switch in "SKP"]
SLIPS += ["sleep", "off", "on", *SWITCHES]


def always(before, after):
    return True


def has(**fields):
    return lambda before, after: after.items() >= fields.items()


def moves_by(change):
    return lambda before, after: int(after["move"]) == int(before["move"]) + change


def undone(before, after):
    return (
        after["held"] == "none"
        if before.get("held", "none") != "none"
        else moves_by(-1)(before, after)
    )


# Each command, and what must be so once it has been answered with `ok`.
PROMISES = {
    "new 4 B A": has(mode="show", position="BBBB", to="A"),
    "run": lambda before, after: (
        after["state"] in ("running", "playing", "won", "waiting", "moving") and "why" not in after
    ),
    "pause": lambda before, after: after["state"] in ("paused", "won"),
    "step": moves_by(1),
    "back": undone,
    "undo": undone,
    "seek 2": has(mode="show", move="2"),
    "pace 300": lambda before, after: after["mode"] != "clock" and after["move_ms"] == "300",
    "rules adjacent": always,
    "new cyclic 3": has(rules="cyclic", left="21"),
    "leave": lambda before, after: after["mode"] == after["home"],
    "mode show": has(mode="show", home="show", state="running"),
    "mode play": has(mode="play", home="play", move="0"),
    "mode clock": has(mode="clock", home="clock"),
    "clock 0 7 700": has(mode="clock", move="10"),
    "time 1700000000": has(rtc="ok"),
    "play": has(mode="play", state="playing", move="0"),
    "play 2": has(mode="play", position="AA"),
    "play 64": has(mode="play", position="A" * 64),
    "deal 9": has(mode="play", disks="9", move="0"),
    "stop": lambda before, after: after.get("servos") != "moving",
    "release": has(pulses_us="0,0,0"),
    "confirm ABA": lambda before, after: (
        after["position"] == "ABA"
        and after.get("why") in (None, "stop-button", "staff-key", "no-supply")
    ),
    "jog lift 1900": lambda before, after: (
        after["servos"] == "moving" or ",1900," in after["pulses_us"]
    ),
    "setup 3": has(mode="script", move="0"),
    "move A B": moves_by(1),
    "hint": has(mode="play"),
    "brightness 60": has(brightness="60"),
    "palette ocean": has(palette="ocean"),
    "mute": has(sound="muted"),
    "sleep": has(power="asleep"),
    "off": has(power="off"),
    "on": has(power="on"),
} | dict.fromkeys(
    ["help", "status", "info", "events off", "faults", "faults clear", "stay", "press A"]
    + ["setup off", "move done"]
    + ["test A red", "test off", "bench solver 2", "bench loop", "bench result"]
    + ["stream 0 3 4", "view", "scores", "scores clear", "wires 0", "config", "record"]
    + ["journal on", "journal 0", "journal off", "rehearse 0 RUU 2", "rehearsal 0"]
    + ["rehearsal next 0", "rehearsal start 0 R", "capture on", "capture 0", "health", "save"]
    + ["restored"],
    always,
)
MISTAKES = ["seek 99999999999999999999", "stream 99 1 3", "play CC", "clock 9 1 1", "jog lift 1"]

TAPS = {peg: (peg, TAP_MS) for peg in "ABC"}
SITUATIONS = {
    "at home": [],
    "a script": ["pause", "setup 3", "move A C", 4000],
    "steered": ["pause", "step", 4000],
    "a new game": ["play"],
    "a game": ["pause", "play", TAPS["A"], TAPS["B"], 3500],
    "a disk in hand": ["pause", "play", TAPS["A"], TAPS["B"], 3500, TAPS["A"]],
    "a paused game": ["pause", "play", TAPS["A"], TAPS["B"], 3500, "pause"],
    "finishing": ["pause", "play", TAPS["A"], TAPS["B"], 7500],
    "the wiring test": ["pause", "play", TAPS["A"], TAPS["B"], 3500, "test B blue"],
    "off": ["pause", "play", TAPS["A"], TAPS["B"], 3500, "off"],
}
WITH_LIGHT = {
    "a huge game": ["play 64", TAPS["A"], TAPS["B"]],
    "won": ["play 1", TAPS["A"], TAPS["C"], 1000],
    "the menu": ["play", TAPS["A"], TAPS["B"], ("C", HOLD_MS), TAPS["C"]],
}
WITH_ARM = {
    "carrying": ["step", 1000],
    "stopped": ["step", 1000, TAPS["A"]],
    "unsure": ["release"],
}
WITH_SWITCHES = {
    "a game's move": ["pause", "play", TAPS["A"], TAPS["B"], 1000],
    "stopped": ["step", 1000, ("S", TAP_MS)],
    "the stop button down": ["pause", "play", TAPS["A"], TAPS["B"], 3500, ("S", FOR_GOOD)],
    "the key turned": ["step", ("K", FOR_GOOD), 3500],
    "no supply": [("P", FOR_GOOD)],
    "unsure": ["release"],
    "stopped between moves": [("S", TAP_MS)],
}
WITH_POINTER = {
    "pointing": [900],
    "won": WITH_LIGHT["won"],
    "the menu": WITH_LIGHT["the menu"],
}
BUILDS = {
    "light": SITUATIONS | WITH_LIGHT,
    "arm": SITUATIONS | WITH_ARM,
    "staffed arm": WITH_SWITCHES,
}
CASES = [
    (home, build, situation)
    for build, situations in BUILDS.items()
    for home in (["show", "play", "clock"] if build == "light" else ["show", "play"])
    for situation in situations
]
STILL = {
    "paused": ["pause"],
    "told to stop": ["stop"],
    "asleep": ["sleep"],
    "tested while off": ["off", "test A red"],
    "jogged": ["jog swing 1400", 500],
}
SERVO_BUILDS = {
    "pointer": STILL | SITUATIONS | WITH_POINTER,
    "arm": STILL | BUILDS["arm"],
    "staffed arm": STILL | BUILDS["staffed arm"],
}
STILLING = ["pause", "stop", "release", "sleep", "off", "play", "test A red", ("S", TAP_MS)]


class Rig:
    """A device whose time passes in leaps."""

    def __init__(self, config_json, has_arm):
        self.link = VirtualBoard(config_json, real_time=False)
        self.link.device.display.update = lambda scene, elapsed_ms: None  # for speed
        self.has_arm = has_arm
        self.now_ms = self.tag = 0
        self.latched = 0  # contacts that stay as they are
        self.clock_ms = None  # how long the clock should have run, once it has been started
        self.say("confirm")
        self.note_clock()

    def status(self):
        return {key: str(value) for key, value in self.link.device.parts.report()}

    def everything(self):
        device = self.link.device
        director, sender = device.director, device.channel.inbox.sender
        saved = [data for part in device.saver._parts if (data := part.save())]
        timing = director.idle_ms, sender and sender.solver, device.channel.outbox.takes_events
        return self.status(), director.current, vars(director.current.scene).copy(), saved, timing

    def say(self, command):
        """Whether it was accepted."""
        self.tag += 1
        self.link.write(seal(f"@{self.tag} {command}"))
        data = b""
        while self.link.device.serve() or self.link.port.outgoing:
            data += self.link.port.outgoing
            self.link.port.outgoing.clear()
        accepted = any(f.text.startswith("ok") for f in Decoder().feed(data) if isinstance(f, Line))
        if accepted and command.startswith("clock"):
            self.clock_ms = 7000
        self.note_clock()
        return accepted

    def note_clock(self):
        if self.clock_ms is None and self.status()["home"] == "clock":
            self.clock_ms = 0

    def wait(self, duration_ms):
        """An arm moves no further in a long frame than in a short one, so it gets short ones."""
        end_ms, mover = self.now_ms + duration_ms, self.link.device.director.mover
        while self.now_ms < end_ms:
            step_ms = min(20 if mover.busy() else 500, end_ms - self.now_ms)
            self.now_ms += step_ms
            self.link.device.frame(self.now_ms)
        if self.clock_ms is not None:
            self.clock_ms += duration_ms

    def do(self, action):
        if isinstance(action, str):
            return self.say(action)
        if isinstance(action, int):
            return self.wait(action)
        pegs, held_ms = action
        contacts = sum(1 << CONTACTS.index(peg) for peg in pegs)
        if held_ms == FOR_GOOD:
            self.latched = contacts
        for closed, duration_ms in (contacts, held_ms), (0, 1):
            self.link.buttons.closed = closed | self.latched
            for part_ms in 20, 20, duration_ms:
                self.wait(part_ms)
        return True


def test_every_command_is_tried():
    tried = [f"{command} " for command in PROMISES]
    assert [
        name for name in command_names() if not any(c.startswith(f"{name} ") for c in tried)
    ] == []


def config_of(home, build):
    arm = calibration() | {"speed_us_per_s": 10_000}
    puzzle = {"mode": home, "idle_s": IDLE_S, "move_ms": CLOCK_MS}
    return config(
        puzzle=puzzle | ({} if home == "clock" else {"disks": DISKS}),
        leds={"height": 4},
        sound={"pin": 15},
        buttons=STAFFED if build == "staffed arm" else {},
        servos={"light": {}, "pointer": {"kind": "pointer"}}.get(build, arm),
    ).for_board()


@pytest.mark.parametrize(("home", "build", "situation"), CASES)
def test_the_first_five_rules_hold(home, build, situation):
    arm, staffed = build != "light", build == "staffed arm"
    config_json = config_of(home, build)
    pick = random.Random(f"{home} {build} {situation}")
    actions = [*PROMISES, *GESTURES, *SWITCHES * staffed]
    for action in actions:
        random.seed(0)
        rig = Rig(config_json, arm)
        for step in BUILDS[build][situation]:
            rig.do(step)
        if isinstance(action, str):
            check_refusal(rig, f"{action} please")
        check_refusal(rig, pick.choice(MISTAKES))
        for next_action in [action, *pick.sample(actions, 2)]:
            check_action(rig, next_action, usual_disks=VISITOR_DISKS if home == "clock" else DISKS)
        check_the_visit_ends(rig)
        check_the_clock(rig)
        check_no_trace(rig, VISITOR_DISKS if home == "clock" else DISKS)


@pytest.mark.parametrize(
    ("home", "build"), [*product(["show", "play"], SERVO_BUILDS), ("clock", "pointer")]
)
def test_a_restart_never_starts_still_servos(home, build):
    config_json, pick = config_of(home, build), random.Random(f"{home} {build}")
    switches = {"pointer": "P", "arm": "P", "staffed arm": "SKP"}[build]
    possible = [*PROMISES, *GESTURES, *STILLING * 4, 300, 1700, 5000]
    possible = [a for a in possible if not (isinstance(a, tuple) and a[0] in "SKP")]
    possible += [(switch, TAP_MS) for switch in switches] * 4
    for situation, steps in SERVO_BUILDS[build].items():
        for count in 0, 1, 1, 1, 2, 2, 3, 4:
            random.seed(0)
            rig, actions = Rig(config_json, build != "pointer"), pick.sample(possible, count)
            rig.wait(20)
            history = [*steps, *actions]
            for number, action in enumerate(history, 1):
                if number == len(history) and pick.random() < 0.5:
                    rig.link.device.saver._allowance_ms = 0  # the limit on flash wear is reached
                rig.do(action)
            check_restarts(rig, (situation, actions))


@pytest.mark.parametrize(
    ("owner", "method", "fault"),
    [
        (Servos, "must_save_now", lambda self: False),  # a stop waits its turn to be saved
        (Servos, "saved_holds", lambda self: 0),  # a restart wakes a sleeping board
        (Attention, "restore", lambda self, data: None),  # a restart ends a game
    ],
)
def test_the_sixth_rule_notices_a_planted_fault(monkeypatch, owner, method, fault):
    monkeypatch.setattr(owner, method, fault)
    with pytest.raises(AssertionError, match="the servos start"):
        test_a_restart_never_starts_still_servos("show", "arm")


def check_restarts(rig, history):
    """Restart a copy of the board at this very moment, and compare it with the board left alone."""
    status, link = rig.status(), rig.link
    cut = dict(link.flash_files)  # a crash saves nothing either
    link.device.save_on_exit()  # as when `hanoi flash` sends Ctrl-C
    reflashed = dict(link.flash_files)
    in_game = status["mode"] == "play" and status["state"] == "playing"
    rig.wait(SETTLE_MS)
    stays_still = first_motion_ms(link, rig.now_ms) is None
    for files in (cut, reflashed) if stays_still or in_game else ():
        link.flash_files.clear()
        link.flash_files.update(files)
        link.power_cycle()
        link.device.display.update = lambda scene, elapsed_ms: None
        started_ms = first_motion_ms(link, 0)
        assert started_ms is None or (not stays_still and started_ms >= IDLE_S * 1000), (
            f"the servos start {started_ms} ms after a restart: {history}"
        )


def first_motion_ms(link, from_ms):
    """How long until a servo gets a new pulse width, or None if none does in over ten minutes."""
    waited_ms = 0
    for step_ms in [250] * 32 + [
        leap for ms in (30, 60, 300, 300) for leap in (ms * 1000, 800, 20)
    ]:
        before_us = list(link.pulses.widths_us)
        waited_ms += step_ms
        link.device.frame(from_ms + waited_ms)
        if any(
            now and now != then for now, then in zip(link.pulses.widths_us, before_us, strict=True)
        ):
            return waited_ms
    return None


def check_refusal(rig, command):
    before = rig.everything()
    assert not rig.say(command), command
    assert rig.everything() == before, command


def check_action(rig, action, usual_disks):
    director = rig.link.device.director
    everything = rig.everything()
    # The menu shows a table of its own, but commands go to the game behind it.
    game, behind = director.mode("play"), director.current.underlying()
    before = rig.status() | {k: str(v) for k, v in behind.table.report() + behind.report()}
    at_stake = director.current is game and game.card.moves and before["left"] != "0"
    if not rig.do(action):
        assert rig.everything() == everything, action
    elif action == "play":
        assert rig.status().items() >= {"move": "0", "disks": str(usual_disks)}.items()
    elif action in PROMISES:
        assert PROMISES[action](before, rig.status()), (action, before, rig.status())
    # The chord is two holds, not one slip.
    if at_stake and action in SLIPS and action != ("AC", CHORD_MS):
        position = dict(game.table.report())["position"]
        assert director.current.underlying() is game, action
        if before["held"] != "none" and action in GESTURES:
            assert director.current is not director.mode("menu"), "a slow press is a drop"
            assert game.card.moves >= int(before["move"]), "a slow press is a drop"
        assert position in [before["position"], *neighbours(before["position"])], action


def check_the_visit_ends(rig):
    director = rig.link.device.director
    if rig.has_arm:  # it may need a person, and takes its own time
        rig.latched = rig.link.buttons.closed = 0
        rig.wait(2100)
        rig.say("stop")
        rig.say("confirm ACC") if rig.status()["servos"] == "unsure" else rig.say("run")
        rig.say("pace 3600000")
        rig.say("run")
    rig.say("test off")
    rig.wait((IDLE_S + 30) * 1000)
    status = rig.status()
    if not rig.has_arm:
        assert status["mode"] != "play" or (status["home"], status["move"]) == ("play", "0")
    while (
        director.current.underlying() is not director.home
        or status["mode"] == "play"
        and status["move"] != "0"
    ):
        assert rig.now_ms < 400_000, rig.status()
        rig.wait(10_000)
        status = rig.status()


def check_the_clock(rig):
    if rig.clock_ms is not None:
        clock = rig.link.device.director.mode("clock")
        assert (clock.table.disks, clock.move_ms) == (64, CLOCK_MS)
        assert (from_count(clock.table.made()), clock.waited_ms) == divmod(rig.clock_ms, CLOCK_MS)


def check_no_trace(rig, usual_disks):
    for _ in range(2):
        if rig.status()["mode"] != "play":
            rig.say("play")
        assert rig.status()["disks"] == str(usual_disks)
        rig.link.device.saver.save()
        rig.link.power_cycle()
