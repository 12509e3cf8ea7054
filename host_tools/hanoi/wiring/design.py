"""Designs the circuit for a config. Every decision about what joins what is made here."""

from itertools import pairwise

from hanoi.config.electrics import (
    BREADBOARD_FUSE_A,
    Electrics,
    awg_for,
    fuse_for,
    supply_amps,
    supply_for,
)
from hanoi.wiring.circuit import (
    GATES,
    GROUND_RAIL,
    PICO_PINS,
    PLUS_RAIL,
    SHIFTER,
    SHIFTER_GROUND,
    SHIFTER_PLUS,
    Circuit,
    Colour,
    End,
    Kind,
    Part,
)

# Which of the level shifter's gates to use for one LED wire, and for three. This order keeps the
# wires apart on the breadboard.
_GATES_USED = {1: [1], 3: [3, 1, 2]}


def design(electrics: Electrics) -> Circuit:
    circuit = Circuit()
    computer = circuit.add(Part("Pi", Kind.PI) if electrics.pi else Part("Pico", Kind.PICO))
    circuit.join(Colour.BLACK, End(computer, "GND"), GROUND_RAIL, label="GND")
    _power_breadboard(circuit, electrics)
    _add_led_data(circuit, electrics)
    _power_leds(circuit, electrics)
    if not electrics.pi:
        _add_buttons(circuit, electrics)
        _add_servos(circuit, electrics)
        _add_buzzer(circuit, electrics.config.sound.pin)
        _add_clock(circuit, electrics.config.clock.rtc_pins)
    return circuit


def _gpio(circuit: Circuit, number: int) -> End:
    name = f"GP{number}"
    if name in PICO_PINS:
        return End("Pico", name)
    return End(circuit.add(Part(name, Kind.EXTRA_PIN)), "pin")


def _power_breadboard(circuit: Circuit, electrics: Electrics) -> None:
    """A Pi's 5 V pins are left alone: it has its own supply, and shares only data and ground."""
    if electrics.pi:
        return
    if not electrics.on_usb:
        use = "lets the supply run the Pico, and stops USB from feeding the LEDs"
        anode, cathode = circuit.add_numbered("D", Kind.DIODE, "1N5817", use)
        circuit.join(Colour.RED, anode, PLUS_RAIL, label="5V")
        circuit.join(Colour.RED, cathode, End("Pico", "VSYS"))
    elif electrics.has_shifter:
        circuit.join(Colour.RED, End("Pico", "VBUS"), PLUS_RAIL, label="5V")
    else:
        # LEDs need data of at least 0.7 times their supply voltage. That is 3.5 V on a 5 V supply,
        # more than a Pico gives, but only 3.0 V once a diode has lowered the supply.
        use = "lowers the LEDs' supply to about 4.3 V, at which they accept 3.3 V data"
        anode, cathode = circuit.add_numbered("D", Kind.DIODE, "1N4001", use)
        circuit.join(Colour.RED, End("Pico", "VBUS"), anode)
        circuit.join(Colour.RED, cathode, PLUS_RAIL, label="4.3V")


def _add_led_data(circuit: Circuit, electrics: Electrics) -> None:
    pins = electrics.config.leds.used_pins
    sources = [End("Pi", "GPIO18")] if electrics.pi else [_gpio(circuit, pin) for pin in pins]
    if electrics.has_shifter:
        sources = _add_shifter(circuit, sources)
    gauges = {piece: awg_for(feed.fuse_a) for feed in electrics.feeds for piece in feed.pieces}
    for piece in electrics.pieces:
        circuit.add(Part(piece.name, Kind.LEDS, f"{piece.pixels} pixels", awg=gauges.get(piece)))
    for source, piece in zip(sources, electrics.pieces, strict=False):
        near, far = circuit.add_numbered("R", Kind.RESISTOR, "330 Ω", "protects the first pixel")
        circuit.join(Colour.GREEN, source, near)
        circuit.join(Colour.GREEN, far, End(piece.name, "DIN"))
    if len(sources) == 1:
        for before, after in pairwise(electrics.pieces):
            circuit.join(Colour.GREEN, End(before.name, "DOUT"), End(after.name, "DIN"))


