// A seeded property test of saving. Each round types a scene in a random order and spelling. Then a designer takes
// turns between editing that scene and editing its map in Tiled. A plain model of both says what each load must give.
#include <stdarg.h>

#include "common/picture.h"
#include "import/maps.h"

enum { ROUNDS = 30, TURNS = 6, SETS = 3, LAYERS = 4, SIDE = 5, CHUNKS = 4, KEYS = 4, TILE = 4, CHUNK_SIDE = 5 };

// A tile by what it shows. Paint is always flipped or empty, and the map's own cells never are.
typedef struct art {
    int set; // -1 for an empty cell
    int column;
    int row;
} art;

typedef struct model {
    uint64_t seed;
    // What Tiled has. Set 0 is never removed, and all of the map's own cells show it.
    int size[2];
    struct {
        bool present;
        int size[2];
        int first;
    } sets[SETS];
    struct {
        bool present;
        int name;
        int own_column;
        // What the scene has.
        int order;
        bool painted[SIDE][SIDE];
        art paint[SIDE][SIDE];
    } layers[LAYERS];
    float heights[CHUNKS]; // 0 for a chunk without its own
    int keys[KEYS];        // of the tiles of a second map
    tsz_cell row[KEYS];
    int comments;
    char text[8192];
} model;

static const char *const key_texts[] = {"a", "é", "草", "/", "e", "f"};
static const char *const escaped_keys[] = {"\\u0061", "\\u00e9", "\\u8349", "\\/", "\\u0065", "\\u0066"};

static int pick(model *m, int count)
{
    return (int)(random_next(&m->seed) % (uint32_t)count);
}

static void shuffle(model *m, int *order, int count)
{
    for (int i = 0; i < count; i++) {
        int other = pick(m, i + 1);
        order[i] = i;
        order[i] = order[other];
        order[other] = i;
    }
}

__attribute__((format(printf, 2, 3))) static void put(model *m, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t used = strlen(m->text);
    vsnprintf(m->text + used, sizeof m->text - used, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized)
    va_end(arguments);
}

// Each of these must outlive every save.
static void put_comment(model *m)
{
    static const char *const blanks[] = {"", " ", "\n", "\r\n\t"};
    put(m, "%s\n", blanks[pick(m, 4)]);
    put(m, pick(m, 2) ? "/* note %d. */ " : "// note %d.\n", m->comments++);
}

// ---- Tiled ----

static void write_tileset(model *m, int set, int first)
{
    const int *size = m->sets[set].size;
    uint8_t rgba[4 * TILE * 4 * TILE * 4];
    char name[16];
    for (size_t i = 0; i < sizeof rgba; i++) {
        rgba[i] = (uint8_t)(i % 4 == 3 ? 255 : 100 + set);
    }
    snprintf(name, sizeof name, "%d.png", set);
    assert_true(picture_write(write_text(name, ""), size[0] * TILE, size[1] * TILE, rgba));
    m->sets[set].first = first;
    put(m, "<tileset firstgid='%d' name='set %d' tilewidth='4' tileheight='4'><image source='%s'/></tileset>", first,
        set, name);
}

static void write_map(model *m, bool shuffled)
{
    int order[LAYERS] = {0, 1, 2, 3};
    m->text[0] = '\0';
    put(m, "<map orientation='orthogonal' width='%d' height='%d' tilewidth='4' tileheight='4'>", m->size[0],
        m->size[1]);
    shuffle(m, order, shuffled ? SETS : 0);
    for (int i = 0, first = 1; i < SETS; i++) {
        if (m->sets[order[i]].present) {
            write_tileset(m, order[i], first);
            first += m->sets[order[i]].size[0] * m->sets[order[i]].size[1];
        }
    }
    shuffle(m, order, shuffled ? LAYERS : 0);
    for (int i = 0; i < LAYERS; i++) {
        if (m->layers[order[i]].present) {
            put(m,
                "<layer id='%d' name='layer %d' width='%d' height='%d'><properties><property name='id' type='int' "
                "value='%d'/></properties><data encoding='csv'>",
                order[i] + 1, m->layers[order[i]].name, m->size[0], m->size[1], order[i]);
            for (int cell = 0; cell < m->size[0] * m->size[1]; cell++) {
                put(m, "%s%d", cell ? "," : "", m->sets[0].first + m->layers[order[i]].own_column);
            }
            put(m, "</data></layer>");
        }
    }
    put(m, "</map>");
    write_text("map.tmx", m->text);
}

