// Edges, corners and details, measured in the mesh.
#include "helpers.h"

#include <string.h>

#include "scene/scene.h"
#include "shape/model/mesh.h"
#include "shape/model/shape.h"

// A triangle of art, around the shape's middle.
typedef struct art_triangle {
    const shape_vertex *corners[3];
    xy at[3];
} art_triangle;

typedef struct art_walk {
    const shape_mesh *mesh;
    mesh_stage stage;
    uint32_t part;
    uint32_t index;
    art_triangle triangle;
} art_walk;

static const xy_box everywhere = {{-1e3, -1e3}, {1e3, 1e3}};

static art_walk walk_art(tsz_scene *scene, tsz_shape made, mesh_stage stage, xy_box window)
{
    art_walk walk = {.stage = stage};
    shape_geometry *geometry = shape_get_geometry((shape *)slots_find(&scene->slots, made));
    mesh_kind kind = stage == STAGE_DETAILS ? MESH_DETAILS : MESH_RIM_ART;
    assert_ok(scene, shape_mesh_build(&scene->owner, geometry, kind, window, &walk.mesh));
    return walk;
}

// At the end it frees the mesh.
static bool next_triangle(art_walk *walk)
{
    for (; walk->part < walk->mesh->part_count; walk->part++, walk->index = 0) {
        const mesh_part *part = &walk->mesh->parts[walk->part];
        if (mesh_key_stage(part->key) == walk->stage && walk->index < part->count) {
            for (int k = 0; k < 3; k++) {
                walk->triangle.corners[k] = &walk->mesh->vertices[part->indices[walk->index++]];
                walk->triangle.at[k] = xy_from_floats(walk->triangle.corners[k]->at);
            }
            return true;
        }
    }
    memory_release(walk->mesh);
    return false;
}

// What the edge art shows at a point.
typedef struct art_sample {
    int cover; // how many triangles
    uint8_t pictures[2];
    double blend;
    xy uv;
} art_sample;

static art_sample sample_edges(tsz_scene *scene, tsz_shape made, double x, double y)
{
    art_sample found = {0};
    for (art_walk walk = walk_art(scene, made, STAGE_EDGES, everywhere); next_triangle(&walk);) {
        const xy *at = walk.triangle.at;
        double whole = xy_cross(xy_subtract(at[1], at[0]), xy_subtract(at[2], at[0]));
        art_sample here = {
            found.cover + 1, {walk.triangle.corners[0]->pictures[0], walk.triangle.corners[0]->pictures[1]}, 0, {0, 0}};
        bool inside = whole != 0;
        for (int k = 0; inside && k < 3; k++) {
            double share =
                xy_cross(xy_subtract(at[(k + 1) % 3], (xy){x, y}), xy_subtract(at[(k + 2) % 3], (xy){x, y})) / whole;
            inside = share >= 0;
            here.blend += share * walk.triangle.corners[k]->blend / UINT8_MAX;
            here.uv = xy_advance(here.uv, xy_from_floats(walk.triangle.corners[k]->as.uv[0]), share);
        }
        found = inside ? here : found;
    }
    return found;
}

static void a_ring_holds_a_whole_number_of_even_repeats(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    static const uint8_t wide[4 * 4 * 1] = {0};
    add_image(scene, "wide", 4, 1, wide);
    tsz_shape made =
        add_shape(scene, "'outlines': [" CIRCLE
                         "], 'scale': 3, 'design': {'layers': [{'edges': [{'image': 'wide', 'width': 0.5}]}]}");
    // A repeat is 2 long by nature, and the ring 18.85.
    const double repeats = 9;
    enum { STEPS = 200 };
    double before = 0;
    for (int step = 0; step <= STEPS; step++) {
        double angle = -2 * PI * (step + 0.37) / STEPS;
        art_sample here = sample_edges(scene, made, 3.1 * cos(angle), 3.1 * sin(angle));
        assert_near(here.uv.y, 0.3, 0.01);
        assert_near(step ? remainder(here.uv.x - before, 1) : repeats / STEPS, repeats / STEPS, 0.004);
        before = here.uv.x;
    }
    tsz_scene_destroy(scene);
}

