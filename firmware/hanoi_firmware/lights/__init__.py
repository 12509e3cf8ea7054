"""From a scene to the bytes on each LED wire."""