def _add_shifter(circuit: Circuit, sources: list[End]) -> list[End]:
    circuit.add(Part(SHIFTER, Kind.SHIFTER, use="lifts the 3.3 V data to the 5 V that LEDs need"))
    used = _GATES_USED[len(sources)]
    for source, gate in zip(sources, used, strict=True):
        circuit.join(Colour.GREEN, source, End(SHIFTER, GATES[gate][0]))
    circuit.join(Colour.RED, SHIFTER_PLUS, PLUS_RAIL)
    circuit.join(Colour.BLACK, SHIFTER_GROUND, GROUND_RAIL)
    for gate, (gate_input, _, enable) in GATES.items():
        circuit.join(Colour.BLACK, End(SHIFTER, enable), GROUND_RAIL)
        if gate not in used:  # an input that floats can oscillate
            circuit.join(Colour.BLACK, End(SHIFTER, gate_input), GROUND_RAIL)
    plus, minus = circuit.add_numbered("C", Kind.CERAMIC, "100 nF", "steadies the chip's supply")
    circuit.join(Colour.RED, plus, PLUS_RAIL)
    circuit.join(Colour.BLACK, minus, GROUND_RAIL)
    return [End(SHIFTER, GATES[gate][1]) for gate in used]


def _power_leds(circuit: Circuit, electrics: Electrics) -> None:
    """Wire the LEDs' power. On USB power they get no added capacitor, since USB allows only 10
    µF.
    """
    chained = len(electrics.config.leds.used_pins) == 1
    if electrics.on_usb:
        for piece in electrics.pieces[:1] if chained else electrics.pieces:
            circuit.join(Colour.RED, End(piece.name, "5V"), PLUS_RAIL)
            circuit.join(Colour.BLACK, End(piece.name, "GND"), GROUND_RAIL)
    else:
        _add_led_supply(circuit, electrics, chained)
    if not chained:
        return
    # Between strips or panels that have different fuses, only data and ground are joined. Joining 5
    # V too would let one fuse carry the other's load.
    fed = [feed.pieces[0] for feed in electrics.feeds]
    for before, after in pairwise(electrics.pieces):
        for pad, colour in ("GND", Colour.BLACK), ("5V", Colour.RED):
            if pad == "GND" or after not in fed:
                ends = End(before.name, f"{pad} out"), End(after.name, pad)
                circuit.join(colour, *ends, heavy=not electrics.on_usb)


def _add_led_supply(circuit: Circuit, electrics: Electrics, chained: bool) -> None:
    largest_fuse_a = max(feed.fuse_a for feed in electrics.feeds)
    use = "the LEDs" if electrics.pi else "the LEDs and the Pico"
    plus, minus = _add_supply(circuit, "LED supply", electrics.main_ma, largest_fuse_a, use)
    fuse_in, fuse_out = _add_fuse(circuit, BREADBOARD_FUSE_A, "the breadboard")
    circuit.join(Colour.RED, fuse_out, PLUS_RAIL, label="5V")
    fuses, grounds = [fuse_in], [GROUND_RAIL]
    for number, feed in enumerate(electrics.feeds, 1):
        fed = feed.pieces[:1] if chained else feed.pieces
        # In a chain, the input pads of every piece but the first are used by the wires from the
        # piece before. So power is joined to the pads at a nearby pixel instead.
        at_input = feed.pixel == 1 and (not chained or number == 1)
        place = "" if at_input else f" at pixel {feed.pixel}"
        fuse_in, fuse_out = _add_fuse(
            circuit, feed.fuse_a, ", ".join(piece.name for piece in fed) + place
        )
        fuses.append(fuse_in)
        loads = [End(piece.name, "5V" + place) for piece in fed]
        grounds += [End(piece.name, "GND" + place) for piece in fed]
        if number == 1:
            reservoir = _add_reservoir(circuit, "takes the surge when the LEDs are switched on")
            loads.append(reservoir[0])
            grounds.append(reservoir[1])
        alone = len(feed.pieces) == len(electrics.pieces)
        label = "5V LEDs" if alone else f"5V {feed.pieces[0].name}"
        circuit.join(Colour.RED, fuse_out, *loads, heavy=True, label=label)
    circuit.join(Colour.RED, plus, *fuses, heavy=True)
    circuit.join(Colour.BLACK, minus, *grounds, heavy=True)


def _add_supply(
    circuit: Circuit, name: str, load_ma: int, largest_fuse_a: int, use: str
) -> tuple[End, End]:
    awg = awg_for(max(supply_amps(load_ma), largest_fuse_a))
    circuit.add(Part(name, Kind.SUPPLY, supply_for(load_ma), use, awg))
    return End(name, "+"), End(name, "−")


def _add_fuse(circuit: Circuit, amps: int, use: str) -> tuple[End, End]:
    return circuit.add_numbered("F", Kind.FUSE, f"{amps} A", use, awg_for(amps))


def _add_reservoir(circuit: Circuit, use: str) -> tuple[End, End]:
    return circuit.add_numbered("C", Kind.ELECTROLYTIC, "1000 µF", use)


