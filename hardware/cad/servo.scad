// An SG90 and its mounting. The shaft is the z axis, and z = 0 is the underside of the tabs.
include <dimensions.scad>

servo_middle_x = servo_length / 2 - servo_shaft_x;
servo_horn_above_tabs = servo_horn_z - servo_tab_z;

module servo_outline(length, margin = 0) {
    translate([servo_middle_x, 0]) square([length + 2 * margin, servo_width + 2 * margin], center = true);
}

module servo() {
    color("royalblue") {
        translate([0, 0, -servo_tab_z + 0.05]) linear_extrude(servo_case_h) servo_outline(servo_length);
        translate([0, 0, 0.05]) linear_extrude(servo_tab_t - 0.1) servo_outline(servo_tab_length);
        cylinder(d = servo_width - 0.4, h = servo_horn_above_tabs - 4);
    }
    color("white") cylinder(d = horn_hub_d - 0.4, h = servo_horn_above_tabs - 0.05);
}

module servo_openings() {
    servo_outline(servo_length, slide_clearance);
    for (side = [-1, 1]) translate([servo_middle_x + side * servo_screw_pitch / 2, 0]) circle(d = servo_screw_d, $fn = 8);
}

// A frame under the tabs. A deep one is open low down at the shaft's end, where the cable leaves.
module servo_mount(depth) {
    translate([0, 0, -depth]) difference() {
        linear_extrude(depth) difference() {
            servo_outline(servo_tab_length, 2);
            servo_openings();
        }
        if (depth > 10) translate([-20, -4.5, -1]) cube([20, 9, depth - 5]);
    }
}

// Cuts a part that lies over a one-armed horn. z = 0 is the horn's face, and its arm lies along x.
// The pocket's walls take the torque, so the joint cannot slip as one held by screws alone would.
module horn_pocket(depth) {
    translate([0, 0, -horn_t - 1]) linear_extrude(horn_t + 1) offset(delta = press_clearance) hull() {
        circle(d = horn_hub_d, $fn = 24);
        translate([horn_length - horn_tip_d / 2, 0]) circle(d = horn_tip_d, $fn = 16);
    }
    translate([0, 0, -0.5]) cylinder(d = 5, h = depth + 1, $fn = 16);  // the horn's own screw
}
