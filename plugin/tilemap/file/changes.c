// An item's "changes": what has been edited in the layers of its imported map.
//
// An entry finds its layer by the id that the map's editor gave it, else by its name or its index. An entry whose layer
// is gone is left out with a warning, and saves keep it as it is. The map's origin lists the typed entries, so that a
// save writes them in their order and each stays with its comments.
#include <string.h>

#include "base/text.h"
#include "tilemap/file/painted.h"
#include "tilemap/model/fields.h"

static const record_key change_keys[] = {
    {"layer", "{\"type\": [\"string\", \"integer\"]}", "Which of the file's layers: its name, or its index from 0"},
    {"id", "{\"type\": \"integer\", \"minimum\": 1}",
     "The layer's id in the map's editor, which counts before \"layer\""},
    {"removed", "{\"type\": \"boolean\"}", "Takes the layer out"},
    {"clear_image", "{\"type\": \"boolean\"}", "Takes an image layer's picture away"},
    SHARED_LAYER_KEYS,
    {0},
};
static const record *const change_children[] = {&map_object_record, NULL};
const record layer_change_record = {"tilemap_layer_change", {&tilemap_layer_fields}, change_keys, change_children};

// The layer among the first `count` that had this index in the file, or null. Those of the file come first, in order.
static map_layer *layer_of_file(const tilemap *map, size_t count, uint32_t in_file)
{
    for (size_t i = in_file < count ? in_file + 1 : count; i-- > 0;) {
        const layer_origin *record = (const layer_origin *)map->layers.items[i].origin;
        if (record && record->imported && record->index <= in_file) {
            return record->index == in_file ? &map->layers.items[i] : NULL;
        }
    }
    return NULL;
}

static uint64_t digest_of(const map_layer *layer)
{
    return hash_bytes(0, &layer->desc, sizeof layer->desc);
}

// ---- Reading ----

static tsz_status find_layer(const map_origin *record, const node *at, typed_change *change)
{
    node which = node_member(at, "layer");
    node id_node = node_member(at, "id");
    const char *name = node_is(&which, json_type_string) ? json_object_get_string(which.value) : NULL;
    int64_t index = 0;
    int64_t id = 0;
    if (!name) {
        TRY(node_integer(&which, 0, TSZ_TILEMAP_LAYER_LIMIT, &index));
    }
    if (id_node.value) {
        TRY(node_integer(&id_node, 1, UINT32_MAX, &id));
    }
    change->id = (uint32_t)id;
    change->layer = LAYER_GONE;
    bool by_id = false;
    for (size_t i = 0; id != 0 && i < record->layers.count; i++) {
        by_id = by_id || record->layers.items[i].id != 0;
    }
    // Of several with one id, as after a merge, the one that is also named counts.
    for (uint32_t i = (uint32_t)record->layers.count; i-- > 0;) {
        const file_layer *layer = &record->layers.items[i];
        const bool named = name ? strcmp(layer->name, name) == 0 : i == index;
        if (by_id ? layer->id == id && (named || change->layer == LAYER_GONE) : named) {
            change->layer = i;
        }
    }
    return TSZ_OK;
}

static bool suits_layer(const node *at, const tsz_tilemap_layer *layer)
{
    return (!node_member(at, "painted").value || layer_has_cells(layer)) &&
           (!node_member(at, "objects").value || layer->type == TSZ_TILEMAP_LAYER_OBJECTS);
}

static tsz_status list_change(map_reader *reader, map_origin *record, const node *at, typed_change *change)
{
    TRY(record_check(at, &layer_change_record));
    TRY(find_layer(record, at, change));
    if (change->layer != LAYER_GONE && !suits_layer(at, &reader->map->layers.items[change->layer].desc)) {
        change->layer = LAYER_GONE;
    }
    node which = node_member(at, "layer");
    TRY(node_copy_text(&which, &change->which));
    if (change->layer == LAYER_GONE) {
        return NODE_WARN(at, "%s no longer has this layer, %s; the change is not shown, but stays in the file",
                         path_file_name(reader->map->item.object.file), change->which);
    }
    change->has_image = node_member(at, "image").value != NULL;
    record->layers.items[change->layer].change_count++;
    return TSZ_OK;
}

