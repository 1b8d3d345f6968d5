// Getting and setting the heights of whole chunks, and their triangles.
#include "terrain/api/editing.h"

// Follows the public convention for lists: the whole rows that fit, and then what fits of the next.
static void give_heights(const height_field *field, noise_grid grid, float *heights, uint32_t capacity, uint32_t *count)
{
    uint32_t side = grid.count[0];
    *count = side * grid.count[1];
    uint32_t written = capacity < *count ? capacity : *count;
    grid.count[1] = written / side;
    height_field_fill(field, &grid, heights, side);
    if (written % side > 0) {
        grid.first[1] += grid.count[1];
        grid.count[0] = written % side;
        grid.count[1] = 1;
        height_field_fill(field, &grid, heights + written - written % side, side);
    }
}

static tsz_status get_chunk_heights(owner *owner, const height_field *field, chunk_key key, float *heights,
                                    uint32_t capacity, uint32_t *count)
{
    TRY(terrain_check_list(owner, heights, capacity, count));
    TRY(height_field_check_chunk(owner, field, key));
    give_heights(field, height_field_chunk_grid(field, key), heights, capacity, count);
    return TSZ_OK;
}

tsz_status tsz_terrain_get_chunk_heights(tsz_scene *scene, tsz_terrain terrain, int64_t chunk_x, int64_t chunk_z,
                                         float *heights, uint32_t capacity, uint32_t *count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    chunk_key key = {chunk_x, chunk_z};
    return scene_leave(scene, get_chunk_heights(&scene->owner, &found->stream.field, key, heights, capacity, count));
}

static tsz_status check_chunk_heights(owner *owner, const height_field *field, chunk_key key, const float *heights,
                                      uint32_t count)
{
    TRY(height_field_check_chunk(owner, field, key));
    if (count != height_field_chunk_vertices(field)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "%u heights are given, but a chunk of resolution %u has %u rows of %u",
                    count, field->resolution, field->resolution + 1, field->resolution + 1);
    }
    return terrain_check_points(owner, PLANE_HEIGHTS, heights, count);
}

static tsz_status set_chunk_heights(tsz_scene *scene, terrain_item *terrain, chunk_key key, const float *heights,
                                    uint32_t count)
{
    const height_field *field = &terrain->stream.field;
    if (count > 0) {
        TRY(check_chunk_heights(&scene->owner, field, key, heights, count));
    } else if (!chunk_table_find(&field->supplied, key) &&
               height_field_check_chunk(&(owner){0}, field, key) != TSZ_OK) {
        return TSZ_OK; // nothing is there to remove
    }
    edit_list edits = {0};
    tsz_status listed = edits_add_chunk(&scene->owner, field, key, count > 0 ? heights : NULL, &edits);
    return terrain_finish_edits(scene, terrain, listed, &edits);
}

tsz_status tsz_terrain_set_chunk_heights(tsz_scene *scene, tsz_terrain terrain, int64_t chunk_x, int64_t chunk_z,
                                         const float *heights, uint32_t count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, set_chunk_heights(scene, found, (chunk_key){chunk_x, chunk_z}, heights, count));
}

static tsz_status get_chunk_triangles(owner *owner, const height_field *field, chunk_key key, uint32_t *indices,
                                      uint32_t capacity, uint32_t *count)
{
    TRY(terrain_check_list(owner, indices, capacity, count));
    TRY(height_field_check_chunk(owner, field, key));
    const uint32_t side = field->resolution + 1;
    const uint32_t corners[2][3] = {{0, side + 1, 1}, {0, side, side + 1}};
    noise_grid row = height_field_chunk_grid(field, key);
    row.count[1] = 1;
    *count = 0;
    for (uint32_t z = 0; z < field->resolution; z++, row.first[1]++) {
        uint8_t holes[TSZ_TERRAIN_RESOLUTION_LIMIT + 1];
        height_field_fill_holes(field, &row, holes, side);
        for (uint32_t half = 0; half < 2 * field->resolution; half++) {
            for (size_t i = 0; i < 3 && !holes[half / 2] && *count < capacity; i++) {
                indices[3 * (size_t)*count + i] = z * side + half / 2 + corners[half % 2][i];
            }
            *count += !holes[half / 2];
        }
    }
    return TSZ_OK;
}

tsz_status tsz_terrain_get_chunk_triangles(tsz_scene *scene, tsz_terrain terrain, int64_t chunk_x, int64_t chunk_z,
                                           uint32_t *indices, uint32_t capacity, uint32_t *count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    chunk_key key = {chunk_x, chunk_z};
    return scene_leave(scene, get_chunk_triangles(&scene->owner, &found->stream.field, key, indices, capacity, count));
}
