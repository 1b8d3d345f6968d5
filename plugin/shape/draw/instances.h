// The records that place the shapes of a pool, which shaders/shape/instance.glsl reads. Moving or hiding a shape
// uploads its record and nothing else.
#ifndef SHAPE_DRAW_INSTANCES_H
#define SHAPE_DRAW_INSTANCES_H

#include "render/record_texture.h"
#include "shape/draw/mirror.h"

// Zeroed but for `record_texels`, it is empty.
typedef struct instance_table {
    uint32_t record_texels;
    record_texture texture;
    uint32_array words;
    uint32_array free_slots;
    uint32_array dirty_slots;
} instance_table;

uint32_t instance_texels(const design_data *design);
tsz_status instances_add(owner *owner, instance_table *table, uint32_t *slot);
void instances_remove(instance_table *table, uint32_t slot);
// Writes the record in the shape's slot. Like the two above, it makes no GL call.
void instances_set(instance_table *table, const shape_mirror *shape);
tsz_status instances_upload(gl_device *device, instance_table *table);
void instances_free(gl_device *device, instance_table *table);

// A position as a record holds it.
void instances_split_position(const double position[3], uint32_t high[3], uint32_t low[3]);
// What takes a layer's plane coordinates to those of its image.
xy layer_repeats_per_unit(const design_data *design, uint32_t layer);

#endif
