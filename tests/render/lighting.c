// The example of demo/lighting, held to geometry: rays say what each pixel sees, and whether the sun reaches that.
#include <math.h>
#include <string.h>

#include <cglm/mat4.h>

#include "lighting/lighting.h"
#include "support/canvas.h"

enum { WIDTH = 192, HEIGHT = 108, BYTES = WIDTH * HEIGHT * 4 };

typedef struct sight {
    double position[3];
    bool on_ground;
    bool on_box;
} sight;

static game played;
static headless_target target;
static sight sights[WIDTH * HEIGHT];

// The distance to the nearest box, each grown by `margin`, or infinity.
static double cast_at_boxes(const double origin[3], const double direction[3], double margin)
{
    double nearest = INFINITY;
    for (const box *each = played.boxes; each < played.boxes + BOX_COUNT; each++) {
        double enters = 0;
        double leaves = INFINITY;
        for (int i = 0; i < 3; i++) {
            double middle = (each->center[i] - origin[i]) / direction[i];
            double half = fabs((each->half_size[i] + margin) / direction[i]);
            enters = fmax(enters, middle - half);
            leaves = fmin(leaves, middle + half);
        }
        nearest = enters < leaves ? fmin(nearest, enters) : nearest;
    }
    return nearest;
}

// A pixel near the outline of a box sees neither.
static sight look_through(mat4 clip_to_world, int x, int y)
{
    vec4 far;
    glm_mat4_mulv(clip_to_world,
                  (vec4){(2.0f * (float)x + 1) / WIDTH - 1, 1 - (2.0f * (float)y + 1) / HEIGHT, 0.99f, 1}, far);
    double eye[3];
    double direction[3];
    const float length = glm_vec3_distance((vec3){far[0] / far[3], far[1] / far[3], far[2] / far[3]}, played.eye);
    for (int i = 0; i < 3; i++) {
        eye[i] = played.eye[i];
        direction[i] = (far[i] / far[3] - eye[i]) / length;
    }
    tsz_terrain_hit hit = {.struct_size = sizeof hit};
    assert_ok(played.scene, tsz_terrain_cast_ray(played.scene, played.terrain, eye, direction, 250, &hit));
    double ground = hit.found ? hit.distance : INFINITY;
    sight seen = {.on_ground = ground < cast_at_boxes(eye, direction, 0.2),
                  .on_box = cast_at_boxes(eye, direction, -0.2) + 2 < ground};
    for (int i = 0; i < 3; i++) {
        seen.position[i] = eye[i] + direction[i] * fmin(ground, cast_at_boxes(eye, direction, 0));
    }
    return seen;
}

static void render(bool deferred, uint8_t pixels[BYTES])
{
    played.deferred = deferred;
    game_draw(&played, target.framebuffer);
    framebuffer_read(played.gl, WIDTH, HEIGHT, pixels);
    assert_int_equal(played.gl->GetError(), GL_NO_ERROR);
}

static int open_game(void **state)
{
    (void)state;
    headless *context = test_context();
    uint8_t pixels[BYTES];
    mat4 clip_to_world;
    assert_true(headless_target_open(&context->gl, &target, WIDTH, HEIGHT, GL_RGBA8));
    game_open(&played, &context->gl, context->es, headless_loader, WIDTH, HEIGHT);
    render(false, pixels);
    memcpy(clip_to_world, played.world_to_clip, sizeof clip_to_world);
    glm_mat4_inv(clip_to_world, clip_to_world);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        sights[i] = look_through(clip_to_world, i % WIDTH, i / WIDTH);
    }
    return 0;
}

static int close_game(void **state)
{
    (void)state;
    headless_target_close(played.gl, &target);
    game_close(&played);
    return 0;
}

static tsz_terrain_desc land(void)
{
    tsz_terrain_desc desc = {.struct_size = sizeof desc};
    assert_ok(played.scene, tsz_terrain_get_desc(played.scene, played.terrain, &desc));
    return desc;
}