static void a_strip_stays_within_a_thin_arm_and_a_thin_channel(void **state)
{
    (void)state;
    for (int channel = 0; channel < 2; channel++) {
        tsz_scene *scene = new_scene();
        const tsz_shape made =
            add_shapef(scene,
                       "'outlines': [[[-9, -3], [9, -3], [9, -2.5], [-3, -2.5], [-3, 3], [-9, 3]]%s],"
                       "'design': {'layers': [{'edges': [{'width': 1, 'outside': %d}]}]}",
                       channel ? ", [[-20, -9], [20, -9], [20, 9], [-20, 9]]" : "", channel);
        for (int step = 0; step < 11; step++) {
            const double x = step - 2.4;
            assert_int_equal(sample_edges(scene, made, x, -3.15).cover, 0);
            assert_int_equal(sample_edges(scene, made, x, -2.35).cover, 0);
            const art_sample within = sample_edges(scene, made, x, -2.9);
            assert_int_equal(within.cover, 1);
            assert_near(within.uv.y, channel ? 0.9 : 0.1, 1e-3);
        }
        // Around the corner at its root, too.
        for (int step = 0; step < 40; step++) {
            const double x = -3.013 - 0.02 * step;
            assert_int_equal(sample_edges(scene, made, x, -3.15).cover, 0);
            assert_true(sample_edges(scene, made, x, -2.71).cover > 0);
        }
        tsz_scene_destroy(scene);
    }
}

static void craters_leave_no_sprites_on_the_corners_that_they_make(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    const tsz_shape made = add_shape(scene, "'outlines': [" SQUARE "], 'design': {'layers': [{'corners': [{}]}]}");
    for (int i = 0; i < 40; i++) {
        assert_ok(scene, carve_circle(scene, made, 0.03 * i - 0.6, 1, 0.04, false));
    }
    shape_geometry *base = shape_get_geometry((shape *)slots_find(&scene->slots, made));
    assert_ok(scene, carving_update(&scene->owner, base));
    uint32_t vertices = 0;
    for (size_t i = 0; i < base->carving->chunks.count; i++) {
        const shape_mesh *art;
        assert_ok(scene, chunk_mesh_build(&scene->owner, base, base->carving->chunks.items[i], MESH_RIM_ART, &art));
        vertices += art->vertex_count;
        memory_release(art);
    }
    assert_int_equal(vertices, 4 * 4);
    assert_ok(scene, tsz_shape_set_desc(scene, made, &(tsz_shape_desc){.struct_size = sizeof(uint32_t)}));
    int triangles = 0;
    for (art_walk walk = walk_art(scene, made, STAGE_CORNERS, everywhere); next_triangle(&walk);) {
        triangles++;
    }
    assert_int_equal(triangles, 4 * 2);
    tsz_scene_destroy(scene);
}

#define ROAD(nodes) "{'open': true, 'nodes': [" nodes "]}"

