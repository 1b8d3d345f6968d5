#include "fixture.h"

tsz_terrain_desc small_desc(void)
{
    tsz_terrain_desc desc;
    tsz_terrain_desc_init(&desc, sizeof desc);
    desc.seed = 7;
    desc.height = 20;
    desc.wavelength = 60;
    desc.octaves = 4;
    desc.chunk_size = 16;
    desc.resolution = 8;
    desc.view_distance = 48;
    desc.threaded = 0;
    return desc;
}

fixture fixture_open(const tsz_terrain_desc *desc)
{
    fixture world = {.scene = new_scene(), .desc = desc ? *desc : small_desc()};
    assert_ok(world.scene, tsz_terrain_create(world.scene, &world.desc, &world.terrain));
    return world;
}

void fixture_apply(const fixture *world)
{
    assert_ok(world->scene, tsz_terrain_set_desc(world->scene, world->terrain, &world->desc));
}

void load_around(const fixture *world, double x, double z)
{
    uint32_t missing = 1;
    assert_ok(world->scene, tsz_terrain_update(world->scene, world->terrain, (double[]){x, z}, 1));
    assert_ok(world->scene, tsz_terrain_wait(world->scene, world->terrain, -1, &missing));
    assert_int_equal(missing, 0);
}

double height_at(const fixture *world, double x, double z)
{
    double height = 0;
    assert_ok(world->scene, tsz_terrain_get_height(world->scene, world->terrain, x, z, &height, NULL));
    return height;
}

float *chunk_heights(const fixture *world, int64_t x, int64_t z)
{
    uint32_t expected = (world->desc.resolution + 1) * (world->desc.resolution + 1);
    uint32_t count = 0;
    float *heights = calloc(expected, sizeof *heights);
    assert_non_null(heights);
    assert_ok(world->scene,
              tsz_terrain_get_chunk_heights(world->scene, world->terrain, x, z, heights, expected, &count));
    assert_int_equal(count, expected);
    return heights;
}

void set_flat_chunk(const fixture *world, int64_t x, int64_t z, float height)
{
    uint32_t count = (world->desc.resolution + 1) * (world->desc.resolution + 1);
    float *heights = calloc(count, sizeof *heights);
    assert_non_null(heights);
    for (uint32_t i = 0; i < count; i++) {
        heights[i] = height;
    }
    assert_ok(world->scene, tsz_terrain_set_chunk_heights(world->scene, world->terrain, x, z, heights, count));
    free(heights);
}

uint32_t loaded_count(const fixture *world)
{
    uint32_t count = 0;
    assert_ok(world->scene, tsz_terrain_list_chunks(world->scene, world->terrain, NULL, 0, &count));
    return count;
}

tsz_terrain_event next_event(const fixture *world)
{
    tsz_terrain_event event = {.struct_size = sizeof event};
    assert_ok(world->scene, tsz_terrain_poll_event(world->scene, world->terrain, &event));
    return event;
}

int drain_events(const fixture *world, uint32_t type)
{
    int count = 0;
    for (tsz_terrain_event event = next_event(world); event.type != TSZ_TERRAIN_EVENT_NONE; event = next_event(world)) {
        count += event.type == type;
    }
    return count;
}

uint64_t scene_bytes(const fixture *world)
{
    uint64_t bytes = 0;
    assert_ok(world->scene, tsz_scene_get_memory(world->scene, &bytes));
    return bytes;
}
