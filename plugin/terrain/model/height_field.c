#include "terrain/model/height_field.h"

#include <math.h>

#include "base/text.h"

// Shadows follow the shapes of hills, so their grid goes by the wavelength and not by the cells.
enum { HORIZON_CELLS_PER_WAVELENGTH = 48 };

void height_field_configure(height_field *field, const tsz_terrain_desc *desc)
{
    tsz_terrain_desc variation = {
        .seed = ~desc->seed,
        .height = 1,
        .wavelength = 0.45 * desc->wavelength,
        .gain = 0.65,
        .lacunarity = 2.1,
        .octaves = 4,
    };
    noise_init(&field->noise, desc);
    noise_init(&field->variation, &variation);
    field->seed = desc->seed;
    field->chunk_size = desc->chunk_size;
    field->resolution = desc->resolution;
    double wanted = ceil(desc->chunk_size * HORIZON_CELLS_PER_WAVELENGTH / desc->wavelength);
    field->horizon_resolution = (uint32_t)fmin(wanted, fmin(desc->resolution, HORIZON_RESOLUTION_LIMIT));
}

tsz_status height_field_copy(owner *owner, height_field *copy, const height_field *field)
{
    chunk_table supplied = copy->supplied;
    if (copy->supplied_revision != field->supplied_revision) {
        supplied = (chunk_table){0};
        tsz_status status = chunk_table_reserve(owner, &supplied, field->supplied.slots.count);
        chunk_table_free(status == TSZ_OK ? &copy->supplied : &supplied);
        TRY(status);
        for (size_t i = 0; i < field->supplied.slots.count; i++) {
            const chunk_slot *slot = &field->supplied.slots.items[i];
            chunk_table_put(&supplied, slot->key, memory_retain(slot->block));
        }
    }
    *copy = *field;
    copy->supplied = supplied;
    return TSZ_OK;
}

bool height_field_is_same(const tsz_terrain_desc *a, const tsz_terrain_desc *b)
{
    return a->seed == b->seed && a->height == b->height && a->wavelength == b->wavelength && a->gain == b->gain &&
           a->lacunarity == b->lacunarity && a->plains == b->plains && a->peaks == b->peaks &&
           a->octaves == b->octaves && a->resolution == b->resolution && a->chunk_size == b->chunk_size;
}

static void overlay_chunk(const height_field *field, const chunk_slot *supplied, const noise_grid *grid, float *heights,
                          size_t stride)
{
    int64_t divisions = grid->divisions;
    int64_t corner[2] = {supplied->key.x * divisions - grid->first[0], supplied->key.z * divisions - grid->first[1]};
    int64_t from[2];
    int64_t to[2];
    for (int axis = 0; axis < 2; axis++) {
        from[axis] = corner[axis] > 0 ? corner[axis] : 0;
        to[axis] = corner[axis] + divisions < grid->count[axis] ? corner[axis] + divisions + 1 : grid->count[axis];
    }
    const float *source = supplied->block;
    for (int64_t z = from[1]; z < to[1]; z++) {
        const float *row = source + (z - corner[1]) * field->resolution / divisions * (field->resolution + 1);
        for (int64_t x = from[0]; x < to[0]; x++) {
            heights[(size_t)z * stride + (size_t)x] = row[(x - corner[0]) * field->resolution / divisions];
        }
    }
}

void height_field_fill(const height_field *field, const noise_grid *grid, float *heights, size_t stride)
{
    noise_fill(&field->noise, grid, heights, stride);
    if (field->supplied.slots.count == 0) {
        return;
    }
    // The order of the overlays decides who wins a shared border, whichever chunk asks.
    chunk_range range = height_field_touched_chunks(grid, 0);
    for (chunk_key key = range.first; key.z <= range.last.z; key.z++) {
        for (key.x = range.first.x; key.x <= range.last.x; key.x++) {
            const chunk_slot *supplied = chunk_table_find(&field->supplied, key);
            if (supplied) {
                overlay_chunk(field, supplied, grid, heights, stride);
            }
        }
    }
}

noise_grid height_field_chunk_grid(const height_field *field, chunk_key key, uint32_t divisions, uint32_t apron)
{
    uint32_t side = divisions + 1 + 2 * apron;
    return (noise_grid){
        .first = {key.x * divisions - apron, key.z * divisions - apron},
        .count = {side, side},
        .length = field->chunk_size,
        .divisions = divisions,
    };
}

chunk_range height_field_touched_chunks(const noise_grid *grid, uint32_t margin)
{
    const int64_t *first = grid->first;
    int64_t cells = grid->divisions;
    return (chunk_range){
        {floor_divide(first[0] - margin - 1, cells), floor_divide(first[1] - margin - 1, cells)},
        {floor_divide(first[0] + grid->count[0] - 1 + margin, cells),
         floor_divide(first[1] + grid->count[1] - 1 + margin, cells)},
    };
}

chunk_key height_field_find_chunk(const height_field *field, double x, double z)
{
    return (chunk_key){floor_to_integer(x / field->chunk_size), floor_to_integer(z / field->chunk_size)};
}

tsz_status height_field_check_position(owner *owner, double x, double z)
{
    if (fabs(x) <= TERRAIN_RANGE && fabs(z) <= TERRAIN_RANGE) {
        return TSZ_OK;
    }
    if (!isfinite(x) || !isfinite(z)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "a position on the terrain is not finite");
    }
    char x_text[NUMBER_TEXT_CAPACITY];
    char z_text[NUMBER_TEXT_CAPACITY];
    return FAIL(owner, TSZ_OVER_LIMIT,
                "the position (%s, %s) is out of the terrain's range; the limit is 1e10 units along x and z",
                text_from_double(x_text, x), text_from_double(z_text, z));
}

// A player at the end of the range has chunks beyond it, and the game may ask about those.
tsz_status height_field_check_chunk(owner *owner, const height_field *field, chunk_key key)
{
    if (fmax(fabs((double)key.x), fabs((double)key.z)) * field->chunk_size > 1.01 * TERRAIN_RANGE) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "chunk (%lld, %lld) is out of the terrain's range; the limit is 1e10 units along x and z",
                    (long long)key.x, (long long)key.z);
    }
    return TSZ_OK;
}