// Where roads join, the picture's row at each place follows from the distance to the nearest of them.
static void roads_join_without_overlaps_gaps_or_caps(void **state)
{
    (void)state;
    // The roads as they are given, and as they should be drawn. All lie around the origin.
    static const char *const junctions[][2] = {
        {ROAD("[-50, 0], [50, 0]") "," ROAD("[-9, -20], [9, 20]"), NULL},
        {ROAD("[-9, 0], [9, 0]") "," ROAD("[0, 0.3], [0, 9]"), ROAD("[-9, 0], [9, 0]") "," ROAD("[0, 0], [0, 9]")},
        {ROAD("[0, 9], [0, -0.3]") "," ROAD("[-9, 0], [9, 0]"), ROAD("[-9, 0], [9, 0]") "," ROAD("[0, 0], [0, 9]")},
        {ROAD("[0, 0], [9, 5]") "," ROAD("[-9, 0], [9, 0]") "," ROAD("[3, 9], [0, 0]"), NULL},
        {ROAD("[0, 0], [9, 5]") "," ROAD("[0, 0], [-9, 0]") "," ROAD("[9, -7], [0, 0]"), NULL},
        {ROAD("[0, 0], [9, 5]") "," ROAD("[0, 0], [-9, 5]"), NULL},
    };
    for (size_t index = 0; index < COUNT_OF(junctions); index++) {
        tsz_scene *scene = new_scene();
        const tsz_shape made = add_shapef(scene,
                                          "'outlines': [[[-99, -99], [99, -99], [99, 99], [-99, 99]], %s], 'design': "
                                          "{'layers': [{'edges': [{'width': 1}], 'corners': [{'type': 'end'}]}]}",
                                          junctions[index][0]);
        const char *drawn = junctions[index][junctions[index][1] != NULL];
        polygons lines = polygons_of_layer(scene, add_shapef(scene, "'outlines': [%s]", drawn), 0);
        uint64_t random = 9;
        int overlaps = 0;
        for (int i = 0; i < 150; i++) {
            const double x = random_between(&random, -1, 1);
            const double y = random_between(&random, -1, 1);
            const double distance = polygons_distance(&lines, x, y);
            const art_sample found = sample_edges(scene, made, x, y);
            if (distance < 0.45) {
                assert_true(found.cover > 0);
                assert_near(fabs(found.uv.y - 0.5), distance, 0.07);
                overlaps += found.cover > 1;
            }
        }
        assert_in_range(overlaps, 0, 8);
        for (art_walk caps = walk_art(scene, made, STAGE_CORNERS, everywhere); next_triangle(&caps);) {
            assert_true(xy_length(caps.triangle.at[0]) > 5);
        }
        polygons_free(&lines);
        tsz_scene_destroy(scene);
    }
}

static void a_strip_is_neither_sheared_nor_doubled_at_corners(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape made = add_shape(scene, "'outlines': [[[-2,-2],[2,-2],[2,0],[0,0],[0,2],[-2,2]]],"
                                      "'design': {'layers': [{'edges': [{'width': 0.5}]}]}");
    polygons rim = polygons_of_layer(scene, made, 0);
    uint64_t random = 4;
    for (int probe = 0; probe < 3000; probe++) {
        double x = random_between(&random, -2.3, 2.3);
        double y = random_between(&random, -2.3, 2.3);
        bool on_diagonal = fabs(fabs(x) - fabs(y)) < 0.01 || fabs(fabs(x) + fabs(y) - 2) < 0.01;
        art_sample here = sample_edges(scene, made, x, y);
        assert_true(on_diagonal || polygons_distance(&rim, x, y) > 0.25 || here.cover == 1);
        // Along the bottom, 32 repeats in 16 units run to the left, and the picture's top is down.
        if (!on_diagonal && y < -1.75 && y > -2.25 && fabs(x) < -y) {
            assert_near(remainder(here.uv.x + 2 * x, 1), 0, 1e-4);
            assert_near(here.uv.y, 0.5 + 2 * (y + 2), 1e-4);
        }
    }
    polygons_free(&rim);
    tsz_scene_destroy(scene);
}

static void edges_follow_the_screen_and_fade_where_they_change(void **state)
{
    (void)state;
    enum { TOP_EDGE = 1, OTHER_EDGE };
    tsz_scene *scene = new_scene();
    tsz_shape made = add_shape(scene, "'outlines': [" SQUARE "], 'scale': [-2, 2], 'rotation': 90,"
                                      "'design': {'layers': [{'edges': [{'angles': [45, 135], 'blend': 1}, {}]}]}");
    assert_int_equal(sample_edges(scene, made, 0.1, 2).pictures[0], TOP_EDGE);
    assert_int_equal(sample_edges(scene, made, 0.1, -2).pictures[0], OTHER_EDGE);
    const struct {
        double x, y, blend;
    } fade[] = {{1.6, 2, 0.1}, {1.9, 2, 0.4}, {2, 1.9, 0.6}, {2, 1.6, 0.9}};
    for (size_t i = 0; i < COUNT_OF(fade); i++) {
        art_sample here = sample_edges(scene, made, fade[i].x, fade[i].y);
        assert_true(here.pictures[0] == TOP_EDGE && here.pictures[1] == OTHER_EDGE);
        assert_near(here.blend, fade[i].blend, 0.01);
    }
    tsz_scene_destroy(scene);
}

