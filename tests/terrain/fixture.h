// A scene with one terrain, and short ways to ask about it. Each fails the test if its call fails.
#ifndef TERRAIN_FIXTURE_H
#define TERRAIN_FIXTURE_H

#include "support/check.h"

typedef struct fixture {
    tsz_scene *scene;
    tsz_terrain terrain;
    tsz_terrain_desc desc;
} fixture;

// Rough land in chunks of 16 units and 8 cells, with a view of 48 and no thread: quick to stream.
tsz_terrain_desc small_desc(void);
fixture fixture_open(const tsz_terrain_desc *desc);
// Gives the terrain the fixture's `desc` again, after the test has changed it.
void fixture_apply(const fixture *world);
// Reports one player, and waits for the chunks.
void load_around(const fixture *world, double x, double z);
double height_at(const fixture *world, double x, double z);
// For free().
float *chunk_heights(const fixture *world, int64_t x, int64_t z);
void set_flat_chunk(const fixture *world, int64_t x, int64_t z, float height);
uint32_t loaded_count(const fixture *world);
tsz_terrain_event next_event(const fixture *world);
// Polls them all, and counts those of a type.
int drain_events(const fixture *world, uint32_t type);
uint64_t scene_bytes(const fixture *world);

#endif
