// The meshes that stand on a terrain, as they are drawn.
#include <math.h>
#include <string.h>

#include "base/placement.h"
#include "fixture.h"
#include "support/canvas.h"

enum { SIDE = 192, DEPTH_RANGE = 100, MOST_POINTS = 512 };

typedef struct wood {
    fixture world;
    tsz_terrain_scatter_desc entry;
    canvas canvas;
    double pixels_per_unit; // from above
} wood;

// It stands on the origin. Its side toward +x has the second colour.
static tsz_mesh add_box(tsz_scene *scene, const float size[3], const float color[3], const float side_color[3])
{
    tsz_mesh_vertex vertices[24];
    uint32_t indices[36];
    for (uint32_t i = 0; i < 24; i++) {
        uint32_t axis = i / 8;
        float sign = i / 4 % 2 ? 1 : -1;
        const float *painted = axis == 0 && sign > 0 ? side_color : color;
        vertices[i] = (tsz_mesh_vertex){.color = {painted[0], painted[1], painted[2], 1}};
        float corner[3];
        corner[axis] = sign;
        corner[(axis + 1) % 3] = i % 2 ? sign : -sign;
        corner[(axis + 2) % 3] = i / 2 % 2 ? 1 : -1;
        for (int k = 0; k < 3; k++) {
            vertices[i].position[k] = 0.5f * size[k] * (corner[k] + (float)(k == 1));
        }
    }
    for (uint32_t i = 0; i < 36; i++) {
        indices[i] = i / 6 * 4 + (const uint32_t[]){0, 1, 2, 2, 1, 3}[i % 6];
    }
    tsz_mesh mesh;
    assert_ok(scene, tsz_mesh_create(scene, vertices, 24, indices, 36, &mesh));
    return mesh;
}

static const float red[3] = {0.8f, 0, 0};
static const float green[3] = {0, 0.8f, 0};
static const float blue[3] = {0, 0, 0.8f};
static const float grey[3] = {0.5f, 0.5f, 0.5f};

static void apply(wood *wood)
{
    fixture_apply(&wood->world);
    assert_ok(wood->world.scene, tsz_terrain_set_scatter(wood->world.scene, wood->world.terrain, &wood->entry, 1));
}

// Red boxes of 2 x 4 x 2 on grey land, with nothing that varies.
static wood open_wood(double height)
{
    tsz_terrain_desc desc = small_desc();
    desc.height = height;
    desc.haze = desc.patchiness = desc.pixel_error = 0;
    desc.fog_start = 1;
    desc.view_distance = 64;
    wood made = {.world = fixture_open(&desc)};
    tsz_scene *scene = made.world.scene;
    tsz_terrain_layer layer;
    tsz_terrain_layer_init(&layer, sizeof layer);
    layer.grain = 0;
    memcpy(layer.color, grey, sizeof grey);
    assert_ok(scene, tsz_terrain_set_layers(scene, made.world.terrain, &layer, 1));
    tsz_terrain_scatter_desc *entry = &made.entry;
    tsz_terrain_scatter_desc_init(entry, sizeof *entry);
    entry->mesh = add_box(scene, (const float[]){2, 4, 2}, red, red);
    entry->jitter = entry->impostor_pixels = entry->thinning = entry->turn = entry->sway = entry->shadow = 0;
    entry->sizes[0] = entry->sizes[1] = 1;
    memcpy(entry->color_2, entry->color, sizeof entry->color);
    apply(&made);
    load_around(&made.world, 0, 0);
    made.canvas = canvas_open(scene, SIDE, SIDE);
    return made;
}

static void close_wood(wood *wood)
{
    canvas_close(&wood->canvas);
    tsz_scene_destroy(wood->world.scene);
}

// A parallel projection, with +x to the right and +z down.
static void look_down(wood *wood, double x, double z, float width)
{
    tsz_view *view = &wood->canvas.view;
    memcpy(view->origin, (double[]){x, 0, z}, sizeof view->origin);
    memcpy(view->view, (float[16]){[0] = 1, [6] = 1, [9] = -1, [15] = 1}, sizeof view->view);
    memcpy(view->projection, (float[16]){[0] = 2 / width, [5] = 2 / width, [10] = -1.0f / DEPTH_RANGE, [15] = 1},
           sizeof view->projection);
    wood->pixels_per_unit = SIDE / width;
}

