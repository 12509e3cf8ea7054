// The arm's printed parts. They have not been printed. arm_assembly.scad puts them together.
// Set `part` to one of them to get it as it lies on the bed.
include <servo.scad>
use <letters.scad>

part = "base";
size = 1;  // which disk, from 1
$fn = 48;

stack_pitch = 2 * stack_radius * sin(stack_angle / 2);
lift_reach = crank_radius * sin(servo_travel);
plate_y = -head_half - wall;  // the carriage's back, which it is printed on
crank_y = -head_half + 1;
rod_y = -5;
turret_z = servo_horn_z - horn_t;
slider_z = turret_z + turret_h + 1 - (head_mid_z - lift_reach);
slot_z = slider_z + slider_h / 2;
lift_mount_y = crank_y + crank_h + servo_horn_above_tabs;
magnet_arm_w = magnet_d + 3;
grip_shaft_z = floor_h + magnet_clearance + norm([magnet_reach, magnet_arm_w / 2]);
grip_mount_x = stack_radius - magnet_arm_w / 2 - servo_horn_above_tabs;
// Where cable ties go: on the carriage (x, z), on the turret (x, y) and on the base (x, y).
carriage_ties = [[grip_mount_x - 18, slider_z + 5], [rod_near_x - 10, slider_z + 5]];
turret_tie = [-10, 16];
base_tie = [-42, 0];

assert(stack_pitch - largest_disk_d >= pass_clearance, "the stacks touch");
assert(stack_pitch - largest_disk_d / 2 - head_radius >= pass_clearance, "the head hits the next stack");
assert(stack_angle <= servo_travel, "the swing cannot reach the outer stacks");
assert(head_mid_z - lift_reach <= lowest_grip_z, "the head cannot reach the lowest disk");
assert(head_mid_z + lift_reach >= clear_z, "the head cannot lift a disk clear");
assert(smallest_disk_d >= cone_d + 2 * nest_clearance + 4, "the smallest disk has no rim");
assert(cone_d - 2 * cone_h >= washer_d + 2, "the washer does not fit the cone");
assert(turret_z + rod_length >= head_mid_z + lift_reach + slider_z + slider_h, "short rods");
assert(ring_radius - ring_w > norm([servo_middle_x + servo_tab_length / 2 + 2, servo_width / 2 + 2]),
       "the ring hits the swing servo's mount");

module cone(grow = 0) {
    cylinder(d1 = cone_d + 2 * grow, d2 = cone_d - 2 * cone_h, h = cone_h + grow);
}

module disk(size) {
    rotate_extrude() difference() {
        polygon([
            [0, cone_h + nest_clearance], [cone_d / 2 - cone_h, cone_h + nest_clearance], [cone_d / 2 + nest_clearance, 0],
            [disk_radius(size), 0], [disk_radius(size), disk_h], [cone_d / 2, disk_h],
            [cone_d / 2 - cone_h, disk_h + cone_h], [0, disk_h + cone_h],
        ]);
        translate([0, disk_h + cone_h - washer_h]) square([washer_d / 2 + press_clearance, 5]);
    }
}

function disk_radius(size) = (smallest_disk_d + (size - 1) * disk_step_d) / 2;

module at_stack(index) {
    rotate(stack_angle * (index - 1)) translate([stack_radius, 0]) children();
}

module at_swing_servo() { translate([0, 0, servo_tab_z]) children(); }

module at_lift_servo() {
    translate([lift_shaft_x, lift_mount_y, head_mid_z + slot_z]) rotate([90, 90, 0]) children();
}

module at_grip_servo() {
    translate([grip_mount_x, 0, grip_shaft_z]) rotate([0, 90, 0]) rotate(180) children();
}

module tie_slots(at) { for (side = [-1, 1]) translate(at + [0, side * 2.5]) square([3.2, 1.6], center = true); }

module base_letters() {
    for (index = [0:2]) at_stack(index) translate([largest_disk_d / 2 + 6, 0]) rotate(90) peg_letter(index, 7);
}

module base() {
    translate([0, 0, -base_h]) linear_extrude(base_h) difference() {
        hull() {
            translate([-20, 0]) circle(r = 29);
            circle(r = ring_radius + 10);
            for (index = [0:2]) at_stack(index) translate([5, 0]) circle(d = largest_disk_d + 14);
        }
        for (at = [[-32, 20], [45, 54]], side = [-1, 1]) translate([at.x, side * at.y]) circle(d = 3.5, $fn = 12);
    }
    translate([0, 0, -0.5]) {
        for (index = [0:2]) at_stack(index) cylinder(d1 = cone_d + 1, d2 = cone_d - 2 * cone_h, h = cone_h + 0.5);
        linear_extrude(1.1) base_letters();
        difference() {
            linear_extrude(turret_z + 0.5) difference() {
                circle(ring_radius);
                circle(ring_radius - ring_w);
            }
            translate([-ring_radius - 1, -5, -1]) cube([10, 10, 9]);  // the swing servo's plug passes here
        }
        // A bridge to tie all three cables to.
        translate(base_tie) rotate([90, 0, 0]) linear_extrude(8, center = true) difference() {
            translate([-4, 0]) square([8, 4.5]);
            translate([-2, 0]) square([4, 2.5]);
        }
    }
    at_swing_servo() servo_mount(servo_tab_z + 0.5);
}

