// Reads the heights, paint and holes of a grid, by laying supplied chunks and tiles of edits over what is under them.
#include <math.h>
#include <string.h>

#include "terrain/model/height_field.h"

// One axis of a grid, in the field's vertices.
typedef struct grid_axis {
    int64_t first;
    uint32_t count;
    double step;
} grid_axis;

static grid_axis axis_of(const height_field *field, const noise_grid *grid, int axis)
{
    return (grid_axis){grid->first[axis], grid->count[axis],
                       grid->length / field->chunk_size * field->resolution / grid->divisions};
}

static inline int64_t vertex_at(const grid_axis *axis, uint32_t index)
{
    return axis->step == 1 ? axis->first + index : floor_to_integer((double)(axis->first + index) * axis->step + 0.5);
}

vertex_box height_field_box(const height_field *field, const noise_grid *grid)
{
    grid_axis x = axis_of(field, grid, 0);
    grid_axis z = axis_of(field, grid, 1);
    return (vertex_box){{vertex_at(&x, 0), vertex_at(&z, 0)}, {vertex_at(&x, x.count - 1), vertex_at(&z, z.count - 1)}};
}

// A table's square blocks. Chunks share their borders, so they have one more point than their pitch.
typedef struct block_layout {
    int64_t pitch;
    int64_t points;
    plane_format format;
} block_layout;

// The points of an axis, from `first` up to `end`, that lie in one row or column of blocks.
typedef struct block_run {
    int64_t block;
    uint32_t first;
    uint32_t end;
} block_run;

#define BEFORE_ALL_RUNS ((block_run){.block = INT64_MIN / 4096})

// Goes on to the next block that holds a point, so a coarse grid skips those between its points.
static bool next_run(const grid_axis *axis, const block_layout *layout, block_run *run)
{
    while (run->first < axis->count && vertex_at(axis, run->first) < (run->block + 1) * layout->pitch) {
        run->first++;
    }
    if (run->first == axis->count) {
        return false;
    }
    int64_t least = floor_divide(vertex_at(axis, run->first) - (layout->points - layout->pitch), layout->pitch);
    run->block = least > run->block ? least : run->block + 1;
    while (run->end < axis->count && vertex_at(axis, run->end) < run->block * layout->pitch + layout->points) {
        run->end++;
    }
    return true;
}

static inline bool copy_row(const grid_axis *axis, block_run run, int64_t corner, plane_format format, const char *from,
                            char *to)
{
    const uint64_t blank = format.blank * (UINT64_MAX / UINT8_MAX);
    bool any = false;
    for (uint32_t x = run.first; x < run.end; x++) {
        const char *point = from + (size_t)(vertex_at(axis, x) - corner) * format.size;
        if (memcmp(point, &blank, format.size) != 0) {
            memcpy(to + x * format.size, point, format.size);
            any = true;
        }
    }
    return any;
}

// Blocks of greater z, and then of greater x, win a shared border. False if nothing was written.
static inline bool overlay(const height_field *field, const chunk_table *table, block_layout layout,
                           const noise_grid *grid, void *values, size_t stride)
{
    const grid_axis columns = axis_of(field, grid, 0);
    const grid_axis rows = axis_of(field, grid, 1);
    const size_t size = layout.format.size;
    bool any = false;
    for (block_run down = BEFORE_ALL_RUNS; table->slots.count > 0 && next_run(&rows, &layout, &down);) {
        for (block_run across = BEFORE_ALL_RUNS; next_run(&columns, &layout, &across);) {
            const chunk_slot *slot = chunk_table_find(table, (chunk_key){across.block, down.block});
            for (uint32_t z = down.first; slot && z < down.end; z++) {
                size_t row = (size_t)((vertex_at(&rows, z) - down.block * layout.pitch) * layout.points);
                any |= copy_row(&columns, across, across.block * layout.pitch, layout.format,
                                (const char *)slot->block + row * size, (char *)values + z * stride * size);
            }
        }
    }
    return any;
}

static inline bool overlay_tiles(const height_field *field, edit_plane plane, const noise_grid *grid, void *values,
                                 size_t stride)
{
    const chunk_table *tiles = &field->tiles[plane];
    return tiles->slots.count > 0 &&
           overlay(field, tiles, (block_layout){EDIT_TILE, EDIT_TILE, plane_format_of(plane)}, grid, values, stride);
}

