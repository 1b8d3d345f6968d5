#include "viewer/workbench/picker.h"

#include <json.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "viewer/options.h"
#include "viewer/paths.h"
#include "viewer/queries.h"
#include "viewer/workbench/browser.h"
#include "viewer/workbench/thumbnail.h"

enum {
    PICKER_WIDTH = 660,
    PICKER_HEIGHT = 470,
    CARD_WIDTH = 100,
    CARD_HEIGHT = 96,
    PICTURE_SIDE = 64,
    SWATCH_SIDE = 16,
    SEARCH_WIDTH = 220,
};

typedef struct resource_kind {
    uint32_t kind;
    const char *noun;
    const char *title;
    const char *icon;
    const char *endings; // Null if it is not read from a file of its own.
} resource_kind;

static const resource_kind kinds[] = {
    {TSZ_KIND_IMAGE, "image", "Pick an image", "▣", IMAGE_ENDINGS},
    {TSZ_KIND_SHAPE_DESIGN, "design", "Pick a design", "◆", ".json"},
    {TSZ_KIND_MESH, "mesh", "Pick a mesh", "△", ".glb .gltf"},
    {TSZ_KIND_SHADER, "shader", "Pick a shader", "ƒ", ".glsl"},
    {TSZ_KIND_BEAM_MATERIAL, "material", "Pick a material", "≈", NULL},
    {TSZ_KIND_TILESET, "tileset", "Pick a tileset", "▦", NULL},
    {0, "resource", "Pick a resource", "?", NULL},
};

typedef struct card {
    char label[ENTRY_SIZE];
    char group[ENTRY_SIZE];
    tsz_handle handle;
    char *path; // Of a file that the scene lacks. With neither this nor a handle, the card is for none.
    uint8_t *picture;
    int side; // Of the picture, and 0 until one has been tried.
} card;

typedef struct picker {
    const resource_kind *kind;
    uint32_t widget;
    card *cards;
    size_t count, capacity;
    size_t marked; // The card that Enter takes.
    bool follows_mark;
    panel list;
    char search[ENTRY_SIZE];
} picker;

static const resource_kind *find_kind(uint32_t kind)
{
    const resource_kind *found = kinds;
    while (found->kind && found->kind != kind) {
        found++;
    }
    return found;
}

static const char *file_of(tsz_scene *scene, tsz_handle handle)
{
    const char *path = "";
    tsz_object_get_file(scene, handle, &path);
    return path;
}

static void label_resource(tsz_scene *scene, tsz_handle handle, char label[ENTRY_SIZE])
{
    if (!handle || *name_of(scene, handle)) {
        snprintf(label, ENTRY_SIZE, "%s", handle ? name_of(scene, handle) : "none");
    } else if (*file_of(scene, handle)) {
        file_stem(file_of(scene, handle), label, ENTRY_SIZE);
    } else {
        uint32_t place;
        tsz_handle *handles = list_objects(scene, kind_of(scene, handle), &place);
        while (place && handles[place - 1] != handle) {
            place--;
        }
        free(handles);
        snprintf(label, ENTRY_SIZE, "%s %u", find_kind(kind_of(scene, handle))->noun, (unsigned)place);
    }
}

// ---- Files ----

static tsz_handle find_file(tsz_scene *scene, uint32_t kind, const char *path)
{
    uint32_t count;
    tsz_handle found = 0;
    tsz_handle *handles = list_objects(scene, kind, &count);
    for (uint32_t i = 0; i < count && !found; i++) {
        found = strcmp(file_of(scene, handles[i]), path) == 0 ? handles[i] : 0;
    }
    free(handles);
    return found;
}

static tsz_handle load_file(tsz_scene *scene, uint32_t kind, const char *path, const tsz_load_options *options)
{
    tsz_handle handle = 0;
    tsz_status status;
    if (kind == TSZ_KIND_IMAGE) {
        status = tsz_image_load(scene, path, options, &handle);
    } else if (kind == TSZ_KIND_MESH) {
        status = tsz_mesh_load(scene, path, options, &handle);
    } else if (kind == TSZ_KIND_SHAPE_DESIGN) {
        status = tsz_shape_design_load(scene, path, options, &handle);
    } else {
        json_object *keys = json_object_new_object();
        json_object_object_add(keys, "file", json_object_new_string(path));
        status = tsz_scene_add_json(scene, kind, json_object_to_json_string(keys), options, &handle);
        json_object_put(keys);
    }
    return status == TSZ_OK ? handle : 0;
}

tsz_handle resource_of_file(workbench *bench, uint32_t kind, const char *path)
{
    const tsz_load_options options = document_load_options(&bench->document);
    const tsz_handle known = find_file(bench->scene, kind, path);
    return known ? known : load_file(bench->scene, kind, path, &options);
}

