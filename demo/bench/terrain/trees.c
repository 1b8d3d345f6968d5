// The trees of terrain/forest.
#include <math.h>

#include "contenders.h"

// A trunk, and then cones that narrow toward the top. Each is two rings.
enum { CONES = 8, SIDES = 12, VERTICES = 2 * CONES * SIDES, INDICES = 6 * CONES * SIDES };

static bool make_tree(bench_run *run, tsz_mesh *mesh)
{
    tsz_mesh_vertex vertices[VERTICES];
    uint32_t indices[INDICES];
    for (uint32_t i = 0; i < VERTICES; i++) {
        uint32_t cone = i / (2 * SIDES);
        uint32_t upper = i / SIDES % 2;
        float radius = cone == 0 ? 0.25f : upper ? 0.02f : 3 - 0.33f * (float)cone;
        float angle = (float)(2 * M_PI / SIDES) * (float)i;
        vertices[i] = (tsz_mesh_vertex){
            .position = {radius * sinf(angle), 1.4f * (float)cone + 3 * (float)upper, radius * cosf(angle)},
            .color = {cone == 0 ? 0.35f : 0.15f, cone == 0 ? 0.25f : 0.35f, 0.15f, 1}};
    }
    for (uint32_t i = 0; i < INDICES; i++) {
        static const uint32_t corners[6][2] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
        uint32_t quad = i / 6;
        indices[i] = (2 * (quad / SIDES) + corners[i % 6][1]) * SIDES + (quad + corners[i % 6][0]) % SIDES;
    }
    return bench_check(run, tsz_mesh_create(run->scene, vertices, VERTICES, indices, INDICES, mesh));
}

bool trees_plant(bench_run *run, tsz_terrain terrain)
{
    tsz_terrain_scatter_desc trees;
    tsz_terrain_scatter_desc_init(&trees, sizeof trees);
    trees.spacing = hills_desc(run).view_distance * sqrt(M_PI / FOREST_TREES);
    return make_tree(run, &trees.mesh) && bench_check(run, tsz_terrain_set_scatter(run->scene, terrain, &trees, 1));
}
