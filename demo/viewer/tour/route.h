// Finds the cheapest way across an orthogonal map, as a game would, from each terrain's property "cost".
#ifndef VIEWER_TOUR_ROUTE_H
#define VIEWER_TOUR_ROUTE_H

#include <tsuzura.h>

#include "viewer/vector.h"

// Positions on it are in cells, with the middle of the first cell at (0, 0).
typedef struct cost_grid {
    int columns;
    int rows;
    double *costs;  // Of crossing each cell.
    vector axes[3]; // The world's steps for a column and a row, then the middle of the first cell.
} cost_grid;

typedef struct route {
    vector *points;
    int count;
} route;

cost_grid cost_grid_read(tsz_scene *scene, tsz_tilemap map);
void cost_grid_free(cost_grid *grid);
vector cost_grid_to_world(const cost_grid *grid, vector position);

// A polyline with as few corners as the costs allow. Where walls leave no way, it crosses as few as it can.
route route_find(const cost_grid *grid, vector from, vector to);
void route_free(route *route);
// The position at a share of a route's length.
vector route_position(const route *route, double share);

#endif
