// Queries along a line: rays and draped paths. Between two crossings of triangle edges the ground under a line is
// straight, so the heights at the crossings give both exactly. The crossings are found by grid traversal (Amanatides
// and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing", 1987), with the cells' diagonals as a third axis.
#include <math.h>

#include "terrain/model/sampler.h"

enum { RAY_CELL_LIMIT = 1 << 22 };
// Edges lie where x, z or x - z is a whole number of cells.
enum { EDGE_FAMILIES = 3 };
// Crossings within this part of a cell are one, as at a vertex.
#define SAME_CROSSING 1e-9

typedef struct line_walk {
    height_sampler *sampler;
    cell_position start;
    double length;
    double along;
    double origin[EDGE_FAMILIES];
    double rate[EDGE_FAMILIES]; // cells for each unit of `along`
    double next_edge[EDGE_FAMILIES];
    double speed; // the greater rate of x and z
} line_walk;

static line_walk walk_begin(height_sampler *sampler, double x, double z, double rate_x, double rate_z, double length)
{
    double per_unit = sampler->field->resolution / sampler->field->chunk_size;
    cell_position start = sampler_locate(sampler->field, x, z);
    line_walk walk = {
        .sampler = sampler,
        .start = start,
        .length = length,
        .origin = {start.within[0], start.within[1], start.within[0] - start.within[1]},
        .rate = {rate_x * per_unit, rate_z * per_unit, (rate_x - rate_z) * per_unit},
        .speed = fmax(fabs(rate_x), fabs(rate_z)) * per_unit,
    };
    for (int i = 0; i < EDGE_FAMILIES; i++) {
        walk.next_edge[i] = walk.rate[i] > 0 ? floor(walk.origin[i]) + 1 : ceil(walk.origin[i]) - 1;
    }
    return walk;
}

// Goes on to the next crossing, or to the end.
static void walk_step(line_walk *walk)
{
    for (;;) {
        int family = -1;
        double nearest = walk->length;
        for (int i = 0; i < EDGE_FAMILIES; i++) {
            double along = walk->rate[i] != 0 ? (walk->next_edge[i] - walk->origin[i]) / walk->rate[i] : INFINITY;
            if (along < nearest) {
                nearest = along;
                family = i;
            }
        }
        if (family < 0 || (walk->length - nearest) * walk->speed < SAME_CROSSING) {
            walk->along = walk->length;
            return;
        }
        walk->next_edge[family] += walk->rate[family] > 0 ? 1 : -1;
        if ((nearest - walk->along) * walk->speed >= SAME_CROSSING) {
            walk->along = nearest;
            return;
        }
    }
}

static cell_position walk_position(const line_walk *walk, double along)
{
    cell_position at;
    for (int axis = 0; axis < 2; axis++) {
        double cells = walk->origin[axis] + walk->rate[axis] * along;
        int64_t whole = floor_to_integer(cells);
        at.cell[axis] = walk->start.cell[axis] + whole;
        at.within[axis] = cells - (double)whole;
    }
    return at;
}

static double walk_height(const line_walk *walk, double along, double normal[3])
{
    return sampler_height(walk->sampler, walk_position(walk, along), normal);
}

// Narrows a ray's span to where one of its coordinates is within a range. False if it never is.
static bool clip_to_slab(double origin, double rate, double least, double most, double span[2])
{
    if (rate == 0) {
        return origin >= least && origin <= most;
    }
    double to_least = (least - origin) / rate;
    double to_most = (most - origin) / rate;
    span[0] = fmax(span[0], fmin(to_least, to_most));
    span[1] = fmin(span[1], fmax(to_least, to_most));
    return span[0] <= span[1];
}

// To between the lowest and the highest ground, and to a heightmap that stands alone.
static bool clip_to_ground(const height_field *field, const double origin[3], const double direction[3], double span[2])
{
    const heightmap *map = &field->heightmap;
    const double extent = height_field_extent(field) + 1;
    const double cell = field->chunk_size / field->resolution;
    bool meets = clip_to_slab(origin[1], direction[1], -extent, extent, span);
    for (size_t axis = 0; axis < 2 && meets && heightmap_is_alone(map); axis++) {
        meets = clip_to_slab(origin[2 * axis], direction[2 * axis], map->desc.at[axis] - cell,
                             heightmap_end(map, (int)axis) + cell, span);
    }
    return meets;
}

tsz_status sampler_cast_ray(owner *owner, height_sampler *sampler, const double origin[3], const double direction[3],
                            double max_distance, tsz_terrain_hit *hit)
{
    *hit = (tsz_terrain_hit){.struct_size = sizeof *hit};
    double span[2] = {0, max_distance};
    if (!clip_to_ground(sampler->field, origin, direction, span)) {
        return TSZ_OK;
    }
    double entry[3];
    for (int axis = 0; axis < 3; axis++) {
        entry[axis] = origin[axis] + span[0] * direction[axis];
    }
    TRY(height_field_check_position(owner, entry[0], entry[2]));

    line_walk walk = walk_begin(sampler, entry[0], entry[2], direction[0], direction[2], span[1] - span[0]);
    double clearance = entry[1] - walk_height(&walk, 0, NULL);
    do {
        double before = walk.along;
        double clearance_before = clearance;
        walk_step(&walk);
        clearance = entry[1] + walk.along * direction[1] - walk_height(&walk, walk.along, NULL);
        bool crosses = clearance_before == 0 || clearance == 0 || (clearance < 0) != (clearance_before < 0);
        if (crosses && !sampler_is_hole(sampler, walk_position(&walk, 0.5 * (before + walk.along)))) {
            double share = clearance_before == 0 ? 0 : clearance_before / (clearance_before - clearance);
            double along = before + share * (walk.along - before);
            hit->found = 1;
            hit->distance = span[0] + along;
            for (int axis = 0; axis < 3; axis++) {
                hit->position[axis] = entry[axis] + along * direction[axis];
            }
            walk_height(&walk, 0.5 * (before + walk.along), hit->normal);
            return TSZ_OK;
        }
        if (walk.along * walk.speed > RAY_CELL_LIMIT) {
            return FAIL(owner, TSZ_OVER_LIMIT,
                        "the ray has passed the limit of %d cells with no hit; lower max_distance", RAY_CELL_LIMIT);
        }
    } while (walk.along < walk.length);
    return TSZ_OK;
}

// From the last point given, the slopes of the lines that pass near enough to every crossing since then form a fan
// that only narrows. When the next crossing lies outside it, the one before becomes a point.
void sampler_drape_leg(height_sampler *sampler, const double from[2], const double to[2], double tolerance,
                       drape_function give, void *user)
{
    line_walk walk = walk_begin(sampler, from[0], from[1], to[0] - from[0], to[1] - from[1], 1);
    double height = walk_height(&walk, 0, NULL);
    double anchor[2] = {0, height};
    double fan[2] = {-INFINITY, INFINITY};
    while (walk.along < walk.length) {
        double before[2] = {walk.along, height};
        walk_step(&walk);
        height = walk_height(&walk, walk.along, NULL);
        double slope = (height - anchor[1]) / (walk.along - anchor[0]);
        if (slope < fan[0] || slope > fan[1]) {
            give(user, before[0], before[1]);
            anchor[0] = before[0];
            anchor[1] = before[1];
            fan[0] = -INFINITY;
            fan[1] = INFINITY;
        }
        fan[0] = fmax(fan[0], (height - tolerance - anchor[1]) / (walk.along - anchor[0]));
        fan[1] = fmin(fan[1], (height + tolerance - anchor[1]) / (walk.along - anchor[0]));
    }
    give(user, 1, height);
}
