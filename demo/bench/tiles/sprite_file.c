#include "bench/tiles/sprite_file.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static FILE *create(const char *name, const char *extension)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s.%s", name, extension);
    return fopen(path, "wb");
}

bool sprite_file_exists(const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s.tables", name);
    return access(path, R_OK) == 0;
}

bool sprite_file_open(sprite_file *file, const char *name)
{
    *file = (sprite_file){.pixels = create(name, "rgba")};
    bool opened = file->pixels;
    for (int i = 0; i < TABLE_COUNT; i++) {
        file->tables[i] = open_memstream(&file->bytes[i], &file->sizes[i]);
        opened = opened && file->tables[i];
    }
    return opened;
}

bool sprite_file_close(sprite_file *file, const char *name, bool complete)
{
    complete = bench_close_file(file->pixels) && complete;
    for (int i = 0; i < TABLE_COUNT; i++) {
        complete = bench_close_file(file->tables[i]) && complete;
    }
    FILE *output = complete ? create(name, "tables") : NULL;
    for (int i = 0; i < TABLE_COUNT; i++) {
        if (output) {
            uint32_t floats = (uint32_t)(file->sizes[i] / sizeof(float));
            fwrite(&floats, sizeof floats, 1, output);
            fwrite(file->bytes[i], 1, file->sizes[i], output);
        }
        free(file->bytes[i]);
    }
    return complete && bench_close_file(output);
}

uint32_t sprite_file_add_row(sprite_file *file, int table, const void *floats, size_t size)
{
    fwrite(floats, size, 1, file->tables[table]);
    return file->rows[table]++;
}

void sprite_file_add_sprite(sprite_file *file, const double position[2], const sprite_quad *quad, uint32_t quad_number)
{
    const float row[] = {(float)position[0], (float)position[1], (float)quad_number};
    bool first = sprite_file_add_row(file, TABLE_SPRITES, row, sizeof row) == file->batch_start;
    for (int axis = 0; axis < 2; axis++) {
        float corner = row[axis] + quad->corner[axis];
        float low = corner + fminf(quad->edges[0][axis], 0) + fminf(quad->edges[1][axis], 0);
        float high = corner + fmaxf(quad->edges[0][axis], 0) + fmaxf(quad->edges[1][axis], 0);
        file->batch_box[0][axis] = first ? low : fminf(file->batch_box[0][axis], low);
        file->batch_box[1][axis] = first ? high : fmaxf(file->batch_box[1][axis], high);
    }
}

void sprite_file_end_batch(sprite_file *file, const float parallax[2])
{
    uint32_t count = file->rows[TABLE_SPRITES] - file->batch_start;
    float(*box)[2] = file->batch_box;
    if (count > 0) {
        const float row[] = {(float)count, box[0][0], box[0][1], box[1][0], box[1][1], parallax[0], parallax[1]};
        sprite_file_add_row(file, TABLE_BATCHES, row, sizeof row);
    }
    file->batch_start = file->rows[TABLE_SPRITES];
}
