// Tiled's files, as the game sees them.
#include <zlib.h>
#include <zstd.h>

#include "import/maps.h"

#define SHEET "<tileset firstgid='1' name='land' tilewidth='2' tileheight='2'><image source='sheet.png'/></tileset>"
#define MAP(attributes, body) "<map width='2' height='1' tilewidth='8' tileheight='8' " attributes ">\n" body "</map>"
#define LAYER(cells) "\n<layer name='Ground'><data encoding='csv'>" cells "</data></layer>"
#define JSON_MAP(more, layers)                                                                                         \
    "{\"width\":2,\"height\":1,\"tilewidth\":8,\"tileheight\":8," more "\"layers\":[" layers "],\"tilesets\":[{"       \
    "\"firstgid\":1,\"name\":\"land\",\"tilewidth\":2,\"tileheight\":2,\"image\":\"sheet.png\"}]}"

static int prepare_files(void **state)
{
    (void)state;
    copy_samples();
    return 0;
}

static const char *base64(const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static char text[4096];
    size_t length = 0;
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        unsigned pair = (unsigned)bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        text[length++] = digits[pair >> (10 - bit % 8) & 63];
    }
    snprintf(text + length, sizeof text - length, "%.*s", (int)(3 - (length + 3) % 4), "==");
    return text;
}

static const char *encode(const void *cells, size_t size, const char *compression)
{
    uint8_t packed[3000];
    if (strcmp(compression, "zstd") == 0) {
        return base64(packed, ZSTD_compress(packed, sizeof packed, cells, size, 1));
    }
    if (!*compression) {
        return base64(cells, size);
    }
    z_stream stream = {
        .next_in = (void *)cells, .avail_in = (uInt)size, .next_out = packed, .avail_out = sizeof packed};
    deflateInit2(&stream, 9, Z_DEFLATED, strcmp(compression, "gzip") == 0 ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return base64(packed, stream.total_out);
}

static void check_flagged_cells(tsz_scene *scene, tsz_status status, const tsz_tilemap *map)
{
    assert_ok(scene, status);
    assert_int_equal(cell_of(scene, *map, 0, 0, 0), 36);
    assert_int_equal(cell_of(scene, *map, 0, 1, 0), 339 | TSZ_CELL_FLIP_X);
}

// Other readers have left the fourth flag, or the first, in the id.
static void flags_are_taken_out_of_ids_in_every_encoding(void **state)
{
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};
    const uint32_t cells[] = {268435492, 2147483987};
    tsz_scene *scene = *state;
    tsz_tilemap map;
    for (size_t i = 0; i < 4; i++) {
        const char *text = encode(cells, sizeof cells, compressions[i]);
        check_flagged_cells(
            scene,
            try_load(scene, &map, "a.tmx",
                     MAP("", SHEET "<layer><data encoding='base64' compression='%s'>\n %s\n</data></layer>"),
                     compressions[i], text),
            &map);
        check_flagged_cells(scene,
                            try_load(scene, &map, "a.json",
                                     JSON_MAP("", "{\"type\":\"tilelayer\",\"encoding\":\"base64\","
                                                  "\"compression\":\"%s\",\"data\":\"%s\"}"),
                                     compressions[i], text),
                            &map);
    }
    static const char *const texts[] = {
        MAP("", SHEET LAYER("268435492,\r\n2147483987\n")),
        MAP("", SHEET "<layer><data><tile gid='268435492'/> <tile gid='2147483987'/></data></layer>"),
        JSON_MAP("", "{\"data\" : [268435492, 2147483987],\"type\":\"tilelayer\"}"),
        JSON_MAP("", "{\"data\":[268435492.0,-2147483309],\"type\":\"tilelayer\"}"),
    };
    for (size_t i = 0; i < 4; i++) {
        check_flagged_cells(scene, try_load(scene, &map, i < 2 ? "a.xml" : "a.json", "%s", texts[i]), &map);
    }
}

