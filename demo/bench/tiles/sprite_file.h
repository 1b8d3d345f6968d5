// Writing a map as batches of sprites, for love/map.lua. NAME.rgba holds the pixels of every frame of every picture, in
// order. NAME.tables holds tables of floats, each after its number of floats, with these columns:
//
//     map       the background's RGBA, the middle, the origin of parallax
//     pictures  width, height, frames, whether it repeats along x and along y
//     frames    duration
//     quads     picture, texels across and down, corner, top edge, left edge, premultiplied RGBA
//     sprites   x, y, quad
//     batches   sprites, the box around them, parallax
#ifndef BENCH_TILES_SPRITE_FILE_H
#define BENCH_TILES_SPRITE_FILE_H

#include "bench/case.h"

enum { TABLE_MAP, TABLE_PICTURES, TABLE_FRAMES, TABLE_QUADS, TABLE_SPRITES, TABLE_BATCHES, TABLE_COUNT };

// How a picture is drawn, from a sprite's position.
typedef struct sprite_quad {
    float picture;
    float texels[2];
    float corner[2];
    float edges[2][2];
    float color[4];
} sprite_quad;

typedef struct sprite_file {
    FILE *pixels;
    FILE *tables[TABLE_COUNT];
    char *bytes[TABLE_COUNT];
    size_t sizes[TABLE_COUNT];
    uint32_t rows[TABLE_COUNT];
    uint32_t batch_start;
    float batch_box[2][2];
} sprite_file;

// Close it after a failure too.
bool sprite_file_open(sprite_file *file, const char *name);
bool sprite_file_close(sprite_file *file, const char *name, bool complete);
bool sprite_file_exists(const char *name);

// Returns the row's number.
uint32_t sprite_file_add_row(sprite_file *file, int table, const void *floats, size_t size);
void sprite_file_add_sprite(sprite_file *file, const double position[2], const sprite_quad *quad, uint32_t quad_number);

// Makes a batch of the sprites since the last one, if there are any.
void sprite_file_end_batch(sprite_file *file, const float parallax[2]);

#endif
