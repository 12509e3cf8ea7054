// Every dimension of the arm, in millimetres and degrees. These parts have not been printed.
// The tests' model of the arm reads this file, so keep each line a plain `name = sum;`.
// x runs out along the boom, z is up, and z = 0 is the top of the base.

// Clearances
slide_clearance = 0.3;   // between parts that slide, on the diameter
press_clearance = 0.1;   // for parts that are glued in
nest_clearance = 0.3;    // round the cone that centres a disk on the one below
pass_clearance = 3;      // between a moving part and a stack
magnet_clearance = 0.4;  // between the swinging magnet and the head's floor

// Disks and stacks
disks = 5;
smallest_disk_d = 32;
disk_step_d = 4;
disk_h = 5;
cone_d = 27;
cone_h = 5;              // at 45 degrees, so it also corrects this much of a miss
washer_d = 15;
washer_h = 1.2;
stack_radius = 90;
stack_angle = 35;
base_h = 3;

// SG90 servo. Clones differ: measure yours.
servo_length = 22.8;
servo_width = 12.2;
servo_case_h = 22.7;
servo_tab_z = 15.9;      // from its bottom to the underside of its tabs
servo_tab_t = 2.5;
servo_tab_length = 32.3;
servo_screw_pitch = 27.8;
servo_shaft_x = 5.9;     // from the nearer end of the case
servo_horn_z = 31;       // from its bottom to the face of its horn
servo_screw_d = 1.8;
servo_us_per_degree = 1000 / 90;
servo_travel = 45;       // each way, within pulses of 1000 to 2000 microseconds

// Its one-armed horn
horn_length = 16;        // from the shaft's centre to the tip
horn_hub_d = 7;
horn_tip_d = 4;
horn_t = 1.5;

// Swing: the turret rests on a ring, so the servo's shaft only turns it
ring_radius = 29;
ring_w = 3;

// Lift: a crank whose pin runs in a slot of the carriage
wall = 3;
crank_radius = 24;
crank_h = 4;
pin_d = 3;
rod_d = 3;
rod_length = 75;
rod_near_x = -5;
rod_far_x = -55;         // the further apart, the less their play lets the head wander
slider_h = 30;
turret_h = 8;
lift_shaft_x = 13;
head_mid_z = 24;         // the head's underside when the crank is level

// Grip: a magnet that swings away from a thin floor, and so lets go
floor_h = 0.8;
head_half = 10;
head_radius = 27;        // everything that comes down beside a stack is within this
magnet_d = 8;
magnet_h = 3;
magnet_reach = 17;
grip_open_angle = 50;

largest_disk_d = smallest_disk_d + (disks - 1) * disk_step_d;
lowest_grip_z = disk_h + cone_h;
clear_z = (disks - 1) * disk_h + cone_h + pass_clearance + lowest_grip_z;