// ---- Opening and choosing ----

static card *add_card(picker *picker, const char *group)
{
    picker->cards = grow(picker->cards, &picker->capacity, picker->count + 1, sizeof *picker->cards);
    card *added = &picker->cards[picker->count++];
    *added = (card){0};
    snprintf(added->group, sizeof added->group, "%s", group);
    return added;
}

static void add_folder(tsz_scene *scene, picker *picker, const char *folder, const char *group)
{
    listing files;
    listing_read(&files, folder, picker->kind->endings);
    for (size_t i = 0; i < files.count; i++) {
        char path[PATH_SIZE];
        if (!files.entries[i].is_folder && path_join(folder, files.entries[i].name, path) &&
            !find_file(scene, picker->kind->kind, path)) {
            card *card = add_card(picker, group);
            card->path = copy_text(path);
            file_stem(path, card->label, sizeof card->label);
        }
    }
    listing_free(&files);
}

static void add_shipped(tsz_scene *scene, picker *picker)
{
    char assets[PATH_SIZE];
    shipped_path("assets/", assets);
    listing folders;
    listing_read(&folders, assets, "");
    for (size_t i = 0; i < folders.count; i++) {
        char folder[PATH_SIZE];
        char group[ENTRY_SIZE];
        snprintf(group, sizeof group, "Examples: %s", folders.entries[i].name);
        if (folder_join(assets, folders.entries[i].name, folder)) {
            add_folder(scene, picker, folder, group);
        }
    }
    listing_free(&folders);
}

static void open_picker(workbench *bench, uint32_t widget, uint32_t kind, tsz_handle current, bool offers_none)
{
    picker_close(bench);
    picker *picker = bench->picker = allocate(1, sizeof *picker);
    *picker = (struct picker){.kind = find_kind(kind), .widget = widget, .follows_mark = true};
    uint32_t count;
    tsz_handle *handles = list_objects(bench->scene, kind, &count);
    for (uint32_t i = !offers_none; i <= count; i++) {
        card *card = add_card(picker, "In this scene");
        card->handle = i ? handles[i - 1] : 0;
        label_resource(bench->scene, card->handle, card->label);
        picker->marked = card->handle == current ? picker->count - 1 : picker->marked;
    }
    free(handles);
    // Most JSON files are no designs, so those are not looked for beside the scene.
    if (picker->kind->endings && kind != TSZ_KIND_SHAPE_DESIGN) {
        char folder[PATH_SIZE];
        document_folder(&bench->document, folder);
        add_folder(bench->scene, picker, folder, "In its folder");
    }
    if (picker->kind->endings) {
        add_shipped(bench->scene, picker);
    }
}

void picker_close(workbench *bench)
{
    picker *picker = bench->picker;
    if (picker) {
        for (size_t i = 0; i < picker->count; i++) {
            free(picker->cards[i].path);
            free(picker->cards[i].picture);
        }
        free(picker->cards);
        free(picker);
        bench->picker = NULL;
    }
}

const char *picker_title(const workbench *bench)
{
    return bench->picker->kind->title;
}

// The widget takes the choice in the next step.
static void choose(workbench *bench, tsz_handle handle)
{
    bench->picked.widget = bench->picker->widget;
    bench->picked.handle = handle;
    picker_close(bench);
}

static const char *choose_file(workbench *bench, const char *path)
{
    const tsz_handle handle = resource_of_file(bench, bench->picker->kind->kind, path);
    if (!handle) {
        return tsz_scene_get_error(bench->scene);
    }
    choose(bench, handle);
    return NULL;
}

static void choose_card(workbench *bench, const card *card)
{
    if (!card->path) {
        choose(bench, card->handle);
    } else if (choose_file(bench, card->path)) {
        session_notify(bench, "%s", tsz_scene_get_error(bench->scene));
        picker_close(bench);
    }
}

// ---- The dialog ----

static bool contains(const char *text, const char *part)
{
    while (*text && strncasecmp(text, part, strlen(part)) != 0) {
        text++;
    }
    return *text || !*part;
}

static bool is_shown(const picker *picker, size_t index)
{
    return contains(picker->cards[index].label, picker->search);
}

static void make_picture(workbench *bench, card *card, int side)
{
    const tsz_load_options unwatched = options_for_load();
    const tsz_handle loaded =
        card->path ? load_file(bench->scene, bench->picker->kind->kind, card->path, &unwatched) : 0;
    card->picture = loaded || card->handle ? thumbnail_make(bench->scene, loaded ? loaded : card->handle, side) : NULL;
    card->side = side;
    if (loaded) {
        tsz_object_destroy(bench->scene, loaded);
    }
}

