// What the shape cases share.
#ifndef BENCH_SHAPES_SHAPES_H
#define BENCH_SHAPES_SHAPES_H

#include "bench/case.h"

#define FULL_TURN 6.28318530717958647692

enum { SHAPE_LAYERS = 3, ISLAND_COUNT = 500 };

// Ground, a cliff and a translucent shadow.
extern const tsz_shape_layer three_layers[SHAPE_LAYERS];
bool make_three_layers(bench_run *run, tsz_shape_design *design);

// How far an island's coast is from its middle, around 1. Each seed gives other bays.
double coast_radius(double angle, uint32_t seed);

// The camera of the islands' cases, which scrolls.
bool aim_at_islands(bench_run *run, uint32_t step);

extern const bench_contender rebuild_ours, rebuild_glu, islands_ours, islands_mesh;

typedef enum island_change { ISLANDS_STILL, ISLANDS_MOVE_ONE, ISLANDS_EDIT_ONE } island_change;

#endif
