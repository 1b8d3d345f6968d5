#include "bench/tiles/sprite_art.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/headless.h"

const int32_t neighbour_offsets[8][2] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};

// A rectangle of RGBA texels.
typedef struct texels {
    const uint8_t *first;
    size_t stride;
    uint32_t size[2];
    bool premultiplied;
} texels;

// The texel of `from` for a place in a line of `to` and its rim.
static size_t source_texel(uint32_t place, uint32_t to, uint32_t from)
{
    uint32_t inside = place == 0 ? 0 : place > to ? to - 1 : place - 1;
    return (size_t)inside * from / to;
}

static void write_with_rim(FILE *file, const texels *source, const uint32_t size[2])
{
    for (uint32_t y = 0; y < size[1] + 2; y++) {
        for (uint32_t x = 0; x < size[0] + 2; x++) {
            uint8_t texel[4] = {0};
            if (source->first) {
                size_t row = source_texel(y, size[1], source->size[1]);
                memcpy(texel, source->first + row * source->stride + 4 * source_texel(x, size[0], source->size[0]), 4);
            }
            for (int channel = 0; channel < 3 && !source->premultiplied; channel++) {
                texel[channel] = (uint8_t)((texel[channel] * texel[3] + UINT8_MAX / 2) / UINT8_MAX);
            }
            fwrite_unlocked(texel, sizeof texel, 1, file);
        }
    }
}

// A map of 3 x 3 cells. The middle one, or its top left corner for a dual tile, has the wanted shape.
static bool make_neighbourhood(bench_run *run, const tsz_tile *tile, tsz_cell cell, uint32_t joins,
                               tsz_tilemap_desc *desc, tsz_tilemap *map)
{
    tsz_cell cells[3][3] = {{0}};
    if (tile->layout == TSZ_TILE_LAYOUT_DUAL) {
        for (int i = 0; i < 4; i++) {
            cells[i / 2][i % 2] = joins >> i & 1;
        }
    } else {
        for (int i = 0; i < 8; i++) {
            cells[1 + neighbour_offsets[i][1]][1 + neighbour_offsets[i][0]] = joins >> i & 1;
        }
        cells[1][1] = 1 | (cell & TSZ_CELL_SHAPE_MASK);
    }
    tsz_tileset_desc tiles;
    tsz_tileset_desc_init(&tiles, sizeof tiles);
    memcpy(tiles.tile_size, tile->size, sizeof tiles.tile_size);
    tsz_tilemap_desc_init(desc, sizeof *desc);
    desc->size[0] = desc->size[1] = 3;
    desc->filter = TSZ_TILEMAP_FILTER_NEAREST;
    return bench_check(run, tsz_tileset_create(run->scene, &tiles, &desc->tileset)) &&
           bench_check(run, tsz_tileset_add_tile(run->scene, desc->tileset, tile, NULL)) &&
           bench_check(run, tsz_tilemap_create(run->scene, desc, map)) &&
           bench_check(run, tsz_tilemap_add_layer(run->scene, *map, NULL, NULL)) &&
           bench_check(run, tsz_tilemap_set_cells(run->scene, *map, 0, 0, 0, 3, 3, cells[0]));
}

static bool draw_autotile(bench_run *run, const tsz_tile *tile, tsz_cell cell, uint32_t joins, uint8_t *rgba)
{
    if (tile->size[0] > PEER_WIDTH || tile->size[1] > PEER_HEIGHT) {
        return bench_fail("an autotile is larger than the benchmark's screen");
    }
    tsz_camera camera;
    tsz_camera_init(&camera, sizeof camera);
    camera.type = TSZ_CAMERA_2D;
    camera.zoom = 1;
    for (int axis = 0; axis < 2; axis++) {
        double side = tile->size[axis];
        camera.center[axis] = 1.5 * side - (tile->layout == TSZ_TILE_LAYOUT_DUAL ? floor(side / 2) : 0);
        run->view.viewport[2 + axis] = (int32_t)tile->size[axis];
    }
    run->gl->Enable(GL_SCISSOR_TEST);
    run->gl->Scissor(0, 0, (GLsizei)tile->size[0], (GLsizei)tile->size[1]);
    framebuffer_clear(run->gl, (const float[4]){0});
    tsz_tilemap_desc desc;
    tsz_tilemap map = 0;
    bool drawn = make_neighbourhood(run, tile, cell, joins, &desc, &map) &&
                 bench_check(run, tsz_scene_aim_view(run->scene, &camera, &run->view)) && bench_draw(run);
    framebuffer_read(run->gl, (int)tile->size[0], (int)tile->size[1], rgba);
    return drawn && bench_check(run, tsz_object_destroy(run->scene, map)) &&
           bench_check(run, tsz_object_destroy(run->scene, desc.tileset));
}

// A tile that shows only that frame, and fills its cell.
static tsz_tile freeze_frame(const tsz_tile *tile, uint32_t frame)
{
    tsz_tile still = *tile;
    const tsz_tile_frame *shown = tile->frame_count > 0 ? &tile->frames[frame] : NULL;
    still.image = shown && shown->image ? shown->image : tile->image;
    still.frame_count = still.join_count = still.terrain = 0;
    for (int axis = 0; axis < 2; axis++) {
        still.at[axis] = shown ? shown->at[axis] : tile->at[axis];
        still.size[axis] = shown && shown->size[axis] ? shown->size[axis] : tile->size[axis];
        still.draw_size[axis] = still.offset[axis] = 0;
    }
    return still;
}

bool write_sprite_art(bench_run *run, FILE *file, const tsz_tile *tile, uint32_t frame, tsz_cell cell, uint32_t joins)
{
    tsz_tile still = freeze_frame(tile, frame);
    texels source = {.size = {still.size[0], still.size[1]}, .stride = (size_t)4 * still.size[0]};
    uint8_t *drawn = NULL;
    bool found = true;
    if (still.image && still.layout == TSZ_TILE_LAYOUT_1X1) {
        uint32_t width = 0;
        found = bench_check(run, tsz_image_get_pixels(run->scene, still.image, &width, NULL, &source.first));
        source.stride = (size_t)4 * width;
        source.first = found ? source.first + still.at[1] * source.stride + (size_t)4 * still.at[0] : NULL;
    } else if (still.image) {
        source.first = drawn = calloc(still.size[1], source.stride);
        source.premultiplied = true;
        found = drawn ? draw_autotile(run, &still, cell, joins, drawn) : bench_fail("out of memory");
    }
    write_with_rim(file, &source, tile->size);
    free(drawn);
    return found;
}
