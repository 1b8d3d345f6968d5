#include "viewer/workbench/items.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/paths.h"
#include "viewer/queries.h"
#include "viewer/tools/tool.h"
#include "viewer/workbench/browser.h"
#include "viewer/workbench/item_text.h"
#include "viewer/workbench/picker.h"

const starter starters[STARTER_COUNT] = {
    {TSZ_KIND_TILEMAP, "tilemap.json", "Tile map", "A grid to paint, with tiles that join up by themselves", {0}},
    {TSZ_KIND_SHAPE, "shape.json", "Shape", "An outline that a design turns into land", {"design_scale"}},
    {TSZ_KIND_BEAM,
     "beam.json",
     "Beam",
     "Strands or a mesh along a path",
     {"radius", "width", "glow_width", "taper", "reference_length", "corner_radius"}},
    {TSZ_KIND_SPRITE, "sprite.json", "Sprite", "A picture that stands on its foot", {0}},
    {TSZ_KIND_TERRAIN, "terrain.json", "Terrain", "Endless land in 3D", {0}},
};

static const uint32_t named_kinds[] = {TSZ_KIND_ANY_ITEM,     TSZ_KIND_IMAGE,  TSZ_KIND_BEAM_MATERIAL, TSZ_KIND_TILESET,
                                       TSZ_KIND_SHAPE_DESIGN, TSZ_KIND_SHADER, TSZ_KIND_MESH};

static const double starter_view_height = 360; // The starters are drawn for a view that shows this many units.
static const double copy_offset = 24;          // Points.
static const double design_units_per_drawing = 24;
static const double eye_above_ground = 25;
static const double least_floor_slant = 0.35; // The sine of the angle from which a floor is seen well enough.

static tsz_item item_at(tsz_scene *scene, uint32_t place)
{
    uint32_t count;
    tsz_item *items = list_objects(scene, TSZ_KIND_ANY_ITEM, &count);
    const tsz_item item = place < count ? items[place] : 0;
    free(items);
    return item;
}

// Calls an object by a name that no other of a kind has: "rock", or else "rock 2" and so on.
static void name_uniquely(tsz_scene *scene, uint32_t kind, tsz_handle object, const char *wanted)
{
    char stem[MESSAGE_SIZE];
    char name[MESSAGE_SIZE + 16];
    snprintf(stem, sizeof stem, "%s", wanted);
    snprintf(name, sizeof name, "%s", stem);
    char *space = strrchr(stem, ' ');
    if (space && space[1] && !space[1 + strspn(space + 1, "0123456789")]) {
        *space = '\0';
    }
    tsz_object_set_name(scene, object, "");
    for (int number = 2; *name && find_object(scene, kind, name); number++) {
        snprintf(name, sizeof name, "%s %d", stem, number);
    }
    tsz_object_set_name(scene, object, name);
}

// A file cannot hold two resources of one name, and a game would not find the second of two such items.
static void rename_newcomers(tsz_scene *scene, uint32_t kind, uint32_t count_before)
{
    uint32_t count;
    tsz_handle *handles = list_objects(scene, kind, &count);
    for (uint32_t i = count_before; i < count; i++) {
        const char *name = name_of(scene, handles[i]);
        if (*name && find_object(scene, kind, name) != handles[i]) {
            name_uniquely(scene, kind, handles[i], name);
        }
    }
    free(handles);
}

// ---- Placing a new item ----

static bool sees_floor(const workbench *bench)
{
    return bench->viewport.perspective && fabs(bench->viewport.forward.y) > least_floor_slant;
}

// The place in the world that the middle of the free room shows: on the ground, if there is any.
static vector middle_of_view(workbench *bench)
{
    const viewport *viewport = &bench->viewport;
    const box room = free_room(bench);
    const point middle = {room.x + room.width / 2, room.y + room.height / 2};
    const vector target = viewport->perspective ? vector_of(bench->camera_control.camera.target) : (vector){0};
    const tsz_terrain terrain = viewport->perspective ? find_object(bench->scene, TSZ_KIND_TERRAIN, NULL) : 0;
    // Eyes that look ahead meet the ground far away, so it is looked for lower down.
    for (int quarter = 0; terrain && quarter < 2; quarter++) {
        const ray ray = viewport_ray(viewport, (point){middle.x, middle.y + (float)quarter * room.height / 4});
        double origin[3], direction[3];
        vector_store(ray.origin, origin);
        vector_store(ray.direction, direction);
        tsz_terrain_hit hit = {.struct_size = sizeof hit};
        tsz_terrain_cast_ray(bench->scene, terrain, origin, direction, 10 * eye_above_ground, &hit);
        if (hit.found) {
            return vector_of(hit.position);
        }
    }
    vector place;
    const vector normal = sees_floor(bench) && !terrain ? (vector){0, 1, 0} : viewport->forward;
    return viewport_hit_plane(viewport, middle, target, normal, &place) ? place : target;
}

