// What the stand and the matrix case both hold, in millimetres. Nothing here has been printed.
// The origin is on the floor, at the middle of the breadboard's left end, where the Pico's USB is.

breadboard = [165, 55, 10];
breadboard_clearance = 0.5;
headroom = 25;           // for the parts and wires that stand on the breadboard
pico = [51, 21, 1];
pico_holes = [47, 11.4];
pico_inset = 3;          // from the breadboard's end
pico_z = breadboard.z + 2.5;  // on its header pins
usb_opening = [14, 12];  // lets the plug's moulding through
button_d = 12;
button_clearance = 0.4;
button_nut_d = 18;
button_depth = 28;       // behind the panel, with its wires
cable_hole_d = 12;
screw_d = 3.4;           // an M3 screw passes through
screw_pilot_d = 2.6;     // an M3 screw cuts its thread
wall = 2.4;

electronics_h = breadboard.z + headroom + 2;

// Two low ribs that the breadboard, or the Pico mount, lies between.
module breadboard_guides() {
    for (side = [-1, 1]) translate([10, side * (breadboard.y / 2 + breadboard_clearance + 0.6) - 0.6, -1])
        cube([breadboard.x - 20, 1.2, 3]);
}

module usb_cut() {
    translate([1, 0, pico_z + pico.z + 1.3]) rotate([90, 0, -90]) linear_extrude(10)
        offset(2, $fn = 16) square(usb_opening - [4, 4], center = true);
}

module at_pico_holes() {
    for (x = [-1, 1], y = [-1, 1])
        translate([pico_inset + pico.x / 2 + x * pico_holes.x / 2, y * pico_holes.y / 2]) children();
}

// For a soldered build. It takes the breadboard's place, and holds the Pico at the same height.
module pico_mount() {
    linear_extrude(2) difference() {
        translate([0, -breadboard.y / 2]) square([pico.x + 2 * pico_inset + 3, breadboard.y]);
        for (x = [14, 19, 38, 43], y = [-20, 20]) translate([x, y]) square([2, 4], center = true);  // cable ties
    }
    linear_extrude(pico_z) at_pico_holes() difference() {
        circle(d = 4.4, $fn = 16);
        circle(d = 1.7, $fn = 8);
    }
}

// The rest is for pictures.
module pictured_pico() {
    translate([pico_inset, -pico.y / 2, pico_z]) color("forestgreen") cube(pico);
    translate([pico_inset - 1.3, -4, pico_z + pico.z]) color("silver") cube([6, 8, 2.6]);
    translate([pico_inset + 22, -3.5, pico_z + pico.z]) color("black") cube([7, 7, 1]);
}

module pictured_breadboard() {
    color("ivory") translate([0, -breadboard.y / 2, 0]) cube(breadboard);
    for (y = [-25, 19]) translate([6, y, breadboard.z]) {
        color("blue") cube([breadboard.x - 12, 0.6, 0.1]);
        color("red") translate([0, 5.4, 0]) cube([breadboard.x - 12, 0.6, 0.1]);
    }
    color("black") translate([75, -3.5, breadboard.z]) cube([19, 7, 4]);
    pictured_pico();
}

module pictured_button() {
    color("silver") cylinder(d = button_d + 4, h = 1.5);
    color("tomato") cylinder(d = button_d - 2, h = 5);
    color("black") translate([0, 0, 8 - button_depth]) cylinder(d = button_d - 0.2, h = button_depth - 8);
}
