"""The puzzle, and the parts that every mode is built on. docs/design.md has the map."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    Fields = list[tuple[str, object]]  # what a part reports, as the keys and values of a reply


class RefusalError(Exception):
    """A command is not carried out, and nothing has changed. The text says why.

    Raising allocates, so only commands raise it. A button that cannot be obeyed gets an effect.
    """