static void work_in_tiled(model *m)
{
    for (int edits = pick(m, 4); edits > 0; edits--) {
        const int layer = pick(m, LAYERS);
        switch (pick(m, 6)) {
        case 0:
            m->size[pick(m, 2)] = 2 + pick(m, SIDE - 1);
            break;
        case 1:
            m->sets[pick(m, SETS)].size[pick(m, 2)] = 2 + pick(m, 3);
            break;
        case 2:
            m->sets[1 + pick(m, SETS - 1)].present ^= true;
            break;
        case 3:
            m->layers[layer].name = pick(m, LAYERS + 1);
            break;
        case 4:
            m->layers[layer].present ^= layer > 0;
            break;
        default:
            m->layers[layer].own_column ^= 1;
        }
    }
    write_map(m, true);
}

// ---- The scene ----

static art random_art(model *m)
{
    const int set = pick(m, SETS);
    if (!m->sets[set].present || pick(m, 6) == 0) {
        return (art){.set = -1};
    }
    const int column = pick(m, m->sets[set].size[0]);
    return (art){set, column, pick(m, m->sets[set].size[1])};
}

static tsz_cell cell_for(const model *m, art shown)
{
    return shown.set < 0
               ? 0
               : (tsz_cell)(m->sets[shown.set].first + shown.row * m->sets[shown.set].size[0] + shown.column) |
                     TSZ_CELL_FLIP_X;
}

static void type_change(model *m, int layer)
{
    const int x = pick(m, m->size[0]);
    const int y = pick(m, m->size[1]);
    m->layers[layer].order = pick(m, 3);
    m->layers[layer].painted[y][x] = true;
    m->layers[layer].paint[y][x] = random_art(m);
    const tsz_cell cell = cell_for(m, m->layers[layer].paint[y][x]);
    put(m, "{\"order\": %d%s,", m->layers[layer].order, pick(m, 2) ? ".0" : "");
    put_comment(m);
    put(m, pick(m, 2) ? "\"layer\": %d" : "\"\\u006cayer\": \"layer %d\"", layer);
    put(m, ", \"painted\": {\"%d,%s%d\": {\"cells\": \" %u%s\"}}},", x, pick(m, 2) ? " " : "", y,
        cell & TSZ_CELL_TILE_MASK, cell ? "x" : "");
}

static void type_scene(model *m)
{
    int order[LAYERS];
    m->text[0] = '\0';
    put(m, "{%s\"items\": [{\"changes\": [", (const char *[]){"", "\"tsuzura\": 1,", "\"tsuzura\": 2,"}[pick(m, 3)]);
    shuffle(m, order, LAYERS);
    for (int i = pick(m, LAYERS); i < LAYERS; i++) {
        put_comment(m);
        type_change(m, order[i]);
    }
    put(m, "], \"type\": \"tilemap\", \"file\": \"%smap.tmx\"}, {\"type\": \"tilemap\", \"terrains\": {",
        pick(m, 2) ? "./" : "");
    for (int i = 0; i < KEYS; i++) {
        m->keys[i] = i;
        m->row[i] = (tsz_cell)i + 1;
        put_comment(m);
        put(m, "\"%s\": {\"name\": \"tile %d\"},", (pick(m, 2) ? key_texts : escaped_keys)[i], i);
    }
    put(m, "}, \"layers\": [{%s}]},", pick(m, 2) ? "\"rows\": [\"aé草/\"]" : "\"cells\": [\"1,2, 3  4\"]");
    put(m, "{\"type\": \"terrain\", \"resolution\": 4, \"chunks\": [");
    shuffle(m, order, CHUNKS);
    for (int i = pick(m, CHUNKS); i < CHUNKS; i++) {
        m->heights[order[i]] = (float)(1 + pick(m, 9));
        put_comment(m);
        put(m, "{\"heights\": [");
        for (int k = 0; k < CHUNK_SIDE * CHUNK_SIDE; k++) {
            put(m, "%s%d%s", k % CHUNK_SIDE ? "" : "[", (int)m->heights[order[i]], (k + 1) % CHUNK_SIDE ? "," : "],");
        }
        put(m, "], \"at\": [%d%s, 0]},", 2 * order[i], pick(m, 2) ? ".0" : "");
    }
    put(m, "]}]}");
    write_text("scene.json", m->text);
}

