// Turns a terrain's description and layers into the uniforms of its shader.
#include <math.h>
#include <string.h>

#include "base/matrix.h"
#include "terrain/draw/mirror.h"

extern const shader_source terrain_shader;

// The layers' images take the units before these.
enum { HEIGHTS_UNIT = TSZ_TERRAIN_LAYER_LIMIT, SURFACES_UNIT, LIGHTS_UNIT, PALETTE_UNIT, GRAIN_UNIT };
_Static_assert((int)GRAIN_UNIT < (int)GUARD_TEXTURE_UNITS, "the guard must cover the terrain's texture units");

// Together they show level ground under a middling sun in about its own colour.
#define SUN_STRENGTH 1.55f
#define SKY_STRENGTH 0.62f
// The steps between two texels in which the shader, like a GPU's filter, reads the atlases.
#define FILTER_STEPS 256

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

static void set_geometry(const shading *shading)
{
    const GladGLContext *gl = &shading->device->gl;
    const terrain_mirror *mirror = shading->mirror;
    float matrix[16];
    matrix_to_floats(shading->view->anchor_to_clip, matrix);
    gl->UniformMatrix4fv(locate(shading, "anchor_to_clip"), 1, GL_FALSE, matrix);
    gl->Uniform1i(locate(shading, "resolution"), (GLint)mirror->desc.resolution);
    gl->Uniform1i(locate(shading, "patch_cells"), (GLint)lod_patch_grid(mirror->desc.resolution).cells);
    gl->Uniform1f(locate(shading, "cell_size"), (float)(mirror->desc.chunk_size / mirror->desc.resolution));
    gl->Uniform1f(locate(shading, "chunks_per_unit"), (float)(1 / mirror->desc.chunk_size));
    gl->Uniform1f(locate(shading, "chunks_per_cell"), 1.0f / (float)mirror->desc.resolution);
    const chunk_atlas *atlas = &mirror->atlas;
    gl->Uniform2f(locate(shading, "cell_steps"), FILTER_STEPS,
                  FILTER_STEPS * (float)atlas->light_resolution / (float)atlas->resolution);
    gl->Uniform2f(locate(shading, "chunk_steps"), FILTER_STEPS * (float)atlas->resolution,
                  FILTER_STEPS * (float)atlas->light_resolution);
    gl->Uniform2f(locate(shading, "atlas_steps"), 1 / (FILTER_STEPS * (float)atlas->surfaces.width),
                  1 / (FILTER_STEPS * (float)atlas->lights.width));
}

// Where the anchor lies within a repeating texture is worked out in doubles, so the texture is as sharp far out.
static void make_mapping(const shading *shading, double repeat, float mapping[4])
{
    for (int axis = 0; axis < 3; axis++) {
        double repeats = shading->view->anchor[axis] / repeat;
        mapping[axis] = (float)(repeats - floor(repeats));
    }
    mapping[3] = (float)(1 / repeat);
}

static void set_grain(const shading *shading)
{
    const GladGLContext *gl = &shading->device->gl;
    float mappings[2][4];
    make_mapping(shading, FINE_GRAIN_REPEAT * shading->mirror->desc.wavelength, mappings[0]);
    make_mapping(shading, COARSE_GRAIN_REPEAT * shading->mirror->desc.wavelength, mappings[1]);
    gl->Uniform4fv(locate(shading, "grain_mappings"), 2, mappings[0]);
    gl->Uniform1f(locate(shading, "fine_grain_fade"), (float)(1 / shading->view->fine_grain_end));
}

static void set_layers(const shading *shading)
{
    const GladGLContext *gl = &shading->device->gl;
    const terrain_mirror *mirror = shading->mirror;
    const palette_shape *shape = &mirror->palette_shape;
    double column = (shape->highest - shape->lowest) / (PALETTE_COLUMNS - 1);
    double width = column * PALETTE_COLUMNS;
    double patchiness = mirror->desc.patchiness;
    gl->Uniform1f(locate(shading, "palette_lowest"), (float)(shape->lowest - 0.5 * column));
    gl->Uniform1f(locate(shading, "palette_per_height"), (float)(1 / width));
    gl->Uniform2f(locate(shading, "patch_shift"), (float)(patchiness * VARIATION_HEIGHT * mirror->desc.height / width),
                  (float)(patchiness * VARIATION_SLOPE / PALETTE_ROWS));

    float tints[TSZ_TERRAIN_LAYER_LIMIT][3];
    float mappings[TSZ_TERRAIN_LAYER_LIMIT][4];
    for (uint32_t i = 0; i < mirror->layers.count; i++) {
        memcpy(tints[i], mirror->layers.items[i].color, sizeof tints[i]);
        make_mapping(shading, mirror->layers.items[i].image_size, mappings[i]);
    }
    gl->Uniform3fv(locate(shading, "image_tints"), (GLsizei)mirror->layers.count, tints[0]);
    gl->Uniform4fv(locate(shading, "image_mappings"), (GLsizei)mirror->layers.count, mappings[0]);
}

