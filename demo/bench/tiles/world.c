#include "bench/tiles/world.h"

#include <math.h>

#include "bench/peer.h"

enum {
    PATCH_CELLS = 8,     // About the width of a patch of one kind.
    SCROLL_PIXELS = 4,   // A step, along x. Half as many along y.
    EDITS_OFF_SCREEN = 9 // For each one on the screen.
};

static uint32_t hash(uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t bits = a * 0x9e3779b1u ^ b * 0x85ebca77u ^ c * 0xc2b2ae3du;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 12) * 0x297a2d39u;
    return bits ^ bits >> 15;
}

// From 0 to 1.
static float value_noise(uint32_t seed, uint32_t column, uint32_t row)
{
    const uint32_t wrap = WORLD_SIDE / PATCH_CELLS - 1;
    float x = (float)(column % PATCH_CELLS) / PATCH_CELLS;
    float y = (float)(row % PATCH_CELLS) / PATCH_CELLS;
    float sum = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t right = corner & 1;
        uint32_t below = corner >> 1;
        uint32_t bits = hash(seed, (column / PATCH_CELLS + right) & wrap, (row / PATCH_CELLS + below) & wrap);
        sum += (right ? x : 1 - x) * (below ? y : 1 - y) * (float)(bits >> 8) * 0x1p-24f;
    }
    return sum;
}

// The ground has four kinds and no gap. Each layer above has two, which cover 31% of it.
static uint8_t kind_at(int layer, int column, int row)
{
    const float band = 0.21f;
    const float threshold = 0.21f;
    float noise = value_noise((uint32_t)layer, (uint32_t)column, (uint32_t)row) - 0.5f;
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
    uint32_t speck = hash((uint32_t)x, (uint32_t)y, WORLD_KINDS) % grain;
    for (int channel = 0; channel < 3; channel++) {
        rgba[channel] = (uint8_t)(color[channel] + speck - grain / 2);
    }
    rgba[3] = (uint8_t)(255 * fminf(1, depth_in_land(x % BLOCK_WIDTH, y % BLOCK_HEIGHT) / rim));
}

// The second half of the list undoes the first.
static void make_edits(world *made)
{
    double corner[2];
    world_camera(&(tile_workload){.zoom = 1, .edits = true}, 0, corner);
    for (uint32_t i = 0; i < EDIT_PERIOD / 2; i++) {
        bool seen = i % (EDITS_OFF_SCREEN + 1) == 0;
        // The outermost cells stay, since not every engine can join the outside of a map.
        const uint32_t margin = 2;
        uint32_t x = hash(i, 0, 1) % (seen ? PEER_WIDTH / TILE : WORLD_SIDE - 2 * margin);
        uint32_t y = hash(i, 1, 0) % (seen ? PEER_HEIGHT / TILE : WORLD_SIDE - 2 * margin);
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
    static const int around[8][2] = {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};
    const world *map = world_get();
    uint32_t joins = 0;
    for (int i = 0; i < 8; i++) {
        int x = column + around[i][0];
        int y = row + around[i][1];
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

void world_camera(const tile_workload *workload, uint32_t step, double *corner)
{
    const int screen[2] = {PEER_WIDTH, PEER_HEIGHT};
    double map_pixels = WORLD_SIDE * TILE * workload->zoom;
    // To and fro, and only a little where all of the map is to stay on the screen.
    int period = map_pixels < PEER_HEIGHT ? 16 : CAMERA_PERIOD;
    int phase = (int)(step % (uint32_t)period);
    int travel = workload->edits ? 0 : phase < period / 2 ? phase : period - phase;
    for (int axis = 0; axis < 2; axis++) {
        double room = map_pixels - screen[axis];
        double pixels = workload->jumps ? fmod(hash((uint32_t)phase, (uint32_t)axis, 2), room)
                                        : floor(room / 2) + travel * (SCROLL_PIXELS >> axis);
        // Zoomed out, a pixel's middle would lie between two texels, and either would be right.
        corner[axis] = pixels / workload->zoom + (workload->zoom < 1 ? 0.5 : 0);
    }
}

double world_items(const tile_workload *workload)
{
    if (workload->edits) {
        return EDITS_A_STEP;
    }
    const world *map = world_get();
    double corner[2];
    world_camera(workload, 0, corner);
    int right = (int)fmin(WORLD_SIDE, ceil((corner[0] + PEER_WIDTH / workload->zoom) / TILE));
    int bottom = (int)fmin(WORLD_SIDE, ceil((corner[1] + PEER_HEIGHT / workload->zoom) / TILE));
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
