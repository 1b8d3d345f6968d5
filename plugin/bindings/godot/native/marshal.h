// GDScript's values as C's and back, by the layouts of api_table.h. A struct crosses as an Array of null and then its
// members' names and values in turn, which scene_core.gd makes from and into a Dictionary.
#ifndef GODOT_MARSHAL_H
#define GODOT_MARSHAL_H

#include "api_table.h"
#include "variant.h"

// What one call's arguments need. Start it zeroed, and close it after the call.
typedef struct marshal {
    struct block *blocks;
    variant *reader;  // an object with a method `read`, which supplies a load's files
    variant *watcher; // an object with a method `notice`, which hears of them
    content file;
    char problem[160]; // why a value was refused
} marshal;

// Fills a struct with its defaults, and lays a value's members over them.
bool marshal_struct(marshal *state, const api_layout *layout, variant *value, void *whole);
void marshal_close(marshal *state);

#endif
