#include "import/maps.h"

#include "common/picture.h"

enum { MOST_PROPERTIES = 64 };

int open_scene(void **state)
{
    *state = new_scene();
    return 0;
}

int close_scene(void **state)
{
    tsz_scene_destroy(*state);
    return 0;
}

void write_picture(const char *name, int width, int height)
{
    uint8_t *rgba = malloc(4 * (size_t)width * (size_t)height);
    assert_non_null(rgba);
    for (int i = 0; i < width * height; i++) {
        memcpy(&rgba[4 * (size_t)i], (uint8_t[]){(uint8_t)(i % width), (uint8_t)(i / width), 0, 255}, 4);
    }
    assert_true(picture_write(write_text(name, ""), width, height, rgba));
    free(rgba);
}

const char *write_text(const char *name, const char *text)
{
    return write_scratch_file(name, text, strlen(text));
}

void copy_samples(void)
{
    static const char *const names[] = {
        "castle.tmx", "castle.tmj",       "old.json",          "parts/props.tsx",       "parts/chest.tx",
        "scene.json", "parts/key.json",   "stage.csv",         "game/data/Map001.json", "game/data/Tilesets.json",
        "caves.ldtk", "parts/Hall.ldtkl", "parts/rooms.world", "parts/room_1_-2.tmx",   "parts/game.tiled-project",
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char path[256];
        snprintf(path, sizeof path, "tests/import/samples/%s", names[i]);
        char *text = read_whole_file(source_path(path), NULL);
        write_text(names[i], text);
        free(text);
    }
    write_picture("sheet.png", 64, 48);
    write_picture("parts/chest.png", 12, 20);
    write_picture("game/img/tilesets/Water.png", 64, 48);
    write_picture("game/img/tilesets/Ground.png", 64, 48);
    write_picture("game/img/tilesets/Things.png", 64, 8);
    write_picture("game/img/parallaxes/!Sky.png", 8, 8);
}

char formatted[TEXT_CAPACITY];

tsz_status load_formatted(tsz_scene *scene, tsz_tilemap *map, const char *name, int length)
{
    assert_in_range(length, 0, TEXT_CAPACITY - 1);
    return tsz_scene_load(scene, write_text(name, formatted), NULL, map);
}

tsz_tilemap load_scratch(tsz_scene *scene, const char *name)
{
    tsz_tilemap map = 0;
    assert_ok(scene, tsz_scene_load(scene, scratch_path(name), NULL, &map));
    return map;
}

tsz_tilemap_desc desc_of(tsz_scene *scene, tsz_tilemap map)
{
    tsz_tilemap_desc desc = {.struct_size = sizeof desc};
    assert_ok(scene, tsz_tilemap_get_desc(scene, map, &desc));
    return desc;
}

tsz_tilemap find_map(tsz_scene *scene, const char *name)
{
    tsz_tilemap map = 0;
    assert_ok(scene, tsz_scene_find(scene, TSZ_KIND_TILEMAP, name, &map));
    return map;
}

void assert_position(tsz_scene *scene, tsz_item item, double x, double y)
{
    tsz_placement placement = {.struct_size = sizeof placement};
    assert_ok(scene, tsz_item_get_placement(scene, item, &placement));
    assert_near(placement.position[0], x, 0);
    assert_near(placement.position[1], y, 0);
}

tsz_cell cell_of(tsz_scene *scene, tsz_tilemap map, uint32_t layer, int32_t column, int32_t row)
{
    tsz_cell cell = 0;
    assert_ok(scene, tsz_tilemap_get_cell(scene, map, layer, column, row, &cell));
    return cell;
}

uint32_t find_layer(tsz_scene *scene, tsz_tilemap map, const char *name)
{
    uint32_t index = 0;
    assert_ok(scene, tsz_tilemap_find_layer(scene, map, name, &index));
    return index;
}

tsz_tilemap_layer layer_of(tsz_scene *scene, tsz_tilemap map, const char *name)
{
    tsz_tilemap_layer layer = {.struct_size = sizeof layer};
    assert_ok(scene, tsz_tilemap_get_layer(scene, map, find_layer(scene, map, name), &layer));
    return layer;
}

