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
        translate([0, 0, 0.05]) linear_extrude(2.5) servo_outline(servo_tab_length);
        cylinder(d = servo_width - 0.4, h = servo_horn_above_tabs - 4);
    }
    color("white") cylinder(d = 7, h = servo_horn_above_tabs - 0.05);
}

// A frame under the tabs, open at one end low down for the cable when it is deep.
module servo_mount(depth) {
    translate([0, 0, -depth]) difference() {
        linear_extrude(depth) servo_outline(servo_tab_length, 2);
        translate([0, 0, -1]) linear_extrude(depth + 2) {
            servo_outline(servo_length, slide_clearance);
            for (side = [-1, 1])
                translate([servo_middle_x + side * servo_screw_pitch / 2, 0]) circle(d = servo_screw_d);
        }
        if (depth > 10) translate([-20, -2.5, -1]) cube([20, 5, depth - 5]);
    }
}

// The horn's centre screw, and a slot for a screw into any hole of its arm. The arm lies along x.
module horn_holes(depth) {
    translate([0, 0, -1]) linear_extrude(depth + 2) {
        circle(d = 5);
        hull() for (x = [6, 10]) translate([x, 0]) circle(d = servo_screw_d + 0.3);
    }
    // The screws that come with a servo are short, so their heads are sunk.
    if (depth > 3) hull() for (x = [6, 10]) translate([x, 0, 2]) cylinder(d = 4.6, h = depth);
}
