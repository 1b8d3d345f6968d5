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
    field->revision += CHANGE_LOG_LENGTH + 1;
}

void height_field_free(height_field *field)
{
    heightmap_assign(&field->heightmap, &(heightmap){.samples = NULL});
    chunk_table_free(&field->supplied);
    for (edit_plane plane = 0; plane < PLANE_COUNT; plane++) {
        chunk_table_free(&field->tiles[plane]);
    }
    field->revision = 0;
}

double height_field_extent(const height_field *field)
{
    return fmax(fmax(field->noise.height, field->supplied_extent),
                fmax(-field->heightmap.lowest, field->heightmap.highest));
}

bool height_field_is_same(const tsz_terrain_desc *a, const tsz_terrain_desc *b)
{
    return a->seed == b->seed && a->height == b->height && a->wavelength == b->wavelength && a->gain == b->gain &&
           a->lacunarity == b->lacunarity && a->plains == b->plains && a->peaks == b->peaks &&
           a->octaves == b->octaves && a->resolution == b->resolution && a->chunk_size == b->chunk_size;
}

noise_grid height_field_tile_grid(const height_field *field, chunk_key key)
{
    return (noise_grid){
        {key.x * EDIT_TILE, key.z * EDIT_TILE}, {EDIT_TILE, EDIT_TILE}, field->chunk_size, field->resolution};
}

noise_grid height_field_chunk_grid(const height_field *field, chunk_key key)
{
    const uint32_t cells = field->resolution;
    return (noise_grid){{key.x * cells, key.z * cells}, {cells + 1, cells + 1}, field->chunk_size, cells};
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
