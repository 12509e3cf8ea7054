"""Getting a newly built board to work: finding faults in its wiring, and calibrating its servos."""
