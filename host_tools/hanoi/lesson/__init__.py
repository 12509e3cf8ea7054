"""For a class or a visitor: explanations, plots, the worksheet and the visitor's card."""