def _add_buttons(circuit: Circuit, electrics: Electrics) -> None:
    buttons = electrics.config.buttons
    kind = Kind.BUTTON if buttons.pressed == "low" else Kind.CLOSED_BUTTON
    contacts = [
        (Part(f"Button {peg}", kind, use="one for each peg"), pin)
        for peg, pin in zip("ABC", buttons.pins, strict=False)
    ]
    contacts += [
        (Part("Stop button", Kind.STOP_BUTTON, use="stops the arm"), buttons.stop_pin),
        (Part("Staff key", Kind.KEY, use="lets only staff restart the arm"), buttons.staff_pin),
    ]
    for part, pin in contacts:
        if pin is not None:
            circuit.add(part)
            circuit.join(Colour.BLUE, _gpio(circuit, pin), End(part.name, "1"))
            circuit.join(Colour.BLACK, End(part.name, "2"), GROUND_RAIL)


def _add_servos(circuit: Circuit, electrics: Electrics) -> None:
    if not electrics.servo_names:
        return
    fuse_a = fuse_for(electrics.servo_ma)
    plus, minus = _add_supply(circuit, "Servo supply", electrics.servo_ma, fuse_a, "the servos")
    fuse_in, fuse_out = _add_fuse(circuit, fuse_a, "the servos")
    # The capacitor is before the switch, so that the servos lose power the moment it opens.
    reservoir = _add_reservoir(circuit, "supplies the servos' starting current")
    switch = circuit.add(
        Part("Servo switch", Kind.SWITCH, use="cuts the servos' power", awg=awg_for(fuse_a))
    )
    loads, grounds = [], [GROUND_RAIL, reservoir[1]]
    for name, pin in zip(electrics.servo_names, electrics.config.servos.used_pins, strict=True):
        servo = circuit.add(Part(f"{name} servo", Kind.SERVO, use=name.lower()))
        use = "keeps the Pico from powering a servo that is switched off"
        near, far = circuit.add_numbered("R", Kind.RESISTOR, "1 kΩ", use)
        circuit.join(Colour.ORANGE, _gpio(circuit, pin), near)
        circuit.join(Colour.ORANGE, far, End(servo, "signal"))
        loads.append(End(servo, "5V"))
        grounds.append(End(servo, "GND"))
    if (pin := electrics.config.servos.power_pin) is not None:
        # The two resistors divide the servos' supply, at most 5.25 V, down to 3.1 V. With no
        # supply, the 4.7 kΩ resistor holds the pin low against the pin's own pull-up.
        use = "tells the Pico whether the servos have power"
        upper = circuit.add_numbered("R", Kind.RESISTOR, "3.3 kΩ", use)
        lower = circuit.add_numbered("R", Kind.RESISTOR, "4.7 kΩ", use)
        circuit.join(Colour.PURPLE, _gpio(circuit, pin), upper[0], lower[0])
        circuit.join(Colour.BLACK, lower[1], GROUND_RAIL)
        loads.append(upper[1])
    circuit.join(Colour.RED, plus, fuse_in, heavy=True)
    circuit.join(Colour.RED, fuse_out, End(switch, "1"), reservoir[0], heavy=True)
    circuit.join(Colour.RED, End(switch, "2"), *loads, heavy=True, label="5V servos")
    circuit.join(Colour.BLACK, minus, *grounds, heavy=True)


def _add_buzzer(circuit: Circuit, pin: int | None) -> None:
    if pin is None:
        return
    buzzer = circuit.add(Part("Buzzer", Kind.BUZZER, use="plays a note for each disk"))
    near, far = circuit.add_numbered("R", Kind.RESISTOR, "330 Ω", "limits the buzzer's current")
    circuit.join(Colour.PURPLE, _gpio(circuit, pin), near)
    circuit.join(Colour.PURPLE, far, End(buzzer, "1"))
    circuit.join(Colour.BLACK, End(buzzer, "2"), GROUND_RAIL)


def _add_clock(circuit: Circuit, pins: list[int] | None) -> None:
    """Wire the clock module to 3.3 V. On 5 V, its pull-up resistors would put 5 V on the Pico's
    pins.
    """
    if not pins:
        return
    clock = circuit.add(Part("DS3231", Kind.CLOCK, use="keeps time while the power is off"))
    circuit.join(Colour.YELLOW, _gpio(circuit, pins[0]), End(clock, "SDA"))
    circuit.join(Colour.PURPLE, _gpio(circuit, pins[1]), End(clock, "SCL"))
    circuit.join(Colour.BROWN, End("Pico", "3V3"), End(clock, "VCC"), label="3V3")
    circuit.join(Colour.BLACK, End(clock, "GND"), GROUND_RAIL)
