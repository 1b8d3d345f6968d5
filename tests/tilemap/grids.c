// The grid of cells, against a plain array.
#include <string.h>

#include "tilemap/model/cell_grid.h"
#include "tilemap/stage.h"

enum { COLUMNS = 600, ROWS = 530 };

static cell_box random_box(uint64_t *random)
{
    static const uint32_t sides[] = {1, 20, 70, COLUMNS};
    uint32_t side = sides[random_next(random) % COUNT_OF(sides)];
    uint32_t snap = random_next(random) % 2 ? 1 : side == COLUMNS ? CELL_PAGE_SIDE : CELL_CHUNK_SIDE;
    int32_t left = (int32_t)(random_next(random) % COLUMNS / snap * snap);
    int32_t top = (int32_t)(random_next(random) % ROWS / snap * snap);
    cell_box box = {left, top, left + 1 + (int32_t)(random_next(random) % side),
                    top + 1 + (int32_t)(random_next(random) % side)};
    return cell_box_intersect(box, (cell_box){0, 0, COLUMNS, ROWS});
}

static void a_copy_that_follows_hears_of_every_cell_that_changed(void **state)
{
    (void)state;
    static uint32_t expected[ROWS][COLUMNS];
    static uint32_t heard[ROWS][COLUMNS];
    memory account;
    memory_init(&account, NULL, NULL, 0);
    owner owner = {.memory = &account};
    cell_grid grid;
    cell_grid copy = {0};
    cell_box_array changes = {0};
    uint64_t random = 5;
    assert_int_equal(cell_grid_init(&owner, &grid, (uint32_t[]){COLUMNS, ROWS}), TSZ_OK);
    for (int step = 0; step < 400; step++) {
        cell_box box = random_box(&random);
        uint32_t kinds = random_next(&random) % 2 ? 1 : 300;
        uint32_t base = random_next(&random) % 3 ? random_next(&random) % 3 : 300 * (uint32_t)step;
        for (int32_t y = box.top; y < box.bottom; y++) {
            for (int32_t x = box.left; x < box.right; x++) {
                expected[y][x] = base + random_next(&random) % kinds;
            }
        }
        size_t varies = kinds > 1 || step % 2;
        cell_source source = {.values = &expected[box.top][box.left], .step = varies, .row_step = varies * COLUMNS};
        assert_int_equal(cell_grid_write(&owner, &grid, box, source), TSZ_OK);
        if (step % 7 != 0) {
            continue;
        }
        changes.count = 0;
        assert_int_equal(cell_grid_follow(&owner, &copy, &grid, &changes), TSZ_OK);
        for (size_t i = 0; i < changes.count; i++) {
            for (cell_box cell = {0}; cell_box_next_part(changes.items[i], 1, &cell);) {
                heard[cell.top][cell.left] = cell_grid_value(&copy, cell.left, cell.top);
            }
        }
        assert_true(memcmp(heard, expected, sizeof heard) == 0);
    }
    ARRAY_FREE(&changes);
    cell_grid_free(&grid);
    cell_grid_free(&copy);
    assert_int_equal(counter_read(&account.used), 0);
}

static void a_layer_takes_new_values_for_ever(void **state)
{
    (void)state;
    static uint32_t values[250 * 250];
    stage stage = stage_open(16, 16, 300, 300, 0);
    uint32_t layer = stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_NUMBERS));
    stage_set(&stage, layer, 299, 1, 7);
    for (uint32_t round = 1; round <= 4; round++) {
        for (uint32_t i = 0; i < COUNT_OF(values); i++) {
            values[i] = round * 100000 + i;
        }
        assert_ok(stage.scene, tsz_tilemap_set_cells(stage.scene, stage.map, layer, 9, 9, 250, 250, values));
        assert_ok(stage.scene, tsz_tilemap_get_cells(stage.scene, stage.map, layer, 9, 9, 250, 250, values));
        for (uint32_t i = 0; i < COUNT_OF(values); i++) {
            assert_int_equal(values[i], round * 100000 + i);
        }
    }
    assert_ok(stage.scene, tsz_tilemap_get_cell(stage.scene, stage.map, layer, 299, 1, values));
    assert_int_equal(values[0], 7);
    stage_close(&stage);
}

