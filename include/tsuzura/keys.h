/// Any parameter of any object, by the key that it has in scene files: for editors, animation tracks and language
/// bindings. A parameter that a later release adds is reached by these same calls.
///
///     tsz_object_set_value(scene, beam, "glow", (const double[]){0.8}, 1);
///     tsz_object_set_json(scene, map, "layers[2]", "{\"opacity\": 0.5, \"tint\": \"#ffe0c0\"}", NULL);
///
/// The handle 0 stands for the scene itself. A "part" is "" for the object, "camera" for the scene's camera, or an
/// element of one of the object's lists, counted from 0:
/// - a tile map has "layers[i]" and "objects[i]";
/// - a tileset has "tiles[i]", which is tile number i + 1, "terrain_types[i]", likewise, and "objects[i]";
/// - a shape has "nodes[i]" and "props[i]", and a design "layers[i]", "edges[i]", "corners[i]" and "details[i]";
/// - a terrain has "layers[i]".
/// A part's key follows a dot, as in "layers[2].opacity" and "camera.zoom".
///
/// A beam also has its material's keys. Changing one gives the beam a copy of a material that is named or shared.
/// Thread: the scene's, for every call here.
#ifndef TSUZURA_KEYS_H
#define TSUZURA_KEYS_H

#include "files.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Lists the keys of an object, or of one of its parts, whose values are numbers: all but its text and its lists.
/// The strings last as long as the library is loaded. Errors: TSZ_NOT_FOUND (objects of this kind have no such part).
TSZ_API tsz_status tsz_object_list_keys(tsz_scene *scene, tsz_handle handle, const char *part, const char **keys,
                                        uint32_t capacity, uint32_t *count);

/// Describes a key that tsz_object_list_keys lists: its type, range, default and meaning.
/// Errors: TSZ_NOT_FOUND (no such key; the message suggests one).
TSZ_API tsz_status tsz_object_get_field(tsz_scene *scene, tsz_handle handle, const char *key, tsz_field *field);

/// Gives the numbers of a key's value. Yes or no is 1 or 0, a choice is its index, and a resource is its handle. The
/// name of a list, such as "layers", gives the number of its elements. Errors: TSZ_NOT_FOUND (no such key or part).
TSZ_API tsz_status tsz_object_get_value(tsz_scene *scene, tsz_handle handle, const char *key, double *numbers,
                                        uint32_t capacity, uint32_t *count);

/// Changes one key's value, from numbers as tsz_object_get_value gives them. They may be as few as a scene file
/// allows, such as one for a "scale", and a z or an alpha that is left out stays. With a `count` of 0 the key goes
/// back to its default. Errors: TSZ_NOT_FOUND (no such key or part), and those of the call that sets the key's struct.
TSZ_API tsz_status tsz_object_set_value(tsz_scene *scene, tsz_handle handle, const char *key, const double *numbers,
                                        uint32_t count);

/// Lays the keys of a JSON object over an object or one of its parts. Keys that it leaves out stay as they are. A part
/// whose index is the length of its list is added to that list, unless it is a node.
///
/// The text is as in a scene file, and may also give a resource as its handle or as false, and a colour as three or
/// four numbers. Files that it names are read with `options`, which may be null, from the current folder.
/// A failed call changes nothing, except that of several lists in one text, those before the refused one stay.
/// Errors: TSZ_BAD_FILE (a wrong key or value), TSZ_NOT_FOUND (no such part or file), TSZ_IO_ERROR, TSZ_OVER_LIMIT,
/// TSZ_UNSUPPORTED (a key that only a new object can have, such as "file"; or a build without formats).
TSZ_API tsz_status tsz_object_set_json(tsz_scene *scene, tsz_handle handle, const char *part, const char *json,
                                       const tsz_load_options *options);

/// Makes an item or a resource of a TSZ_KIND_ from a JSON object with the keys that it has in a scene file. The text
/// is read as by tsz_object_set_json. With TSZ_KIND_ANY_ITEM, its "type" gives the kind. `options` may be null.
/// Errors: TSZ_BAD_FILE (a wrong key or value), TSZ_NOT_FOUND (no such file), TSZ_IO_ERROR, TSZ_OVER_LIMIT,
/// TSZ_UNSUPPORTED (a build without formats).
TSZ_API tsz_status tsz_scene_add_json(tsz_scene *scene, uint32_t kind, const char *json,
                                      const tsz_load_options *options, tsz_handle *handle);

#ifdef __cplusplus
}
#endif

#endif
