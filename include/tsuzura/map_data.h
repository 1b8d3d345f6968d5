/// What tile maps and tilesets carry for the game: objects and custom properties. In every call, `holder` is a tile
/// map or a tileset. Errors of a call that names a part of it: TSZ_NOT_FOUND. Thread: the scene's.
#ifndef TSUZURA_MAP_DATA_H
#define TSUZURA_MAP_DATA_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    TSZ_MAP_OBJECT_LIMIT = 1048576,       ///< In one holder.
    TSZ_MAP_OBJECT_POINT_LIMIT = 1048576, ///< In one object.
    TSZ_MAP_PROPERTY_LIMIT = 65536,       ///< On one part.
};

/// The parts of a holder.
enum {
    TSZ_MAP_PART_WHOLE = 0,   ///< The map or the tileset itself. Its index is 0.
    TSZ_MAP_PART_LAYER = 1,   ///< Of a map, from 0.
    TSZ_MAP_PART_OBJECT = 2,  ///< Of either, from 0.
    TSZ_MAP_PART_TILE = 3,    ///< Of a tileset, from 1. Through a map, its tileset's.
    TSZ_MAP_PART_TERRAIN = 4, ///< Likewise.
};

/// Counts the layers, objects, tiles or terrains of a tile map or a tileset. `part` is a TSZ_MAP_PART_ value.
TSZ_API tsz_status tsz_map_part_get_count(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t *count);

// ---- Objects ----

enum {
    TSZ_MAP_OBJECT_RECTANGLE = 0,
    TSZ_MAP_OBJECT_ELLIPSE = 1,
    TSZ_MAP_OBJECT_POINT = 2,
    TSZ_MAP_OBJECT_POLYGON = 3,
    TSZ_MAP_OBJECT_POLYLINE = 4,
    TSZ_MAP_OBJECT_TEXT = 5,
    TSZ_MAP_OBJECT_TILE = 6, ///< The only type that is drawn, and only in a map.
    TSZ_MAP_OBJECT_CAPSULE = 7,
};

/// A spawn point, a trigger or a prop in a map, or a collision shape on a tile. Lengths are in texels, with y down,
/// from the top left corner of the tile, or of the map (to which the layer's offset adds).
typedef struct tsz_map_object {
    uint32_t struct_size;
    uint32_t type;
    uint32_t parent; ///< In a map, the index of a layer of objects. In a tileset, the number of a tile.
    uint32_t id;     ///< The editor's, to which properties of TSZ_MAP_PROPERTY_OBJECT refer.
    double position[2];
    float size[2];   ///< For a tile, 0 is the tile's own. The tile's offset stretches with it.
    float anchor[2]; ///< The point of its box that lies at `position`: (0, 0) is the top left, (1, 1) the bottom right.
    float rotation;  ///< Clockwise on the screen, about `position`.
    float opacity;
    uint32_t visible;
    uint32_t cell; ///< For a tile, a tsz_cell. An autotile without a stored shape stands alone.
    uint32_t point_count;
    uint32_t reserved;   ///< 0.
    const float *points; ///< x and y for each point of a polygon or a polyline, from `position`.
    const char *name;    ///< Null is "", as for the next two.
    const char *class_name;
    const char *text;
} tsz_map_object;

/// Fills in the defaults: a visible rectangle without a size. `size` is the caller's `sizeof` of the struct. Thread:
/// any.
TSZ_API void tsz_map_object_init(tsz_map_object *object, size_t size);

/// Adds an object to a tile map or a tileset, after its others. `index` may be null.
/// Errors: TSZ_NOT_FOUND (no such parent), TSZ_BAD_ARGUMENT (the parent is no layer of objects), TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_map_object_add(tsz_scene *scene, tsz_handle holder, const tsz_map_object *object,
                                      uint32_t *index);

/// Removes an object with its properties. Later objects move down by one. Errors: TSZ_NOT_FOUND.
TSZ_API tsz_status tsz_map_object_remove(tsz_scene *scene, tsz_handle holder, uint32_t index);

/// Gives the object with an index. Its points and strings belong to the library, and last until the object changes.
/// Errors: TSZ_NOT_FOUND.
TSZ_API tsz_status tsz_map_object_get(tsz_scene *scene, tsz_handle holder, uint32_t index, tsz_map_object *object);

/// Replaces the object with an index. Its properties stay.
/// Errors: TSZ_NOT_FOUND (no such object or parent), TSZ_BAD_ARGUMENT (the parent is no layer of objects),
/// TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_map_object_set(tsz_scene *scene, tsz_handle holder, uint32_t index,
                                      const tsz_map_object *object);

/// Gives the index of the first object with a name. Errors: TSZ_NOT_FOUND.
TSZ_API tsz_status tsz_map_object_find(tsz_scene *scene, tsz_handle holder, const char *name, uint32_t *index);

// ---- Custom properties ----

enum {
    TSZ_MAP_PROPERTY_STRING = 0, ///< This and the next two are in `text`.
    TSZ_MAP_PROPERTY_FILE = 1,
    TSZ_MAP_PROPERTY_COLOR = 2, ///< "#rrggbbaa".
    TSZ_MAP_PROPERTY_FLOAT = 3, ///< This and the rest are in `number`.
    TSZ_MAP_PROPERTY_INT = 4,
    TSZ_MAP_PROPERTY_BOOL = 5,
    TSZ_MAP_PROPERTY_OBJECT = 6, ///< An object's `id`.
};

typedef struct tsz_map_property {
    uint32_t struct_size;
    uint32_t type;
    double number;
    const char *name; ///< The members of a nested value have names like "loot.gold".
    const char *text; ///< Null is "".
} tsz_map_property;

/// Fills in the defaults: an empty string without a name. `size` is the caller's `sizeof` of the struct. Thread: any.
TSZ_API void tsz_map_property_init(tsz_map_property *property, size_t size);

/// Gives a property to the part that `part`, a TSZ_MAP_PART_ value, and `index` name. It replaces any property with the
/// same name. Errors: TSZ_NOT_FOUND (no such part), TSZ_OVER_LIMIT.
TSZ_API tsz_status tsz_map_property_set(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index,
                                        const tsz_map_property *property);

/// Gives a part's property by its name. Its strings belong to the library, and last until the property changes.
/// Errors: TSZ_NOT_FOUND (no such part or property).
TSZ_API tsz_status tsz_map_property_get(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index,
                                        const char *name, tsz_map_property *property);

/// Removes a part's property by its name. Errors: TSZ_NOT_FOUND (no such part or property).
TSZ_API tsz_status tsz_map_property_remove(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index,
                                           const char *name);

/// Lists the names of a part's properties, in the order of their bytes. Errors: TSZ_NOT_FOUND (no such part).
TSZ_API tsz_status tsz_map_property_list(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index,
                                         const char **names, uint32_t capacity, uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