static void shift_item(workbench *bench, tsz_item item, vector by, double grid)
{
    tsz_placement placement = placement_of(bench->scene, item);
    double moves[3];
    vector_store(by, moves);
    for (int axis = 0; axis < 3; axis++) {
        placement.position[axis] += round(moves[axis] / grid) * grid;
    }
    tsz_item_set_placement(bench->scene, item, &placement);
}

// Powers of two keep texels whole, and numbers short.
static double power_of_two_near(double value)
{
    return exp2(round(log2(value)));
}

static void scale_lengths(tsz_scene *scene, tsz_item item, const char *const *keys, double scale)
{
    for (; *keys; keys++) {
        double length = 0;
        uint32_t count;
        tsz_object_get_value(scene, item, *keys, &length, 1, &count);
        tsz_object_set_value(scene, item, *keys, &(double){length * scale}, 1);
    }
}

static int32_t highest_order(tsz_scene *scene)
{
    uint32_t count;
    int32_t highest = 0;
    tsz_item *items = list_objects(scene, TSZ_KIND_ANY_ITEM, &count);
    for (uint32_t i = 0; i < count; i++) {
        const int32_t order = placement_of(scene, items[i]).order;
        highest = order > highest ? order : highest;
    }
    free(items);
    return highest;
}

// An item keeps its own size, unless that is far from what suits the view.
static void place_in_view(workbench *bench, tsz_item item, const char *const *lengths)
{
    const vector place = middle_of_view(bench);
    const double point_size = viewport_point_size(&bench->viewport, place);
    double scale = power_of_two_near(point_size * bench->size.y / starter_view_height);
    scale = scale >= 0.5 && scale <= 2 ? 1 : bench->viewport.perspective ? scale / 2 : scale;
    scale_lengths(bench->scene, item, lengths, scale);
    const bool stands = kind_of(bench->scene, item) == TSZ_KIND_SPRITE;
    tsz_placement placement = placement_of(bench->scene, item);
    placement.scale[0] = placement.scale[1] = placement.scale[2] = (float)scale;
    const vector forward = bench->viewport.forward;
    const bool upright = bench->viewport.perspective && !stands && !sees_floor(bench);
    placement.rotation[0] = sees_floor(bench) && !stands ? (bench->viewport.up.y < 0 ? 90.0f : -90.0f) : 0;
    if (upright) { // It faces the axis that is nearest to the eye.
        const double facing = bench->viewport.up.y < 0 ? 1 : -1;
        placement.rotation[1] = 90 * (float)lround(atan2(facing * forward.x, facing * forward.z) / (PI / 2));
    }
    placement.order = highest_order(bench->scene);
    tsz_item_set_placement(bench->scene, item, &placement);
    if (stands && bench->viewport.perspective) {
        tsz_object_set_json(bench->scene, item, "", "{\"facing\": \"upright\"}", NULL);
    }
    double low[3] = {0}, high[3] = {0};
    if (!stands) {
        tsz_item_get_bounds(bench->scene, item, low, high);
    }
    if (upright && find_object(bench->scene, TSZ_KIND_TERRAIN, NULL)) {
        high[1] = low[1];
    }
    shift_item(bench, item, vector_subtract(place, vector_mix(vector_of(low), vector_of(high), 0.5)), scale);
}

// A terrain is seen only in 3D, and from above its ground.
static void look_over_terrain(workbench *bench, tsz_terrain terrain)
{
    tsz_camera *camera = &bench->camera_control.camera;
    if (camera->type != TSZ_CAMERA_3D) {
        double ground = 0;
        tsz_terrain_get_height(bench->scene, terrain, 0, 0, &ground, NULL);
        const vector eye = {0, round(ground + eye_above_ground), 0};
        tsz_camera_init(camera, sizeof *camera);
        camera->type = TSZ_CAMERA_3D;
        vector_store(eye, camera->eye);
        vector_store(vector_add(eye, (vector){0, -10, -80}), camera->target);
    }
    camera_control_clamp_to_ground(&bench->camera_control, bench->scene);
}

