/* Offers the unsaved levels that an earlier run left behind, and holds them until it is answered.
 */
#pragma once

#include "editor/window/workspace.h"

typedef struct DjRecoveryOffer DjRecoveryOffer;

/* Asks at once, if there are any. */
DjRecoveryOffer *dj_recovery_offer_new(DjWorkspace *workspace);
/* Those that were not answered for stay on disk. */
void dj_recovery_offer_free(DjRecoveryOffer *self);
