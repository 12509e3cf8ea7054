"""The time of day, from a DS3231 clock module. This is loaded only if a module is configured."""
