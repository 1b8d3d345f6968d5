// Tilesets, objects and properties, and every edit under failing allocations.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "stage.h"

static tsz_map_property property_of(const char *name, double number, const char *text)
{
    return (tsz_map_property){sizeof(tsz_map_property), text ? TSZ_MAP_PROPERTY_STRING : TSZ_MAP_PROPERTY_FLOAT, number,
                              name, text};
}

static tsz_map_object object_of(uint32_t parent, const char *name)
{
    tsz_map_object object;
    tsz_map_object_init(&object, sizeof object);
    object.parent = parent;
    object.name = name;
    return object;
}

static uint32_t count_of(tsz_scene *scene, tsz_handle holder, uint32_t part)
{
    uint32_t count;
    assert_ok(scene, tsz_map_part_get_count(scene, holder, part, &count));
    return count;
}

static void a_tile_reads_back_and_keeps_its_images_in_use(void **state)
{
    (void)state;
    stage stage = stage_open(4, 4, 1, 1, 0);
    tsz_scene *scene = stage.scene;
    tsz_tile_frame frames[2] = {{.duration = 0.25f}, {.image = noise_image(scene, 4, 20, 1, false), .duration = 1}};
    uint32_t joins[2] = {7, 9};
    char key[] = "~";
    tsz_tile given = tile_of(noise_image(scene, 4, 20, 2, false), TSZ_TILE_LAYOUT_1X5);
    given.frames = frames;
    given.joins = joins;
    given.frame_count = given.join_count = 2;
    given.key = key;
    stage_add_tile(&stage, given);
    joins[1] = 0;
    key[0] = 0;
    tsz_tile read = {.struct_size = sizeof read};
    assert_ok(scene, tsz_tileset_get_tile(scene, stage.tileset, 1, &read));
    assert_ok(scene, tsz_tileset_set_tile(scene, stage.tileset, 1, &read));
    assert_ok(scene, tsz_tileset_get_tile(scene, stage.tileset, 1, &read));
    assert_memory_equal(read.frames, frames, sizeof frames);
    assert_int_equal(read.joins[1], 9);
    assert_string_equal(read.key, "~");
    assert_fails(scene, tsz_object_destroy(scene, frames[1].image), TSZ_IN_USE, "");
    assert_fails(scene, tsz_object_destroy(scene, stage.tileset), TSZ_IN_USE, "");
    read.frame_count = 0;
    assert_ok(scene, tsz_tileset_set_tile(scene, stage.tileset, 1, &read));
    assert_ok(scene, tsz_object_destroy(scene, frames[1].image));
    stage_close(&stage);
}

static void bad_tiles_are_refused_with_their_cause(void **state)
{
    (void)state;
    stage stage = stage_open(4, 4, 1, 1, 0);
    tsz_scene *scene = stage.scene;
    const tsz_tile good = tile_of(noise_image(scene, 16, 16, 1, false), TSZ_TILE_LAYOUT_DUAL);
    tsz_tile bad[9];
    for (int i = 0; i < 9; i++) {
        bad[i] = good;
    }
    bad[0].at[0] = 1;
    bad[1].frame_count = bad[2].frame_count = bad[3].frame_count = 1;
    bad[2].frames = &(tsz_tile_frame){.duration = NAN};
    bad[3].frames = &(tsz_tile_frame){.at = {0, UINT32_MAX}};
    bad[4].sheet_count = bad[5].sheet_count = 1;
    bad[4].sheet = (int32_t[]){1};
    bad[5].sheet = (int32_t[]){16};
    bad[6].terrain = 1;
    bad[7].offset[1] = INFINITY;
    bad[8].join_count = UINT32_MAX;
    static const char *const causes[] = {"16 x 16 texels at (1, 0) reaches outside",
                                         "frames is null",
                                         "duration",
                                         "frames[0]: art",
                                         "lacks the mask 2",
                                         "sheet[0] is 16",
                                         "no terrain 1",
                                         "offset",
                                         "TSZ_TILE_JOIN_LIMIT"};
    for (int i = 0; i < 9; i++) {
        assert_fails(scene, tsz_tileset_add_tile(scene, stage.tileset, &bad[i], NULL),
                     i < 8 ? TSZ_BAD_ARGUMENT : TSZ_OVER_LIMIT, causes[i]);
    }
    assert_int_equal(stage_add_tile(&stage, good), 1);
    tsz_tileset_desc larger = {sizeof larger, {5, 4}};
    assert_fails(scene, tsz_tileset_set_desc(scene, stage.tileset, &larger), TSZ_BAD_ARGUMENT, "tile 1: art");
    stage_close(&stage);
}

