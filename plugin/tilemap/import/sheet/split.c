// A layer's "only" and "beneath". With them one grid feeds several layers: trees go to one that is drawn later or is
// sorted, and the ground's layer gets grass where they stand.
#include <string.h>

#include "base/text.h"
#include "tilemap/import/sheet/grid.h"

#define STAYS UINT32_MAX

// What becomes of tiles and of terrains, by their numbers.
typedef struct splitter {
    owner *owner;
    const tile_names *words;
    const tileset *set;
    sheet_grid *grid;
    hash_map tiles;
    hash_map terrains;
} splitter;

// The word is remembered with the grid's own, so that a save notices when it comes to name another tile.
static tsz_status find_named_tile(splitter *work, const node *at, const char *word, uint32_t *number)
{
    *number = tile_names_find(work->words, word, strlen(word));
    if (*number == 0 || *number == TILE_NAMES_AMBIGUOUS) {
        tile_names_refuse(work->owner, work->words, word, strlen(word));
        return node_locate_error(at, TSZ_BAD_FILE);
    }
    return hash_map_set(work->owner, &work->grid->memory.words, word, strlen(word), *number);
}

// A terrain's name stands for all of its tiles.
static tsz_status add_rule(splitter *work, const node *at, const char *word, uint32_t outcome)
{
    uint32_t number;
    TRY(find_named_tile(work, at, word, &number));
    const uint32_t terrain = tileset_find_terrain(work->set, word);
    return terrain ? hash_map_set_int(work->owner, &work->terrains, terrain, outcome)
                   : hash_map_set_int(work->owner, &work->tiles, number, outcome);
}

static tsz_status keep_json(owner *owner, const node *at, char **kept)
{
    const char *text = json_object_to_json_string_ext(at->value, JSON_C_TO_STRING_NOSLASHESCAPE);
    *kept = text ? text_copy(owner, text) : NULL;
    return *kept ? TSZ_OK : FAIL(owner, TSZ_OUT_OF_MEMORY, "out of memory");
}

static tsz_status read_rules(splitter *work, const node *only, const node *beneath)
{
    size_t count = 0;
    const char *word;
    if (only->value) {
        TRY(node_array(only, &count));
        TRY(keep_json(work->owner, only, &work->grid->memory.only));
    }
    for (size_t i = 0; i < count; i++) {
        const node element = node_element(only, i);
        TRY(node_string(&element, &word));
        TRY(add_rule(work, &element, word, STAYS));
    }
    if (!beneath->value) {
        return TSZ_OK;
    }
    TRY(node_object(beneath));
    for (member_walk walk = node_members(beneath); node_next_member(&walk);) {
        uint32_t ground;
        TRY(node_string(&walk.member, &word));
        TRY(find_named_tile(work, &walk.member, word, &ground));
        TRY(add_rule(work, &walk.member, walk.member.key, ground));
    }
    return keep_json(work->owner, beneath, &work->grid->memory.beneath);
}

tsz_status sheet_grid_split(const node *keys, const tile_names *words, const tileset *set, sheet_grid *grid)
{
    const node only = node_member(keys, "only");
    const node beneath = node_member(keys, "beneath");
    splitter work = {.owner = keys->loader->owner, .words = words, .set = set, .grid = grid};
    const tsz_status status = read_rules(&work, &only, &beneath);
    const size_t count = status == TSZ_OK && (only.value || beneath.value) ? (size_t)grid->size[0] * grid->size[1] : 0;
    for (size_t i = 0; i < count; i++) {
        const tsz_cell cell = grid->cells[i];
        uint32_t outcome = hash_map_get_int(&work.tiles, cell);
        if (cell && !outcome) {
            outcome = hash_map_get_int(&work.terrains, set->tiles.items[cell - 1].tile->desc.terrain);
        }
        grid->cells[i] = outcome == STAYS || (outcome == 0 && !only.value) ? cell : outcome;
    }
    hash_map_free(&work.tiles);
    hash_map_free(&work.terrains);
    return status;
}
