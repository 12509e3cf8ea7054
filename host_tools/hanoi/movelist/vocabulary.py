"""The few words that the reader knows. All other words it learns from the list itself."""

_PEG_WORDS = (
    "left l links gauche source src start from origin initial begin beg first",
    "middle mid m center centre mitte milieu auxiliary aux spare temp tmp helper via using buffer "
    "second",
    "right r rechts droite destination dest dst des target goal end to final third",
)
PEG_RANK = {word: rank for rank, words in enumerate(_PEG_WORDS) for word in words.split()}

FROM_WORDS = {"from", "source", "src", "von", "desde", "从"}
TO_WORDS = {"to", "onto", "target", "destination", "dest", "dst", "nach", "vers", "到", "至"}
DISK_WORDS = {"disk", "disc", "ring", "plate", "scheibe", "disque", "disco"}
PLURAL_DISK_WORDS = {word + "s" for word in DISK_WORDS}
# A line outside the list with one of these is about the list, even if it names pegs.
HEADING_WORDS = PLURAL_DISK_WORDS | {"hanoi", "moves", "steps", "solution", "solving", "solved"}
LABEL_WORDS = FROM_WORDS | TO_WORDS | DISK_WORDS | {"move", "step", "number", "no", "peg", "rod"}
BACKWARD_ARROWS = "<←⟵⇐"
FORWARD_ARROWS = ">→⟶⇒➡"


def are_usual_pegs(names: set[str]) -> bool:
    families = "abc", "xyz", "0123", "甲乙丙", PEG_RANK.keys() - {"from", "to"}
    return any(names <= set(family) for family in families)


def in_peg_order(names: set[str]) -> list[str]:
    """Three names for A, B and C. A short list may not mention them all."""
    if all(name.isdigit() for name in names):
        usual = ["0", "1", "2"] if "0" in names else ["1", "2", "3"]
    else:
        usual = ["x", "y", "z"] if names <= set("xyz") else ["a", "b", "c"]
    if names <= set(usual):
        return usual
    by_rank = {PEG_RANK.get(name): name for name in names}
    if None not in by_rank and len(by_rank) == len(names):
        return [by_rank.get(rank, "spare") for rank in range(3)]
    return [*sorted(names), "spare", "other"][:3]
