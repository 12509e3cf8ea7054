"""Thousands of lists from random wordings, noise and planted mistakes."""

from hanoi.marking.check import check
from support.homework import homework

LISTS = 3000


def test_no_wrong_verdict_and_few_refusals():
    misjudged, refused = [], 0
    for seed in range(LISTS):
        text, given, mistake = homework(seed)
        report = check(text, given)
        if report.verdict == "none":
            refused += 1
        elif report.ok == bool(mistake):
            misjudged.append((seed, mistake, report.message))
    assert not misjudged
    assert refused < 0.05 * LISTS
