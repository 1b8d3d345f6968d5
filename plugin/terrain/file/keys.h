// The keys of a terrain that hold its heightmap and its edits. Each reader also replaces what a terrain has.
#ifndef TERRAIN_FILE_KEYS_H
#define TERRAIN_FILE_KEYS_H

#include "formats/object_format.h"
#include "terrain/api/editing.h"

extern const record terrain_heightmap_record;
extern const record terrain_chunk_record;

tsz_status terrain_read_heightmap(const node *at, tsz_terrain handle);
tsz_status terrain_read_chunks(const node *list, tsz_terrain handle);
tsz_status terrain_read_edits(const node *at, tsz_terrain handle);

tsz_status terrain_write_heightmap(writer *writer, const heightmap *map, json_object *target);
tsz_status terrain_write_chunks(writer *writer, const height_field *field, json_object *target);
tsz_status terrain_write_edits(writer *writer, const height_field *field, json_object *target);

static inline terrain_item *terrain_of(const loader *loader, tsz_terrain handle)
{
    return (terrain_item *)slots_find(&loader->scene->slots, handle);
}

// A host removes what a key holds by setting it to false.
static inline bool node_is_false(const node *at)
{
    return node_is_from_host(at) && node_is(at, json_type_boolean) && !json_object_get_boolean(at->value);
}

// For a writer that is comparing. It is a string, since numbers are compared with a tolerance.
void terrain_write_digest(writer *writer, json_object *target, const char *key, uint64_t digest);

#endif
