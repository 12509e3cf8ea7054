"""Every one-token fault, on each layout. Names of layouts or files as arguments narrow it down."""

import sys
from collections import Counter

from support import mutation


def main() -> None:
    wanted = set(sys.argv[1:])
    files = wanted & set(mutation.FILES) or mutation.FILES
    mutants = [mutant for mutant in mutation.mutants() if mutant.file in files]
    missed = 0
    for layout in wanted & set(mutation.LAYOUTS) or mutation.LAYOUTS:
        reference, counts = mutation.behaviour(None, layout), Counter()
        for mutant in mutants:
            outcome = mutation.outcome(mutant, layout, reference)
            counts[outcome] += 1
            if outcome == "missed":
                print(
                    f"missed on {layout}: {mutant.file}:{mutant.line}: {mutant.change}", flush=True
                )
        print(f"{layout}: {len(mutants)} faults; {dict(counts)}", flush=True)
        missed += counts["missed"]
    sys.exit(missed > 0)


main()
