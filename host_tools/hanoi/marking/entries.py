"""Says what one line is, taken by itself. reading.py then looks at where it stands."""

from typing import Literal, NamedTuple

from hanoi.marking import vocabulary as known
from hanoi.marking.line import Fields, Line
from hanoi.marking.wording import Notation

# listed:    a move in the list's own wording
# possible:  it could be a move, though it is worded in another way or a part of it is missing
# aside:     a title, a comment or a trace of a call; only doubts.py tries it as a move
# text:      it cannot be a move
Kind = Literal["listed", "possible", "aside", "text"]
_PROSE_WORDS = 3  # a line is prose if it has this many words that a move does not need


class Entry(NamedTuple):
    """What one line says. Pegs are A, B or C, whatever the list calls them, or "" if not given."""

    kind: Kind
    label: str = ""  # the disk's number or name, as the line gives it
    source: str = ""
    target: str = ""
    line: Line = Line("")  # not kept for a listed move, so that equal moves share one entry
    is_prose: bool = False
    is_linked: bool = True  # False if the line may only happen to have two pegs' names in it
    has_wording: bool = False  # whether the list's own wording is a part of the line

    @property
    def is_whole(self) -> bool:
        """Whether it says enough to be played."""
        return bool(self.target and (self.source or self.label))

    def could_be(self, other: "Entry") -> bool:
        """Whether the two can describe the same move."""
        labels = self.label, other.label
        pairs = [(self.source, other.source), (self.target, other.target)]
        pairs += [labels] * all(map(str.isdecimal, labels))
        return all(one == another for one, another in pairs if one and another)


def entries_of(line: Line, notation: Notation) -> list[Entry]:
    """Classifies a line, usually as one entry. If it seems to hold several moves that could not be
    separated, it gets an entry with no pegs for each of them."""
    pegs, wording = notation.pegs, notation.wordings[0]
    other_words = (line.other_words | line.context) - wording.words - pegs.peg_of.keys()
    is_prose = len(other_words) >= _PROSE_WORDS

    def entry(kind: Kind, move: Fields, is_linked: bool = True, is_within: bool = False) -> Entry:
        source, target = (pegs.peg_of.get(name, "") for name in move[1:])
        # A move from an unknown peg loses its label, or it would be played like "disk 1 to C".
        label = "" if move.source and not source else move.label.lstrip("0") or move.label[:1]
        if kind == "listed":
            return Entry(kind, label, source, target)
        return Entry(kind, label, source, target, line, is_prose, is_linked, is_within)

    mentions = line.mentions(pegs.peg_of.__contains__)
    move, subject = line.move_in_words(mentions)
    if known.PROGRAM.search(line.text):
        return [entry("text", Fields())]
    # Only the words after the disk's label count: "With 2 disks gone, move disk 3" moves one disk.
    moved = subject.rpartition(f"disk {move.label} ")[2]
    is_several = bool(known.COUNTED_DISKS.search(moved))
    # First: is the whole line in the list's wording?
    for one in sorted(notation.wordings, key=lambda one: one.example.marks != line.marks):
        if (whole := one.match(line)) and pegs.peg_of.keys() & set(whole[1:]):
            is_alike = line.is_heading == one.example.is_heading
            is_alike &= bool(one.words) or "{skip}" in one.parts or line.marks == one.example.marks
            if is_alike and pegs.peg_of.keys() >= set(whole[1:]) - {""}:
                return [entry("listed", whole)]
            return [entry("aside" if line.is_comment else "possible", whole, bool(one.words))]

    names = [line.tokens[at] for at in mentions if line.spellings[at] in pegs.names]
    are_numbers = pegs.names[0].isdecimal()
    is_title = known.TITLE & other_words or known.PILE.search(subject)
    is_title = is_title and not move.label and not known.PROMPT.search(line.text)
    has_two_disks = move.source and subject.count("disk ") > 1
    kind = "aside" if is_several or is_title or has_two_disks or line.is_comment else "possible"
    is_wordless = not other_words and not (are_numbers and wording.is_directed)
    if len(set(names)) < len(names) > 3 and is_wordless:
        return [entry("possible", Fields())] * (len(names) // 2)
    # Second: is the wording a part of the line?
    if inside := wording.search(line, pegs):
        part, has_words_before, has_words_after = inside
        part = part._replace(label=part.label or move.label)
        if not (has_words_before or line.is_heading or line.is_negated):
            # It is a move with a remark after it, as in "Move disk 1 from A to C, done".
            starts_alike = wording.words and line.shape[0] == wording.example.shape[0]
            is_sure = starts_alike and not is_prose and len(names) <= 2
            is_prose, kind = False, "listed" if is_sure else "possible"
        has_prompt = {*line.text} & {*"?:="} and (line.tokens[-1] in part or not are_numbers)
        is_linked = wording.is_directed or not other_words or bool(has_prompt)
        return [entry(kind, part, is_linked, not (has_words_before and has_words_after))]
    # Last: do its own words, or two pegs' names, make a move?
    if move.source or move.target or (move.label and known.MOVING.intersection(line.tokens)):
        is_trace = len(set(names)) > 2 and not move.label  # as in "from A to C using B"
        return [entry("aside" if is_trace else kind, move)]
    if len(names) == 2 and (move.label or not (are_numbers and other_words)):
        return [entry(kind, Fields(move.label, *names), is_wordless or bool(move.label))]
    return [entry("text", Fields())]
