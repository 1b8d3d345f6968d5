// Tiled maps, in TMX or JSON: the map and its layers. Groups are flattened into the layers that they hold.
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "tilemap/file/origins.h"
#include "tilemap/import/tiled/reader.h"

static tsz_status read_layers(tiled_reader *reader, const element *parent, const tsz_tilemap_layer *inherited);

// Applies a layer's or a group's attributes to those of the groups around it.
static tsz_status read_appearance(const element *at, tsz_tilemap_layer *layer)
{
    static const char *const keys[2][3] = {{"x", "offsetx", "parallaxx"}, {"y", "offsety", "parallaxy"}};
    double opacity = 1;
    bool visible = true;
    float tint[4] = {1, 1, 1, 1};
    TRY(element_number(at, "opacity", &opacity));
    TRY(element_bool(at, "visible", &visible));
    // Tiled takes a colour key without its "#", but not a tint.
    if (*element_text(at, "tintcolor") == '#') {
        TRY(element_color(at, "tintcolor", tint));
    }
    layer->name = element_text(at, "name");
    layer->opacity *= (float)fmin(fmax(opacity, 0), 1);
    layer->visible &= visible;
    for (int i = 0; i < 4; i++) {
        layer->tint[i] *= tint[i];
    }
    // Before Tiled 0.15, an image layer's offset was its x and y.
    bool old_offset = element_is(at, "imagelayer") && !*element_text(at, "offsetx") && !*element_text(at, "offsety");
    for (int axis = 0; axis < 2; axis++) {
        double offset = 0;
        double parallax = 1;
        TRY(element_number(at, keys[axis][old_offset ? 0 : 1], &offset));
        TRY(element_number(at, keys[axis][2], &parallax));
        layer->offset[axis] += (float)offset;
        layer->parallax[axis] *= (float)parallax;
    }
    return TSZ_OK;
}

// A layer has the properties of the groups around it, under its own.
static tsz_status read_layer_properties(tiled_reader *reader, const element *at, property_target target)
{
    if (element_is(at->parent, "group")) {
        TRY(tiled_charge_bytes(reader, at, at->parent->weight));
        TRY(read_layer_properties(reader, at->parent, target));
        TRY(tiled_set_text(reader, at, "group", element_text(at->parent, "name"), target));
    }
    TRY(tiled_set_text(reader, at, "class", element_text(at, "class"), target));
    TRY(tiled_read_properties(reader, at->defaults, "", target));
    return tiled_read_properties(reader, at, "", target);
}

static tsz_status add_layer(tiled_reader *reader, const element *at, const tsz_tilemap_layer *layer, uint32_t *index)
{
    TRY(element_locate_error(at, tsz_tilemap_add_layer(reader->scene, reader->map, layer, index)));
    int32_t id = 0;
    (void)element_integer(at, "id", 0, INT32_MAX, &id); // a layer with an odd one goes by its name
    TRY(origin_add_layer_id(reader->scene, reader->map, (uint32_t)id));
    return read_layer_properties(reader, at, (property_target){reader->map, TSZ_MAP_PART_LAYER, *index, false});
}

// A bool property "terrain" that is false marks a layer or a group as decoration.
static tsz_status read_decoration(const element *at, tsz_tilemap_layer *layer)
{
    const element *property = tiled_find_property(at, "terrain");
    bool terrain = layer->terrain;
    if (strcmp(element_text(property, "type"), "bool") == 0) {
        TRY(element_bool(property, "value", &terrain));
    }
    layer->terrain = terrain;
    return TSZ_OK;
}

static tsz_status read_tile_layer(tiled_reader *reader, const element *at, tsz_tilemap_layer *layer)
{
    uint32_t index;
    TRY(add_layer(reader, at, layer, &index));
    return tiled_read_cells(reader, at, index);
}

