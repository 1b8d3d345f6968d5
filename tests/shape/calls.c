// Editing, files, bad input and running out of memory.
#include "helpers.h"

#include <string.h>

#define RICH_DESIGN                                                                                                    \
    "{'filter': 'nearest', 'layers': [{'fill': '#102030', 'edges': [{'angles': [10, 170]}, {'behind': true}],"         \
    "'corners': [{'type': 'inner'}]}, {'bottom': 0.5, 'side': 0.25, 'softness': 0.125, 'order': -3,"                   \
    "'edges': [{'variant': 2}]}], 'details': [{'density': 2, 'patch_size': 3}]}"
#define RICH_SHAPE                                                                                                     \
    "'design': " RICH_DESIGN ", 'seed': 9, 'rotation': 20, 'props': [{'at': [0, 0]}, {'at': [1, 2], 'scale': -2}],"    \
    "'outlines': [[[-3, -3], {'at': [3, -3], 'type': 'broken'}, {'at': [3, 3], 'type': 'automatic', 'variant': 2},"    \
    "{'at': [-3, 3], 'in': [1, 1]}], {'open': true, 'nodes': [[0, 0], {'at': [1, 0], 'type': 'smooth', 'out': [1, "    \
    "1]}]},"                                                                                                           \
    "[[0,0],[2,2],[2,0],[0,2]], [[-4,-1],[-2,-1],[-2,1]]]"

static void a_moved_node_changes_every_layer(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape made = add_shape(scene, "'outlines': [" SQUARE "], 'design': " LAND);
    tsz_shape fresh = add_shape(scene, "'outlines': [[[-1, -1], [1, -1], [3, 1], [-1, 1]]], 'design': " LAND);
    assert_true(area_of(scene, made, 2) < area_of(scene, fresh, 2));
    assert_ok(scene, tsz_shape_set_node(scene, made, 2, &(tsz_shape_node){.at = {3, 1}}));
    assert_near(area_of(scene, made, 0), 6, 1e-9);
    assert_near(area_of(scene, made, 2), area_of(scene, fresh, 2), 1e-9);
    tsz_scene_destroy(scene);
}

static void handles_obey_their_node_type(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape made = add_shape(scene, "'outlines': [" SQUARE ", " CIRCLE "]");
    tsz_shape_node node;
    assert_ok(scene, tsz_shape_get_node(scene, made, 4, &node));
    assert_int_equal(node.type, TSZ_SHAPE_NODE_SMOOTH);
    memcpy(node.handle_in, (float[]){0, 2}, sizeof node.handle_in);
    assert_ok(scene, tsz_shape_set_node(scene, made, 4, &node));
    assert_ok(scene, tsz_shape_get_node(scene, made, 4, &node));
    assert_true(node.handle_in[1] == 2 && node.handle_out[0] == 0 && node.handle_out[1] == -0.5523F);
    memcpy(node.handle_out, (float[]){1, 0}, sizeof node.handle_out);
    assert_ok(scene, tsz_shape_set_node(scene, made, 4, &node));
    assert_ok(scene, tsz_shape_get_node(scene, made, 4, &node));
    assert_true(node.handle_in[0] == -2 && node.handle_in[1] == 0);
    node.type = TSZ_SHAPE_NODE_LINEAR;
    assert_ok(scene, tsz_shape_set_node(scene, made, 4, &node));
    assert_ok(scene, tsz_shape_get_node(scene, made, 4, &node));
    assert_true(node.handle_in[0] == 0 && node.handle_out[0] == 0);
    tsz_scene_destroy(scene);
}

