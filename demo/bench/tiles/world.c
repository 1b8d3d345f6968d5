#include "bench/tiles/world.h"

#include <math.h>

#include "bench/noise.h"
#include "bench/tiles/sprite_art.h"

enum { EDITS_OFF_SCREEN = 9 }; // For each one on the screen.

// The ground has four kinds and no gap. Each layer above has two, which cover 31% of it.
static uint8_t kind_at(int layer, int column, int row)
{
    const float band = 0.21f;
    const float threshold = 0.21f;
    float noise = noise_smooth((uint32_t)layer, (uint32_t)column, (uint32_t)row) - 0.5f;
    if (layer == 0) {
        return (uint8_t)(1 + (noise > -band) + (noise > 0) + (noise > band));
    }
    return fabsf(noise) < threshold ? 0 : (uint8_t)(3 + 2 * layer + (noise > 0));
}

// How far a texel of a 2x3 block is from the rim of its land.
static float depth_in_land(int x, int y)
{
    float from_side = fminf(x % TILE + 0.5f, TILE - x % TILE - 0.5f);
    float from_top = fminf(y % TILE + 0.5f, TILE - y % TILE - 0.5f);
    if (y < TILE) {
        return hypotf(from_side, from_top); // Inner corners.
    }
    return fminf(fminf(x + 0.5f, BLOCK_WIDTH - x - 0.5f), fminf(y - TILE + 0.5f, BLOCK_HEIGHT - y - 0.5f));
}

static void paint_texel(uint8_t *rgba, int x, int y)
{
    static const uint8_t colors[WORLD_KINDS][3] = {
        {196, 176, 116}, {112, 160, 72},  {84, 136, 64}, {140, 112, 76},  {56, 112, 200},
        {44, 96, 52},    {150, 150, 160}, {176, 92, 64}, {216, 220, 200}, {124, 80, 156},
    };
    const float rim = 3;
    const uint32_t grain = 32; // Enough that sampling the wrong texel shows in the comparison.
    const uint8_t *color = colors[x / BLOCK_WIDTH];
    uint32_t speck = noise_hash((uint32_t)x, (uint32_t)y, WORLD_KINDS) % grain;
    for (int channel = 0; channel < 3; channel++) {
        rgba[channel] = (uint8_t)(color[channel] + speck - grain / 2);
    }
    rgba[3] = (uint8_t)(255 * fminf(1, depth_in_land(x % BLOCK_WIDTH, y % BLOCK_HEIGHT) / rim));
}

// The second half of the list undoes the first.
static void make_edits(world *made)
{
    double corner[2];
    world_camera(&(map_view){.zoom = 1, .motion = CAMERA_RESTS}, 0, corner);
    for (uint32_t i = 0; i < EDIT_PERIOD / 2; i++) {
        bool seen = i % (EDITS_OFF_SCREEN + 1) == 0;
        // The outermost cells stay, since not every engine can join the outside of a map.
        const uint32_t margin = 2;
        uint32_t x = noise_hash(i, 0, 1) % (seen ? PEER_WIDTH / TILE : WORLD_SIDE - 2 * margin);
        uint32_t y = noise_hash(i, 1, 0) % (seen ? PEER_HEIGHT / TILE : WORLD_SIDE - 2 * margin);
        world_edit edit = {
            .layer = (int32_t)(1 + i % (WORLD_LAYERS - 1)),
            .column = (int32_t)(x + (seen ? (uint32_t)corner[0] / TILE : margin)),
            .row = (int32_t)(y + (seen ? (uint32_t)corner[1] / TILE : margin)),
        };
        uint8_t *cell = &made->kinds[edit.layer][edit.row][edit.column];
        edit.kind = *cell;
        made->edits[EDIT_PERIOD - 1 - i] = edit;
        edit.kind = *cell ? 0 : 3 + 2 * edit.layer;
        made->edits[i] = edit;
        *cell = (uint8_t)edit.kind;
    }
    for (const world_edit *edit = made->edits + EDIT_PERIOD / 2; edit < made->edits + EDIT_PERIOD; edit++) {
        made->kinds[edit->layer][edit->row][edit->column] = (uint8_t)edit->kind;
    }
}

