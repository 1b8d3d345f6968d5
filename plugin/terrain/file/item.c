// Terrains in scene files.
#include "terrain/file/keys.h"
#include "terrain/file/reach.h"
#include "terrain/file/scatter.h"

static const record layer_record = {.name = "terrain_layer", .tables = {&terrain_layer_fields}};

static const record terrain_record = {
    .name = "terrain",
    .tables = {&terrain_desc_fields},
    .keys =
        (const record_key[]){
            {"layers", "{\"type\": \"array\", \"items\": {\"$ref\": \"#/$defs/terrain_layer\"}, \"maxItems\": 8}",
             "Colours and textures by height and slope, bottom first, in place of the built-in ones."},
            {"chunks", "{\"type\": \"array\", \"items\": {\"$ref\": \"#/$defs/terrain_chunk\"}}",
             "Chunks with heights of their own, in place of the noise."},
            {"heightmap", "{\"$ref\": \"#/$defs/terrain_heightmap\"}", "Heights from a file, laid into the noise."},
            {"edits", "{\"type\": \"string\"}", "The file in which a save has put what was dug, painted and cut."},
            {"scatter", "{\"type\": \"array\", \"items\": {\"$ref\": \"#/$defs/terrain_scatter\"}, \"maxItems\": 64}",
             "Meshes that stand on the ground, such as trees, rocks and grass."},
            {"removed", "{\"type\": \"array\", \"items\": {\"type\": \"string\", \"pattern\": \"^[0-9]+$\"}}",
             "The ids of the scatter points that have been removed."},
            {"clearings",
             "{\"type\": \"array\", \"items\": {\"type\": \"array\", \"items\": {\"type\": \"number\"}, "
             "\"minItems\": 3, \"maxItems\": 3}}",
             "Circles without scatter points, each as x, z and radius."},
            {0},
        },
    .children = (const record *const[]){&layer_record, &terrain_chunk_record, &terrain_heightmap_record,
                                        &terrain_scatter_record, NULL},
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

// In the order in which a file's keys are read.
static const key_setter setters[] = {
    {"layers", read_layers, NULL},
    {"heightmap", terrain_read_heightmap, NULL},
    {"chunks", terrain_read_chunks, NULL},
    {"edits", terrain_read_edits, NULL},
    {"scatter", terrain_read_scatter, NULL},
    {"removed", terrain_read_removed, NULL},
    {"clearings", terrain_read_clearings, NULL},
    {0},
};

static tsz_status read_terrain(const node *at, tsz_handle *handle)
{
    tsz_scene *scene = at->loader->scene;
    tsz_terrain_desc desc;
    tsz_terrain_desc_init(&desc, sizeof desc);
    TRY(read_fields(at, &terrain_desc_fields, &desc));
    TRY(node_locate_error(at, tsz_terrain_create(scene, &desc, handle)));
    TRY(terrain_promise_chunks(at, *handle));

    for (const key_setter *setter = setters; setter->key; setter++) {
        node value = node_member(at, setter->key);
        if (value.value) {
            TRY(setter->set(&value, *handle));
        }
    }
    return TSZ_OK;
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
    terrain_write_scatter(writer, terrain, target);
    TRY(terrain_write_heightmap(writer, &field->heightmap, target));
    TRY(terrain_write_chunks(writer, field, target));
    return terrain_write_edits(writer, field, target);
}

const object_format terrain_format = {
    .kind = TSZ_KIND_TERRAIN,
    .type = "terrain",
    .record = &terrain_record,
    .setters = setters,
    .read = read_terrain,
    .migrate = terrain_migrate_reach,
    .write = write_terrain,
};
