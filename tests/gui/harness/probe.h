/* The probe is a GIO module that the tests load into the editor. It answers questions about the
 * widgets over D-Bus, so the editor itself holds no code for tests. */
#pragma once

#define PROBE_NAME "org.dejeweled.Probe"
#define PROBE_PATH "/org/dejeweled/Probe"
