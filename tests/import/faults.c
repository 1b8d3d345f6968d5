// Every reader under files cut short, memory that runs out, and input past the limits.
#include "import/maps.h"

#define MAP(attributes, body) "<map tilewidth='8' tileheight='8' " attributes ">" body "</map>"
#define SMALL "width='1' height='1'"

// Each file, and the one whose load reads it.
static const char *const samples[][2] = {
    {"castle.tmx", "castle.tmx"},
    {"castle.tmj", "castle.tmj"},
    {"old.json", "old.json"},
    {"scene.json", "scene.json"},
    {"stage.csv", "stage.csv"},
    {"game/data/Map001.json", "game/data/Map001.json"},
    {"game/data/Tilesets.json", "game/data/Map001.json"},
    {"parts/props.tsx", "castle.tmx"},
    {"parts/chest.tx", "castle.tmx"},
    {"parts/key.json", "old.json"},
    {"stage.csv", "scene.json"},
    {"caves.ldtk", "caves.ldtk"},
    {"parts/Hall.ldtkl", "caves.ldtk"},
    {"parts/rooms.world", "parts/rooms.world"},
};
enum { SAMPLE_COUNT = sizeof samples / sizeof *samples };

static int prepare_files(void **state)
{
    (void)state;
    copy_samples();
    return 0;
}

static void assert_empty(tsz_scene *scene)
{
    static const uint32_t kinds[] = {TSZ_KIND_TILEMAP, TSZ_KIND_TILESET, TSZ_KIND_IMAGE};
    for (size_t i = 0; i < 3; i++) {
        uint32_t count = 1;
        assert_ok(scene, tsz_scene_list(scene, kinds[i], NULL, 0, &count));
        assert_int_equal(count, 0);
    }
}

// A sheet that is cut short is often a whole, smaller one.
static void a_file_cut_short_is_an_error_that_leaves_nothing(void **state)
{
    (void)state;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        size_t size;
        char *text = read_whole_file(scratch_path(samples[i][0]), &size);
        for (size_t length = 0; length + 1 < size; length++) {
            write_scratch_file(samples[i][0], text, length);
            watched_memory memory = {0};
            tsz_scene *scene = new_watched_scene(&memory);
            tsz_status status = tsz_scene_load(scene, scratch_path(samples[i][1]), NULL, NULL);
            if (status != TSZ_OK || !strstr(samples[i][0], ".csv")) {
                assert_fails(scene, status, TSZ_BAD_FILE, samples[i][0]);
                assert_empty(scene);
            }
            tsz_scene_destroy(scene);
            assert_int_equal(memory.live_blocks, 0);
        }
        write_scratch_file(samples[i][0], text, size);
        free(text);
    }
}

static tsz_status load_paint_and_save(tsz_scene *scene, const char *name)
{
    tsz_tilemap map;
    tsz_status status = tsz_scene_load(scene, scratch_path(name), NULL, &map);
    if (status != TSZ_OK) {
        assert_empty(scene);
        return status;
    }
    const char *text;
    status = tsz_tilemap_set_cell(scene, map, strstr(name, "game") || strstr(name, "caves") ? 1 : 0, 0, 0, 2);
    if (status == TSZ_OK && strcmp(name, "scene.json") == 0) {
        status = tsz_tilemap_load_sheet(scene, map, 2, 0, 0, scratch_path("stage.csv"), "A2:C3", NULL);
    }
    return status == TSZ_OK ? tsz_scene_get_text(scene, scratch_path("saved.json"), &text) : status;
}

