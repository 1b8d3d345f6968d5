// The direct path and the view cache: that they give one picture, and that the cache paints only what it must.
#include <math.h>
#include <string.h>

#include "stage.h"

enum { VIEW = 96 };

static tsz_cell add_solid(stage *stage, uint32_t side, const uint8_t rgba[4])
{
    return stage_add_tile(stage, tile_of(solid_image(stage->scene, side, side, rgba), TSZ_TILE_LAYOUT_1X1));
}

static void aim(canvas *canvas, double x, double y, double zoom, double degrees)
{
    canvas_look_2d(canvas, x, y, zoom);
    float *matrix = canvas->view.view;
    double radians = degrees * M_PI / 180;
    for (int row = 0; row < 4; row++) {
        double across = matrix[row];
        matrix[row] = (float)(across * cos(radians) + matrix[4 + row] * sin(radians));
        matrix[4 + row] = (float)(matrix[4 + row] * cos(radians) - across * sin(radians));
    }
}

static double rms_difference(const canvas *canvas, const uint8_t *other)
{
    double sum = 0;
    int count = canvas->width * canvas->height * 4;
    for (int i = 0; i < count; i++) {
        sum += (canvas->rgba[i] - other[i]) * (canvas->rgba[i] - other[i]);
    }
    return sqrt(sum / count);
}

// Renders a view directly in a second canvas, and then in its own.
static void render_both(canvas *cached, canvas *direct)
{
    direct->view = cached->view;
    direct->view.flags |= TSZ_VIEW_NO_CACHE;
    canvas_render(direct);
    canvas_render(cached);
}

// Tiles of three plain colours, and holes.
static painting compose_blocks(stage *stage, int tile)
{
    static const uint8_t colors[3][4] = {{250, 20, 20, 255}, {20, 250, 20, 255}, {20, 20, 250, 255}};
    tsz_image images[3];
    for (int i = 0; i < 3; i++) {
        images[i] = solid_image(stage->scene, (uint32_t)tile, (uint32_t)tile, colors[i]);
        stage_add_tile(stage, tile_of(images[i], TSZ_TILE_LAYOUT_1X1));
    }
    int side = (int)stage->desc.size[0];
    painting whole = painting_open(side * tile, side * tile);
    uint64_t seed = 1;
    for (int i = 0; i < side * side; i++) {
        uint32_t kind = random_next(&seed) % 4;
        if (kind < 3) {
            stage_set(stage, 0, i % side, i / side, (kind + 1) | random_next(&seed) % 8 * TSZ_CELL_FLIP_X);
            paint(&whole, stage->scene, (brush){.image = images[kind], .size = {tile, tile}}, i % side * tile,
                  i / side * tile);
        }
    }
    return whole;
}

// A hard border would be off by up to 115, along a line of pixels for each cell. Where four cells meet, one pixel is.
static void the_direct_path_filters_the_borders_between_cells(void **state)
{
    (void)state;
    static const double zooms[] = {0.5, 1.37, 2.5};
    stage stage = stage_open(32, 32, 8, 8, 1);
    painting whole = compose_blocks(&stage, 32);
    canvas canvas = stage_canvas(&stage, VIEW, VIEW);
    canvas.view.flags = TSZ_VIEW_NO_CACHE;
    for (size_t i = 0; i < sizeof zooms / sizeof *zooms; i++) {
        const double center[2] = {128.23, 127.61};
        painting expected = painting_view(&whole, VIEW, VIEW, center, zooms[i], true);
        canvas_look_2d(&canvas, center[0], center[1], zooms[i]);
        canvas_render(&canvas);
        uint8_t wanted[VIEW * VIEW * 4];
        for (int at = 0; at < VIEW * VIEW * 4; at++) {
            wanted[at] = (uint8_t)lroundf(255 * expected.rgba[at]);
        }
        double corners = pow(ceil(VIEW / (32 * zooms[i])), 2);
        assert_in_range(canvas_differences(&canvas, wanted, 3), 0, (size_t)corners);
        painting_close(&expected);
    }
    painting_close(&whole);
    canvas_close(&canvas);
    stage_close(&stage);
}

