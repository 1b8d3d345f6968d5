// A terrain's heightmap. Reading its file is in file/heightmap.c.
#include <string.h>

#include "terrain/api/editing.h"
#include "terrain/model/edit_fields.h"

void tsz_terrain_heightmap_init(tsz_terrain_heightmap *heightmap, size_t size)
{
    fields_init(&terrain_heightmap_fields, heightmap, size);
}

tsz_status terrain_replace_heightmap(tsz_scene *scene, terrain_item *terrain, const tsz_terrain_heightmap *desc,
                                     const heightmap_samples *samples, const char *file)
{
    heightmap *current = &terrain->stream.field.heightmap;
    heightmap made = {.samples = NULL};
    if (samples == current->samples) {
        heightmap_assign(&made, current);
        heightmap_place(&made, desc);
    } else {
        TRY(heightmap_create(&scene->owner, desc, samples, file, &made));
    }
    tsz_status status = TSZ_OK;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the struct has no padding, and no NaN.
    if (samples != current->samples || memcmp(desc, &current->desc, sizeof *desc) != 0) {
        status = stream_reset(&scene->owner, &terrain->stream, &terrain->desc);
        if (status == TSZ_OK) {
            heightmap_assign(current, &made);
            scene_touch(scene, &terrain->item.object);
        }
    }
    heightmap_assign(&made, &(heightmap){.samples = NULL});
    return status;
}

tsz_status tsz_terrain_get_heightmap(tsz_scene *scene, tsz_terrain terrain, tsz_terrain_heightmap *heightmap)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    const tsz_terrain_heightmap *desc = &found->stream.field.heightmap.desc;
    return scene_leave(scene, struct_give(&scene->owner, "tsz_terrain_heightmap", desc, sizeof *desc, heightmap));
}

static tsz_status set_desc(tsz_scene *scene, terrain_item *terrain, const tsz_terrain_heightmap *heightmap)
{
    const struct heightmap *current = &terrain->stream.field.heightmap;
    tsz_terrain_heightmap whole;
    TRY(REQUIRE(&scene->owner, heightmap));
    TRY(fields_update(&scene->owner, &terrain_heightmap_fields, heightmap, &current->desc, &whole));
    TRY(check_reserved(&scene->owner, "tsz_terrain_heightmap", whole.reserved));
    return terrain_replace_heightmap(scene, terrain, &whole, current->samples, current->file);
}

tsz_status tsz_terrain_set_heightmap(tsz_scene *scene, tsz_terrain terrain, const tsz_terrain_heightmap *heightmap)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, set_desc(scene, found, heightmap));
}

static tsz_status set_samples(tsz_scene *scene, terrain_item *terrain, uint32_t columns, uint32_t rows,
                              const float *samples)
{
    const tsz_terrain_heightmap desc = terrain->stream.field.heightmap.desc;
    if (columns == 0 && rows == 0) {
        return terrain_replace_heightmap(scene, terrain, &desc, NULL, NULL);
    }
    TRY(heightmap_check_size(&scene->owner, columns, rows));
    TRY(REQUIRE(&scene->owner, samples));
    const size_t count = (size_t)columns * rows;
    for (size_t i = 0; i < count; i++) {
        if (!(samples[i] >= 0 && samples[i] <= 1)) {
            return FAIL(&scene->owner, TSZ_BAD_ARGUMENT, "samples[%zu] is not a number from 0 to 1", i);
        }
    }
    heightmap_samples *made;
    TRY(heightmap_make_samples(&scene->owner, columns, rows, &made));
    for (size_t i = 0; i < count; i++) {
        made->values[i] = (uint16_t)(samples[i] * (double)UINT16_MAX + 0.5);
    }
    tsz_status status = terrain_replace_heightmap(scene, terrain, &desc, made, NULL);
    memory_release(made);
    return status;
}

tsz_status tsz_terrain_set_heightmap_samples(tsz_scene *scene, tsz_terrain terrain, uint32_t columns, uint32_t rows,
                                             const float *samples)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, set_samples(scene, found, columns, rows, samples));
}

static tsz_status get_size(owner *owner, const heightmap_samples *samples, uint32_t *columns, uint32_t *rows)
{
    TRY(REQUIRE(owner, columns));
    TRY(REQUIRE(owner, rows));
    *columns = samples ? samples->count[0] : 0;
    *rows = samples ? samples->count[1] : 0;
    return TSZ_OK;
}

tsz_status tsz_terrain_get_heightmap_size(tsz_scene *scene, tsz_terrain terrain, uint32_t *columns, uint32_t *rows)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, get_size(&scene->owner, found->stream.field.heightmap.samples, columns, rows));
}
