"""The config of each build that hardware/ describes. `make generate` copies them there."""

BUILDS = {
    "starter": """\
# One uncut strip of 60 pixels, laid up, down and up again, on USB power.

[leds]
layout = "chain"
pins = [2]
height = 16
reversed = ["B"]  # the strip runs down tower B
skip = [0, 6, 6]  # six pixels stay dark in each turn
""",
    "towers": """\
# Three strips of 16 pixels on USB power. These are all defaults.

[leds]
layout = "strips"
pins = [2, 3, 4]
height = 16
""",
    "matrix": """\
# A flexible 8×32 panel with its own 5 V supply. Do not run it from USB alone.

[leds]
layout = "matrix"
pins = [2]
width = 32
height = 8
first_pixel = "top-left"
lines = "columns"
max_ma = 1500
""",
    "square": """\
# A flexible 16×16 panel with its own 5 V supply. Do not run it from USB alone.

[leds]
layout = "matrix"
pins = [2]
width = 16
height = 16
first_pixel = "top-left"
lines = "columns"
max_ma = 1500
""",
    "arm": """\
# The LED towers with the printed arm beside them. It stays still until it is calibrated.

[puzzle]
disks = 5
move_ms = 4000

[buttons]
stop_pin = 13
staff_pin = 14

[servos]
kind = "arm"
pins = [16, 18, 20]  # swing, lift, grip
power_pin = 21
""",
    "pi": """\
# An 8×32 panel with its own 5 V supply, lit by a Raspberry Pi computer.

[leds]
layout = "matrix"
width = 32
height = 8
first_pixel = "top-left"
lines = "columns"
max_ma = 1500
""",
}


def template_for(build: str) -> str:
    """A build's config, with every other key in a comment."""
    import tomllib

    from hanoi.config.file import template

    heading = BUILDS[build].splitlines()[0]
    return f"{heading}\n{template(tomllib.loads(BUILDS[build]))}"