static tsz_status read_image_layer(tiled_reader *reader, const element *at, tsz_tilemap_layer *layer)
{
    image *picture;
    uint32_t missing;
    TRY(tiled_read_image(reader, element_child(at, "image"), &picture, &missing));
    if (missing) {
        missing_art_use(reader->loader, missing, reader->layer_is_shown ? ART_SHOWN : ART_OPTIONAL);
        TRY(tiled_mark_image(reader, element_child(at, "image"), &picture));
    }
    layer->type = TSZ_TILEMAP_LAYER_IMAGE;
    layer->image = picture ? picture->object.handle : 0;
    for (int axis = 0; axis < 2; axis++) {
        bool repeats = false;
        TRY(element_bool(at, axis ? "repeaty" : "repeatx", &repeats));
        layer->repeat[axis] = repeats;
        layer->offset[axis] -= (float)reader->origin[axis];
    }
    uint32_t index;
    return add_layer(reader, at, layer, &index);
}

static tsz_status read_object_layer(tiled_reader *reader, const element *at, tsz_tilemap_layer *layer)
{
    uint32_t top_down = 1;
    TRY(element_choice(at, "draworder", "index|topdown", &top_down));
    // Tiled sorts by the y that it stores, which on an isometric map is not the screen's.
    bool sorted_here = top_down && reader->desc.orientation == TSZ_TILEMAP_ORIENTATION_ISOMETRIC;
    layer->type = TSZ_TILEMAP_LAYER_OBJECTS;
    layer->sort_objects = top_down && !sorted_here;
    uint32_t index;
    TRY(add_layer(reader, at, layer, &index));
    return tiled_read_objects(reader, at, reader->map, index, sorted_here);
}

static const struct {
    const char *name;
    tsz_status (*read)(tiled_reader *reader, const element *at, tsz_tilemap_layer *layer);
} layer_kinds[] = {
    {"layer", read_tile_layer},
    {"imagelayer", read_image_layer},
    {"objectgroup", read_object_layer},
    {"group", NULL},
};

static tsz_status read_layer(tiled_reader *reader, const element *at, size_t kind, tsz_tilemap_layer layer)
{
    TRY(read_appearance(at, &layer));
    TRY(tiled_attach_class(reader, at, element_text(at, "class")));
    TRY(read_decoration(at, &layer));
    if (!layer_kinds[kind].read) {
        return read_layers(reader, at, &layer);
    }
    TRY(element_choice(at, "mode",
                       "normal|add|multiply|screen|exclusion|overlay|darken|lighten|color-dodge|color-burn|hard-light|"
                       "soft-light|difference",
                       &layer.blend));
    reader->layer_is_shown = layer_is_shown(&layer);
    for (int axis = 0; axis < 2; axis++) {
        reader->margins[axis][0] = fmax(reader->margins[axis][0], -layer.offset[axis]);
        reader->margins[axis][1] = fmax(reader->margins[axis][1], layer.offset[axis]);
    }
    return layer_kinds[kind].read(reader, at, &layer);
}

static tsz_status read_layers(tiled_reader *reader, const element *parent, const tsz_tilemap_layer *inherited)
{
    bool empty = true;
    for (const element *at = parent->first_child; at; at = at->next) {
        for (size_t kind = 0; kind < COUNT_OF(layer_kinds); kind++) {
            if (element_is(at, layer_kinds[kind].name)) {
                TRY(read_layer(reader, at, kind, *inherited));
                empty = false;
            }
        }
    }
    // A group without layers becomes one, if its properties would else be lost.
    tsz_tilemap_layer layer = *inherited;
    bool needs_layer = empty && element_is(parent, "group") && element_child(parent, "properties");
    return needs_layer ? read_object_layer(reader, parent, &layer) : TSZ_OK;
}

static tsz_status create_map(tiled_reader *reader)
{
    tsz_tileset_desc tileset;
    tsz_tileset_desc_init(&tileset, sizeof tileset);
    memcpy(tileset.tile_size, reader->desc.cell_size, sizeof tileset.tile_size);
    TRY(tsz_tileset_create(reader->scene, &tileset, &reader->desc.tileset));
    loader_adopt(reader->loader, reader->desc.tileset);
    return tsz_tilemap_create(reader->scene, &reader->desc, &reader->map);
}

