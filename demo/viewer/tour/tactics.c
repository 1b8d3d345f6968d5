// The tactics scene: two units patrol, the beam between them takes the cheapest way, and a chest opens.
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/tour/route.h"
#include "viewer/tour/tour.h"

typedef struct waypoint {
    vector cell;
    double rest_seconds;
} waypoint;

typedef struct patrol {
    const char *unit;
    const waypoint *waypoints;
    size_t count;
} patrol;

static const waypoint knight_waypoints[] = {
    {{7, 6, 0}, 0.5}, {{10, 6, 0}, 2},   {{15, 6, 0}, 0},  {{14, 11, 0}, 1}, {{10, 12, 0}, 0},
    {{10, 15, 0}, 0}, {{7, 17, 0}, 1.5}, {{10, 15, 0}, 0}, {{10, 10, 0}, 0},
};

static const waypoint mage_waypoints[] = {
    {{32, 17, 0}, 1}, {{33, 19, 0}, 1}, {{36, 15, 0}, 0}, {{36, 9, 0}, 1},
    {{31, 9, 0}, 0},  {{33, 6, 0}, 2},  {{29, 10, 0}, 0}, {{31, 13, 0}, 0},
};

static const patrol patrols[] = {
    {"knight", knight_waypoints, COUNT_OF(knight_waypoints)},
    {"mage", mage_waypoints, COUNT_OF(mage_waypoints)},
};

// As the crow flies, so that a leg takes as long whatever is painted in its way.
static const double cells_per_second = 2;
// A unit's feet are this share of a cell below the middle of its cell.
static const double feet_below_middle = 0.45;
// The chest opens as the first unit comes from the one distance to the other, in cells.
static const double chest_shut_distance = 1.6;
static const double chest_open_distance = 1.1;

static vector middle_of_item(tsz_scene *scene, tsz_item item)
{
    double low[3] = {0}, high[3] = {0};
    tsz_item_get_bounds(scene, item, low, high);
    return vector_mix(vector_of(low), vector_of(high), 0.5);
}

static void set_key(tsz_scene *scene, tsz_item item, const char *key, double value)
{
    tsz_object_set_value(scene, item, key, &value, 1);
}

static const waypoint *waypoint_of(const patrol *patrol, size_t index)
{
    return &patrol->waypoints[index < patrol->count ? index : 0];
}

// The rest at a waypoint, and the march to the next.
static double leg_seconds(const patrol *patrol, size_t leg)
{
    const waypoint *from = waypoint_of(patrol, leg);
    return from->rest_seconds + vector_distance(from->cell, waypoint_of(patrol, leg + 1)->cell) / cells_per_second;
}

// Returns where the unit is, in cells.
static vector march(tsz_scene *scene, const cost_grid *grid, const patrol *patrol, double time)
{
    double round_seconds = 0;
    for (size_t leg = 0; leg < patrol->count; leg++) {
        round_seconds += leg_seconds(patrol, leg);
    }
    size_t leg = 0;
    for (time = wrap(time, round_seconds); leg + 1 < patrol->count && time >= leg_seconds(patrol, leg); leg++) {
        time -= leg_seconds(patrol, leg);
    }
    const waypoint *from = waypoint_of(patrol, leg);
    vector to = waypoint_of(patrol, leg + 1)->cell;
    route route = route_find(grid, from->cell, to);
    vector at =
        route_position(&route, fmax(time - from->rest_seconds, 0) / (leg_seconds(patrol, leg) - from->rest_seconds));
    route_free(&route);
    double foot[3];
    vector_store(cost_grid_to_world(grid, (vector){at.x, at.y + feet_below_middle, 0}), foot);
    tsz_sprite unit = find_object(scene, TSZ_KIND_SPRITE, patrol->unit);
    if (unit) {
        tsz_scene_move_sprites(scene, &unit, foot, 1);
        set_key(scene, unit, "flip_x", to.x < from->cell.x);
    }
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

// The chest's frames run from shut to open.
static void open_chest(tsz_scene *scene, tsz_sprite chest, const cost_grid *grid, vector visitor)
{
    double distance =
        vector_distance(middle_of_item(scene, chest), cost_grid_to_world(grid, visitor)) / vector_length(grid->axes[0]);
    double share = clamp((chest_shut_distance - distance) / (chest_shut_distance - chest_open_distance), 0, 1);
    tsz_sprite_desc desc = {.struct_size = sizeof desc};
    if (tsz_sprite_get_desc(scene, chest, &desc) == TSZ_OK) {
        set_key(scene, chest, "frame", round(share * (desc.frames - 1)));
    }
}

void play_patrols(const show *show, tsz_scene *scene, const cost_grid *grid, double time, vector units[2])
{
    units[0] = march(scene, grid, &patrols[0], time);
    units[1] = march(scene, grid, &patrols[1], time);
    if (!show->user_routes) {
        route_beam(scene, find_object(scene, TSZ_KIND_BEAM, "link"), grid, units[0], units[1]);
    }
    open_chest(scene, find_object(scene, TSZ_KIND_SPRITE, "chest"), grid, units[0]);
}

void play_tactics(const show *show, tsz_scene *scene, tsz_camera *camera, double time)
{
    (void)camera;
    tsz_tilemap stage = find_object(scene, TSZ_KIND_TILEMAP, "stage");
    if (!stage) {
        return;
    }
    cost_grid grid = cost_grid_read(scene, stage);
    vector units[2];
    play_patrols(show, scene, &grid, time, units);
    cost_grid_free(&grid);
}
