"""One line as tokens (words, numbers and arrows), and what its own words say about each."""

import html
import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from hanoi.marking import vocabulary as known
from hanoi.marking.text import SEPARATORS

TIME = "⏱"  # the token for any time, date or decimal
_TIME = r"\d{4}-\d\d-\d\d|\d+:\d\d:\d\d(?:[.,]\d+)?|\d+\.\d++(?:e-?\d+)?(?![->]+\d)"
# Chinese, Japanese and Korean put no spaces round a name, so each of their characters is a token.
_SPACELESS = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_COLOURED = "⚪⚫⬛⬜🔴🔵🟠🟡🟢🟣🟤🟥🟦🟧🟨🟩🟪🟫"  # circles and squares, which some programs print for disks
_LETTER = rf"[^\W\d_{_SPACELESS}]"
_TOKEN = re.compile(
    rf"(\d+|[→←↔{TIME}{_SPACELESS}{_COLOURED}]"
    # A word ends where its letters do, or where a new one plainly starts: AC, AtoC, pegA, AMove.
    r"|(?<![^\W\d])[A-DLMRXYZ](?=[A-DLMRXYZ]\b)|\b[abc](?=[abc]\b)|[A-Z](?=[A-Z][a-z]{2}|to[A-Z]|from)"
    rf"|{_LETTER}+?(?:(?<=[a-z])(?=[A-Z])|(?!{_LETTER})))"
)
# What is removed from a line before it is read.
_DECORATION = re.compile(
    r"\x1b\[[\d;?]*[A-Za-z]"  # colour codes
    r"|</?(?:[biup]|li|[ou]l|t[dhr]|em|strong|code|pre|div|span)\b[^<>-]*>|\\(?:text|math)\w*"
    r'|\[1\] (?=")|^[\s>]+'  # what R prints before text, and the > of a quoted line
    r"|(?<=\d)(?:st|nd|rd|th)\b|\b[TP](?=\d\b)"  # 1st is 1, and the tower T1 is 1
    r"|(?:(?<=second)|(?<=third))[ -](?=smallest|largest)"  # so that "second largest" is one token
)
_SYMBOLS = re.compile(
    rf"({_TIME})|(<[-=]++>|⟷)|(<[-=]+|[⟵⇐⬅])"
    r"|((?<![-=–—~])[-=–—~]*+>+|[⟶⇒⟹➡➔➜⇨►▶]|\\(?:to|(?:long)?[rR]ightarrow)\b)"
)
_PILE = r"(?:\b\w+(?: \w)?[\"']?\s*[:=]?\s*)?[\[(][\d, ]*[\])]"
_PILES = re.compile(rf"{_PILE}(?:[\s,;|\"']*{_PILE}){{2,3}}")
# A picture's row for one tower or more, such as "A: 3 2", "Peg 1: 3 2" or "3   |   1".
_TOWER = rf"(?:(?:{'|'.join(sorted(known.PEG))}) ?\w|[A-DXYZ])\s*"
_PILE_ROW = re.compile(
    rf"\W*+{_TOWER}[:|=]>?[\d\s,|\[\]]*+(?:{_TOWER}[:=][\d\s,|\[\]]*+)*"
    r"|(?=.*\|)(?:\d+|\|)(?:  +(?:\d+|\|)){2}",
    re.IGNORECASE,
)
_BARE_PILES = re.compile(r"\bA ?[:=][-\d ,|]*+B ?[:=][-\d ,|]*+C ?[:=][-\d ,]*+")  # A: 3 2 B: C: 1
_LONGEST_REPEAT = 14  # tokens
_DISK_NAMES = frozenset((*known.SIZES, *known.NUMBERS, *_COLOURED))


def is_name(token: str) -> bool:
    """Whether a token could be the name of a peg, in any list."""
    is_letter = len(token) == 1 and token.isalpha() and token < "\u3040"
    return token.isdecimal() or is_letter or token in known.PEG_NAMES


class Fields(NamedTuple):
    """A move as a line writes it. What the line leaves out is ""."""

    label: str = ""  # the disk's number or name
    source: str = ""
    target: str = ""


