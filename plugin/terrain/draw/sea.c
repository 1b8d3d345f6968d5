// The sea: a flat square over each chunk in view that reaches below it, drawn after the land.
#include <math.h>

#include "terrain/draw/shading.h"

extern const shader_source terrain_sea_shader;

// Each reads the weather's texture once. A repeat is in wave sizes, a direction in radians, and a speed in repeats a
// second at a wave size of 1. Longer waves are faster by the root of their length, as on deep water.
static const struct wave_scale {
    double repeat;
    double direction;
    double speed;
} wave_scales[] = {{37, 0.2, 0.012}, {4, 0.75, 0.05}, {0.93, -0.5, 0.11}, {0.27, 1.9, 0.2}};

// Four steps of a 24-bit depth buffer, so that far shallows do not fight with their bed. Reversed depths need none.
#define DEPTH_BIAS (-8.0f / (1 << 24))
#define SURF_DEPTH 0.12 // in wave sizes
#define SURF_RATE 0.4   // in bands a second, at a wave size of 1

tsz_status terrain_use_sea_program(render_context *context, const terrain_mirror *mirror, const frame *frame,
                                   gl_program **program)
{
    const int32_t constants[VARIANT_COUNT] = {
        [VARIANT_LINEAR_TARGET] = frame->linear,
        [VARIANT_SKY] = (int32_t)mirror->desc.sky,
        [VARIANT_LAYER_FEATURES] = terrain_has_holes(mirror) ? FEATURE_HOLES : 0,
    };
    return gl_program_use(context->device, &terrain_sea_shader, constants, VARIANT_COUNT, program);
}

static void set_waves(const shading *shading, double time)
{
    const tsz_terrain_desc *desc = shading->desc;
    const double *center = shading->view->center;
    // Still water has a shore too.
    double size = desc->wave_size > 0 ? fmax(desc->wave_size, 1e-3) : desc->sea_clarity;
    time /= sqrt(size);
    float mappings[COUNT_OF(wave_scales)][4];
    for (size_t i = 0; i < COUNT_OF(wave_scales); i++) {
        double x = cos(wave_scales[i].direction) / (wave_scales[i].repeat * size);
        double z = sin(wave_scales[i].direction) / (wave_scales[i].repeat * size);
        mappings[i][0] = (float)(x * shading->cell_size);
        mappings[i][1] = (float)(z * shading->cell_size);
        mappings[i][2] = (float)fmod(x * center[0] + z * center[1] - wave_scales[i].speed * time, 1);
        mappings[i][3] = (float)fmod(x * center[1] - z * center[0], 1);
    }
    const GladGLContext *gl = shading->gl;
    gl->Uniform4fv(locate(shading, "wave_mappings"), COUNT_OF(wave_scales), mappings[0]);
    gl->Uniform1f(locate(shading, "wave_strength"), desc->wave_size > 0);
    gl->Uniform1f(locate(shading, "surf_depth"), (float)(SURF_DEPTH * size));
    gl->Uniform1f(locate(shading, "surf_phase"), (float)fmod(SURF_RATE * time, 1));
}

static tsz_status list_squares(const terrain_draw *draw, const double ring[2])
{
    chunk_atlas *atlas = &draw->tier->atlas;
    const terrain_view *view = &draw->view;
    const double size = atlas->layout.size;
    const double level = draw->mirror->desc.sea_level;
    terrain_state *state = draw->state;
    state->sea_squares.count = 0;
    for (uint32_t i = 0; i < atlas->slots.count; i++) {
        const atlas_slot *slot = &atlas->slots.items[i];
        if (!slot->chunk || slot->lowest >= level) {
            continue;
        }
        double x = (double)(slot->key.x - view->anchor_key.x);
        double z = (double)(slot->key.z - view->anchor_key.z);
        bounds square = {{x * size, level, z * size}, {(x + 1) * size, level, (z + 1) * size}};
        double distance = hypot(view->anchor[0] + (x + 0.5) * size - view->center[0],
                                view->anchor[2] + (z + 0.5) * size - view->center[1]);
        if (distance + size < ring[0] || distance - size > ring[1] || !frustum_meets_box(&view->frustum, &square, 0)) {
            continue;
        }
        if (view->has_shadows) {
            atlas_update_horizons(draw->context->device, atlas, i, view->sun_direction);
        }
        uint32_t at[3];
        atlas_locate(atlas, i, at);
        double cells = atlas->layout.resolution;
        TRY(ARRAY_PUSH(
            draw->context->owner, &state->sea_squares,
            ((sea_square){{(float)(x * cells), (float)(z * cells)}, {(float)at[0], (float)at[1], (float)at[2]}})));
    }
    return TSZ_OK;
}

