#include "shape/draw/merge.h"

#include "base/box.h"
#include "base/matrix.h"

extern const shader_source shape_merge_shader;

// For the rim's antialiasing, in pixels.
#define RECTANGLE_MARGIN 3.0
// A rectangle that covers more of the texture is not worth a draw call to clear.
#define LARGE_SHARE 0.25

// The texture grows in steps, so that dragging a window's border does not replace it in each frame.
enum { TEXTURE_STEP = 128 };

bool merger_is_possible(const gl_device *device, const frame *frame)
{
    return frame->view.viewport[2] <= device->max_texture_size && frame->view.viewport[3] <= device->max_texture_size;
}

static void find_rectangle(const frame *frame, const bounds *box, float rectangle[4])
{
    xy_box seen = xy_box_empty();
    for (int corner = 0; corner < 8; corner++) {
        double point[4] = {0, 0, 0, 1};
        bounds_corner(box, corner, point);
        for (int axis = 0; axis < 3; axis++) {
            point[axis] -= frame->view.origin[axis];
        }
        double clip[4];
        matrix_apply(frame->relative_to_clip, point, clip);
        seen = clip[3] > 0 ? xy_box_add(seen, (xy){clip[0] / clip[3], clip[1] / clip[3]})
                           : xy_box_unite(seen, (xy_box){{-1, -1}, {1, 1}});
    }
    const double sides[4] = {seen.low.x, seen.low.y, seen.high.x, seen.high.y};
    for (int i = 0; i < 4; i++) {
        // On whole pixels, so that a multisampled target reads no texel that was not cleared.
        double half = frame->view.viewport[2 + i % 2] / 2.0;
        double pixel = round((sides[i] + 1) * half + (i < 2 ? -RECTANGLE_MARGIN : RECTANGLE_MARGIN));
        rectangle[i] = (float)fmax(-1, fmin(pixel / half - 1, 1));
    }
}

static tsz_status merge_program(gl_device *device, const frame *frame, bool clear, gl_program **program)
{
    const int32_t constants[] = {frame->linear && !clear, clear};
    return gl_program_use(device, &shape_merge_shader, constants, COUNT_OF(constants), program);
}

tsz_status merger_warm_up(gl_device *device, const frame *frame)
{
    gl_program *program;
    TRY(merge_program(device, frame, true, &program));
    return merge_program(device, frame, false, &program);
}

static tsz_status draw_rectangle(gl_device *device, layer_merger *merger, const frame *frame, bool clear,
                                 const float depth[3])
{
    const GladGLContext *gl = &device->gl;
    gl_program *program;
    TRY(merge_program(device, frame, clear, &program));
    gl->Uniform2fv(gl_uniform(device, program, "u_low_corner"), 1, merger->rectangle);
    gl->Uniform2fv(gl_uniform(device, program, "u_high_corner"), 1, merger->rectangle + 2);
    gl->Uniform3fv(gl_uniform(device, program, "u_depth"), 1, depth);
    gl->Uniform2iv(gl_uniform(device, program, "u_viewport_corner"), 1, device->viewport);
    gl->Uniform1i(gl_uniform(device, program, "u_merged"), 0);
    gl_buffer_bind(device, &merger->corners);
    gl_set_attributes(device, 1);
    gl->VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, gl_offset(0));
    gl_draw_arrays(device, GL_TRIANGLE_STRIP, 0, 4, 1);
    return TSZ_OK;
}

static int32_t grown_side(const gl_device *device, int32_t side, int32_t needed)
{
    int32_t stepped = (needed + TEXTURE_STEP - 1) / TEXTURE_STEP * TEXTURE_STEP;
    return needed <= side ? side : stepped < device->max_texture_size ? stepped : device->max_texture_size;
}

static tsz_status prepare(gl_device *device, layer_merger *merger, const GLint viewport[4])
{
    static const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    if (!merger->corners.bytes) {
        TRY(gl_buffer_allocate(device, &merger->corners, GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW));
    }
    gl_texture *texture = &merger->texture;
    int32_t width = grown_side(device, texture->width, viewport[2]);
    int32_t height = grown_side(device, texture->height, viewport[3]);
    if (width != texture->width || height != texture->height) {
        TRY(gl_texture_allocate(device, texture, FORMAT_RGBA8, width, height, 0, 1));
    }
    return TSZ_OK;
}

// Within the range of both depth conventions.
static const float middle_depth[3] = {0, 0, 0.5F};

tsz_status merger_begin(render_context *context, layer_merger *merger, const frame *frame, const bounds *box)
{
    gl_device *device = context->device;
    const GLint viewport[4] = {0, 0, frame->view.viewport[2], frame->view.viewport[3]};
    TRY(prepare(device, merger, viewport));
    find_rectangle(frame, box, merger->rectangle);
    // The texture may not stay bound where a shader could read it while it is drawn into.
    int32_t flags;
    TRY(image_cache_bind(context->images, 0, 0, SAMPLER_NEAREST, &flags));
    gl_target_push_own(device, &merger->saved_target, merger->texture.name, viewport);
    gl_set_depth(device, false, false);
    const float *sides = merger->rectangle;
    tsz_status status = TSZ_OK;
    double area = (sides[2] - sides[0]) * (sides[3] - sides[1]) / 4.0 * viewport[2] * viewport[3];
    if (area > LARGE_SHARE * merger->texture.width * merger->texture.height) {
        device->gl.ClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    } else {
        gl_set_blend(device, BLEND_NONE);
        status = draw_rectangle(device, merger, frame, true, middle_depth);
    }
    gl_set_blend(device, BLEND_MAXIMUM);
    if (status != TSZ_OK) {
        merger_end(device, merger);
    }
    return status;
}

void merger_end(gl_device *device, layer_merger *merger)
{
    gl_target_pop(device, &merger->saved_target);
    gl_set_blend(device, BLEND_OVER);
}

// A plane stays a plane under projection, so its depth is linear across the screen. False if it is seen edge on.
static bool find_depth(const frame *frame, const transform *plane, float depth[3])
{
    double to_clip[16];
    double from_clip[16];
    frame_item_to_clip(frame, plane, NULL, to_clip);
    if (!matrix_invert(to_clip, from_clip) || from_clip[10] == 0) {
        return false;
    }
    // The third row gives the height above the plane, which is 0.
    depth[0] = (float)(-from_clip[2] / from_clip[10]);
    depth[1] = (float)(-from_clip[6] / from_clip[10]);
    depth[2] = (float)(-from_clip[14] / from_clip[10]);
    return true;
}

tsz_status merger_draw(gl_device *device, layer_merger *merger, const frame *frame, const transform *plane)
{
    float depth[3];
    bool tested = plane && find_depth(frame, plane, depth);
    gl_set_depth(device, tested, false);
    gl_texture_bind(device, 0, &merger->texture, SAMPLER_NEAREST);
    return draw_rectangle(device, merger, frame, false, tested ? depth : middle_depth);
}

void merger_free(gl_device *device, layer_merger *merger)
{
    gl_texture_delete(device, &merger->texture);
    gl_buffer_delete(device, &merger->corners);
}
