"""Every fault of tests/support/planted_faults.py, on the emulated chip. Words narrow it down."""

import sys

from support.planted_faults import FAULTS, check_for
from support.planting import outcomes


def main() -> None:
    missed = 0
    names = [name for name in FAULTS if any(word in name for word in sys.argv[1:] or [""])]
    for name in names:
        (stage, fault), check = FAULTS[name], check_for(name)
        outcome = outcomes(fault, [check])[check]
        is_caught = (outcome.status, outcome.stage) == (1, stage)
        missed += not is_caught
        said = outcome.text.splitlines()[0] if outcome.status else "Right"
        print(f"{'caught' if is_caught else 'MISSED'}  {name}: {check} says: {said}", flush=True)
    print(f"{len(names) - missed} of {len(names)} were caught, at the right stage")
    sys.exit(missed > 0)


main()
