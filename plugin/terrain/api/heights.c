// Getting and setting the heights of vertices: those of a chunk, or of any rectangle.
#include <math.h>

#include "terrain/api/lookup.h"

enum { RECTANGLE_VERTEX_LIMIT = 1 << 26, RECTANGLE_CHUNK_LIMIT = 1 << 18 };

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

static tsz_status check_heights(owner *owner, const float *heights, uint32_t count)
{
    TRY(REQUIRE(owner, heights));
    for (uint32_t i = 0; i < count; i++) {
        if (!(fabsf(heights[i]) <= TERRAIN_HEIGHT_LIMIT)) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "heights[%u] is not a number from -1000000 to 1000000", i);
        }
    }
    return TSZ_OK;
}

// ---- A chunk ----

static tsz_status get_chunk_heights(owner *owner, const height_field *field, chunk_key key, float *heights,
                                    uint32_t capacity, uint32_t *count)
{
    TRY(terrain_check_list(owner, heights, capacity, count));
    TRY(height_field_check_chunk(owner, field, key));
    give_heights(field, height_field_chunk_grid(field, key, field->resolution, 0), heights, capacity, count);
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
    return check_heights(owner, heights, count);
}

static tsz_status set_chunk_heights(tsz_scene *scene, terrain_item *terrain, chunk_key key, const float *heights,
                                    uint32_t count)
{
    if (count > 0) {
        TRY(check_chunk_heights(&scene->owner, &terrain->stream.field, key, heights, count));
    }
    TRY(stream_set_chunk_heights(&scene->owner, &terrain->stream, key, count > 0 ? heights : NULL));
    scene_touch(scene, &terrain->item.object);
    return TSZ_OK;
}

tsz_status tsz_terrain_set_chunk_heights(tsz_scene *scene, tsz_terrain terrain, int64_t chunk_x, int64_t chunk_z,
                                         const float *heights, uint32_t count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, set_chunk_heights(scene, found, (chunk_key){chunk_x, chunk_z}, heights, count));
}

// ---- A rectangle ----

static tsz_status check_rectangle(owner *owner, const noise_grid *grid)
{
    double cell = grid->length / grid->divisions;
    TRY(height_field_check_position(owner, (double)grid->first[0] * cell, (double)grid->first[1] * cell));
    double chunks =
        (ceil((double)grid->count[0] / grid->divisions) + 1) * (ceil((double)grid->count[1] / grid->divisions) + 1);
    if (chunks > RECTANGLE_CHUNK_LIMIT ||
        chunks * (grid->divisions + 1) * (grid->divisions + 1) > RECTANGLE_VERTEX_LIMIT) {
        return FAIL(
            owner, TSZ_OVER_LIMIT,
            "a rectangle of %u x %u vertices can touch more than the limit of %d chunks, or of %d heights in them",
            grid->count[0], grid->count[1], RECTANGLE_CHUNK_LIMIT, RECTANGLE_VERTEX_LIMIT);
    }
    return height_field_check_position(owner, ((double)grid->first[0] + grid->count[0] - 1) * cell,
                                       ((double)grid->first[1] + grid->count[1] - 1) * cell);
}

static tsz_status get_vertex_heights(owner *owner, const height_field *field, const noise_grid *grid, float *heights)
{
    TRY(check_rectangle(owner, grid));
    if (grid->count[0] > 0 && grid->count[1] > 0) {
        TRY(REQUIRE(owner, heights));
        height_field_fill(field, grid, heights, grid->count[0]);
    }
    return TSZ_OK;
}

tsz_status tsz_terrain_get_vertex_heights(tsz_scene *scene, tsz_terrain terrain, int64_t column, int64_t row,
                                          uint32_t columns, uint32_t rows, float *heights)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    noise_grid grid = {{column, row}, {columns, rows}, found->desc.chunk_size, found->desc.resolution};
    return scene_leave(scene, get_vertex_heights(&scene->owner, &found->stream.field, &grid, heights));
}

static tsz_status set_vertex_heights(tsz_scene *scene, terrain_item *terrain, const noise_grid *grid,
                                     const float *heights)
{
    TRY(check_rectangle(&scene->owner, grid));
    if (grid->count[0] > 0 && grid->count[1] > 0) {
        TRY(check_heights(&scene->owner, heights, grid->count[0] * grid->count[1]));
        TRY(stream_set_vertex_heights(&scene->owner, &terrain->stream, grid, heights));
        scene_touch(scene, &terrain->item.object);
    }
    return TSZ_OK;
}

tsz_status tsz_terrain_set_vertex_heights(tsz_scene *scene, tsz_terrain terrain, int64_t column, int64_t row,
                                          uint32_t columns, uint32_t rows, const float *heights)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    noise_grid grid = {{column, row}, {columns, rows}, found->desc.chunk_size, found->desc.resolution};
    return scene_leave(scene, set_vertex_heights(scene, found, &grid, heights));
}