static void a_tile_objects_flip_is_taken_out_of_its_id(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    assert_ok(scene, try_load(scene, &map, "a.tmx",
                              MAP("", SHEET "<objectgroup><object name='o' gid='2147483987'/></objectgroup>")));
    assert_int_equal(object_of(scene, map, "o").cell, 339 | TSZ_CELL_FLIP_X);
    assert_ok(scene,
              try_load(scene, &map, "a.json",
                       JSON_MAP("", "{\"type\":\"objectgroup\",\"objects\":[{\"name\":\"o\",\"gid\":2147483987}]}")));
    assert_int_equal(object_of(scene, map, "o").cell, 339 | TSZ_CELL_FLIP_X);
}

static void two_flags_turn_a_hexagon(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    assert_ok(scene, try_load(scene, &map, "a.tmx",
                              MAP("orientation='hexagonal' hexsidelength='4' staggeraxis='x' staggerindex='even'",
                                  SHEET LAYER("536870913,268435457"))));
    assert_int_equal(desc_of(scene, map).stagger, TSZ_TILEMAP_STAGGER_EVEN_COLUMNS);
    assert_int_equal(cell_of(scene, map, 0, 0, 0), 1 | TSZ_CELL_TURN_60);
    assert_int_equal(cell_of(scene, map, 0, 1, 0), 1 | TSZ_CELL_TURN_120);
}

static void chunks_count_even_outside_their_layers_bounds(void **state)
{
    tsz_scene *scene = *state;
    uint32_t cells[256] = {[0] = 1, [255] = 2};
    tsz_tilemap map;
    assert_ok(scene, try_load(scene, &map, "a.json",
                              JSON_MAP("\"infinite\":true,",
                                       "{\"type\":\"tilelayer\",\"startx\":-7,\"starty\":-3,\"width\":9,\"height\":5,"
                                       "\"encoding\":\"base64\",\"chunks\":["
                                       "{\"x\":-16,\"y\":-16,\"width\":16,\"height\":16,\"data\":\"%s\"}]},"
                                       "{\"type\":\"tilelayer\",\"chunks\":["
                                       "{\"x\":3,\"y\":0,\"width\":2,\"height\":1,\"data\":[0,3]}]},"
                                       "{\"type\":\"objectgroup\",\"objects\":[{\"name\":\"o\",\"x\":-8,\"y\":0}]}"),
                              encode(cells, sizeof cells, "")));
    tsz_tilemap_desc desc = desc_of(scene, map);
    assert_memory_equal(desc.first_cell, ((int32_t[]){-16, -16}), sizeof desc.first_cell);
    assert_memory_equal(desc.size, ((uint32_t[]){21, 17}), sizeof desc.size);
    assert_int_equal(cell_of(scene, map, 0, -16, -16), 1);
    assert_int_equal(cell_of(scene, map, 0, -1, -1), 2);
    assert_int_equal(cell_of(scene, map, 1, 4, 0), 3);
    assert_near(object_of(scene, map, "o").position[0], 15 * 8, 0);
    assert_near(object_of(scene, map, "o").position[1], 16 * 8, 0);
}

static void tmx_and_json_give_the_same_map(void **state)
{
    char *from_xml = describe_map(*state, load_scratch(*state, "castle.tmx"));
    char *from_json = describe_map(*state, load_scratch(*state, "castle.tmj"));
    assert_string_equal(from_xml, from_json);
    free(from_xml);
    free(from_json);
}

static void terrain_is_the_property_or_else_the_class(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map = load_scratch(scene, "castle.tmx");
    assert_string_equal(terrain_text(scene, map), "grass water water|grass deep grass");
    assert_near(property_of(scene, map, TSZ_MAP_PART_TERRAIN, tile_of(scene, map, 1).terrain, "cost").number, 2, 0);
    assert_ok(scene, try_load(scene, &map, "a.tmx",
                              MAP("", "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='sheet.png'/>"
                                      "<tile id='0' type='rug'/></tileset><group><properties><property name='terrain' "
                                      "type='bool' value='false'/></properties>" LAYER("1,1") "</group>")));
    assert_string_equal(terrain_text(scene, map), "- -");
}