static size_t pixel_at(const wood *wood, double x, double z)
{
    const double *origin = wood->canvas.view.origin;
    return (size_t)(0.5 * SIDE + (z - origin[2]) * wood->pixels_per_unit) * SIDE +
           (size_t)(0.5 * SIDE + (x - origin[0]) * wood->pixels_per_unit);
}

static const uint8_t *color_at(const wood *wood, double x, double z)
{
    return wood->canvas.rgba + 4 * pixel_at(wood, x, z);
}

// The pixels in which one channel stands out.
static int count_of(const wood *wood, int channel)
{
    int count = 0;
    for (const uint8_t *at = wood->canvas.rgba; at < wood->canvas.rgba + (size_t)4 * SIDE * SIDE; at += 4) {
        count += at[channel] > 2 * at[(channel + 1) % 3] + 8 && at[channel] > 2 * at[(channel + 2) % 3] + 8;
    }
    return count;
}

// Of the four chunks around the view's origin.
static uint32_t find_points(const wood *wood, tsz_terrain_point points[MOST_POINTS])
{
    const fixture *world = &wood->world;
    const double *origin = wood->canvas.view.origin;
    uint32_t total = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t count;
        assert_ok(world->scene, tsz_terrain_scatter(world->scene, world->terrain, (int64_t)origin[0] / 16 - i % 2,
                                                    (int64_t)origin[2] / 16 - i / 2, &wood->entry, points + total,
                                                    MOST_POINTS - total, &count));
        total += count;
    }
    return total;
}

// Each is as high, as long and as turned as the header says, and nothing else is red.
static void check_planks(wood *wood)
{
    tsz_terrain_point points[MOST_POINTS];
    uint32_t count = find_points(wood, points);
    wood->canvas.view.flags = TSZ_VIEW_DEPTH_ONLY;
    canvas_render(&wood->canvas);
    assert_int_equal(count_of(wood, 0), 0);
    float *depths = canvas_read_depth(&wood->canvas);
    wood->canvas.view.flags = 0;
    canvas_render(&wood->canvas);
    double area = 0;
    for (const tsz_terrain_point *point = points; point < points + count; point++) {
        double scale = 0.6 + 0.4 * point->random;
        double turn = 2 * PI * fmod(256 * point->random, 1);
        size_t end = pixel_at(wood, point->position[0] + scale * cos(turn), point->position[2] - scale * sin(turn));
        assert_near(DEPTH_RANGE * (1 - 2 * depths[end]), point->position[1] + 8 * scale, 0.01);
        area += 2.6 * 0.8 * scale * scale * wood->pixels_per_unit * wood->pixels_per_unit;
    }
    assert_true(count > 20);
    assert_near(count_of(wood, 0), area, 0.03 * area);
    free(depths);
}