static void timings_are_shared_limited_and_given_back(void **state)
{
    (void)state;
    stage stage = stage_open(4, 4, 1, 1, 0);
    tsz_tile_frame frames[2] = {{.duration = 1}};
    tsz_tile tile = tile_of(0, TSZ_TILE_LAYOUT_1X1);
    tile.frames = frames;
    tile.frame_count = 2;
    for (int i = 0; i <= TSZ_TILESET_TIMING_LIMIT; i++) {
        frames[1].duration = (float)(i % TSZ_TILESET_TIMING_LIMIT);
        stage_add_tile(&stage, tile);
    }
    frames[0].duration = 2;
    assert_fails(stage.scene, tsz_tileset_add_tile(stage.scene, stage.tileset, &tile, NULL), TSZ_OVER_LIMIT,
                 "TSZ_TILESET_TIMING_LIMIT");
    tsz_tile still = tile_of(0, TSZ_TILE_LAYOUT_1X1);
    assert_ok(stage.scene, tsz_tileset_set_tile(stage.scene, stage.tileset, 5, &still));
    stage_add_tile(&stage, tile);
    stage_close(&stage);
}

static void terrains_and_tiles_are_found_by_name_and_key(void **state)
{
    (void)state;
    stage stage = stage_open(4, 4, 1, 1, 0);
    tsz_scene *scene = stage.scene;
    uint32_t found;
    for (uint32_t i = 0; i < 200; i++) {
        char name[16];
        snprintf(name, sizeof name, "t%u", i % 100 * 37 % 100);
        assert_ok(scene, tsz_tileset_add_terrain(scene, stage.tileset, name, &found));
        assert_int_equal(found, i % 100 + 1);
    }
    assert_ok(scene, tsz_tileset_set_terrain_name(scene, stage.tileset, 2, "lava"));
    assert_fails(scene, tsz_tileset_set_terrain_name(scene, stage.tileset, 3, "lava"), TSZ_BAD_ARGUMENT, "already");
    assert_fails(scene, tsz_tileset_find_terrain(scene, stage.tileset, "t37", &found), TSZ_NOT_FOUND, "t37");
    tsz_tile tile = tile_of(0, TSZ_TILE_LAYOUT_1X1);
    tile.terrain = 2;
    stage_add_tile(&stage, tile);
    assert_ok(scene, tsz_tileset_find_tile(scene, stage.tileset, "lava", &found));
    assert_int_equal(found, 1);
    tile.key = "lava";
    stage_add_tile(&stage, tile);
    assert_ok(scene, tsz_tileset_find_tile(scene, stage.tileset, "lava", &found));
    assert_int_equal(found, 2);
    assert_fails(scene, tsz_tileset_find_tile(scene, stage.tileset, "", &found), TSZ_NOT_FOUND, "");
    stage_close(&stage);
}

static void each_part_has_properties_of_its_own(void **state)
{
    (void)state;
    stage stage = stage_open(4, 4, 1, 1, 0);
    tsz_scene *scene = stage.scene;
    uint32_t count;
    tsz_map_object object = object_of(stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_OBJECTS)), NULL);
    assert_ok(scene, tsz_map_object_add(scene, stage.map, &object, NULL));
    assert_ok(scene, tsz_tileset_add_terrain(scene, stage.tileset, "mud", &count));
    stage_add_tile(&stage, tile_of(0, TSZ_TILE_LAYOUT_1X1));
    for (uint32_t i = 0; i < 15; i++) {
        uint32_t part = i % 5;
        tsz_map_property given = property_of(i < 10 ? "cost" : "B2", i, i < 10 ? NULL : "boss");
        assert_ok(scene, tsz_map_property_set(scene, stage.map, part, part >= TSZ_MAP_PART_TILE, &given));
    }
    for (uint32_t part = 0; part < 5; part++) {
        uint32_t index = part >= TSZ_MAP_PART_TILE;
        tsz_handle holder = index ? stage.tileset : stage.map;
        tsz_map_property read = {.struct_size = sizeof read};
        const char *names[2];
        assert_ok(scene, tsz_map_property_list(scene, holder, part, index, names, 2, &count));
        assert_true(count == 2 && strcmp(names[0], "B2") == 0 && strcmp(names[1], "cost") == 0);
        assert_ok(scene, tsz_map_property_remove(scene, holder, part, index, names[0]));
        assert_fails(scene, tsz_map_property_get(scene, holder, part, index, "B2", &read), TSZ_NOT_FOUND, "B2");
        assert_ok(scene, tsz_map_property_get(scene, holder, part, index, "cost", &read));
        assert_near(read.number, 5 + part, 0);
        assert_fails(scene, tsz_map_property_list(scene, holder, part, index + 1, NULL, 0, &count), TSZ_NOT_FOUND, "");
    }
    assert_fails(scene, tsz_map_part_get_count(scene, stage.map, 5, &count), TSZ_BAD_ARGUMENT, "part");
    assert_fails(scene, tsz_map_part_get_count(scene, noise_image(scene, 1, 1, 1, false), 0, &count), TSZ_BAD_HANDLE,
                 "");
    stage_close(&stage);
}

