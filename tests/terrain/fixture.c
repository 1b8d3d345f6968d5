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
    fixture land = {.scene = new_scene(), .desc = desc ? *desc : small_desc()};
    assert_ok(land.scene, tsz_terrain_create(land.scene, &land.desc, &land.terrain));
    return land;
}

void fixture_apply(const fixture *land)
{
    assert_ok(land->scene, tsz_terrain_set_desc(land->scene, land->terrain, &land->desc));
}

void stand_at(const fixture *land, double x, double z)
{
    uint32_t missing = 1;
    assert_ok(land->scene, tsz_terrain_update(land->scene, land->terrain, (double[]){x, z}, 1));
    assert_ok(land->scene, tsz_terrain_wait(land->scene, land->terrain, -1, &missing));
    assert_int_equal(missing, 0);
}

double height_at(const fixture *land, double x, double z)
{
    double height = 0;
    assert_ok(land->scene, tsz_terrain_get_height(land->scene, land->terrain, x, z, &height, NULL));
    return height;
}

float *chunk_heights(const fixture *land, int64_t x, int64_t z)
{
    uint32_t expected = (land->desc.resolution + 1) * (land->desc.resolution + 1);
    uint32_t count = 0;
    float *heights = calloc(expected, sizeof *heights);
    assert_non_null(heights);
    assert_ok(land->scene, tsz_terrain_get_chunk_heights(land->scene, land->terrain, x, z, heights, expected, &count));
    assert_int_equal(count, expected);
    return heights;
}

void supply_level_chunk(const fixture *land, int64_t x, int64_t z, float height)
{
    uint32_t count = (land->desc.resolution + 1) * (land->desc.resolution + 1);
    float *heights = calloc(count, sizeof *heights);
    assert_non_null(heights);
    for (uint32_t i = 0; i < count; i++) {
        heights[i] = height;
    }
    assert_ok(land->scene, tsz_terrain_set_chunk_heights(land->scene, land->terrain, x, z, heights, count));
    free(heights);
}

uint32_t loaded_count(const fixture *land)
{
    uint32_t count = 0;
    assert_ok(land->scene, tsz_terrain_list_chunks(land->scene, land->terrain, NULL, 0, &count));
    return count;
}

tsz_terrain_event next_event(const fixture *land)
{
    tsz_terrain_event event = {.struct_size = sizeof event};
    assert_ok(land->scene, tsz_terrain_poll_event(land->scene, land->terrain, &event));
    return event;
}

int drain_events(const fixture *land, uint32_t type)
{
    int count = 0;
    for (tsz_terrain_event event = next_event(land); event.type != TSZ_TERRAIN_EVENT_NONE; event = next_event(land)) {
        count += event.type == type;
    }
    return count;
}

uint64_t scene_bytes(const fixture *land)
{
    uint64_t bytes = 0;
    assert_ok(land->scene, tsz_scene_get_memory(land->scene, &bytes));
    return bytes;
}