static void meshes_stand_on_the_points_through_every_change_and_far_out(void **state)
{
    (void)state;
    wood wood = open_wood(20);
    const fixture *world = &wood.world;
    tsz_scene *scene = world->scene;
    wood.entry.mesh = add_box(scene, (const float[]){2.6f, 8, 0.8f}, red, red);
    wood.entry.spacing = 4;
    wood.entry.jitter = 0.3f;
    wood.entry.chance = 0.9f;
    wood.entry.sizes[0] = 0.6f;
    wood.entry.turn = 360;
    apply(&wood);
    static const double middles[] = {0, -1e9};
    for (size_t i = 0; i < COUNT_OF(middles); i++) {
        double at = middles[i];
        load_around(world, at + 3, at - 5);
        look_down(&wood, at, at, 32);
        check_planks(&wood);
        tsz_terrain_point points[MOST_POINTS];
        for (uint32_t k = find_points(&wood, points); k > 8; k -= 8) {
            assert_ok(scene, tsz_terrain_remove_point(scene, world->terrain, points[k - 1].id));
        }
        check_planks(&wood);
        assert_ok(scene, tsz_terrain_clear_area(scene, world->terrain, at + 1, at, 6));
        check_planks(&wood);
        static const uint32_t actions[] = {TSZ_TERRAIN_BRUSH_RAISE, TSZ_TERRAIN_BRUSH_PAINT, TSZ_TERRAIN_BRUSH_CUT};
        for (size_t k = 0; k < COUNT_OF(actions); k++) {
            tsz_terrain_brush brush = {sizeof brush, actions[k],       .radius = 5,
                                       .height = 2,  .softness = 0.5f, .strength = 1};
            const double place[3] = {at + 10 * (double)k - 10, 0, at + 10};
            assert_ok(scene, tsz_terrain_apply_brush(scene, world->terrain, &brush, place, 1));
            check_planks(&wood);
        }
        assert_ok(scene, tsz_terrain_set_removed(scene, world->terrain, NULL, 0));
        check_planks(&wood);
    }
    wood.world.desc.climate_wavelength = 20;
    wood.entry.moisture[1] = 0.85f;
    apply(&wood);
    check_planks(&wood);
    wood.world.desc.climate_wavelength = 27;
    fixture_apply(world);
    check_planks(&wood);
    close_wood(&wood);
}

// Dense entries are made in parts of a chunk.
static void grass_has_each_point_once(void **state)
{
    (void)state;
    wood wood = open_wood(0);
    wood.entry.mesh = add_box(wood.world.scene, (const float[]){0.125f, 1, 0.125f}, red, red);
    wood.entry.spacing = 0.25;
    apply(&wood);
    look_down(&wood, 0, 0, 12);
    canvas_render(&wood.canvas);
    assert_int_equal(count_of(&wood, 0), SIDE * SIDE / 4);
    assert_ok(wood.world.scene, tsz_terrain_clear_area(wood.world.scene, wood.world.terrain, 5.375, -5.375, 0.3));
    canvas_render(&wood.canvas);
    assert_int_equal(count_of(&wood, 0), SIDE * SIDE / 4 - 5 * 4);
    close_wood(&wood);
}

static void they_thin_out_by_shrinking_and_are_gone_at_their_distance(void **state)
{
    (void)state;
    wood wood = open_wood(0);
    wood.entry.distance = 40;
    wood.entry.thinning = 0.6f;
    wood.entry.spacing = 4;
    apply(&wood);
    look_down(&wood, 0, 0, 96);
    float *before = NULL;
    int shrinking = 0;
    for (int step = 0; step < 12; step++) {
        load_around(&wood.world, 0.1 * step, 0);
        canvas_render(&wood.canvas);
        float *depths = canvas_read_depth(&wood.canvas);
        for (int i = 0; i < 20 * 20; i++) {
            const int square[2] = {i % 20, i / 20};
            double x = 4 * square[0] - 38;
            double z = 4 * square[1] - 38;
            size_t pixel = pixel_at(&wood, x, z);
            double height = DEPTH_RANGE * (1 - 2 * depths[pixel]);
            double distance = hypot(x - 0.1 * step, z);
            assert_true(distance > 14 || fabs(height - 4) < 0.01);
            assert_true(distance < 40 || fabs(height) < 0.01);
            // Under a height of 1, a box no longer covers that pixel's centre.
            double earlier = before ? DEPTH_RANGE * (1 - 2 * before[pixel]) : height;
            assert_near(fmax(height, 1), fmax(earlier, 1), 0.35);
            shrinking += height > 1 && height < 3;
        }
        free(before);
        before = depths;
    }
    assert_true(shrinking > 50);
    free(before);
    close_wood(&wood);
}

// One thing stands at (64, 64), and the player beside it.
static void leave_one(wood *wood)
{
    wood->entry.spacing = 128;
    apply(wood);
    load_around(&wood->world, 64, 64);
}

