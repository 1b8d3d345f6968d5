// Shapes and terrains with every number drawn at random are the same after a save and a load.
#include <math.h>
#include <string.h>

#include "shape/model/design.h"
#include "support/check.h"
#include "terrain/model/fields.h"

enum { ROUNDS = 60, LIST_LENGTH = 3, OUTLINES = 3, NODES_IN_AN_OUTLINE = 4, NODES = OUTLINES * NODES_IN_AN_OUTLINE };

// A third of the numbers keep their defaults, which a save leaves out. Colours have the 8 bits that it stores.
static void randomize(const field_table *table, void *descs, size_t count, uint64_t *seed)
{
    for (char *desc = descs; count-- > 0; desc += table->size) {
        fields_init(table, desc, table->size);
        for (const field *row = table->fields; row < table->fields + table->count; row++) {
            double minimum;
            double maximum;
            field_range(row, &minimum, &maximum);
            bool stored = row->type != TSZ_FIELD_HANDLE && !(row->flags & FIELD_NOT_IN_FILES);
            for (uint32_t i = 0; stored && i < field_count(row); i++) {
                double low = fmax(minimum, -2);
                double value = random_between(seed, low, fmin(maximum, low + 4));
                if (row->type == TSZ_FIELD_COLOR) {
                    value = (float)round(255 * value) / 255.0F;
                } else if (row->type >= TSZ_FIELD_INT) {
                    value = round(value);
                }
                if (row->type == TSZ_FIELD_COLOR || random_next(seed) % 3) {
                    field_set(row, desc, i, value);
                }
            }
        }
    }
}

static float random_float(uint64_t *seed)
{
    return random_next(seed) % 4 ? (float)random_between(seed, -3, 3) : 0;
}

static tsz_scene *save_and_load(tsz_scene *scene, tsz_item *first)
{
    assert_ok(scene, tsz_scene_save(scene, scratch_path("scene.json")));
    tsz_scene *loaded = new_scene();
    assert_ok(loaded, tsz_scene_load(loaded, scratch_path("scene.json"), NULL, first));
    tsz_scene_destroy(scene);
    return loaded;
}

typedef struct whole_shape {
    tsz_placement placement;
    tsz_shape_desc desc;
    tsz_shape_design_desc design;
    tsz_shape_layer layers[LIST_LENGTH];
    tsz_shape_edge edges[LIST_LENGTH];
    tsz_shape_corner corners[LIST_LENGTH];
    tsz_shape_detail details[LIST_LENGTH];
    tsz_shape_prop props[LIST_LENGTH];
    tsz_shape_outline outlines[OUTLINES];
    tsz_shape_node nodes[NODES];
} whole_shape;

static void randomize_shape(whole_shape *made, uint64_t *seed)
{
    memset(made, 0, sizeof *made);
    randomize(&placement_fields, &made->placement, 1, seed);
    randomize(&shape_fields, &made->desc, 1, seed);
    randomize(&shape_design_fields, &made->design, 1, seed);
    randomize(&shape_layer_fields, made->layers, LIST_LENGTH, seed);
    randomize(&shape_edge_fields, made->edges, LIST_LENGTH, seed);
    randomize(&shape_corner_fields, made->corners, LIST_LENGTH, seed);
    randomize(&shape_detail_fields, made->details, LIST_LENGTH, seed);
    for (uint32_t i = 0; i < LIST_LENGTH; i++) {
        made->edges[i].layer = i;
        made->corners[i].layer = i / 2;
        made->props[i].detail = random_next(seed) % LIST_LENGTH;
        float *numbers[] = {made->props[i].at, made->props[i].at + 1, &made->props[i].scale, &made->props[i].rotation};
        for (size_t k = 0; k < COUNT_OF(numbers); k++) {
            *numbers[k] = random_float(seed);
        }
    }
    for (size_t i = 0; i < NODES; i++) {
        tsz_shape_node *node = &made->nodes[i];
        made->outlines[i / NODES_IN_AN_OUTLINE] = (tsz_shape_outline){NODES_IN_AN_OUTLINE, random_next(seed) % 2};
        node->type = random_next(seed) % 4;
        node->variant = random_next(seed) % 2;
        for (int axis = 0; axis < 2; axis++) {
            node->at[axis] = random_float(seed);
            node->handle_in[axis] = random_float(seed);
            node->handle_out[axis] = random_float(seed);
        }
    }
}

