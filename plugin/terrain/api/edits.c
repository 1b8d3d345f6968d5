// Brushes, and rectangles of heights, paint and holes.
#include <math.h>

#include "terrain/api/editing.h"
#include "terrain/model/brush.h"
#include "terrain/model/edit_fields.h"

enum { RECTANGLE_TILE_LIMIT = 1 << 18 };

tsz_status terrain_check_points(owner *owner, edit_plane plane, const void *points, size_t count)
{
    if (!points) {
        static const char *const names[PLANE_COUNT] = {"heights", "paint", "holes"};
        return FAIL(owner, TSZ_BAD_ARGUMENT, "%s is null", names[plane]);
    }
    for (size_t i = 0; i < count && plane == PLANE_HEIGHTS; i++) {
        if (!(fabsf(((const float *)points)[i]) <= TERRAIN_HEIGHT_LIMIT)) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "heights[%zu] is not a number from -1000000 to 1000000", i);
        }
    }
    for (size_t i = 0; i < count && plane == PLANE_PAINT; i++) {
        unsigned sum = 0;
        for (int layer = 0; layer < TSZ_TERRAIN_LAYER_LIMIT; layer++) {
            sum += ((const paint_texel *)points)[i].weights[layer];
        }
        if (sum > UINT8_MAX) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "the paint of vertex %zu sums to %u, which is more than 255", i, sum);
        }
    }
    for (size_t i = 0; i < count && plane == PLANE_HOLES; i++) {
        if (((const uint8_t *)points)[i] > 1) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "holes[%zu] is neither 0 nor 1", i);
        }
    }
    return TSZ_OK;
}

tsz_status terrain_finish_edits(tsz_scene *scene, terrain_item *terrain, tsz_status listed, edit_list *edits)
{
    const bool changes = edits->count > 0;
    TRY(edits_finish(&scene->owner, &terrain->stream, listed, edits));
    if (changes) {
        scene_touch(scene, &terrain->item.object);
    }
    return TSZ_OK;
}

tsz_status tsz_terrain_clear_edits(tsz_scene *scene, tsz_terrain terrain)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    edit_list edits = {0};
    tsz_status listed = TSZ_OK;
    for (uint32_t table = 0; table < EDIT_TABLE_COUNT && listed == TSZ_OK; table++) {
        listed = edits_add_removals(&scene->owner, &found->stream.field, table, UINT32_MAX, &edits);
    }
    return scene_leave(scene, terrain_finish_edits(scene, found, listed, &edits));
}

// ---- Brushes ----

void tsz_terrain_brush_init(tsz_terrain_brush *brush, size_t size)
{
    fields_init(&terrain_brush_fields, brush, size);
}

static tsz_status localize_path(owner *owner, const terrain_item *terrain, const double *xyz, size_t count,
                                double *path)
{
    for (size_t i = 0; i < 3 * count; i++) {
        path[i] = xyz[i] - terrain->item.placement.position[i % 3];
    }
    for (size_t i = 0; i < count; i++) {
        TRY(height_field_check_position(owner, path[3 * i], path[3 * i + 2]));
        if (!(fabs(xyz[3 * i + 1]) <= WORLD_LIMIT)) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "the y of position %zu is not a number from -1e12 to 1e12", i);
        }
    }
    return TSZ_OK;
}

static tsz_status apply_brush(tsz_scene *scene, terrain_item *terrain, const tsz_terrain_brush *given,
                              const double *xyz, uint32_t count)
{
    owner *owner = &scene->owner;
    tsz_terrain_brush brush;
    TRY(fields_accept(owner, &terrain_brush_fields, given, &brush));
    TRY(check_reserved(owner, "tsz_terrain_brush", brush.reserved));
    const uint32_t layers = terrain_drawn_layers(terrain).count;
    if (brush.action == TSZ_TERRAIN_BRUSH_PAINT && brush.layer >= layers) {
        return FAIL(owner, TSZ_NOT_FOUND, "the brush paints layer %u, but the terrain's are 0 to %u", brush.layer,
                    layers - 1);
    }
    if (count > BRUSH_POINT_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%u positions are more than the limit of %d", count, BRUSH_POINT_LIMIT);
    }
    if (count == 0) {
        return TSZ_OK;
    }
    TRY(REQUIRE(owner, xyz));
    double *path = memory_uninitialized(owner, count, 3 * sizeof *path);
    edit_list edits = {0};
    tsz_status listed = path ? localize_path(owner, terrain, xyz, count, path) : TSZ_OUT_OF_MEMORY;
    if (listed == TSZ_OK) {
        listed = brush_list_edits(owner, &terrain->stream.field, &brush, path, count, &edits);
    }
    memory_release(path);
    return terrain_finish_edits(scene, terrain, listed, &edits);
}

tsz_status tsz_terrain_apply_brush(tsz_scene *scene, tsz_terrain terrain, const tsz_terrain_brush *brush,
                                   const double *xyz, uint32_t count)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    return scene_leave(scene, apply_brush(scene, found, brush, xyz, count));
}

// ---- Rectangles ----

