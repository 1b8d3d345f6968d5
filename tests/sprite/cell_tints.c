// The tints of a layer's cells, in layers of tiles, y-sorted layers and layers of colours.
#include "helpers.h"

enum { SIDE = 128, CELLS = 70, FIRST = -3 };

static const char *const orientations[] = {
    "'orientation': 'orthogonal'",
    "'orientation': 'isometric'",
    "'orientation': 'staggered', 'stagger': 'even_rows'",
    "'orientation': 'hexagonal', 'hex_side': 8",
    "'orientation': 'hexagonal', 'hex_side': 8, 'stagger': 'odd_columns'",
    "'orientation': 'oblique', 'skew': [-6, 2]",
};

static uint8_t tints[CELLS][CELLS][4];

static canvas open_map(const char *orientation, const char *layer, tsz_tilemap *map)
{
    tsz_scene *scene = scene_with_y(TSZ_Y_DOWN);
    *map = add_item(scene,
                    "{'type': 'tilemap', 'size': [%d, %d], 'first_cell': [%d, %d], 'tile_size': 16, %s, 'terrains': "
                    "{'.': {'image': %u}, 'T': {'image': %u, 'size': [16, 40]}}, 'layers': [%s]}",
                    CELLS, CELLS, FIRST, FIRST, orientation, plain_image(scene, 16, 16, WHITE),
                    plain_image(scene, 16, 40, WHITE), layer);
    return canvas_open(scene, SIDE, SIDE);
}

static void close_all(canvas *picture)
{
    tsz_scene *scene = picture->scene;
    canvas_close(picture);
    tsz_scene_destroy(scene);
}

static void tint_at_random(tsz_scene *scene, tsz_tilemap map, uint64_t *seed)
{
    for (size_t i = 0; i < sizeof tints; i++) {
        ((uint8_t *)tints)[i] = i % 4 == 3 ? 255 : (uint8_t)random_next(seed);
    }
    assert_ok(scene, tsz_tilemap_set_tints(scene, map, 0, FIRST, FIRST, CELLS, CELLS, tints[0][0]));
}

// Null outside the map.
static const uint8_t *tint_under(tsz_scene *scene, tsz_tilemap map, double x, double y)
{
    int32_t column;
    int32_t row;
    assert_ok(scene, tsz_tilemap_find_cell(scene, map, (double[]){x, y, 0}, &column, &row));
    column -= FIRST;
    row -= FIRST;
    return column >= 0 && row >= 0 && column < CELLS && row < CELLS ? tints[row][column] : NULL;
}

static void check_pixel(const canvas *picture, int x, int y, const uint8_t *expected, double tolerance)
{
    for (int i = 0; i < 4; i++) {
        assert_near(canvas_pixel(picture, x, y)[i], expected ? expected[i] : 0, tolerance);
    }
}

// The camera starts at the map's edge, and each frame has other tints.
static void a_hard_tint_covers_the_cell_that_a_query_finds(void **state)
{
    (void)state;
    static const char *const layers[] = {"{'type': 'colors'}", "{'fill': '.'}", "{'fill': '.', 'y_sort': true}"};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(orientations) + 2; i++) {
        tsz_tilemap map;
        canvas picture = open_map(orientations[i < 2 ? 0 : i - 2], layers[i < 2 ? i + 1 : 0], &map);
        for (int frame = 0; frame < 3; frame++) {
            const double middle[2] = {30 + 251 * frame, 20 + 243 * frame};
            tint_at_random(picture.scene, map, &seed);
            canvas_look_2d(&picture, middle[0], middle[1], 1);
            canvas_render(&picture);
            for (int k = 0; k < SIDE * SIDE; k += 7) {
                int row = k / SIDE;
                double x = middle[0] - 0.5 * SIDE + k % SIDE + 0.5;
                double y = middle[1] - 0.5 * SIDE + row + 0.5;
                const uint8_t *own = tint_under(picture.scene, map, x, y);
                bool clear_of_borders = true;
                for (int corner = 0; corner < 4; corner++) {
                    clear_of_borders &= own == tint_under(picture.scene, map, x + (corner & 1 ? 0.49 : -0.49),
                                                          y + (corner & 2 ? 0.49 : -0.49));
                }
                if (clear_of_borders) {
                    check_pixel(&picture, k % SIDE, row, own, 6);
                }
            }
        }
        close_all(&picture);
    }
}