static void a_property_makes_an_autotile(void **state)
{
    tsz_scene *scene = *state;
    tsz_tile water = tile_of(scene, load_scratch(scene, "castle.tmx"), 2);
    assert_int_equal(water.layout, TSZ_TILE_LAYOUT_2X3);
    assert_memory_equal(water.at, ((uint32_t[]){8, 0}), sizeof water.at);
    assert_true(water.join_count == 1 && water.joins[0] == 3 && water.frame_count == 2);
    assert_memory_equal(water.frames[1].at, ((uint32_t[]){8, 24}), sizeof water.at);
    assert_near(water.frames[1].duration, 0.3, 1e-6);

    tsz_tilemap map;
    assert_ok(scene, try_load(scene, &map, "a.tmx",
                              MAP("", "<tileset firstgid='1'><tile id='0'><image source='sheet.png'/><properties>"
                                      "<property name='autotile' value='Dual'/><property name='autotile_edge' "
                                      "value='apart'/></properties></tile></tileset>")));
    tsz_tile whole = tile_of(scene, map, 1);
    assert_true(whole.layout == TSZ_TILE_LAYOUT_DUAL && whole.edge == TSZ_TILE_EDGE_APART);
    assert_memory_equal(whole.size, ((uint32_t[]){16, 12}), sizeof whole.size);
}

static void groups_pass_their_look_and_properties_on(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map = load_scratch(scene, "castle.tmx");
    tsz_tilemap_layer water = layer_of(scene, map, "Water");
    assert_near(water.opacity, 0.25, 0);
    assert_memory_equal(water.tint, ((float[]){1, 0, 0, 1}), sizeof water.tint);
    assert_memory_equal(water.offset, ((float[]){3, -3}), sizeof water.offset);
    assert_memory_equal(water.parallax, ((float[]){0.25f, 1}), sizeof water.parallax);
    assert_near(property_of(scene, map, TSZ_MAP_PART_LAYER, 1, "floor").number, 2, 0);
    assert_string_equal(property_of(scene, map, TSZ_MAP_PART_LAYER, 1, "group").text, "Upper");
    tsz_tilemap_layer sky = layer_of(scene, map, "Sky");
    assert_true(sky.type == TSZ_TILEMAP_LAYER_IMAGE && sky.image && sky.repeat[0] && !sky.repeat[1] && !sky.visible);
}

static void properties_of_every_type_reach_the_game(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map = load_scratch(scene, "castle.tmx");
    static const tsz_map_property expected[] = {
        {0, TSZ_MAP_PROPERTY_FILE, 0, "music", "theme.ogg"}, {0, TSZ_MAP_PROPERTY_STRING, 0, "intro", "Two\nlines"},
        {0, TSZ_MAP_PROPERTY_INT, 30, "loot.gold", ""},      {0, TSZ_MAP_PROPERTY_FLOAT, 1.5, "waves.0", ""},
        {0, TSZ_MAP_PROPERTY_BOOL, 1, "waves.1", ""},        {0, TSZ_MAP_PROPERTY_COLOR, 0, "fog", "#10203080"},
        {0, TSZ_MAP_PROPERTY_STRING, 0, "class", "dungeon"},
    };
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        tsz_map_property found = property_of(scene, map, TSZ_MAP_PART_WHOLE, 0, expected[i].name);
        assert_int_equal(found.type, expected[i].type);
        assert_near(found.number, expected[i].number, 0);
        assert_string_equal(found.text, expected[i].text);
    }
    tsz_tileset tileset = desc_of(scene, map).tileset;
    assert_string_equal(property_of(scene, tileset, TSZ_MAP_PART_WHOLE, 0, "props.author").text, "us");
    assert_string_equal(property_of(scene, tileset, TSZ_MAP_PART_TILE, 52, "sound").text, "parts/creak.wav");
}