static int id_of(tsz_scene *scene, tsz_tilemap map, uint32_t layer)
{
    return (int)property_of(scene, map, TSZ_MAP_PART_LAYER, layer, "id").number;
}

static void edit_imported_map(model *m, tsz_scene *scene, tsz_tilemap map)
{
    uint32_t count;
    assert_ok(scene, tsz_map_part_get_count(scene, map, TSZ_MAP_PART_LAYER, &count));
    const uint32_t layer = (uint32_t)pick(m, (int)count);
    const int id = id_of(scene, map, layer);
    const int y = pick(m, m->size[1]);
    for (int x = pick(m, m->size[0]); x < m->size[0] && pick(m, 4) > 0; x++) {
        m->layers[id].painted[y][x] = true;
        m->layers[id].paint[y][x] = random_art(m);
        assert_ok(scene, tsz_tilemap_set_cell(scene, map, layer, x, y, cell_for(m, m->layers[id].paint[y][x])));
    }
    tsz_tilemap_layer desc = {.struct_size = sizeof desc};
    assert_ok(scene, tsz_tilemap_get_layer(scene, map, layer, &desc));
    desc.order = m->layers[id].order = pick(m, 3);
    assert_ok(scene, tsz_tilemap_set_layer(scene, map, layer, &desc));
}

static void edit_own_map(model *m, tsz_scene *scene, tsz_tilemap map)
{
    const int index = pick(m, KEYS);
    const int key = pick(m, sizeof key_texts / sizeof *key_texts);
    bool taken = false;
    for (int i = 0; i < KEYS; i++) {
        taken = taken || m->keys[i] == key;
    }
    if (taken) {
        m->row[index] = (tsz_cell)(1 + pick(m, KEYS)) | (pick(m, 8) ? 0 : TSZ_CELL_FLIP_Y);
        assert_ok(scene, tsz_tilemap_set_cell(scene, map, 0, index, 0, m->row[index]));
        return;
    }
    tsz_tile tile = tile_of(scene, map, (uint32_t)index + 1);
    m->keys[index] = key;
    tile.key = key_texts[key];
    assert_ok(scene, tsz_tileset_set_tile(scene, desc_of(scene, map).tileset, (uint32_t)index + 1, &tile));
}

static void edit_terrain(model *m, tsz_scene *scene, tsz_terrain land)
{
    const int chunk = pick(m, CHUNKS);
    float heights[CHUNK_SIDE * CHUNK_SIDE];
    const bool removes = m->heights[chunk] != 0 && pick(m, 2);
    m->heights[chunk] = removes ? 0 : (float)(1 + pick(m, 9));
    for (int i = 0; i < CHUNK_SIDE * CHUNK_SIDE; i++) {
        heights[i] = m->heights[chunk];
    }
    assert_ok(scene, tsz_terrain_set_chunk_heights(scene, land, 2 * (int64_t)chunk, 0, removes ? NULL : heights,
                                                   removes ? 0 : CHUNK_SIDE * CHUNK_SIDE));
}

// ---- Checks ----

static bool exists(const model *m, art shown)
{
    return shown.set < 0 || (m->sets[shown.set].present && shown.column < m->sets[shown.set].size[0] &&
                             shown.row < m->sets[shown.set].size[1]);
}

static void assert_shows(tsz_scene *scene, tsz_tilemap map, tsz_cell cell, art shown, tsz_cell flags)
{
    if (shown.set < 0) {
        assert_int_equal(cell, 0);
        return;
    }
    const tsz_tile tile = tile_of(scene, map, cell & TSZ_CELL_TILE_MASK);
    const uint8_t *rgba;
    assert_ok(scene, tsz_image_get_pixels(scene, tile.image, NULL, NULL, &rgba));
    assert_int_equal(rgba[0], 100 + shown.set);
    assert_true((int)tile.at[0] == shown.column * TILE && (int)tile.at[1] == shown.row * TILE);
    assert_int_equal(cell & ~(tsz_cell)TSZ_CELL_TILE_MASK, flags);
}