tsz_tile tile_of(tsz_scene *scene, tsz_tilemap map, uint32_t number)
{
    tsz_tile tile = {.struct_size = sizeof tile};
    assert_ok(scene, tsz_tileset_get_tile(scene, desc_of(scene, map).tileset, number, &tile));
    return tile;
}

uint32_t find_object(tsz_scene *scene, tsz_handle holder, const char *name)
{
    uint32_t index = 0;
    assert_ok(scene, tsz_map_object_find(scene, holder, name, &index));
    return index;
}

tsz_map_object object_of(tsz_scene *scene, tsz_handle holder, const char *name)
{
    tsz_map_object object = {.struct_size = sizeof object};
    assert_ok(scene, tsz_map_object_get(scene, holder, find_object(scene, holder, name), &object));
    return object;
}

tsz_map_property property_of(tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index, const char *name)
{
    tsz_map_property property = {.struct_size = sizeof property};
    assert_ok(scene, tsz_map_property_get(scene, holder, part, index, name, &property));
    return property;
}

const char *terrain_text(tsz_scene *scene, tsz_tilemap map)
{
    static char text[TEXT_CAPACITY];
    tsz_tilemap_desc desc = desc_of(scene, map);
    FILE *out = fmemopen(text, sizeof text, "w");
    for (uint32_t i = 0; i < desc.size[0] * desc.size[1]; i++) {
        uint32_t terrain = 0;
        const char *name = "-";
        assert_ok(scene, tsz_tilemap_get_terrain(scene, map, desc.first_cell[0] + (int32_t)(i % desc.size[0]),
                                                 desc.first_cell[1] + (int32_t)(i / desc.size[0]), &terrain));
        assert_ok(scene, terrain ? tsz_tileset_get_terrain_name(scene, desc.tileset, terrain, &name) : TSZ_OK);
        fprintf(out, "%s%s", i == 0 ? "" : i % desc.size[0] ? " " : "|", name);
    }
    fclose(out);
    return text;
}

static uint32_t count_of(tsz_scene *scene, tsz_handle holder, uint32_t part)
{
    uint32_t count = 0;
    assert_ok(scene, holder ? tsz_map_part_get_count(scene, holder, part, &count) : TSZ_OK);
    return count;
}

static void print_words(FILE *out, const void *start, const void *end)
{
    for (const char *at = start; at < (const char *)end; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, at, sizeof word);
        fprintf(out, " %x", word == 0x80000000u ? 0 : word); // a float's zero has no sign in a file
    }
}

static uint32_t image_sum(tsz_scene *scene, tsz_image image)
{
    uint32_t width = 0;
    uint32_t height = 0;
    const uint8_t *rgba = NULL;
    assert_ok(scene, image ? tsz_image_get_pixels(scene, image, &width, &height, &rgba) : TSZ_OK);
    uint32_t sum = width;
    for (size_t i = 0; i < 4 * (size_t)width * height; i += 7) {
        sum = sum * 31 + rgba[i];
    }
    return sum;
}

static void print_properties(FILE *out, tsz_scene *scene, tsz_handle holder, uint32_t part, uint32_t index)
{
    const char *names[MOST_PROPERTIES];
    uint32_t count = 0;
    assert_ok(scene, tsz_map_property_list(scene, holder, part, index, names, MOST_PROPERTIES, &count));
    for (uint32_t i = 0; i < count && i < MOST_PROPERTIES; i++) {
        tsz_map_property property = property_of(scene, holder, part, index, names[i]);
        fprintf(out, " %s=%u,%.17g,%s", names[i], property.type, property.number, property.text);
    }
    fputc('\n', out);
}

static void print_objects(FILE *out, tsz_scene *scene, tsz_handle holder, uint32_t parent)
{
    for (uint32_t i = 0, count = count_of(scene, holder, TSZ_MAP_PART_OBJECT); i < count; i++) {
        tsz_map_object object = {.struct_size = sizeof object};
        assert_ok(scene, tsz_map_object_get(scene, holder, i, &object));
        if (object.parent == parent) {
            fprintf(out, "  object %s,%s,%s", object.name, object.class_name, object.text);
            print_words(out, &object.type, &object.reserved);
            print_words(out, object.points, object.point_count ? object.points + 2 * (size_t)object.point_count : NULL);
            print_properties(out, scene, holder, TSZ_MAP_PART_OBJECT, i);
        }
    }
}

