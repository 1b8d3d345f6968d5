// The dialog that makes tiles of an image. It has a scene of its own, with the image as a sprite and a small map that
// is painted with the tiles, so the preview is drawn just as the user's map will be.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "viewer/options.h"
#include "viewer/paths.h"
#include "viewer/queries.h"
#include "viewer/tools/map_tool.h"
#include "viewer/tools/tile_block.h"
#include "viewer/workbench/browser.h"
#include "viewer/workbench/picker.h"

enum { DIALOG_WIDTH = 860, DIALOG_HEIGHT = 560, SIDE_WIDTH = 280, TITLE_HEIGHT = 30, CHECKER_SIDE = 12 };
enum { PATTERN_COLUMNS = 11, PATTERN_ROWS = 7, NEW_MAP_COLUMNS = 30, NEW_MAP_ROWS = 20, LEAST_TILE_FOR_GRID = 6 };

static const double zoom_per_notch = 1.25;

// It has outer and inner corners, ends, a lone cell, a crossing and a hole.
static const char *const pattern[PATTERN_ROWS] = {
    "           ", " ####   #  ", " #####  #  ", " ## ###### ", " #####  #  ", "   ##    # ", "           ",
};

typedef struct tile_dialog {
    char path[PATH_SIZE]; // Of a dropped file, which the user's scene gets only once tiles are added.
    tsz_image original;   // In the user's scene, if it came from there.
    char title[ENTRY_SIZE];
    tsz_scene *scene;
    tsz_image image;
    tsz_tilemap preview;
    tile_block block;
    tile_block previewed;
    uint32_t tile_count; // That the block makes.
    bool stretch;
    bool picked; // The user has clicked the image.
    uint32_t pressed_tile[2];
    tsz_camera camera; // On the image; its zoom is 0 until it is framed.
} tile_dialog;

// The selected map, or else the scene's first. 0 if it has none.
static tsz_tilemap target_map(workbench *bench)
{
    const bool is_map = bench->selected && kind_of(bench->scene, bench->selected) == TSZ_KIND_TILEMAP;
    return is_map ? bench->selected : find_object(bench->scene, TSZ_KIND_TILEMAP, NULL);
}

// 0 for a map that has no tiles yet, and so takes the size of its first.
static void target_cell_size(workbench *bench, uint32_t size[2])
{
    const tsz_tilemap map = target_map(bench);
    size[0] = size[1] = 0;
    if (map && part_count(bench->scene, map, TSZ_MAP_PART_TILE)) {
        cell_size_of(bench, map, size);
    }
}

// ---- Opening and closing ----

void tile_dialog_close(workbench *bench)
{
    if (bench->tile_dialog) {
        tsz_scene_destroy(bench->tile_dialog->scene);
        free(bench->tile_dialog);
    }
    bench->tile_dialog = NULL;
    bench->inset.scene = NULL;
    bench->busy = true;
}

// Takes over `scene`, which holds the image unless `status` says why not.
static void open_dialog(workbench *bench, tsz_scene *scene, tsz_status status, tsz_image image, const char *name)
{
    tile_dialog_close(bench);
    if (status != TSZ_OK) {
        session_notify(bench, "%s", scene ? tsz_scene_get_error(scene) : "out of memory");
        tsz_scene_destroy(scene);
        return;
    }
    tile_dialog *dialog = bench->tile_dialog = allocate(1, sizeof *dialog);
    dialog->scene = scene;
    dialog->image = image;
    dialog->stretch = true;
    bench->inset.scene_number++;
    snprintf(dialog->title, sizeof dialog->title, "Make tiles of %.200s", *name ? name : "an image");
    file_stem(name, dialog->block.terrain, ENTRY_SIZE);
    tsz_image_get_pixels(scene, image, &dialog->block.image_size[0], &dialog->block.image_size[1], NULL);
    uint32_t cell_size[2];
    target_cell_size(bench, cell_size);
    tile_block_guess(&dialog->block, cell_size);

    tsz_scene_settings settings = settings_of(scene);
    settings.y_axis = TSZ_Y_DOWN;
    tsz_scene_set_settings(scene, &settings);
    tsz_sprite_desc sprite;
    tsz_sprite_desc_init(&sprite, sizeof sprite);
    sprite.image = image;
    sprite.pivot[0] = sprite.pivot[1] = 0;
    tsz_sprite_create(scene, &sprite, &(tsz_sprite){0});
}