static tsz_status check_rectangle(owner *owner, const noise_grid *grid)
{
    double cell = grid->length / grid->divisions;
    TRY(height_field_check_position(owner, (double)grid->first[0] * cell, (double)grid->first[1] * cell));
    if (ceil((double)grid->count[0] / EDIT_TILE) * ceil((double)grid->count[1] / EDIT_TILE) > RECTANGLE_TILE_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT,
                    "a rectangle of %u x %u is over the limit of %d vertices, with each side rounded up to %d",
                    grid->count[0], grid->count[1], RECTANGLE_TILE_LIMIT * EDIT_TILE_POINTS, EDIT_TILE);
    }
    return height_field_check_position(owner, ((double)grid->first[0] + grid->count[0] - 1) * cell,
                                       ((double)grid->first[1] + grid->count[1] - 1) * cell);
}

static tsz_status read_rectangle(owner *owner, const height_field *field, edit_plane plane, const noise_grid *grid,
                                 void *points)
{
    TRY(check_rectangle(owner, grid));
    if (grid->count[0] == 0 || grid->count[1] == 0) {
        return TSZ_OK;
    }
    TRY(terrain_check_points(owner, plane, points, 0));
    if (plane == PLANE_HEIGHTS) {
        height_field_fill(field, grid, points, grid->count[0]);
    } else if (plane == PLANE_PAINT) {
        height_field_fill_paint(field, grid, points, grid->count[0]);
    } else {
        height_field_fill_holes(field, grid, points, grid->count[0]);
    }
    return TSZ_OK;
}

static tsz_status list_rectangle(owner *owner, const height_field *field, edit_plane plane, const noise_grid *grid,
                                 const void *points, edit_list *edits)
{
    TRY(check_rectangle(owner, grid));
    if (grid->count[0] == 0 || grid->count[1] == 0) {
        return TSZ_OK;
    }
    TRY(terrain_check_points(owner, plane, points, (size_t)grid->count[0] * grid->count[1]));
    return edits_add_rectangle(owner, field, plane, grid, points, edits);
}

static tsz_status get_rectangle(tsz_scene *scene, tsz_terrain terrain, edit_plane plane, int64_t column, int64_t row,
                                uint32_t columns, uint32_t rows, void *points)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    noise_grid grid = {{column, row}, {columns, rows}, found->desc.chunk_size, found->desc.resolution};
    return scene_leave(scene, read_rectangle(&scene->owner, &found->stream.field, plane, &grid, points));
}

static tsz_status set_rectangle(tsz_scene *scene, tsz_terrain terrain, edit_plane plane, int64_t column, int64_t row,
                                uint32_t columns, uint32_t rows, const void *points)
{
    terrain_item *found;
    TRY(terrain_enter(scene, terrain, &found));
    noise_grid grid = {{column, row}, {columns, rows}, found->desc.chunk_size, found->desc.resolution};
    edit_list edits = {0};
    tsz_status listed = list_rectangle(&scene->owner, &found->stream.field, plane, &grid, points, &edits);
    return scene_leave(scene, terrain_finish_edits(scene, found, listed, &edits));
}

tsz_status tsz_terrain_get_vertex_heights(tsz_scene *scene, tsz_terrain terrain, int64_t column, int64_t row,
                                          uint32_t columns, uint32_t rows, float *heights)
{
    return get_rectangle(scene, terrain, PLANE_HEIGHTS, column, row, columns, rows, heights);
}

tsz_status tsz_terrain_set_vertex_heights(tsz_scene *scene, tsz_terrain terrain, int64_t column, int64_t row,
                                          uint32_t columns, uint32_t rows, const float *heights)
{
    return set_rectangle(scene, terrain, PLANE_HEIGHTS, column, row, columns, rows, heights);
}

tsz_status tsz_terrain_get_vertex_paint(tsz_scene *scene, tsz_terrain terrain, int64_t column, int64_t row,
                                        uint32_t columns, uint32_t rows, uint8_t *paint)
{
    return get_rectangle(scene, terrain, PLANE_PAINT, column, row, columns, rows, paint);
}

tsz_status tsz_terrain_set_vertex_paint(tsz_scene *scene, tsz_terrain terrain, int64_t column, int64_t row,
                                        uint32_t columns, uint32_t rows, const uint8_t *paint)
{
    return set_rectangle(scene, terrain, PLANE_PAINT, column, row, columns, rows, paint);
}

tsz_status tsz_terrain_get_cell_holes(tsz_scene *scene, tsz_terrain terrain, int64_t column, int64_t row,
                                      uint32_t columns, uint32_t rows, uint8_t *holes)
{
    return get_rectangle(scene, terrain, PLANE_HOLES, column, row, columns, rows, holes);
}

tsz_status tsz_terrain_set_cell_holes(tsz_scene *scene, tsz_terrain terrain, int64_t column, int64_t row,
                                      uint32_t columns, uint32_t rows, const uint8_t *holes)
{
    return set_rectangle(scene, terrain, PLANE_HOLES, column, row, columns, rows, holes);
}