static void remove_objects(map_reader *reader, uint32_t layer)
{
    // They are moved to the end first, from where each goes in constant time.
    map_object *objects = reader->map->data.objects.items;
    size_t kept = 0;
    for (size_t i = 0; i < reader->map->data.objects.count; i++) {
        if (objects[i].desc->parent != layer) {
            map_object other = objects[kept];
            objects[kept++] = objects[i];
            objects[i] = other;
        }
    }
    for (size_t i = reader->map->data.objects.count; i > kept; i--) {
        (void)tsz_map_object_remove(reader->scene, reader->handle, (uint32_t)i - 1);
    }
}

static tsz_status read_flag(const node *at, const char *key, bool *value)
{
    node member = node_member(at, key);
    *value = false;
    return member.value ? node_bool(&member, value) : TSZ_OK;
}

static tsz_status apply_change(map_reader *reader, const node *at, typed_change *change)
{
    map_layer *layer = layer_of_file(reader->map, reader->map->layers.count, change->layer);
    if (!layer) {
        return NODE_FAIL(at, "an earlier change has removed this layer");
    }
    const uint32_t index = (uint32_t)(layer - reader->map->layers.items);
    bool clears_image;
    TRY(read_flag(at, "removed", &change->removes));
    TRY(read_flag(at, "clear_image", &clears_image));
    if (change->removes) {
        return tsz_tilemap_remove_layer(reader->scene, reader->handle, index);
    }
    tsz_tilemap_layer desc = layer->desc;
    desc.image = clears_image ? 0 : desc.image;
    TRY(read_fields(at, &tilemap_layer_fields, &desc));
    TRY(read_optional_string(at, "name", &desc.name));
    TRY(node_locate_error(at, tsz_tilemap_set_layer(reader->scene, reader->handle, index, &desc)));
    change->digest = digest_of(layer);
    if (node_member(at, "objects").value) {
        remove_objects(reader, index);
    }
    if (node_member(at, "properties").value) {
        properties_free(&layer->properties);
    }
    TRY(read_painted(reader, at, index));
    return read_layer_data(reader, at, index);
}

tsz_status read_layer_changes(map_reader *reader, const node *changes)
{
    map_origin *record = (map_origin *)reader->map->origin;
    size_t count;
    TRY(node_array(changes, &count));
    if (count > TSZ_TILEMAP_LAYER_LIMIT) {
        return node_locate_error(
            changes, FAIL(reader->owner, TSZ_OVER_LIMIT, "more than the limit of %d changes", TSZ_TILEMAP_LAYER_LIMIT));
    }
    TRY(ARRAY_RESIZE(reader->owner, &record->changes, count));
    for (size_t i = 0; i < count; i++) {
        node at = node_element(changes, i);
        TRY(list_change(reader, record, &at, &record->changes.items[i]));
    }
    for (size_t i = 0; i < count; i++) {
        node at = node_element(changes, i);
        typed_change *change = &record->changes.items[i];
        if (change->layer == LAYER_GONE || record->layers.items[change->layer].change_count > 1) {
            TRY(node_copy_text(&at, &change->text));
        }
        if (change->layer != LAYER_GONE) {
            TRY(apply_change(reader, &at, change));
        }
    }
    return TSZ_OK;
}

// ---- Writing ----

static void write_identity(writer *writer, json_object *target, const map_origin *record, uint32_t in_file,
                           const typed_change *typed)
{
    const file_layer *layer = &record->layers.items[in_file];
    bool has_own_name = *layer->name != '\0';
    bool has_own_id = layer->id != 0;
    for (size_t i = 0; i < record->layers.count; i++) {
        has_own_name = has_own_name && (i == in_file || strcmp(record->layers.items[i].name, layer->name) != 0);
        has_own_id = has_own_id && (i == in_file || record->layers.items[i].id != layer->id);
    }
    // The id comes first, since a patch knows an entry by its first member.
    const uint32_t id = typed && writer->as_typed ? typed->id : has_own_id ? layer->id : 0;
    if (id != 0) {
        write_double(writer, target, "id", id);
    }
    if (typed && (writer->as_typed || typed->id == 0)) {
        write_json(writer, target, "layer", typed->which);
    } else if (has_own_name) {
        write_string(writer, target, "layer", layer->name);
    } else {
        write_double(writer, target, "layer", in_file);
    }
}

