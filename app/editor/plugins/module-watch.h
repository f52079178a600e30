/* Notices when a module that is not bundled comes, goes or is rebuilt. */
#pragma once

typedef struct DjModuleWatch DjModuleWatch;

/* `changed` is called on the main thread, once the files have stood still for a moment. */
DjModuleWatch *dj_module_watch_new(void (*changed)(void *data), void *data);