static void one_call_swaps_or_edits_the_design_of_all_its_shapes(void **state)
{
    (void)state;
    const char text[] = "{\"tsuzura\": 1, \"layers\": [{}, {\"side\": 1}]}";
    write_scratch_file("wide.json", text, strlen(text));
    tsz_scene *scene = new_scene();
    tsz_shape_design wide;
    assert_ok(scene, tsz_shape_design_load(scene, scratch_path("wide.json"), NULL, &wide));
    tsz_shape shapes[] = {add_shape(scene, "'outlines': [" SQUARE "]"), add_shape(scene, "'outlines': [" SQUARE "]"),
                          add_shape(scene, "'outlines': [" SQUARE "], 'design': {'layers': [{}, {'top': 3}]}")};
    assert_ok(scene, tsz_shape_design_replace(scene, 0, wide));
    assert_near(area_of(scene, shapes[0], 1) + area_of(scene, shapes[1], 1), 16, 1e-9);
    assert_near(area_of(scene, shapes[2], 1), 10, 1e-9);
    assert_fails(scene, tsz_object_destroy(scene, wide), TSZ_IN_USE, "");

    tsz_shape_layer layers[2] = {{.struct_size = sizeof layers[0]}};
    uint32_t count;
    assert_ok(scene, tsz_shape_design_get_layers(scene, wide, layers, 2, &count));
    layers[1].side = 2;
    assert_ok(scene, tsz_shape_design_set_layers(scene, wide, layers, count));
    assert_near(area_of(scene, shapes[1], 1), 12, 1e-9);
    assert_ok(scene, tsz_shape_design_replace(scene, wide, 0));
    assert_ok(scene, tsz_object_destroy(scene, wide));
    tsz_scene_destroy(scene);
}

static void lists_of_an_older_shorter_struct_get_defaults(void **state)
{
    (void)state;
    struct old_layer {
        uint32_t struct_size;
        int32_t order;
        float top;
    } old[2] = {{sizeof old[0], 0, 1}, {sizeof old[0], 5, 2}};
    tsz_scene *scene = new_scene();
    tsz_shape_design made;
    assert_ok(scene, tsz_shape_design_create(scene, NULL, &made));
    assert_ok(scene, tsz_shape_design_set_layers(scene, made, (const tsz_shape_layer *)old, 2));
    tsz_shape_layer layers[2] = {{.struct_size = sizeof layers[0]}};
    uint32_t count;
    assert_ok(scene, tsz_shape_design_get_layers(scene, made, layers, 2, &count));
    assert_true(layers[1].order == 5 && layers[1].top == 2 && layers[1].fill[3] == 1);
    tsz_scene_destroy(scene);
}

static void a_saved_scene_loads_as_the_same_shape(void **state)
{
    (void)state;
    tsz_scene *scenes[2] = {new_scene(), new_scene()};
    tsz_shape shapes[2] = {add_shape(scenes[0], RICH_SHAPE), 0};
    const char *text;
    assert_ok(scenes[0], tsz_scene_get_text(scenes[0], scratch_path("other.json"), &text));
    assert_ok(scenes[1], load_text(scenes[1], text, &shapes[1]));
    struct {
        tsz_shape_node nodes[16];
        tsz_shape_outline outlines[4];
        tsz_shape_prop props[2];
        tsz_shape_layer layers[2];
        tsz_shape_edge edges[3];
        tsz_shape_corner corner;
        tsz_shape_detail detail;
        uint32_t counts[7];
    } read[2];
    memset(read, 0, sizeof read);
    for (int i = 0; i < 2; i++) {
        tsz_scene *scene = scenes[i];
        tsz_shape_desc desc = {.struct_size = sizeof desc};
        uint32_t *counts = read[i].counts;
        read[i].layers[0].struct_size = sizeof(tsz_shape_layer);
        read[i].edges[0].struct_size = sizeof(tsz_shape_edge);
        read[i].corner.struct_size = sizeof(tsz_shape_corner);
        read[i].detail.struct_size = sizeof(tsz_shape_detail);
        assert_ok(scene, tsz_shape_get_desc(scene, shapes[i], &desc));
        assert_ok(scene, tsz_shape_get_nodes(scene, shapes[i], read[i].nodes, 16, &counts[0]));
        assert_ok(scene, tsz_shape_get_outlines(scene, shapes[i], read[i].outlines, 4, &counts[1]));
        assert_ok(scene, tsz_shape_get_props(scene, shapes[i], read[i].props, 2, &counts[2]));
        assert_ok(scene, tsz_shape_design_get_layers(scene, desc.design, read[i].layers, 2, &counts[3]));
        assert_ok(scene, tsz_shape_design_get_edges(scene, desc.design, read[i].edges, 3, &counts[4]));
        assert_ok(scene, tsz_shape_design_get_corners(scene, desc.design, &read[i].corner, 1, &counts[5]));
        assert_ok(scene, tsz_shape_design_get_details(scene, desc.design, &read[i].detail, 1, &counts[6]));
        assert_memory_equal(counts, ((uint32_t[]){13, 4, 2, 2, 3, 1, 1}), sizeof read[i].counts);
        assert_true(desc.seed == 9 && read[i].edges[2].layer == 1 && read[i].nodes[5].handle_in[1] == -1);
    }
    assert_memory_equal(&read[0], &read[1], sizeof read[0]);
    tsz_scene_destroy(scenes[0]);
    tsz_scene_destroy(scenes[1]);
}

