// Terrains in scene files.
#include "formats/object_format.h"
#include "terrain/file/reach.h"
#include "terrain/model/terrain.h"

// Past this a double no longer holds every whole number.
#define CHUNK_INDEX_LIMIT ((int64_t)1 << 53)

static const record layer_record = {.name = "terrain_layer", .tables = {&terrain_layer_fields}};

static const record chunk_record = {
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

static const record terrain_record = {
    .name = "terrain",
    .tables = {&terrain_desc_fields},
    .keys =
        (const record_key[]){
            {"layers", "{\"type\": \"array\", \"items\": {\"$ref\": \"#/$defs/terrain_layer\"}, \"maxItems\": 8}",
             "Colours and textures by height and slope, bottom first, in place of the built-in ones."},
            {"chunks", "{\"type\": \"array\", \"items\": {\"$ref\": \"#/$defs/terrain_chunk\"}}",
             "Chunks with heights of their own, in place of the noise."},
            {0},
        },
    .children = (const record *const[]){&layer_record, &chunk_record, NULL},
};

static tsz_status read_layers(const node *list, tsz_terrain terrain)
{
    size_t count;
    TRY(node_array(list, &count));
    if (count > TSZ_TERRAIN_LAYER_LIMIT) {
        return node_locate_error(list,
                                 FAIL(list->loader->owner, TSZ_OVER_LIMIT, "%zu layers are more than the limit of %d",
                                      count, TSZ_TERRAIN_LAYER_LIMIT));
    }
    tsz_terrain_layer layers[TSZ_TERRAIN_LAYER_LIMIT];
    for (size_t i = 0; i < count; i++) {
        node at = node_element(list, i);
        tsz_terrain_layer_init(&layers[i], sizeof layers[i]);
        TRY(record_check(&at, &layer_record));
        TRY(read_fields(&at, &terrain_layer_fields, &layers[i]));
        TRY(node_locate_error(&at, terrain_check_layer(list->loader->owner, &layers[i])));
    }
    return node_locate_error(list, tsz_terrain_set_layers(list->loader->scene, terrain, layers, (uint32_t)count));
}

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

static tsz_status read_rows(const node *rows, size_t side, float_array *heights)
{
    size_t count;
    TRY(node_array(rows, &count));
    if (count != side) {
        return NODE_FAIL(rows, "there are %zu rows, but resolution %zu needs %zu", count, side - 1, side);
    }
    heights->count = 0;
    for (size_t z = 0; z < side; z++) {
        node row = node_element(rows, z);
        double values[TSZ_TERRAIN_RESOLUTION_LIMIT + 1];
        TRY(node_numbers(&row, side, side, values));
        for (size_t x = 0; x < side; x++) {
            if (values[x] < -TERRAIN_HEIGHT_LIMIT || values[x] > TERRAIN_HEIGHT_LIMIT) {
                node number = node_element(&row, x);
                return NODE_FAIL(&number, "a height must be from -1000000 to 1000000");
            }
            TRY(ARRAY_PUSH(rows->loader->owner, heights, (float)values[x]));
        }
    }
    return TSZ_OK;
}

static tsz_status read_chunks(const node *list, const terrain_item *terrain, float_array *heights)
{
    size_t count;
    TRY(node_array(list, &count));
    for (size_t i = 0; i < count; i++) {
        node chunk = node_element(list, i);
        TRY(record_check(&chunk, &chunk_record));
        node at = node_member(&chunk, "at");
        node rows = node_member(&chunk, "heights");
        int64_t key[2];
        TRY(read_key(&at, key));
        if (chunk_table_find(&terrain->stream.field.supplied, (chunk_key){key[0], key[1]})) {
            return NODE_FAIL(&at, "this chunk is listed twice");
        }
        TRY(read_rows(&rows, terrain->desc.resolution + 1, heights));
        TRY(node_locate_error(&chunk,
                              tsz_terrain_set_chunk_heights(list->loader->scene, terrain->item.object.handle, key[0],
                                                            key[1], heights->items, (uint32_t)heights->count)));
    }
    return TSZ_OK;
}

static tsz_status add_chunks(const node *list, tsz_terrain handle)
{
    object *found;
    TRY(scene_lookup(list->loader->scene, handle, TSZ_KIND_TERRAIN, &found));
    float_array heights = {0};
    tsz_status status = read_chunks(list, (const terrain_item *)found, &heights);
    ARRAY_FREE(&heights);
    return status;
}

// The list is tried on a spare terrain first, so that a mistake in it costs none of the old heights.
static tsz_status replace_chunks(const node *list, tsz_terrain handle)
{
    tsz_scene *scene = list->loader->scene;
    tsz_terrain_desc desc = {.struct_size = sizeof desc};
    tsz_terrain spare;
    uint32_t count;
    TRY(tsz_terrain_get_desc(scene, handle, &desc));
    TRY(tsz_terrain_create(scene, &desc, &spare));
    TRY(add_chunks(list, spare));
    TRY(tsz_object_destroy(scene, spare));
    TRY(tsz_terrain_list_supplied_chunks(scene, handle, NULL, 0, &count));
    int64_t *old = memory_uninitialized(&scene->owner, count, 2 * sizeof *old);
    tsz_status status = old ? tsz_terrain_list_supplied_chunks(scene, handle, old, count, &count) : TSZ_OUT_OF_MEMORY;
    for (size_t i = 0; status == TSZ_OK && i < count; i++) {
        status = tsz_terrain_set_chunk_heights(scene, handle, old[2 * i], old[2 * i + 1], NULL, 0);
    }
    memory_release(old);
    TRY(status);
    return add_chunks(list, handle);
}

static const key_setter setters[] = {{"layers", read_layers, NULL}, {"chunks", replace_chunks, NULL}, {0}};

static tsz_status read_terrain(const node *at, tsz_handle *handle)
{
    tsz_scene *scene = at->loader->scene;
    tsz_terrain_desc desc;
    tsz_terrain_desc_init(&desc, sizeof desc);
    TRY(read_fields(at, &terrain_desc_fields, &desc));
    TRY(node_locate_error(at, tsz_terrain_create(scene, &desc, handle)));
    TRY(terrain_settle_reach(at, *handle));

    node layers = node_member(at, "layers");
    if (layers.value) {
        TRY(read_layers(&layers, *handle));
    }

    node chunks = node_member(at, "chunks");
    return chunks.value ? add_chunks(&chunks, *handle) : TSZ_OK;
}

static tsz_status write_chunks(writer *writer, const height_field *field, json_object *target)
{
    chunk_key *keys = chunk_table_sorted_keys(writer->owner, &field->supplied);
    if (!keys) {
        return TSZ_OUT_OF_MEMORY;
    }
    size_t side = field->resolution + 1;
    json_object *list = write_array(writer, target, "chunks");
    for (size_t i = 0; i < field->supplied.slots.count; i++) {
        json_object *chunk = write_object(writer, list, NULL);
        json_object *at = write_array(writer, chunk, "at");
        write_double(writer, at, NULL, (double)keys[i].x);
        write_double(writer, at, NULL, (double)keys[i].z);
        json_object *rows = write_array(writer, chunk, "heights");
        const float *heights = chunk_table_find(&field->supplied, keys[i])->block;
        for (size_t z = 0; z < side; z++) {
            write_floats(writer, rows, NULL, heights + z * side, side);
        }
    }
    memory_release(keys);
    return writer->status;
}

static tsz_status write_terrain(writer *writer, object *written, json_object *target)
{
    const terrain_item *terrain = (const terrain_item *)written;
    const height_field *field = &terrain->stream.field;
    tsz_terrain_desc desc = terrain->desc;
    desc.chunk_distance = writer->as_typed && terrain->chunk_distance_is_migrated ? 0 : desc.chunk_distance;
    write_fields(writer, target, &terrain_desc_fields, &desc);
    json_object *layers = terrain->layers.count > 0 ? write_array(writer, target, "layers") : NULL;
    for (uint32_t i = 0; i < terrain->layers.count; i++) {
        write_fields(writer, write_object(writer, layers, NULL), &terrain_layer_fields, &terrain->layers.items[i]);
    }
    // Half the reader's limit leaves room for the rows' arrays and the rest of the scene.
    if ((double)field->supplied.slots.count * (double)height_field_chunk_vertices(field) > 0.5 * JSON_VALUE_LIMIT) {
        return FAIL(writer->owner, TSZ_UNSUPPORTED,
                    "a terrain has more supplied heights than a scene file's limit of %d", JSON_VALUE_LIMIT / 2);
    }
    return field->supplied.slots.count > 0 ? write_chunks(writer, field, target) : writer->status;
}

const object_format terrain_format = {
    .kind = TSZ_KIND_TERRAIN,
    .type = "terrain",
    .record = &terrain_record,
    .setters = setters,
    .read = read_terrain,
    .write = write_terrain,
};
