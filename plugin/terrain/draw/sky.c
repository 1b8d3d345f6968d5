// The terrain's sky. It is drawn after the land and on the far plane, so only where nothing has written a depth.
#include <math.h>

#include "terrain/draw/shading.h"
#include "terrain/model/weather.h"

extern const shader_source terrain_sky_shader;

// In repeats a second: of the clouds' shapes along u and v, and then of their detail, which so reshapes them.
static const double cloud_speeds[4] = {0.0011, 0.0004, 0.0012, 0.0052};

tsz_status terrain_set_weather(const terrain_draw *draw, gl_program *program)
{
    const shading shading = start_shading(draw, program);
    gl_texture *weather = &draw->state->weather;
    if (!weather->name) {
        TRY(terrain_upload_noise(shading.device, weather, WEATHER_SIDE, WEATHER_LEVELS, terrain_make_weather));
    }
    gl_set_anisotropy(shading.device, (float)shading.desc->anisotropy);
    bind_texture(&shading, "weather", WEATHER_UNIT, weather, SAMPLER_ANISOTROPIC + SAMPLER_REPEAT);
    float drift[4];
    for (uint32_t i = 0; i < COUNT_OF(drift); i++) {
        double start = noise_fraction(noise_hash(shading.desc->seed, i));
        drift[i] = (float)fmod(start + cloud_speeds[i] * draw->frame->view.time, 1);
    }
    shading.gl->Uniform4fv(locate(&shading, "cloud_drift"), 1, drift);
    shading.gl->Uniform1f(locate(&shading, "cloud_cover"), shading.desc->clouds);
    return TSZ_OK;
}

tsz_status terrain_use_sky_program(render_context *context, const frame *frame, gl_program **program)
{
    return gl_program_use(context->device, &terrain_sky_shader, (const int32_t[]){frame->linear}, 1, program);
}

tsz_status terrain_draw_sky(const terrain_draw *draw)
{
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    gl_device *device = draw->context->device;
    gl_buffer *triangle = &draw->state->sky_triangle;
    if (!triangle->name) {
        TRY(gl_buffer_allocate(device, triangle, GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW));
    }
    gl_program *program;
    TRY(terrain_use_sky_program(draw->context, draw->frame, &program));
    TRY(terrain_set_weather(draw, program));
    terrain_set_lighting(draw, program);
    uint32_t flags = draw->frame->view.flags;
    float least_depth = flags & TSZ_VIEW_DEPTH_ZERO_TO_ONE ? 0 : -1;
    device->gl.Uniform1f(gl_uniform(device, program, "far_depth"), flags & TSZ_VIEW_REVERSED_Z ? least_depth : 1);
    device->gl.Uniform1f(gl_uniform(device, program, "view_distance"), (float)draw->mirror->desc.view_distance);

    gl_set_depth(device, true, false);
    gl_set_culling(device, false);
    gl_set_blend(device, BLEND_NONE);
    gl_set_attributes(device, 1);
    gl_buffer_bind(device, triangle);
    device->gl.VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    gl_draw_arrays(device, GL_TRIANGLES, 0, 3, 1);
    return TSZ_OK;
}
