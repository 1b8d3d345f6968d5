#include "tilemap/file/tile_names.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

// Whether a word is a number as a spreadsheet may show one: "007", "1,5" or "1E+00". An exponent needs its sign, so
// that codes such as "1E5" stay words.
static bool read_number(const folded_text *word, double *value)
{
    char text[NUMBER_TEXT_CAPACITY] = "";
    const char *exponent = strchr(word->text, 'e');
    size_t digits = 0;
    if (word->size >= sizeof text || (exponent && exponent[1] != '+' && exponent[1] != '-')) {
        return false;
    }
    for (size_t i = 0; i <= word->size; i++) {
        text[i] = (char)(word->text[i] == ',' ? '.' : word->text[i]);
        digits += text_is_digit(text[i]) && (digits > 0 || text[i] != '0');
    }
    const char *end = text_to_double(text, value);
    return end && !*end && text_is_digit(end[-1]) && text_is_digit(text[*text == '-']) && digits <= DBL_DIG;
}

void tile_names_fold(const char *word, size_t length, folded_text *folded)
{
    double number;
    unicode_fold(word, length, FOLD_COMPATIBILITY, folded);
    if (read_number(folded, &number)) {
        folded->size = strlen(text_from_double(folded->text, number));
    }
}

static tsz_status add_word(owner *owner, tile_names *words, const char *word, uint32_t tile)
{
    size_t length = strlen(word);
    if (length == 0 || hash_map_find(&words->exact, word, length)) {
        return TSZ_OK;
    }
    TRY(hash_map_set(owner, &words->exact, word, length, tile));
    folded_text folded;
    tile_names_fold(word, length, &folded);
    if (folded.size == 0) {
        return TSZ_OK;
    }
    const uint32_t *other = hash_map_find(&words->folded, folded.text, folded.size);
    return hash_map_set(owner, &words->folded, folded.text, folded.size,
                        other && *other != tile ? TILE_NAMES_AMBIGUOUS : tile);
}

static tsz_status add_color(owner *owner, tile_names *words, const float color[4], uint32_t tile)
{
    uint32_t rgb = 0;
    for (int i = 0; i < 3; i++) {
        rgb = rgb << 8 | (uint32_t)lroundf(color[i] * UINT8_MAX);
    }
    if (color[3] == 0 || hash_map_get_int(&words->colors, rgb)) {
        return TSZ_OK;
    }
    return hash_map_set_int(owner, &words->colors, rgb, tile);
}

// The nearest colour within a few steps, since programs round the tints of a theme's colours differently.
static uint32_t find_color(const tile_names *words, const char *word, size_t length)
{
    enum { REACH = 3, SIDE = 2 * REACH + 1 };
    char digits[sizeof "rrggbb"] = "";
    if (length == sizeof digits && *word == '#') {
        memcpy(digits, word + 1, length - 1);
    }
    if (words->colors.entries.count == 0 || strspn(digits, "0123456789abcdefABCDEF") != sizeof digits - 1) {
        return 0;
    }
    const uint32_t rgb = (uint32_t)strtoul(digits, NULL, 16);
    uint32_t nearest = 0;
    int least = INT32_MAX;
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        uint64_t tried = 0;
        int distance = 0;
        for (int shift = 0, rest = i; shift < 24; shift += 8, rest /= SIDE) {
            const int step = rest % SIDE - REACH;
            const int channel = (int)(rgb >> shift & UINT8_MAX) + step;
            tried |= channel < 0 || channel > UINT8_MAX ? UINT64_MAX : (uint64_t)channel << shift;
            distance += step * step;
        }
        const uint32_t tile = distance < least ? hash_map_get_int(&words->colors, tried) : 0;
        nearest = tile ? tile : nearest;
        least = tile ? distance : least;
    }
    return nearest;
}