bool tile_dialog_take_file(workbench *bench, const char *path)
{
    if (!has_ending(path, IMAGE_ENDINGS)) {
        return false;
    }
    const tsz_load_options options = options_for_load();
    tsz_scene *scene = NULL;
    tsz_image image = 0;
    tsz_status status = options_create_scene(&scene);
    if (status == TSZ_OK) {
        status = tsz_image_load(scene, path, &options, &image);
    }
    open_dialog(bench, scene, status, image, file_name(path));
    if (bench->tile_dialog) {
        snprintf(bench->tile_dialog->path, PATH_SIZE, "%s", path);
    }
    return true;
}

void tile_dialog_take_image(workbench *bench, tsz_image image)
{
    uint32_t width, height;
    const uint8_t *rgba;
    if (tsz_image_get_pixels(bench->scene, image, &width, &height, &rgba) != TSZ_OK) {
        return;
    }
    tsz_scene *scene = NULL;
    tsz_image copy = 0;
    tsz_status status = options_create_scene(&scene);
    if (status == TSZ_OK) {
        status = tsz_image_create(scene, width, height, rgba, &copy);
    }
    const char *path = "";
    tsz_object_get_file(bench->scene, image, &path);
    open_dialog(bench, scene, status, copy, *path ? file_name(path) : name_of(bench->scene, image));
    if (bench->tile_dialog) {
        bench->tile_dialog->original = image;
    }
}

// ---- The preview ----

static tsz_status make_map(tsz_scene *scene, const uint32_t tile_size[2], uint32_t columns, uint32_t rows,
                           tsz_tilemap *map)
{
    tsz_tilemap_desc desc;
    tsz_tilemap_desc_init(&desc, sizeof desc);
    desc.size[0] = columns;
    desc.size[1] = rows;
    const tsz_tileset_desc of_tileset = {sizeof of_tileset, {tile_size[0], tile_size[1]}};
    tsz_status status = tsz_tileset_create(scene, &of_tileset, &desc.tileset);
    if (status == TSZ_OK) {
        status = tsz_tilemap_create(scene, &desc, map);
    }
    return status == TSZ_OK ? tsz_tilemap_add_layer(scene, *map, NULL, NULL) : status;
}

// Several plain tiles are shown as they lie in the image, and a single tile in the pattern.
static bool is_spread(const tile_block *block)
{
    return block->layout == TSZ_TILE_LAYOUT_1X1 && block->plain[0] * block->plain[1] > 1;
}

static uint32_t preview_cells(const tile_block *block, int axis)
{
    return is_spread(block) ? block->plain[axis] + 2 : axis ? PATTERN_ROWS : PATTERN_COLUMNS;
}

static void paint_preview(tile_dialog *dialog, bool fits)
{
    tsz_scene *scene = dialog->scene;
    const tile_block *block = &dialog->block;
    if (dialog->preview) {
        const tsz_tileset tileset = map_desc(scene, dialog->preview).tileset;
        tsz_object_destroy(scene, dialog->preview);
        tsz_object_destroy(scene, tileset);
    }
    dialog->previewed = *block;
    dialog->preview = dialog->tile_count = 0;
    const uint32_t size[2] = {preview_cells(block, 0), preview_cells(block, 1)};
    if (!fits || make_map(scene, block->tile_size, size[0], size[1], &dialog->preview) != TSZ_OK) {
        return;
    }
    const tsz_tileset tileset = map_desc(scene, dialog->preview).tileset;
    if (tile_block_add(block, scene, dialog->image, tileset, NULL) != TSZ_OK) {
        return;
    }
    dialog->tile_count = part_count(scene, tileset, TSZ_MAP_PART_TILE);
    for (int32_t i = 0; !is_spread(block) && i < PATTERN_COLUMNS * PATTERN_ROWS; i++) {
        const int32_t column = i % PATTERN_COLUMNS;
        const int32_t row = i / PATTERN_COLUMNS;
        tsz_tilemap_set_cell(scene, dialog->preview, 0, column, row, pattern[row][column] == '#');
    }
    for (uint32_t number = 1; is_spread(block) && number <= dialog->tile_count; number++) {
        tsz_tile tile = {.struct_size = sizeof tile};
        tsz_tileset_get_tile(scene, tileset, number, &tile);
        int32_t cell[2];
        for (int axis = 0; axis < 2; axis++) {
            cell[axis] = (int32_t)(tile.at[axis] / (block->tile_size[axis] + block->spacing) - block->at[axis] + 1);
        }
        tsz_tilemap_set_cell(scene, dialog->preview, 0, cell[0], cell[1], number);
    }
}