static void check_imported_map(const model *m, tsz_scene *scene, tsz_tilemap map)
{
    bool any_lost = false;
    for (int id = 0; id < LAYERS; id++) {
        uint32_t layer = 0;
        while (m->layers[id].present && id_of(scene, map, layer) != id) {
            layer++;
        }
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = i % SIDE;
            const int y = i / SIDE;
            const bool has_cell = m->layers[id].present && x < m->size[0] && y < m->size[1];
            const bool shown = m->layers[id].painted[y][x] && has_cell && exists(m, m->layers[id].paint[y][x]);
            any_lost = any_lost || (m->layers[id].painted[y][x] && !shown);
            if (has_cell) {
                assert_shows(scene, map, cell_of(scene, map, layer, x, y),
                             shown ? m->layers[id].paint[y][x] : (art){0, m->layers[id].own_column, 0},
                             shown ? TSZ_CELL_FLIP_X : 0);
            }
        }
        tsz_tilemap_layer desc = {.struct_size = sizeof desc};
        assert_ok(scene, tsz_tilemap_get_layer(scene, map, layer, &desc));
        assert_true(!m->layers[id].present || desc.order == m->layers[id].order);
    }
    assert_true(!any_lost || *warnings_of(scene));
}

static void check_the_rest(const model *m, tsz_scene *scene, tsz_tilemap map, tsz_terrain land)
{
    for (int i = 0; i < KEYS; i++) {
        const tsz_tile tile = tile_of(scene, map, (uint32_t)i + 1);
        assert_string_equal(tile.key, key_texts[m->keys[i]]);
        assert_true((int)tile.terrain == i + 1 && cell_of(scene, map, 0, i, 0) == m->row[i]);
    }
    for (int i = 0; i < CHUNKS; i++) {
        float heights[CHUNK_SIDE * CHUNK_SIDE];
        uint32_t count;
        assert_ok(scene, tsz_terrain_get_chunk_heights(scene, land, 2 * (int64_t)i, 0, heights, CHUNK_SIDE * CHUNK_SIDE,
                                                       &count));
        const float middle = heights[CHUNK_SIDE * CHUNK_SIDE / 2];
        assert_true(m->heights[i] != 0 ? middle == m->heights[i] : heights[CHUNK_SIDE + 1] != middle);
    }
    char *text = read_whole_file(scratch_path("scene.json"), NULL);
    for (int i = 0; i < m->comments; i++) {
        char note[32];
        snprintf(note, sizeof note, "note %d.", i);
        if (!strstr(text, note)) {
            fail_msg("no %s in\n%s", note, text);
        }
    }
    free(text);
}

static void edits_and_comments_outlive_any_saves_and_any_work_in_tiled(void **state)
{
    (void)state;
    for (uint64_t round = 1; round <= ROUNDS; round++) {
        model m = {.seed = round, .size = {4, 4}};
        for (int i = 0; i < LAYERS; i++) {
            m.layers[i].present = m.sets[i % SETS].present = true;
            m.layers[i].name = i;
            m.sets[i % SETS].size[0] = m.sets[i % SETS].size[1] = 3;
        }
        write_map(&m, false);
        type_scene(&m);
        for (int turn = 0; turn < TURNS; turn++) {
            tsz_scene *scene = new_scene();
            tsz_item items[3];
            uint32_t count;
            load_scratch(scene, "scene.json");
            assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_ANY_ITEM, items, 3, &count));
            check_imported_map(&m, scene, items[0]);
            check_the_rest(&m, scene, items[1], items[2]);
            for (int edits = pick(&m, 10); edits > 0; edits--) {
                const int item = pick(&m, 3);
                (item == 0 ? edit_imported_map : item == 1 ? edit_own_map : edit_terrain)(&m, scene, items[item]);
                if (pick(&m, 8) == 0) {
                    save_cleanly(scene, "scene.json");
                }
            }
            save_cleanly(scene, "scene.json");
            tsz_scene_destroy(scene);
            work_in_tiled(&m);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(edits_and_comments_outlive_any_saves_and_any_work_in_tiled)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
