/* The probe is a GIO module that the tests load into the editor. It answers questions about the
 * widgets over D-Bus, so the editor itself holds no code for tests. */
#pragma once

#define PROBE_NAME "org.dejeweled.Probe"
#define PROBE_PATH "/org/dejeweled/Probe"
/* A variable that holds the start of one warning that is not to be fatal. */
#define PROBE_EXCUSED_WARNING "PROBE_EXCUSED_WARNING"