static tsz_camera framing(box area, double width, double height)
{
    tsz_camera camera;
    tsz_camera_init(&camera, sizeof camera);
    camera.type = TSZ_CAMERA_2D;
    camera.center[0] = width / 2;
    camera.center[1] = height / 2;
    camera.zoom = fmax(fmin(area.width / width, area.height / height), 1e-6);
    return camera;
}

// Has the window draw the items of one kind into `area`, over a checkerboard.
static void show_scene(workbench *bench, int index, uint32_t kind, box area, tsz_camera camera)
{
    sketch *sketch = &bench->ui.sketch;
    const box clip = sketch->clip;
    sketch->clip = area;
    sketch_fill(sketch, area, 0, 0x12131bff);
    for (int row = 0; (float)row * CHECKER_SIDE < area.height; row++) {
        for (int column = row % 2; (float)column * CHECKER_SIDE < area.width; column += 2) {
            const point corner = {area.x + (float)column * CHECKER_SIDE, area.y + (float)row * CHECKER_SIDE};
            sketch_fill(sketch, (box){corner.x, corner.y, CHECKER_SIDE, CHECKER_SIDE}, 0, 0xffffff0c);
        }
    }
    sketch->clip = clip;
    tsz_view *view = &bench->inset.views[index];
    tsz_view_init(view, sizeof *view);
    const float corner_and_size[] = {area.x, bench->size.y - area.y - area.height, area.width, area.height};
    for (int i = 0; i < 4; i++) {
        view->viewport[i] = (int32_t)lroundf(fmaxf(corner_and_size[i] * bench->scale, 1));
    }
    camera.zoom *= bench->scale;
    tsz_scene_aim_view(bench->tile_dialog->scene, &camera, view);
    view->hidden_kinds = ~(1U << kind);
    view->flags |= TSZ_VIEW_NO_CACHE | (index ? TSZ_VIEW_SAME_FRAME : 0);
    view->time = bench->now;
}

// ---- The image ----

static point texel_to_window(const tile_dialog *dialog, box area, double x, double y)
{
    const tsz_camera *camera = &dialog->camera;
    return (point){area.x + area.width / 2 + (float)((x - camera->center[0]) * camera->zoom),
                   area.y + area.height / 2 + (float)((y - camera->center[1]) * camera->zoom)};
}

static box tiles_to_window(const tile_dialog *dialog, box area, const uint32_t at[2], uint32_t columns, uint32_t rows)
{
    const tile_block *block = &dialog->block;
    const double pitch[2] = {block->tile_size[0] + block->spacing, block->tile_size[1] + block->spacing};
    const point corner = texel_to_window(dialog, area, at[0] * pitch[0], at[1] * pitch[1]);
    return (box){corner.x, corner.y, (float)((columns * pitch[0] - block->spacing) * dialog->camera.zoom),
                 (float)((rows * pitch[1] - block->spacing) * dialog->camera.zoom)};
}

static void steer_image(workbench *bench, box area)
{
    tile_dialog *dialog = bench->tile_dialog;
    const input *input = &bench->input;
    const uint32_t *size = dialog->block.image_size;
    tsz_camera *camera = &dialog->camera;
    const tsz_camera whole = framing(box_inset(area, 8, 8), size[0], size[1]);
    if (camera->zoom == 0) {
        *camera = whole;
        camera->zoom = whole.zoom > 1 ? floor(whole.zoom) : whole.zoom;
    }
    const double from_middle[2] = {input->pointer.x - area.x - area.width / 2,
                                   input->pointer.y - area.y - area.height / 2};
    const bool pans = (input->buttons & (BUTTON_RIGHT | BUTTON_MIDDLE)) && box_holds(area, input->press_point);
    const double motion[2] = {pans ? input->motion.x : 0, pans ? input->motion.y : 0};
    const double wheel = box_holds(area, input->pointer) ? input->wheel : 0;
    const double zoom = clamp(camera->zoom * pow(zoom_per_notch, wheel), whole.zoom / 2, fmax(whole.zoom, 16));
    for (int axis = 0; axis < 2; axis++) {
        const double shift = from_middle[axis] * (1 / camera->zoom - 1 / zoom) - motion[axis] / zoom;
        camera->center[axis] = clamp(camera->center[axis] + shift, 0, size[axis]);
    }
    camera->zoom = zoom;
}

