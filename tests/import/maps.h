// What the tests of map files share. All of it goes through the public API.
#ifndef IMPORT_MAPS_H
#define IMPORT_MAPS_H

#include <stdio.h>
#include <string.h>

#include "support/check.h"

// Each test gets a fresh scene as its state.
int open_scene(void **state);
int close_scene(void **state);
#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, open_scene, close_scene)

// Writes an opaque PNG to the scratch folder. A texel's red and green are its x and y.
void write_picture(const char *name, int width, int height);
const char *write_text(const char *name, const char *text);
// Copies tests/import/samples to the scratch folder, and adds the pictures that they name.
void copy_samples(void);

// Formats a file's text, writes it to the scratch folder and loads it.
#define try_load(scene, map, name, ...)                                                                                \
    load_formatted(scene, map, name, snprintf(formatted, TEXT_CAPACITY, __VA_ARGS__))
enum { TEXT_CAPACITY = 1 << 16 };
extern char formatted[TEXT_CAPACITY];
tsz_status load_formatted(tsz_scene *scene, tsz_tilemap *map, const char *name, int length);
tsz_tilemap load_scratch(tsz_scene *scene, const char *name);

const char *warnings_of(tsz_scene *scene);
// Saves to the scratch folder, with no warning: so the typed text was patched, and passed the comparison.
void save_cleanly(tsz_scene *scene, const char *name);

tsz_tilemap_desc desc_of(tsz_scene *scene, tsz_tilemap map);
tsz_tilemap find_map(tsz_scene *scene, const char *name);
void assert_position(tsz_scene *scene, tsz_item item, double x, double y);
tsz_cell cell_of(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row);
uint32_t find_layer(tsz_scene *scene, tsz_tilemap map, const char *name);
tsz_tilemap_layer layer_of(tsz_scene *scene, tsz_tilemap map, const char *name);
tsz_tile tile_of(tsz_scene *scene, tsz_tilemap map, uint32_t number);
uint32_t find_object(tsz_scene *scene, tsz_handle holder, const char *name);
tsz_map_object object_of(tsz_scene *scene, tsz_handle holder, const char *name);
tsz_map_property property_of(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index, const char *name);

// The terrain map, like "grass water|- grass". It lasts until the next call.
const char *terrain_text(tsz_scene *scene, tsz_tilemap map);
// All that the API tells of a map and its tileset, with images by their pixels. For free().
char *describe_map(tsz_scene *scene, tsz_tilemap map);

#endif
