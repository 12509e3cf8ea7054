"""The cyclic rules: disks go round one way only."""

from .restricted import RestrictedRules

# With an arm, each new puzzle takes the tower two pegs further round the cycle. That is as hard as
# going from A to C.
CYCLIC = RestrictedRules("cyclic", "AB BC CA", next_targets="CAB")
