// The uniforms of shaders/terrain/lighting.glsl and atmosphere.glsl: the sun, the shadows, the haze and the fog.
#include <cglm/vec3.h>
#include <math.h>

#include "base/matrix.h"
#include "terrain/draw/shading.h"
#include "terrain/model/horizon.h"

// Together they show level ground under a middling sun in about its own colour.
#define SUN_STRENGTH 1.55f
#define SKY_STRENGTH 0.62f
// In a target that ends at 1, colours brighter than this are eased toward 1, so that sunlit snow keeps its shape.
#define HIGHLIGHT_KNEE 0.6f
#define NO_HIGHLIGHT_KNEE 1e4f
// The zenith has the sky's colour, deepened by these powers and a little darker. Red loses most, as in air.
static const float zenith_depths[3] = {3.8f, 3.3f, 3.4f};
#define ZENITH_BRIGHTNESS 0.82f

uint32_t terrain_sun_sector(const tsz_terrain_desc *desc, float *within)
{
    double sectors = (atan2f(desc->sun_direction[2], desc->sun_direction[0]) / (2 * PI) + 1) * HORIZON_DIRECTIONS;
    *within = (float)(sectors - floor(sectors));
    return (uint32_t)sectors % HORIZON_DIRECTIONS;
}

void terrain_fog_color(const tsz_terrain_desc *desc, const float background[4], float color[4])
{
    const float *fog = desc->fog_color;
    const float *back = desc->sky ? desc->sky_color : background;
    float back_alpha = desc->sky ? 1 : background[3];
    for (int channel = 0; channel < 3; channel++) {
        color[channel] = fog[channel] * fog[3] + back[channel] * (back_alpha * (1 - fog[3]));
    }
    color[3] = desc->fog_start < 1 ? 1 - (1 - fog[3]) * (1 - back_alpha) : 1;
}

// Squared, since the shader takes the root of their sum.
static void set_light(const shading *shading, const char *name, const float color[4], float strength)
{
    vec3 light = {color[0], color[1], color[2]};
    glm_vec3_mul(light, light, light);
    glm_vec3_scale(light, strength * color[3], light);
    shading->gl->Uniform3fv(locate(shading, name), 1, light);
}

static void set_shadows(const shading *shading)
{
    const GladGLContext *gl = shading->gl;
    const chunk_atlas *atlas = &shading->tier->atlas;
    float within;
    uint32_t sector = terrain_sun_sector(shading->desc, &within);
    float weights[HORIZON_CHANNELS] = {0};
    weights[sector % HORIZON_CHANNELS] = 1 - within;
    weights[(sector + 1) % HORIZON_CHANNELS] = within;
    bind_texture(shading, "horizons", HORIZONS_UNIT, &atlas->horizons, SAMPLER_LINEAR);
    float steps = FILTER_STEPS * (float)atlas->layout.horizon_resolution;
    gl->Uniform1f(locate(shading, "horizon_cell_steps"), steps / (float)atlas->layout.resolution);
    gl->Uniform1f(locate(shading, "horizon_chunk_steps"), steps);
    gl->Uniform1f(locate(shading, "horizon_step_size"), 1 / (FILTER_STEPS * (float)atlas->horizons.width));
    gl->Uniform4fv(locate(shading, "horizon_weights"), 1, weights);
    gl->Uniform1f(locate(shading, "shadow_sharpness"), SHADOW_SHARPNESS);
    gl->Uniform1f(locate(shading, "shadow_strength"), shading->desc->shadows);
}

// A pixel's ray is linear in its window coordinates.
static void set_rays(const shading *shading, const frame *frame)
{
    const int32_t *viewport = frame->view.viewport;
    const double half[2] = {0.5 * viewport[2], 0.5 * viewport[3]};
    double columns[3][4] = {
        {1 / half[0]}, {0, 1 / half[1]}, {-viewport[0] / half[0] - 1, -viewport[1] / half[1] - 1, 0.5, 1}};
    float matrix[3][3] = {{0}};
    for (int column = 0; column < 3; column++) {
        double *point = columns[column];
        matrix_apply(frame->clip_to_relative, point, point);
        for (int axis = 0; axis < 3; axis++) {
            double parallel = column == 2 ? -frame->toward_eye[axis] : 0;
            matrix[column][axis] = (float)(frame->perspective ? point[axis] - frame->eye[axis] * point[3] : parallel);
        }
    }
    shading->gl->UniformMatrix3fv(locate(shading, "pixel_to_ray"), 1, GL_FALSE, matrix[0]);
}

static void set_sky_colors(const shading *shading, float sun_height)
{
    const float *sky = shading->desc->sky_color;
    const float *sun = shading->desc->sun_color;
    float brightest = fmaxf(fmaxf(sky[0], sky[1]), fmaxf(sky[2], 1e-6f));
    // The glow lasts a while after the sun has set.
    float glow = sqrtf(sun[3]) * fminf(fmaxf(1 + 4 * sun_height, 0), 1);
    vec3 zenith;
    for (int channel = 0; channel < 3; channel++) {
        zenith[channel] = ZENITH_BRIGHTNESS * brightest * powf(sky[channel] / brightest, zenith_depths[channel]);
    }
    shading->gl->Uniform3fv(locate(shading, "zenith_color"), 1, zenith);
    shading->gl->Uniform3f(locate(shading, "sun_glow"), glow * sun[0], glow * sun[1], glow * sun[2]);
}

void terrain_set_lighting(const terrain_draw *draw, gl_program *program)
{
    const shading shading = start_shading(draw, program);
    const GladGLContext *gl = shading.gl;
    const tsz_terrain_desc *desc = shading.desc;
    const float *sun = desc->sun_direction;
    float length = hypotf(hypotf(sun[0], sun[1]), sun[2]);
    gl->Uniform3f(locate(&shading, "sun_direction"), sun[0] / length, sun[1] / length, sun[2] / length);
    set_light(&shading, "sun_light", desc->sun_color, SUN_STRENGTH);
    set_light(&shading, "sky_light", desc->sky_color, SKY_STRENGTH);
    if (shading.tier->atlas.horizons.name) {
        set_shadows(&shading);
    }

    float fog[4];
    terrain_fog_color(desc, draw->context->background, fog);
    gl->Uniform3fv(locate(&shading, "haze_color"), 1, desc->sky ? fog : desc->sky_color);
    gl->Uniform1f(locate(&shading, "haze_strength"), desc->haze);
    gl->Uniform4fv(locate(&shading, "fog_color"), 1, fog);
    gl->Uniform1f(locate(&shading, "fog_start"), desc->fog_start);
    gl->Uniform1f(locate(&shading, "fog_steepness"), desc->fog_start < 1 ? 1 / (1 - desc->fog_start) : 0);
    gl->Uniform1f(locate(&shading, "highlight_knee"), draw->context->float_target ? NO_HIGHLIGHT_KNEE : HIGHLIGHT_KNEE);
    if (desc->sky || desc->sea) {
        set_rays(&shading, draw->frame);
        set_sky_colors(&shading, sun[1] / length);
    }
}
