"""Everything that is drawn: text, pictures and diagrams."""
