#include "shape/draw/instances.h"

#include <string.h>

enum { ROWS_IN_A_LINE = 64, FRACTION_BITS = 22, TEXEL_WORDS = 4 };
enum { TEXEL_HIGH, TEXEL_LOW, TEXEL_X_AXIS, TEXEL_Y_AXIS, TEXEL_ANCHOR, TEXEL_FIRST_LAYER };

tsz_status instances_reset(render_context *context, instance_table *table, const design_data *design, uint32_t rows)
{
    uint32_t across = rows < ROWS_IN_A_LINE ? rows : ROWS_IN_A_LINE;
    uint32_t lines = (rows + ROWS_IN_A_LINE - 1) / ROWS_IN_A_LINE;
    table->row_texels = TEXEL_FIRST_LAYER + design->counts[DESIGN_LAYERS];
    table->capacity = 0;
    table->dirty_count = 0;
    table->words.count = 0;
    TRY(ARRAY_RESIZE(context->owner, &table->words, (size_t)across * lines * table->row_texels * TEXEL_WORDS));
    TRY(gl_texture_allocate(context->device, &table->texture, FORMAT_RGBA32UI, (int32_t)(across * table->row_texels),
                            (int32_t)lines, 0, 1));
    table->capacity = across * lines;
    return TSZ_OK;
}

void instances_split_position(const double position[3], uint32_t high[3], uint32_t low[3])
{
    const double reach = 2 * WORLD_LIMIT;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t fixed = (uint64_t)llround(fmax(-reach, fmin(position[axis], reach)) * (1 << FRACTION_BITS));
        high[axis] = (uint32_t)(fixed >> 32);
        low[axis] = (uint32_t)fixed;
    }
}

xy layer_repeats_per_unit(const design_data *design, uint32_t layer)
{
    double width = design_layer(design, layer)->image_width;
    return (xy){1 / width, -1 / (width * design->pictures[layer].proportion)};
}

static void put_floats(uint32_t *row, uint32_t texel, double x, double y, double z, double w)
{
    const float values[TEXEL_WORDS] = {(float)x, (float)y, (float)z, (float)w};
    memcpy(row + texel * TEXEL_WORDS, values, sizeof values);
}

static void describe(uint32_t *row, const shape_mirror *shape)
{
    const transform *plane = &shape->plane;
    instances_split_position(plane->position, row + TEXEL_HIGH * TEXEL_WORDS, row + TEXEL_LOW * TEXEL_WORDS);
    row[TEXEL_HIGH * TEXEL_WORDS + 3] = (uint32_t)shape->order;
    row[TEXEL_LOW * TEXEL_WORDS + 3] = shape->visible;
    put_floats(row, TEXEL_X_AXIS, plane->axes[0][0], plane->axes[0][1], plane->axes[0][2], 0);
    put_floats(row, TEXEL_Y_AXIS, plane->axes[1][0], plane->axes[1][1], plane->axes[1][2], 0);
    put_floats(row, TEXEL_ANCHOR, shape->anchor.x.x, shape->anchor.x.y, shape->anchor.y.x, shape->anchor.y.y);
    xy in_world = {0, 0};
    for (int axis = 0; axis < 3; axis++) {
        in_world = xy_advance(in_world, (xy){plane->axes[0][axis], plane->axes[1][axis]}, plane->position[axis]);
    }
    // Whole repeats are dropped here, in doubles, so that an image stays sharp far from the origin.
    for (uint32_t i = 0; i < shape->design->counts[DESIGN_LAYERS]; i++) {
        xy center = design_layer(shape->design, i)->anchor == TSZ_SHAPE_ANCHOR_SHAPE ? shape->anchor_center : in_world;
        xy scale = layer_repeats_per_unit(shape->design, i);
        put_floats(row, TEXEL_FIRST_LAYER + i, fmod(center.x * scale.x, 1), fmod(center.y * scale.y, 1), 0, 0);
    }
}

static uint32_t *row_words(const instance_table *table, uint32_t row)
{
    return table->words.items + (size_t)row * table->row_texels * TEXEL_WORDS;
}

void instances_set(instance_table *table, uint32_t row, const shape_mirror *shape)
{
    if (row >= table->capacity) {
        return;
    }
    if (shape) {
        describe(row_words(table, row), shape);
    } else {
        row_words(table, row)[TEXEL_LOW * TEXEL_WORDS + 3] = 0;
    }
    if (table->dirty_count < TABLE_FEW_ROWS) {
        table->dirty_rows[table->dirty_count] = row;
    }
    table->dirty_count++;
}

void instances_upload(gl_device *device, instance_table *table)
{
    const gl_texture *texture = &table->texture;
    if (table->dirty_count > TABLE_FEW_ROWS) {
        gl_texture_write(device, texture, (gl_region){.width = texture->width, .height = texture->height},
                         table->words.items, 0);
        table->dirty_count = 0;
    }
    while (table->dirty_count > 0) {
        uint32_t row = table->dirty_rows[--table->dirty_count];
        gl_region place = {.x = (int32_t)(row % ROWS_IN_A_LINE * table->row_texels),
                           .y = (int32_t)(row / ROWS_IN_A_LINE),
                           .width = (int32_t)table->row_texels,
                           .height = 1};
        gl_texture_write(device, texture, place, row_words(table, row), 0);
    }
}

void instances_free(gl_device *device, instance_table *table)
{
    gl_texture_delete(device, &table->texture);
    ARRAY_FREE(&table->words);
}