static void a_variant_runs_from_its_node_to_the_next_in_either_order(void **state)
{
    (void)state;
    enum { PLAIN_EDGE = 1, VARIANT_EDGE };
    const char *const rings[] = {"[[-2,-2], {'at': [2,-2], 'variant': 7}, {'at': [2,2], 'variant': 9}, [-2,2]]",
                                 "[[-2,2], {'at': [2,2], 'variant': 7}, {'at': [2,-2], 'variant': 9}, [-2,-2]]"};
    tsz_scene *scene = new_scene();
    for (size_t i = 0; i < 2 * COUNT_OF(rings); i++) {
        tsz_shape made =
            add_shapef(scene, "'outlines': [%s], 'design': {'layers': [{'side': %g, 'edges': [{}, {'variant': 7}]}]}",
                       rings[i % 2], i < 2 ? 0 : 0.1);
        assert_int_equal(sample_edges(scene, made, 2, 0.1).pictures[0], VARIANT_EDGE);
        assert_int_equal(sample_edges(scene, made, -2, 0.1).pictures[0], PLAIN_EDGE);
        assert_int_equal(sample_edges(scene, made, 0.1, 2).pictures[0], PLAIN_EDGE);
        assert_int_equal(sample_edges(scene, made, 0.1, -2).pictures[0], PLAIN_EDGE);
    }
    tsz_scene_destroy(scene);
}

static void an_open_path_has_its_art_on_its_left_and_no_closing_side(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape made = add_shape(scene, "'outlines': [{'open': true, 'nodes': [[-2,2],[2,2],[2,-2]]}],"
                                      "'design': {'layers': [{'edges': [{'outside': 1}]}]}");
    assert_near(sample_edges(scene, made, 0.1, 2.4).uv.y, 0.2, 1e-5);
    assert_near(sample_edges(scene, made, 2.1, 0.1).uv.y, 0.8, 1e-5);
    assert_int_equal(sample_edges(scene, made, 0, 0.1).cover, 0);
    tsz_scene_destroy(scene);
}

enum { MOST_SPRITES = 2000 };

typedef struct sprite_list {
    size_t count;
    xy middles[MOST_SPRITES];
    xy tops[MOST_SPRITES]; // from the left of the picture to its right
    uint8_t pictures[MOST_SPRITES];
} sprite_list;

static void list_window(tsz_scene *scene, tsz_shape made, mesh_stage stage, xy_box window, sprite_list *list)
{
    memset(list, 0, sizeof *list);
    for (art_walk walk = walk_art(scene, made, stage, window); next_triangle(&walk); list->count++) {
        assert_true(next_triangle(&walk));
        assert_true(list->count < MOST_SPRITES);
        list->middles[list->count] = xy_mix(walk.triangle.at[0], walk.triangle.at[1], 0.5);
        list->tops[list->count] = xy_subtract(walk.triangle.at[2], walk.triangle.at[0]);
        list->pictures[list->count] = walk.triangle.corners[0]->pictures[0];
    }
}

static void list_sprites(tsz_scene *scene, tsz_shape made, mesh_stage stage, sprite_list *list)
{
    list_window(scene, made, stage, everywhere, list);
}

// 0 if there is none.
static int sprite_near(const sprite_list *list, xy at, double distance)
{
    for (size_t i = 0; i < list->count; i++) {
        if (xy_distance(list->middles[i], at) < distance) {
            return list->pictures[i];
        }
    }
    return 0;
}

