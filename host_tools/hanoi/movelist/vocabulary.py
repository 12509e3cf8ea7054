"""The few words that the reader knows. All other words it learns from the list itself."""

import re

_PEG_WORDS = (
    "left l links gauche source src start from origin initial begin beg first one",
    "middle mid m center centre mitte milieu auxiliary aux spare temp tmp helper via using buffer "
    "second two",
    "right r rechts droite destination dest dst des target goal end to final finish third three",
)
PEG_RANK = {word: rank for rank, words in enumerate(_PEG_WORDS) for word in words.split()}

FROM_WORDS = {"from", "source", "src", "von", "desde", "从"}
TO_WORDS = {"to", "onto", "target", "destination", "dest", "dst", "nach", "vers", "到", "至"}
DISK_WORDS = {"disk", "disc", "ring", "plate", "scheibe", "disque", "disco"}
SPARE_WORDS = {"using", "via", "with", "aux", "auxiliary", "spare"}
MOVING_WORDS = FROM_WORDS | TO_WORDS | DISK_WORDS | {"move", "moves", "moved", "moving", "put"}
LABEL_WORDS = FROM_WORDS | TO_WORDS | DISK_WORDS | {"move", "step", "number", "no", "peg", "rod"}
BACKWARD_ARROWS = "<←⟵⇐"
FORWARD_ARROWS = ">→⟶⇒➡"

_DISKS = "(?:" + "|".join(sorted(DISK_WORDS)) + ")s"
STATED_DISKS = re.compile(
    rf"\b(\d+)[\s-]*{_DISKS}\b|\b(?:{_DISKS}|n)\s*[:=?]\s*(\d+)\b", re.IGNORECASE
)
STATED_TARGET = re.compile(r"\bfrom\b.*?\bto\s+(?:(?:peg|rod|pole|tower)\s+)?(\w+)", re.IGNORECASE)
# A line with one of these is about the whole list, even if it names pegs.
HEADING = re.compile(
    rf"\b(hanoi|solv(e|ed|ing)|solution|total|minimum|elapsed|(all|of|[2-9]|\d\d) {_DISKS}"
    r"|\d+ (moves|steps)(?! from| to)|(moves|steps)\s*[:=])(?!\w)",
    re.IGNORECASE,
)
# The towers, printed like `A: [3, 2]`.
TOWERS = re.compile(r"(((peg|rod|tower) )?[abcxyz]\s*[:=]\s*\[[\d,\s]*\][\s,;|]*)+", re.IGNORECASE)


def are_usual_pegs(names: set[str]) -> bool:
    families = "abc", "xyz", "0123", "甲乙丙", PEG_RANK.keys() - {"from", "to"}
    return any(names <= set(family) for family in families)


def in_peg_order(names: set[str]) -> list[str] | None:
    """Names for A, B and C, if their order is plain. A short list may not mention them all."""
    if all(name.isdigit() for name in names):
        usual = ["0", "1", "2"] if "0" in names else ["1", "2", "3"]
    else:
        usual = ["x", "y", "z"] if names <= set("xyz") else ["a", "b", "c"]
    if names <= set(usual):
        return usual
    by_rank = {PEG_RANK.get(name): name for name in names}
    if None not in by_rank and len(by_rank) == len(names):
        return [by_rank.get(rank, "spare") for rank in range(3)]
    return None