static void mistakes_in_a_file_are_named_with_their_place(void **state)
{
    (void)state;
#define ITEM(keys) "{'tsuzura': 1, 'items': [{'type': 'shape'" keys "}]}"
    static const char *const cases[][2] = {
        {ITEM(""), "items[0].outlines"},
        {ITEM(", 'outlines': [[0, 0], [1, 0], [1, 1]]"), "outlines[0][0]: must be a node"},
        {ITEM(", 'outlines': [{'at': [0, 0]}]"), "must be a list of nodes"},
        {ITEM(", 'outlines': [[[0, 0], [1e30, 0]]]"), "outlines[0][1]: must be from"},
        {ITEM(", 'outlines': [[[0, 0, 0]]]"), "outlines[0][0]"},
        {ITEM(", 'outlines': [[{'in': [0, 0]}]]"), "needs \"at\""},
        {ITEM(", 'outlines': [[{'at': [0, 0], 'ot': [0, 0]}]]"), "outlines[0][0].ot: unknown key"},
        {ITEM(", 'outlines': [], 'design': {'layers': [{'botom': 1}]}"), "did you mean \"bottom\""},
        {ITEM(", 'outlines': [], 'design': {'layers': [{'edges': [{'width': 0}]}]}"), "layers[0].edges[0].width"},
        {ITEM(", 'outlines': [], 'design': {'details': [{'image': 'dot', 'region': [0, 0, 2, 1]}]}"),
         "details[0]: the region [0, 0, 2, 1] reaches outside its image of 1 x 1"},
    };
    tsz_scene *scene = new_scene();
    add_image(scene, "dot", 1, 1, (uint8_t[4]){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(scene, load_quoted(scene, cases[i][0], NULL), TSZ_BAD_FILE, cases[i][1]);
    }
    tsz_scene_destroy(scene);
}

static void bad_arguments_are_refused_and_change_nothing(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape made = add_shape(scene, RICH_SHAPE);
    double area = area_of(scene, made, 1);
    tsz_shape_desc desc = {.struct_size = sizeof desc};
    assert_ok(scene, tsz_shape_get_desc(scene, made, &desc));
    const tsz_shape_node nodes[3] = {{.at = {0, 0}}, {.at = {1, 0}}, {.at = {1, 1}, .handle_in = {NAN, 0}}};
    tsz_shape_layer layer;
    tsz_shape_layer_init(&layer, sizeof layer);
    uint32_t count;
    assert_fails(scene, tsz_shape_set_outlines(scene, made, nodes, 3, NULL, 0), TSZ_BAD_ARGUMENT, "node 2");
    assert_fails(scene, tsz_shape_set_outlines(scene, made, NULL, 3, NULL, 0), TSZ_BAD_ARGUMENT, "nodes is null");
    assert_fails(scene, tsz_shape_set_outlines(scene, made, nodes, UINT32_MAX, NULL, 0), TSZ_OVER_LIMIT, "500000");
    assert_fails(scene, tsz_shape_set_outlines(scene, made, nodes, 2, &(tsz_shape_outline){3, 0}, 1), TSZ_BAD_ARGUMENT,
                 "take 3 nodes");
    assert_fails(scene, tsz_shape_set_node(scene, made, 0, &(tsz_shape_node){.at = {INFINITY, 0}}), TSZ_BAD_ARGUMENT,
                 "not finite");
    assert_fails(scene, tsz_shape_set_node(scene, made, 13, nodes), TSZ_NOT_FOUND, "no node 13");
    assert_fails(scene, tsz_shape_set_props(scene, made, &(tsz_shape_prop){.scale = NAN}, 1), TSZ_BAD_ARGUMENT,
                 "prop 0");
    assert_fails(scene, tsz_shape_get_area(scene, made, 2, &area), TSZ_NOT_FOUND, "no layer 2");
    assert_fails(scene, tsz_shape_get_area(scene, desc.design, 0, &area), TSZ_BAD_HANDLE, "");
    assert_fails(scene, tsz_shape_get_points(scene, made, 0, NULL, 1, &count), TSZ_BAD_ARGUMENT, "null");
    assert_fails(scene, tsz_shape_test_points(scene, made, 0, (double[3]){0, NAN, 0}, 1, &count), TSZ_BAD_ARGUMENT,
                 "point 0");
    assert_fails(scene, tsz_shape_design_set_layers(scene, desc.design, &layer, 17), TSZ_OVER_LIMIT, "limit of 16");
    assert_fails(scene, tsz_shape_design_set_layers(scene, desc.design, &layer, 1), TSZ_BAD_ARGUMENT,
                 "edges[2]: it is on layer 1");
    layer.image = made;
    assert_fails(scene, tsz_shape_design_set_layers(scene, desc.design, &layer, 1), TSZ_BAD_HANDLE, "layers[0]");
    assert_fails(scene, tsz_shape_design_replace(scene, desc.design, made), TSZ_BAD_HANDLE, "");
    assert_true(area_of(scene, made, 1) == area);
    tsz_scene_destroy(scene);
}

static void outlines_past_a_limit_are_refused_by_its_name(void **state)
{
    (void)state;
    enum { COUNT = 4000 };
    static tsz_shape_node nodes[COUNT];
    uint64_t random = 1;
    for (size_t i = 0; i < COUNT; i++) {
        nodes[i] = (tsz_shape_node){.at = {(float)random_between(&random, 0, 1), (float)random_between(&random, 0, 1)}};
    }
    tsz_scene *scene = new_scene();
    tsz_shape made = add_shape(scene, "'outlines': [" SQUARE "], 'tolerance': 1e-9");
    assert_fails(scene, tsz_shape_set_outlines(scene, made, nodes, COUNT, NULL, 0), TSZ_OVER_LIMIT, "100000 crossings");
    for (size_t i = 0; i < COUNT; i++) {
        nodes[i].handle_out[0] = 1;
    }
    assert_fails(scene, tsz_shape_set_outlines(scene, made, nodes, COUNT, NULL, 0), TSZ_OVER_LIMIT, "1000000 points");
    assert_near(area_of(scene, made, 0), 4, 0);
    tsz_scene_destroy(scene);
}

static void extreme_placements_and_outlines_give_finite_answers(void **state)
{
    (void)state;
    static const float sizes[] = {0, 1e-30F, 1e-6F, 1, 1, 1, 1, -1, 3, 1e3F, 1e6F};
    uint64_t random = 6;
    tsz_scene *scene = new_scene();
    tsz_shape made = add_shape(scene, RICH_SHAPE ", 'detail_density': 0");
    for (int round = 0; round < 150; round++) {
        tsz_shape_node nodes[8];
        for (size_t i = 0; i < COUNT_OF(nodes); i++) {
            float numbers[6];
            for (size_t k = 0; k < COUNT_OF(numbers); k++) {
                numbers[k] = (float)((int)(random_next(&random) % 4) - 1) * (k < 2 || round % 4 == 0);
            }
            nodes[i] = (tsz_shape_node){{numbers[0], numbers[1]},
                                        {numbers[2], numbers[3]},
                                        {numbers[4], numbers[5]},
                                        round % 5 ? 0 : random_next(&random) % 4,
                                        2};
        }
        tsz_placement placement;
        tsz_placement_init(&placement, sizeof placement);
        placement.scale[0] = sizes[random_next(&random) % COUNT_OF(sizes)];
        placement.scale[1] = sizes[random_next(&random) % COUNT_OF(sizes)];
        placement.rotation[2] = (float)(round % 3 * 45);
        assert_ok(scene, tsz_item_set_placement(scene, made, &placement));
        const tsz_shape_outline outlines[] = {{round % 9, round % 7 == 0}, {8 - round % 9, 0}};
        assert_ok(scene, tsz_shape_set_outlines(scene, made, nodes, COUNT_OF(nodes), outlines, COUNT_OF(outlines)));
        double box[2][3];
        assert_ok(scene, tsz_item_get_bounds(scene, made, box[0], box[1]));
        assert_true(isfinite(area_of(scene, made, 1) + box[0][0] + box[0][1] + box[1][0] + box[1][1]));
    }
    tsz_scene_destroy(scene);
}

static void each_allocation_may_fail_without_harm(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    double expected = area_of(scene, add_shape(scene, RICH_SHAPE), 1);
    tsz_scene_destroy(scene);
    for (long failing = 1, needed = 1; failing <= needed; failing++) {
        watched_memory watched = {0};
        scene = new_watched_scene(&watched);
        long before = watched.allocations;
        watched.fail_at = before + failing;
        tsz_shape made = 0;
        double box[2][3];
        tsz_status status = load_quoted(scene, "{'tsuzura': 1, 'items': [{'type': 'shape', " RICH_SHAPE "}]}", &made);
        bool loaded = status == TSZ_OK;
        status = status == TSZ_OK ? tsz_item_get_bounds(scene, made, box[0], box[1]) : status;
        needed = watched.allocations >= watched.fail_at ? failing + 1 : needed;
        assert_true(status == TSZ_OK || status == TSZ_OUT_OF_MEMORY);
        watched.fail_at = 0;
        uint32_t count;
        assert_ok(scene, tsz_scene_list(scene, TSZ_KIND_SHAPE, NULL, 0, &count));
        assert_int_equal(count, loaded);
        assert_true(count == 0 || area_of(scene, made, 1) == expected);
        tsz_scene_destroy(scene);
        assert_int_equal(watched.live_blocks, 0);
    }
}

static void a_design_made_by_calls_equals_the_one_in_a_file(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape shapes[2] = {add_shape(scene,
                                     "'outlines': [" SQUARE
                                     "], 'design': {'filter': 'nearest', 'layers': [{'edges': [{'width': 2}],"
                                     "'corners': [{'type': 'outer', 'width': 6}]}], 'details': [{'width': 20}]}"),
                           add_shape(scene, "'outlines': [" SQUARE "]")};
    tsz_shape_design_desc desc;
    tsz_shape_edge edge;
    tsz_shape_corner corner;
    tsz_shape_detail detail;
    tsz_shape_design_desc_init(&desc, sizeof desc);
    tsz_shape_edge_init(&edge, sizeof edge);
    tsz_shape_corner_init(&corner, sizeof corner);
    tsz_shape_detail_init(&detail, sizeof detail);
    assert_true(desc.filter == TSZ_SHAPE_FILTER_SMOOTH && corner.type == TSZ_SHAPE_CORNER_ANY);
    tsz_shape_design made;
    assert_ok(scene, tsz_shape_design_create(scene, &desc, &made));
    assert_ok(scene, tsz_shape_design_replace(scene, 0, made));
    desc.filter = TSZ_SHAPE_FILTER_NEAREST;
    assert_ok(scene, tsz_shape_design_set_desc(scene, made, &desc));
    double boxes[2][2][3];
    edge.width = 2;
    assert_ok(scene, tsz_shape_design_set_edges(scene, made, &edge, 1));
    assert_ok(scene, tsz_item_get_bounds(scene, shapes[1], boxes[1][0], boxes[1][1]));
    assert_near(boxes[1][1][0], 2, 0.25);
    corner.type = TSZ_SHAPE_CORNER_OUTER;
    corner.width = 6;
    assert_ok(scene, tsz_shape_design_set_corners(scene, made, &corner, 1));
    assert_ok(scene, tsz_item_get_bounds(scene, shapes[1], boxes[1][0], boxes[1][1]));
    assert_near(boxes[1][1][0], 1 + 3 * sqrt(2), 1e-6);
    detail.width = 20;
    assert_ok(scene, tsz_shape_design_set_details(scene, made, &detail, 1));
    for (int i = 0; i < 2; i++) {
        tsz_shape_desc own = {.struct_size = sizeof own};
        uint32_t layers;
        assert_ok(scene, tsz_shape_get_desc(scene, shapes[i], &own));
        assert_ok(scene, tsz_shape_design_get_desc(scene, own.design, &desc));
        assert_ok(scene, tsz_shape_get_layer_count(scene, shapes[i], &layers));
        assert_true(desc.filter == TSZ_SHAPE_FILTER_NEAREST && layers == 1);
        assert_ok(scene, tsz_item_get_bounds(scene, shapes[i], boxes[i][0], boxes[i][1]));
    }
    assert_memory_equal(boxes[0], boxes[1], sizeof boxes[0]);
    assert_near(boxes[1][1][0], 1 - 0.25 + 12, 1e-6);
    tsz_scene_destroy(scene);
}

static void each_count_and_range_is_refused_just_past_its_limit(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    tsz_shape made = add_shape(scene, "'outlines': [" SQUARE "]");
    tsz_shape_node node = {.at = {TSZ_SHAPE_COORDINATE_LIMIT}, .variant = TSZ_SHAPE_VARIANT_LIMIT};
    assert_ok(scene, tsz_shape_set_node(scene, made, 0, &node));
    node.variant++;
    assert_fails(scene, tsz_shape_set_node(scene, made, 0, &node), TSZ_BAD_ARGUMENT, "variant 256");
    node = (tsz_shape_node){.at = {nextafterf(node.at[0], INFINITY)}};
    assert_fails(scene, tsz_shape_set_node(scene, made, 0, &node), TSZ_BAD_ARGUMENT, "beyond 1e9");
    assert_fails(scene, tsz_shape_set_outlines(scene, made, &node, TSZ_SHAPE_NODE_LIMIT + 1, NULL, 0), TSZ_OVER_LIMIT,
                 "nodes");
    assert_fails(scene,
                 tsz_shape_set_outlines(scene, made, &node, 1, &(tsz_shape_outline){0}, TSZ_SHAPE_OUTLINE_LIMIT + 1),
                 TSZ_OVER_LIMIT, "outlines");
    assert_fails(scene, tsz_shape_set_props(scene, made, &(tsz_shape_prop){0}, TSZ_SHAPE_PROP_LIMIT + 1),
                 TSZ_OVER_LIMIT, "props");
    tsz_shape_edge edges[TSZ_SHAPE_ART_LIMIT + 1];
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        tsz_shape_edge_init(&edges[i], sizeof edges[i]);
    }
    tsz_shape_design design;
    assert_ok(scene, tsz_shape_design_create(scene, NULL, &design));
    assert_ok(scene, tsz_shape_design_set_edges(scene, design, edges, TSZ_SHAPE_ART_LIMIT));
    assert_fails(scene, tsz_shape_design_set_edges(scene, design, edges, COUNT_OF(edges)), TSZ_OVER_LIMIT,
                 "limit of 64");
    tsz_scene_destroy(scene);
}