static void objects_reach_the_game_with_their_templates_filled_in(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map = load_scratch(scene, "castle.tmx");
    tsz_map_object gate = object_of(scene, map, "gate");
    assert_true(gate.type == TSZ_MAP_OBJECT_RECTANGLE && gate.id == 1 && gate.rotation == 30 && gate.size[1] == 2);
    assert_string_equal(gate.class_name, "door");
    assert_memory_equal(object_of(scene, map, "road").points, ((float[]){0, 0, 4.5f, -2}), 4 * sizeof(float));
    assert_string_equal(object_of(scene, map, "sign").text, "Keep out");

    tsz_map_object chest = object_of(scene, map, "chest");
    assert_int_equal(chest.cell, 52 | TSZ_CELL_FLIP_X);
    assert_string_equal(chest.class_name, "container");
    assert_true(chest.size[0] == 24 && chest.anchor[0] == 0.5f && chest.anchor[1] == 1 && chest.position[1] == 16);
    uint32_t index = find_object(scene, map, "chest");
    assert_near(property_of(scene, map, TSZ_MAP_PART_OBJECT, index, "gold").number, 9, 0);
    assert_near(property_of(scene, map, TSZ_MAP_PART_OBJECT, index, "locked").number, 1, 0);

    tsz_map_object body = object_of(scene, desc_of(scene, map).tileset, "body");
    assert_true(body.type == TSZ_MAP_OBJECT_ELLIPSE && body.parent == 52 && body.position[1] == 2);
}

// One cell is 8 units along each of the grid's axes.
static void a_box_on_an_isometric_map_is_the_diamond_that_tiled_shows(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    assert_ok(scene, try_load(scene, &map, "a.tmx",
                              "<map orientation='isometric' width='3' height='2' tilewidth='16' tileheight='8'>"
                              "<objectgroup><object name='o' x='8' y='0' width='8' height='8'/></objectgroup></map>"));
    tsz_map_object box = object_of(scene, map, "o");
    double middle[3];
    assert_ok(scene, tsz_tilemap_get_cell_center(scene, map, 1, 0, middle));
    assert_near(box.position[0], middle[0], 0);
    assert_near(box.position[1] + 4, -middle[1], 0);
    const float diamond[] = {0, 0, 8, 4, 0, 8, -8, 4};
    assert_int_equal(box.point_count, 4);
    for (int i = 0; i < 8; i++) {
        assert_near(box.points[i], diamond[i], 1e-6);
    }
}

static void attributes_newer_than_tiled_1_8_follow_the_format(void **state)
{
    tsz_scene *scene = *state;
    tsz_tile part = tile_of(scene, load_scratch(scene, "castle.tmx"), 49);
    assert_true(part.at[0] == 2 && part.at[1] == 4 && part.size[0] == 8 && part.size[1] == 10 && part.offset[1] == -2);
    tsz_tilemap map;
    assert_ok(scene, try_load(scene, &map, "a.tmx",
                              MAP("", "<tileset firstgid='1' tilerendersize='grid' fillmode='preserve-aspect-fit'>"
                                      "<tile id='0'><image source='sheet.png'/></tile></tileset>")));
    tsz_tile fitted = tile_of(scene, map, 1);
    assert_memory_equal(fitted.draw_size, ((float[]){8, 6}), sizeof fitted.draw_size);
    assert_memory_equal(fitted.padding, ((float[]){0, 1}), sizeof fitted.padding);
}

static void json_from_before_tiled_1_2_is_read(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map = load_scratch(scene, "old.json");
    assert_string_equal(terrain_text(scene, map), "- lava");
    assert_string_equal(property_of(scene, map, TSZ_MAP_PART_WHOLE, 0, "data").text, "kept");
    assert_near(layer_of(scene, map, "Sky").offset[1], 6, 0);
    tsz_tile lava = tile_of(scene, map, 8);
    assert_true(lava.at[0] == 11 && lava.at[1] == 11 && lava.frame_count == 2);
    // The map does not list the tileset of the key's template, so it follows the sheet's 6 x 4 tiles.
    assert_int_equal(object_of(scene, map, "key").cell, 25);

    const uint8_t *rgba;
    assert_ok(scene, tsz_image_get_pixels(scene, lava.image, NULL, NULL, &rgba));
    assert_true(rgba[4 * (64 + 1) + 3] == 0 && rgba[4 * (64 + 2) + 3] == 255);
    assert_ok(scene, tsz_image_get_pixels(scene, layer_of(scene, map, "Sky").image, NULL, NULL, &rgba));
    assert_int_equal(rgba[4 * (64 + 1) + 3], 255);
}

