// Sprites, cells, tile objects and a shape's props are drawn by their feet. The expected pictures are painted here,
// from rectangles of one colour.
#include "helpers.h"

enum { SIDE = 128, CELLS = 6, SPRITES = 40, OBJECTS = 6, SLAB_LIMIT = 128, TALL = 40 };

static const char *const orientations[] = {
    "'orientation': 'orthogonal'",
    "'orientation': 'isometric'",
    "'orientation': 'staggered'",
    "'orientation': 'hexagonal', 'hex_side': 8",
    "'orientation': 'hexagonal', 'hex_side': 8, 'stagger': 'odd_columns'",
};

// In pixels from the top left.
typedef struct slab {
    int left;
    int top;
    int width;
    int height;
    double foot;
    uint32_t color;
} slab;

typedef struct stage {
    canvas picture;
    tsz_scene *scene;
    tsz_tilemap map;
    double sign; // of y, down the screen
    slab slabs[SLAB_LIMIT];
    int count;
} stage;

static stage open_stage(uint32_t y_axis)
{
    stage made = {.scene = scene_with_y(y_axis), .sign = y_axis == TSZ_Y_DOWN ? 1 : -1};
    made.picture = canvas_open(made.scene, SIDE, SIDE);
    canvas_look_2d(&made.picture, 0.5 * SIDE, made.sign * 0.5 * SIDE, 1);
    return made;
}

static void close_stage(stage *closed)
{
    canvas_close(&closed->picture);
    tsz_scene_destroy(closed->scene);
}

static void add_sprites(stage *on, int count, uint64_t *seed)
{
    for (int i = 0; i < count; i++) {
        int x = (int)(random_next(seed) % 100);
        int y = (int)(random_next(seed) % 28) * 4;
        uint32_t color = texel_color(i % 16, 1 + i / 16);
        add_item(on->scene, "{'type': 'sprite', 'image': %u, 'position': [%d, %g]}",
                 plain_image(on->scene, 10, 22, color), x, on->sign * y);
        on->slabs[on->count++] = (slab){x - 5, y - 22, 10, 22, y, color};
    }
}

// Tile 1 is tall, and tile 2 stands a cell and a half below its own.
static void add_forest(stage *on, const char *orientation, uint64_t *seed)
{
    on->map = add_item(on->scene,
                       "{'type': 'tilemap', 'size': [6, 6], 'tile_size': 16, %s, 'terrains': {"
                       "'T': {'image': %u, 'size': [12, 40]}, 'c': {'image': %u, 'foot': 24}}, "
                       "'layers': [{'y_sort': true}, {'type': 'objects', 'y_sort': true}]}",
                       orientation, plain_image(on->scene, 12, TALL, RED), plain_image(on->scene, 16, 16, GREEN));
    for (int i = 0; i < CELLS * CELLS; i++) {
        tsz_cell cell = random_next(seed) % 4;
        double middle[3];
        assert_ok(on->scene, tsz_tilemap_get_cell_center(on->scene, on->map, i % CELLS, i / CELLS, middle));
        int left = (int)middle[0] - 8;
        int bottom = (int)(on->sign * middle[1]) + 8;
        if (cell == 1 || cell == 2) {
            assert_ok(on->scene, tsz_tilemap_set_cell(on->scene, on->map, 0, i % CELLS, i / CELLS, cell));
            // Where a crown and a tall tile have one foot, the crown's row came first.
            on->slabs[on->count++] = cell == 1 ? (slab){left, bottom - TALL, 12, TALL, bottom, RED}
                                               : (slab){left, bottom - 16, 16, 16, bottom + 23.99, GREEN};
        }
    }
    for (int i = 0; i < OBJECTS; i++) {
        int x = (int)(random_next(seed) % 90);
        int y = 2 * (int)(random_next(seed) % 40) + 1;
        tsz_map_object object;
        tsz_map_object_init(&object, sizeof object);
        object.type = TSZ_MAP_OBJECT_TILE;
        object.parent = object.cell = 1;
        object.position[0] = x;
        object.position[1] = y;
        object.anchor[0] = object.anchor[1] = 0.5f;
        assert_ok(on->scene, tsz_map_object_add(on->scene, on->map, &object, NULL));
        on->slabs[on->count++] = (slab){x - 6, y - TALL / 2, 12, TALL, y + 0.5 * TALL, RED};
    }
}

