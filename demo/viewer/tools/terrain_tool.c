// Terrain: its numbers and layers. The plugin draws the chunk borders and the levels of detail.
#include <inttypes.h>
#include <stdio.h>

#include "viewer/tools/terrain_tool.h"

tsz_terrain_desc terrain_desc_of(workbench *bench, tsz_terrain terrain)
{
    tsz_terrain_desc desc = {.struct_size = sizeof desc};
    tsz_terrain_get_desc(bench->scene, terrain, &desc);
    return desc;
}

bool ground_under_pointer(workbench *bench, tsz_terrain terrain, vector *place)
{
    ray ray = viewport_ray(&bench->viewport, bench->input.pointer);
    double origin[3], direction[3];
    vector_store(ray.origin, origin);
    vector_store(ray.direction, direction);
    tsz_terrain_hit hit = {.struct_size = sizeof hit};
    tsz_terrain_cast_ray(bench->scene, terrain, origin, direction, terrain_desc_of(bench, terrain).view_distance, &hit);
    *place = vector_of(hit.position);
    return hit.found;
}

static pick hit_test_terrain(workbench *bench, tsz_terrain terrain)
{
    // Only a click is worth a ray.
    const bool hit = bench->input.released == BUTTON_LEFT && ground_under_pointer(bench, terrain, &(vector){0});
    return hit ? PICK_GROUND : PICK_NONE;
}

static void set_terrain_overlay(workbench *bench, tsz_terrain terrain, bool shown)
{
    tsz_terrain_desc desc = terrain_desc_of(bench, terrain);
    if (desc.overlay != shown) {
        desc.overlay = shown;
        tsz_terrain_set_desc(bench->scene, terrain, &desc);
    }
}

static void position_section(workbench *bench, tsz_terrain terrain)
{
    const double *eye = bench->camera_control.camera.eye;
    int64_t chunk[2] = {0};
    uint32_t loaded = 0;
    tsz_terrain_find_chunk(bench->scene, terrain, eye[0], eye[2], chunk);
    tsz_terrain_list_chunks(bench->scene, terrain, NULL, 0, &loaded);
    char text[ENTRY_SIZE];
    snprintf(text, sizeof text, "The eye is in chunk %" PRId64 ", %" PRId64 ", and %" PRIu32 " are loaded.", chunk[0],
             chunk[1], loaded);
    ui_note(&bench->ui, text);
}

static void terrain_panel(workbench *bench, tsz_terrain terrain)
{
    tsz_terrain_desc desc = terrain_desc_of(bench, terrain);
    brush_section(bench, terrain);
    if (ui_section(&bench->ui, "Landscape", true)) {
        position_section(bench, terrain);
        if (edit_fields(bench, "tsz_terrain_desc", &desc) &&
            session_edit(bench, tsz_terrain_set_desc(bench->scene, terrain, &desc))) {
            camera_control_clamp_to_ground(&bench->camera_control, bench->scene);
        }
    }
    tsz_terrain_layer layers[TSZ_TERRAIN_LAYER_LIMIT] = {{.struct_size = sizeof layers[0]}};
    edited_list list = {
        "Ground layers", "tsz_terrain_layer", layers, sizeof layers[0], 0, COUNT_OF(layers), 0, false, 1, {0}};
    tsz_terrain_get_layers(bench->scene, terrain, layers, list.capacity, &list.count);
    if (edit_list(bench, &list, false)) {
        session_edit(bench, tsz_terrain_set_layers(bench->scene, terrain, layers, list.count));
    }
}

const tool terrain_tool = {
    .icon = "▲",
    .modes = terrain_modes,
    .hit_test = hit_test_terrain,
    .panel = terrain_panel,
    .set_overlay = set_terrain_overlay,
    .sketch_handles = sketch_brush,
    .press = press_brush,
    .drag = drag_brush,
    .key = key_brush,
    .enter_mode = enter_brush_mode,
};
