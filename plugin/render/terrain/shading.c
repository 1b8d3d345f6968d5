// Turns a terrain's description and layers into the uniforms of its shader.
#include <math.h>

#include "base/matrix.h"
#include "render/terrain/mirror.h"

extern const shader_source terrain_shader;

// The layers' images take the units before these. Uploads use the last, so these are bound after the images.
enum { HEIGHTS_UNIT = TSZ_TERRAIN_LAYER_LIMIT, SURFACES_UNIT, LIGHTS_UNIT, GRAIN_UNIT };
_Static_assert((int)GRAIN_UNIT < (int)GUARD_TEXTURE_UNITS, "the guard must cover the terrain's texture units");

// Together they show level ground under a middling sun in about its own colour.
#define SUN_STRENGTH 1.75f
#define SKY_STRENGTH 0.42f
// How far a patchiness of 1 moves a layer's edges: a share of the terrain's height, and degrees.
#define PATCH_HEIGHT 0.25f
#define PATCH_SLOPE 20.0f
#define SHARPEST_BLEND 1e-3f
// The repeats of the fine and the coarse grain, as shares of the wavelength. No whole number relates them.
static const double grain_repeats[2] = {0.0231, 0.29};
// From x, y and z to the u and v of each.
static const double grain_axes[4][3] = {{1, 0.7, 0}, {0, -0.4, 1}, {0.8, -0.8, 0.6}, {-0.6, 0.3, 0.8}};

typedef struct shading {
    gl_device *device;
    gl_program *program;
    const terrain_mirror *mirror;
    const terrain_view *view;
} shading;

static GLint locate(const shading *shading, const char *name)
{
    return gl_uniform(shading->device, shading->program, name);
}

uint32_t terrain_sun_sector(const tsz_terrain_desc *desc, float *within)
{
    double sectors = (atan2f(desc->sun_direction[2], desc->sun_direction[0]) / (2 * PI) + 1) * HORIZON_DIRECTIONS;
    *within = (float)(sectors - floor(sectors));
    return (uint32_t)sectors % HORIZON_DIRECTIONS;
}

void terrain_fog_color(const tsz_terrain_desc *desc, const float background[4], float color[4])
{
    const float *fog = desc->fog_color;
    float behind = background[3] * (1 - fog[3]);
    for (int channel = 0; channel < 3; channel++) {
        color[channel] = fog[channel] * fog[3] + background[channel] * behind;
    }
    color[3] = desc->fog_start < 1 ? 1 - (1 - fog[3]) * (1 - background[3]) : 1;
}

static void set_mapping(const shading *shading, const char *name, uint32_t resolution)
{
    const chunk_atlas *atlas = &shading->mirror->atlas;
    float texel = 1.0f / (float)(atlas->columns * (resolution + 1));
    shading->device->gl.Uniform3f(locate(shading, name), 1.0f / (float)atlas->columns,
                                  texel * (float)resolution / (float)atlas->resolution, 0.5f * texel);
}

static void set_geometry(const shading *shading)
{
    const GladGLContext *gl = &shading->device->gl;
    const terrain_mirror *mirror = shading->mirror;
    float matrix[16];
    matrix_to_floats(shading->view->anchor_to_clip, matrix);
    gl->UniformMatrix4fv(locate(shading, "anchor_to_clip"), 1, GL_FALSE, matrix);
    gl->Uniform1i(locate(shading, "resolution"), (GLint)mirror->desc.resolution);
    gl->Uniform1f(locate(shading, "cell_size"), (float)(mirror->desc.chunk_size / mirror->desc.resolution));
    gl->Uniform2f(locate(shading, "overlay_mapping"), (float)(mirror->desc.resolution / mirror->desc.chunk_size),
                  (float)(1 / mirror->desc.chunk_size));
    set_mapping(shading, "surface_mapping", mirror->atlas.resolution);
    set_mapping(shading, "light_mapping", mirror->atlas.light_resolution);
}

