"""Loads rules when they are needed, and remembers which rules the board's owner has chosen."""

from ..defaults import RULE_NAMES
from .rules.classic import CLASSIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..defaults import Section
    from .rules import Rules


def load_rules(name: str) -> "Rules":
    """Load the rules with this name. This allocates. Rules other than the classic ones take RAM
    only while some object refers to them."""
    if name == "cyclic":
        from .rules.cyclic import CYCLIC

        return CYCLIC
    if name == "adjacent":
        from .rules.adjacent import ADJACENT

        return ADJACENT
    return CLASSIC


class Rulebook:
    """`chosen` is the rules that the board's owner has chosen. They come from the config or from
    the `rules` command. The command's choice is saved, and lasts until the config's `rules` is
    changed."""

    section = b"R"

    def __init__(self, puzzle_settings: "Section") -> None:
        self._configured = RULE_NAMES.index(puzzle_settings["rules"])
        # The menu runs with the heap locked, so the rules that it offers must be loaded by then.
        self.offered = [load_rules(name) for name in puzzle_settings["menu_rules"] or ()]
        self.chosen: Rules = CLASSIC
        self.config_changed = False  # whether the config names other rules than at the last save

    def named(self, name: str) -> "Rules":
        """Like `load_rules`, but it makes no second copy of rules that are already loaded."""
        for rules in [self.chosen] + self.offered:
            if rules.name == name:
                return rules
        return load_rules(name)

    def save(self) -> bytes:
        numbers = bytes([self._configured, self.chosen.number])
        return numbers if any(numbers) else b""

    def restore(self, data: bytes) -> None:
        configured_then, chosen = data or (CLASSIC.number, CLASSIC.number)
        self.config_changed = configured_then != self._configured
        self.chosen = self.named(RULE_NAMES[self._configured if self.config_changed else chosen])
