// Turns a terrain's description and layers into the uniforms of its shader.
#include <cglm/vec3.h>
#include <math.h>
#include <string.h>

#include "base/matrix.h"
#include "render/shading.h"
#include "terrain/draw/shading.h"

extern const shader_source terrain_shader;
extern const shader_source terrain_cached_shader;

// However long the wavelength is, the grain goes on to a repeat of at most this many units, for the ground underfoot.
#define FINEST_GRAIN_REPEAT 1.0
enum { FEWEST_GRAIN_SCALES = 3 };

// How much of its sinking a point has done is linear in its distance from the player, for each end of the tier.
static void set_handovers(const shading *shading)
{
    const tier_ring *ring = &shading->tier->ring;
    const double *sinks = shading->view->sinks;
    double inner = sinks[0] > 0 ? shading->cell_size / (TIER_BAND * ring->inner.distance) : 0;
    double outer = sinks[1] > 0 ? shading->cell_size / (TIER_BAND * ring->outer.distance) : 0;
    shading->gl->Uniform2f(locate(shading, "sink_rates"), (float)-inner, (float)outer);
    shading->gl->Uniform2f(locate(shading, "sink_starts"), (float)(1 / TIER_BAND), (float)(-1 / TIER_BAND));
    shading->gl->Uniform2f(locate(shading, "sink_depths"), (float)sinks[0], (float)sinks[1]);
}

static void set_geometry(const shading *shading)
{
    const GladGLContext *gl = &shading->device->gl;
    const terrain_mirror *mirror = shading->mirror;
    const chunk_atlas *atlas = &shading->tier->atlas;
    float matrix[16];
    matrix_to_floats(shading->view->anchor_to_clip, matrix);
    gl->UniformMatrix4fv(locate(shading, "anchor_to_clip"), 1, GL_FALSE, matrix);
    gl->Uniform1i(locate(shading, "resolution"), (GLint)atlas->layout.resolution);
    gl->Uniform1i(locate(shading, "patch_cells"), (GLint)lod_patch_grid(atlas->layout.resolution).cells);
    gl->Uniform1f(locate(shading, "cell_size"), (float)shading->cell_size);
    const terrain_view *view = shading->view;
    gl->Uniform2f(locate(shading, "center"), (float)((view->center[0] - view->anchor[0]) / shading->cell_size),
                  (float)((view->center[1] - view->anchor[2]) / shading->cell_size));
    gl->Uniform1f(locate(shading, "chunks_per_cell"), 1.0f / (float)atlas->layout.resolution);
    float surface_steps = FILTER_STEPS * (float)atlas->layout.resolution;
    gl->Uniform1f(locate(shading, "surface_cell_steps"), surface_steps / (float)atlas->layout.resolution);
    gl->Uniform1f(locate(shading, "surface_chunk_steps"), surface_steps);
    gl->Uniform1f(locate(shading, "surface_step_size"), 1 / (FILTER_STEPS * (float)atlas->surfaces.width));
    gl->Uniform1f(locate(shading, "per_view_distance"), (float)(shading->cell_size / mirror->desc.view_distance));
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
    return !desc->overlay && !shading_has_shader(context);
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
        SKY,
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
        [SKY] = shows && mirror->desc.sky,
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
    const shader_source *source = batch_is_cached(batch) ? &terrain_cached_shader : &terrain_shader;
    TRY(gl_program_use(context->device, source, constants, CONSTANT_COUNT, program));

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
    if (batch_is_cached(batch)) {
        bind_texture(shading, "pages", PAGES_UNIT, &state->pages.pools[size].texture,
                     size > 0 ? SAMPLER_MIPMAPS : SAMPLER_LINEAR);
    }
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
    const terrain_mirror *mirror = draw->mirror;
    shading shading = start_shading(draw, program);
    set_pages(&shading, draw->state, batch);
    bind_texture(&shading, "heights", HEIGHTS_UNIT, &draw->tier->atlas.heights, SAMPLER_NEAREST);
    bind_texture(&shading, "surfaces", SURFACES_UNIT, &draw->tier->atlas.surfaces, SAMPLER_LINEAR);
    bind_texture(&shading, "palette", PALETTE_UNIT, &mirror->palette, SAMPLER_LINEAR);
    bind_texture(&shading, "grain", GRAIN_UNIT, &draw->state->grain, SAMPLER_MIPMAPS + SAMPLER_REPEAT);
    set_geometry(&shading);
    set_handovers(&shading);
    set_player_position(&shading, draw->frame);
    set_grain(&shading);
    set_layers(&shading);
    terrain_set_lighting(draw, program);
}