module turret() {
    lift_mount_bottom = head_mid_z + slot_z - servo_middle_x - servo_tab_length / 2 - 1;
    difference() {
        translate([0, 0, turret_z]) union() {
            linear_extrude(wall + 1) difference() {
                circle(ring_radius + 0.5);
                tie_slots(turret_tie);
            }
            linear_extrude(turret_h) hull() for (x = [rod_far_x, lift_shaft_x + 5]) translate([x, rod_y]) circle(6, $fn = 24);
        }
        translate([0, 0, servo_horn_z]) horn_pocket(turret_h);
        for (x = [rod_near_x, rod_far_x]) translate([x, rod_y, turret_z + 0.8])
            cylinder(d = rod_d + press_clearance, h = turret_h, $fn = 24);
    }
    // The lift servo's post, with a buttress behind it.
    translate([lift_shaft_x - servo_width / 2 - 2, lift_mount_y, turret_z + wall]) {
        cube([servo_width + 4, wall, lift_mount_bottom - turret_z - wall]);
        translate([servo_width / 2, 1, 0]) rotate([90, 0, 90]) linear_extrude(4)
            polygon([[0, 0], [12, 0], [0, lift_mount_bottom - turret_z - wall]]);
    }
    at_lift_servo() servo_mount(wall);
}

// z = 0 is the horn's face.
module crank() {
    difference() {
        translate([0, 0, -horn_t]) linear_extrude(crank_h + horn_t) difference() {
            hull() {
                circle(d = horn_hub_d + 4, $fn = 24);
                translate([crank_radius, 0]) circle(d = 8, $fn = 24);
            }
            translate([crank_radius, 0]) circle(d = pin_d - 0.4, $fn = 12);  // the screw cuts its thread
        }
        horn_pocket(crank_h);
    }
}

// The carriage's back, seen along y.
module carriage_plate() {
    slot_from = lift_shaft_x + crank_radius * cos(servo_travel + 15);
    slot_to = lift_shaft_x + crank_radius + 0.5;
    difference() {
        polygon([
            [rod_far_x - 5, slider_z], [grip_mount_x - 18, slider_z], [stack_radius - head_half, 0],
            [stack_radius + head_half, 0], [stack_radius + head_half, 8],
            [grip_mount_x + 4, slider_z + 14], [slot_to + 6, slider_z + slider_h],
            [rod_far_x - 5, slider_z + slider_h],
        ]);
        hull() for (x = [slot_from, slot_to]) translate([x, slot_z]) circle(d = pin_d + slide_clearance, $fn = 16);
        hull() for (x = [rod_far_x + 12, rod_near_x - 12]) translate([x, slot_z + 2]) circle(d = 13, $fn = 24);  // the cable's way through
        for (at = carriage_ties) tie_slots(at);
    }
}

// z = 0 is the underside of the head's floor.
module carriage() {
    translate([0, plate_y + wall, 0]) rotate([90, 0, 0]) linear_extrude(wall) carriage_plate();
    for (z = [slider_z, slider_z + slider_h - 6]) translate([0, 0, z]) linear_extrude(6) difference() {
        for (x = [rod_near_x, rod_far_x]) translate([x - 5, plate_y + 1]) square([10, rod_y - plate_y + 3]);
        // One rod guides. The other runs in a slot and only stops the turning, so they cannot bind.
        translate([rod_near_x, rod_y]) circle(d = rod_d + slide_clearance, $fn = 24);
        hull() for (x = [-0.5, 0.5]) translate([rod_far_x + x, rod_y]) circle(d = rod_d + slide_clearance, $fn = 24);
    }
    translate([stack_radius - head_half, plate_y, 0]) cube([2 * head_half, 2 * head_half + wall, floor_h]);
    at_grip_servo() {
        servo_mount(wall);
        translate([servo_middle_x - servo_tab_length / 2 - 2, servo_width / 2 + 1, -wall])
            cube([servo_tab_length + 4, -plate_y - servo_width / 2 - 1, wall]);
    }
}

// z = 0 is the horn's face.
module magnet_arm() {
    difference() {
        translate([0, 0, -horn_t]) union() {
            linear_extrude(wall + horn_t) hull() {
                circle(d = magnet_arm_w - 0.2, $fn = 24);
                translate([0, -4]) square([magnet_reach - 1, 8]);
            }
            translate([magnet_reach - magnet_h - 1.5, -magnet_arm_w / 2, 0]) cube([magnet_h + 1.5, magnet_arm_w, magnet_arm_w + horn_t]);
        }
        horn_pocket(wall);
        translate([magnet_reach - magnet_h, 0, magnet_arm_w / 2]) rotate([0, 90, 0])
            cylinder(d = magnet_d + press_clearance, h = magnet_h + 1, $fn = 32);
    }
}

if (part == "base") translate([0, 0, base_h]) base();
if (part == "turret") translate([0, 0, -turret_z]) turret();
if (part == "crank") translate([0, 0, crank_h]) rotate([180, 0, 0]) crank();
if (part == "carriage") translate([0, 0, -plate_y]) rotate([90, 0, 0]) carriage();
if (part == "magnet_arm") translate([0, 0, horn_t]) magnet_arm();
if (part == "disk") disk(size);
