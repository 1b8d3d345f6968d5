// Outlines from files: SVG drawings, the polygons of a map, and the figures that they need.
#include <stdio.h>
#include <string.h>

#include "shape/helpers.h"

#define SVG(body) "<svg xmlns='http://www.w3.org/2000/svg' width='100' height='100'>" body "</svg>"
#define BOX(keys) "<rect width='10' height='10' " keys "/>"
#define NESTED "d='M0 0h10v10H0z M2 2h4v4H2z'"

static int open_scene(void **state)
{
    *state = new_scene();
    return 0;
}

static int close_scene(void **state)
{
    tsz_scene_destroy(*state);
    return 0;
}

static tsz_status load_svg(tsz_scene *scene, const char *text, tsz_shape *loaded)
{
    return tsz_scene_load(scene, write_scratch_file("a.svg", text, strlen(text)), NULL, loaded);
}

// The picture has strokes too, which reach `stroke` px beyond the land. With -1 they lie anywhere.
static void compare_with_picture(const char *folder, const char *name, double width, double stroke)
{
    char path[200];
    tsz_scene *scene = new_scene();
    tsz_shape loaded;
    tsz_image picture;
    uint32_t size[2];
    const uint8_t *rgba;
    snprintf(path, sizeof path, "svg/%s/%s.svg", folder, name);
    assert_ok(scene, tsz_scene_load(scene, shared_data_path(path), NULL, &loaded));
    snprintf(path, sizeof path, "svg/%s/expected/%s.png", folder, name);
    assert_ok(scene, tsz_image_load(scene, shared_data_path(path), NULL, &picture));
    assert_ok(scene, tsz_image_get_pixels(scene, picture, &size[0], &size[1], &rgba));
    polygons rim = polygons_of_layer(scene, loaded, TSZ_SHAPE_COLLIDER);
    const double pixel = width / size[0];
    for (uint32_t i = 0; i < size[0] * size[1]; i++) {
        const uint32_t row = i / size[0];
        const double x = (i % size[0] + 0.5) * pixel;
        const double y = -(row + 0.5) * pixel;
        const bool is_land = holds(scene, loaded, TSZ_SHAPE_COLLIDER, x, y);
        if (is_land != (rgba[4 * i + 3] > 64) && (is_land || stroke >= 0) &&
            polygons_distance(&rim, x, y) > pixel + (is_land ? 0 : stroke)) {
            fail_msg("%s: pixel (%u, %u) is %s", name, i % size[0], row, is_land ? "land" : "no land");
        }
    }
    polygons_free(&rim);
    tsz_scene_destroy(scene);
}

static void the_land_of_real_files_is_what_librsvg_fills(void **state)
{
    static const char *const figma[] = {"gear", "globe", "heart", "lightning-bolt", "moon", "star"};
    static const char *const illustrator[] = {"castle-15",   "dog-park-15", "harbor-15",  "heart-15",
                                              "mountain-15", "park-15",     "volcano-15", "wetland-15"};
    static const struct {
        const char *name;
        double width;
        double stroke;
    } inkscape[] = {
        {"07-multiple-cutouts-and-shape2-in-1-path", 57.036312 * 96 / 25.4, 1},
        {"cloud", 256.87692, 10},
        {"cubic_bezier2", 10 * 96 / 2.54, -1},
        {"cubic_bezier_with_transforms", 6.1312256 * 96 / 2.54, -1},
        {"ellipse", 25.952168 * 96 / 25.4, 1.5},
        {"inherited_styles", 196.97232, 14}, // its miters are ten times half the width
        {"rounded_rect", 100.79375 * 96 / 25.4, 1.5},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(figma); i++) {
        compare_with_picture("figma-radix", figma[i], 15, 0);
    }
    for (size_t i = 0; i < COUNT_OF(illustrator); i++) {
        compare_with_picture("illustrator-maki", illustrator[i], 15, 0);
    }
    for (size_t i = 0; i < COUNT_OF(inkscape); i++) {
        compare_with_picture("inkscape-ez-curved-lines", inkscape[i].name, inkscape[i].width, inkscape[i].stroke);
    }
}