static void filled_layers_cost_next_to_nothing_also_after_a_resize(void **state)
{
    (void)state;
    uint64_t bytes;
    tsz_cell cell;
    stage stage = stage_open(16, 16, 8192, 4096, 8);
    uint32_t tile = stage_add_tile(&stage, tile_of(0, TSZ_TILE_LAYOUT_1X1));
    for (uint32_t layer = 0; layer < 8; layer++) {
        stage_fill(&stage, layer, tile);
    }
    stage.desc.size[1] = 8192;
    stage_apply(&stage);
    assert_ok(stage.scene, tsz_scene_get_memory(stage.scene, &bytes));
    assert_in_range(bytes, 0, 1 << 20);
    for (int32_t row = 4095; row <= 4096; row++) {
        assert_ok(stage.scene, tsz_tilemap_get_cell(stage.scene, stage.map, 7, 8191, row, &cell));
        assert_int_equal(cell, row == 4095 ? tile : 0);
    }
    stage_close(&stage);
}

static void objects_keep_their_order_wherever_one_is_removed(void **state)
{
    (void)state;
    stage stage = stage_open(16, 16, 4, 4, 0);
    tsz_map_object object;
    tsz_map_object_init(&object, sizeof object);
    object.parent = stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_OBJECTS));
    uint32_t ids[1000];
    uint32_t count = 0;
    uint64_t random = 3;
    for (uint32_t step = 1; step < COUNT_OF(ids); step++) {
        if (count == 0 || random_next(&random) % 5 < 3) {
            uint32_t index;
            object.id = ids[count++] = step;
            assert_ok(stage.scene, tsz_map_object_add(stage.scene, stage.map, &object, &index));
            continue;
        }
        uint32_t index = step % 2 ? 0 : random_next(&random) % count;
        assert_ok(stage.scene, tsz_map_object_remove(stage.scene, stage.map, index));
        memmove(ids + index, ids + index + 1, (--count - index) * sizeof *ids);
    }
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(stage.scene, tsz_map_object_get(stage.scene, stage.map, i, &object));
        assert_int_equal(object.id, ids[i]);
    }
    stage_close(&stage);
}

static void a_key_finds_its_first_tile_as_keys_change(void **state)
{
    (void)state;
    stage stage = stage_open(16, 16, 4, 4, 0);
    tsz_tile tile = tile_of(0, TSZ_TILE_LAYOUT_1X1);
    uint32_t found;
    tile.key = "a";
    for (int i = 0; i < 2; i++) {
        stage_add_tile(&stage, tile);
        assert_ok(stage.scene, tsz_tileset_find_tile(stage.scene, stage.tileset, "a", &found));
        assert_int_equal(found, 1);
    }
    tile.key = "b";
    assert_ok(stage.scene, tsz_tileset_set_tile(stage.scene, stage.tileset, 1, &tile));
    assert_ok(stage.scene, tsz_tileset_find_tile(stage.scene, stage.tileset, "a", &found));
    assert_int_equal(found, 2);
    assert_ok(stage.scene, tsz_tileset_find_tile(stage.scene, stage.tileset, "b", &found));
    assert_int_equal(found, 1);
    stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_that_follows_hears_of_every_cell_that_changed),
        cmocka_unit_test(a_layer_takes_new_values_for_ever),
        cmocka_unit_test(filled_layers_cost_next_to_nothing_also_after_a_resize),
        cmocka_unit_test(objects_keep_their_order_wherever_one_is_removed),
        cmocka_unit_test(a_key_finds_its_first_tile_as_keys_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
