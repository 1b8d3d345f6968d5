#include "tilemap/import/rpgmaker/ids.h"

enum { TILES_ACROSS = 8, TILES_IN_HALF = 128, TILES_IN_SHEET = 256 };

static const id_art floor_art = {.layout = TSZ_TILE_LAYOUT_2X3, .block = {2, 3}, .shape_count = 48, .frame_count = 1};
static const id_art wall_art = {.layout = TSZ_TILE_LAYOUT_2X2, .block = {2, 2}, .shape_count = 16, .frame_count = 1};
static const id_art fall_art = {
    .layout = TSZ_TILE_LAYOUT_WATERFALL, .block = {2, 1}, .shape_count = 4, .frame_count = 3};

// A plain sheet is two halves side by side, each eight tiles wide.
static id_art plain_art(uint32_t sheet, uint32_t index)
{
    id_art art = {.sheet = sheet, .layout = TSZ_TILE_LAYOUT_1X1, .block = {1, 1}, .shape_count = 1, .frame_count = 1};
    art.at[0][0] = index / TILES_IN_HALF * TILES_ACROSS + index % TILES_ACROSS;
    art.at[0][1] = index % TILES_IN_HALF / TILES_ACROSS;
    return art;
}

static id_art water_art(uint32_t kind)
{
    static const uint8_t corners[16][2] = {{0, 0}, {0, 3}, {6, 0}, {6, 3}, {8, 0}, {14, 0}, {8, 3}, {14, 3},
                                           {0, 6}, {6, 6}, {0, 9}, {6, 9}, {8, 6}, {14, 6}, {8, 9}, {14, 9}};
    static const uint8_t there_and_back[MOST_FRAMES] = {0, 2, 4, 2};
    bool falls = kind >= 5 && kind % 2 == 1;
    bool still = kind == 2 || kind == 3;
    id_art art = falls ? fall_art : floor_art;
    art.frame_count = falls || still ? art.frame_count : MOST_FRAMES;
    for (uint32_t frame = 0; frame < art.frame_count; frame++) {
        art.at[frame][0] = corners[kind][0] + (falls ? 0u : there_and_back[frame]);
        art.at[frame][1] = corners[kind][1] + (falls ? frame : 0);
    }
    return art;
}

// A2 has rows of floors, A3 rows of walls, and A4 a row of each in turn.
static id_art land_art(uint32_t sheet, uint32_t kind)
{
    uint32_t row = kind / TILES_ACROSS;
    id_art art = sheet == SHEET_A2 || (sheet == SHEET_A4 && row % 2 == 0) ? floor_art : wall_art;
    art.sheet = sheet;
    art.at[0][0] = kind % TILES_ACROSS * art.block[0];
    art.at[0][1] =
        sheet == SHEET_A4 ? (row + 1) / 2 * floor_art.block[1] + row / 2 * wall_art.block[1] : row * art.block[1];
    return art;
}

bool id_find_art(uint32_t id, id_art *art)
{
    if (id == 0 || id >= ID_END || (id >= ID_PLAIN_END && id < ID_A5) || (id >= ID_A5_END && id < ID_A1)) {
        return false;
    }
    *art = id < ID_A5   ? plain_art(SHEET_B + id / TILES_IN_SHEET, id % TILES_IN_SHEET)
           : id < ID_A1 ? plain_art(SHEET_A5, id - ID_A5)
           : id < ID_A2 ? water_art((id - ID_A1) / SHAPES_PER_KIND)
           : id < ID_A3 ? land_art(SHEET_A2, (id - ID_A2) / SHAPES_PER_KIND)
           : id < ID_A4 ? land_art(SHEET_A3, (id - ID_A3) / SHAPES_PER_KIND)
                        : land_art(SHEET_A4, (id - ID_A4) / SHAPES_PER_KIND);
    return true;
}