static void corner_sprites_go_on_sharp_nodes_by_type_and_variant(void **state)
{
    (void)state;
    enum { OUTER = 1, INNER, END, SPECIAL };
    tsz_scene *scene = new_scene();
    tsz_shape made =
        add_shape(scene, "'outlines': [[[-2,-2],[0,-1.9],{'at':[2,-2],'variant':1},[2,0],[0,0],[0,2],[-2,2]],"
                         "{'open': true, 'nodes': [[1,1],[2,2]]}], 'design': {'layers': [{'corners': ["
                         "{'type': 'outer'}, {'type': 'inner'}, {'type': 'end'}, {'variant': 1}]}]}");
    sprite_list list;
    list_sprites(scene, made, STAGE_CORNERS, &list);
    assert_int_equal(list.count, 8);
    assert_int_equal(sprite_near(&list, (xy){-2, 2}, 1e-5), OUTER);
    assert_int_equal(sprite_near(&list, (xy){0, 0}, 1e-5), INNER);
    assert_int_equal(sprite_near(&list, (xy){1, 1}, 1e-5), END);
    assert_int_equal(sprite_near(&list, (xy){2, -2}, 1e-5), SPECIAL);

    made = add_shape(scene, "'outlines': [" SQUARE
                            "], 'design': {'layers': [{'top': 1, 'bottom': 1, 'side': 1, 'corners': [{}]}]}");
    list_sprites(scene, made, STAGE_CORNERS, &list);
    assert_int_equal(list.count, 4);
    assert_int_equal(sprite_near(&list, (xy){1 + sqrt(0.5), 1 + sqrt(0.5)}, 1e-5), OUTER);
    tsz_scene_destroy(scene);
}

#define MEADOW                                                                                                         \
    "'outlines': [[[-10,-10],[10,-10],[10,10],[-10,10]], " SQUARE "],"                                                 \
    "'design': {'details': [{'density': 2, 'margin': 1}, {'density': 1, 'margin': 1}]}"

static void details_are_scattered_inside_as_densely_as_asked(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape made = add_shape(scene, MEADOW);
    polygons rim = polygons_of_layer(scene, made, 0);
    sprite_list list;
    list_sprites(scene, made, STAGE_DETAILS, &list);
    double counts[2] = {0};
    for (size_t i = 0; i < list.count; i++) {
        xy at = list.middles[i];
        assert_true(polygons_winding(&rim, at.x, at.y) == 1 && polygons_distance(&rim, at.x, at.y) > 1 - 1e-5);
        assert_true(i == 0 || at.y <= list.middles[i - 1].y + 1e-5);
        counts[list.pictures[i] == 2]++;
    }
    const double free_area = 18 * 18 - (12 + PI);
    assert_near(counts[0] / free_area, 2, 0.15);
    assert_near(counts[1] / free_area, 1, 0.15);
    polygons_free(&rim);
    tsz_scene_destroy(scene);
}

static void details_follow_their_seed_and_stay_put_when_a_node_moves(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    sprite_list lists[3];
    tsz_shape made = add_shape(scene, MEADOW ", 'seed': 5");
    list_sprites(scene, made, STAGE_DETAILS, &lists[0]);
    assert_ok(scene, tsz_shape_set_node(scene, made, 2, &(tsz_shape_node){.at = {12, 10}}));
    list_sprites(scene, made, STAGE_DETAILS, &lists[1]);
    list_sprites(scene, add_shape(scene, MEADOW ", 'seed': 6"), STAGE_DETAILS, &lists[2]);
    for (size_t i = 0; i < lists[0].count; i++) {
        // The shape's middle has moved by 1.
        assert_int_equal(sprite_near(&lists[1], xy_add(lists[0].middles[i], (xy){-1, 0}), 1e-4), lists[0].pictures[i]);
        assert_int_equal(sprite_near(&lists[2], lists[0].middles[i], 1e-4), 0);
    }
    tsz_scene_destroy(scene);
}