// One buffer holds the square's corners, and then the instances.
static tsz_status bind_squares(gl_device *device, terrain_state *state)
{
    static const float corners[] = {0, 0, 0, 1, 1, 0, 1, 1};
    TRY(gl_buffer_allocate(device, &state->sea_buffer, GL_ARRAY_BUFFER,
                           sizeof corners + state->sea_squares.capacity * sizeof(sea_square), NULL, GL_STREAM_DRAW));
    gl_buffer_write(device, &state->sea_buffer, 0, sizeof corners, corners);
    gl_buffer_write(device, &state->sea_buffer, sizeof corners, state->sea_squares.count * sizeof(sea_square),
                    state->sea_squares.items);
    gl_set_attributes(device, 7);
    device->gl.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    device->gl.VertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(sea_square), gl_offset(sizeof corners));
    device->gl.VertexAttribPointer(2, 3, GL_FLOAT, GL_FALSE, sizeof(sea_square),
                                   gl_offset(sizeof corners + offsetof(sea_square, slot)));
    device->gl.VertexAttribDivisor(1, 1);
    device->gl.VertexAttribDivisor(2, 1);
    return TSZ_OK;
}

static tsz_status draw_tier(const terrain_draw *draw)
{
    gl_device *device = draw->context->device;
    // Tiers overlap, but the sea is translucent, so each has it only up to where the next takes over.
    const tier_ring *own = &draw->tier->ring;
    const double ring[2] = {own->inner.distance, own->outer.distance > 0 ? own->outer.distance : own->farthest};
    TRY(list_squares(draw, ring));
    if (draw->state->sea_squares.count == 0) {
        return TSZ_OK;
    }
    gl_program *program;
    TRY(bind_squares(device, draw->state));
    TRY(terrain_use_sea_program(draw->context, draw->mirror, draw->frame, &program));
    TRY(terrain_set_weather(draw, program));
    terrain_set_tile(draw, program);
    terrain_set_lighting(draw, program);
    const shading shading = start_shading(draw, program);
    const GladGLContext *gl = shading.gl;
    terrain_set_ground_maps(&shading);
    set_waves(&shading, draw->frame->view.time);
    gl->Uniform1f(locate(&shading, "sea_level"), shading.desc->sea_level);
    gl->Uniform1f(locate(&shading, "depth_bias"), draw->frame->view.flags & TSZ_VIEW_REVERSED_Z ? 0 : DEPTH_BIAS);
    gl->Uniform4fv(locate(&shading, "sea_color"), 1, shading.desc->sea_color);
    gl->Uniform1f(locate(&shading, "sea_clarity"), shading.desc->sea_clarity);
    gl->Uniform2f(locate(&shading, "sea_ring"), (float)(ring[0] / shading.cell_size),
                  (float)(ring[1] / shading.cell_size));

    gl_set_depth(device, true, true);
    gl_set_culling(device, true);
    gl_set_blend(device, BLEND_OVER);
    gl_draw_arrays(device, GL_TRIANGLE_STRIP, 0, 4, (GLsizei)draw->state->sea_squares.count);
    return TSZ_OK;
}

tsz_status terrain_draw_sea(const terrain_draw *draw)
{
    terrain_draw each = *draw;
    for (each.tier = draw->mirror->tiers; each.tier < draw->mirror->tiers + TIER_LIMIT; each.tier++) {
        if (tier_has_land(each.tier)) {
            each.view = each.tier->selected_view;
            TRY(draw_tier(&each));
        }
    }
    return TSZ_OK;
}