// Where the anchor lies in a repeating texture is worked out in doubles, so the texture is as sharp far out.
static float fraction(double value)
{
    return (float)(value - floor(value));
}

static void set_grain(const shading *shading)
{
    const double *anchor = shading->view->anchor;
    float mappings[4][4];
    for (int row = 0; row < 4; row++) {
        double repeat = grain_repeats[row / 2] * shading->mirror->desc.wavelength;
        for (int axis = 0; axis < 3; axis++) {
            mappings[row][axis] = (float)(grain_axes[row][axis] / repeat);
        }
        mappings[row][3] = fraction((grain_axes[row][0] * anchor[0] + grain_axes[row][2] * anchor[2]) / repeat);
    }
    shading->device->gl.Uniform4fv(locate(shading, "grain_mappings"), 4, mappings[0]);
}

// Two lines that pass 0.5 at the ends of a range, and rise inward. An end at a bound stays fully on.
static void make_ramps(const float range[2], float blend, float least, float most, float scales[2], float offsets[2])
{
    for (int end = 0; end < 2; end++) {
        bool open = end == 0 ? range[0] <= least : range[1] >= most;
        scales[end] = open ? 0 : (end == 0 ? 1 : -1) / fmaxf(blend, SHARPEST_BLEND);
        offsets[end] = open ? 1 : 0.5f - scales[end] * range[end];
    }
}

static void set_layers(const shading *shading)
{
    enum { SCALES, OFFSETS, COLORS, NOISES, MAPPINGS, ARRAY_COUNT };
    static const char *const names[ARRAY_COUNT] = {"layer_scales", "layer_offsets", "layer_colors", "layer_noises",
                                                   "layer_mappings"};
    const terrain_layers *layers = &shading->mirror->layers;
    float values[ARRAY_COUNT][TSZ_TERRAIN_LAYER_LIMIT][4] = {0};
    for (uint32_t i = 0; i < layers->count; i++) {
        const tsz_terrain_layer *layer = &layers->items[i];
        make_ramps(layer->heights, layer->height_blend, -INFINITY, INFINITY, values[SCALES][i], values[OFFSETS][i]);
        make_ramps(layer->slopes, layer->slope_blend, 0, 90, values[SCALES][i] + 2, values[OFFSETS][i] + 2);
        for (int k = 0; k < 4; k++) {
            values[COLORS][i][k] = layer->color[k];
            values[MAPPINGS][i][k] =
                k < 3 ? fraction(shading->view->anchor[k] / layer->image_size) : 1 / layer->image_size;
        }
        values[NOISES][i][0] = layer->patchiness * PATCH_HEIGHT * (float)shading->mirror->desc.height;
        values[NOISES][i][1] = layer->patchiness * PATCH_SLOPE;
        values[NOISES][i][2] = layer->grain;
    }
    for (int i = 0; i < ARRAY_COUNT; i++) {
        shading->device->gl.Uniform4fv(locate(shading, names[i]), (GLsizei)layers->count, values[i][0]);
    }
}

// Squared, since the shader takes the root of their sum.
static void set_light(const shading *shading, const char *name, const float color[4], float strength)
{
    float scale = strength * color[3];
    shading->device->gl.Uniform3f(locate(shading, name), color[0] * color[0] * scale, color[1] * color[1] * scale,
                                  color[2] * color[2] * scale);
}

