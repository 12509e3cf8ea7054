"""The adjacent rules: no disk may jump over the middle peg."""

from .restricted import RestrictedRules

ADJACENT = RestrictedRules("adjacent", "AB BA BC CB", next_targets="CCA")
