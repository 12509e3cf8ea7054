// A stand for three LED strips and three buttons, in millimetres. It has not been printed.
// Set `part` to "floor", "lid", "tower" or "diffuser" to get it as it lies on the bed.
include <electronics.scad>
use <letters.scad>
use <pictured.scad>

part = "assembly";
$fn = 32;

pixels = 16;
pixel_pitch = 1000 / 144;
strip_width = 12;
strip_clearance = 0.6;
socket_clearance = 0.2;
diffuser_t = 0.8;
diffuser_clearance = 0.25;
diffuser_gap = 8;        // from the strip: far enough to blend the pixels of one disk
tower_pitch = 52;
socket_h = 14;
post = 8;                // the side of a screw post
button_y = 18;
letter_y = 44;
button_bay = 32;         // the front of the box, which the buttons hang into

// The sockets stand on top of the lid, so nothing hangs over the breadboard.
box = [
    breadboard.x + 3 + 2 * wall,
    button_bay + breadboard.y + post + 2 * wall + 2,
    wall + electronics_h,
];
breadboard_at = [wall + breadboard_clearance, wall + button_bay + breadboard.y / 2, wall];
channel = strip_width + strip_clearance;
groove = 1;
lip = 1.2;
tower = [channel + 2 * wall, lip + diffuser_t + diffuser_gap + wall, socket_h + (pixels + 1) * pixel_pitch];
tower_y = box.y - 30;

assert(max(tower.z, box.x) <= 180, "too long for a 180 mm bed: use fewer or closer pixels");
assert(2 * tower_pitch + tower.x + 4 * wall < box.x, "the towers do not fit the lid");
assert(button_y + button_nut_d / 2 + 3 < wall + button_bay, "the buttons hang over the breadboard");
assert(button_depth <= electronics_h, "the buttons reach the floor");

module outline() { offset(4) offset(-4) square([box.x, box.y]); }

module at_posts() {
    inset = wall + post / 2 - 0.5;
    for (x = [inset, box.x - inset], y = [inset, box.y - inset]) translate([x, y]) children();
}

module at_peg(peg, y) { translate([box.x / 2 + (peg - 1) * tower_pitch, y]) children(); }

module at_pegs(y) { for (peg = [0:2]) at_peg(peg, y) children(); }

module stand_floor() {
    difference() {
        linear_extrude(box.z) outline();
        translate([0, 0, wall]) linear_extrude(box.z) difference() {
            offset(-wall) outline();
            at_posts() square(post, center = true);
        }
        at_posts() translate([0, 0, box.z - 12]) cylinder(d = screw_pilot_d, h = 13, $fn = 12);
        translate(breadboard_at) usb_cut();
        // For the leads of a supply, servos or an arm's buttons. Open at the top, so plugs need not pass.
        translate([box.x - 36, box.y - wall - 1, box.z - cable_hole_d]) cube([cable_hole_d, wall + 2, cable_hole_d + 1]);
    }
    translate(breadboard_at) breadboard_guides();
}

module tower_outline() { translate([-tower.x / 2, 0]) square([tower.x, tower.y]); }

module stand_lid() {
    linear_extrude(wall) difference() {
        outline();
        at_posts() circle(d = screw_d, $fn = 16);
        at_pegs(button_y) circle(d = button_d + button_clearance);
        at_pegs(tower_y) translate([-channel / 2, 3]) square([channel, tower.y - wall - 3]);  // the strip's wires
    }
    translate([0, 0, wall - 0.5]) {
        linear_extrude(socket_h + 0.5) at_pegs(tower_y) difference() {
            offset(socket_clearance + wall, $fn = 16) tower_outline();
            offset(delta = socket_clearance) tower_outline();
        }
        linear_extrude(1.5) for (peg = [0:2]) at_peg(peg, letter_y) peg_letter(peg, 13);
    }
}

// A channel with a groove in each side. The grooves' front faces slope, so they print unsupported.
module stand_tower() {
    back = lip + diffuser_t + diffuser_clearance;
    linear_extrude(tower.z) difference() {
        tower_outline();
        translate([-channel / 2, -1]) square([channel, tower.y - wall + 1]);
        hull() {
            translate([-channel / 2 - groove, lip]) square([channel + 2 * groove, back - lip]);
            translate([-channel / 2, lip - groove + 0.3]) square([channel, 0.1]);
        }
    }
}

// It slides down the grooves, and its top closes the channel.
module stand_diffuser() {
    width = channel + 2 * (groove - diffuser_clearance);
    translate([-width / 2, 0, 0]) cube([width, diffuser_t, tower.z + 1]);
    translate([-tower.x / 2, 0, tower.z]) cube([tower.x, tower.y - lip, 1.6]);
}

module pictured_tower(colours, diffuser_raised = 0) {
    pictured("dimgray") stand_tower();
    translate([0, lip + 0.1, diffuser_raised]) {
        color("white") stand_diffuser();
        if (!diffuser_raised) for (level = [0:1:len(colours) - 1]) color(colours[level])
            translate([-channel / 2, -0.1, socket_h + (2 * level + 0.5) * pixel_pitch]) cube([channel, 0.2, 2 * pixel_pitch]);
    }
    for (pixel = [1:pixels]) color("khaki")
        translate([-2.5, tower.y - wall - 2, socket_h + pixel * pixel_pitch - 2.5]) cube([5, 2, 5]);
}

module assembly(lid_raised = 0) {
    stacks = [["blue", "deepskyblue"], ["limegreen", "gold"], ["red"]];
    pictured("slategray") stand_floor();
    translate(breadboard_at) pictured_breadboard();
    translate([0, lid_raised / 2, box.z + lid_raised]) {
        pictured("lightsteelblue") stand_lid();
        translate([0, 0, wall]) {
            color("midnightblue") translate([0, 0, 1]) linear_extrude(0.05)
                for (peg = [0:2]) at_peg(peg, letter_y) peg_letter(peg, 13);
            at_pegs(button_y) pictured_button();
            for (peg = [0:2]) at_peg(peg, tower_y) pictured_tower(stacks[peg], peg == 0 ? lid_raised * 0.6 : 0);
        }
    }
}

if (part == "assembly") assembly();
if (part == "opened") assembly(lid_raised = 75);
if (part == "floor") stand_floor();
if (part == "lid") stand_lid();
if (part == "tower") translate([0, 0, tower.y]) rotate([-90, 0, 0]) stand_tower();
if (part == "diffuser") rotate([90, 0, 0]) stand_diffuser();
