// Turns a terrain's description and layers into the uniforms of its shader.
#include <cglm/vec3.h>
#include <math.h>
#include <string.h>

#include "base/matrix.h"
#include "render/shading.h"
#include "terrain/draw/mirror.h"
#include "terrain/model/horizon.h"

extern const shader_source terrain_shader;

// The layers' images take the units before these.
enum { HEIGHTS_UNIT = TSZ_TERRAIN_LAYER_LIMIT, SURFACES_UNIT, HORIZONS_UNIT, PALETTE_UNIT, GRAIN_UNIT, PAGES_UNIT };
_Static_assert((int)PAGES_UNIT < (int)GUARD_TEXTURE_UNITS, "the guard must cover the terrain's texture units");

// Together they show level ground under a middling sun in about its own colour.
#define SUN_STRENGTH 1.55f
#define SKY_STRENGTH 0.62f
// However long the wavelength is, the grain goes on to a repeat of at most this many units, for the ground underfoot.
#define FINEST_GRAIN_REPEAT 1.0
enum { FEWEST_GRAIN_SCALES = 3 };
// In a target that ends at 1, colours brighter than this are eased toward 1, so that sunlit snow keeps its shape.
#define HIGHLIGHT_KNEE 0.6f
#define NO_HIGHLIGHT_KNEE 1e4f
// The steps between two texels in which the shader, like a GPU's filter, reads the atlases.
#define FILTER_STEPS 256

typedef struct shading {
    gl_device *device;
    gl_program *program;
    const terrain_mirror *mirror;
    const terrain_view *view;
    double cell_size;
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
    gl->Uniform1f(locate(shading, "cell_size"), (float)shading->cell_size);
    const terrain_view *view = shading->view;
    gl->Uniform2f(locate(shading, "center"), (float)((view->center[0] - view->anchor[0]) / shading->cell_size),
                  (float)((view->center[1] - view->anchor[2]) / shading->cell_size));
    gl->Uniform1f(locate(shading, "chunks_per_cell"), 1.0f / (float)mirror->desc.resolution);
    const chunk_atlas *atlas = &mirror->atlas;
    float surface_steps = FILTER_STEPS * (float)atlas->field.resolution;
    gl->Uniform1f(locate(shading, "surface_cell_steps"), surface_steps / (float)mirror->desc.resolution);
    gl->Uniform1f(locate(shading, "surface_chunk_steps"), surface_steps);
    gl->Uniform1f(locate(shading, "surface_step_size"), 1 / (FILTER_STEPS * (float)atlas->surfaces.width));
    float horizon_steps = FILTER_STEPS * (float)atlas->field.horizon_resolution;
    gl->Uniform1f(locate(shading, "horizon_cell_steps"), horizon_steps / (float)mirror->desc.resolution);
    gl->Uniform1f(locate(shading, "horizon_chunk_steps"), horizon_steps);
    gl->Uniform1f(locate(shading, "horizon_step_size"), 1 / (FILTER_STEPS * (float)atlas->horizons.width));
}

// Where the player stands within a repeating texture is worked out in doubles, so the texture is as sharp far out.
static void map_texture(const shading *shading, double repeat, float offset[3], float *scale)
{
    const double center[3] = {shading->view->center[0], 0, shading->view->center[1]};
    for (int axis = 0; axis < 3; axis++) {
        double repeats = center[axis] / repeat;
        offset[axis] = (float)(repeats - floor(repeats));
    }
    *scale = (float)(shading->cell_size / repeat);
}

double terrain_grain_repeat(const tsz_terrain_desc *desc, uint32_t scale)
{
    return COARSE_GRAIN_REPEAT * desc->wavelength / pow(GRAIN_SCALE_RATIO, scale);
}

static void set_grain(const shading *shading)
{
    const GladGLContext *gl = &shading->device->gl;
    const tsz_terrain_desc *desc = &shading->mirror->desc;
    vec3 offsets[GRAIN_SCALE_LIMIT];
    float scales[GRAIN_SCALE_LIMIT];
    uint32_t count = 0;
    for (double repeat = INFINITY;
         count < GRAIN_SCALE_LIMIT && (count < FEWEST_GRAIN_SCALES || repeat > FINEST_GRAIN_REPEAT); count++) {
        repeat = terrain_grain_repeat(desc, count);
        map_texture(shading, repeat, offsets[count], &scales[count]);
    }
    gl->Uniform3fv(locate(shading, "grain_offsets"), (GLsizei)count, offsets[0]);
    gl->Uniform1fv(locate(shading, "grain_scales"), (GLsizei)count, scales);
    gl->Uniform1i(locate(shading, "grain_scale_count"), (GLint)count);
    gl->Uniform1f(locate(shading, "grain_fade"),
                  (float)(terrain_grain_repeat(desc, 1) / (shading->view->grain_ends[0] * shading->cell_size)));
}

