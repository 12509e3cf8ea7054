// A case and light grid for a flexible 8×32 panel, in millimetres. It has not been printed.
// Set `part` to "grid", "plate", "case_left", "case_middle" or "case_right" to get it as it lies on the bed.
// The case is in three pieces and the grid in two, so the grid's screws hold the case together.
// x is right, y is up, and z = 0 is the case's back.
include <electronics.scad>
use <letters.scad>
use <pictured.scad>

part = "assembly";
$fn = 32;

columns = 32;
rows = 8;
pitch = 10;
cell_wall = 1.2;
cell_depth = 9;
diffuser_t = 0.6;        // the grid's face: print this much in white, then change to black
capacitor_h = 1.2;       // each LED has a capacitor beside it, which the walls must bridge
panel_t = 0.4;
panel_clearance = 0.5;
plate_t = 2;
border = 8;
joint_x = 56;
screws_x = [35, 77, 150];

panel = [columns, rows] * pitch;
outer = panel + 2 * [border, border];
grid_h = diffuser_t + cell_depth + panel_t;
case_h = wall + electronics_h;
button_z = 15;
breadboard_at = [wall + breadboard_clearance - outer.x / 2, (breadboard.y - panel.y) / 2 + 1.5, wall];

assert(outer.x / 2 <= 180, "the grid does not fit a 180 mm bed");
assert(breadboard_at.y + breadboard.y / 2 < outer.y / 2 - button_depth, "the buttons reach the breadboard");
assert(screws_x[0] < joint_x && joint_x < screws_x[1], "the screws do not tie the case's pieces");

module outline() { offset(4) offset(-4) square(outer, center = true); }

module at_screws() {
    for (x = screws_x, side = [-1, 1], y = [-1, 1]) translate([side * x, y * (outer.y - border) / 2]) children();
}

module right_half() {
    difference() {
        outline();
        translate([-outer.x, -outer.y]) square([outer.x, 2 * outer.y]);
        at_screws() circle(d = screw_d, $fn = 12);
    }
}

module each_cell() {
    for (x = [0.5:columns / 2], y = [0.5:rows]) translate([x * pitch, y * pitch - panel.y / 2]) children();
}

// Half of the front, face down. A cell for each LED makes it a square of even light.
module matrix_grid() {
    difference() {
        linear_extrude(grid_h) right_half();
        translate([0, 0, diffuser_t]) linear_extrude(grid_h) each_cell() square(pitch - cell_wall, center = true);
        translate([0, 0, grid_h - panel_t - capacitor_h]) linear_extrude(grid_h) each_cell() {
            square([pitch + 0.2, pitch - 4], center = true);
            square([pitch - 4, pitch + 0.2], center = true);
        }
        translate([0, 0, grid_h - panel_t]) linear_extrude(grid_h) offset(delta = panel_clearance) square(panel, center = true);
    }
}

// It holds half of the panel flat. Wherever the panel's leads are, they come out near a window.
module matrix_plate() {
    linear_extrude(plate_t) difference() {
        right_half();
        for (x = [0:40:panel.x / 2]) intersection() {
            translate([x, 0]) square([32, panel.y - 24], center = true);
            square(panel - [4, 4], center = true);
        }
    }
}

module at_top(peg) {
    translate([(peg - 1) * panel.x / 3, outer.y / 2, button_z]) rotate([-90, 0, 0]) children();
}

module letters() { for (peg = [0:2]) at_top(peg) translate([0, -16.5, -0.6]) linear_extrude(0.65) peg_letter(peg, 9); }

module whole_case() {
    difference() {
        linear_extrude(case_h) outline();
        translate([0, 0, wall]) linear_extrude(case_h) difference() {
            offset(-wall) outline();
            at_screws() square(border - 0.5, center = true);
        }
        at_screws() translate([0, 0, case_h - 12]) cylinder(d = screw_pilot_d, h = 13, $fn = 8);
        for (peg = [0:2]) at_top(peg) cylinder(d = button_d + button_clearance, h = 3 * wall, center = true);
        letters();
        translate(breadboard_at) usb_cut();
        translate([outer.x / 2, -20, 16]) rotate([0, 90, 0]) cylinder(d = cable_hole_d, h = 3 * wall, center = true);
        // Keyholes, to hang it on two screws.
        for (x = [-135, 135]) translate([x, 28, -1]) linear_extrude(wall + 2) {
            circle(d = 8, $fn = 16);
            translate([-2, 0]) square([4, 9]);
        }
    }
    translate(breadboard_at) breadboard_guides();
}

// Piece 0 is the left one.
module matrix_case(piece) {
    cuts_x = [-outer.x, -joint_x, joint_x, outer.x];
    intersection() {
        whole_case();
        translate([cuts_x[piece], -outer.y, -1]) cube([cuts_x[piece + 1] - cuts_x[piece], 2 * outer.y, case_h + 2]);
    }
}

module both_halves() { for (turn = [0, 180]) rotate(turn) children(); }

module pictured_disks() {
    colours = ["red", "gold", "limegreen", "deepskyblue", "blue"];
    pegs = [2, 1, 1, 0, 0];
    levels = [0, 1, 0, 1, 0];
    for (disk = [0:4], cell = [-disk:disk]) color(colours[disk])
        translate([(pegs[disk] * 11 + 4.5 + cell) * pitch - panel.x / 2, (levels[disk] + 0.5) * pitch - panel.y / 2, 0])
            cube([pitch - cell_wall, pitch - cell_wall, 0.2], center = true);
}

module assembly(apart = 0) {
    for (piece = [0:2]) translate([(piece - 1) * (0.3 + apart / 8), 0, 0]) {
        pictured("slategray") matrix_case(piece);
        at_top(piece) pictured_button();
    }
    if (!apart) color("white") letters();
    translate(breadboard_at) pictured_breadboard();
    translate([0, -apart, case_h + apart]) both_halves() pictured("lightsteelblue") matrix_plate();
    translate([0, -2 * apart, case_h + plate_t + grid_h + 2 * apart]) {
        rotate([180, 0, 0]) translate([0.1, 0, 0]) pictured("whitesmoke") matrix_grid();
        // Taken apart, the left half is turned over to show its cells.
        rotate(apart ? [0, 0, 180] : [0, 180, 0]) translate([0.1, 0, apart ? -grid_h : 0]) pictured("whitesmoke") matrix_grid();
        if (!apart) pictured_disks();
    }
}

if (part == "assembly") rotate([90, 0, 0]) assembly();
if (part == "opened") rotate([90, 0, 0]) assembly(apart = 70);
if (part == "grid") matrix_grid();
if (part == "plate") matrix_plate();
if (part == "case_left") matrix_case(0);
if (part == "case_middle") matrix_case(1);
if (part == "case_right") matrix_case(2);