// Small cells are blended whole, after those without a soft side. The lone one here reaches under its neighbours.
static void a_small_cell_leaves_no_speck_on_the_one_across_its_corner(void **state)
{
    (void)state;
    stage stage = stage_open(8, 8, 5, 5, 1);
    stage_fill(&stage, 0, add_solid(&stage, 8, (uint8_t[]){0, 0, 0, 255}));
    stage_set(&stage, 0, 2, 2, add_solid(&stage, 8, (uint8_t[]){255, 255, 255, 255}));
    canvas canvas = stage_canvas(&stage, 32, 32);
    canvas.view.flags = TSZ_VIEW_NO_CACHE;
    // The corner lies a tenth of the way into pixel (16, 16), so the white cell has a hundredth of it.
    canvas_look_2d(&canvas, 24 - 0.1 / 1.5, 24 - 0.1 / 1.5, 1.5);
    canvas_render(&canvas);
    assert_in_range(canvas_pixel(&canvas, 15, 15)[0], 252, 255);
    assert_in_range(canvas_pixel(&canvas, 16, 15)[0], 22, 29);
    assert_in_range(canvas_pixel(&canvas, 16, 16)[0], 0, 6);
    canvas_close(&canvas);
    stage_close(&stage);
}

// The vertex shader cuts the quad, and has to move each corner's texel along with it.
static void a_tile_that_overhangs_the_view_is_exact_in_every_flip(void **state)
{
    (void)state;
    stage stage = stage_open(64, 64, 1, 1, 1);
    tsz_image art = noise_image(stage.scene, 64, 64, 11, true);
    tsz_cell tile = stage_add_tile(&stage, tile_of(art, TSZ_TILE_LAYOUT_1X1));
    canvas canvas = stage_canvas(&stage, 40, 24);
    canvas.view.flags = TSZ_VIEW_NO_CACHE;
    for (uint32_t i = 0; i < 16; i++) {
        const double center[2] = {27.2, 41.3};
        const double zoom = i < 8 ? 2 : 1.7;
        const uint32_t flips = i % 8 * TSZ_CELL_FLIP_X;
        stage_fill(&stage, 0, tile | flips);
        painting whole = painting_open(64, 64);
        paint(&whole, stage.scene, (brush){.image = art, .size = {64, 64}, .flips = flips}, 0, 0);
        painting expected = painting_view(&whole, 40, 24, center, zoom, i >= 8);
        canvas_look_2d(&canvas, center[0], center[1], zoom);
        assert_shows(&canvas, &expected, 3);
        painting_close(&expected);
        painting_close(&whole);
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

static void a_turned_view_has_no_pinholes_between_cells(void **state)
{
    (void)state;
    stage stage = stage_open(64, 64, 16, 16, 1);
    tsz_cell light = add_solid(&stage, 64, (uint8_t[]){200, 200, 200, 255});
    tsz_cell dark = add_solid(&stage, 64, (uint8_t[]){50, 50, 50, 255});
    uint64_t seed = 2;
    for (int i = 0; i < 16 * 16; i++) {
        stage_set(&stage, 0, i % 16, i / 16, random_next(&seed) % 3 ? light : dark);
    }
    canvas canvas = stage_canvas(&stage, 256, 256);
    for (int i = 0; i < 30; i++) {
        aim(&canvas, 512.3, 511.9, random_between(&seed, 0.4, 2), random_between(&seed, 0, 360));
        canvas_render(&canvas);
        for (int at = 0; at < 256 * 256; at++) {
            assert_true(canvas.rgba[4 * at + 3] > 128);
        }
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

// Layers of noise, so that any misplaced texel shows.
static stage open_noisy_stage(uint32_t tile, uint32_t side, uint32_t layers)
{
    stage stage = stage_open(tile, tile, side, side, layers);
    uint64_t seed = 3;
    for (uint32_t kind = 0; kind < 4; kind++) {
        stage_add_tile(&stage, tile_of(noise_image(stage.scene, tile, tile, kind + 1, kind > 1), TSZ_TILE_LAYOUT_1X1));
    }
    for (uint32_t i = 0; i < layers * side * side; i++) {
        uint32_t layer = i / side / side;
        tsz_cell cell = layer == 0 ? 1 + random_next(&seed) % 2 : random_next(&seed) % 16;
        stage_set(&stage, layer, (int32_t)(i % side), (int32_t)(i / side % side), cell > 4 ? 0 : cell);
    }
    return stage;
}

// The view stays within one opaque tile. Zooms include those that fade from one level to the next.
static void within_a_tile_both_paths_give_one_picture(void **state)
{
    (void)state;
    stage stage = stage_open(512, 512, 1, 1, 3);
    stage_add_tile(&stage, tile_of(noise_image(stage.scene, 512, 512, 4, false), TSZ_TILE_LAYOUT_1X1));
    for (uint32_t layer = 0; layer < 3; layer++) {
        stage_fill(&stage, layer, 1);
    }
    canvas cached = stage_canvas(&stage, VIEW, VIEW);
    canvas direct = stage_canvas(&stage, VIEW, VIEW);
    for (int i = 0; i < 100; i++) {
        stage.desc.filter = i < 70 ? TSZ_TILEMAP_FILTER_SHARP : TSZ_TILEMAP_FILTER_SMOOTH;
        stage_apply(&stage);
        aim(&cached, 256.3 + 0.1 * i, 255.2, 0.3 * exp2((i < 70 ? i : 170 - i) / 31.0), i < 40 ? 0 : i);
        render_both(&cached, &direct);
        assert_int_equal(canvas_differences(&cached, direct.rgba, 4), 0);
        assert_true(canvas_stats(&cached).gpu_bytes > canvas_stats(&direct).gpu_bytes / 2);
    }
    canvas_render(&cached);
    assert_int_equal(canvas_stats(&cached).triangles, 2);
    canvas_close(&cached);
    canvas_close(&direct);
    stage_close(&stage);
}

// Without a fade, the step from one level to the next would be several times that of the zoom itself, which is up to 4.
static void a_slow_zoom_shows_no_jump_and_paints_each_level_ahead(void **state)
{
    (void)state;
    enum { WIDE = 640, STEPS = 240 };
    stage stage = open_noisy_stage(16, 128, 2);
    canvas canvas = stage_canvas(&stage, WIDE, WIDE / 8);
    uint8_t middle[16 * 16 * 4];
    uint64_t first_triangles = 0;
    for (int i = 0; i < STEPS; i++) {
        canvas_look_2d(&canvas, 1024.4, 1024.3, 0.8 * exp2(-abs((i + STEPS / 2) % STEPS - STEPS / 2) / 120.0));
        canvas_render(&canvas);
        double sum = 0;
        for (int at = 0; at < 16 * 16 * 4; at++) {
            uint8_t now = canvas_pixel(&canvas, WIDE / 2 - 8 + at / 4 % 16, WIDE / 16 - 8 + at / 64)[at % 4];
            sum += i > 0 ? (now - middle[at]) * (now - middle[at]) : 0;
            middle[at] = now;
        }
        assert_true(sqrt(sum / (16 * 16 * 4)) < 7);
        // A whole level would be up to two and a half times the first view.
        first_triangles = i == 0 ? canvas_stats(&canvas).triangles : first_triangles;
        assert_in_range(canvas_stats(&canvas).triangles, 0, first_triangles * 3 / 2);
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

static void an_edit_or_a_step_of_animation_paints_only_its_cells(void **state)
{
    (void)state;
    stage stage = open_noisy_stage(16, 40, 3);
    tsz_tile torch = tile_of(noise_image(stage.scene, 32, 16, 5, true), TSZ_TILE_LAYOUT_1X1);
    torch.frames = (tsz_tile_frame[]){{.duration = 1}, {.at = {16, 0}, .duration = 1}};
    torch.frame_count = 2;
    stage_set(&stage, 1, 8, 8, stage_add_tile(&stage, torch));
    stage_set(&stage, 1, 31, 30, 5);
    canvas cached = stage_canvas(&stage, 640, 640);
    canvas direct = stage_canvas(&stage, 640, 640);
    render_both(&cached, &direct);
    canvas_draw(&cached);
    uint64_t still = canvas_stats(&cached).triangles;
    assert_in_range(still, 2, 40);
    for (int i = 0; i < 6; i++) {
        cached.view.time = i < 3 ? i + 1 : 3.5;
        if (i >= 3) {
            stage_set(&stage, 2, 20 + i, 20, 3 | TSZ_CELL_FLIP_X);
        }
        render_both(&cached, &direct);
        assert_int_equal(canvas_differences(&cached, direct.rgba, 2), 0);
        assert_in_range(canvas_stats(&cached).triangles, still + 4, still + (i < 3 ? 30 : 200));
    }
    canvas_close(&cached);
    canvas_close(&direct);
    stage_close(&stage);
}

static void scattered_edits_are_painted_in_one_draw_for_all_layers(void **state)
{
    (void)state;
    stage stage = open_noisy_stage(16, 28, 6);
    canvas cached = stage_canvas(&stage, 448, 448);
    canvas direct = stage_canvas(&stage, 448, 448);
    canvas_draw(&cached);
    canvas_draw(&cached);
    uint64_t still = canvas_stats(&cached).draw_calls;
    for (int32_t i = 0; i < 5; i++) {
        stage_set(&stage, (uint32_t)i + 1, 3 + 5 * i, 24 - 5 * i, 0);
        stage_set(&stage, (uint32_t)i + 1, 4 + 5 * i, 24 - 5 * i, 3);
    }
    render_both(&cached, &direct);
    assert_int_equal(canvas_differences(&cached, direct.rgba, 2), 0);
    assert_int_equal(canvas_stats(&cached).draw_calls, still + 2);
    canvas_close(&cached);
    canvas_close(&direct);
    stage_close(&stage);
}

static void a_view_that_never_repeats_is_drawn_directly_until_it_rests(void **state)
{
    (void)state;
    stage stage = open_noisy_stage(16, 64, 3);
    canvas cached = stage_canvas(&stage, VIEW, VIEW);
    canvas direct = stage_canvas(&stage, VIEW, VIEW);
    for (int i = 0; i < 12; i++) {
        canvas_look_2d(&cached, 100 + 110 * fmin(i, 7), 500, 1);
        render_both(&cached, &direct);
        assert_int_equal(canvas_differences(&cached, direct.rgba, 2), 0);
        assert_true(i < 3 || i > 7 || canvas_stats(&cached).triangles == canvas_stats(&direct).triangles);
    }
    assert_int_equal(canvas_stats(&cached).triangles, 2);
    assert_true(canvas_stats(&direct).gpu_bytes + 512 * 512 * 4 < canvas_stats(&cached).gpu_bytes);
    canvas_close(&cached);
    canvas_close(&direct);
    stage_close(&stage);
}

static void each_draw_of_a_frame_has_its_own_cache(void **state)
{
    (void)state;
    stage stage = open_noisy_stage(16, 64, 2);
    canvas canvas = stage_canvas(&stage, VIEW, VIEW);
    for (int i = 0; i < 4; i++) {
        canvas.view.flags = i % 2 ? TSZ_VIEW_SAME_FRAME : 0;
        canvas_look_2d(&canvas, i % 2 ? 800 : 200, 500, 1);
        canvas_draw(&canvas);
    }
    assert_int_equal(canvas_stats(&canvas).triangles, 4);
    canvas_close(&canvas);
    stage_close(&stage);
}

// Dark colours would come out in coarse steps from a cache of linear bytes.
static void a_linear_target_is_cached_without_a_loss(void **state)
{
    (void)state;
    stage stage = open_noisy_stage(16, 8, 3);
    canvas both[2] = {stage_canvas(&stage, VIEW, VIEW), stage_canvas(&stage, VIEW, VIEW)};
    for (int i = 0; i < 2; i++) {
        headless_target_close(both[i].gl, &both[i].target);
        assert_true(headless_target_open(both[i].gl, &both[i].target, VIEW, VIEW, GL_SRGB8_ALPHA8));
    }
    both[0].view.flags = TSZ_VIEW_LINEAR;
    canvas_draw(&both[0]);
    render_both(&both[0], &both[1]);
    assert_int_equal(canvas_differences(&both[0], both[1].rgba, 2), 0);
    assert_in_range(canvas_stats(&both[0]).triangles, 2, 8);
    canvas_close(&both[0]);
    canvas_close(&both[1]);
    stage_close(&stage);
}

static void a_scissor_cuts_the_picture_and_not_the_cache(void **state)
{
    (void)state;
    stage stage = open_noisy_stage(16, 8, 2);
    canvas cached = stage_canvas(&stage, VIEW, VIEW);
    canvas direct = stage_canvas(&stage, VIEW, VIEW);
    canvas_clear(&cached);
    cached.gl->Enable(GL_SCISSOR_TEST);
    cached.gl->Scissor(0, 0, 10, 10);
    canvas_draw(&cached);
    cached.gl->Disable(GL_SCISSOR_TEST);
    canvas_read(&cached);
    assert_int_equal(canvas_pixel(&cached, 9, VIEW - 1)[3], 255);
    assert_int_equal(canvas_pixel(&cached, 10, VIEW - 1)[3], 0);
    render_both(&cached, &direct);
    assert_int_equal(canvas_differences(&cached, direct.rgba, 2), 0);
    canvas_close(&cached);
    canvas_close(&direct);
    stage_close(&stage);
}

static int count_drawn(const canvas *canvas)
{
    int count = 0;
    for (int at = 0; at < canvas->width * canvas->height; at++) {
        count += canvas->rgba[4 * at + 3] > 0;
    }
    return count;
}

static void an_edge_on_a_pixels_middle_stays_as_the_camera_starts_and_stops(void **state)
{
    (void)state;
    static const double zooms[] = {1, 2, 2.5, 0.625, 0.25};
    stage stage = open_noisy_stage(16, 2, 2);
    canvas cached = stage_canvas(&stage, VIEW, VIEW);
    canvas direct = stage_canvas(&stage, VIEW, VIEW);
    for (int i = 0; i < 20; i++) {
        double zoom = zooms[i / 4];
        canvas_look_2d(&cached, 16 + (0.5 + i % 4 / 2 % 2) / zoom, 16 + 0.5 / zoom, zoom);
        render_both(&cached, &direct);
        assert_int_equal(count_drawn(&cached), (int)(32 * zoom * 32 * zoom));
        for (int at = 0; at < VIEW * VIEW; at++) {
            assert_int_equal(cached.rgba[4 * at + 3] > 0, direct.rgba[4 * at + 3] > 0);
        }
    }
    canvas_close(&cached);
    canvas_close(&direct);
    stage_close(&stage);
}

static void maps_side_by_side_leave_no_seam_though_art_overhangs_them(void **state)
{
    (void)state;
    stage maps[2] = {stage_open(16, 16, 8, 16, 2)};
    maps[1] = stage_open_in(maps[0].scene, 16, 16, 8, 16, 2);
    for (int i = 0; i < 2; i++) {
        stage_fill(&maps[i], 0, add_solid(&maps[i], 16, (uint8_t[]){0, 200, 0, 255}));
        tsz_tile tree = tile_of(solid_image(maps[i].scene, 40, 40, (uint8_t[]){0, 90, 0, 255}), TSZ_TILE_LAYOUT_1X1);
        tree.size[0] = tree.size[1] = 40;
        stage_set(&maps[i], 1, 1, 3, stage_add_tile(&maps[i], tree));
    }
    tsz_placement placement;
    tsz_placement_init(&placement, sizeof placement);
    placement.position[0] = 128;
    assert_ok(maps[1].scene, tsz_item_set_placement(maps[1].scene, maps[1].map, &placement));
    canvas canvas = stage_canvas(&maps[0], 32, 32);
    for (int i = 0; i < 40; i++) {
        aim(&canvas, 128.1 + 0.13 * i, 128, 0.3 * exp2(i / 12.0), i < 20 ? 0 : 3);
        canvas_render(&canvas);
        for (int at = 0; at < 32 * 32; at++) {
            assert_int_equal(canvas.rgba[4 * at + 3], 255);
        }
    }
    canvas_close(&canvas);
    stage_close(&maps[0]);
}

static tsz_map_object soft_prop(uint64_t *seed)
{
    tsz_map_object object;
    tsz_map_object_init(&object, sizeof object);
    object.type = TSZ_MAP_OBJECT_TILE;
    object.cell = 1;
    object.position[0] = random_between(seed, 0, 128);
    object.position[1] = random_between(seed, 0, 128);
    object.rotation = (float)random_between(seed, 0, 360);
    return object;
}

// The props are round and soft, so that the two paths can only differ by where they put them.
static void turned_props_are_cached_and_follow_moves_and_edits(void **state)
{
    (void)state;
    uint8_t rgba[24][24][4];
    for (int i = 0; i < 24 * 24; i++) {
        int row = i / 24;
        double inside = fmax(1 - hypot(i % 24 - 11.5, row - 11.5) / 11, 0);
        memcpy(rgba[row][i % 24], (uint8_t[]){(uint8_t)(10 * row), 90, (uint8_t)(i % 24 * 10), (uint8_t)(255 * inside)},
               4);
    }
    stage stage = stage_open(24, 24, 6, 6, 0);
    stage_add_layer(&stage, layer_of(TSZ_TILEMAP_LAYER_OBJECTS));
    tsz_image art;
    assert_ok(stage.scene, tsz_image_create(stage.scene, 24, 24, (const uint8_t *)rgba, &art));
    stage_add_tile(&stage, tile_of(art, TSZ_TILE_LAYOUT_1X1));
    uint64_t seed = 6;
    for (int i = 0; i < 200; i++) {
        tsz_map_object object = soft_prop(&seed);
        assert_ok(stage.scene, tsz_map_object_add(stage.scene, stage.map, &object, NULL));
    }
    canvas cached = stage_canvas(&stage, VIEW, VIEW);
    canvas direct = stage_canvas(&stage, VIEW, VIEW);
    for (int i = 0; i < 40; i++) {
        if (i % 8 == 7) {
            tsz_map_object object = soft_prop(&seed);
            assert_ok(stage.scene, tsz_map_object_set(stage.scene, stage.map, (uint32_t)i, &object));
        }
        aim(&cached, 60 + 0.37 * fmax(i - 4, 0), 64, 1.3, i < 20 ? 0 : i - 20);
        render_both(&cached, &direct);
        assert_true(rms_difference(&cached, direct.rgba) < 1.5);
    }
    canvas_draw(&cached);
    assert_in_range(canvas_stats(&cached).triangles, 2, 20);
    canvas_close(&cached);
    canvas_close(&direct);
    stage_close(&stage);
}

// Half of the cells are black and half white, from any distance and in perspective too.
static void a_vast_map_is_drawn_from_afar_with_few_triangles(void **state)
{
    (void)state;
    enum { SIDE = 8192 };
    stage stage = stage_open(16, 16, SIDE, SIDE, 1);
    stage_fill(&stage, 0, add_solid(&stage, 16, (uint8_t[]){0, 0, 0, 255}));
    tsz_cell white = add_solid(&stage, 16, (uint8_t[]){255, 255, 255, 255});
    assert_ok(stage.scene, tsz_tilemap_fill_cells(stage.scene, stage.map, 0, SIDE / 2, 0, SIDE / 2, SIDE, white));
    canvas canvas = stage_canvas(&stage, VIEW, VIEW);
    for (int i = 0; i < 12; i++) {
        const double middle = SIDE * 8;
        canvas.view.flags = i % 2 ? TSZ_VIEW_NO_CACHE : 0;
        if (i < 10) {
            canvas_look_2d(&canvas, middle, middle, exp2(-(i & ~1) - 2.3));
        } else {
            canvas_look_3d(&canvas, (double[]){middle, middle, 200}, (double[]){middle, middle + 300, 0}, 50);
        }
        canvas_render(&canvas);
        for (int y = 0; y < VIEW; y++) {
            assert_int_equal(canvas_pixel(&canvas, 2, y)[3] + canvas_pixel(&canvas, VIEW - 3, y)[3], 2 * 255);
            assert_int_equal(abs(canvas_pixel(&canvas, 2, y)[0] - canvas_pixel(&canvas, VIEW - 3, y)[0]), 255);
        }
        assert_in_range(canvas_stats(&canvas).triangles, 2, VIEW * VIEW);
        assert_in_range(canvas_stats(&canvas).gpu_bytes, 0, 8 << 20);
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

// Near cells are quads and distant ones are overviews. Where two overlapped, the layer would be blended twice.
static void in_perspective_a_translucent_layer_is_even_from_its_edge_to_the_distance(void **state)
{
    (void)state;
    stage stage = stage_open(16, 16, 1000, 1000, 1);
    stage_fill(&stage, 0, add_solid(&stage, 16, (uint8_t[]){255, 255, 255, 128}));
    canvas canvas = canvas_open(stage.scene, VIEW, VIEW);
    canvas_look_3d(&canvas, (double[]){8000, -60, 40}, (double[]){8010, 40, 0}, 60);
    canvas_render(&canvas);
    int even = 0;
    for (int at = 0; at < VIEW * VIEW; at++) {
        even += abs(canvas.rgba[4 * at + 3] - 128) <= 1;
    }
    assert_true(even > VIEW * VIEW / 3);
    assert_in_range(count_drawn(&canvas) - even, 0, 8);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void after_a_warm_up_no_view_links_a_program(void **state)
{
    (void)state;
    stage stage = open_noisy_stage(16, 32, 2);
    stage.desc.depth = TSZ_TILEMAP_DEPTH_WRITE;
    stage.desc.orientation = TSZ_TILEMAP_ORIENTATION_ISOMETRIC;
    stage_apply(&stage);
    canvas canvas = stage_canvas(&stage, 16, 16);
    long before = spy.programs;
    assert_int_equal(tsz_renderer_warm_up(canvas.renderer, &canvas.view), TSZ_OK);
    assert_in_range(spy.programs - before, 1, 18);
    before = spy.programs;
    for (uint32_t i = 0; i < 120; i++) {
        stage.desc.filter = i / 40;
        stage.desc.orientation = i / 20 % 2;
        stage_apply(&stage);
        canvas.view.flags = i % 2 ? TSZ_VIEW_NO_CACHE : 0;
        aim(&canvas, 256, 256, 4 * exp2(-0.495 * (i % 20)), i % 3);
        canvas_draw(&canvas);
        canvas_look_3d(&canvas, (double[]){256, 100, 50}, (double[]){256, 256, 0}, 50);
        canvas_draw(&canvas);
    }
    assert_int_equal(spy.programs, before);
    canvas_close(&canvas);
    stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_direct_path_filters_the_borders_between_cells),
        cmocka_unit_test(a_small_cell_leaves_no_speck_on_the_one_across_its_corner),
        cmocka_unit_test(a_tile_that_overhangs_the_view_is_exact_in_every_flip),
        cmocka_unit_test(a_turned_view_has_no_pinholes_between_cells),
        cmocka_unit_test(within_a_tile_both_paths_give_one_picture),
        cmocka_unit_test(a_slow_zoom_shows_no_jump_and_paints_each_level_ahead),
        cmocka_unit_test(an_edit_or_a_step_of_animation_paints_only_its_cells),
        cmocka_unit_test(scattered_edits_are_painted_in_one_draw_for_all_layers),
        cmocka_unit_test(a_view_that_never_repeats_is_drawn_directly_until_it_rests),
        cmocka_unit_test(each_draw_of_a_frame_has_its_own_cache),
        cmocka_unit_test(a_linear_target_is_cached_without_a_loss),
        cmocka_unit_test(a_scissor_cuts_the_picture_and_not_the_cache),
        cmocka_unit_test(an_edge_on_a_pixels_middle_stays_as_the_camera_starts_and_stops),
        cmocka_unit_test(maps_side_by_side_leave_no_seam_though_art_overhangs_them),
        cmocka_unit_test(turned_props_are_cached_and_follow_moves_and_edits),
        cmocka_unit_test(a_vast_map_is_drawn_from_afar_with_few_triangles),
        cmocka_unit_test(in_perspective_a_translucent_layer_is_even_from_its_edge_to_the_distance),
        cmocka_unit_test(after_a_warm_up_no_view_links_a_program),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