static void each_drawing_has_the_area_that_its_rules_give(void **state)
{
    static const struct {
        const char *text;
        double area;
    } cases[] = {
        {SVG("<path " NESTED "/>"), 100},
        {SVG("<g style='fill-rule : evenodd'><path " NESTED "/></g>"), 84},
        {SVG("<path d='M0 0h10v10H0z M2 2v4h4V2z'/>"), 84},
        {SVG("<rect x='2' y='2' width='2' height='4'/><path fill-rule='evenodd' " NESTED "/>"), 92},
        {SVG(BOX("") "<circle cx='5' cy='5' r='2'/>" BOX("x='10'")), 200},
        {SVG("<path fill-rule='evenodd' d='M0 0h10v10H0z M5 5h10v10H5z'/>"), 150},
        {SVG("<path d='M0 0a10 10 0 1020 0'/>"), 50 * PI},
        {SVG("<g transform='scale(2) rotate(30)'>" BOX("transform='skewX(20)'") "</g>"), 400},
        {SVG(BOX("") BOX("x='20' class='b a'") "<style>/* {} */ .a, #c {fill: none} .b{fill:red;opacity:1}</style>" BOX(
             "x='40' id='c' class='b' fill='red'")),
         200},
        {SVG(BOX("") "<g display='none'>" BOX("x='20' display='inline'") "</g><g visibility='hidden'>" BOX("x='40'")
                 BOX("x='60' visibility='visible'") "</g>" BOX("x='80' fill-opacity='0'")),
         200},
        {SVG("<clipPath>" BOX("x='50'") "</clipPath><mask>" BOX("x='70'") "</mask>" BOX("fill='url(#lost)'")), 100},
        {SVG("<defs>" BOX("id='a'") "</defs><use href='#a'/><use xlink:href='#a' x='5'/>"), 150},
        {SVG("<symbol id='a' viewBox='0 0 10 10'>" BOX("") "</symbol><use href='#a' width='20' height='30'/>"), 400},
        {"<svg width='1in' viewBox='0 0 48 480'>" BOX("") "</svg>", 400},
        {"<svg width='100%' height='100%' viewBox='0 0 20 20'><rect width='50%' height='10'/></svg>", 100},
        {"\xef\xbb\xbf<?xml version='1.0'?>\r\n<!DOCTYPE svg [<!ENTITY st0 'fill:none;'>]><svg><switch><g>" BOX("")
             BOX("x='20' style='&st0;'") "</g></switch></svg>",
         100},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tsz_shape loaded;
        assert_ok(*state, load_svg(*state, cases[i].text, &loaded));
        if (fabs(area_of(*state, loaded, TSZ_SHAPE_COLLIDER) - cases[i].area) > cases[i].area / 1000) {
            fail_msg("%s has the area %g", cases[i].text, area_of(*state, loaded, TSZ_SHAPE_COLLIDER));
        }
    }
}

static const char level[] = SVG("<g inkscape:label='Land'><circle id='isle' cx='30' cy='20' r='10'/>" BOX(
    "") "</g><path id='road' d='M0 50 C10 40 20 60 30 50 L40 50' fill='none' stroke='red'/>"
        "<g id='walls' style='display:none'><path fill-rule='evenodd' " NESTED "/></g>");

static void curves_stay_curves_and_stand_upright(void **state)
{
    tsz_scene *scene = *state;
    tsz_shape loaded;
    tsz_shape_outline outlines[4];
    tsz_shape_node nodes[16];
    uint32_t count;
    assert_ok(scene, load_svg(scene, level, &loaded));
    assert_ok(scene, tsz_shape_get_outlines(scene, loaded, outlines, 4, &count));
    assert_int_equal(count, 3);
    assert_memory_equal(outlines, ((tsz_shape_outline[]){{4, 0}, {4, 0}, {3, 1}}), 3 * sizeof *outlines);
    assert_ok(scene, tsz_shape_get_nodes(scene, loaded, nodes, 16, &count));
    assert_int_equal(nodes[0].type, TSZ_SHAPE_NODE_SMOOTH);
    assert_int_equal(nodes[4].type, TSZ_SHAPE_NODE_LINEAR);
    assert_near(nodes[8].handle_out[1], 10, 1e-4);
    assert_true(holds(scene, loaded, TSZ_SHAPE_COLLIDER, 30, -20));
    point_y_down(scene);
    assert_ok(scene, load_svg(scene, level, &loaded));
    assert_true(holds(scene, loaded, TSZ_SHAPE_COLLIDER, 30, 20));
}