static void print_tile(FILE *out, tsz_scene *scene, tsz_tilemap map, uint32_t number)
{
    tsz_tile tile = tile_of(scene, map, number);
    fprintf(out, "tile %u %s", number, tile.key);
    tile.image = image_sum(scene, tile.image);
    print_words(out, &tile.layout, &tile.sheet_columns + 1);
    for (uint32_t i = 0; i < tile.frame_count; i++) {
        tsz_tile_frame frame = tile.frames[i];
        frame.image = image_sum(scene, frame.image);
        print_words(out, &frame, &frame + 1);
    }
    print_words(out, tile.joins, tile.join_count ? tile.joins + tile.join_count : NULL);
    print_words(out, tile.sheet, tile.sheet_count ? tile.sheet + tile.sheet_count : NULL);
    print_properties(out, scene, map, TSZ_MAP_PART_TILE, number);
}

static void print_tileset(FILE *out, tsz_scene *scene, tsz_tilemap map, tsz_tileset tileset)
{
    tsz_tileset_desc desc = {.struct_size = sizeof desc};
    assert_ok(scene, tsz_tileset_get_desc(scene, tileset, &desc));
    fprintf(out, "tileset %u %u", desc.tile_size[0], desc.tile_size[1]);
    print_properties(out, scene, tileset, TSZ_MAP_PART_WHOLE, 0);
    for (uint32_t number = 1; number <= count_of(scene, tileset, TSZ_MAP_PART_TILE); number++) {
        print_tile(out, scene, map, number);
        print_objects(out, scene, tileset, number);
    }
    for (uint32_t number = 1; number <= count_of(scene, tileset, TSZ_MAP_PART_TERRAIN); number++) {
        const char *name = "";
        assert_ok(scene, tsz_tileset_get_terrain_name(scene, tileset, number, &name));
        fprintf(out, "terrain %s", name);
        print_properties(out, scene, tileset, TSZ_MAP_PART_TERRAIN, number);
    }
}

static void print_layer(FILE *out, tsz_scene *scene, tsz_tilemap map, uint32_t index)
{
    tsz_tilemap_desc desc = desc_of(scene, map);
    tsz_tilemap_layer layer = {.struct_size = sizeof layer};
    assert_ok(scene, tsz_tilemap_get_layer(scene, map, index, &layer));
    fprintf(out, "layer %s", layer.name);
    layer.image = image_sum(scene, layer.image);
    print_words(out, &layer.type, &layer.sort_objects + 1);
    print_properties(out, scene, map, TSZ_MAP_PART_LAYER, index);
    bool has_cells = layer.type == TSZ_TILEMAP_LAYER_TILES || layer.type == TSZ_TILEMAP_LAYER_NUMBERS;
    for (uint32_t i = 0; has_cells && i < desc.size[0] * desc.size[1]; i++) {
        fprintf(out, "%x%c",
                cell_of(scene, map, index, desc.first_cell[0] + (int32_t)(i % desc.size[0]),
                        desc.first_cell[1] + (int32_t)(i / desc.size[0])),
                (i + 1) % desc.size[0] ? ' ' : '\n');
    }
    print_objects(out, scene, map, index);
}

char *describe_map(tsz_scene *scene, tsz_tilemap map)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    tsz_tilemap_desc desc = desc_of(scene, map);
    print_words(out, desc.size, &desc + 1);
    print_properties(out, scene, map, TSZ_MAP_PART_WHOLE, 0);
    for (uint32_t index = 0; index < count_of(scene, map, TSZ_MAP_PART_LAYER); index++) {
        print_layer(out, scene, map, index);
    }
    if (desc.tileset) {
        print_tileset(out, scene, map, desc.tileset);
    }
    fclose(out);
    return text;
}

const char *warnings_of(tsz_scene *scene)
{
    const char *text = "";
    assert_ok(scene, tsz_scene_get_warnings(scene, &text));
    return text;
}

void save_cleanly(tsz_scene *scene, const char *name)
{
    assert_ok(scene, tsz_scene_save(scene, scratch_path(name)));
    assert_string_equal(warnings_of(scene), "");
}
