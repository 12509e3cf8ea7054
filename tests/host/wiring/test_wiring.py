"""The pictures are read back by their geometry, and held against the connections and the config."""

import csv
import io
import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest

from hanoi.config.electrics import Electrics
from hanoi.config.file import load, parse
from hanoi.errors import InputError
from hanoi.wiring import documents
from hanoi.wiring.circuit import End, Kind
from hanoi.wiring.design import design
from support.boards import run
from support.picture import Picture, is_hole, pico_pin_number

HARDWARE = Path(__file__).parents[3] / "hardware"
# From the Pico's pin-out: pin number, by GPIO.
HEADER = [1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21, 22, 24, 25, 26, 27, 29]
PIN_NUMBERS = {f"GP{gpio}": [number] for gpio, number in enumerate(HEADER)}
PIN_NUMBERS |= {"GP26": [31], "GP27": [32], "GP28": [34], "3V3": [36], "VSYS": [39], "VBUS": [40]}
PIN_NUMBERS["GND"] = [3, 8, 13, 18, 23, 28, 38]
# From the 74AHCT125's data sheet: each input's output, and the pin that enables it.
GATES = {"2": ("3", "1"), "5": ("6", "4"), "9": ("8", "10"), "12": ("11", "13")}
MATRIX = "leds = {layout = 'matrix', width = 32, height = 8, max_ma = %d}"


def config_of(text):
    return parse(text, Path("hanoi.toml"))


def random_config(seed):
    chance = random.Random(seed)
    while True:
        pins = iter(chance.sample(range(30), 16))
        layout = chance.choice(["strips", "chain", "matrix"])
        leds = {
            "layout": layout,
            "pins": [next(pins) for _ in range(3)],
            "max_ma": chance.choice([200, 200, 900, 3000, 7000, 20000]),
        }
        if layout == "matrix":
            across, down = chance.choice([(1, 1), (1, 1), (2, 1), (1, 2), (4, 2)])
            leds |= {
                "tiles": [across, down],
                "width": across * chance.choice([4, 8, 32]),
                "height": down * chance.choice([4, 8, 16]),
                "first_pixel": chance.choice(
                    ["top-left", "top-right", "bottom-left", "bottom-right"]
                ),
                "lines": chance.choice(["rows", "columns"]),
                "serpentine": chance.random() < 0.7,
            }
        else:
            leds |= {
                "height": chance.choice([2, 8, 16, 60, 300]),
                "reversed": chance.sample("ABC", chance.randrange(4)),
                "skip": chance.choice([[0, 0, 0], [0, 4, 4], [9, 0, 1]]),
            }
        lines = [f"leds.{key} = {json.dumps(value)}" for key, value in leds.items()]
        kind = chance.choice(["none", "pointer", "arm"])
        lines += [f"servos.kind = '{kind}'", f"servos.pins = {[next(pins) for _ in range(3)]}"]
        optional = [
            f"buttons.pins = {[next(pins) for _ in range(chance.choice([0, 3, 3]))]}",
            "buttons.pressed = 'high'",
            f"sound.pin = {next(pins)}",
            f"clock.rtc_pins = {[next(pins), next(pins)]}",
        ]
        if kind == "arm":
            keys = ("buttons.stop_pin", "buttons.staff_pin", "servos.power_pin")
            optional += [f"{key} = {next(pins)}" for key in keys]
        lines += [line for line in optional if chance.random() < 0.6]
        try:
            return config_of("\n".join(lines))
        except InputError:
            continue


BUILDS = [(load(path), path.parent.name == "pi") for path in sorted(HARDWARE.glob("*/hanoi.toml"))]
CASES = BUILDS + [(random_config(seed), False) for seed in range(40)]
every_case = pytest.mark.parametrize(("config", "pi"), CASES, ids=range(len(CASES)))


def nets_of(groups):
    """An LED's pads of one name are joined by the strip itself."""
    nets = []
    for group in groups:
        pads = {re.sub(r" (out|at pixel \d+)$", "", name) for name in group}
        pads = {pad for pad in pads if not pad.startswith("rail")}
        touching = [net for net in nets if net & pads]
        nets = [net for net in nets if net not in touching] + [pads.union(*touching)]
    return sorted(sorted(net) for net in nets)