// A drag spans plain tiles, and carries an autotile's block by its top left tile.
static void pick_block(workbench *bench, box area)
{
    tile_dialog *dialog = bench->tile_dialog;
    tile_block *block = &dialog->block;
    const touch touch = ui_touch(&bench->ui, area, NULL);
    dialog->picked |= touch.pressed;
    const point corner = texel_to_window(dialog, area, 0, 0);
    const double offset[2] = {bench->input.pointer.x - corner.x, bench->input.pointer.y - corner.y};
    for (int axis = 0; axis < 2 && touch.held; axis++) {
        const double pitch = (block->tile_size[axis] + block->spacing) * dialog->camera.zoom;
        const uint32_t tile = (uint32_t)clamp(offset[axis] / pitch, 0, tile_block_room(block, axis) - 1);
        const uint32_t pressed = dialog->pressed_tile[axis] = touch.pressed ? tile : dialog->pressed_tile[axis];
        const bool spans = block->layout == TSZ_TILE_LAYOUT_1X1;
        block->at[axis] = spans && pressed < tile ? pressed : tile;
        block->plain[axis] = spans ? (uint32_t)abs((int)tile - (int)pressed) + 1 : 1;
    }
}

static void sketch_block(workbench *bench, box area, bool fits)
{
    const tile_dialog *dialog = bench->tile_dialog;
    const tile_block *block = &dialog->block;
    sketch *sketch = &bench->ui.sketch;
    const box clip = sketch->clip;
    sketch->clip = area;
    const uint32_t room[2] = {tile_block_room(block, 0), tile_block_room(block, 1)};
    for (int axis = 0; axis < 2; axis++) {
        for (uint32_t i = 0; i <= room[axis] && block->tile_size[axis] * dialog->camera.zoom >= LEAST_TILE_FOR_GRID;
             i++) {
            const box rest = tiles_to_window(dialog, area, (uint32_t[]){axis ? 0 : i, axis ? i : 0}, room[0], room[1]);
            sketch_fill(sketch, (box){rest.x, rest.y, axis ? rest.width : 1, axis ? 1 : rest.height}, 0, 0xffffff30);
        }
    }
    const box chosen = tiles_to_window(dialog, area, block->at, tile_block_span(block, 0), tile_block_span(block, 1));
    sketch_outline(sketch, box_inset(chosen, -3, -3), 4, 4, COLOR_INK);
    sketch_outline(sketch, box_inset(chosen, -2, -2), 3, 2, fits ? COLOR_ACCENT : COLOR_ERROR);
    sketch->clip = clip;
}

// ---- Adding to the user's scene ----

// Gives the map what painting needs: a tileset, of the block's tile size if it is still empty, and a layer of tiles.
static tsz_status prepare_map(workbench *bench, tsz_tilemap map, const uint32_t tile_size[2])
{
    tsz_scene *scene = bench->scene;
    tsz_tilemap_desc desc = map_desc(scene, map);
    const tsz_tileset_desc of_tileset = {sizeof of_tileset, {tile_size[0], tile_size[1]}};
    tsz_status status = TSZ_OK;
    if (!desc.tileset) {
        status = tsz_tileset_create(scene, &of_tileset, &desc.tileset);
        status = status == TSZ_OK ? tsz_tilemap_set_desc(scene, map, &desc) : status;
    } else if (!part_count(scene, map, TSZ_MAP_PART_TILE)) {
        status = tsz_tileset_set_desc(scene, desc.tileset, &of_tileset);
    }
    bool has_layer = false;
    for (uint32_t i = part_count(scene, map, TSZ_MAP_PART_LAYER); i--;) {
        has_layer = has_layer || layer_of(bench, map, i).type == TSZ_TILEMAP_LAYER_TILES;
    }
    return status == TSZ_OK && !has_layer ? tsz_tilemap_add_layer(scene, map, NULL, NULL) : status;
}

static void add_tiles(workbench *bench, tsz_image image)
{
    const tile_dialog *dialog = bench->tile_dialog;
    const tile_block *block = &dialog->block;
    tsz_scene *scene = bench->scene;
    tsz_tilemap map = target_map(bench);
    const bool is_new = !map;
    if (!session_edit(bench, is_new ? make_map(scene, block->tile_size, NEW_MAP_COLUMNS, NEW_MAP_ROWS, &map)
                                    : prepare_map(bench, map, block->tile_size))) {
        return;
    }
    const uint32_t first = part_count(scene, map, TSZ_MAP_PART_TILE) + 1;
    uint32_t cell_size[2];
    cell_size_of(bench, map, cell_size);
    if (!session_edit(bench, tile_block_add(block, scene, image, map_desc(scene, map).tileset,
                                            dialog->stretch ? cell_size : NULL))) {
        return;
    }
    session_select(bench, map);
    choose_brush(bench, map, first);
    bench->focus.palette_page = (first - 1) / PALETTE_PAGE;
    if (is_new) {
        command_frame(bench);
    }
}

