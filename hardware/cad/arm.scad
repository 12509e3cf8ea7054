// The arm, its base and its disks. These parts have not been printed.
// Set `part` to one of them to get it as it lies on the bed.
include <servo.scad>

part = "assembly";
size = 1;      // which disk, from 1
swing = 35;    // the pose of the assembly
lift = 37;
grip = 0;
$fn = 48;

stack_pitch = 2 * stack_radius * sin(stack_angle / 2);
lift_reach = crank_radius * sin(servo_travel);
plate_y = -head_half - wall;  // the carriage's back, which it is printed on
crank_y = -head_half + 1;
rod_y = -4;
slider_z = servo_horn_z + turret_h + 1 - (head_mid_z - lift_reach);
slot_z = slider_z + slider_h / 2;
magnet_arm_w = magnet_d + 3;
grip_shaft_z = floor_h + magnet_clearance + norm([magnet_reach, magnet_arm_w / 2]);
grip_mount_x = stack_radius - magnet_arm_w / 2 - servo_horn_above_tabs;

assert(stack_pitch - largest_disk_d >= pass_clearance, "the stacks touch");
assert(stack_pitch - largest_disk_d / 2 - head_radius >= 1, "the head hits the next stack");
assert(stack_angle <= servo_travel, "the swing cannot reach the outer stacks");
assert(head_mid_z - lift_reach <= lowest_grip_z, "the head cannot reach the lowest disk");
assert(head_mid_z + lift_reach >= clear_z, "the head cannot lift a disk clear");
assert(smallest_disk_d >= cone_d + 2 * nest_clearance + 4, "the smallest disk has no rim");
assert(cone_d - 2 * cone_h >= washer_d + 2, "the washer does not fit the cone");
assert(servo_horn_z + rod_length >= head_mid_z + lift_reach + slider_z + slider_h, "short rods");

module cone(grow = 0) {
    cylinder(d1 = cone_d + 2 * grow, d2 = cone_d - 2 * cone_h, h = cone_h + grow);
}

module disk(size) {
    difference() {
        union() {
            cylinder(d = smallest_disk_d + (size - 1) * disk_step_d, h = disk_h);
            translate([0, 0, disk_h - 0.01]) cone();
        }
        translate([0, 0, -0.01]) cone(nest_clearance);
        translate([0, 0, disk_h + cone_h - washer_h]) cylinder(d = washer_d + 2 * press_clearance, h = 5);
    }
}

module at_stack(index) {
    rotate(stack_angle * (index - 1)) translate([stack_radius, 0]) children();
}

module at_swing_servo() { translate([0, 0, servo_tab_z]) rotate(180) children(); }

module at_lift_servo() {
    translate([lift_shaft_x, crank_y + crank_h + servo_horn_above_tabs, head_mid_z + slot_z])
        rotate([90, 90, 0]) children();
}

module at_grip_servo() {
    translate([grip_mount_x, 0, grip_shaft_z]) rotate([0, 90, 0]) rotate(180) children();
}

module base() {
    translate([0, 0, -base_h]) linear_extrude(base_h + 0.01) difference() {
        hull() {
            translate([-8, 0]) circle(r = 28);
            for (index = [0:2]) at_stack(index) circle(d = largest_disk_d + 6);
        }
        for (y = [-20, 20]) translate([-8, y]) circle(d = 3.5);  // to screw it down
    }
    for (index = [0:2]) at_stack(index) cone();
    at_swing_servo() servo_mount(servo_tab_z);
}

module turret() {
    lift_mount_y = crank_y + crank_h + servo_horn_above_tabs;
    lift_mount_bottom = head_mid_z + slot_z - servo_middle_x - servo_tab_length / 2 - 1;
    translate([0, 0, servo_horn_z]) difference() {
        translate([rod_far_x - 6, crank_y]) cube([lift_shaft_x - rod_far_x + 16, lift_mount_y + wall - crank_y, turret_h]);
        rotate(45) horn_holes(turret_h);
        for (x = [rod_near_x, rod_far_x]) translate([x, rod_y - 1, 0.6]) cylinder(d = rod_d + press_clearance, h = turret_h);
    }
    translate([lift_shaft_x - servo_width / 2 - 2, lift_mount_y, servo_horn_z + 1])
        cube([servo_width + 4, wall, lift_mount_bottom - servo_horn_z - 1]);
    at_lift_servo() servo_mount(wall);
}

module crank() {
    difference() {
        linear_extrude(crank_h) hull() {
            circle(d = 10);
            translate([crank_radius, 0]) circle(d = 8);
        }
        horn_holes(crank_h);
        translate([crank_radius, 0, -1]) cylinder(d = pin_d - 0.4, h = crank_h + 2);  // the screw cuts its thread
    }
}