static void an_element_is_picked_by_its_id_or_label(void **state)
{
    tsz_scene *scene = *state;
    write_scratch_file("level.svg", level, strlen(level));
    const tsz_shape picked = add_shape(scene, "'file': 'level.svg', 'element': 'Land'");
    assert_near(area_of(scene, picked, TSZ_SHAPE_COLLIDER), 100 + 100 * PI, 0.2);
    assert_near(area_of(scene, add_shape(scene, "'file': 'level.svg', 'element': 'walls'"), 0), 84, 1e-3);
    char json[400];
    snprintf(json, sizeof json, "{\"element\": \"isle\", \"file\": \"%s\"}", scratch_path("level.svg"));
    assert_ok(scene, tsz_object_set_json(scene, picked, "", json, NULL));
    assert_near(area_of(scene, picked, TSZ_SHAPE_COLLIDER), 100 * PI, 0.2);
    assert_fails(scene, load_quoted(scene, "{'items': [{'type': 'shape', 'file': 'level.svg', 'element': 'x'}]}", NULL),
                 TSZ_BAD_FILE, "level.svg: no element has the id or the label \"x\"");
}

static void expect_in_save(tsz_scene *scene, const char *words, double area)
{
    tsz_scene *again = new_scene();
    tsz_shape loaded;
    remove(scratch_path("saved.json"));
    assert_ok(scene, tsz_scene_save(scene, scratch_path("saved.json")));
    char *text = read_whole_file(scratch_path("saved.json"), NULL);
    assert_non_null(strstr(text, words));
    free(text);
    assert_ok(again, tsz_scene_load(again, scratch_path("saved.json"), NULL, &loaded));
    assert_near(area_of(again, loaded, TSZ_SHAPE_COLLIDER), area, 0.2);
    tsz_scene_destroy(again);
}

static void a_save_names_the_file_until_a_node_is_moved(void **state)
{
    tsz_scene *scene = *state;
    write_scratch_file("level.svg", level, strlen(level));
    const tsz_shape loaded = add_shape(scene, "'file': 'level.svg', 'element': 'walls'");
    expect_in_save(scene, "\"walls\"", 84);
    assert_ok(scene, tsz_shape_set_node(scene, loaded, 0, &(tsz_shape_node){.at = {-2, 0}}));
    expect_in_save(scene, "\"evenodd\"", 94);
}

static void a_subtracted_ring_cuts_only_what_comes_before_it(void **state)
{
    tsz_scene *scene = *state;
    const tsz_shape cut = add_shape(
        scene, "'outlines': [[[0, 0], [10, 0], [10, 10], [0, 10]], [[5, 0], [20, 0], [20, 10], [5, 10]],"
               "{'subtract': true, 'nodes': [[4, 5], [8, 5], [8, 15], [4, 15]]},"
               "{'subtract': true, 'nodes': [[6, 5], [6, 15], [10, 15], [10, 5]]}, [[5, 6], [7, 6], [7, 8]]]");
    assert_near(area_of(scene, cut, TSZ_SHAPE_COLLIDER), 200 - 30 + 2, 1e-6);
    expect_in_save(scene, "\"subtract\"", 172);
    assert_fails(scene,
                 load_quoted(scene,
                             "{'items': [{'type': 'shape', 'outlines': [{'open': true, 'subtract': true, "
                             "'nodes': []}]}]}",
                             NULL),
                 TSZ_BAD_FILE, "is open");
}

static const char map[] =
    "<map tilewidth='8' tileheight='8' width='9' height='9'><objectgroup name='Land' offsetx='100'>"
    "<object x='10' y='10'><polygon points='0,0 40,0 0,30'/></object><object y='50' width='10' height='20' "
    "rotation='90'/>"
    "<object x='60' width='20' height='10'><ellipse/></object><object><polyline points='0,0 5,5'/></object>"
    "<object x='5' y='5'><point/></object></objectgroup><objectgroup name='Spawns'><object width='9' height='9'/>"
    "</objectgroup></map>";

static void the_polygons_of_a_tiled_layer_are_a_shape(void **state)
{
    tsz_scene *scene = *state;
    uint32_t count;
    write_scratch_file("map.tmx", map, strlen(map));
    const tsz_shape loaded = add_shape(scene, "'file': 'map.tmx', 'layer': 'Land'");
    assert_near(area_of(scene, loaded, TSZ_SHAPE_COLLIDER), 600 + 200 + 50 * PI, 0.5);
    assert_true(holds(scene, loaded, TSZ_SHAPE_COLLIDER, 85, -55));
    assert_ok(scene, tsz_shape_get_outlines(scene, loaded, NULL, 0, &count));
    assert_int_equal(count, 4);
    assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_TILEMAP, NULL, 0, &count));
    assert_int_equal(count, 0);
    expect_in_save(scene, "\"Land\"", area_of(scene, loaded, TSZ_SHAPE_COLLIDER));
    assert_fails(scene, load_quoted(scene, "{'items': [{'type': 'shape', 'file': 'map.tmx', 'layer': 'Sea'}]}", NULL),
                 TSZ_BAD_FILE, "no layer of objects named \"Sea\"");
}