def follow(circuit, end):
    """The pin that a signal reaches, through resistors and the shifter's gates."""
    other = circuit.neighbours(end)[0]
    kind = circuit.parts[other.part].kind
    if kind is Kind.RESISTOR:
        return follow(circuit, End(other.part, "2"))
    if kind is Kind.SHIFTER:
        output, enable = GATES[other.pin]
        assert circuit.neighbours(End(other.part, enable)) == [End("rail", "−")]
        return follow(circuit, End(other.part, output))
    return str(other)


@every_case
def test_both_pictures_join_just_what_the_list_does(config, pi):
    files = documents(config, pi)
    nets = design(Electrics(config, pi)).nets()
    listed = nets_of({str(end) for joined in net for end in joined.ends} for net in nets)
    board, schematic = Picture(files["breadboard.svg"], True), Picture(files["wiring.svg"], False)
    assert nets_of(board.joined_pins()) == listed
    assert nets_of(schematic.joined_pins()) == listed
    assert board.wires_on_top_of_each_other() == schematic.wires_on_top_of_each_other() == []
    holes = Counter(filter(is_hole, board.legs_and_ends))
    assert max(holes.values()) == 1
    for name, point in board.pins.items():
        if name.startswith("Pico "):
            pin, number = name.removeprefix("Pico "), pico_pin_number(point)
            assert number in PIN_NUMBERS[pin]
            assert f"{pin} (pin {number:g})" in schematic.text


@every_case
def test_each_pin_reaches_the_part_that_the_config_names(config, pi):
    circuit, leds = design(Electrics(config, pi)), config.leds
    first = circuit.of_kind(Kind.LEDS)[0].name
    if pi:
        assert follow(circuit, End("Pi", "GPIO18")) == f"{first} DIN"
        return
    servos = ["Pointer"] if config.servos.kind == "pointer" else ["Swing", "Lift", "Grip"]
    wanted = dict(zip(leds.used_pins, [f"{first} DIN", "Tower B DIN", "Tower C DIN"], strict=False))
    wanted |= dict(zip(config.buttons.pins, [f"Button {peg} 1" for peg in "ABC"], strict=False))
    wanted |= dict(
        zip(config.servos.used_pins, [f"{s} servo signal" for s in servos], strict=False)
    )
    wanted |= dict(zip(config.clock.rtc_pins or [], ["DS3231 SDA", "DS3231 SCL"], strict=False))
    wanted[config.sound.pin] = "Buzzer 1"
    wanted[config.buttons.stop_pin] = "Stop button 1"
    wanted[config.buttons.staff_pin] = "Staff key 1"
    wanted[config.servos.power_pin] = "Servo switch 2"
    wanted.pop(None, None)
    gpios = {int(e.pin[2:]): e for e in circuit.ends_of("Pico") if e.pin.startswith("GP")}
    gpios |= {int(p.name[2:]): End(p.name, "pin") for p in circuit.of_kind(Kind.EXTRA_PIN)}
    assert {gpio: follow(circuit, end) for gpio, end in gpios.items()} == wanted


@every_case
def test_power_is_safe(config, pi):
    electrics = Electrics(config, pi)
    circuit = design(electrics)
    nets = nets_of({str(end) for joined in net for end in joined.ends} for net in circuit.nets())
    kinds = {name: part.kind for name, part in circuit.parts.items()}
    for net in nets:
        parts = [kinds[pad.rsplit(" ", 1)[0]] for pad in net]
        if "Pico VBUS" in net:
            assert electrics.main_ma <= 250
            assert not {Kind.ELECTROLYTIC, Kind.SUPPLY, Kind.FUSE, Kind.SERVO} & set(parts)
        if any(pad.endswith("supply +") for pad in net):
            assert Counter(parts) == {Kind.SUPPLY: 1, Kind.FUSE: len(net) - 1}
        if any(pad.endswith((" GND", "supply −")) for pad in net):
            assert {"Pico GND", "Pi GND"} & set(net)
    # Amps that each gauge carries in a bundle, with a wide margin.
    carries = {22: 3, 20: 5, 18: 7, 16: 10, 14: 15, 12: 20, 10: 30}
    for part in circuit.of_kind(Kind.FUSE, Kind.SUPPLY):
        assert float(part.value.split()[-2]) <= carries[part.awg]
    assert all(1.25 * feed.load_ma <= 1000 * feed.fuse_a <= 5000 for feed in electrics.feeds)
    assert electrics.on_usb or sum(feed.load_ma for feed in electrics.feeds) >= electrics.led_ma


