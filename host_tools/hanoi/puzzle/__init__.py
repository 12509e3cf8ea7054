"""The mathematics. It shares no code with the firmware, which it is used to judge."""
