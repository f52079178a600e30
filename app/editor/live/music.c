#include "editor/live/music.h"

#include "common/soundtrack.h"
#include "editor/live/live-private.h"

typedef struct {
    DjSoundtrack *soundtrack;
    DjSimulation *run; /* The one whose level was last looked at. */
    char *asset;       /* NULL for none. */
} Music;

static const char *find_asset(const DjLevel *level)
{
    dj_level_foreach(level, slot) {
        const DjPart *part = dj_level_get(level, slot);
        for (int i = 0; i < dj_part_n_set(part); i++) {
            const DjProperty *property = dj_part_nth_set(part, i);
            if (property->kind == DJ_ASSET && (property->flags & DJ_SOUNDTRACK))
                return dj_part_text(part, property->name);
        }
    }
    return NULL;
}

static void load(Music *self, const DjLevel *level)
{
    const char *asset = find_asset(level);

    if (g_strcmp0(asset, self->asset) == 0)
        return;
    g_free(self->asset);
    self->asset = g_strdup(asset);
    if (asset)
        dj_soundtrack_load_asset(self->soundtrack, level, asset);
    else
        dj_soundtrack_unload(self->soundtrack);
}

/* A stream has only one speed, so slow motion and fast forward are silent. */
static void on_changed(DjLive *live, Music *self)
{
    bool sounds = live->is_playing && !live->is_suspended && live->speed * live->slowness == 1;

    if (self->run != live->run && !dj_document_is_editing(live->document)) {
        dj_set_simulation(&self->run, live->run);
        load(self, live->level);
    }
    dj_soundtrack_follow(self->soundtrack, sounds, live->clock * DJ_FRAME_TIME);
}

static void music_free(void *data, GClosure *closure)
{
    Music *self = data;

    dj_soundtrack_free(self->soundtrack);
    dj_set_simulation(&self->run, NULL);
    g_free(self->asset);
    g_free(self);
}

void dj_music_attach(DjLive *live)
{
    Music *self = g_new0(Music, 1);

    self->soundtrack = dj_soundtrack_new();
    g_signal_connect_data(live, "changed", G_CALLBACK(on_changed), self, music_free, 0);
}