const world *world_get(void)
{
    static world made;
    static bool ready;
    if (ready) {
        return &made;
    }
    for (int layer = 0; layer < WORLD_LAYERS; layer++) {
        for (int i = 0; i < WORLD_SIDE * WORLD_SIDE; i++) {
            made.kinds[layer][i / WORLD_SIDE][i % WORLD_SIDE] = kind_at(layer, i % WORLD_SIDE, i / WORLD_SIDE);
        }
    }
    for (int i = 0; i < ART_WIDTH * ART_HEIGHT; i++) {
        paint_texel(made.art[i / ART_WIDTH][i % ART_WIDTH], i % ART_WIDTH, i / ART_WIDTH);
    }
    make_edits(&made);
    ready = true;
    return &made;
}

uint32_t world_joins(int layer, int column, int row)
{
    const world *map = world_get();
    uint32_t joins = 0;
    for (int i = 0; i < 8; i++) {
        int x = column + neighbour_offsets[i][0];
        int y = row + neighbour_offsets[i][1];
        bool outside = x < 0 || y < 0 || x >= WORLD_SIDE || y >= WORLD_SIDE;
        joins |= (uint32_t)(outside || map->kinds[layer][y][x] == map->kinds[layer][row][column]) << i;
    }
    return joins;
}

void quarter_source(uint32_t joins, int quarter, int *x, int *y)
{
    // The bits of the vertical, the horizontal and the diagonal neighbour that touch each quarter.
    static const uint32_t touching[4][3] = {{1, 64, 128}, {1, 4, 2}, {16, 64, 32}, {16, 4, 8}};
    static const int sources[5][4][2] = {
        {{0, 2}, {3, 2}, {0, 5}, {3, 5}}, // An outer corner.
        {{0, 4}, {3, 4}, {0, 3}, {3, 3}}, // Joined vertically.
        {{2, 2}, {1, 2}, {2, 5}, {1, 5}}, // Joined horizontally.
        {{2, 0}, {3, 0}, {2, 1}, {3, 1}}, // An inner corner.
        {{2, 4}, {1, 4}, {2, 3}, {1, 3}}, // Filled.
    };
    const uint32_t *bits = touching[quarter];
    int state = ((joins & bits[0]) != 0) + 2 * ((joins & bits[1]) != 0);
    state += state == 3 && (joins & bits[2]);
    *x = QUARTER * sources[state][quarter][0];
    *y = QUARTER * sources[state][quarter][1];
}

void world_camera(const map_view *view, uint32_t step, double *corner)
{
    camera_pose pose = view_pose(view, step);
    corner[0] = WORLD_MIDDLE + pose.offset[0] - 0.5 * PEER_WIDTH / pose.zoom;
    corner[1] = WORLD_MIDDLE + pose.offset[1] - 0.5 * PEER_HEIGHT / pose.zoom;
}

double world_items(const tile_workload *workload)
{
    if (workload->edits) {
        return EDITS_A_STEP;
    }
    const world *map = world_get();
    double corner[2];
    world_camera(&workload->view, 0, corner);
    int right = (int)fmin(WORLD_SIDE, ceil((corner[0] + PEER_WIDTH / workload->view.zoom) / TILE));
    int bottom = (int)fmin(WORLD_SIDE, ceil((corner[1] + PEER_HEIGHT / workload->view.zoom) / TILE));
    int count = 0;
    for (int layer = 0; layer < WORLD_LAYERS; layer++) {
        for (int row = (int)fmax(0, corner[1] / TILE); row < bottom; row++) {
            for (int column = (int)fmax(0, corner[0] / TILE); column < right; column++) {
                count += map->kinds[layer][row][column] != 0;
            }
        }
    }
    return count;
}
