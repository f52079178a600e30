#include "parts/store.h"

#include "base/i18n.h"
#include "parts/level-struct.h"

enum { BLOCK_SIZE = 64 << 10 };

DjStore *dj_store_new(void)
{
    DjStore *store = DJ_NEW(DjStore, 1);

    store->references = 1;
    dj_store_add_block(store, 0);
    return store;
}

DjStore *dj_store_ref(DjStore *store)
{
    if (store)
        dj_ref_count_add(&store->references, 1);
    return store;
}

void dj_store_unref(DjStore *store)
{
    if (!store || !dj_ref_count_drop(&store->references))
        return;
    DJ_ARRAY_EACH(attribute, store->undeclared)
        dj_attribute_clear(attribute);
    DJ_ARRAY_EACH(block, store->blocks)
        free(*block);
    free(store->undeclared.items);
    free(store->blocks.items);
    free(store->assets.cells);
    free(store);
}

void dj_store_add_block(DjStore *store, size_t least)
{
    store->n_unused = DJ_MAX(least, BLOCK_SIZE);
    store->unused = dj_alloc(store->n_unused, 1);
    DJ_ARRAY_PUSH(store->blocks) = store->unused;
}

static const DjBakedAsset *find_asset(const DjLevel *level, const char *name)
{
    return level->store ? dj_table_pointer(&level->store->assets, name) : NULL;
}

const void *dj_level_baked_asset(const DjLevel *level, const char *asset, size_t *size)
{
    const DjBakedAsset *found = find_asset(level, asset);

    *size = found ? found->size : 0;
    return found ? found->bytes : NULL;
}

bool dj_level_measure_picture(const DjLevel *level, const char *asset, DjVec *size, DjFault *fault)
{
    const DjBakedAsset *found = find_asset(level, asset);

    if (!level->store)
        return dj_host_measure_picture(level, asset, size, fault);
    if (!found || found->picture_size.x == 0)
        return dj_fail(fault, DJ_ERROR_INVALID, _("%s: the pack holds no such picture"), asset);
    *size = found->picture_size;
    return true;
}