static void look_at_it(wood *wood, double heading, double elevation, double distance, double fov)
{
    double level = distance * cos(elevation);
    canvas_look_3d(&wood->canvas,
                   (double[]){64 + level * sin(heading), 2 + distance * sin(elevation), 64 + level * cos(heading)},
                   (double[]){64, 2, 64}, fov);
    canvas_render(&wood->canvas);
}

static void lods_hand_over_gradually_and_leave_no_gap(void **state)
{
    (void)state;
    wood wood = open_wood(0);
    wood.entry.lod_1 = add_box(wood.world.scene, (const float[]){2, 4, 2}, green, green);
    wood.entry.lod_2 = add_box(wood.world.scene, (const float[]){2, 4, 2}, blue, blue);
    // With this field of view the box is 4 * SIDE / distance pixels high, so they change at 12 and at 16.
    const double fov = 2 * atan(0.5) / RADIANS_PER_DEGREE;
    wood.entry.lod_pixels[0] = 64;
    wood.entry.lod_pixels[1] = 48;
    leave_one(&wood);
    double before = 0;
    for (int step = 0; step <= 60; step++) {
        double distance = 11 + 0.1 * step;
        look_at_it(&wood, 0, 0, distance, fov);
        double all = count_of(&wood, 0) + count_of(&wood, 1) + count_of(&wood, 2);
        double lod = (count_of(&wood, 1) + 2 * count_of(&wood, 2)) / all;
        assert_near(all, 8 * pow(SIDE / (distance - 1), 2), 0.07 * all);
        assert_near(lod, before, 0.11);
        assert_true(step != 0 || lod == 0);
        assert_true(step != 30 || lod == 1);
        assert_true(step != 60 || lod == 2);
        before = lod;
    }
    close_wood(&wood);
}

static void an_impostor_looks_like_its_mesh_from_all_sides(void **state)
{
    (void)state;
    static const uint32_t conventions[] = {0, TSZ_VIEW_FLIP_Y | TSZ_VIEW_LINEAR | TSZ_VIEW_REVERSED_Z};
    for (size_t k = 0; k < COUNT_OF(conventions); k++) {
        wood wood = open_wood(0);
        wood.canvas.view.flags = conventions[k];
        wood.entry.mesh = add_box(wood.world.scene, (const float[]){3, 4, 1.5f}, red, blue);
        wood.entry.turn = 360;
        leave_one(&wood);
        tsz_terrain_point point;
        uint32_t count;
        assert_ok(wood.world.scene,
                  tsz_terrain_scatter(wood.world.scene, wood.world.terrain, 4, 4, &wood.entry, &point, 1, &count));
        // Between its pictures a box has another width, so these views are near them.
        for (int view = 0; view < 8; view++) {
            int counts[2][2];
            double brightness[2] = {0, 0};
            uint64_t triangles[2];
            for (int far = 0; far < 2; far++) {
                wood.entry.impostor_pixels = 128 * (float)far;
                leave_one(&wood);
                look_at_it(&wood, 2 * PI * 256 * point.random + 3 * view * PI / 4 + 0.03, view % 3 * PI / 6 + 0.03, 40,
                           20);
                counts[far][0] = count_of(&wood, 0);
                counts[far][1] = count_of(&wood, 2);
                triangles[far] = canvas_stats(&wood.canvas).triangles;
                for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
                    brightness[far] +=
                        abs(wood.canvas.rgba[4 * i] - wood.canvas.rgba[4 * i + 2]) * (wood.canvas.rgba[4 * i + 1] == 0);
                }
            }
            double all = counts[0][0] + counts[0][1];
            assert_true(all > 400 && (view == 0 || triangles[0] == triangles[1] + 10));
            assert_near(counts[1][0], counts[0][0], 0.12 * all);
            assert_near(counts[1][1], counts[0][1], 0.12 * all);
            assert_near(brightness[1] / (counts[1][0] + counts[1][1]), brightness[0] / all, 0.15 * brightness[0] / all);
        }
        close_wood(&wood);
    }
}