// ---- Adding ----

static tsz_status load_items(workbench *bench, const char *path, tsz_item *first)
{
    tsz_load_options options = document_load_options(&bench->document);
    options.flags |= TSZ_LOAD_KEEP_SETTINGS;
    uint32_t counts[COUNT_OF(named_kinds)] = {0};
    for (size_t i = 0; i < COUNT_OF(named_kinds); i++) {
        tsz_scene_list(bench->scene, named_kinds[i], NULL, 0, &counts[i]);
    }
    const tsz_status status = tsz_scene_load(bench->scene, path, &options, first);
    for (size_t i = 0; i < COUNT_OF(named_kinds); i++) {
        rename_newcomers(bench->scene, named_kinds[i], counts[i]);
    }
    return status;
}

// The view of a scene's first item becomes its camera, so that the file opens on it.
static void finish_adding(workbench *bench, tsz_item first, bool view_moved)
{
    if (view_moved && item_at(bench->scene, 0) == first) {
        tsz_scene_set_camera(bench->scene, &bench->camera_control.camera);
        bench->file_camera = camera_of(bench->scene);
    }
    bench->show.user_steers |= view_moved;
    bench->busy = true;
    session_edit(bench, TSZ_OK);
    session_commit(bench);
}

void items_add(workbench *bench, const starter *starter)
{
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    shipped_path("scenes/starters/", folder);
    path_join(folder, starter->file, path);
    tsz_item item;
    if (!session_edit(bench, load_items(bench, path, &item))) {
        return;
    }
    session_select(bench, item);
    const bool is_terrain = starter->kind == TSZ_KIND_TERRAIN;
    if (is_terrain) {
        look_over_terrain(bench, item);
    } else {
        place_in_view(bench, item, starter->lengths);
    }
    finish_adding(bench, item, is_terrain);
}

static tsz_status add_sprite(workbench *bench, const char *path, tsz_item *sprite)
{
    tsz_sprite_desc desc;
    tsz_sprite_desc_init(&desc, sizeof desc);
    desc.image = resource_of_file(bench, TSZ_KIND_IMAGE, path);
    return desc.image ? tsz_sprite_create(bench->scene, &desc, sprite) : TSZ_BAD_FILE;
}

// A drawing alone would be plain white.
static void dress_drawing(workbench *bench, tsz_shape shape)
{
    char path[PATH_SIZE];
    double low[3], high[3];
    tsz_shape_desc desc = {.struct_size = sizeof desc};
    shipped_path("assets/designs/grassland.json", path);
    if (tsz_shape_get_desc(bench->scene, shape, &desc) == TSZ_OK &&
        tsz_item_get_bounds(bench->scene, shape, low, high) == TSZ_OK) {
        desc.design = resource_of_file(bench, TSZ_KIND_SHAPE_DESIGN, path);
        desc.design_scale =
            (float)power_of_two_near(fmax(high[0] - low[0], high[1] - low[1]) / design_units_per_drawing);
        tsz_shape_set_desc(bench->scene, shape, &desc);
    }
}

// A scene reads only the spreadsheets that are near it, so an untitled one moves to its sheet.
static bool reaches_file(document *document, const char *path)
{
    const bool moves = document->untitled && has_ending(path, SHEET_ENDINGS);
    char place[PATH_SIZE];
    folder_of(moves ? path : document->path, place);
    path_join(place, file_name(document->path), place);
    const bool reaches = document_can_lie_beside(document, place);
    if (reaches && moves) {
        memcpy(document->path, place, PATH_SIZE);
    }
    return reaches;
}

const char *items_add_file(workbench *bench, const char *path)
{
    const bool is_image = has_ending(path, IMAGE_ENDINGS);
    tsz_item first = 0;
    session_commit(bench);
    if ((is_image ? add_sprite : load_items)(bench, path, &first) != TSZ_OK) {
        return tsz_scene_get_error(bench->scene);
    }
    if (!first) {
        return "The file has no items.";
    }
    if (!is_image && !reaches_file(&bench->document, path)) {
        session_step_history(bench, 0);
        return bench->document.error;
    }
    if (!*name_of(bench->scene, first)) {
        char name[ENTRY_SIZE];
        file_stem(path, name, sizeof name);
        name_uniquely(bench->scene, TSZ_KIND_ANY_ITEM, first, name);
    }
    if (is_image) {
        place_in_view(bench, first, (const char *const[]){NULL});
    } else {
        document_note_warnings(&bench->document);
    }
    if (has_ending(path, ".svg")) {
        dress_drawing(bench, first);
    }
    session_select(bench, first);
    // A file's items keep their own places, which a game's data may count on, so the view goes to them.
    finish_adding(bench, first, !is_image && frame_items(bench, item_at(bench->scene, 0) == first ? 0 : first));
    return NULL;
}

