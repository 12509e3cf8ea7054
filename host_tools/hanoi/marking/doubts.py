"""The reasons to give no verdict on a game that has been played.

"Right" stands if every line that could be a move is accounted for. "Wrong" stands if no fair
reading is right. A fair reading plays every move that is in the list's own wording. It may play or
leave out any other line that could be a move, and fill in what such a line leaves unsaid. It may
also start and stop at any gap in the list.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise, product

from hanoi.errors import Change
from hanoi.marking import remarks
from hanoi.marking import vocabulary as known
from hanoi.marking.entries import Entry
from hanoi.marking.game import Game, play
from hanoi.marking.reading import PLAYED
from hanoi.marking.report import Given
from hanoi.marking.text import UnclearError
from hanoi.puzzle import reference
from hanoi.puzzle.moves import PEGS, counted
from hanoi.puzzle.rules import RULES, IllegalMoveError, Towers

_MOST_STATES = 100_000  # after so much work the search gives up, and there is no verdict
_MOST_IN_PROSE = 5000  # moves
_SETTLE = "Settle it with {}."
State = tuple[str, int]  # a position, and how many moves have been made


def first_doubt(answer: Game, whole: Game, given: Given, text: str) -> UnclearError | None:
    """Why the answer gets no verdict, or None if its verdict stands.

    `whole` is the game of all the text's moves, and `answer` is the same or a part of it.
    """
    if answer.is_right:
        return next(_doubts_of_right(answer, given, text), None)
    if replace(answer, labels_fit=False).is_right:  # its only fault is that it names a wrong disk
        place = next(islice(answer.reading.places(), answer.outcome.made, None))
        line = answer.listing.entries[answer.reading.codes[place]].line
        return _doubt_at(answer, place) if line.roles.count("disk") > 1 else None
    wording = whole.listing.notation.wordings[0]
    if wording.disk_share == 1 and "{disk}" in wording.parts and not wording.is_directed:
        remedy = Change("pattern", "", "Say what each one is with {}.")
        return UnclearError("Its lines have several numbers that could be disks or pegs.", remedy)
    texts = (entry for entry in map(whole.listing.entries.get, whole.listing.codes[:9999]) if entry)
    lines = (entry.line for entry in texts if entry.kind == "text")
    # Each digit counts, since 113 may be a disk and two pegs.
    names = (line.tokens[at] for line in lines for at in line.names)
    unread = sum(len(name) if name.isdecimal() else 1 for name in names)
    if len(whole.moves) < max(whole.shortest // 2, 2) and unread >= max(whole.shortest, 6):
        remedy = Change("pattern", "", "If that holds the real list, describe it with {}.")
        return UnclearError("Few moves were found, among much text that could name pegs.", remedy)
    # If the size or the target was only guessed, the neighbouring sizes and other targets count too.
    disks, pegs = len(whole.start), RULES[whole.rules].pegs
    sizes = [disks] if given.known_disks else [disks, disks + 1, *[disks - 1] * (disks > 2)]
    targets = whole.goal[0] if given.target or given.goal else pegs.replace(whole.start[-1], "")
    for size, target in product(sizes, targets):
        start, goal = given.position or whole.start[0] * size, given.goal or target * size
        if (place := _right_reading(whole, start, goal)) is not None:
            return _doubt_at(whole, place)
    return None


def _doubts_of_right(game: Game, given: Given, text: str) -> Iterator[UnclearError]:
    listing = game.listing
    yield from (_doubt_at(game, place) for place in game.reading.unreadable)
    # A remark such as "I tried to move disk 1 to C" must not stand in for a move that is missing.
    unlisted, usual = listing.only(game.reading.moves, "possible"), listing.notation.wordings[0]
    for code in dict.fromkeys(unlisted):
        line = listing.entries[code].line
        has_prompt = {*line.text} & {*"?:="} and not line.is_quoting
        is_odd = line.other_words - usual.words and line.shape[0] != usual.example.shape[0]
        if line.is_negated or (len(unlisted) == 1 and is_odd and not has_prompt):
            yield _doubt_at(game, game.reading.codes.index(code, game.reading.start))
    # Nor must an example, or sentences that stand apart from the list.
    parts = game.reading.parts if len(game.moves) < _MOST_IN_PROSE else []
    for part in (parts[0], parts[-1]) if parts[1:] else ():
        is_example = part is parts[-1] and any(line.is_quoting for line in part.heading())
        first_line = listing.entries[part.moves[0]].line
        has_prompt = part is parts[0] and known.PROMPT.search(first_line.text)
        if is_example or (part.moves == unlisted and not has_prompt):
            yield _doubt_at(game, next(part.places()))
    if not game.numbering.disk_of and (remark := remarks.other_disk(game, text)):
        cause = "this seems to show which disk moves, but another is on top. Number it in the move."
        yield UnclearError(cause, None, *remark)
    if listing.crash:
        cause = "the moves are right, but the program failed. Look at why."
        yield UnclearError(cause, None, *listing.crash)
    if not game.labels_fit:
        labels = ", ".join(islice(game.numbering.disk_of, 9))
        cause = f"The pegs are right, but the disks' names ({labels}) do not fit."
        yield UnclearError(cause, Change("pattern", "", "If they are not disks, use {skip} in {}."))
    if not given.known_disks and (title := remarks.other_size(game)):
        cause = f"but the moves are for {counted(len(game.start), 'disk')}."
        yield UnclearError(cause, Change("disks", "", _SETTLE), *title)
    if not (given.target or given.goal) and (title := remarks.other_target(game)):
        yield UnclearError("but the moves end elsewhere.", Change("to", "", _SETTLE), *title)
    if not given.known_disks and len(game.moves) == 1 and len(listing.entries) > 3:
        remedy = Change("disks", "1", "If there are no more, give {}.")
        yield UnclearError("Only one move was found, among other text.", remedy)


def _doubt_at(game: Game, place: int) -> UnclearError:
    listing = game.listing
    entry, (wordings, pegs) = listing.entries[listing.codes[place]], listing.notation
    cause = "the verdict depends on whether this is a move. Write it like the others, or remove it."
    if entry.kind == "listed":
        cause = "a second list may start here, and the verdict depends on it. Keep just the answer."
    elif not entry.is_whole:
        cause = f"this may be a move, but it does not go between two of the pegs {pegs}. "
        cause += f"Write it as '{wordings[0]}', or remove it."
    return UnclearError(cause, None, listing.line_number(place), entry.line.text)


def _right_reading(game: Game, start: str, goal: str) -> int | None:
    """Follows all the fair readings at once, as a set of states. If one is right, returns the place
    where it first differs from the natural reading. The disks' labels are not looked at."""
    reading, listing, rules = game.reading, game.listing, game.rules
    shortest = reference.length(reference.between(start, goal, rules))
    gaps = {next(part.places()) for part in reading.parts[1:]}
    if game.moves[:shortest] * 2 == game.moves:  # it may be printed twice, with no gap
        gaps.add(next(islice(reading.places(), shortest, None)))
    # One or two lines are too few to show what the list's own wording is.
    has_no_wording = listing.listed_count < 3 < len(game.moves)
    optional = set(listing.places("possible", "aside", *["listed"] * has_no_wording))

    def is_on_course(state: State) -> bool:
        """Whether a shortest solution can pass through this state."""
        if RULES[rules].pegs != PEGS:  # with four pegs, the distance needs a search of its own
            return state[1] + sum(map(str.__ne__, state[0], goal)) <= shortest
        return state[1] + reference.length(reference.between(state[0], goal, rules)) == shortest

    # Each state maps to the place where its reading first differs from the natural one. If it does
    # not differ, that is `natural`, a place past the end.
    natural, unlisted = len(listing.codes), re.compile("[^" + listing.pattern("listed")[1:])
    states, work = {(start, 0): natural}, 0
    for place, end in pairwise([-1, *sorted(gaps | optional), natural]) if gaps or optional else ():
        if place in gaps or listing.entries.get(listing.codes[place], Entry("text")).has_wording:
            if (goal, shortest) in states:
                return min(states[goal, shortest], place)
            states.setdefault((start, 0), place)
        ways = list(states.items())
        if place in optional:
            entry = listing.entries[listing.codes[place]]
            is_played = reading.codes[place] == listing.codes[place] and entry.kind in PLAYED
            if_left_out = place if is_played or place in reading.unreadable else natural
            ways = [(state, min(doubt, if_left_out)) for state, doubt in states.items()]
            for state, doubt in states.items():
                moved = filter(is_on_course, _after(state, entry, rules))
                ways += [(after, doubt if is_played else min(doubt, place)) for after in moved]
        run = unlisted.sub("", listing.codes[max(place + (place in optional), 0) : end])
        ways.sort(key=lambda way: way[1])  # of two ways to one state, the less doubtful is kept
        states = {after: doubt for state, doubt in ways for after in _after_run(state, run, game)}
        states = {state: doubt for state, doubt in states.items() if state[1] <= shortest}
        if (work := work + len(ways)) > _MOST_STATES:
            return place
    doubt = states.get((goal, shortest), natural)
    return doubt if doubt < natural else None


def _after(state: State, entry: Entry, rules: str) -> Iterator[State]:
    """The state after each legal move that an entry could mean."""
    for source, target in RULES[rules].steps:
        if entry.source in ("", source) and entry.target in ("", target):
            with suppress(IllegalMoveError):
                (towers := Towers(state[0], rules)).move(source, target)
                yield towers.position(), state[1] + 1


def _after_run(state: State, run: str, game: Game) -> set[State]:
    """The states that these moves can lead to. There are none if one of the moves is illegal."""
    if all(game.listing.entries[code].source for code in set(run)):
        outcome = play(run, game.listing.entries, state[0], game.rules)
        return set() if outcome.reason else {(outcome.position, state[1] + outcome.made)}
    states = {state}
    for entry in (game.listing.entries[code] for code in run):  # with no source, any will do
        states = {after for before in states for after in _after(before, entry, game.rules)}
    return states
