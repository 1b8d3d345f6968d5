// RPG Maker MV's and MZ's tile ids, and where their art lies in the sheets.
#ifndef TILEMAP_IMPORT_RPGMAKER_IDS_H
#define TILEMAP_IMPORT_RPGMAKER_IDS_H

#include <stdbool.h>

#include "tsuzura/tileset.h"

// In the order of a tileset's "tilesetNames".
enum { SHEET_A1, SHEET_A2, SHEET_A3, SHEET_A4, SHEET_A5, SHEET_B, SHEET_C, SHEET_D, SHEET_E, SHEET_COUNT };

enum {
    ID_PLAIN_END = 1024, // sheets B to E
    ID_A5 = 1536,
    ID_A5_END = 1664,
    ID_A1 = 2048,
    ID_A2 = 2816,
    ID_A3 = 4352,
    ID_A4 = 5888,
    ID_END = 8192,
    SHAPES_PER_KIND = 48,
    MOST_FRAMES = 4,
};

enum {
    FLAG_BLOCKED_MASK = 0xf,
    FLAG_ABOVE = 0x10,
    FLAG_TABLE = 0x80,
    FLAG_TAG_SHIFT = 12,
};

typedef struct id_art {
    uint32_t sheet;
    uint32_t layout;
    uint32_t block[2]; // its size in tiles
    uint32_t shape_count;
    uint32_t frame_count;
    uint32_t at[MOST_FRAMES][2]; // in tiles
} id_art;

// False if no sheet has that id.
bool id_find_art(uint32_t id, id_art *art);

static inline uint32_t id_shape(uint32_t id)
{
    return id < ID_A1 ? 0 : (id - ID_A1) % SHAPES_PER_KIND;
}

#endif