tsz_status tile_names_read(tsz_scene *scene, tsz_tileset tileset, tile_names *words)
{
    uint32_t count = 0;
    if (tileset) {
        TRY(tsz_map_part_get_count(scene, tileset, TSZ_MAP_PART_TILE, &count));
    }
    tsz_tile tile = {.struct_size = sizeof tile};
    for (uint32_t number = 1; number <= count; number++) {
        TRY(tsz_tileset_get_tile(scene, tileset, number, &tile));
        TRY(add_word(&scene->owner, words, tile.key ? tile.key : "", number));
        TRY(add_color(&scene->owner, words, tile.cell_color, number));
    }
    words->key_count = words->exact.entries.count;
    for (uint32_t number = 1; number <= count; number++) {
        const char *name = "";
        TRY(tsz_tileset_get_tile(scene, tileset, number, &tile));
        if (tile.terrain) {
            TRY(tsz_tileset_get_terrain_name(scene, tileset, tile.terrain, &name));
        }
        TRY(add_word(&scene->owner, words, name, number));
    }
    return TSZ_OK;
}

void tile_names_free(tile_names *words)
{
    hash_map_free(&words->exact);
    hash_map_free(&words->folded);
    hash_map_free(&words->colors);
}

typedef struct names_cache {
    hash_map indices; // by handle
    ARRAY(tile_names) all;
} names_cache;

static void clear_cache(void *data)
{
    names_cache *cache = data;
    for (size_t i = 0; i < cache->all.count; i++) {
        tile_names_free(&cache->all.items[i]);
    }
    ARRAY_FREE(&cache->all);
    hash_map_free(&cache->indices);
}

tsz_status tile_names_get_cached(tsz_scene *scene, format_caches *caches, tsz_tileset tileset, tile_names *words)
{
    void *data;
    TRY(format_caches_get(&scene->owner, caches, TSZ_KIND_TILEMAP, sizeof(names_cache), clear_cache, &data));
    names_cache *cache = data;
    const uint32_t *known = hash_map_find(&cache->indices, &tileset, sizeof tileset);
    const uint32_t index = known ? *known : (uint32_t)cache->all.count;
    if (!known) {
        TRY(ARRAY_RESIZE(&scene->owner, &cache->all, index + 1));
        TRY(tile_names_read(scene, tileset, &cache->all.items[index]));
        TRY(hash_map_set(&scene->owner, &cache->indices, &tileset, sizeof tileset, index));
    }
    *words = cache->all.items[index];
    return TSZ_OK;
}

uint32_t tile_names_find(const tile_names *words, const char *word, size_t length)
{
    const uint32_t *found = hash_map_find(&words->exact, word, length);
    if (!found) {
        folded_text folded;
        tile_names_fold(word, length, &folded);
        found = hash_map_find(&words->folded, folded.text, folded.size);
    }
    return found ? *found : find_color(words, word, length);
}

// At most `limit` bytes of the first line, ending between two code points.
static int shown_length(const char *word, size_t length, size_t limit)
{
    size_t shown = 0;
    while (shown < length && shown < limit && (uint8_t)word[shown] >= ' ') {
        shown++;
    }
    while (shown > 0 && shown < length && (word[shown] & 0xc0) == 0x80) {
        shown--;
    }
    return (int)shown;
}

void tile_names_refuse(owner *owner, const tile_names *words, const char *word, size_t length)
{
    enum { MOST_LISTED = 12, LONGEST_SHOWN = 40 };
    char list[MOST_LISTED * (LONGEST_SHOWN + sizeof " and \"\"") + sizeof " and more"] = "no terrains";
    size_t count = words->key_count ? words->key_count : words->exact.entries.count;
    size_t used = 0;
    for (size_t i = 0; i < count && i < MOST_LISTED; i++) {
        const char *name = hash_map_key(&words->exact, i);
        const char *before = i == 0 ? "" : i + 1 == count ? " and " : ", ";
        used += (size_t)snprintf(list + used, sizeof list - used, "%s\"%.*s\"%s", before,
                                 shown_length(name, strlen(name), LONGEST_SHOWN), name,
                                 i + 1 == MOST_LISTED && count > MOST_LISTED ? " and more" : "");
    }
    bool ambiguous = tile_names_find(words, word, length) == TILE_NAMES_AMBIGUOUS;
    int shown = shown_length(word, length, LONGEST_SHOWN);
    owner_say(owner, "%s terrain \"%.*s%s\"%s; the scene defines %s", ambiguous ? "ambiguous" : "unknown", shown, word,
              (size_t)shown < length ? "..." : "", ambiguous ? ", which fits several but for its case" : "", list);
}
