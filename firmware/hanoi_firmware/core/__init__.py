"""The puzzle, and the parts that every mode is built on. docs/design.md has the map."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    Fields = list[tuple[str, object]]  # the keys and values of a reply such as `status`


class RefusalError(Exception):
    """A serial command was refused, and nothing has changed. The text says why.

    Raising an error allocates memory, which the loop must not do. So a button press that cannot be
    obeyed is answered with a light effect instead.
    """
