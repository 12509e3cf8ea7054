// A dial and a needle for the pointer, in millimetres. They have not been printed.
// Set `part` to "dial" or "needle" to get it as it lies on the bed.
// The shaft is the z axis, y is up, and z = 0 is the dial's face.
include <servo.scad>
use <letters.scad>
use <pictured.scad>

part = "assembly";
$fn = 48;

dial_radius = 66;
mark_angle = 36;         // an uncalibrated pointer swings 400 microseconds each way
needle_length = 40;
foot = [84, 4, 45];
below_shaft = 32;
post_h = servo_case_h - servo_tab_z - servo_tab_t + 0.3;  // keeps the servo's case behind the face

module at_servo() { translate([0, 0, -wall - post_h - servo_tab_t]) rotate(-90) children(); }

module marks() {
    for (peg = [0:2]) rotate((1 - peg) * mark_angle) {
        translate([-0.8, needle_length + 1]) square([1.6, 5]);
        translate([0, dial_radius - 11]) rotate((peg - 1) * mark_angle) peg_letter(peg, 11);
    }
}

module dial() {
    difference() {
        translate([0, 0, -wall]) linear_extrude(wall) difference() {
            hull() {
                intersection() {
                    circle(dial_radius, $fn = 96);
                    translate([-dial_radius, 10]) square(2 * dial_radius);
                }
                translate([-foot.x / 2, -below_shaft]) square([foot.x, 1]);
            }
            circle(d = servo_width + 1);
            translate([-3.5, -10]) square([7, 10]);  // the bump beside an SG90's shaft
        }
        translate([0, 0, -0.6]) linear_extrude(1) marks();
    }
    translate([-foot.x / 2, -below_shaft, -foot.z]) cube(foot - [0, 0, 1]);
    at_servo() translate([0, 0, servo_tab_t]) linear_extrude(post_h + 1) difference() {
        servo_outline(servo_tab_length, 2);
        servo_openings();
    }
}

// z = 0 is the horn's face.
module needle() {
    difference() {
        translate([0, 0, -horn_t]) linear_extrude(horn_t + 1.6) {
            hull() {
                circle(d = horn_hub_d + 5);
                translate([horn_length, 0]) circle(d = horn_tip_d + 4);
            }
            polygon([[horn_length, -4], [needle_length, -0.4], [needle_length, 0.4], [horn_length, 4]]);
        }
        horn_pocket(1.6);
    }
}

module assembly() {
    pictured("whitesmoke") dial();
    color("midnightblue") translate([0, 0, -0.55]) linear_extrude(0.5) marks();
    at_servo() {
        servo();
        translate([0, 0, servo_horn_above_tabs]) rotate(180 - mark_angle) color("tomato") needle();
    }
}

if (part == "assembly") rotate([90, 0, 0]) assembly();
if (part == "dial") rotate([180, 0, 0]) dial();
if (part == "needle") translate([0, 0, 1.6]) rotate([180, 0, 0]) needle();