class Line:
    """A line of text, or the part of one that holds a single move."""

    def __init__(self, text: str, context: frozenset[str] = frozenset()) -> None:
        self.text = text.strip()
        self.context = context  # the other words of the line that this was cut from
        pieces = _TOKEN.split(self.text)
        self.spellings, self.gaps = pieces[1::2], pieces[::2]  # a gap comes before each token
        self.tokens = [token.lower() for token in self.spellings]
        self.joined = " ".join(self.tokens)
        self.is_comment = self.text.startswith(("# ", "##", "//"))
        self.is_heading = self.is_comment or self.text.rstrip("*_ ").endswith(":")
        self.is_heading |= self.text.startswith("**") and self.text.endswith("**")

    @cached_property
    def marks(self) -> tuple[str, ...]:
        """The punctuation between its tokens."""
        return tuple("".join(gap.split()) for gap in self.gaps[1:-1])

    @cached_property
    def shape(self) -> tuple[str, ...]:
        """Its tokens, with a placeholder for each that could be a disk or a peg."""
        return tuple(
            "#" if token.isdecimal() else "*" if is_name(token) or token in _DISK_NAMES else token
            for token in self.tokens
        )

    @cached_property
    def other_words(self) -> frozenset[str]:
        """The words that a plainly worded move would not have."""
        return frozenset(filter(str.isalpha, self.shape)) - known.PLAIN

    @property
    def is_quoting(self) -> bool:
        """Whether it says that it gives an example."""
        return not known.QUOTING.isdisjoint([*self.tokens, *self.context])

    @property
    def is_negated(self) -> bool:
        """Whether it has a word such as "not", and so may be about a move that was never made."""
        return bool(known.NEGATION.search(self.text))

    @cached_property
    def roles(self) -> list[str]:
        """For each token, what the words beside it say it is: "disk", "count", a peg that is
        "from", "to", "on" or "via", a mere "word", or "" if they do not say."""
        return [self._role(at) for at in range(len(self.tokens))]

    def _role(self, at: int) -> str:
        token, following = self.tokens[at], "".join(self.tokens[at + 1 : at + 2])
        before = [*reversed(self.tokens[max(at - 5, 0) : at]), ""]  # the nearest first
        named = next(word for word in before if word not in known.DISK_FILLERS)
        mark = self.gaps[at + 1].strip()
        if (token.isdecimal() or token in known.NUMBERS) and named in known.DISK:
            return "disk"
        is_quantity = before[0] in known.QUANTITIES and named not in known.PEG
        is_quantity |= self.gaps[at] == "/" and mark.startswith(("]", ")", ":"))  # 7, in [3/7]
        if token.isdecimal() and (is_quantity or (following in known.UNITS and not mark)):
            return "count"
        if following in known.DISK and token in known.SIZES:
            return "disk"
        if following in known.DISK and token == "a" and (at == 0 or self.spellings[at] == "a"):
            return "word"
        # In "from source B", "source B" and "source: left", the peg is not called "source".
        is_key = before[0] in known.ROLE_OF_MARKER or len(following) == 1 or {*mark} & {*":="}
        if (
            token in known.ROLE_OF_NOUN
            and is_name(following)
            and is_key
            and mark[:1] not in {*"([,"}
        ):
            return "word"
        role = ""
        for word in before:
            if word in known.ROLE_OF_MARKER:
                is_past = word == "on" and "was" in before[:2]
                return "from" if is_past else known.ROLE_OF_MARKER[word]
            if word in known.ROLE_OF_NOUN and token not in known.ROLE_OF_NOUN:
                role = known.ROLE_OF_NOUN[word]
            elif word not in known.PEG:
                break
        return role

    def mentions(self, is_peg: Callable[[str], bool]) -> list[int]:
        """The places of the tokens that name pegs."""
        places = [at for at, token in enumerate(self.tokens) if is_peg(token)]
        return [at for at in places if self.roles[at] not in ("disk", "count", "word")]

    def ends(self, mentions: Sequence[int]) -> tuple[int | None, int | None]:
        """Which of these pegs its words or arrows make the source, and which the target."""
        first = {self.roles[at]: at for at in reversed(mentions)}
        source, target = first.get("from"), first.get("to")
        if target is None and (source is not None or known.MOVING.intersection(self.tokens)):
            target = first.get("on")
        marked = target if source is None else source
        if marked is None or None not in (source, target):
            return source, target
        # Only one end is marked, as in "A to C". The other is the peg that stands next to it.
        is_number = self.tokens[marked].isdecimal()
        others = [at for at in mentions if at != marked and self.roles[at] in ("", "on")]
        others = [at for at in others if self.tokens[at].isdecimal() == is_number]
        before = max((at for at in others if at < marked), default=None)
        if source is None:
            return before, target
        return source, next((at for at in others if at > source), before)

    @cached_property
    def names(self) -> list[int]:
        return self.mentions(is_name)

    @cached_property
    def linked_names(self) -> list[str]:
        """The two names that its words or arrows link, before the list's pegs are known."""
        ends = self.ends(self.names)
        return [] if None in ends else [self.spellings[at] for at in ends if at is not None]

    def move_in_words(self, mentions: list[int]) -> tuple[Fields, str]:
        """Returns as much of a move as the line's words and arrows give, and the line's tokens
        before the target. Those tokens are where it says which disk or disks it moves."""
        source, target = self.ends(mentions)
        if None in (source, target) and self.linked_names:  # it links an unknown peg, like D
            source, target = self.ends(self.names)
        elif target is None and mentions and known.TO & set(self.tokens[mentions[-1] + 1 :][:1]):
            source = mentions[-1]  # a move that was cut short, such as "C ->"
        disks = [at for at, role in enumerate(self.roles) if role == "disk"]
        disk = max((at for at in disks if at < (target or 0)), default=min(disks, default=None))
        fields = ("" if at is None else self.tokens[at] for at in (disk, source, target))
        return Fields(*fields), " ".join(self.tokens[:target]) + " "

    def cut_at(self, places: list[int]) -> "list[Line]":
        """The text before the first of these tokens, and the part that starts at each of them."""
        texts = [text for pair in zip(self.spellings, self.gaps[1:], strict=True) for text in pair]
        parts = (texts[2 * start : 2 * end - 1] for start, end in pairwise([*places, len(texts)]))
        return [Line("".join(part)) for part in (texts[: 2 * places[0]], *parts) if part]


