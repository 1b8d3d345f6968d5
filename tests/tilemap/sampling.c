// Seams, bleeding and filters: the faults that other tile renderers have shipped.
#include <math.h>
#include <string.h>

#include "stage.h"

enum { VIEW = 48 };

static const uint8_t green[4] = {0, 200, 0, 255};

// A tile of two colours in a one-texel checker, in the middle of magenta.
static uint32_t add_ringed_tile(stage *stage, int size, const uint8_t even[4], const uint8_t odd[4])
{
    static const uint8_t magenta[4] = {255, 0, 255, 255};
    int side = 3 * size;
    uint8_t *rgba = malloc((size_t)side * side * 4);
    assert_non_null(rgba);
    for (int i = 0; i < side * side; i++) {
        bool inside = i % side / size == 1 && i / side / size == 1;
        memcpy(rgba + (size_t)i * 4, !inside ? magenta : (i % side + i / side) % 2 ? odd : even, 4);
    }
    tsz_tile tile = tile_of(0, TSZ_TILE_LAYOUT_1X1);
    assert_ok(stage->scene, tsz_image_create(stage->scene, (uint32_t)side, (uint32_t)side, rgba, &tile.image));
    free(rgba);
    // Magenta lies beside it in the atlas too.
    stage_set(stage, 0, 0, 0, stage_add_tile(stage, tile));
    tile.at[0] = tile.at[1] = (uint32_t)size;
    return stage_add_tile(stage, tile);
}

static void assert_flat(canvas *canvas, const uint8_t rgba[4], int tolerance)
{
    canvas_render(canvas);
    for (int i = 0; i < canvas->width * canvas->height * 4; i++) {
        if (abs(canvas->rgba[i] - rgba[i % 4]) > tolerance) {
            canvas_save(canvas, "tilemap_mismatch");
            fail_msg("pixel (%d, %d) has %d in channel %d, not %d", i / 4 % canvas->width, i / 4 / canvas->width,
                     canvas->rgba[i], i % 4, rgba[i % 4]);
        }
    }
}

static void sweep_cameras(canvas *canvas, const double center[2], const uint8_t rgba[4], int tolerance)
{
    static const double zooms[] = {1, 2, 3, 0.5, 1.9392626, 1.1985223, 0.125};
    uint64_t seed = 1;
    for (size_t i = 0; i < 24; i++) {
        bool listed = i < sizeof zooms / sizeof *zooms;
        double zoom = listed ? zooms[i] : exp(random_between(&seed, log(0.125), log(20)));
        double pan = listed ? 0.5 / zoom : random_between(&seed, -9, 9);
        canvas_look_2d(canvas, center[0] + pan, center[1] - pan, zoom);
        canvas->view.flags = TSZ_VIEW_NO_CACHE;
        assert_flat(canvas, rgba, tolerance);
        // The cache gives up on a view that changes in every draw, so it sees each twice.
        canvas->view.flags = 0;
        canvas_draw(canvas);
        assert_flat(canvas, rgba, tolerance);
    }
}

static void no_zoom_pan_flip_or_distance_shows_a_seam_or_a_neighbour(void **state)
{
    (void)state;
    static const int sizes[] = {16, 13, 48};
    for (int i = 0; i < 6; i++) {
        int size = sizes[i % 3];
        stage stage = stage_open((uint32_t)size, (uint32_t)size, 40, 40, 1);
        uint32_t number = add_ringed_tile(&stage, size, green, green);
        for (int cell = 0; cell < 40 * 40; cell++) {
            stage_set(&stage, 0, cell % 40, cell / 40, number | (uint32_t)(cell + cell / 40 * 3) % 8 * TSZ_CELL_FLIP_X);
        }
        if (i >= 3) {
            stage_make_irregular(&stage, 0);
        }
        tsz_placement placement;
        tsz_placement_init(&placement, sizeof placement);
        placement.position[0] = placement.position[1] = i % 2 ? 1e9 : 0;
        assert_ok(stage.scene, tsz_item_set_placement(stage.scene, stage.map, &placement));
        canvas canvas = stage_canvas(&stage, VIEW, VIEW);
        for (uint32_t filter = 0; filter <= TSZ_TILEMAP_FILTER_SMOOTH; filter++) {
            stage.desc.filter = filter;
            stage_apply(&stage);
            double middle = placement.position[0] + 20 * size;
            sweep_cameras(&canvas, (double[]){middle, middle}, green, 0);
        }
        canvas_close(&canvas);
        stage_close(&stage);
    }
}