static void an_embedded_image_is_read(void **state)
{
    tsz_scene *scene = *state;
    size_t size;
    char *png = read_whole_file(scratch_path("parts/chest.png"), &size);
    tsz_tilemap map;
    assert_ok(scene, try_load(scene, &map, "a.tmx",
                              MAP("", "<tileset firstgid='1'><tile id='0'><image format='png'><data encoding='base64'>"
                                      "%s</data></image></tile></tileset>"),
                              base64((const uint8_t *)png, size)));
    assert_int_equal(tile_of(scene, map, 1).size[1], 20);
    free(png);
}

static void paths_written_on_windows_resolve(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    assert_ok(scene, try_load(scene, &map, "maps/a.tmx",
                              "\xef\xbb\xbf<!DOCTYPE map SYSTEM 'map.dtd'>" MAP(
                                  "", "<tileset firstgid='1' source='..\\PARTS\\Props.TSX'/>" LAYER("4,0"))));
    assert_string_equal(terrain_text(scene, map), "container -");
}

static void a_wrong_map_is_an_error_with_its_file_place_and_cause(void **state)
{
    static const struct {
        const char *text;
        tsz_status status;
        const char *words;
    } cases[] = {
        {MAP("", SHEET LAYER("1")), TSZ_BAD_FILE, "a.tmx:3: layer \"Ground\" holds 1 cells, but it is 2 x 1"},
        {MAP("", SHEET LAYER("1,1,1")), TSZ_BAD_FILE, "holds 3 cells"},
        {MAP("", SHEET LAYER("1,769")), TSZ_BAD_FILE,
         "a.tmx:3: layer \"Ground\": column 1, row 0: unknown tile id 769"},
        {MAP("", SHEET LAYER("1,x7")), TSZ_BAD_FILE, "cell 2 is \"x7\""},
        {MAP("", SHEET LAYER("1,4294967297")), TSZ_BAD_FILE, "cell 2 is \"4294967297\""},
        {MAP("", "<tileset firstgid='1' source='parts/props.tsx'/>" LAYER("1,2")), TSZ_BAD_FILE, "has no tile 1"},
        {MAP("", SHEET "<objectgroup>\n<object gid='999'/></objectgroup>"), TSZ_BAD_FILE,
         "a.tmx:3: unknown tile id 999"},
        {MAP("", "<imagelayer><image source='gone.png'/></imagelayer>"), TSZ_NOT_FOUND, "gone.png"},
        {MAP("", "<tileset firstgid='1' source='gone.tsx'/>" LAYER("0,1")), TSZ_NOT_FOUND, "a.tmx:2: "},
        {MAP("", "<tileset firstgid='1' source='parts/chest.tx'/>"), TSZ_BAD_FILE, "expected a Tiled tileset"},
        {MAP("", SHEET "<layer><data encoding='base64' compression='lzma'/></layer>"), TSZ_BAD_FILE, "lzma"},
        {MAP("", SHEET "<layer><data encoding='base64' compression='zlib'>AAAA</data></layer>"), TSZ_BAD_FILE,
         "damaged"},
        {MAP("", "<layer opacity='0,5'/>"), TSZ_BAD_FILE, "a.tmx:2: opacity is \"0,5\""},
        {MAP("", "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='sheet.png'/><tile id='0'>"
                 "<animation><frame tileid='48' duration='1'/></animation></tile></tileset>" LAYER("1,1")),
         TSZ_BAD_FILE, "the animation of tile id 1 shows tile 48"},
        {MAP("", "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='sheet.png'/><tile id='0'>"
                 "<properties><property name='autotile' value='2*3'/></properties></tile></tileset>"),
         TSZ_BAD_FILE, "\"2*3\" is no autotile layout"},
        {JSON_MAP("", "{\"type\":\"group\",\"layers\":[{\"type\":\"tilelayer\",\"name\":\"G\",\"data\":[1]}]}"),
         TSZ_BAD_FILE, "a.tmx: layers[0].layers[0]: layer \"G\" holds 1 cells"},
        {"{\"data\":[1,\n2,3333], ?}", TSZ_BAD_FILE, "a.tmx:2:10: "},
    };
    tsz_scene *scene = *state;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_fails(scene, try_load(scene, NULL, "a.tmx", "%s", cases[i].text), cases[i].status, cases[i].words);
    }
    assert_fails(scene, try_load(scene, NULL, "a.tmj", "map"), TSZ_BAD_FILE, "a.tmj:1:1: this is not valid JSON");
}