static void props_turn_with_the_shape_and_scattered_details_keep_clear(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape made =
        add_shape(scene, "'outlines': [[[-6,-6],[6,-6],[6,6],[-6,6]], {'open': true, 'nodes': [[-3,-6],[-3,6]]}],"
                         "'design': {'details': [{'density': 9, 'margin': 1}, {'density': 0}]}, 'rotation': 90,"
                         "'props': [{'at': [2, 0], 'detail': 1}, {'at': [0, 0], 'detail': 2}]");
    sprite_list list;
    list_sprites(scene, made, STAGE_DETAILS, &list);
    assert_true(list.count > 500);
    assert_int_equal(sprite_near(&list, (xy){0, 2}, 1e-5), 2);
    for (size_t i = 0; i < list.count; i++) {
        double from_prop = xy_distance(list.middles[i], (xy){0, 2});
        assert_true(list.pictures[i] == 2 ? from_prop < 1e-5
                                          : from_prop > 0.999 && fabs(list.middles[i].y + 3) > 0.999);
    }
    tsz_scene_destroy(scene);
}

static void a_window_holds_the_same_details_as_the_whole(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape made = add_shape(scene, "'outlines': [[[-30,-30],[30,-30],[0,30]]], 'rotation': 25, 'scale': [-1, 1],"
                                      "'design': {'details': [{'density': 1, 'width': 3, 'patch_size': 0}]}");
    static sprite_list whole;
    static sprite_list part;
    const xy_box window = {{-3, -9}, {4, 1}};
    list_sprites(scene, made, STAGE_DETAILS, &whole);
    list_window(scene, made, STAGE_DETAILS, window, &part);
    assert_in_range(part.count, 70, whole.count / 3);
    for (size_t i = 0; i < whole.count; i++) {
        xy_box covered = xy_box_grow((xy_box){whole.middles[i], whole.middles[i]}, xy_length(whole.tops[i]) / 2);
        assert_true(!xy_boxes_meet(covered, window) || sprite_near(&part, whole.middles[i], 1e-9));
    }
    for (size_t i = 0; i < part.count; i++) {
        assert_true(sprite_near(&whole, part.middles[i], 1e-9));
    }
    tsz_scene_destroy(scene);
}

static void details_vary_in_size_lean_and_side_as_asked_and_keep_within_the_bounds(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape made =
        add_shape(scene, "'outlines': [" SQUARE "], 'scale': 10, 'design': {'details': [{'density': 4,"
                         "'width': 2, 'size_variation': 0.25, 'rotation_variation': 30, 'mirror': true}]}");
    sprite_list list;
    list_sprites(scene, made, STAGE_DETAILS, &list);
    xy_box ranges = xy_box_empty();
    double mirrored = 0;
    for (size_t i = 0; i < list.count; i++) {
        xy top = list.tops[i];
        ranges = xy_box_add(ranges, (xy){xy_length(top), atan(top.y / top.x) / RADIANS_PER_DEGREE});
        mirrored += top.x < 0;
    }
    assert_near(ranges.low.x, 1.5, 0.01);
    assert_near(ranges.high.x, 2.5, 0.01);
    assert_near(ranges.low.y, -30, 0.5);
    assert_near(ranges.high.y, 30, 0.5);
    assert_near(mirrored / (double)list.count, 0.5, 0.05);
    double box[2][3];
    assert_ok(scene, tsz_item_get_bounds(scene, made, box[0], box[1]));
    for (art_walk walk = walk_art(scene, made, STAGE_DETAILS, everywhere); next_triangle(&walk);) {
        for (int k = 0; k < 3; k++) {
            xy at = walk.triangle.at[k];
            assert_true(at.x >= box[0][0] && at.y >= box[0][1] && at.x <= box[1][0] && at.y <= box[1][1]);
        }
    }
    assert_true(box[1][0] < 12);
    tsz_scene_destroy(scene);
}

// The variance of the counts in squares, over their mean.
static double clumping(const sprite_list *list)
{
    enum { ACROSS = 10, SQUARES = ACROSS * ACROSS };
    double counts[SQUARES] = {0};
    for (size_t i = 0; i < list->count; i++) {
        counts[(int)(list->middles[i].x / 4 + ACROSS / 2.0) + ACROSS * (int)(list->middles[i].y / 4 + ACROSS / 2.0)]++;
    }
    double mean = (double)list->count / SQUARES;
    double variance = 0;
    for (int i = 0; i < SQUARES; i++) {
        variance += (counts[i] - mean) * (counts[i] - mean) / SQUARES;
    }
    return variance / mean;
}

