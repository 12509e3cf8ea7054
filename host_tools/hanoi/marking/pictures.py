"""Rule 4: erases pictures of the towers, which many programs print between their moves.

A picture is three piles that hold each disk once. Three moves never pass for one, even with
numbered pegs, since they name some peg twice.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from hanoi.marking.pegs import are_usual

PILE = re.compile(r"\[[\d,\s]{0,300}\]")
_LONGEST_PICTURE = 1500


def _three_named(pile: str, between: str, before: str = r"\b", after: str = "") -> re.Pattern[str]:
    """Piles with names like A, `Peg 1` or stack0."""
    word = r"(?P<word>[^\W\d]{2,12}[ _]?|)"
    piles = (rf"(?P<name{at}>\w{{1,12}})['\"]? *(?P<pile{at}>{pile})" for at in range(3))
    return re.compile(before + word + f"{between}(?P=word)".join(piles) + after, re.MULTILINE)


_BARE_PILE = r"[:=|][\d \t,|-]{0,200}?(?:\(?(?i:empty)\)?)?"
_FORMS = (
    # A: [3, 2]  B: []  C: [1], on one line or three
    _three_named(rf"(?:[:=|]|->)?[ \t]*{PILE.pattern}", between=r"[^\w\[]{1,24}"),
    # A: 3 2  B:  C: 1, on one line or three
    _three_named(_BARE_PILE, between=r"\s[ \t]{0,24}", after=r"(?=\n)"),
    # [3, 2] [] [1]
    re.compile(r"[\s,|]{0,24}".join(f"(?P<pile{at}>{PILE.pattern})" for at in range(3))),
)
# The pegs' names, set wide apart under a drawing.
_DRAWING = re.compile(r"\| {4,}\|")
_CAPTION = re.compile(
    r"(?<=[|=*#_-]) *\n *(?:1 {4,}2 {4,}3|0 {4,}1 {4,}2|[^\W\d]+ {2,}[^\W\d]+ {2,}[^\W\d]+) *(?=\n)"
)


def erase(text: str) -> str:
    """Line ends are kept, so that lines keep their numbers."""
    for form in _FORMS:
        text = _erase_form(form, text)
    return _CAPTION.sub("\n", text) if _DRAWING.search(text) else text


def erase_throughout(chunks: Iterable[str]) -> Iterator[str]:
    """The end of each chunk is held back, since a picture may go on in the next."""
    held = ""
    for chunk in chain(chunks, ["\n"]):
        text = erase(held + chunk)
        cut = max(len(text) - _LONGEST_PICTURE, 0)
        cut = text.rfind("\n", 0, cut) + 1 or cut
        yield text[:cut]
        held = text[cut:]
    yield held


def _erase_form(form: re.Pattern[str], text: str) -> str:
    kept, kept_to, at = [], 0, 0
    while match := form.search(text, at):
        at = match.start() + 1
        if _is_picture(match):
            kept += text[kept_to : match.start()], " " + "\n" * match[0].count("\n")
            kept_to = at = match.end()
    return "".join(kept) + text[kept_to:]


def _is_picture(match: re.Match[str]) -> bool:
    piles = " ".join(match.group("pile0", "pile1", "pile2"))
    disks = sorted(int(disk) for disk in re.findall(r"[1-9]\d*", piles))  # 0 is an empty place
    steps = {larger - smaller for smaller, larger in pairwise(disks)}
    if not disks or len(steps) > 1 or 0 in steps:
        return False
    if "word" not in match.re.groupindex:
        return True
    names = [name.lower() for name in match.group("name0", "name1", "name2")]
    if any(map(str.isdecimal, names)):
        return "".join(names) in ("012", "123")
    return len(set(names)) == 3 and (are_usual(names) or "[" in piles)