// z = 0 is the underside of the head's floor.
module carriage() {
    slot_from = lift_shaft_x + crank_radius * cos(servo_travel + 15);
    slot_to = lift_shaft_x + crank_radius + 0.5;
    difference() {
        union() {
            translate([0, plate_y + wall, 0]) rotate([90, 0, 0]) linear_extrude(wall) difference() {
                polygon([
                    [rod_far_x - 5, slider_z], [grip_mount_x - 16, slider_z], [stack_radius - head_half, 0],
                    [stack_radius + head_half, 0], [stack_radius + head_half, 8],
                    [grip_mount_x + 4, slider_z + 12], [slot_to + 6, slider_z + slider_h],
                    [rod_far_x - 5, slider_z + slider_h],
                ]);
                hull() for (x = [slot_from, slot_to]) translate([x, slot_z]) circle(d = pin_d + slide_clearance);
            }
            for (z = [slider_z, slider_z + slider_h - 6])
                translate([rod_far_x - 5, plate_y, z]) cube([rod_near_x - rod_far_x + 10, rod_y - plate_y + 3, 6]);
            translate([stack_radius - head_half, plate_y, 0]) cube([2 * head_half, 2 * head_half + wall, floor_h]);
            at_grip_servo() {
                servo_mount(wall);
                translate([servo_middle_x - servo_tab_length / 2 - 2, servo_width / 2 + 1, -wall])
                    cube([servo_tab_length + 4, -plate_y - servo_width / 2 - 1, wall]);
            }
        }
        // One rod guides. The other runs in a slot and only stops the turning, so they cannot bind.
        translate([rod_near_x, rod_y - 1, 0]) cylinder(d = rod_d + slide_clearance, h = 100);
        hull() for (x = [-0.5, 0.5]) translate([rod_far_x + x, rod_y - 1, 0]) cylinder(d = rod_d + slide_clearance, h = 100);
    }
}

module magnet_arm() {
    difference() {
        union() {
            cylinder(d = 10, h = wall);
            translate([0, -4, 0]) cube([magnet_reach, 8, wall]);
            translate([magnet_reach - magnet_h - 1.5, -magnet_arm_w / 2, 0]) cube([magnet_h + 1.5, magnet_arm_w, magnet_arm_w]);
        }
        horn_holes(wall);
        translate([magnet_reach - magnet_h, 0, magnet_arm_w / 2]) rotate([0, 90, 0])
            cylinder(d = magnet_d + press_clearance, h = magnet_h + 1);
    }
}

module at_head_height() { translate([0, 0, head_mid_z + crank_radius * sin(lift)]) children(); }

module posed_crank() {
    at_lift_servo() translate([0, 0, servo_horn_above_tabs]) rotate(90 + lift) {
        color("tomato") crank();
        color("silver") translate([crank_radius, 0, crank_h]) cylinder(d = pin_d, h = 7);
    }
}

module posed_magnet_arm() {
    at_grip_servo() translate([0, 0, servo_horn_above_tabs]) rotate(180 + grip) color("tomato") magnet_arm();
}

module turning_parts() {
    color("slategray") turret();
    at_lift_servo() servo();
    posed_crank();
    color("silver") for (x = [rod_near_x, rod_far_x])
        translate([x, rod_y - 1, servo_horn_z + 0.7]) cylinder(d = rod_d, h = rod_length);
}

module lifted_frame() {
    color("whitesmoke") carriage();
    at_grip_servo() servo();
}

module assembly() {
    colours = ["red", "gold", "limegreen", "deepskyblue", "blue"];
    color("dimgray") base();
    at_swing_servo() servo();
    for (size = [2:disks])
        at_stack(0) translate([0, 0, (disks - size) * disk_h]) color(colours[(size - 1) % 5]) disk(size);
    rotate(swing) {
        turning_parts();
        at_head_height() {
            lifted_frame();
            posed_magnet_arm();
            translate([stack_radius, 0, -lowest_grip_z]) color(colours[0]) disk(1);
        }
    }
}

// Wherever two parts would overlap in this pose, or the head is wider than head_radius. Must be empty.
module clashes() {
    intersection() { turning_parts(); at_head_height() { lifted_frame(); posed_magnet_arm(); } }
    intersection() { lifted_frame(); posed_magnet_arm(); }
    intersection() { turret(); posed_crank(); }
    intersection() {
        union() { base(); at_swing_servo() servo(); }
        rotate(swing) { turning_parts(); at_head_height() lifted_frame(); }
    }
    intersection() {
        union() { lifted_frame(); posed_magnet_arm(); }
        for (side = [-1, 1]) rotate(side * stack_angle) translate([stack_radius, 0])
            cylinder(r = stack_pitch - head_radius, h = clear_z);
    }
}

if (part == "assembly") assembly();
if (part == "clashes") clashes();
if (part == "base") translate([0, 0, base_h]) base();
if (part == "turret") translate([0, 0, -servo_horn_z]) turret();
if (part == "crank") crank();
if (part == "carriage") translate([0, 0, -plate_y]) rotate([90, 0, 0]) carriage();
if (part == "magnet_arm") magnet_arm();
if (part == "disk") disk(size);