static void each_allocation_may_fail(void **state)
{
    // An RPG Maker tileset has thousands of tiles that are all made alike, so of those only some are failed.
    enum { ALL_WITHIN = 150, MANY = 2000, STRIDE = 61 };
    (void)state;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        long total = 1;
        for (long turn = 0; turn <= total && strcmp(samples[i][0], samples[i][1]) == 0; turn++) {
            if (total > MANY && turn > ALL_WITHIN && turn < total - ALL_WITHIN && turn % STRIDE != 0) {
                continue;
            }
            watched_memory memory = {0};
            tsz_scene *scene = new_watched_scene(&memory);
            long before = memory.allocations;
            memory.fail_at = turn ? before + turn : 0;
            tsz_status status = load_paint_and_save(scene, samples[i][0]);
            assert_fails(scene, status, turn ? TSZ_OUT_OF_MEMORY : TSZ_OK, "");
            total = turn ? total : memory.allocations - before;
            tsz_scene_destroy(scene);
            assert_int_equal(memory.live_blocks, 0);
        }
    }
}

// The scene's memory limit shows that nothing large was allocated first.
static tsz_scene *new_small_scene(uint64_t megabytes)
{
    tsz_scene_desc desc;
    tsz_scene_desc_init(&desc, sizeof desc);
    desc.memory_limit = megabytes << 20;
    tsz_scene *scene = NULL;
    assert_int_equal(tsz_scene_create(&desc, &scene), TSZ_OK);
    return scene;
}

static void sizes_past_a_limit_are_refused_before_they_are_allocated(void **state)
{
    static const char *const cases[][3] = {
        {"a.tmx", MAP("width='2000000000' height='2000000000'", "<layer/>"), "limit of 65536 on a side"},
        {"a.tmx", MAP("width='9000' height='9000'", ""), "67108864 in all"},
        {"a.tmx",
         MAP("width='8192' height='8192'", "<layer/><layer/><layer/><layer/><layer/><layer/><layer/><layer/><layer/>"),
         "limit of 536870912 cells"},
        {"a.tmx",
         MAP("infinite='1'",
             "<layer><data><chunk width='1' height='1'/><chunk x='-99999' width='1' height='1'/></data></layer>"),
         "100000 x 1 cells"},
        {"a.tmx", MAP(SMALL, "<tileset firstgid='200000000' source='parts/props.tsx'/>"), "limit of 1048575"},
        {"a.json", "{\"tilesetId\": 1, \"width\": 60000, \"height\": 60000, \"data\": []}", "67108864 in all"},
        {"a.json", "{\"items\": [{\"type\": \"tilemap\", \"size\": [60000, 60000]}]}", "67108864"},
        {"a.json",
         "{\"items\": [{\"type\": \"tilemap\", \"layers\": [{\"file\": \"stage.csv\", \"range\": "
         "\"A1:XFD1048576\"}]}]}",
         "limit of 65536 on a side"},
    };
    (void)state;
    tsz_scene *scene = new_small_scene(1);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_fails(scene, try_load(scene, NULL, cases[i][0], "%s", cases[i][1]), TSZ_OVER_LIMIT, cases[i][2]);
    }
    tsz_scene_destroy(scene);
}

static const char *write_repeated(const char *name, const char *start, const char *middle, int count, const char *end)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(start, file);
    for (int i = 0; i < count; i++) {
        fputs(middle, file);
    }
    fputs(end, file);
    fclose(file);
    return path;
}

static void repetition_past_a_limit_is_refused(void **state)
{
    static const char start[] = "<map tilewidth='8' tileheight='8' " SMALL ">";
    (void)state;
    tsz_scene *scene = new_small_scene(200);
    assert_fails(scene, tsz_scene_load(scene, write_repeated("a.tmx", start, "<group>", 200, ""), NULL, NULL),
                 TSZ_OVER_LIMIT, "limit of 128");
    assert_fails(scene, tsz_scene_load(scene, write_repeated("a.csv", "a", ",", 70000, "a"), NULL, NULL),
                 TSZ_OVER_LIMIT, "limit of 65536");
    assert_fails(scene, tsz_scene_load(scene, write_repeated("a.tmx", "<map>", "<a/>", 1000000, "</map>"), NULL, NULL),
                 TSZ_OVER_LIMIT, "a.tmx:1: more than the limit of 1000000 elements");
    char attributes[4096] = "";
    for (int i = 0; i <= 256; i++) {
        snprintf(attributes + strlen(attributes), 32, " a%d=''", i);
    }
    assert_fails(scene, try_load(scene, NULL, "a.tmx", "<map%s/>", attributes), TSZ_OVER_LIMIT,
                 "limit of 256 attributes");
    write_repeated("long.tx", "<template><object name='", "x", 1 << 20, "'/></template>");
    const char *path = write_repeated("a.tmx", "<map tilewidth='8' tileheight='8' " SMALL "><objectgroup>",
                                      "<object template='long.tx'/>", 1000, "</objectgroup></map>");
    assert_fails(scene, tsz_scene_load(scene, path, NULL, NULL), TSZ_OVER_LIMIT, "limit of 128 MiB");
    tsz_scene_destroy(scene);
}

