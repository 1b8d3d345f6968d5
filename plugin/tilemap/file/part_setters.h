// Lays a scene file's keys over the layers, tiles, terrains and objects of maps and tilesets that exist.
#ifndef TILEMAP_FILE_PART_SETTERS_H
#define TILEMAP_FILE_PART_SETTERS_H

#include "formats/object_format.h"

extern const key_setter tilemap_setters[];
extern const key_setter tileset_setters[];

#endif