static void objects_go_with_their_layer(void **state)
{
    (void)state;
    stage stage = stage_open(4, 4, 1, 1, 1);
    tsz_scene *scene = stage.scene;
    stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_OBJECTS));
    stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_OBJECTS));
    tsz_map_object objects[] = {object_of(1, "door"), object_of(2, "chest"), object_of(2, "patrol"), object_of(0, "")};
    objects[2].points = (float[]){0, 0, 8, -4};
    objects[2].point_count = 2;
    for (int i = 0; i < 3; i++) {
        assert_ok(scene, tsz_map_object_add(scene, stage.map, &objects[i], NULL));
    }
    assert_fails(scene, tsz_map_object_add(scene, stage.map, &objects[3], NULL), TSZ_BAD_ARGUMENT, "layer 0");
    assert_fails(scene, tsz_map_object_add(scene, stage.tileset, &objects[0], NULL), TSZ_NOT_FOUND, "no tile 1");
    assert_ok(scene, tsz_tilemap_remove_layer(scene, stage.map, 1));
    assert_ok(scene, tsz_map_object_remove(scene, stage.map, 0));
    uint32_t index;
    tsz_map_object read = {.struct_size = sizeof read};
    assert_ok(scene, tsz_map_object_find(scene, stage.map, "patrol", &index));
    assert_ok(scene, tsz_map_object_get(scene, stage.map, index, &read));
    assert_true(index == 0 && read.parent == 1 && read.points[3] == -4);
    assert_int_equal(count_of(scene, stage.map, TSZ_MAP_PART_OBJECT), 1);
    stage_close(&stage);
}

static void a_moved_layer_takes_its_cells_objects_and_rank_along(void **state)
{
    (void)state;
    stage stage = stage_open(4, 4, 1, 1, 2);
    tsz_scene *scene = stage.scene;
    for (uint32_t layer = 0; layer < 2; layer++) {
        tsz_tile tile = tile_of(0, TSZ_TILE_LAYOUT_1X1);
        assert_ok(scene, tsz_tileset_add_terrain(scene, stage.tileset, layer ? "water" : "grass", &tile.terrain));
        stage_fill(&stage, layer, stage_add_tile(&stage, tile));
    }
    stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_OBJECTS));
    tsz_map_object door = object_of(2, "door");
    assert_ok(scene, tsz_map_object_add(scene, stage.map, &door, NULL));
    const struct {
        uint32_t from, to, grass, objects, terrain;
    } moves[] = {{0, 2, 2, 1, 1}, {1, 0, 2, 0, 1}, {1, 1, 2, 0, 1}, {2, 0, 0, 1, 2}};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        tsz_cell cell;
        uint32_t terrain;
        assert_ok(scene, tsz_tilemap_move_layer(scene, stage.map, moves[i].from, moves[i].to));
        assert_ok(scene, tsz_tilemap_get_cell(scene, stage.map, moves[i].grass, 0, 0, &cell));
        assert_ok(scene, tsz_map_object_get(scene, stage.map, 0, &door));
        assert_ok(scene, tsz_tilemap_get_terrain(scene, stage.map, 0, 0, &terrain));
        assert_true(cell == 1 && door.parent == moves[i].objects && terrain == moves[i].terrain);
    }
    assert_fails(scene, tsz_tilemap_move_layer(scene, stage.map, 0, 3), TSZ_NOT_FOUND, "layer 3");
    stage_close(&stage);
}

enum { EDIT_COUNT = 12 };