// Squared, since the shader takes the root of their sum.
static void set_light(const shading *shading, const char *name, const float color[4], float strength)
{
    float scale = strength * color[3];
    shading->device->gl.Uniform3f(locate(shading, name), color[0] * color[0] * scale, color[1] * color[1] * scale,
                                  color[2] * color[2] * scale);
}

static void set_atmosphere(const shading *shading, const float background[4])
{
    const GladGLContext *gl = &shading->device->gl;
    const tsz_terrain_desc *desc = &shading->mirror->desc;
    const terrain_view *view = shading->view;
    const float *sun = desc->sun_direction;
    float length = hypotf(hypotf(sun[0], sun[1]), sun[2]);
    float within;
    terrain_sun_sector(desc, &within);
    gl->Uniform3f(locate(shading, "sun_direction"), sun[0] / length, sun[1] / length, sun[2] / length);
    gl->Uniform1f(locate(shading, "horizon_blend"), within);
    gl->Uniform1f(locate(shading, "shadow_strength"), desc->shadows);
    set_light(shading, "sun_light", desc->sun_color, SUN_STRENGTH);
    set_light(shading, "sky_light", desc->sky_color, SKY_STRENGTH);

    float fog[4];
    terrain_fog_color(desc, background, fog);
    float steepness = desc->fog_start < 1 ? 1 / (1 - desc->fog_start) : 0;
    gl->Uniform3f(locate(shading, "haze_color"), desc->sky_color[0], desc->sky_color[1], desc->sky_color[2]);
    gl->Uniform1f(locate(shading, "haze_strength"), desc->haze);
    gl->Uniform4fv(locate(shading, "fog_color"), 1, fog);
    gl->Uniform1f(locate(shading, "fog_start"), desc->fog_start);
    gl->Uniform1f(locate(shading, "fog_steepness"), steepness);
    gl->Uniform2f(locate(shading, "fog_center"), (float)(view->center[0] - view->anchor[0]),
                  (float)(view->center[1] - view->anchor[2]));
    gl->Uniform1f(locate(shading, "per_view_distance"), (float)(1 / desc->view_distance));
}

static void bind(const shading *shading, const char *name, uint32_t unit, const gl_texture *texture, uint32_t sampler)
{
    gl_texture_bind(shading->device, unit, texture, sampler);
    shading->device->gl.Uniform1i(locate(shading, name), (GLint)unit);
}

tsz_status terrain_use_program(render_context *context, const terrain_mirror *mirror, const gl_texture *grain,
                               const frame *frame, const terrain_view *view, terrain_program kind)
{
    static const char *const image_names[TSZ_TERRAIN_LAYER_LIMIT] = {"image_0", "image_1", "image_2", "image_3",
                                                                     "image_4", "image_5", "image_6", "image_7"};
    enum { DEPTH_ONLY, FINE_GRAIN, LINEAR_TARGET, OVERLAY, IMAGE_MASK, IMAGE_FLAGS, CONSTANT_COUNT };
    bool depth_only = kind == PROGRAM_DEPTH;
    int32_t constants[CONSTANT_COUNT] = {depth_only, kind == PROGRAM_CLOSE, frame->linear,
                                         (int32_t)mirror->desc.overlay};
    for (uint32_t i = 0; i < mirror->layers.count && !depth_only; i++) {
        tsz_image image = mirror->layers.items[i].image;
        int32_t flags = 0;
        if (image) {
            TRY(image_cache_bind(context->images, image, i, SAMPLER_MIPMAPS + SAMPLER_REPEAT, &flags));
        }
        constants[IMAGE_MASK] |= (image != 0) << i;
        constants[IMAGE_FLAGS] |= (flags & (TSZ_TEXTURE_PREMULTIPLIED | TSZ_TEXTURE_LINEAR)) << 2 * i;
    }
    shading shading = {.device = context->device, .mirror = mirror, .view = view};
    TRY(gl_program_use(context->device, &terrain_shader, constants, depth_only ? 1 : CONSTANT_COUNT, &shading.program));

    bind(&shading, "heights", HEIGHTS_UNIT, &mirror->atlas.heights, SAMPLER_NEAREST);
    bind(&shading, "surfaces", SURFACES_UNIT, &mirror->atlas.surfaces, SAMPLER_LINEAR);
    bind(&shading, "lights", LIGHTS_UNIT, &mirror->atlas.lights, SAMPLER_LINEAR);
    bind(&shading, "palette", PALETTE_UNIT, &mirror->palette, SAMPLER_LINEAR);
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
        set_atmosphere(&shading, context->background);
    }
    return TSZ_OK;
}