void items_drop(workbench *bench, const char *path)
{
    const char *problem = items_add_file(bench, path);
    if (problem) {
        session_notify(bench, "%s", problem);
    }
}

void items_browse(workbench *bench)
{
    browser_open(
        bench, &(browser_task){"Add a file", "Add", ".json " IMPORTED_ENDINGS " " IMAGE_ENDINGS, false, items_add_file},
        NULL);
}

// ---- The selected item ----

// Its place among the items that a file holds. False, with a notice, if it has none.
static bool find_saved_place(workbench *bench, uint32_t *place)
{
    uint32_t count;
    tsz_item *items = list_objects(bench->scene, TSZ_KIND_ANY_ITEM, &count);
    *place = 0;
    for (uint32_t i = 0; i < count && items[i] != bench->selected; i++) {
        *place += !placement_of(bench->scene, items[i]).transient;
    }
    free(items);
    const bool saved = bench->selected && !placement_of(bench->scene, bench->selected).transient;
    if (!saved) {
        session_notify(bench, bench->selected ? "This item is not part of the file" : "Select an item first");
    }
    return saved;
}

// Loads the scene from an edit of its text, and selects the item that is then at `selected`.
static bool rewrite(workbench *bench, char *(*edit)(const char *, uint32_t), uint32_t place, uint32_t selected)
{
    session_commit(bench);
    const char *before = document_text(&bench->document);
    char *after = before ? edit(before, place) : NULL;
    const bool loaded = after && document_load_text(&bench->document, after);
    if (loaded) {
        session_adopt_scene(bench);
        session_select(bench, item_at(bench->scene, selected));
        session_edit(bench, TSZ_OK);
    } else if (!before || after) {
        session_notify(bench, "%s", bench->document.error);
    }
    free(after);
    return loaded;
}

void items_duplicate(workbench *bench)
{
    uint32_t place;
    if (!find_saved_place(bench, &place) || !rewrite(bench, text_with_item_doubled, place, place + 1)) {
        return;
    }
    const tsz_item copy = bench->selected;
    name_uniquely(bench->scene, TSZ_KIND_ANY_ITEM, copy, name_of(bench->scene, copy));
    if (kind_of(bench->scene, copy) != TSZ_KIND_TERRAIN) {
        const viewport *viewport = &bench->viewport;
        const vector down = sees_floor(bench) ? (vector){0} : vector_scale(viewport->up, -1);
        const double length = copy_offset * viewport_point_size(viewport, middle_of_view(bench));
        shift_item(bench, copy, vector_scale(vector_add(viewport->right, down), length), power_of_two_near(length));
    }
}

void items_delete(workbench *bench)
{
    const tsz_item item = bench->selected;
    if (!item) {
        session_notify(bench, "Select an item first");
        return;
    }
    session_notify(bench, "Deleted %s. Ctrl+Z brings it back.",
                   *name_of(bench->scene, item) ? name_of(bench->scene, item) : type_of(bench->scene, item));
    if (session_edit(bench, tsz_object_destroy(bench->scene, item))) {
        session_select(bench, 0);
        bench->hovered = 0;
    }
}

void items_move(workbench *bench, int step)
{
    uint32_t place;
    if (!find_saved_place(bench, &place) || (step < 0 && place == 0) ||
        !rewrite(bench, text_with_items_swapped, step < 0 ? place - 1 : place, place + (uint32_t)step)) {
        return;
    }
    const int32_t own = placement_of(bench->scene, bench->selected).order;
    const int32_t other = placement_of(bench->scene, item_at(bench->scene, place)).order;
    if (step < 0 ? own > other : own < other) {
        session_notify(bench, "It is still drawn %s the other, since its order is %d and the other's is %d",
                       step < 0 ? "over" : "under", (int)own, (int)other);
    }
}
