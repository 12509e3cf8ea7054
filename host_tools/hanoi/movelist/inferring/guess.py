"""One guess at which columns of a table are the pegs: how good it is, and the wording it gives."""

from dataclasses import dataclass
from functools import cached_property

from hanoi.movelist import vocabulary as known
from hanoi.movelist.inferring.columns import Role, Table
from hanoi.movelist.inferring.likeness import Pair, behaves_like_disks, legal_opening, rhythm
from hanoi.movelist.notation import Wording, direction
from hanoi.movelist.pegs import are_usual
from hanoi.movelist.text import UnclearError

_MOSTLY = 0.6
_MOST_STRANGE_WORDS = 6


@dataclass(frozen=True)
class Guess:
    """Two columns. Both are pegs, or one is the disk and the other is where it goes."""

    table: Table
    first: int
    last: int
    names: frozenset[str]  # of the pegs
    first_is_disk: bool = False

    @property
    def rows(self) -> int:
        return len(self.table.rows)

    @property
    def peg_columns(self) -> tuple[int, ...]:
        return (self.last,) if self.first_is_disk else (self.first, self.last)

    @cached_property
    def pairs(self) -> list[Pair]:
        """Each row's pegs, in the order in which they are written."""
        firsts, lasts = self.table.columns[self.first], self.table.columns[self.last]
        if not self.first_is_disk:
            return list(zip(firsts, lasts, strict=True))
        start = "".join(self.names.difference(lasts[:2]))  # the first two moves leave it
        whereabouts, pairs = {}, []
        for disk, target in zip(firsts, lasts, strict=True):
            pairs.append((whereabouts.get(disk, start), target))
            whereabouts[disk] = target
        return pairs

    @cached_property
    def direction(self) -> int:
        """1 if the text says that the source is first, -1 the target, and 0 if it does not say."""
        table, first, last = self.table, self.first, self.last
        if table.header:
            if table.is_labelled(last, known.TO) and not table.is_labelled(first, known.TO):
                return 1
            return -(table.is_labelled(first, known.TO) and table.is_labelled(last, known.FROM))
        if table.is_number(last) and any(map(table.is_number, range(first + 1, last))):
            return 0  # the words between may be about another number
        return direction(table.words, table.rows[-1].gaps, first, last)

    @property
    def says_from(self) -> bool:
        return any(self.table.is_labelled(at, known.FROM) for at in self.peg_columns)

    @cached_property
    def moves(self) -> list[Pair]:
        return _reversed(self.pairs) if self.direction < 0 else self.pairs

    # How good the guess is

    @cached_property
    def legal(self) -> int:
        return max(legal_opening(self.pairs), legal_opening(_reversed(self.pairs)))

    @cached_property
    def playing_well(self) -> int:
        return max(self.legal, rhythm(self.pairs, self.names))

    @cached_property
    def score(self) -> float:
        """Roughly, the rows that play like Hanoi. Among a few rows, the words count for more."""
        is_heading = bool(known.SEVERAL_DISKS.search(self.table.rows[0].text))
        hints = bool(self.direction) + are_usual(self.names) / 2 - 2 * is_heading
        hints += self.rows >= 7 and self._has_disk
        hints -= self.rows >= 3 and self._counts(self.first)
        return (self.legal + 3 * self.playing_well) / 4 + hints * min(self.rows, 3)

    @property
    def rank(self) -> tuple[float, bool, bool, int, int]:
        """Between equals, pegs are letters, with the disk beside them, at the end of the line."""
        are_letters = not self.table.is_number(self.last)
        return self.score, are_letters, self._has_disk, self.last, self.first

    @property
    def _has_disk(self) -> bool:
        return "disk" in self._roles.values()

    @property
    def is_flawless(self) -> bool:
        """A legal game, as long as a shortest solution."""
        return legal_opening(self.moves) == self.rows >= 3 and self.rows & (self.rows + 1) == 0

    @property
    def is_convincing(self) -> bool:
        return (self.rows >= 3 and bool(self.direction)) or self.legal == self.rows >= 7

    def is_plausible(self, other_lines: int) -> bool:
        """Whether there is reason to call these moves, rather than give no verdict."""
        if self.rows < 3 and not self._is_plain():
            return False
        if self.first_is_disk:
            return self._is_plausible_destination() and not self._pegs_left_over()
        return self._is_plausible_pair(other_lines) and not self._names_more_than_a_move()

    def _is_plain(self) -> bool:
        """Any prose may have two words with "to" between them, so a line or two must be plainer."""
        words = {self.table.usual[at] for at in self._other_columns if not self.table.is_number(at)}
        strange_words = len(words - known.COLUMN_NAMES - known.MOVING)
        if words & known.DISK and self.direction:
            return strange_words <= _MOST_STRANGE_WORDS
        are_capitals = all(len(name) == 1 and name.isupper() for name in self.spellings())
        clues = are_capitals + bool(self.direction) + (self.rows > 1)
        allowed = _MOST_STRANGE_WORDS if clues >= 2 else 0
        return len(self.names) > 1 and are_usual(self.names) and strange_words <= allowed

    def _is_plausible_pair(self, other_lines: int) -> bool:
        is_called_disk = self.table.is_labelled(self.first, known.DISK)
        if is_called_disk and self.table.is_number(self.first) and self.rows < 7:
            return False  # `disk 1 to 3` takes a long game to prove that 1 is a peg
        says_from, is_usual = self.says_from, are_usual(self.names)
        if self.direction and is_usual and (says_from or not self.table.is_number(self.last)):
            return True
        sound_rows = sum(len(self.names.intersection(pair)) == 2 for pair in self.pairs)
        look_like_pegs = is_usual or self._uses_three_pegs() or (says_from and self.direction)
        if sound_rows < _MOSTLY * self.rows or not look_like_pegs:
            return False
        plays_well = self.rows >= 3 and self.playing_well >= _MOSTLY * self.rows
        if plays_well or (self.direction and not known.DISK.isdisjoint(self.table.usual)):
            return True
        is_all_there_is = self.rows >= _MOSTLY * other_lines
        if is_usual:
            return bool(self.direction) or is_all_there_is
        return is_all_there_is and not self._other_columns

    def _is_plausible_destination(self) -> bool:
        is_sideways = self.names <= {"left", "right", "l", "r"}  # which way, and not to which peg
        if is_sideways or self.direction < 0:
            return False
        is_perfect = legal_opening(self.pairs) == self.rows
        if self.table.is_labelled(self.first, known.DISK) and self.direction > 0:
            are_disks = self.table.is_number(self.first) or self.table.varies(self.first)
            return are_disks and (are_usual(self.names) or self._uses_three_pegs())
        if self.table.is_number(self.first) == self.table.is_number(self.last):
            return is_perfect and self.rows >= 7  # `1 to 3` is more likely to be two pegs
        is_shown = self.rows >= 3 and (self.direction > 0 or is_perfect)
        return is_shown and not self._counts(self.first) and are_usual(self.names)

    def _uses_three_pegs(self) -> bool:
        vary = all(map(self.table.varies, self.peg_columns))
        return self.rows >= 3 and len(self.names) == 3 and vary

    def _counts(self, column: int) -> bool:
        return self.table.is_number(column) and self.table.counts(column)

    def _names_more_than_a_move(self) -> bool:
        """As when a line holds several moves, or a call such as `hanoi(3, A, C, B)`."""
        left_over = self._pegs_left_over()
        if len(left_over) != 1 or self.direction:
            return len(left_over) > 1
        tokens = self.table.columns[left_over[0]]
        is_spare = all(token not in pair for token, pair in zip(tokens, self.pairs, strict=True))
        return is_spare or not self.table.is_number(left_over[0])

    def _pegs_left_over(self) -> list[int]:
        """Other columns that hold pegs, and have no better explanation."""
        return [at for at in self._other_columns if self._holds_pegs(at)]

    def _holds_pegs(self, column: int) -> bool:
        table, tokens = self.table, self.table.columns[column]
        if table.is_labelled(column, known.VIA | known.DISK) or self._counts(column):
            return False
        if self.rows < 3:
            is_article = table.rows[-1].spellings[column] == "a"
            return table.usual[column] in self.names | set("bcxyz") and not is_article
        is_echo = any(tokens == table.columns[at] for at in self.peg_columns)  # "so C has 2"
        is_disk = table.is_number(column) and behaves_like_disks(tokens, self.pairs)
        are_pegs = self.names.issuperset(tokens) or are_usual(self.names.union(tokens))
        return table.varies(column) and are_pegs and not (is_echo or is_disk)

    # The wording that follows from it

    @property
    def _other_columns(self) -> list[int]:
        return [at for at in range(len(self.table.usual)) if at not in (self.first, self.last)]

    @cached_property
    def _roles(self) -> dict[int, Role]:
        if self.first_is_disk:
            return {self.first: "disk"}
        return {at: self.table.role(at, self.moves) for at in self._other_columns}

    def spellings(self) -> list[str]:
        """The pegs' names, in the list's own letter case."""
        rows = self.table.rows
        spelling = {row.tokens[at]: row.spellings[at] for row in rows for at in self.peg_columns}
        return [spelling[name] for name in sorted(self.names)]

    def wording(self) -> Wording:
        self._require_direction()
        parts = [self._part(at) for at in range(len(self.table.usual))]
        ends = ("{to}", "{from}") if self.direction < 0 else ("{from}", "{to}")
        parts[self.first], parts[self.last] = ends
        if disks := [at for at, role in self._roles.items() if role == "disk"]:
            called_so = [at for at in disks if self.table.is_labelled(at, known.DISK)]
            parts[(called_so or disks)[-1]] = "{disk}"
        return Wording(tuple(parts), tuple(self.table.rows[-1].gaps[1:-1]))

    def doubt(self) -> UnclearError | None:
        """Why a right answer may only be a lucky choice of columns."""
        table, row = self.table, self.table.rows[-1]
        are_apart = any(map(table.is_number, range(self.first + 1, self.last)))
        if self.rows < 7 and are_apart and table.is_number(self.last) and not self.direction:
            return row.unclear("too few moves to tell which numbers are pegs. Give --pattern.")
        unsure = [at for at, role in self._roles.items() if role == "unsure"]
        if not unsure or self._has_disk:
            return None
        return row.unclear(
            f"the pegs are right, but if '{row.spellings[unsure[0]][:20]}' is meant for the "
            "disk, then the list names its disks wrongly. Say what it is with --pattern."
        )

    def _part(self, column: int) -> str:
        tokens, usual = self.table.columns[column], self.table.usual[column]
        if usual[0].isdecimal():
            return "{step}" if usual.isdecimal() else "{time}"
        is_free = self.names.issuperset(tokens) or len(set(tokens)) > max(2, len(tokens) / 2)
        return "{skip}" if self.table.varies(column) and is_free else usual

    def _require_direction(self) -> None:
        row = self.table.rows[0]
        marks = set("".join(row.gaps[self.first + 1 : self.last + 1]))
        is_two_way = "↔" in marks or ({"<", ">"} <= marks and not self.direction)
        if is_two_way or "between" in row.tokens:
            raise row.unclear("this does not say which way the disk goes. Print that.")
        works_backward_only = legal_opening(self.pairs) < self.legal == self.rows
        if works_backward_only and self.rows >= 3 and not self.direction:
            raise row.unclear(
                "these moves work only if the target is first. Either source and target are "
                "swapped in each line, or that is the notation. Say which is first with --pattern."
            )


def _reversed(pairs: list[Pair]) -> list[Pair]:
    return [(second, first) for first, second in pairs]