static void xml_entities_are_refused(void **state)
{
    static const char *const texts[] = {
        "<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]>" MAP(SMALL " class='&b;'", ""),
        "<!DOCTYPE map [<!ENTITY a SYSTEM 'stage.csv'>]>" MAP(SMALL, "&a;"),
        "<!DOCTYPE map SYSTEM 'map.dtd'>" MAP(SMALL, "&a;"),
        "<!DOCTYPE map SYSTEM 'map.dtd'>" MAP(SMALL " class='&amp;&a;'", ""),
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        assert_fails(*state, try_load(*state, NULL, "a.tmx", "%s", texts[i]), TSZ_BAD_FILE, "XML entities");
    }
    tsz_tilemap map;
    assert_ok(*state,
              try_load(*state, &map, "a.tmx", "<!DOCTYPE map SYSTEM 'map.dtd'>" MAP(SMALL " class='&lt;&#65;'", "")));
    assert_string_equal(property_of(*state, map, TSZ_MAP_PART_WHOLE, 0, "class").text, "<A");
}

static void rings_and_folders_are_refused(void **state)
{
    tsz_scene *scene = *state;
    write_text("ring.tsx", "<tileset source='ring.tsx'/>");
    write_text("ring.tx", "<template><object template='ring.tx'/></template>");
    assert_fails(scene, try_load(scene, NULL, "a.tmx", MAP(SMALL, "<tileset firstgid='1' source='ring.tsx'/>")),
                 TSZ_BAD_FILE, " a cycle");
    assert_fails(scene, try_load(scene, NULL, "a.tmx", MAP(SMALL, "<tileset firstgid='1' source='a.tmx'/>")),
                 TSZ_BAD_FILE, " a cycle");
    assert_fails(scene,
                 try_load(scene, NULL, "a.tmx", MAP(SMALL, "<objectgroup><object template='ring.tx'/></objectgroup>")),
                 TSZ_BAD_FILE, "refers to a template in turn");
    assert_fails(scene, try_load(scene, NULL, "a.tmx", MAP(SMALL, "<tileset firstgid='1' source='parts'/>")),
                 TSZ_IO_ERROR, "parts: this is a folder");
    assert_empty(scene);
}

static void a_map_keeps_two_bytes_a_cell_and_loads_within_ten(void **state)
{
    enum { CELLS = 1024 * 1024 };
    (void)state;
    const char *path = write_repeated("a.tmj",
                                      "{\"width\":1024,\"height\":1024,\"tilewidth\":8,\"tileheight\":8,\"tilesets\":[{"
                                      "\"firstgid\":1,\"source\":\"parts/props.tsx\"}],\"layers\":[{\"type\":"
                                      "\"tilelayer\",\"data\":[",
                                      "1,", CELLS - 1, "4]}]}");
    tsz_scene *scene = new_small_scene(10);
    tsz_tilemap map;
    uint64_t bytes;
    assert_ok(scene, tsz_scene_load(scene, path, NULL, &map));
    assert_int_equal(cell_of(scene, map, 0, 1023, 1023), 4);
    assert_ok(scene, tsz_scene_get_memory(scene, &bytes));
    assert_in_range(bytes, 0, 2.2 * CELLS);
    tsz_scene_destroy(scene);
}

