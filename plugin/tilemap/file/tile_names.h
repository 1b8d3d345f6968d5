// The words that stand for a tileset's tiles: their keys, their terrains' names and their cells' colours.
#ifndef TILEMAP_FILE_TILE_NAMES_H
#define TILEMAP_FILE_TILE_NAMES_H

#include "base/hash_map.h"
#include "formats/cache.h"
#include "formats/unicode.h"
#include "scene/scene.h"
#include "tsuzura/tilemap.h"

#define TILE_NAMES_AMBIGUOUS UINT32_MAX

typedef struct tile_names {
    hash_map exact; // the keys come first
    hash_map folded;
    hash_map colors; // by "cell_color", as 0xrrggbb
    size_t key_count;
} tile_names;

// Zero it first, and free it after a failure too. `tileset` may be 0.
tsz_status tile_names_read(tsz_scene *scene, tsz_tileset tileset, tile_names *words);
void tile_names_free(tile_names *words);

// The tile for a word as it is spelled, else for one that differs only as tile_names_fold allows, else for a
// colour such as "#4472c4". 0 if there is none.
uint32_t tile_names_find(const tile_names *words, const char *word, size_t length);
// Sets the message for a word that gave 0 or TILE_NAMES_AMBIGUOUS.
void tile_names_refuse(owner *owner, const tile_names *words, const char *word, size_t length);

// Takes out what typing and spreadsheets change: the letter case, full-width forms, separate accents, and the way that
// a number is written.
void tile_names_fold(const char *word, size_t length, folded_text *folded);

// As tile_names_read, but once for each tileset in a load or a save, whose `caches` own the result.
tsz_status tile_names_get_cached(tsz_scene *scene, format_caches *caches, tsz_tileset tileset, tile_names *words);

#endif
