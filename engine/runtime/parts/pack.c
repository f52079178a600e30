#include "parts/pack.h"

#include "parts/builtin.h"

bool dj_part_is_entry(const DjPart *part)
{
    return dj_part_type(part) == dj_record_type("entry");
}

DjPack *dj_pack_alloc(DjPart *manifest)
{
    DjPack *pack = DJ_NEW(DjPack, 1);

    pack->manifest = manifest;
    for (int i = 0; i < dj_part_n_children(manifest); i++)
        if (dj_part_is_entry(dj_part_child(manifest, i)))
            DJ_ARRAY_PUSH(pack->entries) = dj_part_child(manifest, i);
    return pack;
}

void dj_pack_take_level(DjPack *pack, DjLevel *level, DjPart *entry)
{
    dj_part_put_child(pack->manifest, -1, entry);
    DJ_ARRAY_PUSH(pack->entries) = entry;
    DJ_ARRAY_PUSH(pack->levels) = level;
}

void dj_pack_free(DjPack *pack)
{
    if (!pack)
        return;
    DJ_ARRAY_EACH(level, pack->levels)
        dj_level_free(*level);
    if (pack->files)
        pack->free_files(pack->files);
    dj_part_unref(pack->manifest);
    free(pack->path);
    free(pack->entries.items);
    free(pack->levels.items);
    free(pack);
}

const DjPart *dj_pack_settings(const DjPack *pack)
{
    return pack->manifest;
}

int dj_pack_n_levels(const DjPack *pack)
{
    return pack->levels.count;
}

const DjLevel *dj_pack_level(const DjPack *pack, int index)
{
    DJ_REQUIRE(index >= 0 && index < dj_pack_n_levels(pack), NULL);
    return pack->levels.items[index];
}

const DjPart *dj_pack_entry(const DjPack *pack, int index)
{
    DJ_REQUIRE(index >= 0 && index < dj_pack_n_levels(pack), NULL);
    return pack->entries.items[index];
}
