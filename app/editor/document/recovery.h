/* A recovery copy of one unsaved level: a folder in the user's state folder. Its owner holds a
 * lock on it, which the system lets go however the owner ends, so any copy that can be locked was
 * left behind. One thread at a time may use it. */
#pragma once

#include "editor/document/level-file.h"

typedef struct DjRecovery DjRecovery;

/* Nothing is on disk until it is written. */
DjRecovery *dj_recovery_new(void);
/* Leaves what is on disk. */
void dj_recovery_free(DjRecovery *recovery);
/* The DjRecovery that no running editor holds, now locked. */
GPtrArray *dj_recovery_claim_all(void);

/* `build` is as in document.h, `path` and `stamp` as in level-file.h; each may be NULL. A failure
 * leaves the last copy. */
bool dj_recovery_write(DjRecovery *recovery, const DjLevel *level, const DjPart *build,
                       const char *path, const char *stamp, GError **error);
DjLevelFile *dj_recovery_read(DjRecovery *recovery, const DjRegistry *registry, GError **error);
/* The name of the level's own file, in UTF-8; NULL if it had none. */
char *dj_recovery_file_name(DjRecovery *recovery);
/* Removes the copy from disk. It can be written again. */
void dj_recovery_erase(DjRecovery *recovery);