static void add_sprite(workbench *bench, tsz_image image)
{
    const tile_block *block = &bench->tile_dialog->block;
    tsz_sprite_desc desc;
    tsz_sprite_desc_init(&desc, sizeof desc);
    desc.image = image;
    for (int axis = 0; axis < 2 && bench->tile_dialog->picked; axis++) {
        const uint32_t pitch = block->tile_size[axis] + block->spacing;
        desc.region[axis] = block->at[axis] * pitch;
        desc.region[2 + axis] = tile_block_span(block, axis) * pitch - block->spacing;
    }
    tsz_sprite sprite;
    if (session_edit(bench, tsz_sprite_create(bench->scene, &desc, &sprite))) {
        const tsz_camera *camera = &bench->camera_control.camera;
        const vector middle = {camera->center[0], camera->center[1], 0};
        move_item(bench, sprite, camera->type == TSZ_CAMERA_3D ? vector_of(camera->target) : middle);
        session_select(bench, sprite);
    }
}

static void add_to_scene(workbench *bench, void (*add)(workbench *bench, tsz_image image))
{
    const tile_dialog *dialog = bench->tile_dialog;
    const tsz_image image = dialog->original ? dialog->original : resource_of_file(bench, TSZ_KIND_IMAGE, dialog->path);
    if (image) {
        add(bench, image);
    } else {
        session_notify(bench, "%s", tsz_scene_get_error(bench->scene));
    }
    tile_dialog_close(bench);
}

// ---- The dialog ----

static void whole_numbers(ui *ui, const char *label, const char *tip, uint32_t *values, uint32_t count, double least)
{
    const box row = ui_labelled_row(ui, label, tip);
    for (uint32_t i = 0; i < count; i++) {
        double value = values[i];
        ui_number(ui, ui_split(row, i, count), &value, least, TSZ_TILE_FRAME_LIMIT, true);
        values[i] = (uint32_t)value;
    }
}

static void settings_column(workbench *bench)
{
    ui *ui = &bench->ui;
    tile_dialog *dialog = bench->tile_dialog;
    tile_block *block = &dialog->block;
    box row = {0};
    for (uint32_t i = 0; i < LAYOUT_COUNT; i++) {
        row = i % 4 ? row : ui_row(ui, ROW_HEIGHT + 4);
        char tip[ENTRY_SIZE];
        snprintf(tip, sizeof tip, "%" PRIu32 ": %s", i + 1, tile_layouts[i].tip);
        if (ui_button(ui, ui_split(row, i % 4, 4), tile_layouts[i].title,
                      i == block->layout ? BUTTON_CHOSEN : BUTTON_PLAIN, tip) ||
            (!ui->typing && input_take_key(&bench->input, GLFW_KEY_1 + (int)i))) {
            block->layout = i;
        }
    }
    ui_row(ui, ROW_GAP);
    whole_numbers(ui, "tile size", "The width and height of one tile, in texels.", block->tile_size, 2, 1);
    whole_numbers(ui, "spacing", "The texels between tiles.", &block->spacing, 1, 0);
    ui_text(ui, ui_labelled_row(ui, "terrain", "What the game finds in its cells. Leave it empty for decoration."),
            block->terrain);
    if (block->layout != TSZ_TILE_LAYOUT_1X1) {
        whole_numbers(ui, "frames", "An animation's blocks lie side by side.", &block->frames, 1, 1);
    }
    uint32_t cell_size[2];
    target_cell_size(bench, cell_size);
    if (cell_size[0] && memcmp(cell_size, block->tile_size, sizeof cell_size) != 0) {
        ui_switch(ui, ui_labelled_row(ui, "fit the cell", "Stretches the tiles to the size of the map's cells."),
                  &dialog->stretch);
    }
}