// Of equal feet, the later slab is in front. Only feet past `first` and up to `last` count.
static void check_slabs(const stage *on, double first, double last)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE;
        int y = i / SIDE;
        const slab *front = NULL;
        for (const slab *own = on->slabs; own < on->slabs + on->count; own++) {
            bool covers = x >= own->left && x < own->left + own->width && y >= own->top && y < own->top + own->height;
            front =
                covers && own->foot > first && own->foot <= last && (!front || own->foot >= front->foot) ? own : front;
        }
        assert_int_equal(color_at(&on->picture, x, y), front ? front->color : 0);
    }
}

static void all_that_is_sorted_is_one_call_in_every_orientation(void **state)
{
    (void)state;
    uint64_t seed = 5;
    for (size_t i = 0; i < 2 * COUNT_OF(orientations); i++) {
        stage on = open_stage(i % 2);
        add_forest(&on, orientations[i / 2], &seed);
        add_sprites(&on, SPRITES, &seed);
        canvas_render(&on.picture);
        check_slabs(&on, -INFINITY, INFINITY);
        assert_int_equal(canvas_stats(&on.picture).draw_calls, 1);
        close_stage(&on);
    }
}

static void a_range_of_y_is_one_more_call_and_no_upload(void **state)
{
    (void)state;
    uint64_t seed = 9;
    for (uint32_t y_axis = 0; y_axis < 2; y_axis++) {
        stage on = open_stage(y_axis);
        add_forest(&on, orientations[0], &seed);
        add_sprites(&on, SPRITES, &seed);
        const double cuts[] = {-INFINITY, 32, 50, 64, INFINITY};
        tsz_view *view = &on.picture.view;
        uint64_t uploaded = 0;
        for (uint32_t i = 0; i + 1 < COUNT_OF(cuts); i++) {
            view->first_order = view->last_order = 0;
            view->first_y = on.sign * cuts[i];
            view->last_y = on.sign * cuts[i + 1];
            canvas_render(&on.picture);
            check_slabs(&on, cuts[i], cuts[i + 1]);
            uploaded = i == 0 ? canvas_stats(&on.picture).uploaded_bytes : uploaded;
            assert_int_equal(canvas_stats(&on.picture).uploaded_bytes, uploaded);
            assert_int_equal(canvas_stats(&on.picture).draw_calls, i + 1);
            view->flags |= TSZ_VIEW_SAME_FRAME;
        }
        close_stage(&on);
    }
}

static void sprites_keep_their_order_of_creation_until_one_asks_for_sorting(void **state)
{
    (void)state;
    stage on = open_stage(TSZ_Y_DOWN);
    const char *format = "{'type': 'sprite', 'image': %u, 'position': [20, %d]}";
    tsz_sprite lower = add_item(on.scene, format, plain_image(on.scene, 10, 20, RED), 30);
    add_item(on.scene, format, plain_image(on.scene, 10, 20, BLUE), 25);
    canvas_render(&on.picture);
    assert_int_equal(color_at(&on.picture, 20, 20), BLUE);
    set_keys(on.scene, lower, "", "{'y_sort': true}");
    canvas_render(&on.picture);
    assert_int_equal(color_at(&on.picture, 20, 20), RED);
    assert_ok(on.scene, tsz_scene_move_sprites(on.scene, &lower, (double[]){20, 24, 0}, 1));
    canvas_render(&on.picture);
    assert_int_equal(color_at(&on.picture, 20, 20), BLUE);
    close_stage(&on);
}

// The sprite is made first, and reaches over both maps. The ground is in the first range, and the roofs in the last.
static void maps_side_by_side_keep_their_ground_behind_and_their_roofs_in_front(void **state)
{
    (void)state;
    stage on = open_stage(TSZ_Y_DOWN);
    add_item(on.scene, "{'type': 'sprite', 'image': %u, 'position': [32, 12]}", plain_image(on.scene, 64, 8, BLUE));
    for (int i = 0; i < 2; i++) {
        add_item(on.scene,
                 "{'type': 'tilemap', 'position': [%d, 0], 'terrains': {'.': {'image': %u}, '^': {'image': %u}}, "
                 "'tile_size': 16, 'layers': [{'rows': ['..']}, {'y_sort': true, 'visible': false}, {'rows': [' ^']}]}",
                 32 * i, plain_image(on.scene, 16, 16, GREEN), plain_image(on.scene, 16, 16, RED));
    }
    canvas_render(&on.picture);
    for (int x = 8; x < 64; x += 16) {
        assert_int_equal(color_at(&on.picture, x, 8), x % 32 > 16 ? RED : BLUE);
    }
    on.picture.view.last_order = 0;
    on.picture.view.last_y = 11;
    canvas_render(&on.picture);
    assert_int_equal(color_at(&on.picture, 56, 8), GREEN);
    on.picture.view.first_order = 0;
    on.picture.view.first_y = 12;
    on.picture.view.last_y = INFINITY;
    canvas_render(&on.picture);
    assert_int_equal(color_at(&on.picture, 40, 8), 0);
    assert_int_equal(color_at(&on.picture, 56, 8), RED);
    close_stage(&on);
}

