"""The default of every config key. The host validates a config; the board only fills gaps."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Section = dict[str, Any]
    Settings = dict[str, Section]

CLOCK_DISKS = 64
# Saved records give rules by their place in this list, so add new ones at its end.
RULE_NAMES = ("classic", "cyclic", "adjacent")
MENU_DISKS = 10  # the most disks that a player can choose in the menu
LONGEST_PROMPT = 24
MOST_LEDS = 1024
SERVO_NAMES = ("swing", "lift", "grip")
LONGEST_MOVE_MS = 86_400_000
# How many of the configured servo pins each value of `servos.kind` uses.
SERVO_COUNTS = {"none": 0, "pointer": 1, "arm": 3}

DEFAULTS: "Settings" = {
    "puzzle": {
        "disks": 5,
        "mode": "show",
        "rules": "classic",
        "move_ms": 1000,
        "idle_s": 30,
        "sleep_s": None,
        "invite_s": 15,
        "menu_disks": None,
        "menu_rules": None,
    },
    "leds": {
        "layout": "strips",
        "pins": [2, 3, 4],
        "height": 16,
        "order": "GRB",
        "max_ma": 200,
        "brightness": 30,
        "palette": "rainbow",
        "reversed": [],
        "skip": [0, 0, 0],
        "width": 16,
        "first_pixel": "top-left",
        "lines": "columns",
        "serpentine": True,
        "tiles": [1, 1],
        "tiles_serpentine": False,
        "tiles_turned": [],
    },
    # The messages that an LED matrix shows. A "#" is replaced by a number.
    "words": {
        "invite": "Play me!",
        "turn": "Your turn",
        "wrong_peg": "Almost!",
        "win": "You win!",
        "perfect": "Perfect!",
        "best": "Best #",
        "disks": "# disks",
        "move": "Move #",
        "years": "# years left",
        "classic": "Any peg",
        "cyclic": "One way",
        "adjacent": "No jumps",
    },
    "buttons": {"pins": [10, 11, 12], "pressed": "low", "stop_pin": None, "staff_pin": None},
    "sound": {"pin": None, "games_only": False, "volume": 100},
    "clock": {"rtc_pins": None, "open": None, "closed": None, "zone": None},
    "servos": {
        "kind": "none",
        "pins": [16, 18, 20],
        "power_pin": None,
        "min_us": 1000,
        "max_us": 2000,
        "speed_us_per_s": 3600,
        "pegs_us": [],
        "levels_us": [],
        "clear_us": None,
        "grip_open_us": None,
        "grip_closed_us": None,
    },
    # The board has no calendar, so the host notes when it wrote the config, and works out
    # `clock.open`, `clock.zone` and `clock.closed` as lists of numbers.
    "written": {
        "unix_s": 0,
        "open_minutes": [],
        "utc_offsets": [],
        "closed_days": [],
        "closed_yearly": [],
    },
}


def with_defaults(given: "Settings") -> "Settings":
    settings = {}
    for name, section in DEFAULTS.items():
        settings[name] = dict(section)
        settings[name].update(given.get(name, {}))
    return settings