static void set_air(const shading *shading, const float background[4])
{
    const GladGLContext *gl = &shading->device->gl;
    const tsz_terrain_desc *desc = &shading->mirror->desc;
    const terrain_view *view = shading->view;
    const float *sun = desc->sun_direction;
    float length = hypotf(hypotf(sun[0], sun[1]), sun[2]);
    float within;
    terrain_sun_sector(desc, &within);
    gl->Uniform3f(locate(shading, "sun_direction"), sun[0] / length, sun[1] / length, sun[2] / length);
    gl->Uniform2f(locate(shading, "shadow"), within, desc->shadows);
    set_light(shading, "sun_light", desc->sun_color, SUN_STRENGTH);
    set_light(shading, "sky_light", desc->sky_color, SKY_STRENGTH);

    float fog[4];
    terrain_fog_color(desc, background, fog);
    float steepness = desc->fog_start < 1 ? 1 / (1 - desc->fog_start) : 0;
    gl->Uniform4f(locate(shading, "haze"), desc->sky_color[0], desc->sky_color[1], desc->sky_color[2], desc->haze);
    gl->Uniform4fv(locate(shading, "fog_color"), 1, fog);
    gl->Uniform2f(locate(shading, "fog_ramp"), steepness, -steepness * desc->fog_start);
    gl->Uniform3f(locate(shading, "fog_center"), (float)(view->center[0] - view->anchor[0]),
                  (float)(view->center[1] - view->anchor[2]), (float)(1 / desc->view_distance));
}

static void bind(const shading *shading, const char *name, uint32_t unit, const gl_texture *texture, uint32_t sampler)
{
    gl_texture_bind(shading->device, unit, texture, sampler);
    shading->device->gl.Uniform1i(locate(shading, name), (GLint)unit);
}

tsz_status terrain_use_program(render_context *context, const terrain_mirror *mirror, const gl_texture *grain,
                               const frame *frame, const terrain_view *view, bool depth_only)
{
    static const char *const image_names[TSZ_TERRAIN_LAYER_LIMIT] = {"image_0", "image_1", "image_2", "image_3",
                                                                     "image_4", "image_5", "image_6", "image_7"};
    enum { DEPTH_ONLY, LINEAR_TARGET, OVERLAY, LAYER_COUNT, IMAGE_MASK, IMAGE_FLAGS, CONSTANT_COUNT };
    int32_t constants[CONSTANT_COUNT] = {depth_only, frame->linear, (int32_t)mirror->desc.overlay,
                                         (int32_t)mirror->layers.count};
    for (uint32_t i = 0; i < mirror->layers.count && !depth_only; i++) {
        tsz_image image = mirror->layers.items[i].image;
        int32_t flags = 0;
        TRY(image ? image_cache_bind(context->images, image, i, SAMPLER_MIPMAPS + SAMPLER_REPEAT, &flags) : TSZ_OK);
        constants[IMAGE_MASK] |= (image != 0) << i;
        constants[IMAGE_FLAGS] |= (flags & (TSZ_TEXTURE_PREMULTIPLIED | TSZ_TEXTURE_LINEAR)) << 2 * i;
    }
    shading shading = {.device = context->device, .mirror = mirror, .view = view};
    TRY(gl_program_use(context->device, &terrain_shader, constants, depth_only ? 1 : CONSTANT_COUNT, &shading.program));

    bind(&shading, "heights", HEIGHTS_UNIT, &mirror->atlas.heights, SAMPLER_NEAREST);
    bind(&shading, "surfaces", SURFACES_UNIT, &mirror->atlas.surfaces, SAMPLER_LINEAR);
    bind(&shading, "lights", LIGHTS_UNIT, &mirror->atlas.lights, SAMPLER_LINEAR);
    bind(&shading, "grain", GRAIN_UNIT, grain, SAMPLER_MIPMAPS + SAMPLER_REPEAT);
    // A sampler of a layer without an image is never read, but a driver may still keep it: it gets a valid texture.
    for (uint32_t i = 0; i < TSZ_TERRAIN_LAYER_LIMIT; i++) {
        context->device->gl.Uniform1i(locate(&shading, image_names[i]),
                                      constants[IMAGE_MASK] >> i & 1 ? (GLint)i : GRAIN_UNIT);
    }
    set_geometry(&shading);
    if (!depth_only) {
        set_grain(&shading);
        set_layers(&shading);
        set_air(&shading, context->background);
    }
    return TSZ_OK;
}
