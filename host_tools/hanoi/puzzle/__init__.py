"""The puzzle's rules and solutions. This is used to judge the firmware, so it shares no code with it."""