static void patches_gather_details_and_detail_density_multiplies_them(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    for (int patch_size = 0; patch_size <= 5; patch_size += 5) {
        sprite_list list;
        list_sprites(scene,
                     add_shapef(scene,
                                "'outlines': [" SQUARE "], 'scale': 20, 'detail_density': 3,"
                                "'design': {'details': [{'density': 0.25, 'margin': 0, 'patch_size': %d}]}",
                                patch_size),
                     STAGE_DETAILS, &list);
        assert_near((double)list.count / (40 * 40), 0.75, 0.15);
        assert_true(patch_size ? clumping(&list) > 3 : clumping(&list) < 0.5);
    }
    tsz_scene_destroy(scene);
}

static void a_corner_sprite_hangs_from_its_pivot_on_turns_that_are_sharp_enough(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    for (int upright = 0; upright < 2; upright++) {
        // Its turns are of 90, 135 and 135 degrees.
        tsz_shape made = add_shapef(scene,
                                    "'outlines': [[[-4,-2],[4,-2],[0,2]]], 'design': {'layers': [{'corners': ["
                                    "{'width': 1, 'pivot': [0.5, 1], 'least_turn': 100, 'upright': %s}]}]}",
                                    upright ? "true" : "false");
        sprite_list list;
        list_sprites(scene, made, STAGE_CORNERS, &list);
        assert_int_equal(list.count, 2);
        xy up = upright ? (xy){0, 1} : (xy){cos(PI / 8), -sin(PI / 8)};
        assert_true(sprite_near(&list, xy_advance((xy){4, -2}, up, 0.5), 1e-5));
    }
    tsz_scene_destroy(scene);
}

static void a_strip_in_a_bend_tighter_than_its_width_covers_each_place_once(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape made = add_shape(scene, "'outlines': [" CIRCLE "], 'scale': [2, 0.5],"
                                      "'design': {'layers': [{'edges': [{'width': 1.6}]}]}");
    uint64_t random = 2;
    int wrong = 0;
    for (int probe = 0; probe < 600; probe++) {
        double x = random_between(&random, 1, 2.5);
        wrong += sample_edges(scene, made, x, random_between(&random, -0.5, 0.5)).cover != 1;
    }
    // The two halves meet along the middle, to within a hair.
    assert_in_range(wrong, 0, 9);
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_holds_a_whole_number_of_even_repeats),
        cmocka_unit_test(a_strip_stays_within_a_thin_arm_and_a_thin_channel),
        cmocka_unit_test(craters_leave_no_sprites_on_the_corners_that_they_make),
        cmocka_unit_test(roads_join_without_overlaps_gaps_or_caps),
        cmocka_unit_test(a_strip_is_neither_sheared_nor_doubled_at_corners),
        cmocka_unit_test(edges_follow_the_screen_and_fade_where_they_change),
        cmocka_unit_test(a_variant_runs_from_its_node_to_the_next_in_either_order),
        cmocka_unit_test(an_open_path_has_its_art_on_its_left_and_no_closing_side),
        cmocka_unit_test(corner_sprites_go_on_sharp_nodes_by_type_and_variant),
        cmocka_unit_test(details_are_scattered_inside_as_densely_as_asked),
        cmocka_unit_test(details_follow_their_seed_and_stay_put_when_a_node_moves),
        cmocka_unit_test(props_turn_with_the_shape_and_scattered_details_keep_clear),
        cmocka_unit_test(a_window_holds_the_same_details_as_the_whole),
        cmocka_unit_test(details_vary_in_size_lean_and_side_as_asked_and_keep_within_the_bounds),
        cmocka_unit_test(patches_gather_details_and_detail_density_multiplies_them),
        cmocka_unit_test(a_corner_sprite_hangs_from_its_pivot_on_turns_that_are_sharp_enough),
        cmocka_unit_test(a_strip_in_a_bend_tighter_than_its_width_covers_each_place_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