static void sorting_changes_no_pixel_of_autotiled_walls(void **state)
{
    (void)state;
    static const char *const layouts[] = {"2x3", "2x2", "dual"};
    for (size_t i = 0; i < 3 * COUNT_OF(layouts); i++) {
        stage on = open_stage(i % 2);
        on.map =
            add_item(on.scene,
                     "{'type': 'tilemap', 'tile_size': 4, 'terrains': {'#': {'image': %u, 'layout': '%s'}}, "
                     "'layers': [{'offset': [3, 5], 'rows': ['       ', ' ####  ', ' ## ## ', ' #   # ', '       ']}]}",
                     numbered_image(on.scene, 16, 16), layouts[i / 3]);
        canvas_look_2d(&on.picture, 15.3, on.sign * 14.5, (double)(1 + i % 3));
        canvas_render(&on.picture);
        uint8_t *unsorted = canvas_snapshot(&on.picture);
        set_keys(on.scene, on.map, "layers[0]", "{'y_sort': true}");
        canvas_render(&on.picture);
        assert_int_equal(canvas_differences(&on.picture, unsorted, 0), 0);
        canvas_clear(&on.picture);
        canvas_read(&on.picture);
        assert_true(canvas_differences(&on.picture, unsorted, 0) > 100);
        free(unsorted);
        close_stage(&on);
    }
}

static void a_sorted_layer_follows_the_clock(void **state)
{
    (void)state;
    for (int scrolls = 0; scrolls < 2; scrolls++) {
        stage on = open_stage(TSZ_Y_DOWN);
        add_item(on.scene,
                 "{'type': 'tilemap', 'tile_size': 4, 'terrains': {'*': {'image': %u, 'frames': {'count': %d, "
                 "'duration': 1}}}, 'layers': [{'rows': ['*'], 'y_sort': true, 'scroll': [%d, 0]}]}",
                 numbered_image(on.scene, 8, 4), 2 - scrolls, -2 * scrolls);
        for (int time = 0; time < 2; time++) {
            on.picture.view.time = time;
            canvas_render(&on.picture);
            assert_int_equal(color_at(&on.picture, 0, 0), texel_color(time * (scrolls ? 2 : 4), 0));
        }
        close_stage(&on);
    }
}

static void a_sorted_layer_keeps_its_blend_mode(void **state)
{
    (void)state;
    stage on = open_stage(TSZ_Y_DOWN);
    add_item(on.scene,
             "{'type': 'tilemap', 'tile_size': 16, 'terrains': {'*': {'image': %u}}, "
             "'layers': [{'rows': ['*'], 'y_sort': true, 'blend': 'add'}]}",
             plain_image(on.scene, 16, 16, RED));
    add_item(on.scene, "{'type': 'sprite', 'image': %u, 'position': [4, 12]}", plain_image(on.scene, 8, 8, BLUE));
    add_item(on.scene, "{'type': 'sprite', 'image': %u, 'position': [12, 18]}", plain_image(on.scene, 8, 8, BLUE));
    canvas_render(&on.picture);
    assert_int_equal(color_at(&on.picture, 4, 10), RED | BLUE);
    assert_int_equal(color_at(&on.picture, 12, 12), BLUE);
    close_stage(&on);
}

