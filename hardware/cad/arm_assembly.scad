// The arm put together, for pictures and to look for clashes. It has not been built.
include <arm.scad>
use <pictured.scad>

part = "assembly";
swing = 35;
lift = 36;
grip = 0;
apart = 0;  // raises the turret off its ring

function head_z() = head_mid_z + crank_radius * sin(lift);

module at_head_height() { translate([0, 0, head_z()]) children(); }

module posed_crank() {
    at_lift_servo() translate([0, 0, servo_horn_above_tabs]) rotate(90 + lift) {
        pictured("tomato") crank();
        color("silver") translate([crank_radius, 0, crank_h]) cylinder(d = pin_d, h = 5);
    }
}

module posed_magnet_arm() {
    at_grip_servo() translate([0, 0, servo_horn_above_tabs]) rotate(180 + grip) color("tomato") magnet_arm();
}

module turning_parts() {
    pictured("lightsteelblue") turret();
    at_lift_servo() servo();
    posed_crank();
    color("silver") for (x = [rod_near_x, rod_far_x]) translate([x, rod_y, turret_z + 0.9]) cylinder(d = rod_d, h = rod_length);
}

module lifted_frame() {
    pictured("whitesmoke") carriage();
    at_grip_servo() servo();
}

module cable(points) {
    color("darkorange") for (end = [1:len(points) - 1])
        hull() for (point = [points[end - 1], points[end]]) translate(point) sphere(d = 2.4, $fn = 8);
}

// The grip's cable runs behind the carriage, and comes through its window to join the lift's at the turret.
module cables() {
    behind = plate_y - 1.3;
    window_z = head_z() + slot_z;
    tie = [turret_tie.x, turret_tie.y, turret_z + wall + 2.5];
    rotate(swing) {
        cable(concat(
            [[grip_mount_x - 14, 0, head_z() + 12], [grip_mount_x - 24, behind, head_z() + 22]],
            [for (at = carriage_ties) [at.x, behind, head_z() + at.y]],
            [[-30, behind - 2, window_z - 3], [-32, -6, window_z], [-33, 12, window_z - 6], [-30, 24, window_z - 22],
             [-22, 25, tie.z + 12], tie]));
        lift_z = head_mid_z + slot_z;
        cable([[lift_shaft_x, lift_mount_y + 12, lift_z + 6], [4, 26, lift_z + 10], [-6, 26, lift_z - 8], tie]);
    }
    function turned(point) = [point.x * cos(swing) - point.y * sin(swing), point.x * sin(swing) + point.y * cos(swing), point.z];
    anchor = [base_tie.x, base_tie.y, 5.5];
    cable([turned(tie), turned([-18, 33, tie.z - 2]), [-44, 26, 16], anchor]);
    cable([[-6, 0, 4], [-30, 0, 3], anchor, anchor + [-22, 0, -4]]);
}

module assembly() {
    colours = ["red", "gold", "limegreen", "deepskyblue", "blue"];
    pictured("slategray") base();
    color("white") translate([0, 0, 0.6]) linear_extrude(0.05) base_letters();
    at_swing_servo() servo();
    for (size = [2:disks])
        at_stack(0) translate([0, 0, (disks - size) * disk_h]) color(colours[(size - 1) % 5]) disk(size);
    if (!apart) cables();
    translate([0, 0, apart]) rotate(swing) {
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
        // The turret rests on the ring, and touching is no clash.
        translate([0, 0, -0.02]) { base(); at_swing_servo() servo(); }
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
