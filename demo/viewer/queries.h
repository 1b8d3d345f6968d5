// Short forms of the plugin's queries. Each list is the caller's to free, and is empty if the query fails.
#ifndef VIEWER_QUERIES_H
#define VIEWER_QUERIES_H

#include <stdbool.h>

#include <tsuzura.h>

// Degrees between the frames of a centreline: half of what --inspect promises, so that rounding never passes it.
enum { CENTERLINE_TURN = 5 };

tsz_handle *list_objects(tsz_scene *scene, uint32_t kind, uint32_t *count);
// 0 if there is none. With a null name, the oldest of the kind.
tsz_handle find_object(tsz_scene *scene, uint32_t kind, const char *name);
uint32_t kind_of(tsz_scene *scene, tsz_handle handle);
// As in a scene file.
const char *type_of(tsz_scene *scene, tsz_item item);
const char *name_of(tsz_scene *scene, tsz_handle handle);
tsz_placement placement_of(tsz_scene *scene, tsz_item item);
tsz_scene_settings settings_of(tsz_scene *scene);
tsz_camera camera_of(tsz_scene *scene);

// With room for one more point.
float *beam_path(tsz_scene *scene, tsz_beam beam, uint32_t *count);
tsz_beam_frame *beam_centerline(tsz_scene *scene, tsz_beam beam, uint32_t *count);

tsz_tilemap_desc map_desc(tsz_scene *scene, tsz_tilemap map);
uint32_t part_count(tsz_scene *scene, tsz_handle holder, uint32_t part);
// Null for no terrain.
const char *terrain_name(tsz_scene *scene, tsz_tileset tileset, uint32_t terrain);

// Leaves out the seas: a design named "NAME sea" goes with the design "NAME".
tsz_shape_design *list_land_designs(tsz_scene *scene, uint32_t *count);
// The design `steps` on in that list, which is a ring. 0 stands before the first.
tsz_shape_design design_after(tsz_scene *scene, tsz_shape_design design, uint32_t steps);
// As tsz_shape_design_replace, and the same for their seas.
tsz_status replace_design(tsz_scene *scene, tsz_shape_design design, tsz_shape_design replacement);

// Streams every visible terrain around the camera, and waits up to `seconds` for each (negative: until it is whole).
// `missing`, which may be null, gets the number of chunks still to come.
tsz_status stream_terrain(tsz_scene *scene, const tsz_camera *camera, double seconds, uint32_t *missing);

// Prints the warnings of the last load or save on standard error.
void report_warnings(tsz_scene *scene);

#endif
