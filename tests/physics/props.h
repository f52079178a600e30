/* Assemblies and measurements that several laws share. */
#pragma once

#include "rig.h"

/* Four walls round x from -half to half and y from 0 to 2 half. */
void add_room(Rig *rig, double half, double friction);

/* `count` things of the `kinds`, clear of each other, in rows across such a room. Each takes the
 * friction and bounce of `like`, and up to its size, mass, spin and the speed of its velocity. */
void scatter(Rig *rig, double half, int count, unsigned kinds, ThingDef like);

/* Links of one kind, hung from `from`: particles joined by rods, or hinged boxes. Gives the last.
 */
Thing *add_chain(Rig *rig, Kind kind, DjVec from, DjVec link, int count, double mass, bool ghost);

#define CAR_WHEEL_RADIUS 0.54

/* A car 2 m long that stands on y = 0, with a motor in each WHEEL or DISC. A positive speed, in
 * radians a second, drives it towards -x. Gives its load, which is a particle or a box. */
Thing *add_car(Rig *rig, Kind wheels, double load, double speed, double torque);

/* Lets a thing fall from rest until its centre is at the height `low`. Gives the speed at which it
 * leaves there, against that at which it came. */
double rebound_of(Rig *rig, const Thing *thing, double low);

/* The most by which the energy exceeds what it starts at, until that time. */
double greatest_gain(Rig *rig, double seconds);
double greatest_speed(Rig *rig, double seconds);

/* Steps both rigs together, and expects all points of `alone` to have the same bits as the points
 * of `rig` from the index `first` on. */
void expect_same_bits(Rig *rig, guint first, Rig *alone, double seconds);