static void the_lamps_light_the_ground_within_their_reach(void **state)
{
    (void)state;
    uint8_t lit[2][BYTES];
    uint8_t dark[BYTES];
    render(false, lit[0]);
    render(true, lit[1]);
    memset(played.lights.lamp_colors, 0, sizeof played.lights.lamp_colors);
    render(false, dark);
    int near = 0;
    int unlike = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        double least = INFINITY;
        for (int lamp = 0; lamp < LAMP_COUNT; lamp++) {
            const float *at = played.lights.lamp_positions[lamp];
            const double *seen = sights[i].position;
            least = fmin(least, hypot(hypot(at[0] - seen[0], at[1] - seen[1]), at[2] - seen[2]) / at[3]);
        }
        int gain = lit[0][4 * i + 1] - dark[4 * i + 1];
        assert_true(!sights[i].on_ground || (least < 0.4 ? gain > 5 : least < 1.1 || gain == 0));
        near += sights[i].on_ground && least < 0.4;
        unlike += abs(lit[0][4 * i + 1] - lit[1][4 * i + 1]) > 3;
    }
    assert_true(near > 100);
    assert_in_range(unlike, 0, 20);
}

static void shadows_lie_where_the_boxes_hide_the_sun(void **state)
{
    (void)state;
    const tsz_terrain_desc desc = land();
    const double sun[3] = {desc.sun_direction[0], desc.sun_direction[1], desc.sun_direction[2]};
    for (int deferred = 0; deferred < 2; deferred++) {
        uint8_t with[BYTES];
        uint8_t without[BYTES];
        render(deferred, with);
        played.box_count = 0;
        render(deferred, without);
        played.box_count = BOX_COUNT;
        int shadowed = 0;
        for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
            const double *at = sights[i].position;
            int loss = without[4 * i + 1] - with[4 * i + 1];
            if (!sights[i].on_ground || hypot(at[0], at[2]) > 30) {
                continue;
            }
            if (isfinite(cast_at_boxes(at, sun, -0.4))) {
                assert_true(loss > 8);
                shadowed++;
            } else if (!isfinite(cast_at_boxes(at, sun, 0.4))) {
                assert_int_equal(loss, 0);
            }
        }
        assert_true(shadowed > 100);
    }
}

// With all light out, a pixel shows only haze and fog, by the formula of docs/shaders.md.
static void boxes_and_ground_have_one_fog(void **state)
{
    (void)state;
    tsz_terrain_desc desc = land();
    desc.sun_color[3] = desc.sky_color[3] = 0;
    desc.pixel_error = 0;
    assert_ok(played.scene, tsz_terrain_set_desc(played.scene, played.terrain, &desc));
    memset(played.lights.lamp_colors, 0, sizeof played.lights.lamp_colors);
    for (int deferred = 0; deferred < 2; deferred++) {
        uint8_t pixels[BYTES];
        int fogged[2] = {0};
        int wrong = 0;
        render(deferred, pixels);
        for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
            double far = hypot(sights[i].position[0], sights[i].position[2]) / desc.view_distance;
            double share = fmax(fmin((far - desc.fog_start) / (1 - desc.fog_start), 1), 0);
            double fog = share * share * (3 - 2 * share);
            double blue = desc.sky_color[2] * desc.haze * far * (1 - fog) + desc.fog_color[2] * fog;
            if (sights[i].on_ground || sights[i].on_box) {
                wrong += fabs(pixels[4 * i + 2] - 255 * blue) > 2;
                fogged[sights[i].on_box] += fog > 0.1;
            }
        }
        assert_true(fogged[0] > 100 && fogged[1] > 100);
        assert_in_range(wrong, 0, 10); // where a ray grazes a ridge
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lamps_light_the_ground_within_their_reach),
        cmocka_unit_test(shadows_lie_where_the_boxes_hide_the_sun),
        cmocka_unit_test(boxes_and_ground_have_one_fog),
    };
    return cmocka_run_group_tests(tests, open_game, close_game);
}
