#include "tilemap/draw/tileset_mirror.h"

#include <string.h>

#include "tsuzura/tilemap.h"

enum { PICTURE_LIMIT = 1 << 22 };

xy_box tile_quad_box(const tile_quad *quad)
{
    return xy_map_box(&(xy_mapping){quad->edges, {0, 0}, quad->corner}, (xy_box){{0, 0}, {1, 1}});
}

static void release_tiles(tileset_mirror *mirror)
{
    for (size_t i = 0; i < mirror->tiles.count; i++) {
        memory_release(mirror->tiles.items[i]);
    }
    mirror->tiles.count = 0;
}

tsz_status tileset_mirror_copy(owner *owner, tileset_mirror *mirror, const tileset *set)
{
    TRY(ARRAY_RESERVE(owner, &mirror->tiles, set->tiles.count));
    if (mirror->art_revision != set->art_revision) {
        release_tiles(mirror);
        mirror->art_revision = set->art_revision;
        mirror->stale = true;
    }
    memcpy(mirror->tile_size, set->desc.tile_size, sizeof mirror->tile_size);
    for (; mirror->tiles.count < set->tiles.count; mirror->tiles.count++) {
        mirror->tiles.items[mirror->tiles.count] = memory_retain(set->tiles.items[mirror->tiles.count].tile);
    }
    return TSZ_OK;
}

static void free_pictures(gl_device *device, tileset_mirror *mirror)
{
    picture_atlas_free(device, &mirror->atlas);
    hash_map_free(&mirror->first_pictures);
    ARRAY_FREE(&mirror->timings);
}

void tileset_mirror_begin_upload(gl_device *device, tileset_mirror *mirror)
{
    if (mirror->stale) {
        free_pictures(device, mirror);
        mirror->generation++;
        mirror->stale = false;
    }
}

void tileset_mirror_free(gl_device *device, tileset_mirror *mirror)
{
    free_pictures(device, mirror);
    release_tiles(mirror);
    ARRAY_FREE(&mirror->tiles);
}

const tile *tileset_mirror_tile(const tileset_mirror *mirror, uint32_t value)
{
    // A palette may still list the tiles of a tileset that the map had before.
    uint32_t number = value & TSZ_CELL_TILE_MASK;
    return mirror && number > 0 && number <= mirror->tiles.count ? mirror->tiles.items[number - 1] : NULL;
}

bool tile_has_art(const tile *tile)
{
    bool found = tile && tile->desc.image;
    for (uint32_t i = 0; tile && !found && i < tile->desc.frame_count; i++) {
        found = tile->desc.frames[i].image;
    }
    return found;
}

tile_quad tileset_mirror_quad(const tileset_mirror *mirror, const tile *tile, uint32_t value)
{
    return tile_place(tile, mirror->tile_size, value);
}

static picture_recipe shape_recipe(const tile *tile, tile_art art, uint32_t shape)
{
    picture_recipe recipe = picture_of_region(art.image, (uint32_t[]){art.at[0], art.at[1], art.size[0], art.size[1]});
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        block_place place = autotile_quarter(&tile->block, shape, quarter);
        recipe.sources[quarter][0] += place.column * (art.size[0] + tile->desc.spacing);
        recipe.sources[quarter][1] += place.row * (art.size[1] + tile->desc.spacing);
    }
    return recipe;
}

tsz_status tileset_mirror_find_pictures(owner *owner, tileset_mirror *mirror, uint32_t value, uint32_t *first)
{
    const tile *tile = tileset_mirror_tile(mirror, value);
    bool automatic = tile_is_automatic(tile, value);
    uint32_t stored = automatic || tile->desc.layout == TSZ_TILE_LAYOUT_1X1 ? 0 : value >> TSZ_CELL_SHAPE_SHIFT;
    uint32_t key = (value & TSZ_CELL_TILE_MASK) | stored << TSZ_CELL_SHAPE_SHIFT;
    uint32_t known = hash_map_get_int(&mirror->first_pictures, key);
    *first = known ? known - 1 : (uint32_t)mirror->atlas.pictures.count;
    if (known) {
        return TSZ_OK;
    }
    uint32_t frames = tile_frame_count(tile);
    uint32_t count = frames * (automatic ? autotile_shape_count(tile->desc.layout) : 1);
    if (*first + count > PICTURE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "the maps of one tileset show over the limit of %d shapes and frames",
                    PICTURE_LIMIT);
    }
    if (tile->timing >= mirror->timings.count) {
        TRY(ARRAY_RESIZE(owner, &mirror->timings, tile->timing + 1));
    }
    TRY(ARRAY_RESERVE(owner, &mirror->atlas.pictures, *first + count));
    TRY(hash_map_set_int(owner, &mirror->first_pictures, key, *first + 1));
    uint32_t first_shape = stored ? autotile_stored_shape(tile->desc.layout, stored - 1) : 0;
    for (uint32_t i = 0; i < count; i++) {
        picture_recipe recipe =
            shape_recipe(tile, tile_frame_art(tile, mirror->tile_size, i % frames), first_shape + i / frames);
        mirror->atlas.pictures.items[mirror->atlas.pictures.count++] = (atlas_picture){.recipe = recipe};
    }
    return TSZ_OK;
}

const timing_state *tileset_mirror_timing(tileset_mirror *mirror, const tile *tile, double time)
{
    timing_state *state = &mirror->timings.items[tile->timing];
    if (!state->known || !time_span_holds(state->span, time)) {
        state->frame = tile_frame_at(tile, time, &state->span.from, &state->span.until);
        state->known = true;
    }
    return state;
}
