"""Rule 1: one guess at which columns are the pegs, its score, and the wording that it gives."""

from dataclasses import dataclass
from functools import cached_property

from hanoi.marking import vocabulary as known
from hanoi.marking.inferring.columns import Role, Table
from hanoi.marking.inferring.likeness import Pair, legal_opening, rhythm
from hanoi.marking.notation import Wording, direction
from hanoi.marking.pegs import are_usual
from hanoi.marking.text import UnclearError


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
        if table.is_labelled(last, frozenset({"from"})):
            return -1
        between = range(first + 1, last)
        has_number = table.is_number(last) and any(map(table.is_number, between))
        has_target = any(not table.words[at] and table.is_labelled(at, known.TO) for at in between)
        if has_number or has_target:
            return 0  # the words between may be about that column
        return direction(table.words, table.rows[-1].gaps, first, last)

    @cached_property
    def moves(self) -> list[Pair]:
        return _reversed(self.pairs) if self.direction < 0 else self.pairs

    # How good the guess is

    @cached_property
    def legal(self) -> int:
        return max(legal_opening(self.pairs), legal_opening(_reversed(self.pairs)))

    @cached_property
    def rows_like_hanoi(self) -> int:
        return max(self.legal, rhythm(self.pairs, self.names))

    @cached_property
    def score(self) -> float:
        """Roughly, the rows that play like Hanoi. Among a few rows, the words count for more."""
        is_heading = bool(known.SEVERAL_DISKS.search(self.table.rows[0].text))
        hints = bool(self.direction) + are_usual(self.names) / 2 - 2 * is_heading
        hints += self.rows >= 7 and self._has_disk
        hints -= self.rows >= 3 and self.table.counts(self.first)
        return self.rows_like_hanoi + hints * min(self.rows, 3)

    @property
    def rank(self) -> tuple[float, bool, bool, int, int]:
        """Between equals, pegs are letters, with the disk beside them, at the end of the line."""
        are_letters = not self.table.is_number(self.last)
        return self.score, are_letters, self._has_disk, self.last, self.first

    @property
    def _has_disk(self) -> bool:
        return "disk" in self._roles.values()

    @property
    def is_convincing(self) -> bool:
        return (self.rows >= 3 and bool(self.direction)) or self.legal == self.rows >= 7

    # The wording that follows from it

    @property
    def other_columns(self) -> list[int]:
        return [at for at in range(len(self.table.usual)) if at not in (self.first, self.last)]

    @property
    def words(self) -> set[str]:
        """Those that are not pegs or numbers, and are the same in every row."""
        fixed = (self.table.usual[at] for at in self.other_columns if not self.table.varies(at))
        return set(filter(str.isalpha, fixed))

    @cached_property
    def _roles(self) -> dict[int, Role]:
        if self.first_is_disk:
            return {self.first: "disk"}
        return {at: self.table.role(at, self.moves) for at in self.other_columns}

    def spellings(self) -> list[str]:
        """The pegs' names, in the list's own letter case."""
        rows = self.table.rows
        spelling = {row.tokens[at]: row.spellings[at] for row in rows for at in self.peg_columns}
        return [spelling[name] for name in sorted(self.names)]

    def wording(self) -> Wording:
        self._require_clear_columns()
        self._require_direction()
        parts = [self._part(at) for at in range(len(self.table.usual))]
        ends = ("{to}", "{from}") if self.direction < 0 else ("{from}", "{to}")
        parts[self.first], parts[self.last] = ends
        if disks := [at for at, role in self._roles.items() if role == "disk"]:
            called_so = [at for at in disks if self.table.is_labelled(at, known.DISK)]
            parts[(called_so or disks)[-1]] = "{disk}"
        return Wording(tuple(parts), tuple(self.table.rows[-1].gaps[1:-1]))

    def doubt_if_right(self) -> UnclearError | None:
        """Why a right answer may only be a lucky choice of columns."""
        row = self.table.rows[-1]
        says_it_moves = self.words & (known.MOVING | known.DISK) and self.words <= known.MOVE_WORDS
        if self.rows == 1 and self.words and not says_it_moves:
            return row.unclear("one line could be prose. If it is a move, give --pattern.")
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

    def _require_clear_columns(self) -> None:
        """In three moves such as `1 1 2`, any two columns may happen to play well. And a column of
        1, 2, 1 may be the disk in a right answer, as well as a peg in a wrong one."""
        table = self.table
        rivals = [at for at in self.other_columns if table.is_number(at) and not table.counts(at)]
        is_within_arrow = "-" in table.rows[0].gaps[self.first]  # 1 --2--> 3
        is_marked = self.direction and not is_within_arrow
        may_be_chance = rivals and table.is_number(self.last) and not is_marked
        may_be_the_disk = not (
            self.first_is_disk or self.words & (known.FROM | known.DISK)
        ) and any("".join(table.columns[at]) in ("121", "010") for at in self.peg_columns)
        if self.rows <= 3 and (may_be_chance or may_be_the_disk):
            raise table.rows[0].unclear(
                "too few moves to tell which numbers are pegs. Give --pattern."
            )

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
