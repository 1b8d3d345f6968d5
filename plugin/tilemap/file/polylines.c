// The objects of a map as polylines, for an item of another kind that names the map's file.
#include "tilemap/file/item.h"
#include "tilemap/model/collider.h"

// In texels. Such curves are looked at, and so are finer than a collider's.
#define CURVE_TOLERANCE 0.02

static bool is_chosen(const tsz_tilemap_layer *layer, const char *name)
{
    return layer->type == TSZ_TILEMAP_LAYER_OBJECTS && (name ? strcmp(layer->name, name) == 0 : layer->visible != 0);
}

tsz_status get_map_polylines(owner *owner, const object *asked, const char *name, contours *rings, contours *paths)
{
    const tilemap *map = (const tilemap *)asked;
    bool found = !name;
    for (size_t i = 0; i < map->layers.count; i++) {
        found = found || is_chosen(&map->layers.items[i].desc, name);
    }
    if (!found) {
        return FAIL(owner, TSZ_BAD_FILE, "the map has no layer of objects named \"%.100s\"", name);
    }
    for (size_t i = 0; i < map->data.objects.count; i++) {
        const tsz_map_object *traced = map->data.objects.items[i].desc;
        const tsz_tilemap_layer *layer = &map->layers.items[traced->parent].desc;
        if (traced->visible && is_chosen(layer, name)) {
            TRY(map_object_trace(owner, traced, xy_from_floats(layer->offset), CURVE_TOLERANCE, rings, paths));
        }
    }
    return TSZ_OK;
}
