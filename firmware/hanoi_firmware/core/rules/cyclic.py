"""The cyclic rules: disks go round one way only."""

from .restricted import RestrictedRules

# Real disks always go two pegs on, which is the same puzzle as from A to C.
CYCLIC = RestrictedRules("cyclic", "AB BC CA", next_targets="CAB")