static void a_smooth_tint_is_a_cells_own_in_its_middle_and_the_mean_half_way_to_the_next(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (size_t i = 0; i <= COUNT_OF(orientations); i++) {
        tsz_tilemap map;
        canvas picture = open_map(orientations[i % COUNT_OF(orientations)],
                                  i < COUNT_OF(orientations) ? "{'type': 'colors', 'tint_edges': 'smooth'}"
                                                             : "{'fill': '.', 'y_sort': true, 'tint_edges': 'smooth'}",
                                  &map);
        tint_at_random(picture.scene, map, &seed);
        const int down = i == 4;
        for (int cell = 20; cell < 22; cell++) {
            double from[3];
            double to[3];
            assert_ok(picture.scene, tsz_tilemap_get_cell_center(picture.scene, map, cell, cell, from));
            assert_ok(picture.scene, tsz_tilemap_get_cell_center(picture.scene, map, cell + !down, cell + down, to));
            for (int half = 0; half < 2; half++) {
                uint8_t expected[4];
                for (int k = 0; k < 4; k++) {
                    expected[k] = (uint8_t)((tints[cell - FIRST][cell - FIRST][k] +
                                             tints[cell - FIRST + half * down][cell - FIRST + half * !down][k]) /
                                            2);
                }
                canvas_look_2d(&picture, from[0] + 0.5 * half * (to[0] - from[0]),
                               from[1] + 0.5 * half * (to[1] - from[1]), 40);
                canvas_render(&picture);
                check_pixel(&picture, SIDE / 2, SIDE / 2, expected, 3);
            }
        }
        close_all(&picture);
    }
}

static void a_tall_tile_has_the_hard_tint_of_its_own_cell_until_that_is_white_again(void **state)
{
    (void)state;
    for (int sorted = 0; sorted < 2; sorted++) {
        tsz_tilemap map;
        canvas picture = open_map(orientations[0], sorted ? "{'y_sort': true}" : "{}", &map);
        tsz_scene *scene = picture.scene;
        assert_ok(scene, tsz_tilemap_set_cell(scene, map, 0, FIRST + 1, FIRST + 3, 2));
        canvas_look_2d(&picture, 0.5 * SIDE, 0.5 * SIDE, 1);
        const uint32_t colors[] = {WHITE, RED, 0x00800080, WHITE};
        const uint8_t given[][4] = {{255, 255, 255, 255}, {255, 0, 0, 255}, {0, 255, 0, 128}, {255, 255, 255, 255}};
        for (size_t i = 0; i < COUNT_OF(colors); i++) {
            assert_ok(scene, tsz_tilemap_set_tints(scene, map, 0, FIRST + 1, FIRST + 3, 1, 1, given[i]));
            canvas_render(&picture);
            assert_int_equal(color_at(&picture, 24, 26), colors[i]);
        }
        close_all(&picture);
    }
}

static void tints_show_from_afar(void **state)
{
    (void)state;
    tsz_tilemap map;
    canvas picture = open_map(orientations[0], "{'fill': '.', 'y_sort': true}", &map);
    uint64_t seed = 4;
    tint_at_random(picture.scene, map, &seed);
    canvas_look_2d(&picture, 8 * SIDE, 8 * SIDE, 1.0 / 16);
    canvas_render(&picture);
    for (int i = 1; i < CELLS - 1; i++) {
        check_pixel(&picture, i, CELLS - 1 - i, tints[CELLS - 1 - i][i], 4);
    }
    close_all(&picture);
}

static void tints_keep_their_cells_when_the_map_is_resized(void **state)
{
    (void)state;
    tsz_tilemap map;
    canvas picture = open_map(orientations[0], "{}, {'type': 'objects'}", &map);
    tsz_scene *scene = picture.scene;
    uint64_t seed = 3;
    tint_at_random(scene, map, &seed);
    set_keys(scene, map, "", "{'first_cell': [-1, -9], 'size': [80, 80]}");
    uint8_t found[80][80][4];
    assert_ok(scene, tsz_tilemap_get_tints(scene, map, 0, -1, -9, 80, 80, found[0][0]));
    for (int row = 0; row < CELLS; row++) {
        assert_memory_equal(found[row + 6], tints[row][2], (size_t)(CELLS - 2) * 4);
    }
    assert_memory_equal(found[0][0], "\xff\xff\xff\xff", 4);
    assert_fails(scene, tsz_tilemap_set_tints(scene, map, 0, 79, 0, 1, 1, tints[0][0]), TSZ_BAD_ARGUMENT, "outside");
    assert_fails(scene, tsz_tilemap_set_tints(scene, map, 1, 0, 0, 1, 1, tints[0][0]), TSZ_BAD_ARGUMENT, "no tints");
    close_all(&picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hard_tint_covers_the_cell_that_a_query_finds),
        cmocka_unit_test(a_smooth_tint_is_a_cells_own_in_its_middle_and_the_mean_half_way_to_the_next),
        cmocka_unit_test(a_tall_tile_has_the_hard_tint_of_its_own_cell_until_that_is_white_again),
        cmocka_unit_test(tints_show_from_afar),
        cmocka_unit_test(tints_keep_their_cells_when_the_map_is_resized),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