static void set_layers(const shading *shading)
{
    const GladGLContext *gl = &shading->device->gl;
    const terrain_mirror *mirror = shading->mirror;
    const palette_shape *shape = &mirror->palette_shape;
    double column = (shape->highest - shape->lowest) / (PALETTE_COLUMNS - 1);
    double width = column * PALETTE_COLUMNS;
    double patchiness = mirror->desc.patchiness;
    gl->Uniform1f(locate(shading, "palette_lowest"), (float)((shape->lowest - 0.5 * column) / shading->cell_size));
    gl->Uniform1f(locate(shading, "palette_per_height"), (float)(shading->cell_size / width));
    gl->Uniform2f(locate(shading, "variation_shift"),
                  (float)(patchiness * VARIATION_HEIGHT * mirror->desc.height / width),
                  (float)(patchiness * VARIATION_SLOPE / PALETTE_ROWS));

    vec3 tints[TSZ_TERRAIN_LAYER_LIMIT];
    vec3 offsets[TSZ_TERRAIN_LAYER_LIMIT];
    float scales[TSZ_TERRAIN_LAYER_LIMIT];
    for (uint32_t i = 0; i < mirror->layers.count; i++) {
        memcpy(tints[i], mirror->layers.items[i].color, sizeof tints[i]);
        map_texture(shading, mirror->layers.items[i].image_size, offsets[i], &scales[i]);
    }
    gl->Uniform3fv(locate(shading, "image_tints"), (GLsizei)mirror->layers.count, tints[0]);
    gl->Uniform3fv(locate(shading, "image_offsets"), (GLsizei)mirror->layers.count, offsets[0]);
    gl->Uniform1fv(locate(shading, "image_scales"), (GLsizei)mirror->layers.count, scales);
}

// Squared, since the shader takes the root of their sum.
static void set_light(const shading *shading, const char *name, const float color[4], float strength)
{
    vec3 light = {color[0], color[1], color[2]};
    glm_vec3_mul(light, light, light);
    glm_vec3_scale(light, strength * color[3], light);
    shading->device->gl.Uniform3fv(locate(shading, name), 1, light);
}

static void set_atmosphere(const shading *shading, const float background[4])
{
    const GladGLContext *gl = &shading->device->gl;
    const tsz_terrain_desc *desc = &shading->mirror->desc;
    const float *sun = desc->sun_direction;
    float length = hypotf(hypotf(sun[0], sun[1]), sun[2]);
    float within;
    terrain_sun_sector(desc, &within);
    gl->Uniform3f(locate(shading, "sun_direction"), sun[0] / length, sun[1] / length, sun[2] / length);
    gl->Uniform1f(locate(shading, "horizon_blend"), within);
    gl->Uniform1f(locate(shading, "shadow_sharpness"), SHADOW_SHARPNESS);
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
    gl->Uniform1f(locate(shading, "per_view_distance"), (float)(shading->cell_size / desc->view_distance));
}

static void bind(const shading *shading, const char *name, uint32_t unit, const gl_texture *texture, uint32_t sampler)
{
    gl_texture_bind(shading->device, unit, texture, sampler);
    shading->device->gl.Uniform1i(locate(shading, name), (GLint)unit);
}

bool terrain_hash_material(const render_context *context, const terrain_mirror *mirror, uint64_t *hash)
{
    const tsz_terrain_desc *desc = &mirror->desc;
    const double numbers[] = {desc->shadows, desc->patchiness, mirror->extent};
    *hash = hash_bytes(0, numbers, sizeof numbers);
    *hash = hash_bytes(*hash, desc->sun_direction, sizeof desc->sun_direction);
    *hash = hash_bytes(*hash, desc->sun_color, sizeof desc->sun_color);
    *hash = hash_bytes(*hash, desc->sky_color, sizeof desc->sky_color);
    *hash = hash_bytes(*hash, mirror->layers.items, mirror->layers.count * sizeof *mirror->layers.items);
    for (uint32_t i = 0; i < mirror->layers.count; i++) {
        uint64_t revision;
        if (!image_cache_revision(context->images, mirror->layers.items[i].image, &revision)) {
            return false;
        }
        *hash = hash_bytes(*hash, &revision, sizeof revision);
    }
    // For a patch of few cells, even the smallest page would be too fine to be shown small.
    return !desc->overlay && !shading_has_shader(context) &&
           2 * lod_patch_grid(desc->resolution).cells >= PATCH_CELL_LIMIT;
}

