"""Chooses the answer in a text that holds several lists: drafts, plans, examples and repeats."""

from collections.abc import Iterator

from hanoi.marking.game import Game, game_of, play
from hanoi.marking.report import Given
from hanoi.marking.text import UnclearError
from hanoi.puzzle.moves import MAX_DISKS

_MOST_PARTS = 200  # a text with more gaps than this is one list, with traces between its moves


def among_structured(lists: list[Game], whole_text: Iterator[Game], given: Given) -> Game | None:
    """The structured list that is the answer, or None if the text must be read as a whole."""
    if not lists or not (answer := _last_complete(lists, given)):
        return None
    # A list that is too short may be one stage of the answer, or a sample from a much longer list.
    is_long_enough = given.known_disks and len(answer.moves) >= answer.shortest
    if whole := None if is_long_enough else next(whole_text, None):
        first, last = whole.reading.lines
        is_stage = whole.is_right and first <= answer.reading.lines[0] <= last
        if len(whole.moves) > len(answer.moves) * (1 if is_stage else 3):
            return None
    # There is no verdict if new moves follow a right answer, or a right list has it as a part.
    for game in lists:
        is_later = game.reading.lines > answer.reading.lines
        if answer.is_right and is_later and not (_is_excerpt(game, answer) or _is_example(game)):
            cause = "these moves follow a whole solution, and are no part of it. Remove them."
            raise UnclearError(cause, None, game.reading.lines[0])
        if game.is_right and len(answer.moves) < len(game.moves) and _is_excerpt(answer, game):
            cause = "this list is only a part of another, which is right. Keep just one."
            raise UnclearError(cause, None, answer.reading.lines[0])
    return answer


def among_parts(whole: Game, given: Given) -> Game | None:
    """The list that is the answer, if the gaps between a text's moves separate several lists."""
    if not 1 < len(whole.reading.parts) <= _MOST_PARTS:
        return None
    games = [game_of(part, given) for part in whole.reading.parts]
    answer = _last_complete(games, given)
    if not answer or answer.start[0] != whole.start[0]:
        return None
    if not answer.is_right:  # the feedback is about this list, if it is nearly long enough
        return answer if given.known_disks and len(answer.moves) >= whole.shortest - 1 else None
    # Every other part must be right too, or be an earlier draft, or be a later quotation. If all
    # the moves make one legal game, the earlier ones are wasted moves and not a draft.
    is_one_game = not play(whole.moves, whole.listing.entries, whole.start[0] * MAX_DISKS).reason
    for game in games:
        is_introduced = any(line.is_heading or line.is_quoting for line in game.reading.heading())
        if game.reading.start < answer.reading.start:
            is_explained = bool(answer.reading.heading()) and not is_one_game
        else:
            is_explained = _is_example(game) or (is_introduced and _is_excerpt(game, answer))
        if not (is_explained or game.is_right):
            return None
    return answer


def _last_complete(games: list[Game], given: Given) -> Game | None:
    """The last list that has over half the moves that are needed, and is not an example."""
    needed = games[0].shortest if given.known_disks else max(len(game.moves) for game in games)
    complete = (game for game in reversed(games) if 2 * len(game.moves) > needed)
    last = next((game for game in complete if not _is_example(game)), None)
    if not last or last.numbering.disk_of:
        return last
    # A recap that names no disks does not replace the same moves with their disks.
    fuller = (game for game in games if game.numbering.disk_of and _is_excerpt(last, game))
    return next((game for game in fuller if len(game.moves) == len(last.moves)), last)


def _is_example(game: Game) -> bool:
    """Whether a list is the shortest solution for some other number of disks."""
    if len(game.moves) < 3 or len(set(game.start)) > 1 or game.is_right:
        return False
    other = game_of(game.reading, Given(rules=game.rules))
    return other.is_right and other.start[0] == game.start[0] and other.start != game.start


def _is_excerpt(part: Game, whole: Game) -> bool:
    """Whether one list's moves are a run of another's."""
    inner, outer = (" ".join(map("".join, game.pairs())) for game in (part, whole))
    return inner in outer