static void data_that_unpacks_to_far_more_than_its_layer_is_refused(void **state)
{
    static const char *const compressions[] = {"zlib", "gzip", "zstd"};
    static uint8_t zeros[1 << 20];
    for (size_t i = 0; i < 3; i++) {
        assert_fails(*state,
                     try_load(*state, NULL, "a.tmx",
                              MAP("", "<layer><data encoding='base64' compression='%s'>%s</data></layer>"),
                              compressions[i], encode(zeros, sizeof zeros, compressions[i])),
                     TSZ_BAD_FILE, "holds more than 2 cells");
    }
}

static void a_layer_without_data_is_empty(void **state)
{
    static const char *const texts[] = {MAP("", SHEET "<layer/>"), JSON_MAP("", "{\"type\":\"tilelayer\"}")};
    for (size_t i = 0; i < 2; i++) {
        tsz_tilemap map;
        assert_ok(*state, try_load(*state, &map, "a.tmx", "%s", texts[i]));
        assert_int_equal(cell_of(*state, map, 0, 1, 0), 0);
    }
}

static void an_instance_replaces_its_templates_size_only_with_both_sides(void **state)
{
    tsz_tilemap map;
    write_text("box.tx", "<template><object width='3' height='4'/></template>");
    assert_ok(*state, try_load(*state, &map, "a.tmx",
                               MAP("", "<objectgroup><object name='one' template='box.tx' width='5'/>"
                                       "<object name='both' template='box.tx' width='5' height='6'/></objectgroup>")));
    assert_memory_equal(object_of(*state, map, "one").size, ((float[]){3, 4}), 2 * sizeof(float));
    assert_memory_equal(object_of(*state, map, "both").size, ((float[]){5, 6}), 2 * sizeof(float));
}

static void json_from_tiled_1_1_keeps_its_property_types(void **state)
{
    tsz_scene *scene = *state;
    tsz_tilemap map;
    assert_ok(scene, try_load(scene, &map, "a.json",
                              "{\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8,"
                              "\"properties\":{\"data\":\"#80102030\"},\"propertytypes\":{\"data\":\"color\"},"
                              "\"tilesets\":[{\"firstgid\":1,\"tilewidth\":8,\"tileheight\":8,\"image\":\"sheet.png\","
                              "\"tileproperties\":{\"2\":{\"cost\":3}},"
                              "\"tilepropertytypes\":{\"2\":{\"cost\":\"float\"}}}]}"));
    assert_string_equal(property_of(scene, map, TSZ_MAP_PART_WHOLE, 0, "data").text, "#10203080");
    assert_int_equal(property_of(scene, desc_of(scene, map).tileset, TSZ_MAP_PART_TILE, 3, "cost").type,
                     TSZ_MAP_PROPERTY_FLOAT);
}

static void a_member_called_data_is_no_list_of_cells(void **state)
{
    tsz_tilemap map;
    assert_ok(*state,
              try_load(*state, &map, "a.json",
                       JSON_MAP("\"properties\":[{\"name\":\"p\",\"type\":\"class\",\"value\":{\"data\":[7]}}],", "")));
    assert_near(property_of(*state, map, TSZ_MAP_PART_WHOLE, 0, "p.data.0").number, 7, 0);
}