static tsz_shape add_whole_shape(tsz_scene *scene, const whole_shape *given)
{
    tsz_shape_desc desc = given->desc;
    tsz_shape shape;
    assert_ok(scene, tsz_shape_design_create(scene, &given->design, &desc.design));
    assert_ok(scene, tsz_shape_design_set_layers(scene, desc.design, given->layers, LIST_LENGTH));
    assert_ok(scene, tsz_shape_design_set_edges(scene, desc.design, given->edges, LIST_LENGTH));
    assert_ok(scene, tsz_shape_design_set_corners(scene, desc.design, given->corners, LIST_LENGTH));
    assert_ok(scene, tsz_shape_design_set_details(scene, desc.design, given->details, LIST_LENGTH));
    assert_ok(scene, tsz_shape_create(scene, &desc, &shape));
    assert_ok(scene, tsz_item_set_placement(scene, shape, &given->placement));
    assert_ok(scene, tsz_shape_set_props(scene, shape, given->props, LIST_LENGTH));
    assert_ok(scene, tsz_shape_set_outlines(scene, shape, given->nodes, NODES, given->outlines, OUTLINES));
    return shape;
}

// A file does not tell the zeros apart.
static void read_nodes(tsz_scene *scene, tsz_shape shape, tsz_shape_node *nodes)
{
    uint32_t count;
    assert_ok(scene, tsz_shape_get_nodes(scene, shape, nodes, NODES, &count));
    for (size_t i = 0; i < 2 * (size_t)NODES; i++) {
        nodes[i / 2].handle_in[i % 2] += 0.0F;
        nodes[i / 2].handle_out[i % 2] += 0.0F;
    }
}

static void read_whole_shape(tsz_scene *scene, tsz_shape shape, whole_shape *read)
{
    uint32_t count;
    assert_ok(scene, tsz_item_get_placement(scene, shape, &read->placement));
    assert_ok(scene, tsz_shape_get_desc(scene, shape, &read->desc));
    tsz_shape_design design = read->desc.design;
    read->desc.design = 0;
    assert_ok(scene, tsz_shape_design_get_desc(scene, design, &read->design));
    assert_ok(scene, tsz_shape_design_get_layers(scene, design, read->layers, LIST_LENGTH, &count));
    assert_ok(scene, tsz_shape_design_get_edges(scene, design, read->edges, LIST_LENGTH, &count));
    assert_ok(scene, tsz_shape_design_get_corners(scene, design, read->corners, LIST_LENGTH, &count));
    assert_ok(scene, tsz_shape_design_get_details(scene, design, read->details, LIST_LENGTH, &count));
    assert_ok(scene, tsz_shape_get_props(scene, shape, read->props, LIST_LENGTH, &count));
    assert_ok(scene, tsz_shape_get_outlines(scene, shape, read->outlines, OUTLINES, &count));
    read_nodes(scene, shape, read->nodes);
}

static void a_random_shape_loads_as_it_was_saved(void **state)
{
    (void)state;
    for (uint64_t seed = 1, round = 0; round < ROUNDS; round++) {
        whole_shape given;
        whole_shape loaded;
        randomize_shape(&given, &seed);
        randomize_shape(&loaded, &seed);
        tsz_scene *scene = new_scene();
        tsz_shape shape = add_whole_shape(scene, &given);
        // The handles are made to obey their nodes' types.
        read_nodes(scene, shape, given.nodes);
        scene = save_and_load(scene, &shape);
        read_whole_shape(scene, shape, &loaded);
        assert_memory_equal(&loaded, &given, sizeof given);
        tsz_scene_destroy(scene);
    }
}

static void a_random_terrain_loads_as_it_was_saved(void **state)
{
    (void)state;
    for (uint64_t seed = 2, round = 0; round < ROUNDS; round++) {
        tsz_terrain_desc descs[2];
        tsz_terrain_layer layers[2][LIST_LENGTH];
        randomize(&terrain_desc_fields, descs, 2, &seed);
        randomize(&terrain_layer_fields, layers, COUNT_OF(layers) * LIST_LENGTH, &seed);
        descs[0].wavelength += 1;
        descs[0].climate_wavelength += 1;
        for (tsz_terrain_layer *layer = layers[0]; layer < layers[0] + LIST_LENGTH; layer++) {
            layer->heights[0] = fminf(layer->heights[0], layer->heights[1]);
            layer->slopes[0] = fminf(layer->slopes[0], layer->slopes[1]);
            layer->moisture[0] = fminf(layer->moisture[0], layer->moisture[1]);
            layer->temperature[0] = fminf(layer->temperature[0], layer->temperature[1]);
        }
        tsz_scene *scene = new_scene();
        tsz_terrain land;
        assert_ok(scene, tsz_terrain_create(scene, &descs[0], &land));
        assert_ok(scene, tsz_terrain_set_layers(scene, land, layers[0], LIST_LENGTH));
        scene = save_and_load(scene, &land);
        uint32_t count;
        assert_ok(scene, tsz_terrain_get_desc(scene, land, &descs[1]));
        assert_ok(scene, tsz_terrain_get_layers(scene, land, layers[1], LIST_LENGTH, &count));
        assert_memory_equal(&descs[1], &descs[0], sizeof descs[0]);
        assert_memory_equal(layers[1], layers[0], sizeof layers[0]);
        tsz_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_random_shape_loads_as_it_was_saved),
        cmocka_unit_test(a_random_terrain_loads_as_it_was_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