@lru_cache(maxsize=4096)
def lines_in(text: str) -> list[Line]:
    """A line of a file, without markup or pictures of the towers. It is cut up if it holds
    several moves."""
    text = _DECORATION.sub("", html.unescape(text.strip()).replace("<br>", "; "))
    text = _BARE_PILES.sub(" ", _PILES.sub(_erase_picture, text))
    if _PILE_ROW.fullmatch(text):
        return []
    line = Line(_SYMBOLS.sub(lambda symbol: f" {TIME}↔←→"[symbol.lastindex or 0], text))
    parts = _cut(line)
    return parts if len(parts) == 1 else [Line(part.text, line.other_words) for part in parts]


def _erase_picture(piles: re.Match[str]) -> str:
    """Erases `[3, 2] [] [1]`, where no number repeats, but keeps moves like `(1,3) (1,2) (3,2)`."""
    disks = re.findall(r"[1-9]\d*", " ".join(re.findall(r"[\[(][\d, ]*[\])]", piles[0])))
    return " " if len(disks) == len(set(disks)) else piles[0]


def _cut(line: Line) -> list[Line]:
    """Cuts a line where it repeats itself, or else between clauses that each link two pegs."""
    if sum(token in ("#", "*") for token in line.shape) < 4:
        return [line]
    if starts := _repeats(line):
        return line.cut_at(starts)
    for separator in SEPARATORS:
        parts = [part for part in map(Line, separator.split(line.text)) if part.tokens]
        if sum(bool(part.linked_names) for part in parts) < 2:
            continue
        cut, carried = [], ""
        for part in parts:
            if part.other_words or part.linked_names:
                cut += _cut(Line(f"{carried} {part.text}") if carried else part)
                carried = ""
            else:  # a step's number or a disk, which belongs to the next move
                carried += f" {part.text}"
        return cut + [Line(carried)] * bool(carried)
    return [line]


def _repeats(line: Line) -> list[int]:
    """Where each move starts and the last one ends, if the line repeats one pattern of tokens and
    punctuation, as "A-C / A-B / C-B" does."""
    shape = line.shape
    keys = list(zip(shape, (gap.strip() or gap[:1] for gap in line.gaps[1:]), strict=True))
    for size in range(2, min(_LONGEST_REPEAT, (len(keys) + 1) // 2) + 1):
        same = "".join("=" if a == b else " " for a, b in zip(keys, keys[size:], strict=False))
        if not (run := max(re.finditer("=+", same), key=lambda run: len(run[0]), default=None)):
            continue
        start, end = run.start(), run.end() + size
        end += shape[end : end + 1] == (shape[end - size],)  # no separator follows the last move
        unit = shape[start : start + size]
        count = (end - start + (unit[-1] not in "#*")) // size
        names = [line.tokens[at] for at in line.names if start <= at < end]
        if len(names) < max(len(line.names) - (3 if count > 2 else 0), 2 * count) or count < 2:
            continue
        if "*" not in unit and len(set(keys[start : end - 1])) == 1:
            return []  # nothing shows where one move ends in "1 3 1 2"
        # Moves have pegs in common, whereas a picture such as "3 2 | 4 1" names each disk once.
        if max(unit.count("*"), unit.count("#")) > 1 and len(set(names)) < len(names):
            return [start + size * move for move in range(count + 1)]
    return []
