#include "tilemap/file/tile_names.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

static const struct {
    uint16_t first;
    uint16_t last;
    uint16_t folded_first;
} folds[] = {
    {0xff01, 0xff5e, '!'}, // full-width ASCII
    {'A', 'Z', 'a'},       // Latin
    {0xc0, 0xd6, 0xe0},    // with accents
    {0xd8, 0xde, 0xf8},    //
    {0x391, 0x3a9, 0x3b1}, // Greek
    {0x400, 0x40f, 0x450}, // Cyrillic
    {0x410, 0x42f, 0x430}, //
    {0x301c, 0x301c, '~'}, // the wave dash, which Shift-JIS cannot tell from a full-width tilde
};

// Makes "7" of "007" and "7.0".
static void trim_zeros(const char **word, size_t *length)
{
    size_t digits = 0;
    while (digits < *length && text_is_digit((*word)[digits])) {
        digits++;
    }
    size_t end = digits;
    if (digits > 0 && digits + 1 < *length && ((*word)[end] == '.' || (*word)[end] == ',')) {
        for (end++; end < *length && (*word)[end] == '0';) {
            end++;
        }
    }
    if (digits > 0 && end == *length) {
        for (*length = digits; *length > 1 && **word == '0'; --*length) {
            ++*word;
        }
    }
}

// macOS may give a letter and its accent, or a kana and its voicing mark, as two code points. 0 if these are no such
// pair.
static uint32_t compose(uint32_t letter, uint32_t mark)
{
    enum { FIRST_ACCENTED = 0xe0, VOICING = 0x3099, HALF_VOICING = 0x309a, FIRST_KANA = 0x304b, LAST_KANA = 0x30db };
    static const char letters[] = "aaaaaa ceeeeiiii nooooo  uuuuy y";
    static const uint16_t marks[] = {0x300, 0x301, 0x302, 0x303, 0x308, 0x30a, 0,     0x327, 0x300, 0x301, 0x302,
                                     0x308, 0x300, 0x301, 0x302, 0x308, 0,     0x303, 0x300, 0x301, 0x302, 0x303,
                                     0x308, 0,     0,     0x300, 0x301, 0x302, 0x308, 0x301, 0,     0x308};
    if ((mark == VOICING || mark == HALF_VOICING) && letter >= FIRST_KANA && letter <= LAST_KANA) {
        return letter + 1 + (mark - VOICING);
    }
    for (uint32_t i = 0; i < COUNT_OF(marks) && mark >= marks[0]; i++) {
        if (marks[i] == mark && (uint32_t)letters[i] == letter) {
            return FIRST_ACCENTED + i;
        }
    }
    return 0;
}

void tile_names_fold(const char *word, size_t length, folded_word *folded)
{
    trim_zeros(&word, &length);
    folded->size = 0;
    size_t count = 0;
    for (size_t at = 0; at < length; count++) {
        uint32_t code = 0;
        size_t step = text_decode(word + at, length - at, &code);
        if (step == 0 || code > UINT16_MAX || count == FOLDED_CAPACITY) {
            return;
        }
        for (size_t i = 0; i < COUNT_OF(folds); i++) {
            code =
                code >= folds[i].first && code <= folds[i].last ? code - folds[i].first + folds[i].folded_first : code;
        }
        uint32_t composed = count > 0 ? compose(folded->units[count - 1], code) : 0;
        count -= composed != 0;
        folded->units[count] = (uint16_t)(composed ? composed : code);
        at += step;
    }
    folded->size = count * sizeof *folded->units;
}

static tsz_status add_word(owner *owner, tile_names *words, const char *word, uint32_t tile)
{
    size_t length = strlen(word);
    if (length == 0 || hash_map_find(&words->exact, word, length)) {
        return TSZ_OK;
    }
    TRY(hash_map_set(owner, &words->exact, word, length, tile));
    folded_word folded;
    tile_names_fold(word, length, &folded);
    if (folded.size == 0) {
        return TSZ_OK;
    }
    const uint32_t *other = hash_map_find(&words->folded, folded.units, folded.size);
    return hash_map_set(owner, &words->folded, folded.units, folded.size,
                        other && *other != tile ? TILE_NAMES_AMBIGUOUS : tile);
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
        folded_word folded;
        tile_names_fold(word, length, &folded);
        found = hash_map_find(&words->folded, folded.units, folded.size);
    }
    return found ? *found : 0;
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
