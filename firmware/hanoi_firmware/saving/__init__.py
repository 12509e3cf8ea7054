"""Saving to flash memory what must survive a power cut: progress, scores, settings and faults."""
