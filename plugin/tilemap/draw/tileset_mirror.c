#include "tilemap/draw/tileset_mirror.h"

#include <math.h>
#include <string.h>

#include "tsuzura/tilemap.h"

enum {
    FLIPS = TSZ_CELL_FLIP_X | TSZ_CELL_FLIP_Y | TSZ_CELL_FLIP_DIAGONAL,
    TURNS = TSZ_CELL_TURN_60 | TSZ_CELL_TURN_120,
    QUAD_FLOATS = 2 * RECORD_FLOATS,
    PICTURE_LIMIT = RECORD_ROW * RECORD_ROW,
};

_Static_assert(TSZ_TILESET_TIMING_LIMIT < FRAME_VECTORS * FRAMES_IN_A_VECTOR, "the shaders have room for each timing");

extent extent_empty(void)
{
    return (extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

void extent_add_quad(extent *grown, const sprite_quad *quad)
{
    for (int i = 0; i < 2; i++) {
        grown->low[i] = fmin(grown->low[i], quad->corner[i] + fmin(quad->edges[0][i], 0) + fmin(quad->edges[1][i], 0));
        grown->high[i] =
            fmax(grown->high[i], quad->corner[i] + fmax(quad->edges[0][i], 0) + fmax(quad->edges[1][i], 0));
    }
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

static void free_numbers(gl_device *device, tileset_mirror *mirror)
{
    tile_atlas_free(device, &mirror->slots);
    tile_atlas_free(device, &mirror->sprites);
    hash_map_free(&mirror->slot_of_value);
    hash_map_free(&mirror->picture_of_shape);
    hash_map_free(&mirror->quad_of_value);
    table_texture_delete(device, &mirror->slot_timing_table);
    table_texture_delete(device, &mirror->quad_table);
    ARRAY_FREE(&mirror->slot_timings);
    ARRAY_FREE(&mirror->quads);
    ARRAY_FREE(&mirror->timings);
}

void tileset_mirror_begin_update(gl_device *device, tileset_mirror *mirror)
{
    if (mirror->stale) {
        free_numbers(device, mirror);
        mirror->generation++;
        mirror->stale = false;
    }
    mirror->slots.regular = true;
}

tsz_status tileset_mirror_update(render_context *context, tileset_mirror *mirror)
{
    TRY(tile_atlas_update(context, &mirror->slots));
    TRY(tile_atlas_update(context, &mirror->sprites));
    TRY(table_texture_update(context->device, &mirror->slot_timing_table, FORMAT_R16UI, SLOT_TIMING_ROW,
                             mirror->slot_timings.items, mirror->slot_timings.count, sizeof(uint16_t)));
    return table_texture_update_records(context->device, &mirror->quad_table, &mirror->quads);
}

void tileset_mirror_free(gl_device *device, tileset_mirror *mirror)
{
    free_numbers(device, mirror);
    release_tiles(mirror);
    ARRAY_FREE(&mirror->tiles);
}

const tile *tileset_mirror_tile(const tileset_mirror *mirror, uint32_t value)
{
    // A palette may still list the tiles of a tileset that the map had before.
    uint32_t number = value & TSZ_CELL_TILE_MASK;
    return mirror && number > 0 && number <= mirror->tiles.count ? mirror->tiles.items[number - 1] : NULL;
}

bool tileset_mirror_has_art(const tile *tile)
{
    bool found = tile && tile->desc.image;
    for (uint32_t i = 0; tile && !found && i < tile->desc.frame_count; i++) {
        found = tile->desc.frames[i].image;
    }
    return found;
}

bool tileset_mirror_is_automatic(const tile *tile, uint32_t value)
{
    uint32_t layout = tile->desc.layout;
    return layout == TSZ_TILE_LAYOUT_DUAL || (layout != TSZ_TILE_LAYOUT_1X1 && !(value & TSZ_CELL_SHAPE_MASK));
}

// Drops the bits that make no difference.
static uint32_t essential(const tile *tile, uint32_t value)
{
    return tileset_mirror_is_automatic(tile, value) ? value & TSZ_CELL_TILE_MASK : value;
}

// The shapes that a value may take.
static uint32_t shapes_of(const tile *tile, uint32_t value, uint32_t *first)
{
    uint32_t stored = value >> TSZ_CELL_SHAPE_SHIFT;
    bool automatic = tileset_mirror_is_automatic(tile, value);
    *first = automatic || !stored ? 0 : autotile_stored_shape(tile->desc.layout, stored - 1);
    return automatic ? autotile_shape_count(tile->desc.layout) : 1;
}

bool tileset_mirror_fit_slot(const tileset_mirror *mirror, const tile *tile, uint32_t value)
{
    value = essential(tile, value);
    const uint32_t *size = mirror->tile_size;
    double drawn[2];
    tile_get_draw_size(tile, size, drawn);
    bool fits = drawn[0] == size[0] && drawn[1] == size[1] && tile->desc.offset[0] == 0 && tile->desc.offset[1] == 0 &&
                !(value & TURNS) && (!(value & TSZ_CELL_FLIP_DIAGONAL) || size[0] == size[1]);
    for (uint32_t frame = 0; fits && frame < tile_frame_count(tile); frame++) {
        tile_art art = tile_frame_art(tile, size, frame);
        fits = art.size[0] == size[0] && art.size[1] == size[1];
    }
    return fits;
}

sprite_quad tileset_mirror_quad(const tileset_mirror *mirror, const tile *tile, uint32_t value)
{
    static const double cosines[4] = {1, 0.5, -0.5, -1};
    static const double sines[4] = {0, 0.86602540378443865, 0.86602540378443865, 0};
    value = essential(tile, value);
    double size[2];
    tile_get_draw_size(tile, mirror->tile_size, size);
    int swapped = value & TSZ_CELL_FLIP_DIAGONAL ? 1 : 0;
    uint32_t turn = (value & TURNS) / TSZ_CELL_TURN_60;
    sprite_quad quad = {
        .corner = {tile->desc.offset[0] + size[swapped] / 2, tile->desc.offset[1] - size[!swapped] / 2}};
    for (int i = 0; i < 2; i++) {
        double x = (i ^ swapped) == 0 ? size[i] * (value & TSZ_CELL_FLIP_X ? -1 : 1) : 0;
        double y = (i ^ swapped) == 1 ? size[i] * (value & TSZ_CELL_FLIP_Y ? -1 : 1) : 0;
        quad.edges[i][0] = x * cosines[turn] - y * sines[turn];
        quad.edges[i][1] = x * sines[turn] + y * cosines[turn];
        quad.corner[0] -= quad.edges[i][0] / 2;
        quad.corner[1] -= quad.edges[i][1] / 2;
    }
    return quad;
}

static tsz_status note_timing(owner *owner, tileset_mirror *mirror, const tile *tile)
{
    if (tile->timing >= mirror->timings.count) {
        TRY(ARRAY_RESIZE(owner, &mirror->timings, tile->timing + 1));
    }
    mirror->timings.items[tile->timing] = tile->timing ? tile : NULL;
    return TSZ_OK;
}

// The atlas has room.
static void add_frames(const tileset_mirror *mirror, atlas *atlas, const tile *tile, uint32_t shape, uint32_t flips)
{
    for (uint32_t frame = 0; frame < tile_frame_count(tile); frame++) {
        atlas->pictures.items[atlas->pictures.count++] =
            (picture_recipe){tile, tile_frame_art(tile, mirror->tile_size, frame), shape, flips};
    }
}

tsz_status tileset_mirror_find_slots(owner *owner, tileset_mirror *mirror, uint32_t value, uint32_t *first)
{
    const tile *tile = tileset_mirror_tile(mirror, value);
    value = essential(tile, value);
    uint32_t first_shape;
    uint32_t shapes = shapes_of(tile, value, &first_shape);
    size_t start = mirror->slot_timings.count ? mirror->slot_timings.count : 1;
    size_t end = start + (size_t)shapes * tile_frame_count(tile);
    *first = hash_map_get_int(&mirror->slot_of_value, value);
    if (*first || end > INDEX_LIMIT) {
        return TSZ_OK;
    }
    TRY(hash_map_reserve(owner, &mirror->slot_of_value, mirror->slot_of_value.entries.count + 1));
    TRY(note_timing(owner, mirror, tile));
    TRY(ARRAY_RESERVE(owner, &mirror->slots.pictures, end));
    TRY(ARRAY_RESIZE(owner, &mirror->slot_timings, end));
    mirror->slots.pictures.items[0] = (picture_recipe){.art.size = {mirror->tile_size[0], mirror->tile_size[1]}};
    mirror->slots.pictures.count = start;
    for (uint32_t i = 0; i < shapes; i++) {
        add_frames(mirror, &mirror->slots, tile, first_shape + i, value & FLIPS);
    }
    for (size_t slot = start; slot < end; slot++) {
        mirror->slot_timings.items[slot] = (uint16_t)tile->timing;
    }
    *first = (uint32_t)start;
    hash_map_put_int(&mirror->slot_of_value, value, *first);
    return TSZ_OK;
}

static tsz_status add_records(owner *owner, tileset_mirror *mirror, uint32_t value, uint32_t shape,
                              const sprite_quad *quad, float_array *records)
{
    const tile *tile = tileset_mirror_tile(mirror, value);
    uint32_t key = (value & TSZ_CELL_TILE_MASK) | shape << TSZ_CELL_SHAPE_SHIFT;
    uint32_t picture = hash_map_get_int(&mirror->picture_of_shape, key);
    if (!picture) {
        size_t end = mirror->sprites.pictures.count + tile_frame_count(tile);
        if (end > PICTURE_LIMIT) {
            return FAIL(owner, TSZ_OVER_LIMIT, "the maps of one tileset show over the limit of %d frames",
                        PICTURE_LIMIT);
        }
        TRY(hash_map_reserve(owner, &mirror->picture_of_shape, mirror->picture_of_shape.entries.count + 1));
        TRY(note_timing(owner, mirror, tile));
        TRY(ARRAY_RESERVE(owner, &mirror->sprites.pictures, end));
        picture = (uint32_t)mirror->sprites.pictures.count + 1;
        add_frames(mirror, &mirror->sprites, tile, shape, 0);
        hash_map_put_int(&mirror->picture_of_shape, key, picture);
    }
    const float added[QUAD_FLOATS] = {(float)quad->edges[0][0], (float)quad->edges[0][1], (float)quad->edges[1][0],
                                      (float)quad->edges[1][1], (float)quad->corner[0],   (float)quad->corner[1],
                                      (float)(picture - 1),     (float)tile->timing};
    return ARRAY_APPEND(owner, records, added, QUAD_FLOATS);
}

tsz_status tileset_mirror_find_quads(owner *owner, tileset_mirror *mirror, uint32_t value, uint32_t *first)
{
    const tile *tile = tileset_mirror_tile(mirror, value);
    value = essential(tile, value);
    *first = hash_map_get_int(&mirror->quad_of_value, value);
    if (*first) {
        return TSZ_OK;
    }
    uint32_t first_shape;
    uint32_t shapes = shapes_of(tile, value, &first_shape);
    size_t start = mirror->quads.count ? mirror->quads.count / QUAD_FLOATS : 1;
    if (start + shapes > INDEX_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "the maps of one tileset show over the limit of %d tiles, counting each flip and autotile shape",
                    INDEX_LIMIT - 1);
    }
    TRY(hash_map_reserve(owner, &mirror->quad_of_value, mirror->quad_of_value.entries.count + 1));
    tsz_status status = ARRAY_RESIZE(owner, &mirror->quads, start * QUAD_FLOATS);
    TRY(status);
    sprite_quad quad = tileset_mirror_quad(mirror, tile, value);
    for (uint32_t i = 0; i < shapes && status == TSZ_OK; i++) {
        status = add_records(owner, mirror, value, first_shape + i, &quad, &mirror->quads);
    }
    if (status != TSZ_OK) {
        mirror->quads.count = start * QUAD_FLOATS;
        return status;
    }
    *first = (uint32_t)start;
    hash_map_put_int(&mirror->quad_of_value, value, *first);
    return TSZ_OK;
}

tsz_status tileset_mirror_add_sprite(owner *owner, tileset_mirror *mirror, uint32_t value, const sprite_quad *quad,
                                     float_array *records)
{
    const tile *tile = tileset_mirror_tile(mirror, value);
    uint32_t shape;
    if (shapes_of(tile, value, &shape) > 1) {
        shape = autotile_shape(tile->desc.layout, 0);
    }
    return add_records(owner, mirror, value, shape, quad, records);
}

int32_t tileset_mirror_frames(const tileset_mirror *mirror, double time, uint32_t frames[FRAME_VECTORS * 4])
{
    size_t vectors = (mirror->timings.count + FRAMES_IN_A_VECTOR - 1) / FRAMES_IN_A_VECTOR;
    memset(frames, 0, vectors * 4 * sizeof *frames);
    for (size_t i = 0; i < mirror->timings.count; i++) {
        if (mirror->timings.items[i]) {
            frames[i / 2] |= tile_frame_at(mirror->timings.items[i], time) << (i % 2 * 16);
        }
    }
    return (int32_t)vectors;
}