static tsz_status read_map(tiled_reader *reader, source *file)
{
    TRY(document_read(reader->loader, file, "map", &reader->document));
    const element *root = reader->document.root;
    tsz_tilemap_desc_init(&reader->desc, sizeof reader->desc);
    const tsz_tilemap earlier = loader_find_shared(reader->loader, TSZ_KIND_TILEMAP, 'f', file->path);
    reader->earlier = (const tilemap *)slots_find(&reader->scene->slots, earlier);
    TRY(tiled_read_grid(reader));
    TRY(element_locate_error(root, create_map(reader)));
    TRY(tiled_read_named_project(reader, file->item));
    TRY(tiled_read_tilesets(reader));

    property_target whole = {.holder = reader->map, .part = TSZ_MAP_PART_WHOLE};
    TRY(tiled_set_text(reader, root, "class", element_text(root, "class"), whole));
    TRY(tiled_attach_class(reader, root, element_text(root, "class")));
    TRY(tiled_read_properties(reader, root->defaults, "", whole));
    TRY(tiled_read_properties(reader, root, "", whole));

    tsz_tilemap_layer plain;
    tsz_tilemap_layer_init(&plain, sizeof plain);
    TRY(read_layers(reader, root, &plain));
    TRY(tiled_join_autotiles(reader));
    tiled_export_bounds(reader, reader->desc.bounds);
    if (reader->earlier) {
        memcpy(reader->desc.bounds, ((const map_origin *)reader->earlier->origin)->desc.bounds,
               sizeof reader->desc.bounds);
    } else if (!reader->marker_tile) { // which a map that shared the cells would lack
        TRY(loader_add_shared(reader->loader, TSZ_KIND_TILEMAP, 'f', file->path, reader->map));
    }
    return element_locate_error(root, tsz_tilemap_set_desc(reader->scene, reader->map, &reader->desc));
}

tsz_status tiled_read_map(loader *loader, source *file, tsz_tilemap *map, double origin[2])
{
    tiled_reader reader = {.loader = loader, .scene = loader->scene, .owner = loader->owner};
    tsz_status status = read_map(&reader, file);
    *map = reader.map;
    memcpy(origin, reader.origin, sizeof reader.origin);
    document_free(&reader.document);
    for (size_t i = 0; i < reader.others.count; i++) {
        document_free(reader.others.items[i]);
        memory_release(reader.others.items[i]);
    }
    ARRAY_FREE(&reader.others);
    hash_map_free(&reader.other_indices);
    hash_map_free(&reader.keyed_images);
    hash_map_free(&reader.class_indices);
    hash_map_free(&reader.missing_by_gid);
    ARRAY_FREE(&reader.classes);
    ARRAY_FREE(&reader.tilesets);
    ARRAY_FREE(&reader.tiles);
    ARRAY_FREE(&reader.cells);
    ARRAY_FREE(&reader.bytes);
    return status == TSZ_OK ? origin_record_import(loader->scene, *map) : status;
}

static tsz_status read_tiled(loader *loader, source *file, tsz_handle *map)
{
    double origin[2];
    return tiled_read_map(loader, file, map, origin);
}

// Tilesets and templates are taken too, so that the message can say what they are.
static int recognize_tiled(const source *file)
{
    static const char *const endings[] = {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (text_ends_with_any_case(file->path, endings[i])) {
            return 100;
        }
    }
    char first = source_first_character(file);
    if (first == '<') {
        return strstr(file->data, "<map") ? 90 : 0;
    }
    return (first == '{' || first == '/') && strstr(file->data, "\"tilewidth\"") ? 80 : 0;
}

const importer tiled_importer = {"Tiled map", recognize_tiled, read_tiled};