static tsz_status edit(stage *stage, int step)
{
    tsz_scene *scene = stage->scene;
    tsz_tile tile = tile_of(0, TSZ_TILE_LAYOUT_1X1);
    tile.frames = (tsz_tile_frame[]){{.duration = 1}, {.duration = (float)step}};
    tile.frame_count = 2;
    tile.terrain = 1;
    tsz_tilemap_layer layer = layer_of(step == 5 ? TSZ_TILEMAP_LAYER_OBJECTS : TSZ_TILEMAP_LAYER_TILES);
    tsz_map_object object = object_of(1, "chest");
    tsz_map_property property = property_of("loot", 0, "gold");
    tsz_tilemap_desc moved = stage->desc;
    moved.first_cell[0] = 3;
    uint32_t made;
    switch (step) {
    case 0:
        return tsz_tileset_add_terrain(scene, stage->tileset, "grass", &made);
    case 1:
        return tsz_tileset_set_terrain_name(scene, stage->tileset, 1, "moss");
    case 2:
        return tsz_tileset_add_tile(scene, stage->tileset, &tile, NULL);
    case 3:
        return tsz_tileset_set_tile(scene, stage->tileset, 1, &tile);
    case 4:
    case 5:
        return tsz_tilemap_add_layer(scene, stage->map, &layer, NULL);
    case 6:
        return tsz_tilemap_fill_cells(scene, stage->map, 0, 1, 1, 39, 39, 1);
    case 7:
        return tsz_tilemap_set_desc(scene, stage->map, &moved);
    case 8:
        return tsz_map_object_add(scene, stage->map, &object, NULL);
    case 9:
        return tsz_map_property_set(scene, stage->map, TSZ_MAP_PART_WHOLE, 0, &property);
    case 10:
        layer.name = "ground";
        return tsz_tilemap_set_layer(scene, stage->map, 0, &layer);
    default:
        return tsz_tilemap_create(scene, &moved, &made);
    }
}

// What the edits change, as text.
static void describe(stage *stage, char text[256])
{
    tsz_scene *scene = stage->scene;
    uint32_t terrains[3] = {0};
    uint32_t counts[2] = {0};
    const char *name = "";
    tsz_tile tile = {.struct_size = sizeof tile};
    tsz_tilemap_layer layer = {.struct_size = sizeof layer, .name = ""};
    for (int i = 0; i < 3; i++) {
        assert_ok(scene, tsz_tilemap_get_terrain(scene, stage->map, 1 + 19 * i, 1 + 19 * i, &terrains[i]));
    }
    assert_ok(scene, tsz_map_property_list(scene, stage->map, TSZ_MAP_PART_WHOLE, 0, NULL, 0, &counts[0]));
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_TILEMAP, NULL, 0, &counts[1]));
    // These three are not there at first.
    tsz_tileset_get_terrain_name(scene, stage->tileset, 1, &name);
    tsz_tileset_get_tile(scene, stage->tileset, 1, &tile);
    tsz_tilemap_get_layer(scene, stage->map, 0, &layer);
    snprintf(text, 256, "%u %u %u %u %u %u %u %s %s %g", terrains[0], terrains[1], terrains[2], counts[0], counts[1],
             count_of(scene, stage->map, TSZ_MAP_PART_LAYER), count_of(scene, stage->map, TSZ_MAP_PART_OBJECT), name,
             layer.name, tile.frames ? tile.frames[1].duration : 0);
}

static void an_edit_that_runs_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    for (int step = 0; step < EDIT_COUNT; step++) {
        tsz_status status = TSZ_OUT_OF_MEMORY;
        for (long nth = 1; status != TSZ_OK; nth++) {
            watched_memory watched = {0};
            stage stage = stage_open_in(new_watched_scene(&watched), 4, 4, 40, 40, 0);
            for (int earlier = 0; earlier < step; earlier++) {
                assert_ok(stage.scene, edit(&stage, earlier));
            }
            char before[256];
            char after[256];
            describe(&stage, before);
            watched.fail_at = watched.allocations + nth;
            status = edit(&stage, step);
            watched.fail_at = 0;
            describe(&stage, after);
            assert_int_equal(status, strcmp(before, after) == 0 ? TSZ_OUT_OF_MEMORY : TSZ_OK);
            for (int later = status == TSZ_OK ? step + 1 : step; later < EDIT_COUNT; later++) {
                assert_ok(stage.scene, edit(&stage, later));
            }
            describe(&stage, after);
            assert_string_equal(after, "0 1 1 1 2 2 1 moss ground 3");
            stage_close(&stage);
            assert_int_equal(watched.live_blocks, 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tile_reads_back_and_keeps_its_images_in_use),
        cmocka_unit_test(bad_tiles_are_refused_with_their_cause),
        cmocka_unit_test(timings_are_shared_limited_and_given_back),
        cmocka_unit_test(terrains_and_tiles_are_found_by_name_and_key),
        cmocka_unit_test(each_part_has_properties_of_its_own),
        cmocka_unit_test(objects_go_with_their_layer),
        cmocka_unit_test(a_moved_layer_takes_its_cells_objects_and_rank_along),
        cmocka_unit_test(an_edit_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
