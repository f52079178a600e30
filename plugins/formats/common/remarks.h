/* Notes that may apply to many things. Each is given once, with the first thing that it applies to
 * and the number of others. */
#pragma once

#include <dejeweled/format.h>

typedef struct {
    GArray *list;
} Remarks;

/* `sentence` is a constant marked N_(), with no full stop. Start from all zeros. */
void remarks_add(Remarks *self, const char *sentence, const char *name);
void remarks_report(const Remarks *self, DjJob *job);
void remarks_clear(Remarks *self);
