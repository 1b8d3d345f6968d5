#include "shape/draw/instances.h"

#include <string.h>

#include "shape/draw/pool.h"

enum { FRACTION_BITS = 22, TEXEL_WORDS = 4 };
// One write of all records costs about as much as a write for each of one in so many.
enum { RECORDS_FOR_A_WRITE = 16 };
enum { TEXEL_HIGH, TEXEL_LOW, TEXEL_X_AXIS, TEXEL_Y_AXIS, TEXEL_ANCHOR, TEXEL_FIRST_LAYER };

uint32_t instance_texels(const design_data *design)
{
    return TEXEL_FIRST_LAYER + design->counts[DESIGN_LAYERS];
}

static size_t record_words(const instance_table *table)
{
    return (size_t)table->record_texels * TEXEL_WORDS;
}

tsz_status instances_add(owner *owner, instance_table *table, uint32_t *slot)
{
    if (table->free_slots.count > 0) {
        *slot = table->free_slots.items[--table->free_slots.count];
        return TSZ_OK;
    }
    *slot = (uint32_t)(table->words.count / record_words(table));
    TRY(ARRAY_RESERVE(owner, &table->free_slots, *slot + 1));
    TRY(ARRAY_RESERVE(owner, &table->dirty_slots, *slot / RECORDS_FOR_A_WRITE + 1));
    return ARRAY_RESIZE(owner, &table->words, table->words.count + record_words(table));
}

// No draw passes over the meshes of a shape that has left, so its record may stay as it is.
void instances_remove(instance_table *table, uint32_t slot)
{
    table->free_slots.items[table->free_slots.count++] = slot;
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

static void put_floats(uint32_t *record, uint32_t texel, double x, double y, double z, double w)
{
    const float values[TEXEL_WORDS] = {(float)x, (float)y, (float)z, (float)w};
    memcpy(record + texel * TEXEL_WORDS, values, sizeof values);
}

static void describe(uint32_t *record, const shape_mirror *shape)
{
    const transform *plane = &shape->plane;
    instances_split_position(plane->position, record + TEXEL_HIGH * TEXEL_WORDS, record + TEXEL_LOW * TEXEL_WORDS);
    record[TEXEL_HIGH * TEXEL_WORDS + 3] = (uint32_t)shape->order;
    record[TEXEL_LOW * TEXEL_WORDS + 3] = shape->visible;
    // From the plane to the shape's own coordinates with y up, less `own_center`.
    const shape_snapshot *from = &shape->geometry.from;
    xy_basis anchor = xy_invert((xy_basis){from->basis.x, xy_scale(from->basis.y, shape->upward)});
    xy own_center = {shape->geometry.space.center.x, shape->upward * shape->geometry.space.center.y};
    put_floats(record, TEXEL_X_AXIS, plane->axes[0][0], plane->axes[0][1], plane->axes[0][2], own_center.x);
    put_floats(record, TEXEL_Y_AXIS, plane->axes[1][0], plane->axes[1][1], plane->axes[1][2], own_center.y);
    put_floats(record, TEXEL_ANCHOR, anchor.x.x, anchor.x.y, anchor.y.x, anchor.y.y);
    xy in_world = plane_offset(plane);
    // Whole repeats are dropped here, in doubles, so that an image stays sharp far from the origin.
    for (uint32_t i = 0; i < shape->pool->design->counts[DESIGN_LAYERS]; i++) {
        xy center = design_layer(shape->pool->design, i)->anchor == TSZ_SHAPE_ANCHOR_SHAPE ? own_center : in_world;
        xy scale = layer_repeats_per_unit(shape->pool->design, i);
        put_floats(record, TEXEL_FIRST_LAYER + i, fmod(center.x * scale.x, 1), fmod(center.y * scale.y, 1),
                   shape->upward, 0);
    }
}

void instances_set(instance_table *table, const shape_mirror *shape)
{
    describe(table->words.items + shape->slot * record_words(table), shape);
    if (table->dirty_slots.count < table->dirty_slots.capacity) {
        table->dirty_slots.items[table->dirty_slots.count++] = shape->slot;
    } else {
        table->texture.uploaded = 0;
    }
}

tsz_status instances_upload(gl_device *device, instance_table *table)
{
    record_list list = {FORMAT_RGBA32UI, table->record_texels, table->words.items,
                        table->words.count / record_words(table), 0};
    while (table->dirty_slots.count > 0) {
        record_texture_rewrite(device, &table->texture, &list, table->dirty_slots.items[--table->dirty_slots.count], 1);
    }
    return record_texture_sync(device, &table->texture, &list);
}

void instances_free(gl_device *device, instance_table *table)
{
    record_texture_delete(device, &table->texture);
    ARRAY_FREE(&table->words);
    ARRAY_FREE(&table->free_slots);
    ARRAY_FREE(&table->dirty_slots);
}
