"""The programs that show a board in a terminal: `watch`, `play` and `record`."""
