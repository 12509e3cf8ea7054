// Holds a soldered Pico in the stand or the matrix case. It has not been printed.
include <electronics.scad>

pico_mount();