static void bad_drawings_are_refused_with_their_cause(void **state)
{
    static const struct {
        const char *text;
        tsz_status status;
        const char *words;
    } cases[] = {
        {"<html/>", TSZ_BAD_FILE, "a.svg:1: this is no SVG file"},
        {"\x1f\x8b", TSZ_BAD_FILE, "save it as a plain SVG"},
        {SVG("<text>Hi</text>"), TSZ_BAD_FILE, "turn any text into paths"},
        {SVG("<path d='M0 0h1e30v1e30'/>"), TSZ_BAD_FILE, "beyond 1e9"},
        {SVG("<g id='a'><use href='#a'/></g>"), TSZ_OVER_LIMIT, "in a cycle"},
        {"<!DOCTYPE svg [<!ENTITY a 'aa'><!ENTITY b '&a;&a;'>]><svg/>", TSZ_BAD_FILE, "XML entities"},
        {"<!DOCTYPE svg [<!ENTITY a SYSTEM 'level.svg'>]><svg>&a;</svg>", TSZ_BAD_FILE, "XML entities"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(*state, load_svg(*state, cases[i].text, NULL), cases[i].status, cases[i].words);
    }
    char doubling[4096] = "<svg><g id='0'/>";
    for (int i = 0; i <= 40; i++) {
        snprintf(doubling + strlen(doubling), 80,
                 i < 40 ? "<g id='%d'><use href='#%d'/><use href='#%d'/></g>" : "</svg><!--%d%d%d-->", i + 1, i, i);
    }
    assert_fails(*state, load_svg(*state, doubling, NULL), TSZ_OVER_LIMIT, "limit of 500000 elements");
    for (size_t length = 0; length < strlen(level); length++) {
        assert_fails(*state, tsz_scene_load(*state, write_scratch_file("a.svg", level, length), NULL, NULL),
                     TSZ_BAD_FILE, "a.svg:1: bad XML");
    }
}

static void each_allocation_may_fail(void **state)
{
    static const char styled[] =
        SVG("<style>.a{fill:none}</style>" BOX("id='a' class='b'") "<use href='#a' x='5'/>"
                                                                   "<line x2='9' stroke='red'/>");
    (void)state;
    write_scratch_file("level.svg", level, strlen(level));
    write_scratch_file("map.tmx", map, strlen(map));
    for (long turn = 0, total = 1; turn <= total; turn++) {
        watched_memory memory = {0};
        tsz_scene *scene = new_watched_scene(&memory);
        const long before = memory.allocations;
        memory.fail_at = turn ? before + turn : 0;
        tsz_status status = load_svg(scene, styled, NULL);
        if (status == TSZ_OK) {
            status = load_quoted(scene,
                                 "{'items': [{'type': 'shape', 'file': 'level.svg', 'element': 'walls'},"
                                 "{'type': 'shape', 'file': 'map.tmx'}, {'type': 'shape', 'outlines': [" SQUARE
                                 ", {'subtract': true, 'nodes': [[0, 0], [2, 0], [2, 2]]}]}]}",
                                 NULL);
        }
        assert_fails(scene, status, turn ? TSZ_OUT_OF_MEMORY : TSZ_OK, "");
        total = turn ? total : memory.allocations - before;
        tsz_scene_destroy(scene);
        assert_int_equal(memory.live_blocks, 0);
    }
}

#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, open_scene, close_scene)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_land_of_real_files_is_what_librsvg_fills),
        SCENE_TEST(each_drawing_has_the_area_that_its_rules_give),
        SCENE_TEST(curves_stay_curves_and_stand_upright),
        SCENE_TEST(an_element_is_picked_by_its_id_or_label),
        SCENE_TEST(a_save_names_the_file_until_a_node_is_moved),
        SCENE_TEST(a_subtracted_ring_cuts_only_what_comes_before_it),
        SCENE_TEST(the_polygons_of_a_tiled_layer_are_a_shape),
        SCENE_TEST(bad_drawings_are_refused_with_their_cause),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
