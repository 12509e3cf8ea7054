"""True time, from a DS3231 clock module. This is loaded only if the config has one."""
