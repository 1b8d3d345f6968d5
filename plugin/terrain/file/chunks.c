// The chunks whose heights a scene file lists as numbers. A save keeps them there, and puts others among the edits.
#include "terrain/file/keys.h"

// Past this a double no longer holds every whole number.
#define CHUNK_INDEX_LIMIT ((int64_t)1 << 53)

const record terrain_chunk_record = {
    .name = "terrain_chunk",
    .keys =
        (const record_key[]){
            {"at", "{\"type\": \"array\", \"items\": {\"type\": \"integer\"}, \"minItems\": 2, \"maxItems\": 2}",
             "The chunk's x and z."},
            {"heights", "{\"type\": \"array\", \"items\": {\"type\": \"array\", \"items\": {\"type\": \"number\"}}}",
             "Rows along +x, that of least z first; resolution + 1 rows of as many heights."},
            {0},
        },
};

static tsz_status read_key(const node *at, int64_t key[2])
{
    size_t count;
    TRY(node_array(at, &count));
    if (count != 2) {
        return NODE_FAIL(at, "expected a chunk's x and z");
    }
    for (size_t i = 0; i < count; i++) {
        node number = node_element(at, i);
        TRY(node_integer(&number, -CHUNK_INDEX_LIMIT, CHUNK_INDEX_LIMIT, &key[i]));
    }
    return TSZ_OK;
}

static tsz_status read_rows(const node *rows, size_t side, float *heights)
{
    size_t count;
    TRY(node_array(rows, &count));
    if (count != side) {
        return NODE_FAIL(rows, "there are %zu rows, but resolution %zu needs %zu", count, side - 1, side);
    }
    for (size_t z = 0; z < side; z++) {
        node row = node_element(rows, z);
        double values[TSZ_TERRAIN_RESOLUTION_LIMIT + 1];
        TRY(node_numbers(&row, side, side, values));
        for (size_t x = 0; x < side; x++) {
            if (values[x] < -TERRAIN_HEIGHT_LIMIT || values[x] > TERRAIN_HEIGHT_LIMIT) {
                node number = node_element(&row, x);
                return NODE_FAIL(&number, "a height must be from -1000000 to 1000000");
            }
            heights[z * side + x] = (float)values[x];
        }
    }
    return TSZ_OK;
}

static tsz_status list_chunks(const node *list, const height_field *field, hash_map *seen, edit_list *edits)
{
    owner *owner = list->loader->owner;
    size_t count;
    TRY(node_array(list, &count));
    TRY(edits_add_removals(owner, field, SUPPLIED_CHUNKS, UINT32_MAX, edits));
    for (size_t i = 0; i < count; i++) {
        node chunk = node_element(list, i);
        TRY(record_check(&chunk, &terrain_chunk_record));
        node at = node_member(&chunk, "at");
        node rows = node_member(&chunk, "heights");
        int64_t key[2];
        TRY(read_key(&at, key));
        if (hash_map_find(seen, key, sizeof key)) {
            return NODE_FAIL(&at, "this chunk is listed twice");
        }
        TRY(hash_map_set(owner, seen, key, sizeof key, 0));
        TRY(node_locate_error(&chunk, height_field_check_chunk(owner, field, (chunk_key){key[0], key[1]})));
        float *heights = memory_uninitialized(owner, height_field_chunk_vertices(field), sizeof *heights);
        if (!heights) {
            return TSZ_OUT_OF_MEMORY;
        }
        TRY(edits_add_block(owner, field, SUPPLIED_CHUNKS, (chunk_key){key[0], key[1]}, heights, edits));
        edits->items[edits->count - 1].number = CHUNK_IS_LISTED;
        TRY(read_rows(&rows, field->resolution + 1, heights));
    }
    return TSZ_OK;
}

tsz_status terrain_read_chunks(const node *list, tsz_terrain handle)
{
    terrain_item *terrain = terrain_of(list->loader, handle);
    hash_map seen = {0};
    edit_list edits = {0};
    tsz_status listed = list_chunks(list, &terrain->stream.field, &seen, &edits);
    hash_map_free(&seen);
    return terrain_finish_edits(list->loader->scene, terrain, listed, &edits);
}

tsz_status terrain_write_chunks(writer *writer, const height_field *field, json_object *target)
{
    if (writer->comparing) {
        return TSZ_OK; // the digest of the edits covers them
    }
    chunk_key *keys = chunk_table_sorted_keys(writer->owner, &field->supplied);
    if (!keys) {
        return TSZ_OUT_OF_MEMORY;
    }
    size_t side = field->resolution + 1;
    json_object *list = NULL;
    for (size_t i = 0; i < field->supplied.slots.count; i++) {
        const chunk_slot *slot = chunk_table_find(&field->supplied, keys[i]);
        if (slot->number != CHUNK_IS_LISTED) {
            continue;
        }
        list = list ? list : write_array(writer, target, "chunks");
        json_object *chunk = write_object(writer, list, NULL);
        json_object *at = write_array(writer, chunk, "at");
        write_double(writer, at, NULL, (double)keys[i].x);
        write_double(writer, at, NULL, (double)keys[i].z);
        json_object *rows = write_array(writer, chunk, "heights");
        for (size_t z = 0; z < side; z++) {
            write_floats(writer, rows, NULL, (const float *)slot->block + z * side, side);
        }
    }
    memory_release(keys);
    return writer->status;
}