static void the_wind_bends_the_top_downwind_and_leaves_the_foot(void **state)
{
    (void)state;
    wood wood = open_wood(0);
    wood.entry.sway = 0.25f;
    wood.world.desc.wind[0] = 1;
    wood.world.desc.wind[1] = 0;
    leave_one(&wood);
    look_down(&wood, 64, 64, 8);
    double least = INFINITY;
    double most = -INFINITY;
    for (int step = 0; step < 24; step++) {
        wood.canvas.view.time = 1e6 + 0.5 * step;
        canvas_render(&wood.canvas);
        double ends[2] = {INFINITY, -INFINITY};
        for (int x = 0; x < SIDE; x++) {
            if (canvas_pixel(&wood.canvas, x, SIDE / 2)[1] == 0) {
                ends[0] = fmin(ends[0], x / wood.pixels_per_unit - 4);
                ends[1] = fmax(ends[1], (x + 1) / wood.pixels_per_unit - 4);
            }
        }
        assert_true(ends[0] < -0.95 && ends[0] > -1.2);
        least = fmin(least, ends[1] - 1);
        most = fmax(most, ends[1] - 1);
    }
    assert_true(least > -0.05 && most > least + 0.4 && most < 1.3);
    close_wood(&wood);
}

static void a_level_top_has_the_light_the_fog_and_the_tint_of_the_ground(void **state)
{
    (void)state;
    wood wood = open_wood(0);
    tsz_scene *scene = wood.world.scene;
    wood.entry.mesh = add_box(scene, (const float[]){2, 4, 2}, grey, grey);
    wood.entry.distance = 1000;
    wood.world.desc.haze = 0.6f;
    wood.world.desc.fog_start = 0.3f;
    apply(&wood);
    // A wall toward the sun shades those near it.
    set_flat_chunk(&wood.world, -3, 0, 25);
    load_around(&wood.world, 0, 0);
    assert_ok(scene, tsz_object_set_value(scene, wood.world.terrain, "tint", (const double[]){1, 0.6, 0.8, 1}, 4));
    look_down(&wood, 0, 0, 96);
    for (int linear = 0; linear < 2; linear++) {
        wood.canvas.view.flags = linear ? TSZ_VIEW_LINEAR : 0;
        wood.entry.chance = 0;
        apply(&wood);
        canvas_render(&wood.canvas);
        uint8_t *bare = canvas_snapshot(&wood.canvas);
        wood.entry.chance = 1;
        apply(&wood);
        canvas_render(&wood.canvas);
        static const double places[][2] = {{-20, 4}, {4, -20}, {36, -20}};
        for (size_t i = 0; i < 4 * COUNT_OF(places); i++) {
            size_t at = 4 * pixel_at(&wood, places[i / 4][0], places[i / 4][1]) + i % 4;
            assert_near(wood.canvas.rgba[at], bare[at], 4);
        }
        assert_true(color_at(&wood, -20, 4)[0] < 0.85 * color_at(&wood, 4, -20)[0]);
        free(bare);
    }
    close_wood(&wood);
}

static void a_shadow_falls_away_from_the_sun_from_the_foot_to_its_length(void **state)
{
    (void)state;
    wood wood = open_wood(0);
    wood.entry.mesh = add_box(wood.world.scene, (const float[]){1, 6, 1}, red, red);
    wood.entry.shadow = 1;
    memcpy(wood.world.desc.sun_direction, (float[]){-2, 1, 0}, sizeof wood.world.desc.sun_direction);
    leave_one(&wood);
    look_down(&wood, 70, 64, 24);
    canvas_render(&wood.canvas);
    int lit = color_at(&wood, 70, 72)[1];
    for (int i = 0; i < 10; i++) {
        assert_true(color_at(&wood, 65 + 1.15 * i, 64)[1] < 0.8 * lit);
        assert_near(color_at(&wood, 66 + i, 65.3)[1], lit, 2);
    }
    assert_near(color_at(&wood, 77.5, 64)[1], lit, 2);
    assert_near(color_at(&wood, 62, 64)[1], lit, 2);
    close_wood(&wood);
}