static void button_row(workbench *bench, box row, bool fits)
{
    ui *ui = &bench->ui;
    const tile_dialog *dialog = bench->tile_dialog;
    const uint32_t count = dialog->tile_count;
    const int key = ui->typing ? 0 : bench->input.key;
    char label[ENTRY_SIZE];
    snprintf(label, sizeof label, count > 1 ? "Add %" PRIu32 " tiles (Enter)" : "Add the tile (Enter)", count);
    ui_scope(ui, "tile dialog buttons", 0);
    const bool add = ui_button(ui, box_take_right(&row, 160), label, count ? BUTTON_PRIMARY : BUTTON_DISABLED, NULL);
    box_take_right(&row, ROW_GAP);
    const bool cancel =
        ui_button(ui, box_take_right(&row, SIDE_WIDTH - 160 - ROW_GAP), "Cancel (Esc)", BUTTON_PLAIN, NULL);
    const bool as_sprite =
        ui_button(ui, box_take_left(&row, 120), "Add as a sprite", fits ? BUTTON_PLAIN : BUTTON_DISABLED,
                  "Makes a sprite of the block that you have picked, or else of the whole image.");
    const char *status = !fits    ? "The image is too small for this layout at this tile size."
                         : !count ? "The block is empty."
                                  : "Click a block. The wheel zooms, and a right drag pans.";
    sketch_text(&ui->sketch, box_inset(row, PADDING, 0), ALIGN_LEFT, status, SMALL_TEXT_SIZE,
                count ? COLOR_LABEL : COLOR_ERROR);
    bench->input.key = 0;
    if (add || (count && (key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER))) {
        add_to_scene(bench, add_tiles);
    } else if (as_sprite) {
        add_to_scene(bench, add_sprite);
    } else if (cancel || key == GLFW_KEY_ESCAPE) {
        tile_dialog_close(bench);
    }
}

static void title_row(workbench *bench, box row)
{
    sketch *sketch = &bench->ui.sketch;
    const tsz_tilemap map = target_map(bench);
    const char *name = map ? name_of(bench->scene, map) : "";
    char target[ENTRY_SIZE];
    snprintf(target, sizeof target, "for %.200s", *name ? name : map ? "the scene's map" : "a new map");
    sketch_text(sketch, box_take_right(&row, SIDE_WIDTH), ALIGN_RIGHT, target, TEXT_SIZE, COLOR_LABEL);
    sketch_text(sketch, row, ALIGN_LEFT, bench->tile_dialog->title, TITLE_TEXT_SIZE, COLOR_TEXT);
}

void tile_dialog_step(workbench *bench)
{
    ui *ui = &bench->ui;
    tile_dialog *dialog = bench->tile_dialog;
    const tile_block *block = &dialog->block;
    const box inside = ui->column = ui_dialog(ui, DIALOG_WIDTH, DIALOG_HEIGHT);
    const box buttons = {inside.x, inside.y + inside.height - DIALOG_BUTTON_HEIGHT, inside.width, DIALOG_BUTTON_HEIGHT};
    title_row(bench, ui_row(ui, TITLE_HEIGHT));
    box source = {ui->column.x, ui->column.y, ui->column.width, buttons.y - PADDING - ui->column.y};
    ui->column = box_take_right(&source, SIDE_WIDTH);
    box_take_right(&source, DIALOG_PADDING);

    ui_scope(ui, "tile dialog image", 0);
    tile_block_fit(&dialog->block);
    steer_image(bench, source);
    pick_block(bench, source);
    ui_scope(ui, "tile dialog", 0);
    settings_column(bench);
    const bool fits = tile_block_fit(&dialog->block);
    if (memcmp(block, &dialog->previewed, sizeof *block) != 0) {
        paint_preview(dialog, fits);
    }
    sketch_text(&ui->sketch, ui_row(ui, ROW_HEIGHT + 4), ALIGN_LEFT, "Preview", TEXT_SIZE, COLOR_TEXT);
    const box preview = {ui->column.x, ui->column.y, SIDE_WIDTH, fmaxf(source.y + source.height - ui->column.y, 0)};
    show_scene(bench, 0, TSZ_KIND_SPRITE, source, dialog->camera);
    show_scene(
        bench, 1, TSZ_KIND_TILEMAP, preview,
        framing(preview, preview_cells(block, 0) * block->tile_size[0], preview_cells(block, 1) * block->tile_size[1]));
    bench->inset.scene = dialog->scene;
    bench->inset.marks_below = ui->sketch.count;
    bench->busy |= block->layout != TSZ_TILE_LAYOUT_1X1 && block->frames > 1;
    sketch_block(bench, source, fits);
    button_row(bench, buttons, fits);
}
