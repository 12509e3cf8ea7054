// A part in a picture. Without `render`, OpenSCAD's preview shows holes in hollow parts' walls.
module pictured(colour) { color(colour) render(convexity = 20) children(); }