static void a_users_shader_gets_its_place_and_can_cut_its_depth(void **state)
{
    (void)state;
    wood wood = open_wood(0);
    tsz_scene *scene = wood.world.scene;
    tsz_shading shading;
    tsz_shading_init(&shading, sizeof shading);
    assert_ok(scene, tsz_shader_create(
                         scene,
                         "vec4 tsz_shade(tsz_surface s) {"
                         "  if (s.place.w == 1.0 && s.place.x > 64.0) discard;"
                         "  return vec4(s.place.w * s.albedo.r, (s.position.y + 1.0) / 10.0, s.normal.y, 1.0); }",
                         &shading.shader));
    assert_ok(scene, tsz_item_set_shading(scene, wood.world.terrain, &shading));
    leave_one(&wood);
    look_down(&wood, 64, 64, 8);
    canvas_render(&wood.canvas);
    for (int channel = 0; channel < 3; channel++) {
        assert_near(color_at(&wood, 63.5, 64)[channel], ((double[]){204, 127.5, 255})[channel], 1);
        assert_near(color_at(&wood, 64.5, 64)[channel], ((double[]){0, 25.5, 255})[channel], 1);
    }
    wood.canvas.view.flags = TSZ_VIEW_DEPTH_ONLY;
    canvas_render(&wood.canvas);
    float *depths = canvas_read_depth(&wood.canvas);
    assert_true(depths[pixel_at(&wood, 63.5, 64)] < 0.49 && depths[pixel_at(&wood, 64.5, 64)] > 0.499);
    free(depths);
    close_wood(&wood);
}

// A level card, 4 wide and 4 up, of which the half toward +x is cut out.
static tsz_mesh add_half_a_leaf(tsz_scene *scene)
{
    static const tsz_mesh_vertex corners[] = {{.position = {-2, 4, -2}, .uv = {0, 0}},
                                              {.position = {-2, 4, 2}, .uv = {0, 1}},
                                              {.position = {2, 4, 2}, .uv = {1, 1}},
                                              {.position = {2, 4, -2}, .uv = {1, 0}}};
    tsz_mesh mesh;
    assert_ok(scene, tsz_mesh_create(scene, corners, 4, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 6, &mesh));
    tsz_mesh_part part;
    tsz_mesh_part_init(&part, sizeof part);
    assert_ok(scene, tsz_image_create(scene, 2, 1, (const uint8_t[]){255, 0, 0, 255, 0, 0, 0, 0}, &part.image));
    part.repeat = 0;
    part.double_sided = 1;
    part.alpha_cutoff = 0.5f;
    assert_ok(scene, tsz_mesh_set_parts(scene, mesh, &part, 1));
    return mesh;
}

static void leaves_and_their_impostors_cast_only_what_is_not_cut_out(void **state)
{
    (void)state;
    wood wood = open_wood(0);
    wood.entry.mesh = add_half_a_leaf(wood.world.scene);
    for (int is_impostor = 0; is_impostor < 2; is_impostor++) {
        wood.entry.impostor_pixels = 128 * (float)is_impostor;
        leave_one(&wood);
        look_down(&wood, 64, 64, 8);
        wood.canvas.view.flags = TSZ_VIEW_DEPTH_ONLY;
        canvas_render(&wood.canvas);
        float *depths = canvas_read_depth(&wood.canvas);
        assert_near(DEPTH_RANGE * (1 - 2 * depths[pixel_at(&wood, 63, 64)]), 4, 0.01);
        assert_near(DEPTH_RANGE * (1 - 2 * depths[pixel_at(&wood, 65, 64)]), 0, 0.01);
        int covered = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            covered += DEPTH_RANGE * (1 - 2 * depths[i]) > 2;
        }
        assert_near(covered / (wood.pixels_per_unit * wood.pixels_per_unit), 2 * 4, 0.4);
        free(depths);
    }
    close_wood(&wood);
}

