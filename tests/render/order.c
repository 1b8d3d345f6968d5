// Draw order across systems, ranges of orders, and groups of edits.
#include <stdio.h>

#include "support/canvas.h"

// Each piece covers the middle of the picture in a colour of its own: a map's two layers, two shapes and two beams.
enum { PIECES = 6, ITEMS = 5 };
static const uint8_t reds[PIECES] = {0x10, 0x30, 0x50, 0x70, 0x90, 0xb0};

#define SQUARE                                                                                                         \
    "{\"type\": \"shape\", \"outlines\": [[[-4, -4], [4, -4], [4, 4], [-4, 4]]], \"design\": {\"layers\": "            \
    "[{\"fill\": "
#define BAR                                                                                                            \
    "{\"type\": \"beam\", \"points\": [[-9, 0], [9, 0]], \"strands\": 1, \"radius\": 0, \"width\": 6, \"taper\": 0, "  \
    "\"blend\": \"alpha\", \"softness\": 0, \"core\": 0, \"glow\": 0, \"pulse\": 0, \"intensity\": 1, \"colors\": ["

static canvas open_pieces(tsz_item items[ITEMS])
{
    tsz_scene *scene = new_scene();
    tsz_image white;
    uint32_t count;
    assert_ok(scene, tsz_image_create(scene, 1, 1, (uint8_t[]){255, 255, 255, 255}, &white));
    assert_ok(scene, tsz_object_set_name(scene, white, "white"));
    assert_ok(
        scene,
        load_text(
            scene,
            "{\"camera\": {\"zoom\": 2}, \"items\": [{\"type\": \"tilemap\", \"position\": [-4, 4], \"scale\": 8, "
            "\"tile_size\": 1,"
            "\"terrains\": {\"w\": {\"image\": \"white\"}}, \"layers\": [{\"rows\": [\"w\"], \"tint\": \"#100000\"},"
            "{\"rows\": [\"w\"], \"tint\": \"#300000\", \"order\": 2}]}," SQUARE "\"#500000\"}]}}," SQUARE
            "\"#700000\"}]}}," BAR "\"#900000\"]}," BAR "\"#b00000\"]}]}",
            NULL));
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_ANY_ITEM, items, ITEMS, &count));
    return canvas_open(scene, 16, 16);
}

static void close_pieces(canvas *canvas)
{
    canvas_close(canvas);
    tsz_scene_destroy(canvas->scene);
}

static void place(tsz_scene *scene, tsz_item item, int32_t order, uint32_t visible)
{
    tsz_placement placement = {.struct_size = sizeof placement};
    assert_ok(scene, tsz_item_get_placement(scene, item, &placement));
    placement.order = order;
    placement.visible = visible;
    assert_ok(scene, tsz_item_set_placement(scene, item, &placement));
}

static int top_red(canvas *canvas)
{
    canvas_render(canvas);
    return canvas_pixel(canvas, 8, 8)[0];
}

static void the_highest_order_in_range_is_on_top_and_ties_go_to_the_newest(void **state)
{
    (void)state;
    tsz_item items[ITEMS];
    canvas canvas = open_pieces(items);
    uint64_t seed = 3;
    for (int round = 0; round < 300; round++) {
        int32_t best = INT32_MIN;
        int expected = 0;
        int32_t order = 0;
        uint32_t visible = 1;
        canvas.view.first_order = (int32_t)(random_next(&seed) % 4) - 3;
        canvas.view.last_order = (int32_t)(random_next(&seed) % 7) - 2;
        for (int piece = 0; piece < PIECES; piece++) {
            if (piece == 1) {
                order += 2;
            } else {
                order = (int32_t)(random_next(&seed) % 5) - 2;
                visible = random_next(&seed) % 4 != 0;
                place(canvas.scene, items[piece - (piece > 0)], order, visible);
            }
            if (visible && order >= canvas.view.first_order && order <= canvas.view.last_order && order >= best) {
                best = order;
                expected = reds[piece];
            }
        }
        assert_near(top_red(&canvas), expected, 2);
    }
    close_pieces(&canvas);
}

static void a_frame_shows_all_of_a_group_or_none(void **state)
{
    (void)state;
    tsz_item items[ITEMS];
    canvas canvas = open_pieces(items);
    place(canvas.scene, items[0], -5, 1);
    assert_near(top_red(&canvas), reds[5], 2);
    assert_ok(canvas.scene, tsz_scene_begin_edits(canvas.scene));
    assert_ok(canvas.scene, tsz_scene_begin_edits(canvas.scene));
    assert_ok(canvas.scene, tsz_object_destroy(canvas.scene, items[4]));
    assert_ok(canvas.scene, tsz_scene_end_edits(canvas.scene));
    assert_near(top_red(&canvas), reds[5], 2);
    assert_ok(canvas.scene, tsz_object_destroy(canvas.scene, items[3]));
    assert_ok(canvas.scene, tsz_scene_end_edits(canvas.scene));
    canvas.view.flags = TSZ_VIEW_SAME_FRAME;
    assert_near(top_red(&canvas), reds[5], 2);
    canvas.view.flags = 0;
    assert_near(top_red(&canvas), reds[3], 2);
    assert_fails(canvas.scene, tsz_scene_end_edits(canvas.scene), TSZ_BAD_ARGUMENT, "no group");
    close_pieces(&canvas);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_highest_order_in_range_is_on_top_and_ties_go_to_the_newest),
        cmocka_unit_test(a_frame_shows_all_of_a_group_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
