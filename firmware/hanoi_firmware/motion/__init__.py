"""Servo motion: the pointer and the arm."""
