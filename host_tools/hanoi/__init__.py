"""The hanoi command. docs/design.md has the map."""
