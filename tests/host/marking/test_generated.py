"""Thousands of lists from random wordings, noise and planted mistakes."""

import pytest

from hanoi.marking.check import check
from support.answers import answer
from support.homework import homework


@pytest.mark.parametrize(("make", "count"), [(homework, 2000), (answer, 1000)])
def test_no_wrong_verdict_and_few_refusals(make, count):
    misjudged, refused = [], 0
    for seed in range(count):
        text, given, mistake = make(seed)
        report = check(text, given)
        if report.verdict == "none":
            refused += 1
        elif report.ok == bool(mistake):
            misjudged.append((seed, mistake, report.message))
    assert not misjudged
    assert refused < 0.05 * count
