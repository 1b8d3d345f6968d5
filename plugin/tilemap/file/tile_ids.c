#include "tilemap/file/tile_ids.h"

#include <string.h>

#include "base/text.h"
#include "tilemap/file/map_data.h"
#include "tsuzura/tilemap.h"

enum { TABLE_LIMIT = 8192 };

#define COUNT_SCHEMA "{\"type\": \"integer\", \"minimum\": 1}"

static const record_key range_keys[] = {
    {"tileset", STRING_SCHEMA, "The tileset's name in the imported map, or \"\" for the tiles that the item adds"},
    {"source", STRING_SCHEMA, "Its file or its image, by which it is found if it is renamed"},
    {"first", COUNT_SCHEMA, "The number that stands for its local id 0"},
    {"count", COUNT_SCHEMA, "How many numbers it has"},
    {"columns", COUNT_SCHEMA, "How many tiles a row of its image had"},
    {0},
};
const record tile_range_record = {.name = "tile_range", .keys = range_keys};

// The index of the first range that ends after a number.
static size_t search(const tile_ranges *ranges, uint32_t number)
{
    size_t low = 0;
    for (size_t high = ranges->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (ranges->items[middle].first + ranges->items[middle].count <= number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool overlaps(const tile_ranges *ranges, uint32_t first, uint32_t count)
{
    const size_t index = search(ranges, first);
    return index < ranges->count && ranges->items[index].first < first + count;
}

tsz_status tile_ranges_add(owner *owner, tile_ranges *ranges, tile_range range)
{
    TRY(ARRAY_RESERVE(owner, ranges, ranges->count + 1));
    range.name = text_copy(owner, range.name);
    range.source = text_copy(owner, range.source);
    if (!range.name || !range.source) {
        memory_release(range.name);
        memory_release(range.source);
        return TSZ_OUT_OF_MEMORY;
    }
    const size_t index = search(ranges, range.first);
    memmove(ranges->items + index + 1, ranges->items + index, (ranges->count++ - index) * sizeof range);
    ranges->items[index] = range;
    return TSZ_OK;
}

void tile_ranges_free(tile_ranges *ranges)
{
    for (size_t i = 0; i < ranges->count; i++) {
        memory_release(ranges->items[i].name);
        memory_release(ranges->items[i].source);
    }
    ARRAY_FREE(ranges);
}

uint32_t tile_ranges_end(const tile_ranges *ranges)
{
    return ranges->count > 0 ? ranges->items[ranges->count - 1].first + ranges->items[ranges->count - 1].count : 1;
}

// A tileset is still the same if either its name or its source is, unless another one is as much like it.
static uint32_t find_match(const tile_ranges *known, const tile_range *range)
{
    uint32_t match = RANGE_UNMATCHED;
    int best = 0;
    for (uint32_t i = 0; i < known->count; i++) {
        const tile_range *other = &known->items[i];
        bool same_source = *range->source && strcmp(range->source, other->source) == 0;
        bool same_name = strcmp(range->name, other->name) == 0;
        int score = 2 * same_source + same_name + (same_name && !*range->source && !*other->source);
        match = score > best ? i : score == best ? RANGE_UNMATCHED : match;
        best = score > best ? score : best;
    }
    return match;
}

static tsz_status read_count(const node *at, const char *key, uint32_t *count)
{
    node member = node_member(at, key);
    int64_t value;
    TRY(node_integer(&member, 1, TSZ_CELL_TILE_MASK, &value));
    *count = (uint32_t)value;
    return TSZ_OK;
}

static tsz_status read_range(const node *at, const tile_ranges *known, tile_ranges *table)
{
    TRY(record_check(at, &tile_range_record));
    node name_node = node_member(at, "tileset");
    const char *name;
    const char *source = "";
    TRY(node_string(&name_node, &name));
    TRY(read_optional_string(at, "source", &source));
    tile_range range = {.name = (char *)name, .source = (char *)source};
    TRY(read_count(at, "first", &range.first));
    TRY(read_count(at, "count", &range.count));
    if (node_member(at, "columns").value) {
        TRY(read_count(at, "columns", &range.columns));
    }
    if (range.first < tile_ranges_end(table) || range.first + range.count - 1 > TSZ_CELL_TILE_MASK) {
        return NODE_FAIL(at, "the ranges must ascend without overlapping, and end by %d", TSZ_CELL_TILE_MASK);
    }
    range.match = find_match(known, &range);
    return tile_ranges_add(at->loader->owner, table, range);
}

tsz_status tile_ranges_read(const node *at, const tile_ranges *known, tile_ranges *table)
{
    size_t count = 0;
    if (at->value) {
        TRY(node_array(at, &count));
    }
    if (count > TABLE_LIMIT) {
        return node_locate_error(
            at, FAIL(at->loader->owner, TSZ_OVER_LIMIT, "more than the limit of %d ranges", TABLE_LIMIT));
    }
    for (size_t i = 0; i < count; i++) {
        node range = node_element(at, i);
        TRY(read_range(&range, known, table));
    }
    return TSZ_OK;
}

void tile_ranges_write(writer *writer, json_object *target, const char *key, const tile_ranges *table)
{
    json_object *list = table->count > 0 ? write_array(writer, target, key) : NULL;
    for (size_t i = 0; i < table->count; i++) {
        const tile_range *range = &table->items[i];
        json_object *entry = write_object(writer, list, NULL);
        write_double(writer, entry, "first", range->first);
        write_double(writer, entry, "count", range->count);
        write_string(writer, entry, "tileset", range->name);
        write_unless_empty(writer, entry, "source", range->source);
        if (range->columns) {
            write_double(writer, entry, "columns", range->columns);
        }
    }
}

// The number of the same tile in another range of its tileset, or 0.
static uint32_t convert(const tile_range *from, const tile_range *to, uint32_t number)
{
    uint64_t local = number - from->first;
    if (from->columns && to->columns) {
        const uint64_t column = local % from->columns;
        local = column < to->columns ? local / from->columns * to->columns + column : to->count;
    }
    return local < to->count ? to->first + (uint32_t)local : 0;
}

uint32_t tile_ranges_find(const tile_ranges *table, const tile_ranges *known, uint32_t number)
{
    const size_t index = search(known, number);
    uint32_t found = 0;
    for (size_t i = 0; i < table->count && !found && overlaps(known, number, 1); i++) {
        found = table->items[i].match == index ? convert(&known->items[index], &table->items[i], number) : 0;
    }
    return found;
}

bool tile_ids_cover(const tile_ids *ids, uint32_t cell)
{
    return !ids || overlaps(ids->in_file, cell & TSZ_CELL_TILE_MASK, 1);
}

// A number that no range covers is the map's own, as in a file that was typed by hand or has version 1.
bool tile_ids_to_scene(const tile_ids *ids, uint32_t cell, uint32_t *translated)
{
    uint32_t number = cell & TSZ_CELL_TILE_MASK;
    *translated = cell;
    if (!ids || number == 0) {
        return true;
    }
    if (tile_ids_cover(ids, number)) {
        const tile_range *range = &ids->in_file->items[search(ids->in_file, number)];
        number = range->match == RANGE_UNMATCHED ? 0 : convert(range, &ids->in_scene->items[range->match], number);
    }
    *translated = (cell & ~(uint32_t)TSZ_CELL_TILE_MASK) | number;
    return number != 0 && number <= ids->tile_count;
}

// The new range has the scene's numbers if they are free, so that they are the ones that Tiled shows.
static tsz_status add_range_for(owner *owner, tile_ids *ids, uint32_t number)
{
    const size_t index = search(ids->in_scene, number);
    tile_range range = ids->in_scene->items[index];
    range.match = (uint32_t)index;
    range.count = range.first + range.count > ids->tile_count ? ids->tile_count + 1 - range.first : range.count;
    range.first = overlaps(ids->in_file, range.first, range.count) ? tile_ranges_end(ids->in_file) : range.first;
    if (range.first + range.count - 1 > TSZ_CELL_TILE_MASK) {
        return FAIL(owner, TSZ_UNSUPPORTED, "the \"tile_ids\" of a map have no numbers left for tileset \"%s\"",
                    range.name);
    }
    return tile_ranges_add(owner, ids->in_file, range);
}

uint32_t tile_ids_to_file(writer *writer, tile_ids *ids, uint32_t cell)
{
    const uint32_t number = cell & TSZ_CELL_TILE_MASK;
    if (!ids || number == 0 || writer->status != TSZ_OK) {
        return cell;
    }
    uint32_t found = hash_map_get_int(&ids->found, number);
    if (!found) {
        found = tile_ranges_find(ids->in_file, ids->in_scene, number);
        if (!found && !writer->as_typed && overlaps(ids->in_scene, number, 1)) {
            writer_check(writer, add_range_for(writer->owner, ids, number));
            found = tile_ranges_find(ids->in_file, ids->in_scene, number);
        }
        found = found ? found : number;
        writer_check(writer, hash_map_set_int(writer->owner, &ids->found, number, found));
    }
    return cell - number + found;
}
