"""Drawing code that several commands share: text towers, LEDs on a screen, shapes and GIFs."""
