// One thread edits while another draws. The thread sanitizer runs this too.
#include "base/thread.h"
#include "support/canvas.h"

enum { FRAMES = 60, WIDTH = 64 };

typedef struct game {
    tsz_scene *scene;
    counter stop;
    counter groups;
    counter failures;
} game;

static void expect_ok(game *game, tsz_status status)
{
    counter_add(&game->failures, status != TSZ_OK);
}

// Two squares always move together, and the thread is inside a group nearly all the time.
static void move_in_groups(void *argument)
{
    game *game = argument;
    tsz_shape squares[2];
    uint32_t count;
    expect_ok(game, tsz_scene_list(game->scene, TSZ_KIND_SHAPE, squares, 2, &count));
    for (int64_t step = 1; counter_add(&game->stop, 0) == 0; step++) {
        expect_ok(game, tsz_scene_begin_edits(game->scene));
        for (int repeat = 0; repeat < 200; repeat++) {
            tsz_placement placement;
            tsz_placement_init(&placement, sizeof placement);
            placement.position[0] = (double)((step + (repeat < 198 ? repeat : 0)) % 47);
            expect_ok(game, tsz_item_set_placement(game->scene, squares[repeat % 2], &placement));
        }
        expect_ok(game, tsz_scene_end_edits(game->scene));
        counter_add(&game->groups, 1);
    }
}

static int first_lit_column(const canvas *canvas, int y)
{
    int x = 0;
    while (x < WIDTH && canvas_pixel(canvas, x, y)[3] < 200) {
        x++;
    }
    return x;
}

static void no_frame_shows_half_a_group_and_a_busy_editor_starves_no_renderer(void **state)
{
    (void)state;
    game game = {.scene = new_scene()};
    assert_ok(game.scene, load_text(game.scene,
                                    "{\"camera\": {\"center\": [32, 0], \"zoom\": 1}, \"items\": ["
                                    "{\"type\": \"shape\", \"outlines\": [[[0, 1], [6, 1], [6, 7], [0, 7]]]},"
                                    "{\"type\": \"shape\", \"outlines\": [[[0, -1], [6, -1], [6, -7], [0, -7]]]}]}",
                                    NULL));
    canvas canvas = canvas_open(game.scene, WIDTH, 16);
    canvas_render(&canvas);
    thread editor;
    int moves = 0;
    int last = 0;
    assert_true(thread_start(&editor, move_in_groups, &game));
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int64_t seen = counter_add(&game.groups, 0); counter_add(&game.groups, 0) == seen;) {
        }
        framebuffer_clear(canvas.gl, (float[4]){0});
        canvas_draw(&canvas);
        canvas_read(&canvas);
        int column = first_lit_column(&canvas, 4);
        counter_add(&game.failures, column == WIDTH || column != first_lit_column(&canvas, 12));
        moves += column != last;
        last = column;
    }
    counter_add(&game.stop, 1);
    thread_join(&editor);
    assert_int_equal(game.failures.value, 0);
    assert_true(moves > FRAMES / 2);
    canvas_close(&canvas);
    tsz_scene_destroy(game.scene);
}

static void edit_everything(void *argument)
{
    game *game = argument;
    tsz_scene *scene = game->scene;
    tsz_item items[6]; // terrain, map, two shapes, two beams
    tsz_image image;
    uint32_t count;
    static uint8_t pixels[16 * 16 * 4];
    expect_ok(game, tsz_scene_list(scene, TSZ_KIND_ANY_ITEM, items, 6, &count));
    expect_ok(game, tsz_scene_find(scene, TSZ_KIND_IMAGE, "grass", &image));
    for (int step = 0; counter_add(&game->stop, 0) == 0; step++) {
        float wander = (float)(step % 40);
        double number;
        expect_ok(game, tsz_terrain_update(scene, items[0], (double[]){4 * wander, 0}, 1));
        expect_ok(game, tsz_terrain_get_height(scene, items[0], wander, 0, &number, NULL));
        expect_ok(game, tsz_tilemap_set_cell(scene, items[1], 1, step % 4, step % 3, (uint32_t)step % 4));
        expect_ok(game, tsz_shape_set_node(scene, items[2], 1, &(tsz_shape_node){.at = {1 + wander / 40, -1}}));
        if (step % 3 == 0) {
            expect_ok(game, tsz_shape_get_area(scene, items[2], 1, &number));
            expect_ok(game, tsz_image_set_pixels(scene, image, pixels));
            expect_ok(game, tsz_object_destroy(scene, items[5]));
            expect_ok(game, tsz_beam_create(scene, NULL, &items[5]));
        }
        expect_ok(game, tsz_beam_set_path(scene, items[4 + step % 2], (float[]){0, 9, 0, wander, 9, 5, 0, 12, 0},
                                          2 + step % 2));
        expect_ok(game, tsz_beam_get_length(scene, items[4], &number));
        counter_add(&game->groups, 1);
    }
    tsz_scene_destroy(scene);
}

static void every_system_is_edited_and_at_last_destroyed_under_a_drawing_thread(void **state)
{
    (void)state;
    game game = {.scene = new_scene()};
    load_everything(game.scene);
    canvas canvas = canvas_open(game.scene, WIDTH, 48);
    thread editor;
    tsz_status status = TSZ_OK;
    int frames = 0;
    assert_true(thread_start(&editor, edit_everything, &game));
    for (; status == TSZ_OK; frames++) {
        counter_add(&game.stop, frames >= FRAMES && counter_add(&game.groups, 0) > FRAMES);
        status = tsz_renderer_draw(canvas.renderer, &canvas.view);
    }
    counter_add(&game.stop, 1);
    thread_join(&editor);
    assert_int_equal(status, TSZ_BAD_HANDLE);
    assert_true(frames > FRAMES);
    assert_int_equal(game.failures.value, 0);
    canvas_close(&canvas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_frame_shows_half_a_group_and_a_busy_editor_starves_no_renderer),
        cmocka_unit_test(every_system_is_edited_and_at_last_destroyed_under_a_drawing_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