// Pictures take time, so a step makes one at most. Returns whether the card was clicked.
static bool card_step(workbench *bench, card *card, box area, bool marked, bool *made_picture)
{
    ui *ui = &bench->ui;
    const int side = (int)fminf(PICTURE_SIDE * ui->sketch.scale, MAX_SPRITE_SIDE);
    if (!card->side && !*made_picture && !input_is_waiting(ui->input)) {
        make_picture(bench, card, side);
        *made_picture = true;
    }
    bench->busy |= !card->side;
    const char *path = card->path ? card->path : card->handle ? file_of(bench->scene, card->handle) : "";
    const bool clicked = ui_button(ui, area, "", marked ? BUTTON_CHOSEN : BUTTON_FLAT, *path ? file_name(path) : NULL);
    const point middle = {area.x + area.width / 2, area.y + 7 + PICTURE_SIDE / 2.0f};
    sketch_fill(&ui->sketch, box_around(middle, PICTURE_SIDE / 2.0f + 2), 4, COLOR_PICTURE_GROUND);
    if (card->picture) {
        const uint32_t whole[4] = {0, 0, (uint32_t)card->side, (uint32_t)card->side};
        const box corner = box_around(middle, (float)side / ui->sketch.scale / 2);
        sketch_sprite(&ui->sketch, (point){corner.x, corner.y},
                      atlas_thumbnail(bench->atlas, card->picture, whole[2], whole, side), COLOR_WHITE);
    } else if (card->side) {
        sketch_text(&ui->sketch, box_around(middle, PICTURE_SIDE / 2.0f), ALIGN_CENTER,
                    card->handle || card->path ? bench->picker->kind->icon : "∅", 2 * TEXT_SIZE, COLOR_LABEL);
    }
    sketch_text(&ui->sketch, box_inset(box_take_bottom(&area, ROW_HEIGHT), 3, 0), ALIGN_CENTER, card->label,
                SMALL_TEXT_SIZE, marked ? COLOR_ACCENT : COLOR_TEXT);
    return clicked;
}

// Returns the card that was clicked, or null.
static const card *card_grid(workbench *bench, picker *picker, box area)
{
    ui *ui = &bench->ui;
    const card *clicked = NULL;
    const char *group = "";
    bool made_picture = false;
    box row = {0};
    sketch_fill(&ui->sketch, area, WIDGET_RADIUS, COLOR_INK);
    ui_scroll_begin(ui, &picker->list, area);
    const uint32_t columns = (uint32_t)fmaxf(ui->column.width / CARD_WIDTH, 1);
    for (uint32_t i = 0, column = 0; i < picker->count; i++) {
        card *card = &picker->cards[i];
        if (!is_shown(picker, i)) {
            continue;
        }
        if (strcmp(group, card->group) != 0) {
            group = card->group;
            sketch_text(&ui->sketch, ui_row(ui, ROW_HEIGHT), ALIGN_LEFT, group, TEXT_SIZE, COLOR_LABEL);
            column = 0;
        }
        row = column == 0 ? ui_row(ui, CARD_HEIGHT) : row;
        if (i == picker->marked && picker->follows_mark) {
            ui_scroll_to(&picker->list, row.y - picker->list.top - PADDING - ROW_HEIGHT - ROW_GAP,
                         CARD_HEIGHT + ROW_HEIGHT, area.height - 2 * PADDING);
        }
        ui_scope(ui, "card", i);
        if (box_overlap(row, area).height > 0 &&
            card_step(bench, card, ui_split(row, column, columns), i == picker->marked, &made_picture)) {
            clicked = card;
        }
        column = (column + 1) % columns;
    }
    if (!*group) {
        sketch_text(&ui->sketch, area, ALIGN_CENTER, "Nothing has that name.", TEXT_SIZE, COLOR_FAINT);
    }
    picker->follows_mark = false;
    ui_scroll_end(ui, &picker->list);
    return clicked;
}

// Marks the first card that is shown, going from `first` by `step`.
static void mark_next(picker *picker, size_t first, int step)
{
    for (size_t i = first; i < picker->count; i += (size_t)step) {
        if (is_shown(picker, i)) {
            picker->marked = i;
            picker->follows_mark = true;
            return;
        }
    }
}

static void search_row(ui *ui, picker *picker, box row)
{
    const box field = box_take_right(&row, fminf(SEARCH_WIDTH, row.width / 2));
    sketch_text(&ui->sketch, row, ALIGN_LEFT, picker->kind->title, TITLE_TEXT_SIZE, COLOR_TEXT);
    ui_scope(ui, "search", 0);
    if (ui_prompt(ui, field, picker->search, sizeof picker->search)) {
        mark_next(picker, 0, 1);
    }
    if (!*picker->search) {
        sketch_text(&ui->sketch, box_inset(field, 9, 0), ALIGN_LEFT, "Type to search", TEXT_SIZE, COLOR_FAINT);
    }
    const int step = (ui->input->key == GLFW_KEY_DOWN) - (ui->input->key == GLFW_KEY_UP);
    if (step) {
        mark_next(picker, picker->marked + (size_t)step, step);
    }
}

