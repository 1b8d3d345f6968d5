// Jobs whose cost could outgrow their size. They have no rival: each is run again at ten times its size.
#ifndef BENCH_GROWTH_CONTENDERS_H
#define BENCH_GROWTH_CONTENDERS_H

#include "bench/case.h"

extern const bench_contender growth_coast;
extern const bench_contender growth_alternating_items;
extern const bench_contender growth_crater;
extern const bench_contender growth_crater_fixtures;
extern const bench_contender growth_moved_shapes;
extern const bench_contender growth_query_wait;
extern const bench_contender growth_tile_keys;
extern const bench_contender growth_object_removal;
extern const bench_contender growth_layers;

// The cases' `advance`. A failure shows in the step that follows.
void replace_levels(bench_run *run, uint32_t step);
void refill_objects(bench_run *run, uint32_t step);

// Aims the run's view, off whole pixels, at the first screen of the world.
bool aim_at_origin(bench_run *run, double zoom);

#endif
