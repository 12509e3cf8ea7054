"""Getting a newly built board to work: setting up its LEDs, finding faults, calibrating servos."""