static void write_edits(map_writer *output, json_object *target, const map_layer *layer, const typed_change *typed)
{
    writer *writer = output->writer;
    const layer_origin *record = (const layer_origin *)layer->origin;
    const uint32_t index = (uint32_t)(layer - output->map->layers.items);
    if (strcmp(layer->desc.name, record->desc.name) != 0) {
        write_string(writer, target, "name", layer->desc.name);
    }
    write_changed_fields(writer, target, &tilemap_layer_fields, &layer->desc, &record->desc);
    if (layer->image && (layer->image->pixels != record->pixels || (typed && typed->has_image))) {
        write_resource(writer, target, "image", layer->desc.image);
    } else if (!layer->image && record->pixels) {
        write_bool(writer, target, "clear_image", true);
    }
    if (layer_has_cells(&layer->desc)) {
        write_painted(output, target, layer, OVER_ORIGIN);
    }
    if (record->lost_objects.count > 0 || !origin_has_objects(record, output->map, index)) {
        write_map_objects(&output->data, target, index, &record->lost_objects, true);
    }
    if (!origin_has_properties(&record->properties, &layer->properties)) {
        write_map_properties(&output->data, target, &layer->properties, true);
    }
}

static void write_change(map_writer *output, json_object *changes, uint32_t in_file, const typed_change *typed)
{
    writer *writer = output->writer;
    const map_layer *layer = layer_of_file(output->map, output->imported_count, in_file);
    json_object *target = write_object(writer, changes, NULL);
    write_identity(writer, target, (const map_origin *)output->map->origin, in_file, typed);
    if (writer->status != TSZ_OK) {
        return;
    }
    const int identity_length = json_object_object_length(target);
    const bool removed = !layer || layer->desc.transient;
    if (removed) {
        write_bool(writer, target, "removed", true);
    } else {
        write_edits(output, target, layer, typed);
    }
    if (!typed && json_object_object_length(target) == identity_length) {
        json_object_array_del_idx(changes, json_object_array_length(changes) - 1, 1);
        return;
    }
    // A typed entry gains an id once it is edited or holds work, and until then stays as its author wrote it.
    const bool holds_work = json_object_object_get(target, "painted") || json_object_object_get(target, "objects");
    if (typed && typed->id == 0 && !holds_work && (removed ? typed->removes : typed->digest == digest_of(layer))) {
        json_object_object_del(target, "id");
    }
}

void write_layer_changes(map_writer *output, json_object *target)
{
    writer *writer = output->writer;
    const map_origin *record = (const map_origin *)output->map->origin;
    json_object *changes = write_array(writer, target, "changes");
    for (size_t i = 0; i < record->changes.count && writer->status == TSZ_OK; i++) {
        // Several entries for one layer become one.
        const typed_change *typed = &record->changes.items[i];
        size_t first = 0;
        while (record->changes.items[first].layer != typed->layer) {
            first++;
        }
        if (typed->text && (typed->layer == LAYER_GONE || writer->as_typed)) {
            write_json(writer, changes, NULL, typed->text);
        } else if (first == i) {
            write_change(output, changes, typed->layer, typed);
        }
    }
    for (uint32_t i = 0; i < record->layers.count && writer->status == TSZ_OK; i++) {
        if (record->layers.items[i].change_count == 0) {
            write_change(output, changes, i, NULL);
        }
    }
    if (writer->status == TSZ_OK && json_object_array_length(changes) == 0) {
        json_object_object_del(target, "changes");
    }
}
