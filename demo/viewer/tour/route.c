#include "viewer/tour/route.h"

#include <stdlib.h>

#include "viewer/queries.h"
#include "viewer/support.h"

// A cost of 0, or of this and more, is a wall.
static const double least_wall_cost = 99;
static const double wall_cost = 1000;
// How far a straight leg keeps from dearer cells, and the distance between its samples, in cells.
static const double clearance = 0.4;
static const double sample_spacing = 0.2;
// What a corner costs, so that of two ways that are as cheap the straighter wins.
static const double corner_cost = 0.3;

enum { MAX_GRID_SIDE = 128 };

static double terrain_cost(tsz_scene *scene, tsz_tilemap map, uint32_t terrain)
{
    tsz_map_property cost = {.struct_size = sizeof cost};
    if (!terrain || tsz_map_property_get(scene, map, TSZ_MAP_PART_TERRAIN, terrain, "cost", &cost) != TSZ_OK) {
        return 1;
    }
    return cost.number > 0 && cost.number < least_wall_cost ? cost.number : wall_cost;
}

cost_grid cost_grid_read(tsz_scene *scene, tsz_tilemap map)
{
    tsz_tilemap_desc desc = map_desc(scene, map);
    cost_grid grid = {.columns = (int)clamp(desc.size[0], 1, MAX_GRID_SIDE),
                      .rows = (int)clamp(desc.size[1], 1, MAX_GRID_SIDE)};
    const int32_t *first = desc.first_cell;
    size_t count = (size_t)grid.columns * grid.rows;
    uint32_t *terrains = allocate(count, sizeof *terrains);
    tsz_tilemap_get_terrains(scene, map, first[0], first[1], (uint32_t)grid.columns, (uint32_t)grid.rows, terrains);
    grid.costs = allocate(count, sizeof *grid.costs);
    for (size_t i = 0; i < count; i++) {
        grid.costs[i] = terrain_cost(scene, map, terrains[i]);
    }
    free(terrains);
    for (int i = 2; i >= 0; i--) {
        double center[3] = {0};
        tsz_tilemap_get_cell_center(scene, map, first[0] + (i == 0), first[1] + (i == 1), center);
        grid.axes[i] = vector_subtract(vector_of(center), grid.axes[2]);
    }
    return grid;
}

void cost_grid_free(cost_grid *grid)
{
    free(grid->costs);
}

vector cost_grid_to_world(const cost_grid *grid, vector position)
{
    return vector_step(vector_step(grid->axes[2], grid->axes[0], position.x), grid->axes[1], position.y);
}

static int cell_of(const cost_grid *grid, double x, double y)
{
    return (int)clamp(y + 0.5, 0, grid->rows - 1) * grid->columns + (int)clamp(x + 0.5, 0, grid->columns - 1);
}

static vector middle_of(const cost_grid *grid, int cell)
{
    div_t place = div(cell, grid->columns);
    return (vector){place.rem, place.quot, 0};
}

// Each step along the leg costs as much as the dearest cell within the clearance. It stops counting past `limit`.
static double leg_cost(const cost_grid *grid, vector from, vector to, double limit)
{
    double length = vector_distance(from, to);
    int samples = (int)ceil(length / sample_spacing) + 1;
    double sum = 0;
    for (int i = 0; i < samples && sum <= limit; i++) {
        vector at = vector_mix(from, to, (i + 0.5) / samples);
        double dearest = 0;
        for (int corner = 0; corner < 4; corner++) {
            int cell = cell_of(grid, at.x + (corner & 1 ? clearance : -clearance),
                               at.y + (corner & 2 ? clearance : -clearance));
            dearest = fmax(dearest, grid->costs[cell]);
        }
        sum += dearest * length / samples;
    }
    return sum;
}

// A diagonal step also brushes the two cells beside it.
static double step_cost(const cost_grid *grid, int from, int to)
{
    vector a = middle_of(grid, from);
    vector b = middle_of(grid, to);
    double beside = fmax(grid->costs[cell_of(grid, a.x, b.y)], grid->costs[cell_of(grid, b.x, a.y)]);
    double own = (grid->costs[from] + grid->costs[to]) / 2;
    return a.x != b.x && a.y != b.y ? sqrt(2) * fmax(own, beside) : own;
}

// Fills `next` with each cell's neighbour on its cheapest way to `goal`. A cell is queued again whenever it gets
// cheaper, which on a small grid does as well as a heap.
static void flood(const cost_grid *grid, int goal, int *next)
{
    int count = grid->columns * grid->rows;
    struct {
        double cost;
        bool queued;
    } *cells = allocate((size_t)count, sizeof *cells);
    int *queue = allocate((size_t)count, sizeof *queue);
    for (int i = 0; i < count; i++) {
        cells[i].cost = i == goal ? 0 : INFINITY;
    }
    queue[0] = goal;
    for (int head = 0, waiting = 1; waiting; head = (head + 1) % count, waiting--) {
        int cell = queue[head];
        vector at = middle_of(grid, cell);
        for (int row = -1; row <= 1; row++) {
            for (int column = -1; column <= 1; column++) {
                int neighbour = cell_of(grid, at.x + column, at.y + row);
                double cost = cells[cell].cost + step_cost(grid, cell, neighbour);
                if (cost < cells[neighbour].cost) {
                    cells[neighbour].cost = cost;
                    next[neighbour] = cell;
                    if (!cells[neighbour].queued) {
                        queue[(head + waiting++) % count] = neighbour;
                    }
                    cells[neighbour].queued = true;
                }
            }
        }
        cells[cell].queued = false;
    }
    free(queue);
    free(cells);
}

// Keeps the cheapest chain of straight legs through a route's points.
static void straighten(const cost_grid *grid, route *route)
{
    struct {
        double cost; // From here to the end.
        int next;
    } *best = allocate((size_t)route->count, sizeof *best);
    for (int from = route->count - 2; from >= 0; from--) {
        best[from].cost = INFINITY;
        for (int to = from + 1; to < route->count; to++) {
            double cost = corner_cost + best[to].cost;
            cost += leg_cost(grid, route->points[from], route->points[to], best[from].cost - cost);
            if (cost < best[from].cost) {
                best[from].cost = cost;
                best[from].next = to;
            }
        }
    }
    route->count = 1;
    for (int i = best[0].next; i; i = best[i].next) {
        route->points[route->count++] = route->points[i];
    }
    free(best);
}

route route_find(const cost_grid *grid, vector from, vector to)
{
    size_t count = (size_t)grid->columns * grid->rows;
    int *next = allocate(count, sizeof *next);
    int goal = cell_of(grid, to.x, to.y);
    flood(grid, goal, next);
    route route = {allocate(count + 2, sizeof *route.points), 0};
    route.points[route.count++] = from;
    for (int cell = cell_of(grid, from.x, from.y); cell != goal; cell = next[cell]) {
        route.points[route.count++] = middle_of(grid, cell);
    }
    route.points[route.count++] = middle_of(grid, goal);
    route.points[route.count++] = to;
    free(next);
    straighten(grid, &route);
    return route;
}

void route_free(route *route)
{
    free(route->points);
}

vector route_position(const route *route, double share)
{
    double distance = 0;
    for (int i = 1; i < route->count; i++) {
        distance += share * vector_distance(route->points[i - 1], route->points[i]);
    }
    for (int i = 1; i < route->count; i++) {
        double length = vector_distance(route->points[i - 1], route->points[i]);
        if (distance < length) {
            return vector_mix(route->points[i - 1], route->points[i], distance / length);
        }
        distance -= length;
    }
    return route->points[route->count - 1];
}