void height_field_fill_unedited(const height_field *field, const noise_grid *grid, float *heights, size_t stride)
{
    heightmap_fill(&field->heightmap, &field->noise, grid, heights, stride);
    if (field->supplied.slots.count > 0) {
        block_layout layout = {field->resolution, field->resolution + 1, plane_format_of(PLANE_HEIGHTS)};
        overlay(field, &field->supplied, layout, grid, heights, stride);
    }
}

void height_field_fill(const height_field *field, const noise_grid *grid, float *heights, size_t stride)
{
    height_field_fill_unedited(field, grid, heights, stride);
    overlay_tiles(field, PLANE_HEIGHTS, grid, heights, stride);
}

bool height_field_fill_paint(const height_field *field, const noise_grid *grid, paint_texel *paint, size_t stride)
{
    for (uint32_t z = 0; z < grid->count[1]; z++) {
        memset(paint + z * stride, 0, grid->count[0] * sizeof *paint);
    }
    return overlay_tiles(field, PLANE_PAINT, grid, paint, stride);
}

vertex_box height_field_ground(const height_field *field)
{
    const heightmap *map = &field->heightmap;
    vertex_box ground = {{INT64_MIN, INT64_MIN}, {INT64_MAX, INT64_MAX}};
    double per_unit = field->resolution / field->chunk_size;
    for (int axis = 0; axis < 2 && heightmap_is_alone(map); axis++) {
        ground.first[axis] = -floor_to_integer(0.5 - map->desc.at[axis] * per_unit);
        ground.last[axis] = floor_to_integer(heightmap_end(map, axis) * per_unit - 0.5);
    }
    return ground;
}

bool height_field_fill_holes(const height_field *field, const noise_grid *grid, uint8_t *holes, size_t stride)
{
    const vertex_box ground = height_field_ground(field);
    const grid_axis columns = axis_of(field, grid, 0);
    const grid_axis rows = axis_of(field, grid, 1);
    bool any = false;
    for (uint32_t z = 0; z < rows.count; z++) {
        uint8_t *row = memset(holes + z * stride, 0, columns.count);
        for (uint32_t x = 0; x < columns.count && heightmap_is_alone(&field->heightmap); x++) {
            const int64_t cell[2] = {vertex_at(&columns, x), vertex_at(&rows, z)};
            row[x] = !vertex_boxes_meet(ground, (vertex_box){{cell[0], cell[1]}, {cell[0], cell[1]}});
            any |= row[x];
        }
    }
    return overlay_tiles(field, PLANE_HOLES, grid, holes, stride) || any;
}

// Looks through the area or through the table, whichever is smaller.
static bool has_tiles(const chunk_table *tiles, vertex_box box)
{
    const chunk_range range = vertex_box_tiles(box);
    bool found = false;
    if (chunk_range_area(range) > (double)tiles->slots.count) {
        for (size_t i = 0; i < tiles->slots.count && !found; i++) {
            found = chunk_range_holds(range, tiles->slots.items[i].key);
        }
        return found;
    }
    for (chunk_key key = range.first; key.z <= range.last.z && !found; key.z++) {
        for (key.x = range.first.x; key.x <= range.last.x && !found; key.x++) {
            found = chunk_table_find(tiles, key) != NULL;
        }
    }
    return found;
}

bool height_field_has_paint(const height_field *field, const noise_grid *grid)
{
    return has_tiles(&field->tiles[PLANE_PAINT], height_field_box(field, grid));
}

bool height_field_has_holes(const height_field *field, const noise_grid *grid)
{
    const vertex_box ground = height_field_ground(field);
    const vertex_box box = height_field_box(field, grid);
    return box.first[0] < ground.first[0] || box.first[1] < ground.first[1] || box.last[0] > ground.last[0] ||
           box.last[1] > ground.last[1] || has_tiles(&field->tiles[PLANE_HOLES], box);
}

bool height_field_is_void(const height_field *field, const noise_grid *grid)
{
    return !vertex_boxes_meet(height_field_ground(field), height_field_box(field, grid));
}
