// Feeds an input to a reader. After a line of "@@@" comes a second file, which any unknown reference gets.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

#include "fuzz/targets.h"
#include "support/check.h"

enum { MEMORY_LIMIT = 48 << 20 };

typedef struct piece {
    const char *name;
    const void *data;
    size_t size;
} piece;

static piece fixtures[] = {{.name = "everything.json"},     {.name = "design.json"}, {.name = "stage.csv"},
                           {.name = "grass.png"},           {.name = "thicket.png"}, {.name = "water.png"},
                           {.name = "../../fuzz/sheet.png"}};
enum { FIXTURES = sizeof fixtures / sizeof fixtures[0] };

// Any other image is one large enough for a sheet of RPG Maker's with small tiles.
static tsz_status serve(void *user, const char *path, const void **data, uint64_t *size)
{
    const piece *input = user;
    const piece *found = strstr(path, ".png") ? &fixtures[FIXTURES - 1] : NULL;
    for (size_t i = 0; i < FIXTURES; i++) {
        found = strcmp(path, fixtures[i].name) == 0 ? &fixtures[i] : found;
    }
    if (input && (!found || strcmp(path, input[0].name) == 0)) {
        found = strcmp(path, input[0].name) == 0 ? &input[0] : &input[1];
    }
    if (!found || !found->data) {
        return TSZ_NOT_FOUND;
    }
    *data = found->data;
    *size = found->size;
    return TSZ_OK;
}

tsz_load_options fuzz_options(void)
{
    for (size_t i = 0; i < FIXTURES && !fixtures[i].data; i++) {
        char path[64];
        snprintf(path, sizeof path, "tests/project/version_1/%s", fixtures[i].name);
        fixtures[i].data = read_whole_file(source_path(path), &fixtures[i].size);
    }
    return (tsz_load_options){.struct_size = sizeof(tsz_load_options), .read = serve};
}

tsz_scene *fuzz_scene(void)
{
    tsz_scene *scene;
    if (tsz_scene_create(&(tsz_scene_desc){sizeof(tsz_scene_desc), .memory_limit = MEMORY_LIMIT}, &scene) != TSZ_OK) {
        abort();
    }
    return scene;
}

void fuzz_check_save(tsz_scene *scene, const tsz_load_options *options)
{
    const char *text;
    if (tsz_scene_get_text(scene, "saved.json", &text) != TSZ_OK) {
        return;
    }
    tsz_scene *again = fuzz_scene();
    tsz_load_options from_text = *options;
    from_text.data = text;
    from_text.size = strlen(text);
    tsz_status status = tsz_scene_load(again, "saved.json", &from_text, NULL);
    if (status != TSZ_OK && status != TSZ_OUT_OF_MEMORY && status != TSZ_OVER_LIMIT) {
        fprintf(stderr, "%.4000s\nThis save does not load: %s\n", text, tsz_scene_get_error(again));
        abort();
    }
    tsz_scene_destroy(again);
}

static void fuzz_reader(const char *name, const uint8_t *data, size_t size, scene_visitor visit)
{
    static const char separator[] = "\n@@@\n";
    const size_t gap = sizeof separator - 1;
    piece input[2] = {{name, size > 0 ? (const void *)data : "", size}, {0}};
    for (size_t at = 0; at + gap <= size && !input[1].data; at++) {
        if (data[at] == '\n' && memcmp(data + at, separator, gap) == 0) {
            input[0].size = at;
            input[1] = (piece){"", data + at + gap, size - at - gap};
        }
    }
    tsz_scene *scene = fuzz_scene();
    tsz_load_options options = fuzz_options();
    tsz_handle made;
    uint32_t count = 1;
    options.user = input;
    options.flags = size % 2 ? TSZ_LOAD_MARK_MISSING_ART : 0;
    const bool is_mesh = strstr(name, ".gltf") != NULL;
    if ((is_mesh                ? tsz_mesh_load
         : strstr(name, ".png") ? tsz_image_load
                                : tsz_scene_load)(scene, name, &options, &made) == TSZ_OK) {
        if (is_mesh) { // a change takes the save through the writer of GLB files
            tsz_object_set_name(scene, made, "mesh");
            tsz_object_set_value(scene, made, "parts[0].double_sided", &(double){1}, 1);
        }
        tsz_camera camera;
        tsz_camera_init(&camera, sizeof camera);
        tsz_scene_fit_camera(scene, 64, 64, &camera);
        fuzz_check_save(scene, &options);
        if (visit) {
            visit(scene);
        }
    } else if (!*tsz_scene_get_error(scene) || tsz_scene_list(scene, TSZ_KIND_ANY_ITEM, NULL, 0, &count) ||
               count != 0) {
        abort();
    }
    tsz_scene_destroy(scene);
}

// A zip's checksums would stop nearly every change, so here the input is a workbook's parts, with a NUL between them.
static void fuzz_workbook_parts(const uint8_t *data, size_t size, scene_visitor visit)
{
    static const char *const parts[] = {"sheet", "strings",         "styles",     "theme",
                                        "book",  "_rels/book.rels", "_rels/.rels"};
    zipFile archive = zipOpen(scratch_path("parts.xlsx"), APPEND_STATUS_CREATE);
    for (size_t i = 0, at = 0; i < sizeof parts / sizeof parts[0] && at < size; i++) {
        const size_t length = strnlen((const char *)data + at, size - at);
        zipOpenNewFileInZip(archive, parts[i], NULL, NULL, 0, NULL, 0, NULL, 0, 0);
        zipWriteInFileInZip(archive, data + at, (unsigned)length);
        zipCloseFileInZip(archive);
        at += length + 1;
    }
    zipClose(archive, NULL);
    char *packed = read_whole_file(scratch_path("parts.xlsx"), &size);
    fuzz_reader("input.xlsx", (const uint8_t *)packed, size, visit);
    free(packed);
}

void fuzz_one(const char *target, const uint8_t *data, size_t size, scene_visitor visit)
{
    static const char *const names[][2] = {{"scene", "input.json"},     {"tmx", "input.tmx"},   {"tmj", "input.tmj"},
                                           {"rpgmaker", "Map001.json"}, {"csv", "input.csv"},   {"xlsx", "input.xlsx"},
                                           {"svg", "input.svg"},        {"image", "input.png"}, {"ldtk", "input.ldtk"},
                                           {"world", "input.world"},    {"gltf", "input.gltf"}};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        if (strcmp(target, names[i][0]) == 0) {
            fuzz_reader(names[i][1], data, size, visit);
            return;
        }
    }
    (strcmp(target, "xlsx_parts") == 0 ? fuzz_workbook_parts : fuzz_api)(data, size, visit);
}
