// A stand for three LED strips and three buttons, in millimetres. It has not been printed.
// Set `part` to "stand_base" or "stand_tower" (print three) to get it as it lies on the bed.

part = "assembly";
$fn = 48;

pixels = 16;
pixel_pitch = 1000 / 144;
strip_width = 12;
strip_clearance = 0.6;
socket_clearance = 0.2;
button_d = 12;
button_clearance = 0.4;
tower_pitch = 45;
wall = 2.4;
socket_h = 14;
box = [150, 75, 28];  // open below, with room for the Pico on a half-size breadboard

tower = [strip_width + strip_clearance + 2 * wall, 7, socket_h + (pixels + 1) * pixel_pitch];
tower_y = box.y - 22;

assert(tower.z <= 180, "the towers do not fit a 180 mm bed: use fewer or closer pixels");
assert(2 * tower_pitch + tower.x + 4 * wall < box.x, "the towers do not fit the base");

// A channel, open to the front. The strip's wires run down it into the base.
module stand_tower() {
    difference() {
        translate([-tower.x / 2, 0, 0]) cube(tower);
        translate([wall - tower.x / 2, -1, -1]) cube([tower.x - 2 * wall, tower.y - wall + 1, tower.z - wall + 1]);
    }
}

module at_towers(y) {
    for (index = [-1:1]) translate([box.x / 2 + index * tower_pitch, y, box.z - socket_h]) children();
}

module stand_base() {
    difference() {
        union() {
            difference() {
                cube(box);
                translate([wall, wall, -wall]) cube([box.x - 2 * wall, box.y - 2 * wall, box.z]);
            }
            at_towers(tower_y) translate([-tower.x / 2 - wall, -wall, -wall])
                cube([tower.x + 2 * wall, tower.y + 2 * wall, socket_h + 1]);
        }
        at_towers(tower_y) {
            translate([-tower.x / 2 - socket_clearance, -socket_clearance, 0])
                cube([tower.x + 2 * socket_clearance, tower.y + 2 * socket_clearance, socket_h + 1]);
            translate([wall - tower.x / 2, 0, -wall - 1]) cube([tower.x - 2 * wall, tower.y - wall, wall + 2]);
        }
        at_towers(18) cylinder(d = button_d + button_clearance, h = socket_h + 1);
        translate([box.x / 2 - 7, box.y - wall - 1, -1]) cube([14, wall + 2, 10]);  // for the cable
    }
}

module assembly() {
    colours = ["blue", "deepskyblue", "limegreen", "gold", "red"];
    color("dimgray") stand_base();
    at_towers(tower_y) {
        color("whitesmoke") stand_tower();
        for (pixel = [0:pixels - 1]) translate([-2.5, 2.5, socket_h + 2 + pixel * pixel_pitch]) color("gray") cube([5, 2, 5]);
    }
    for (pixel = [0:min(9, pixels - 1)])
        translate([box.x / 2 - tower_pitch - 2.6, tower_y + 2, box.z + 1.9 + pixel * pixel_pitch])
            color(colours[floor(pixel / 2)]) cube([5.2, 2, 5.2]);
    at_towers(18) color("tomato") translate([0, 0, socket_h - 2]) cylinder(d = button_d, h = 7);
}

if (part == "assembly") assembly();
if (part == "stand_base") translate([0, box.y, box.z]) rotate([180, 0, 0]) stand_base();
if (part == "stand_tower") translate([0, 0, tower.y]) rotate([-90, 0, 0]) stand_tower();
