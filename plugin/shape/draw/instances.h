// The texture that places the shapes of a pool: a row of texels for each, which shaders/shape/instance.glsl reads.
// Moving or hiding a shape uploads its row and nothing else.
#ifndef SHAPE_DRAW_INSTANCES_H
#define SHAPE_DRAW_INSTANCES_H

#include "shape/draw/mirror.h"

enum { TABLE_FEW_ROWS = 32 };

typedef struct instance_table {
    gl_texture texture;
    uint32_array words;
    uint32_t row_texels;
    uint32_t capacity; // in rows
    uint32_t dirty_count;
    uint32_t dirty_rows[TABLE_FEW_ROWS]; // past these, all rows are uploaded
} instance_table;

// Makes room for `rows` hidden shapes.
tsz_status instances_reset(render_context *context, instance_table *table, const design_data *design, uint32_t rows);
// A null shape hides the row. It makes no GL call.
void instances_set(instance_table *table, uint32_t row, const shape_mirror *shape);
void instances_upload(gl_device *device, instance_table *table);
void instances_free(gl_device *device, instance_table *table);

// A position as the table holds it.
void instances_split_position(const double position[3], uint32_t high[3], uint32_t low[3]);
// What takes a layer's plane coordinates to those of its image.
xy layer_repeats_per_unit(const design_data *design, uint32_t layer);

#endif
