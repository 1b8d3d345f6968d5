// Snapping: to a grid in the world, or to the cells of a map.
#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/tools/map_tool.h"

// In points.
enum { LEAST_FIRST_STEP = 12, LEAST_STEP_SHOWN = 8 };

void snap_toggle(workbench *bench, int target)
{
    snapping *snapping = &bench->snapping;
    snapping->target = (int)snapping->target == target ? SNAP_OFF : target;
    if (snapping->target == SNAP_TO_GRID && snapping->step == 0) {
        // A power of two, which suits both texels and metres.
        const vector target_of_view = vector_of(bench->camera_control.camera.target);
        const double least = LEAST_FIRST_STEP * viewport_point_size(&bench->viewport, target_of_view);
        snapping->step = least > 0 && isfinite(least) ? exp2(ceil(log2(least))) : 1;
    }
}

// The axis that is nearest to the normal is not snapped, but keeps the place in its plane.
static vector snap_to_grid(vector world, vector normal, double step)
{
    double place[3], across[3];
    vector_store(world, place);
    vector_store(normal, across);
    int free_axis = 2;
    for (int axis = 0; axis < 2; axis++) {
        free_axis = fabs(across[axis]) > fabs(across[free_axis]) ? axis : free_axis;
    }
    for (int axis = 0; axis < 3; axis++) {
        if (axis != free_axis) {
            const double shift = round(place[axis] / step) * step - place[axis];
            place[axis] += shift;
            place[free_axis] -= shift * across[axis] / across[free_axis];
        }
    }
    return vector_of(place);
}

// The selected map, or the last one under the pointer, or else the first.
static tsz_tilemap map_to_snap_to(workbench *bench)
{
    uint32_t count;
    tsz_tilemap *maps = list_objects(bench->scene, TSZ_KIND_TILEMAP, &count);
    tsz_tilemap found = 0;
    for (uint32_t i = 0; i < count && (!found || found != bench->selected); i++) {
        if (maps[i] == bench->selected ||
            (placement_of(bench->scene, maps[i]).visible && (!found || map_tool.hit_test(bench, maps[i])))) {
            found = maps[i];
        }
    }
    free(maps);
    return found;
}

vector snap(workbench *bench, vector world, vector normal)
{
    if (bench->snapping.target == SNAP_TO_GRID) {
        return snap_to_grid(world, normal, bench->snapping.step);
    }
    const tsz_tilemap map = bench->snapping.target == SNAP_TO_CELLS ? map_to_snap_to(bench) : 0;
    if (!map) {
        return world;
    }
    const vector shift = vector_subtract(nearest_half_cell(bench, map, world), world);
    const vector across = vector_unit(normal);
    return vector_add(world, vector_step(shift, across, -vector_dot(shift, across)));
}

void sketch_snap_grid(workbench *bench)
{
    const viewport *viewport = &bench->viewport;
    const double step = bench->snapping.step;
    if (bench->snapping.target != SNAP_TO_GRID || !tool_for(bench, bench->selected)->snaps || viewport->perspective ||
        step < LEAST_STEP_SHOWN * viewport_point_size(viewport, (vector){0})) {
        return;
    }
    const vector a = viewport_ray(viewport, (point){0}).origin;
    const vector b = viewport_ray(viewport, viewport->size).origin;
    const double low[2] = {fmin(a.x, b.x), fmin(a.y, b.y)};
    const double high[2] = {fmax(a.x, b.x), fmax(a.y, b.y)};
    for (int axis = 0; axis < 2; axis++) {
        const double first = ceil(low[axis] / step);
        for (int i = 0; i <= (high[axis] - low[axis]) / step; i++) {
            double from[3] = {low[0], low[1]};
            double to[3] = {high[0], high[1]};
            from[axis] = to[axis] = (first + i) * step;
            overlay_line(bench, vector_of(from), vector_of(to), 1, from[axis] == 0 ? 0xffffff60 : 0xffffff22);
        }
    }
}
