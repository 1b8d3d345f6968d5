// Turns a terrain's description and layers into the uniforms of its shader.
#include <math.h>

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
    const height_field *field = &shading->mirror->field;
    const vertex_box ground = height_field_ground(field);
    float edges[2][2];
    for (size_t axis = 0; axis < 2; axis++) {
        const double cells[2] = {(double)ground.first[axis], (double)ground.last[axis] + 1};
        for (int end = 0; end < 2; end++) {
            double from_anchor = cells[end] * field->chunk_size / field->resolution - shading->view->anchor[2 * axis];
            edges[end][axis] = (float)(from_anchor / shading->cell_size);
        }
    }
    shading->gl->Uniform2fv(locate(shading, "ground_edges"), 2, edges[0]);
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

float map_texture(const shading *shading, double repeat, double period, float offset[3])
{
    const double center[3] = {shading->view->center[0], 0, shading->view->center[1]};
    for (int axis = 0; axis < 3; axis++) {
        double repeats = center[axis] / repeat;
        offset[axis] = (float)(repeats - period * floor(repeats / period));
    }
    return (float)(shading->cell_size / repeat);
}

double terrain_grain_repeat(const tsz_terrain_desc *desc, uint32_t scale)
{
    return COARSE_GRAIN_REPEAT * desc->wavelength / pow(GRAIN_SCALE_RATIO, scale);
}

static void set_grain(const shading *shading)
{
    const GladGLContext *gl = &shading->device->gl;
    const tsz_terrain_desc *desc = &shading->mirror->desc;
    float offsets[GRAIN_SCALE_LIMIT][3];
    float scales[GRAIN_SCALE_LIMIT];
    uint32_t count = 0;
    for (double repeat = INFINITY;
         count < GRAIN_SCALE_LIMIT && (count < FEWEST_GRAIN_SCALES || repeat > FINEST_GRAIN_REPEAT); count++) {
        repeat = terrain_grain_repeat(desc, count);
        scales[count] = map_texture(shading, repeat, 1, offsets[count]);
    }
    gl->Uniform3fv(locate(shading, "grain_offsets"), (GLsizei)count, offsets[0]);
    gl->Uniform1fv(locate(shading, "grain_scales"), (GLsizei)count, scales);
    gl->Uniform1i(locate(shading, "grain_scale_count"), (GLint)count);
    gl->Uniform1f(locate(shading, "grain_fade"),
                  (float)(terrain_grain_repeat(desc, 1) / (shading->view->grain_ends[0] * shading->cell_size)));
}

bool terrain_hash_material(const render_context *context, const terrain_mirror *mirror, uint64_t *hash)
{
    const tsz_terrain_desc *desc = &mirror->desc;
    const double numbers[] = {desc->shadows,    desc->patchiness,
                              mirror->extent,   desc->climate_wavelength,
                              desc->anisotropy, desc->sea ? desc->sea_level : INFINITY};
    *hash = hash_bytes(0, numbers, sizeof numbers);
    *hash = hash_bytes(*hash, desc->sun_direction, sizeof desc->sun_direction);
    *hash = hash_bytes(*hash, desc->sun_color, sizeof desc->sun_color);
    *hash = hash_bytes(*hash, desc->sky_color, sizeof desc->sky_color);
    *hash = hash_bytes(*hash, mirror->layers.items, mirror->layers.count * sizeof *mirror->layers.items);
    *hash = hash_bytes(*hash, mirror->layer_layout.slices, sizeof mirror->layer_layout.slices);
    return !desc->overlay && !mirror->layer_layout.has_host_images && !shading_has_shader(context);
}

tsz_status terrain_use_program(render_context *context, const terrain_mirror *mirror, const frame *frame,
                               terrain_batch batch, gl_program **program)
{
    bool paints = (!batch_is_depth(batch) || shading_has_shader(context)) && !batch_is_cached(batch);
    bool shows = batch > BATCH_HOLED_DEPTH;
    int32_t constants[VARIANT_COUNT] = {
        [VARIANT_DEPTH_ONLY] = batch_is_depth(batch),
        [VARIANT_BAKE] = batch < BATCH_DEPTH,
        [VARIANT_CACHED] = batch_is_cached(batch),
        [VARIANT_LINEAR_TARGET] = shows && frame->linear,
        [VARIANT_FINE_GRAINS] =
            batch == BATCH_UNDERFOOT || batch == BATCH_HOLED ? 2 : batch == BATCH_NEAR || batch == BATCH_NEAR_GENTLE,
        [VARIANT_GENTLE] = batch == BATCH_NEAR_GENTLE || batch == BATCH_FAR_GENTLE,
        [VARIANT_OVERLAY] = shows && paints && mirror->desc.overlay,
        [VARIANT_SKY] = shows && mirror->desc.sky,
        [VARIANT_LAYER_FEATURES] = batch_has_holes(batch) ? FEATURE_HOLES : 0,
        [VARIANT_SHADE_MAP] = shows && scatter_casts_shadows(&mirror->scatter),
    };
    if (paints) {
        constants[VARIANT_OWN_IMAGES] = (int32_t)mirror->layer_layout.own_images;
        constants[VARIANT_LAYER_FEATURES] |= mirror->layer_features;
        TRY(terrain_bind_own_images(context->images, mirror, &constants[VARIANT_IMAGE_FLAGS]));
    }
    const shader_source *source = batch_is_cached(batch) ? &terrain_cached_shader : &terrain_shader;
    return gl_program_use(context->device, source, constants, VARIANT_COUNT, program);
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

void terrain_set_tile(const terrain_draw *draw, gl_program *program)
{
    const shading shading = start_shading(draw, program);
    bind_texture(&shading, "heights", HEIGHTS_UNIT, &shading.tier->atlas.heights, SAMPLER_NEAREST);
    bind_texture(&shading, "surfaces", SURFACES_UNIT, &shading.tier->atlas.surfaces, SAMPLER_LINEAR);
    set_geometry(&shading);
    set_handovers(&shading);
    set_player_position(&shading, draw->frame);
}

void terrain_set_uniforms(const terrain_draw *draw, terrain_batch batch, gl_program *program)
{
    const shading shading = start_shading(draw, program);
    set_pages(&shading, draw->state, batch);
    bind_texture(&shading, "grain", GRAIN_UNIT, &draw->state->grain, SAMPLER_MIPMAPS + SAMPLER_REPEAT);
    terrain_set_tile(draw, program);
    set_grain(&shading);
    terrain_set_layers(&shading);
    terrain_set_scatter_shade(draw, program);
    terrain_set_lighting(draw, program);
}
