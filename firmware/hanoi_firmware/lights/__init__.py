"""Draws a scene (core/scene.py), and turns the picture into the bytes for each LED wire."""