static void isometric_tiles_leave_no_seam_when_they_are_sorted(void **state)
{
    (void)state;
    stage on = open_stage(TSZ_Y_DOWN);
    uint8_t diamond[16][32][4] = {{{0}}};
    for (int i = 0; i < 16 * 32; i++) {
        int row = i / 32;
        memset(diamond[row][i % 32], fabs(i % 32 - 15.5) / 16 + fabs(row - 7.5) / 8 < 1 ? 255 : 0, 4);
    }
    tsz_image image;
    assert_ok(on.scene, tsz_image_create(on.scene, 32, 16, diamond[0][0], &image));
    add_item(on.scene,
             "{'type': 'tilemap', 'orientation': 'isometric', 'size': [160, 160], 'tile_size': [32, 16], "
             "'terrains': {'.': {'image': %u}}, 'layers': [{'fill': '.', 'y_sort': true}]}",
             image);
    for (int i = 0; i < 4; i++) {
        canvas_look_2d(&on.picture, 2560.2, 1280.3, 2.7 * pow(0.4, i));
        canvas_render(&on.picture);
        for (int k = 0; k < SIDE * SIDE; k++) {
            assert_in_range(canvas_pixel(&on.picture, k % SIDE, k / SIDE)[3], 250, 255);
        }
    }
    close_stage(&on);
}

static void the_props_of_a_shape_sort_with_sprites(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (uint32_t y_axis = 0; y_axis < 2; y_axis++) {
        stage on = open_stage(y_axis);
        tsz_shape shape =
            add_item(on.scene,
                     "{'type': 'shape', 'outlines': [[[200, 0], [300, 0], [300, 90]]], 'design': {"
                     "'y_sort': true, 'details': [{'image': %u, 'width': 12, 'pivot': [0.5, 1], 'density': 0}, "
                     "{'color': '#0000ff', 'width': 20, 'pivot': [0.5, 0.5], 'density': 0}]}}",
                     plain_image(on.scene, 6, 20, RED));
        tsz_shape_prop props[12];
        for (uint32_t i = 0; i < COUNT_OF(props); i++) {
            int x = (int)(random_next(&seed) % 100);
            int y = 8 * (int)i + 17;
            props[i] = (tsz_shape_prop){.at = {(float)x, (float)(on.sign * y)}, .detail = i % 2, .scale = 1};
            on.slabs[on.count++] =
                i % 2 ? (slab){x - 10, y - 10, 20, 20, y, BLUE} : (slab){x - 6, y - TALL, 12, TALL, y, RED};
        }
        assert_ok(on.scene, tsz_shape_set_props(on.scene, shape, props, COUNT_OF(props)));
        add_sprites(&on, SPRITES, &seed);
        canvas_render(&on.picture);
        check_slabs(&on, -INFINITY, INFINITY);
        close_stage(&on);
    }
}

static void scattered_details_are_the_same_when_they_are_sorted(void **state)
{
    (void)state;
    uint8_t *pictures[2];
    for (int sorted = 0; sorted < 2; sorted++) {
        stage on = open_stage(TSZ_Y_DOWN);
        add_item(on.scene,
                 "{'type': 'shape', 'outlines': [[[0, 0], [9000, 0], [0, 9000]]], 'design': {'y_sort': %s, "
                 "'details': [{'image': %u, 'width': 7, 'density': 0.003}]}}",
                 sorted ? "true" : "false", plain_image(on.scene, 4, 8, RED));
        on.picture.view.flags |= TSZ_VIEW_NO_CACHE;
        canvas_draw(&on.picture);
        canvas_look_2d(&on.picture, 3000, 2000, 1);
        canvas_render(&on.picture);
        pictures[sorted] = canvas_snapshot(&on.picture);
        int red = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            red += color_at(&on.picture, i % SIDE, i / SIDE) == RED;
        }
        assert_true(red > 1000);
        assert_in_range(canvas_differences(&on.picture, pictures[0], 0), 0, 30);
        close_stage(&on);
    }
    free(pictures[0]);
    free(pictures[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_is_sorted_is_one_call_in_every_orientation),
        cmocka_unit_test(a_range_of_y_is_one_more_call_and_no_upload),
        cmocka_unit_test(sprites_keep_their_order_of_creation_until_one_asks_for_sorting),
        cmocka_unit_test(maps_side_by_side_keep_their_ground_behind_and_their_roofs_in_front),
        cmocka_unit_test(sorting_changes_no_pixel_of_autotiled_walls),
        cmocka_unit_test(a_sorted_layer_keeps_its_blend_mode),
        cmocka_unit_test(a_sorted_layer_follows_the_clock),
        cmocka_unit_test(isometric_tiles_leave_no_seam_when_they_are_sorted),
        cmocka_unit_test(the_props_of_a_shape_sort_with_sprites),
        cmocka_unit_test(scattered_details_are_the_same_when_they_are_sorted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
