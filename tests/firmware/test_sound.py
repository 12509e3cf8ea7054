from itertools import groupby, pairwise

from support.boards import virtual

SOUND = {"pin": 15}


def heard(board, duration_s):
    """Each note's pitch, without the rests."""
    pitches_hz = []
    for _ in range(round(duration_s * 60)):
        board.link.run_unread(1 / 60)
        pitches_hz.append(board.link.buzzer.pitch_hz)
    return [pitch_hz for pitch_hz, _ in groupby(pitches_hz) if pitch_hz]


def test_there_is_no_sound_unless_a_pin_is_configured():
    assert heard(virtual(puzzle={"disks": 2, "move_ms": 200}), 2) == []


def test_a_show_plays_the_ruler_sequence_and_then_a_rising_tune():
    notes = heard(virtual(puzzle={"disks": 3, "move_ms": 200}, sound=SOUND), 3)
    high_to_low = sorted(set(notes[:7]), reverse=True)
    assert [high_to_low.index(note) + 1 for note in notes[:7]] == [1, 2, 1, 3, 1, 2, 1]
    assert len(notes[7:]) > 2
    assert notes[7:] == sorted(notes[7:])


def test_each_of_64_disks_is_lower_than_the_one_before():
    board = virtual(puzzle={"disks": 64}, sound=SOUND)
    notes = []
    for disk in range(64):
        board.send(f"seek {2**disk - 1}")
        board.send("step")
        notes += heard(board, 0.2)
    assert len(notes) == 64
    assert all(smaller > larger > 100 for smaller, larger in pairwise(notes))


def test_of_many_moves_in_a_frame_the_largest_disk_is_heard():
    board = virtual(puzzle={"disks": 20, "move_ms": 1}, sound=SOUND)
    assert max(heard(board, 0.5)) <= 1319  # 16 moves in a row include disk 4 or a larger one


def test_a_refusal_and_both_wins_each_have_a_tune_that_ends():
    tunes = []
    for presses in "B", "ABBC", "AC":
        board = virtual(sound=SOUND)
        board.send("play 1")
        for peg in presses:
            board.send(f"press {peg}")
        tunes.append(heard(board, 4))
        assert board.link.buzzer.pitch_hz == 0
    refusal, win, perfect = tunes
    assert refusal[0] > refusal[-1]
    assert max(refusal) < min(win)
    assert len(perfect) > len(win) > 3


def test_sound_can_be_for_games_only():
    board = virtual(puzzle={"mode": "clock"}, sound={"pin": 15, "games_only": True})

    def sounds_within(seconds):
        return any(board.wait(0.03) or board.link.buzzer.pitch_hz for _ in range(seconds * 33))

    assert not sounds_within(3)
    for peg in "AAB":
        board.send(f"press {peg}")
    assert sounds_within(1)
    board.send("leave")
    assert not sounds_within(3)