tsz_status terrain_use_program(render_context *context, const terrain_mirror *mirror, const frame *frame,
                               terrain_batch batch, gl_program **program)
{
    enum {
        DEPTH_ONLY,
        BAKE,
        CACHED,
        LINEAR_TARGET,
        FINE_GRAINS,
        GENTLE,
        OVERLAY,
        IMAGE_MASK,
        IMAGE_FLAGS,
        CONSTANT_COUNT
    };
    bool paints = (batch != BATCH_DEPTH || shading_has_shader(context)) && !batch_is_cached(batch);
    bool shows = batch > BATCH_DEPTH;
    int32_t constants[CONSTANT_COUNT] = {
        [DEPTH_ONLY] = batch == BATCH_DEPTH,
        [BAKE] = batch < BATCH_DEPTH,
        [CACHED] = batch_is_cached(batch),
        [LINEAR_TARGET] = shows && frame->linear,
        [FINE_GRAINS] = batch == BATCH_UNDERFOOT ? 2 : batch == BATCH_NEAR || batch == BATCH_NEAR_GENTLE,
        [GENTLE] = batch == BATCH_NEAR_GENTLE || batch == BATCH_FAR_GENTLE,
        [OVERLAY] = shows && paints && mirror->desc.overlay,
    };
    for (uint32_t i = 0; i < mirror->layers.count; i++) {
        tsz_image image = mirror->layers.items[i].image;
        int32_t flags = 0;
        if (image && paints) {
            TRY(image_cache_bind(context->images, image, i, SAMPLER_MIPMAPS + SAMPLER_REPEAT, &flags));
            constants[IMAGE_MASK] |= 1 << i;
        }
        constants[IMAGE_FLAGS] |= (flags & (TSZ_TEXTURE_PREMULTIPLIED | TSZ_TEXTURE_LINEAR)) << 2 * i;
    }
    TRY(gl_program_use(context->device, &terrain_shader, constants, CONSTANT_COUNT, program));

    // The sampler of a layer without an image is never read, but a driver may still keep it: it gets a valid texture.
    static const char *const image_names[TSZ_TERRAIN_LAYER_LIMIT] = {"image_0", "image_1", "image_2", "image_3",
                                                                     "image_4", "image_5", "image_6", "image_7"};
    for (uint32_t i = 0; i < TSZ_TERRAIN_LAYER_LIMIT; i++) {
        context->device->gl.Uniform1i(gl_uniform(context->device, *program, image_names[i]),
                                      constants[IMAGE_MASK] >> i & 1 ? (GLint)i : GRAIN_UNIT);
    }
    return TSZ_OK;
}

static void set_pages(const shading *shading, const terrain_state *state, terrain_batch batch)
{
    const GladGLContext *gl = &shading->device->gl;
    uint32_t size = batch < BATCH_DEPTH || batch_is_cached(batch) ? batch_page_size(batch) : 0;
    // WebGL refuses a draw while a sampler names the texture that is drawn into.
    bind(shading, "pages", PAGES_UNIT, batch_is_cached(batch) ? &state->pages.pools[size].texture : &state->grain,
         size > 0 ? SAMPLER_MIPMAPS : SAMPLER_LINEAR);
    gl->Uniform1i(locate(shading, "page_columns"), (GLint)page_cache_columns(size));
}

static void set_player_position(const shading *shading, const frame *frame)
{
    const double *center = shading->view->center;
    const double *placed = shading->mirror->transform.position;
    const double *origin = frame->view.origin;
    shading->device->gl.Uniform3f(locate(shading, "player_position"), (float)(placed[0] - origin[0] + center[0]),
                                  (float)(placed[1] - origin[1]), (float)(placed[2] - origin[2] + center[1]));
    shading->device->gl.Uniform2f(locate(shading, "center_in_terrain"), (float)center[0], (float)center[1]);
}

void terrain_set_uniforms(const terrain_draw *draw, terrain_batch batch, gl_program *program)
{
    const render_context *context = draw->context;
    const terrain_mirror *mirror = draw->mirror;
    shading shading = {context->device, program, mirror, &draw->view,
                       mirror->desc.chunk_size / mirror->desc.resolution};
    set_pages(&shading, draw->state, batch);
    bind(&shading, "heights", HEIGHTS_UNIT, &mirror->atlas.heights, SAMPLER_NEAREST);
    bind(&shading, "surfaces", SURFACES_UNIT, &mirror->atlas.surfaces, SAMPLER_LINEAR);
    bind(&shading, "horizons", HORIZONS_UNIT, &mirror->atlas.horizons, SAMPLER_LINEAR);
    bind(&shading, "palette", PALETTE_UNIT, &mirror->palette, SAMPLER_LINEAR);
    bind(&shading, "grain", GRAIN_UNIT, &draw->state->grain, SAMPLER_MIPMAPS + SAMPLER_REPEAT);
    set_geometry(&shading);
    set_player_position(&shading, draw->frame);
    set_grain(&shading);
    set_layers(&shading);
    set_atmosphere(&shading, context->background);
    context->device->gl.Uniform1f(locate(&shading, "highlight_knee"),
                                  context->float_target ? NO_HIGHLIGHT_KNEE : HIGHLIGHT_KNEE);
}