// The scene has room for each file, but not for a copy of it or for what it describes.
static void an_excess_late_in_a_file_is_refused_before_the_rest_is_built(void **state)
{
    static const char xml[] = "<map tilewidth='8' tileheight='8' width='65537' height='1'><layer><data>";
    static const struct {
        const char *name;
        const char *start;
        const char *middle;
        int count;
        const char *end;
        const char *words;
    } cases[] = {
        {"a.tmx", "<map><a", " c=''", 600000, "/></map>",
         "a.tmx:1: an element has more than the limit of 256 attributes"},
        {"a.tmx", xml, "1,1,", 1000000, "</data></layer></map>", "limit of 65536 on a side"},
        {"a.tmj", "{\"layers\":[{\"type\":\"tilelayer\",\"data\":\"", "AAAA", 1000000,
         "\"}],\"tilewidth\":8,\"tileheight\":8,\"width\":65537,\"height\":1}", "limit of 65536 on a side"},
        {"a.tmj", "{\"layers\":[", "{},", 1300000, "]}", "limit of 4000000 JSON values"},
        {"a.tmx", "<map tilewidth='8' tileheight='8' " SMALL "><imagelayer><image source='unread.png'/></imagelayer>",
         "<objectgroup/>", 4096, "</map>", "4097 layers are more than the limit of 4096"},
    };
    (void)state;
    tsz_scene *scene = new_small_scene(5);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *path = write_repeated(cases[i].name, cases[i].start, cases[i].middle, cases[i].count, cases[i].end);
        assert_fails(scene, tsz_scene_load(scene, path, NULL, NULL), TSZ_OVER_LIMIT, cases[i].words);
    }
    tsz_scene_destroy(scene);
}

static void tags_that_are_cells_or_no_tags_count_toward_no_limit(void **state)
{
    const char *path =
        write_repeated("a.tmx", "<map tilewidth='8' tileheight='8' width='1001' height='1000'><layer><data>", "<tile/>",
                       1001 * 1000, "</data></layer></map>");
    assert_ok(*state, tsz_scene_load(*state, path, NULL, NULL));
    path = write_repeated("a.tmx", "<map tilewidth='8' tileheight='8' " SMALL ">",
                          "<!-- <a> --><?a <a>?><a b='/>'><![CDATA[<a>]]></a>", 200, "</map>");
    assert_ok(*state, tsz_scene_load(*state, path, NULL, NULL));
}

// Four bytes in zlib's stored form, and in a raw block of zstd.
static void a_large_layer_gets_no_room_before_its_data_is_counted(void **state)
{
    static const char *const cases[][2] = {{"zlib", "eAEBBAD7/wAAAAAABAAB"}, {"zstd", "KLUv/SAEIQAAAAAAAA=="}};
    (void)state;
    tsz_scene *scene = new_small_scene(5);
    for (size_t i = 0; i < 2; i++) {
        assert_fails(scene,
                     try_load(scene, NULL, "a.tmx",
                              MAP("width='8192' height='8192'",
                                  "<layer><data encoding='base64' compression='%s'>%s</data></layer>"),
                              cases[i][0], cases[i][1]),
                     TSZ_BAD_FILE, "holds 1 cells, but it is 8192 x 8192");
    }
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_file_cut_short_is_an_error_that_leaves_nothing),
        SCENE_TEST(each_allocation_may_fail),
        SCENE_TEST(sizes_past_a_limit_are_refused_before_they_are_allocated),
        SCENE_TEST(repetition_past_a_limit_is_refused),
        SCENE_TEST(xml_entities_are_refused),
        SCENE_TEST(rings_and_folders_are_refused),
        SCENE_TEST(a_map_keeps_two_bytes_a_cell_and_loads_within_ten),
        SCENE_TEST(an_excess_late_in_a_file_is_refused_before_the_rest_is_built),
        SCENE_TEST(tags_that_are_cells_or_no_tags_count_toward_no_limit),
        SCENE_TEST(a_large_layer_gets_no_room_before_its_data_is_counted),
    };
    return cmocka_run_group_tests(tests, prepare_files, NULL);
}
