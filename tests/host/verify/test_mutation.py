"""A sample of benchmarks/mutation.py."""

import random

import pytest

from support import mutation


@pytest.mark.parametrize("layout", mutation.LAYOUTS)
def test_verify_misses_no_planted_fault(layout):
    reference = mutation.behaviour(None, layout)
    assert mutation.outcome(None, layout, reference) == "harmless"
    sample = random.Random(layout).sample(mutation.mutants(), 12)
    outcomes = {mutant: mutation.outcome(mutant, layout, reference) for mutant in sample}
    assert [mutant for mutant, outcome in outcomes.items() if outcome == "missed"] == []
    assert "wrong" in outcomes.values()


def test_a_miss_would_be_noticed(monkeypatch):
    monkeypatch.setattr(mutation, "_verify", lambda link, layout: "right")
    reference = mutation.behaviour(None, "strips")
    for file, change in ("protocol/announcer", "source_of  ->"), ("lights/layouts", "3  ->"):
        mutant = next(m for m in mutation.mutants() if m.file == file and change in m.change)
        assert mutation.outcome(mutant, "strips", reference) == "missed"