void picker_step(workbench *bench)
{
    ui *ui = &bench->ui;
    picker *picker = bench->picker;
    box inside = ui_dialog(ui, PICKER_WIDTH, PICKER_HEIGHT);
    box buttons = box_take_bottom(&inside, DIALOG_BUTTON_HEIGHT);
    search_row(ui, picker, box_take_top(&inside, ROW_HEIGHT + 4));
    const card *chosen = card_grid(bench, picker, box_inset(inside, 0, PADDING));
    if (input_is_enter(ui->input) && picker->marked < picker->count && is_shown(picker, picker->marked)) {
        chosen = &picker->cards[picker->marked];
    }
    ui_scope(ui, "picker", 0);
    const bool browses =
        picker->kind->endings && (ui_button(ui, box_take_left(&buttons, 124), "From a file…", BUTTON_PLAIN, "Ctrl+O") ||
                                  (ui->input->key == GLFW_KEY_O && ui->input->modifiers & GLFW_MOD_CONTROL));
    if (ui_button(ui, box_take_right(&buttons, DIALOG_BUTTON_WIDTH), "Cancel", BUTTON_PLAIN, NULL) ||
        ui->input->key == GLFW_KEY_ESCAPE) {
        picker_close(bench);
    } else if (chosen) {
        choose_card(bench, chosen);
    } else if (browses) {
        browser_open(bench, &(browser_task){"Pick a file", "Pick", picker->kind->endings, false, choose_file}, NULL);
    }
}

// ---- The widgets ----

static bool take_choice(workbench *bench, uint32_t widget, tsz_handle *handle)
{
    const bool taken = bench->picked.widget == widget;
    *handle = taken ? bench->picked.handle : *handle;
    return taken;
}

// A design is known by its top layer.
static void sketch_swatch(workbench *bench, box area, uint32_t kind, tsz_handle handle)
{
    sketch *sketch = &bench->ui.sketch;
    tsz_shape_layer layer = {.struct_size = sizeof layer};
    uint32_t count, width, height;
    const uint8_t *rgba;
    if (handle && kind == TSZ_KIND_SHAPE_DESIGN) {
        tsz_shape_design_get_layers(bench->scene, handle, &layer, 1, &count);
        sketch_fill(sketch, area, 2, color_of_floats(layer.fill));
    } else if (!handle || kind != TSZ_KIND_IMAGE) {
        sketch_text(sketch, area, ALIGN_CENTER, find_kind(kind)->icon, TEXT_SIZE, handle ? COLOR_LABEL : COLOR_FAINT);
    }
    const tsz_image image = kind == TSZ_KIND_IMAGE ? handle : layer.image;
    if (image && tsz_image_get_pixels(bench->scene, image, &width, &height, &rgba) == TSZ_OK) {
        const uint32_t side = width < height ? width : height;
        const uint32_t part[4] = {0, 0, side, side};
        sketch_sprite(sketch, (point){area.x, area.y},
                      atlas_thumbnail(bench->atlas, rgba, width, part, (int)(area.width * sketch->scale)), COLOR_WHITE);
    }
}

bool picker_field(workbench *bench, box area, uint32_t kind, tsz_handle *handle)
{
    ui *ui = &bench->ui;
    const tsz_handle before = *handle;
    if (ui_button(ui, area, "", BUTTON_PLAIN, before ? file_name(file_of(bench->scene, before)) : NULL)) {
        open_picker(bench, ui->next_id, kind, before, true);
    }
    take_choice(bench, ui->next_id, handle);
    char label[ENTRY_SIZE];
    label_resource(bench->scene, *handle, label);
    const box left = box_take_left(&area, ROW_HEIGHT + 2);
    sketch_swatch(bench, box_around((point){left.x + 11, left.y + left.height / 2}, SWATCH_SIDE / 2.0f), kind, *handle);
    sketch_text(&ui->sketch, box_take_right(&area, 18), ALIGN_CENTER, "▾", TEXT_SIZE, COLOR_LABEL);
    sketch_text(&ui->sketch, area, ALIGN_LEFT, label, TEXT_SIZE, *handle ? COLOR_TEXT : COLOR_FAINT);
    return *handle != before;
}

bool picker_button(workbench *bench, box area, const char *text, uint32_t kind, tsz_handle *handle)
{
    ui *ui = &bench->ui;
    if (ui_button(ui, area, text, BUTTON_PLAIN, NULL)) {
        open_picker(bench, ui->next_id, kind, *handle, false);
    }
    return take_choice(bench, ui->next_id, handle);
}
