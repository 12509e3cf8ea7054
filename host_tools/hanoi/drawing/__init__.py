"""The pictures that several jobs share: towers in text, LEDs on a screen, shapes and GIFs."""