static void thousands_take_a_handful_of_calls_and_a_walk_keeps_its_memory(void **state)
{
    (void)state;
    wood wood = open_wood(20);
    wood.entry.chance = 0;
    apply(&wood);
    canvas_look_3d(&wood.canvas, (double[]){0, 10, 0}, (double[]){30, 0, 0}, 60);
    for (int frame = 0; frame < 3; frame++) {
        canvas_render(&wood.canvas);
    }
    uint64_t bare = canvas_stats(&wood.canvas).draw_calls;
    tsz_mesh mesh = wood.entry.mesh;
    tsz_terrain_scatter_desc_init(&wood.entry, sizeof wood.entry);
    wood.entry.mesh = wood.entry.lod_1 = mesh;
    wood.entry.spacing = 1.5;
    apply(&wood);
    canvas_render(&wood.canvas);
    long programs = spy.programs;
    canvas_render(&wood.canvas);
    assert_true(count_of(&wood, 0) > SIDE * SIDE / 4);
    assert_in_range(canvas_stats(&wood.canvas).draw_calls - bare, 1, 6);
    uint64_t most[2] = {0, 0};
    wood.canvas.view.viewport[2] = wood.canvas.view.viewport[3] = 16;
    for (int step = 0; step < 24; step++) {
        double x = 40.0 * step;
        load_around(&wood.world, x, 0);
        canvas_look_3d(&wood.canvas, (double[]){x, 30, 0}, (double[]){x + 30, 0, 0}, 60);
        canvas_draw(&wood.canvas);
        uint64_t bytes = canvas_stats(&wood.canvas).cpu_bytes;
        most[step / 12] = bytes > most[step / 12] ? bytes : most[step / 12];
    }
    assert_true(most[1] < most[0] + most[0] / 8);
    assert_int_equal(spy.programs, programs);
    close_wood(&wood);
}

static void a_draw_that_runs_out_of_gl_memory_fails_and_the_next_is_right(void **state)
{
    (void)state;
    wood wood = open_wood(20);
    canvas_look_3d(&wood.canvas, (double[]){0, 30, 0}, (double[]){30, 0, 0}, 60);
    wood.entry.impostor_pixels = 16;
    wood.entry.shadow = 1;
    apply(&wood);
    canvas_render(&wood.canvas);
    uint8_t *expected = canvas_snapshot(&wood.canvas);
    tsz_terrain_scatter_desc entry = wood.entry;
    int failures = 0;
    for (bool failed = true; failed; failures += failed) {
        // Without a mesh the entry frees all that it has.
        wood.entry.mesh = 0;
        apply(&wood);
        canvas_draw(&wood.canvas);
        wood.entry = entry;
        apply(&wood);
        spy.fail_at = spy.allocations + failures + 1;
        failed = tsz_renderer_draw(wood.canvas.renderer, &wood.canvas.view) != TSZ_OK;
        bool was_tried = spy.allocations >= spy.fail_at;
        spy.fail_at = 0;
        while (wood.canvas.gl->GetError() != GL_NO_ERROR) {
        }
        canvas_render(&wood.canvas);
        assert_int_equal(canvas_differences(&wood.canvas, expected, 3), 0);
        failed |= was_tried;
    }
    assert_true(failures >= 2);
    free(expected);
    close_wood(&wood);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_stand_on_the_points_through_every_change_and_far_out),
        cmocka_unit_test(grass_has_each_point_once),
        cmocka_unit_test(they_thin_out_by_shrinking_and_are_gone_at_their_distance),
        cmocka_unit_test(lods_hand_over_gradually_and_leave_no_gap),
        cmocka_unit_test(an_impostor_looks_like_its_mesh_from_all_sides),
        cmocka_unit_test(the_wind_bends_the_top_downwind_and_leaves_the_foot),
        cmocka_unit_test(a_level_top_has_the_light_the_fog_and_the_tint_of_the_ground),
        cmocka_unit_test(a_shadow_falls_away_from_the_sun_from_the_foot_to_its_length),
        cmocka_unit_test(a_users_shader_gets_its_place_and_can_cut_its_depth),
        cmocka_unit_test(leaves_and_their_impostors_cast_only_what_is_not_cut_out),
        cmocka_unit_test(thousands_take_a_handful_of_calls_and_a_walk_keeps_its_memory),
        cmocka_unit_test(a_draw_that_runs_out_of_gl_memory_fails_and_the_next_is_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