static void a_few_nodes_cannot_ask_for_millions_of_points_through_their_layers(void **state)
{
    (void)state;
    enum { RINGS = 100 };
    tsz_scene *scene = new_scene();
    tsz_shape made =
        add_shape(scene, "'outlines': [], 'tolerance': 1e-9, 'design': {'layers': [{}, {}, {}, {}, {}, {}, {},"
                         "{}, {}, {}, {}, {}, {}, {}, {}, {}]}");
    tsz_shape_node nodes[4 * RINGS];
    tsz_shape_outline outlines[RINGS];
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        size_t ring = i / 4;
        nodes[i] = (tsz_shape_node){.at = {(float)(2 * ring + (i % 4 > 1)), (float)((i + 1) % 4 > 1)},
                                    .type = TSZ_SHAPE_NODE_AUTOMATIC};
        outlines[ring] = (tsz_shape_outline){.count = 4};
    }
    assert_ok(scene, tsz_shape_set_outlines(scene, made, nodes, COUNT_OF(nodes), outlines, RINGS));
    double box[2][3];
    assert_fails(scene, tsz_item_get_bounds(scene, made, box[0], box[1]), TSZ_OVER_LIMIT, "raise the tolerance");
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moved_node_changes_every_layer),
        cmocka_unit_test(handles_obey_their_node_type),
        cmocka_unit_test(one_call_swaps_or_edits_the_design_of_all_its_shapes),
        cmocka_unit_test(lists_of_an_older_shorter_struct_get_defaults),
        cmocka_unit_test(a_saved_scene_loads_as_the_same_shape),
        cmocka_unit_test(mistakes_in_a_file_are_named_with_their_place),
        cmocka_unit_test(bad_arguments_are_refused_and_change_nothing),
        cmocka_unit_test(outlines_past_a_limit_are_refused_by_its_name),
        cmocka_unit_test(extreme_placements_and_outlines_give_finite_answers),
        cmocka_unit_test(each_allocation_may_fail_without_harm),
        cmocka_unit_test(a_design_made_by_calls_equals_the_one_in_a_file),
        cmocka_unit_test(each_count_and_range_is_refused_just_past_its_limit),
        cmocka_unit_test(a_few_nodes_cannot_ask_for_millions_of_points_through_their_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
