/* What the kinds of joint share. */
#pragma once

#include "scene.h"

typedef struct {
    const Item *source;
    const char *type;
    int a, b; /* Its bodies. */
    DjVec anchor_a, anchor_b;
    DjVec axis;         /* Of a joint that slides. */
    int hub;            /* The point at B's anchor, or -1 if the joint was left out. */
    bool shares_points; /* Which keeps the bodies from colliding. */
} Joint;

/* joints.c */

/* Gives the part the stiffness and damping at which `mass` rings at `hertz`. */
void set_spring(Scene *scene, DjPart *part, double mass, double hertz, double damping_ratio,
                const Item *source);
double joint_mass(const Scene *scene, const Joint *joint);
/* Radians by which B has turned against A, from the joint's zero. */
double joint_angle(Scene *scene, const Joint *joint);
/* Turns B about the hub against `stator`, a point of A. */
void add_motor(Scene *scene, const Joint *joint, int stator, double speed, double torque);
/* A door between `stator` and B, with the angle that it has where the joint's is 0. */
DjPart *add_door(Scene *scene, const Joint *joint, int stator, DjVec pivot, double *zero);
/* Ties `point` to the place `at` of a body, or of the world if that is -1. */
DjPart *add_pin(Scene *scene, int point, int body, DjVec at, const Item *source);

/* tracks.c: the joints along a line. */

/* Lets the hub run along the joint's axis, between these distances from A's anchor. */
DjPart *add_slider(Scene *scene, const Joint *joint, double least, double most);
/* Drives the hub along the axis, as far as one of those distances. */
DjPart *add_piston(Scene *scene, const Joint *joint, double least, double most, double speed);
void make_prismatic(Scene *scene, Joint *joint);
void make_wheel(Scene *scene, Joint *joint);
void make_friction(Scene *scene, Joint *joint);
void make_motor_joint(Scene *scene, Joint *joint);
void make_gear(Scene *scene, Joint *joint, const Joint *first, const Joint *second);