@pytest.mark.parametrize(
    ("text", "supply", "feeds"),
    [
        ("leds.max_ma = 201", "5 V, 0.5 A", [(1, 22, 1)]),
        ("leds.max_ma = 20000", "5 V, 4 A", [(4, 18, 1)]),  # 48 LEDs cannot draw more than 3 A
        ("leds.max_ma = 20000\nleds.height = 60", "5 V, 14 A", [(5, 18, 1)] * 3),
        (MATRIX % 1500, "5 V, 2 A", [(2, 22, 1)]),
        (MATRIX % 6000, "5 V, 8 A", [(5, 18, 1), (5, 18, 256)]),
        (MATRIX % 20000, "5 V, 20 A", [(5, 18, pixel) for pixel in (1, 64, 128, 192, 256)]),
    ],
)
def test_supply_fuses_and_feeds_follow_what_the_leds_can_draw(text, supply, feeds):
    config = config_of(text)
    assert [(feed.fuse_a, feed.pixel) for feed in Electrics(config).feeds] == [
        (amps, pixel) for amps, _, pixel in feeds
    ]
    files = documents(config)
    for name in "breadboard.svg", "wiring.svg", "parts.csv", "power.md":
        assert supply in files[name]
        assert all(f"{a} A" in files[name] and f"{awg} AWG" in files[name] for a, awg, _ in feeds)


@every_case
def test_the_parts_list_has_every_part(config, pi):
    text = documents(config, pi)["parts.csv"]
    rows = list(csv.DictReader(io.StringIO(text)))
    assert text.isascii()
    assert all(int(row["quantity"]) > 0 and row["specification"] and row["use"] for row in rows)
    circuit = design(Electrics(config, pi))
    for word, kinds in {
        "LED ": [Kind.LEDS],
        "Resistor": [Kind.RESISTOR],
        "Capacitor": [Kind.CERAMIC, Kind.ELECTROLYTIC],
        "Diode": [Kind.DIODE],
        "Fuse,": [Kind.FUSE],
        "Fuse holder": [Kind.FUSE],
        "Power supply": [Kind.SUPPLY],
        "Push button": [Kind.BUTTON, Kind.CLOSED_BUTTON],
        "Servo,": [Kind.SERVO],
        "Switch": [Kind.SWITCH],
        "Buzzer": [Kind.BUZZER],
        "Clock module": [Kind.CLOCK],
        "Level shifter": [Kind.SHIFTER],
    }.items():
        bought = sum(int(row["quantity"]) for row in rows if row["part"].startswith(word))
        assert bought == len(circuit.of_kind(*kinds))


def test_a_pi_shares_only_data_and_ground(tmp_path):
    (tmp_path / "a.toml").write_text("leds.layout = 'chain'\nservos.kind = 'pointer'")
    assert run("wiring", "--pi", "--config", tmp_path / "a.toml", "-o", tmp_path).exit_code == 0
    schematic = Picture((tmp_path / "wiring.svg").read_text("utf-8"), False)
    assert {name for name in schematic.pins if name.startswith("Pi")} == {"Pi GPIO18", "Pi GND"}
    assert {"GPIO18 (pin 12)", "GND (pin 6)", "LED supply"} <= set(schematic.text)
    refused = run("wiring", "--pi", "-o", tmp_path)
    assert (refused.exit_code, "drives one wire" in refused.stderr) == (2, True)


def test_the_parts_rule_out_the_shifter_and_the_cell_that_would_fail():
    parts = documents(parse("clock.rtc_pins = [8, 9]", Path("hanoi.toml")))["parts.csv"]
    assert "AHCT only, not HCT" in parts
    assert "Coin cell, CR2032" in parts