static void isometric_diamonds_leave_no_seam(void **state)
{
    (void)state;
    uint8_t rgba[16][32][4] = {{{0}}};
    for (int y = 0; y < 16; y++) {
        for (int x = 0; x < 32; x++) {
            if (fabs(x - 15.5) / 16 + fabs(y - 7.5) / 8 < 1) {
                memcpy(rgba[y][x], green, 4);
            }
        }
    }
    stage stage = stage_open(32, 16, 50, 50, 1);
    stage.desc.orientation = TSZ_TILEMAP_ORIENTATION_ISOMETRIC;
    stage_apply(&stage);
    tsz_image diamond;
    assert_ok(stage.scene, tsz_image_create(stage.scene, 32, 16, (const uint8_t *)rgba, &diamond));
    stage_fill(&stage, 0, stage_add_tile(&stage, tile_of(diamond, TSZ_TILE_LAYOUT_1X1)));
    canvas canvas = stage_canvas(&stage, VIEW, VIEW);
    sweep_cameras(&canvas, (double[]){800, 400}, green, 3);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void a_map_in_a_3d_scene_has_no_seam_and_no_shimmer(void **state)
{
    (void)state;
    for (int irregular = 0; irregular < 2; irregular++) {
        stage stage = stage_open(16, 16, 200, 200, 1);
        uint32_t solid = add_ringed_tile(&stage, 16, green, green);
        uint32_t checker = add_ringed_tile(&stage, 16, (uint8_t[]){0, 100, 0, 255}, (uint8_t[]){0, 200, 0, 255});
        if (irregular) {
            stage_make_irregular(&stage, 0);
        }
        canvas canvas = canvas_open(stage.scene, VIEW, VIEW);
        stage_fill(&stage, 0, solid);
        canvas_look_3d(&canvas, (double[]){1600, 1600, 12}, (double[]){1605, 1612, 0}, 50);
        assert_flat(&canvas, green, 0);
        stage_fill(&stage, 0, checker);
        canvas_look_3d(&canvas, (double[]){1600, 1600, 300}, (double[]){1650, 1800, 0}, 50);
        assert_flat(&canvas, (uint8_t[]){0, 150, 0, 255}, 1);
        canvas_close(&canvas);
        stage_close(&stage);
    }
}

static void a_fine_checker_is_flat_grey_when_zoomed_out(void **state)
{
    (void)state;
    static const double zooms[] = {0.7, 0.6, 0.5, 0.3, 1.0 / 8, 1.0 / 50};
    for (int irregular = 0; irregular < 2; irregular++) {
        stage stage = stage_open(24, 24, 120, 120, 1);
        stage_fill(&stage, 0, add_ringed_tile(&stage, 24, (uint8_t[]){0, 0, 0, 255}, (uint8_t[]){254, 254, 254, 255}));
        if (irregular) {
            stage_make_irregular(&stage, 0);
        }
        canvas canvas = stage_canvas(&stage, VIEW, VIEW);
        for (size_t i = 0; i < sizeof zooms / sizeof *zooms; i++) {
            canvas_look_2d(&canvas, 1440.3, 1440.7, zooms[i]);
            canvas.view.flags = 0;
            assert_flat(&canvas, (uint8_t[]){127, 127, 127, 255}, 1);
        }
        canvas_close(&canvas);
        stage_close(&stage);
    }
}

static void a_checker_of_cells_is_grey_when_a_pixel_covers_many(void **state)
{
    (void)state;
    enum { SIDE = 512 };
    stage stage = stage_open(2, 2, SIDE, SIDE, 1);
    stage_add_tile(&stage, tile_of(solid_image(stage.scene, 2, 2, (uint8_t[]){0, 0, 0, 255}), TSZ_TILE_LAYOUT_1X1));
    stage_add_tile(&stage,
                   tile_of(solid_image(stage.scene, 2, 2, (uint8_t[]){254, 254, 254, 255}), TSZ_TILE_LAYOUT_1X1));
    tsz_cell cells[SIDE + 1];
    for (int i = 0; i <= SIDE; i++) {
        cells[i] = 1 + i % 2;
    }
    for (int row = 0; row < SIDE; row++) {
        assert_ok(stage.scene, tsz_tilemap_set_cells(stage.scene, stage.map, 0, 0, row, SIDE, 1, cells + row % 2));
    }
    canvas canvas = stage_canvas(&stage, 8, 8);
    for (int cells_in_a_pixel = 2; cells_in_a_pixel <= 32; cells_in_a_pixel *= 2) {
        canvas_look_2d(&canvas, SIDE + 0.7, SIDE - 3.1, 0.5 / cells_in_a_pixel);
        assert_flat(&canvas, (uint8_t[]){127, 127, 127, 255}, 16);
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

// Two layers of random tiles, made of random squares of `grain` texels.
static painting compose_random_map(stage *stage, int grain)
{
    enum { TILE = 16, KINDS = 4 };
    uint64_t seed = 7;
    uint8_t rgba[TILE][KINDS * TILE][4];
    for (int i = 0; i < KINDS * TILE * TILE * 4; i++) {
        int x = i / 4 % (KINDS * TILE);
        int y = i / 4 / (KINDS * TILE);
        uint8_t fresh = (uint8_t)random_next(&seed);
        rgba[y][x][i % 4] = x % grain || y % grain ? rgba[y - y % grain][x - x % grain][i % 4] : fresh;
    }
    tsz_tile tile = tile_of(0, TSZ_TILE_LAYOUT_1X1);
    assert_ok(stage->scene, tsz_image_create(stage->scene, KINDS * TILE, TILE, (const uint8_t *)rgba, &tile.image));
    for (; tile.at[0] < KINDS * TILE; tile.at[0] += TILE) {
        stage_add_tile(stage, tile);
    }
    int side = (int)stage->desc.size[0];
    painting whole = painting_open(side * TILE, side * TILE);
    for (int i = 0; i < 2 * side * side; i++) {
        int kind = (int)(random_next(&seed) % KINDS);
        stage_set(stage, (uint32_t)(i / side / side), i % side, i / side % side, (tsz_cell)kind + 1);
        paint(&whole, stage->scene, (brush){.image = tile.image, .at = {kind * TILE, 0}, .size = {TILE, TILE}},
              i % side * TILE, i / side % side * TILE);
    }
    return whole;
}

static void assert_view(canvas *canvas, const painting *whole, const double center[2], double zoom, bool average)
{
    painting expected = painting_view(whole, canvas->width, canvas->height, center, zoom, average);
    canvas_look_2d(canvas, center[0], center[1], zoom);
    assert_shows(canvas, &expected, 3);
    painting_close(&expected);
}

// Squares of 8 texels survive the mipmaps that these zooms read, so any difference is the filter's, at an edge.
static void zoomed_out_it_matches_a_picture_composed_first_and_then_shrunk(void **state)
{
    (void)state;
    stage stage = stage_open(16, 16, 32, 32, 2);
    painting whole = compose_random_map(&stage, 8);
    canvas canvas = stage_canvas(&stage, VIEW, VIEW);
    for (int tenths = 1; tenths <= 9; tenths++) {
        canvas_draw(&canvas);
        assert_view(&canvas, &whole, (double[]){255.3, 257.9}, tenths / 10.0, true);
    }
    painting_close(&whole);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void at_a_fractional_zoom_each_pixel_is_the_average_under_it(void **state)
{
    (void)state;
    static const double zooms[] = {0.53, 0.6, 0.8, 1.1985223, 1.9392626, 2.5, 7.3};
    stage stage = stage_open(16, 16, 8, 8, 2);
    painting whole = compose_random_map(&stage, 1);
    canvas canvas = stage_canvas(&stage, VIEW, VIEW);
    for (size_t i = 0; i < sizeof zooms / sizeof *zooms; i++) {
        assert_view(&canvas, &whole, (double[]){63.3, 65.9}, zooms[i], true);
    }
    painting_close(&whole);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void at_a_whole_zoom_texels_stay_crisp_and_even_between_pixels(void **state)
{
    (void)state;
    stage stage = stage_open(16, 16, 3, 3, 2);
    painting whole = compose_random_map(&stage, 1);
    canvas canvas = stage_canvas(&stage, VIEW, VIEW);
    for (int irregular = 0; irregular < 2; irregular++) {
        for (int zoom = 1; zoom <= 4; zoom *= 2) {
            assert_view(&canvas, &whole, (double[]){4.1, 43.3}, zoom, false);
            assert_view(&canvas, &whole, (double[]){24.1, 24.1}, zoom + 1, false);
        }
        assert_view(&canvas, &whole, (double[]){24.25, 24.25}, 2, false);
        stage_make_irregular(&stage, 0);
    }
    painting_close(&whole);
    canvas_close(&canvas);
    stage_close(&stage);
}

// A renderer keeps what it drew from frame to frame. No way of moving may show it.
static void a_wandering_camera_always_sees_the_right_picture(void **state)
{
    (void)state;
    static const struct {
        double zoom, stride;
        bool average;
    } walks[] = {{1, 7, false},    {3, 5.25, false},  {1.5, 6.1, true},
                 {0.625, 8, true}, {0.75, 3.3, true}, {1, 60, false}};
    stage stage = stage_open(16, 16, 40, 40, 2);
    painting whole = compose_random_map(&stage, 1);
    canvas canvas = stage_canvas(&stage, VIEW, VIEW / 2);
    uint64_t seed = 8;
    for (size_t walk = 0; walk < sizeof walks / sizeof *walks; walk++) {
        double center[2] = {320.05, 320.05};
        for (int step = 0; step < 80; step++) {
            for (int i = 0; i < 2; i++) {
                double moved =
                    center[i] + walks[walk].stride * (random_next(&seed) % 4) * (step / (20 + 9 * i) % 2 ? 1 : -1);
                center[i] = fabs(moved - 320) < 260 ? moved : center[i];
            }
            assert_view(&canvas, &whole, center, walks[walk].zoom, walks[walk].average);
        }
    }
    painting_close(&whole);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void a_turned_or_mirrored_map_in_an_offset_viewport_is_exact(void **state)
{
    (void)state;
    stage stage = stage_open(16, 16, 1, 1, 2);
    tsz_image art = noise_image(stage.scene, 16, 16, 10, true);
    stage_fill(&stage, 0, stage_add_tile(&stage, tile_of(art, TSZ_TILE_LAYOUT_1X1)));
    stage_fill(&stage, 1, 1);
    canvas canvas = stage_canvas(&stage, VIEW, VIEW);
    memcpy(canvas.view.viewport, (int32_t[]){4, 2, VIEW - 4, VIEW - 2}, sizeof canvas.view.viewport);
    canvas_look_2d(&canvas, 0, 0, 1);
    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    placement.rotation[2] = 90;
    for (int i = 0; i < 4; i++) {
        placement.scale[1] = i % 2 ? -1 : 1;
        assert_ok(stage.scene, tsz_item_set_placement(stage.scene, stage.map, &placement));
        painting expected = painting_open(VIEW, VIEW);
        for (int layer = 0; layer < 2; layer++) {
            brush turned = {art, {0, 0}, {16, 16}, TSZ_CELL_FLIP_DIAGONAL | (i % 2 ? 0 : TSZ_CELL_FLIP_X), NULL};
            paint(&expected, stage.scene, turned, VIEW / 2 + 2 - (i % 2 ? 0 : 16), VIEW / 2 - 1);
        }
        assert_shows(&canvas, &expected, 2);
        painting_close(&expected);
        if (i == 1) {
            stage_make_irregular(&stage, 0);
        }
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

static void the_far_corner_of_the_longest_map_is_exact(void **state)
{
    (void)state;
    enum { TILE = 48, LAST = TSZ_TILEMAP_SIDE_LIMIT - 1 };
    for (int irregular = 0; irregular < 2; irregular++) {
        stage stage = stage_open(TILE, TILE, LAST + 1, 1, 1);
        tsz_image art = noise_image(stage.scene, TILE, TILE, 9, false);
        stage_set(&stage, 0, LAST, 0, stage_add_tile(&stage, tile_of(art, TSZ_TILE_LAYOUT_1X1)));
        if (irregular) {
            stage_make_irregular(&stage, 0);
        }
        painting whole = painting_open(TILE, TILE);
        paint(&whole, stage.scene, (brush){.image = art, .size = {TILE, TILE}}, 0, 0);
        painting expected = painting_view(&whole, VIEW, VIEW, (double[]){20.03, 20.03}, 2.7, true);
        canvas canvas = stage_canvas(&stage, VIEW, VIEW);
        canvas_look_2d(&canvas, (double)LAST * TILE + 20.03, 20.03, 2.7);
        assert_shows(&canvas, &expected, 3);
        painting_close(&whole);
        painting_close(&expected);
        canvas_close(&canvas);
        stage_close(&stage);
    }
}

static void all_160000_cells_of_a_map_are_drawn(void **state)
{
    (void)state;
    stage stage = stage_open(2, 2, 400, 400, 1);
    stage_fill(&stage, 0, stage_add_tile(&stage, tile_of(solid_image(stage.scene, 2, 2, green), TSZ_TILE_LAYOUT_1X1)));
    stage.desc.filter = TSZ_TILEMAP_FILTER_NEAREST;
    stage_apply(&stage);
    canvas canvas = stage_canvas(&stage, 400, 400);
    canvas_look_2d(&canvas, 400, 400, 0.5);
    assert_flat(&canvas, green, 0);
    stage_make_irregular(&stage, 0);
    assert_flat(&canvas, green, 0);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void a_big_tile_shows_while_its_cell_is_off_screen(void **state)
{
    (void)state;
    stage stage = stage_open(32, 32, 20, 20, 1);
    stage.desc.first_cell[0] = stage.desc.first_cell[1] = -21;
    stage_apply(&stage);
    tsz_tile big = tile_of(solid_image(stage.scene, 96, 96, green), TSZ_TILE_LAYOUT_1X1);
    big.size[0] = big.size[1] = 96;
    stage_set(&stage, 0, -16, -16, stage_add_tile(&stage, big));
    canvas canvas = stage_canvas(&stage, 4, 4);
    canvas_look_2d(&canvas, 5 * 32 + 94, 6 * 32 - 94, 1);
    assert_flat(&canvas, green, 0);
    canvas_look_2d(&canvas, 5 * 32 + 98, 6 * 32 - 94, 1);
    assert_flat(&canvas, (uint8_t[4]){0}, 0);
    canvas_close(&canvas);
    stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_zoom_pan_flip_or_distance_shows_a_seam_or_a_neighbour),
        cmocka_unit_test(isometric_diamonds_leave_no_seam),
        cmocka_unit_test(a_map_in_a_3d_scene_has_no_seam_and_no_shimmer),
        cmocka_unit_test(a_fine_checker_is_flat_grey_when_zoomed_out),
        cmocka_unit_test(a_checker_of_cells_is_grey_when_a_pixel_covers_many),
        cmocka_unit_test(zoomed_out_it_matches_a_picture_composed_first_and_then_shrunk),
        cmocka_unit_test(at_a_fractional_zoom_each_pixel_is_the_average_under_it),
        cmocka_unit_test(at_a_whole_zoom_texels_stay_crisp_and_even_between_pixels),
        cmocka_unit_test(a_wandering_camera_always_sees_the_right_picture),
        cmocka_unit_test(a_turned_or_mirrored_map_in_an_offset_viewport_is_exact),
        cmocka_unit_test(the_far_corner_of_the_longest_map_is_exact),
        cmocka_unit_test(all_160000_cells_of_a_map_are_drawn),
        cmocka_unit_test(a_big_tile_shows_while_its_cell_is_off_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
