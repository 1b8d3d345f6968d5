#include "viewer/queries.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/support.h"

tsz_handle *list_objects(tsz_scene *scene, uint32_t kind, uint32_t *count)
{
    *count = 0;
    tsz_scene_list(scene, kind, NULL, 0, count);
    tsz_handle *handles = allocate(*count, sizeof *handles);
    tsz_scene_list(scene, kind, handles, *count, count);
    return handles;
}

tsz_handle find_object(tsz_scene *scene, uint32_t kind, const char *name)
{
    tsz_handle handle = 0;
    uint32_t count;
    if (name) {
        tsz_scene_find(scene, kind, name, &handle);
    } else {
        tsz_scene_list(scene, kind, &handle, 1, &count);
    }
    return handle;
}

uint32_t kind_of(tsz_scene *scene, tsz_handle handle)
{
    uint32_t kind = 0;
    tsz_object_get_kind(scene, handle, &kind);
    return kind;
}

const char *type_of(tsz_scene *scene, tsz_item item)
{
    static const char *const types[] = {
        [TSZ_KIND_ANY_ITEM] = "item", [TSZ_KIND_BEAM] = "beam",       [TSZ_KIND_TILEMAP] = "tilemap",
        [TSZ_KIND_SHAPE] = "shape",   [TSZ_KIND_TERRAIN] = "terrain", [TSZ_KIND_SPRITE] = "sprite",
    };
    uint32_t kind = kind_of(scene, item);
    return types[kind < COUNT_OF(types) ? kind : TSZ_KIND_ANY_ITEM];
}

const char *name_of(tsz_scene *scene, tsz_handle handle)
{
    const char *name = "";
    tsz_object_get_name(scene, handle, &name);
    return name;
}

tsz_placement placement_of(tsz_scene *scene, tsz_item item)
{
    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    tsz_item_get_placement(scene, item, &placement);
    return placement;
}

tsz_scene_settings settings_of(tsz_scene *scene)
{
    tsz_scene_settings settings = {.struct_size = sizeof settings};
    tsz_scene_get_settings(scene, &settings);
    return settings;
}

tsz_camera camera_of(tsz_scene *scene)
{
    tsz_camera camera = {.struct_size = sizeof camera};
    tsz_scene_get_camera(scene, &camera);
    return camera;
}

float *beam_path(tsz_scene *scene, tsz_beam beam, uint32_t *count)
{
    *count = 0;
    tsz_beam_get_path(scene, beam, NULL, 0, count);
    float *xyz = allocate(*count + 1, 3 * sizeof *xyz);
    tsz_beam_get_path(scene, beam, xyz, *count, count);
    return xyz;
}

tsz_beam_frame *beam_centerline(tsz_scene *scene, tsz_beam beam, uint32_t *count)
{
    *count = 0;
    tsz_beam_get_centerline(scene, beam, CENTERLINE_TURN, NULL, 0, count);
    tsz_beam_frame *frames = allocate(*count, sizeof *frames);
    tsz_beam_get_centerline(scene, beam, CENTERLINE_TURN, frames, *count, count);
    return frames;
}

tsz_tilemap_desc map_desc(tsz_scene *scene, tsz_tilemap map)
{
    tsz_tilemap_desc desc = {.struct_size = sizeof desc};
    tsz_tilemap_get_desc(scene, map, &desc);
    return desc;
}

uint32_t part_count(tsz_scene *scene, tsz_handle holder, uint32_t part)
{
    uint32_t count = 0;
    tsz_map_part_get_count(scene, holder, part, &count);
    return count;
}

const char *terrain_name(tsz_scene *scene, tsz_tileset tileset, uint32_t terrain)
{
    const char *name = NULL;
    if (terrain) {
        tsz_tileset_get_terrain_name(scene, tileset, terrain, &name);
    }
    return name;
}

enum { NAME_SIZE = 256 };

static tsz_shape_design sea_of(tsz_scene *scene, tsz_shape_design design)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s sea", name_of(scene, design));
    return find_object(scene, TSZ_KIND_SHAPE_DESIGN, name);
}

tsz_shape_design *list_land_designs(tsz_scene *scene, uint32_t *count)
{
    uint32_t total;
    tsz_shape_design *designs = list_objects(scene, TSZ_KIND_SHAPE_DESIGN, &total);
    *count = 0;
    for (uint32_t i = 0; i < total; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%s", name_of(scene, designs[i]));
        const char *last_word = strrchr(name, ' ');
        if (!last_word || strcmp(last_word, " sea") != 0) {
            designs[(*count)++] = designs[i];
        }
    }
    return designs;
}

tsz_shape_design design_after(tsz_scene *scene, tsz_shape_design design, uint32_t steps)
{
    uint32_t count;
    tsz_shape_design *designs = list_land_designs(scene, &count);
    uint32_t place = 0;
    while (place + 1 < count && designs[place] != design) {
        place++;
    }
    design = count ? designs[(place + steps) % count] : 0;
    free(designs);
    return design;
}

tsz_status replace_design(tsz_scene *scene, tsz_shape_design design, tsz_shape_design replacement)
{
    const tsz_shape_design seas[2] = {sea_of(scene, design), sea_of(scene, replacement)};
    const tsz_status status = tsz_shape_design_replace(scene, design, replacement);
    return status == TSZ_OK && seas[0] && seas[1] ? tsz_shape_design_replace(scene, seas[0], seas[1]) : status;
}

tsz_status stream_terrain(tsz_scene *scene, const tsz_camera *camera, double seconds, uint32_t *missing)
{
    bool solid = camera->type == TSZ_CAMERA_3D;
    double player[2] = {solid ? camera->eye[0] : camera->center[0], solid ? camera->eye[2] : 0};
    uint32_t count;
    uint32_t total = 0;
    tsz_terrain *terrains = list_objects(scene, TSZ_KIND_TERRAIN, &count);
    tsz_status status = TSZ_OK;
    for (uint32_t i = 0; i < count && status == TSZ_OK; i++) {
        uint32_t to_come = 0;
        status = tsz_terrain_update(scene, terrains[i], player, placement_of(scene, terrains[i]).visible);
        if (status == TSZ_OK) {
            status = tsz_terrain_wait(scene, terrains[i], seconds, &to_come);
        }
        total += to_come;
    }
    free(terrains);
    if (missing) {
        *missing = total;
    }
    return status;
}

void report_warnings(tsz_scene *scene)
{
    const char *warnings = "";
    tsz_scene_get_warnings(scene, &warnings);
    for (size_t length; *warnings; warnings += length + (warnings[length] != '\0')) {
        length = strcspn(warnings, "\n");
        complain("warning: %.*s", (int)length, warnings);
    }
}
