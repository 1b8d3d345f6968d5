// The tactics scene: two units patrol, the beam between them takes the cheapest way, and a chest opens.
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/tour/route.h"
#include "viewer/tour/tour.h"

enum { STOP_COUNT = 4 };

typedef struct patrol {
    const char *unit;
    vector stops[STOP_COUNT]; // Cells.
} patrol;

static const patrol patrols[] = {
    {"knight", {{3, 3, 0}, {3, 10, 0}, {8, 10, 0}, {8, 3, 0}}},
    {"mage", {{20, 10, 0}, {20, 3, 0}, {15, 3, 0}, {15, 10, 0}}},
};

// Each leg of a patrol is a rest and then a march, of fixed lengths, so that painting never makes a unit jump ahead.
static const double rest_seconds = 1.5;
static const double march_seconds = 3.5;
// The chest opens as the first unit comes from the one distance to the other, in cells.
static const double chest_shut_distance = 2.2;
static const double chest_open_distance = 1.5;

static vector middle_of_item(tsz_scene *scene, tsz_item item)
{
    double low[3] = {0}, high[3] = {0};
    tsz_item_get_bounds(scene, item, low, high);
    return vector_mix(vector_of(low), vector_of(high), 0.5);
}

static void place_unit(tsz_scene *scene, tsz_item unit, vector world, bool facing_left)
{
    tsz_placement placement = placement_of(scene, unit);
    placement.scale[0] = copysignf(placement.scale[0], facing_left ? -1 : 1);
    tsz_item_set_placement(scene, unit, &placement);
    vector way = vector_subtract(world, middle_of_item(scene, unit));
    placement.position[0] += way.x;
    placement.position[1] += way.y;
    tsz_item_set_placement(scene, unit, &placement);
}

// Returns where the unit is, in cells.
static vector march(tsz_scene *scene, const cost_grid *grid, const patrol *patrol, double time)
{
    double leg_seconds = rest_seconds + march_seconds;
    int leg = (int)wrap(floor(time / leg_seconds), STOP_COUNT);
    double share = clamp((wrap(time, leg_seconds) - rest_seconds) / march_seconds, 0, 1);
    vector from = patrol->stops[leg];
    vector to = patrol->stops[(leg + 1) % STOP_COUNT];
    route route = route_find(grid, from, to);
    vector at = route_position(&route, share);
    route_free(&route);
    place_unit(scene, find_object(scene, TSZ_KIND_TILEMAP, patrol->unit), cost_grid_to_world(grid, at), to.x < from.x);
    return at;
}

static void route_beam(tsz_scene *scene, tsz_beam beam, const cost_grid *grid, vector from, vector to)
{
    double matrix[16];
    if (tsz_item_get_matrix(scene, beam, matrix) != TSZ_OK) {
        return;
    }
    route route = route_find(grid, from, to);
    float *xyz = allocate((size_t)route.count, 3 * sizeof *xyz);
    for (int i = 0; i < route.count; i++) {
        vector_store_floats(untransform_point(matrix, cost_grid_to_world(grid, route.points[i])), &xyz[3 * i]);
    }
    tsz_beam_set_path(scene, beam, xyz, (uint32_t)route.count);
    free(xyz);
    route_free(&route);
}

// The chest's tiles run from shut to open.
static void open_chest(tsz_scene *scene, tsz_tilemap chest, const cost_grid *grid, vector visitor)
{
    double distance =
        vector_distance(middle_of_item(scene, chest), cost_grid_to_world(grid, visitor)) / vector_length(grid->axes[0]);
    double share = clamp((chest_shut_distance - distance) / (chest_shut_distance - chest_open_distance), 0, 1);
    uint32_t tiles = part_count(scene, chest, TSZ_MAP_PART_TILE);
    if (tiles) {
        tsz_tilemap_set_cell(scene, chest, 0, 0, 0, 1 + (tsz_cell)lround(share * (tiles - 1)));
    }
}

void play_tactics(const show *show, tsz_scene *scene, tsz_camera *camera, double time)
{
    (void)camera;
    tsz_tilemap stage = find_object(scene, TSZ_KIND_TILEMAP, "stage");
    if (!stage) {
        return;
    }
    cost_grid grid = cost_grid_read(scene, stage);
    vector source = march(scene, &grid, &patrols[0], time);
    vector target = march(scene, &grid, &patrols[1], time);
    if (!show->user_routes) {
        route_beam(scene, find_object(scene, TSZ_KIND_BEAM, "link"), &grid, source, target);
    }
    open_chest(scene, find_object(scene, TSZ_KIND_TILEMAP, "chest"), &grid, source);
    cost_grid_free(&grid);
}