// "/wAAAPgCAAA=" is the ids 255 and 760.
static void cells_may_be_spelled_with_escapes_and_markup(void **state)
{
    static const char *const texts[] = {
        JSON_MAP("", "{\"type\":\"tilelayer\",\"encoding\":\"base64\",\"data\":\"\\/wAAAPgC\\r\\nAAA\\u003D\"}"),
        MAP("", SHEET "<layer><data encoding='base64'><![CDATA[/wAAAPgCAAA=]]></data></layer>"),
        MAP("", SHEET LAYER("255,<!-- <a> -->760")),
        MAP("", SHEET LAYER("255,&#13;\n760")),
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        tsz_tilemap map;
        assert_ok(*state, try_load(*state, &map, "a.tmx", "%s", texts[i]));
        assert_int_equal(cell_of(*state, map, 0, 0, 0), 255);
        assert_int_equal(cell_of(*state, map, 0, 1, 0), 760);
    }
}

static void compressed_data_that_is_cut_short_is_refused(void **state)
{
    static const char *const compressions[] = {"zlib", "gzip", "zstd"};
    const uint32_t cells[] = {1, 2};
    for (size_t i = 0; i < 3; i++) {
        const char *text = encode(cells, sizeof cells, compressions[i]);
        for (int length = 0; length < (int)strcspn(text, "="); length++) {
            assert_fails(*state,
                         try_load(*state, NULL, "a.tmx",
                                  MAP("", SHEET "<layer><data encoding='base64' compression='%s'>%.*s</data></layer>"),
                                  compressions[i], length, text),
                         TSZ_BAD_FILE, "damaged or cut short");
        }
    }
}

static void a_huge_layer_in_a_few_bytes_loads_whole(void **state)
{
    const size_t count = (size_t)4097 * 4096;
    uint32_t *cells = calloc(count, sizeof *cells);
    tsz_tilemap map;
    assert_non_null(cells);
    cells[count - 1] = 7;
    assert_ok(*state, try_load(*state, &map, "a.tmx",
                               "<map width='4097' height='4096' tilewidth='8' tileheight='8'>" SHEET
                               "<layer><data encoding='base64' compression='zstd'>%s</data></layer></map>",
                               encode(cells, count * sizeof *cells, "zstd")));
    assert_int_equal(cell_of(*state, map, 0, 4096, 4095), 7);
    free(cells);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(flags_are_taken_out_of_ids_in_every_encoding),
        SCENE_TEST(a_tile_objects_flip_is_taken_out_of_its_id),
        SCENE_TEST(two_flags_turn_a_hexagon),
        SCENE_TEST(chunks_count_even_outside_their_layers_bounds),
        SCENE_TEST(tmx_and_json_give_the_same_map),
        SCENE_TEST(terrain_is_the_property_or_else_the_class),
        SCENE_TEST(a_property_makes_an_autotile),
        SCENE_TEST(groups_pass_their_look_and_properties_on),
        SCENE_TEST(properties_of_every_type_reach_the_game),
        SCENE_TEST(objects_reach_the_game_with_their_templates_filled_in),
        SCENE_TEST(a_box_on_an_isometric_map_is_the_diamond_that_tiled_shows),
        SCENE_TEST(attributes_newer_than_tiled_1_8_follow_the_format),
        SCENE_TEST(json_from_before_tiled_1_2_is_read),
        SCENE_TEST(an_embedded_image_is_read),
        SCENE_TEST(paths_written_on_windows_resolve),
        SCENE_TEST(a_wrong_map_is_an_error_with_its_file_place_and_cause),
        SCENE_TEST(data_that_unpacks_to_far_more_than_its_layer_is_refused),
        SCENE_TEST(a_layer_without_data_is_empty),
        SCENE_TEST(an_instance_replaces_its_templates_size_only_with_both_sides),
        SCENE_TEST(json_from_tiled_1_1_keeps_its_property_types),
        SCENE_TEST(a_member_called_data_is_no_list_of_cells),
        SCENE_TEST(cells_may_be_spelled_with_escapes_and_markup),
        SCENE_TEST(compressed_data_that_is_cut_short_is_refused),
        SCENE_TEST(a_huge_layer_in_a_few_bytes_loads_whole),
    };
    return cmocka_run_group_tests(tests, prepare_files, NULL);
}
