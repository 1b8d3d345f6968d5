// A host that leaves every kind of GL state in a bad way gets the same picture, and its state back.
// The state is listed here afresh from the GL specification's tables, not taken from the guard's.
#include <string.h>

#include "base/owner.h"
#include "support/canvas.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42, UNITS = 20, SIZE = 96 };

static const GLenum switches[] = {
    GL_BLEND,
    GL_CULL_FACE,
    GL_DEPTH_TEST,
    GL_DITHER,
    GL_POLYGON_OFFSET_FILL,
    GL_RASTERIZER_DISCARD,
    GL_SAMPLE_COVERAGE,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE,
    GL_SAMPLE_MASK,
    GL_COLOR_LOGIC_OP,
    GL_POLYGON_SMOOTH,
    GL_PRIMITIVE_RESTART,
    GL_PRIMITIVE_RESTART_FIXED_INDEX,
    GL_DEPTH_CLAMP,
    GL_FRAMEBUFFER_SRGB,
    GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,
    GL_CLIP_DISTANCE7,
    GL_LINE_SMOOTH,
    GL_PROGRAM_POINT_SIZE,
    ALPHA_TEST,
    POLYGON_STIPPLE,
};

static const GLenum pixel_stores[] = {
    GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH,  GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES,   GL_UNPACK_LSB_FIRST,
};

static const GLenum values[] = {
    GL_CURRENT_PROGRAM,
    GL_VERTEX_ARRAY_BINDING,
    GL_ARRAY_BUFFER_BINDING,
    GL_ELEMENT_ARRAY_BUFFER_BINDING,
    GL_PIXEL_UNPACK_BUFFER_BINDING,
    GL_PIXEL_PACK_BUFFER_BINDING,
    GL_UNIFORM_BUFFER_BINDING,
    GL_COPY_READ_BUFFER,
    GL_COPY_WRITE_BUFFER,
    GL_DRAW_FRAMEBUFFER_BINDING,
    GL_READ_FRAMEBUFFER_BINDING,
    GL_RENDERBUFFER_BINDING,
    GL_ACTIVE_TEXTURE,
    GL_VIEWPORT,
    GL_SCISSOR_BOX,
    GL_SCISSOR_TEST,
    GL_STENCIL_TEST,
    GL_STENCIL_FUNC,
    GL_STENCIL_REF,
    GL_STENCIL_WRITEMASK,
    GL_BLEND_SRC_RGB,
    GL_BLEND_DST_RGB,
    GL_BLEND_SRC_ALPHA,
    GL_BLEND_DST_ALPHA,
    GL_BLEND_COLOR,
    GL_BLEND_EQUATION_RGB,
    GL_BLEND_EQUATION_ALPHA,
    GL_COLOR_WRITEMASK,
    GL_COLOR_CLEAR_VALUE,
    GL_DEPTH_CLEAR_VALUE,
    GL_DEPTH_FUNC,
    GL_DEPTH_WRITEMASK,
    GL_DEPTH_RANGE,
    GL_CULL_FACE_MODE,
    GL_FRONT_FACE,
    GL_POLYGON_MODE,
    GL_LINE_WIDTH,
    GL_POLYGON_OFFSET_FACTOR,
    GL_POLYGON_OFFSET_UNITS,
    GL_PRIMITIVE_RESTART_INDEX,
    GL_PROVOKING_VERTEX,
    GL_CLIP_ORIGIN,
    GL_CLIP_DEPTH_MODE,
    GL_LOGIC_OP_MODE,
    GL_PACK_ALIGNMENT,
    GL_PACK_ROW_LENGTH,
};

static const GLenum second_buffer_values[] = {
    GL_BLEND,           GL_BLEND_SRC_RGB, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB,
    GL_COLOR_WRITEMASK, GL_VIEWPORT,      GL_SCISSOR_TEST,
};

typedef struct snapshot {
    struct {
        GLenum name;
        GLfloat value[4];
    } entries[200];
    size_t count;
} snapshot;

static void note(const GladGLContext *gl, snapshot *taken, const GLenum *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        taken->entries[taken->count].name = names[i];
        gl->GetFloatv(names[i], taken->entries[taken->count++].value);
    }
}

// Not every context has every name. What one lacks gives an error here and stays 0.
static void drop_errors(const GladGLContext *gl)
{
    while (gl->GetError() != GL_NO_ERROR) {
    }
}

static snapshot take_snapshot(const GladGLContext *gl)
{
    static const GLenum unit_values[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING};
    snapshot taken = {0};
    GLint active;
    note(gl, &taken, switches, COUNT_OF(switches));
    note(gl, &taken, pixel_stores, COUNT_OF(pixel_stores));
    note(gl, &taken, values, COUNT_OF(values));
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLenum unit = 0; unit < UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        note(gl, &taken, unit_values, COUNT_OF(unit_values));
    }
    gl->ActiveTexture(active);
    for (size_t i = 0; i < COUNT_OF(second_buffer_values) + 1; i++, taken.count++) {
        GLint numbers[4] = {0};
        if (i < COUNT_OF(second_buffer_values)) {
            taken.entries[taken.count].name = second_buffer_values[i];
            gl->GetIntegeri_v(second_buffer_values[i], 1, numbers);
        } else {
            gl->GetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_DIVISOR, numbers);
        }
        for (int k = 0; k < 4; k++) {
            taken.entries[taken.count].value[k] = (GLfloat)numbers[k];
        }
    }
    drop_errors(gl);
    return taken;
}

static void spoil_bindings(const GladGLContext *gl)
{
    static const GLenum targets[] = {GL_ARRAY_BUFFER,   GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER,
                                     GL_UNIFORM_BUFFER, GL_COPY_READ_BUFFER,     GL_COPY_WRITE_BUFFER};
    GLuint names[2];
    gl->GenVertexArrays(1, names);
    gl->BindVertexArray(names[0]);
    gl->VertexAttribDivisor(0, 3);
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        gl->GenBuffers(1, names);
        gl->BindBuffer(targets[i], names[0]);
        gl->BufferData(targets[i], 16, NULL, GL_STATIC_DRAW);
    }
    for (GLuint unit = 0; unit < UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GenTextures(2, names);
        gl->BindTexture(GL_TEXTURE_2D, names[0]);
        gl->BindTexture(GL_TEXTURE_2D_ARRAY, names[1]);
        gl->GenSamplers(1, names);
        gl->SamplerParameteri(names[0], GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        gl->BindSampler(unit, names[0]);
    }
    gl->ActiveTexture(GL_TEXTURE5);
    gl->GenFramebuffers(1, names);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, names[0]);
}

static void spoil_desktop_state(const GladGLContext *gl)
{
    static const uint8_t no_pixels[128];
    void (*alpha_function)(GLenum, GLfloat) = (void (*)(GLenum, GLfloat))eglGetProcAddress("glAlphaFunc");
    void (*stipple)(const uint8_t *) = (void (*)(const uint8_t *))eglGetProcAddress("glPolygonStipple");
    alpha_function(GL_NEVER, 0);
    stipple(no_pixels);
    gl->PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    gl->PolygonMode(GL_BACK, GL_POINT);
    gl->LogicOp(GL_INVERT);
    gl->SampleMaski(0, 0);
    gl->PrimitiveRestartIndex(1);
    gl->ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    if (gl->ViewportIndexedf) {
        gl->ViewportIndexedf(1, 5, 6, 7, 8);
        gl->Enablei(GL_SCISSOR_TEST, 1);
    }
}

static void spoil_state(const headless *context)
{
    const GladGLContext *gl = &context->gl;
    gl->BlendFuncSeparate(GL_ZERO, GL_CONSTANT_COLOR, GL_DST_ALPHA, GL_ZERO);
    gl->BlendEquationSeparate(GL_FUNC_SUBTRACT, GL_MIN);
    gl->BlendColor(0.1f, 0.2f, 0.3f, 0.4f);
    gl->ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    gl->DepthFunc(GL_NEVER);
    gl->DepthMask(GL_FALSE);
    gl->CullFace(GL_FRONT_AND_BACK);
    gl->FrontFace(GL_CW);
    gl->PolygonOffset(1e4f, 1e6f);
    gl->SampleCoverage(0, GL_FALSE);
    gl->Viewport(1, 2, 3, 4);
    if (!context->es) {
        spoil_desktop_state(gl);
    }
    PFNGLCLIPCONTROLPROC clip_control = context->es ? gl->ClipControlEXT : gl->ClipControl;
    if (clip_control) {
        clip_control(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    }
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        gl->Enable(switches[i]);
    }
    if (context->es ? gl->OES_draw_buffers_indexed : gl->ARB_draw_buffers_blend) {
        (context->es ? gl->DisableiOES : gl->Disablei)(GL_BLEND, 1);
        (context->es ? gl->ColorMaskiOES : gl->ColorMaski)(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
        (context->es ? gl->BlendFunciOES : gl->BlendFunciARB)(1, GL_DST_COLOR, GL_SRC_COLOR);
        (context->es ? gl->BlendEquationiOES : gl->BlendEquationiARB)(1, GL_MAX);
    }
    for (size_t i = 0; i < COUNT_OF(pixel_stores); i++) {
        gl->PixelStorei(pixel_stores[i], 8);
    }
    spoil_bindings(gl);
    drop_errors(gl);
}

static void open_compatibility_context(headless *context)
{
    static const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    3,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    3,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                                    EGL_NONE};
    *context = *test_context();
    context->context = eglCreateContext(context->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    assert_true(context->context && headless_make_current(context));
}

// The first draw uploads and compiles, and the second is a steady one.
static void draw_twice_and_compare(const GladGLContext *gl, canvas *spoiled, const uint8_t *expected, uint32_t flags)
{
    snapshot before = take_snapshot(gl);
    spoiled->view.flags = flags;
    assert_int_equal(tsz_renderer_draw(spoiled->renderer, &spoiled->view), TSZ_OK);
    assert_int_equal(gl->GetError(), GL_NO_ERROR);
    canvas_read(spoiled);
    assert_int_equal(canvas_differences(spoiled, expected, 0), 0);
    if (flags & TSZ_VIEW_NO_RESTORE) {
        return;
    }
    for (int draw = 0; draw < 2; draw++) {
        snapshot after = take_snapshot(gl);
        for (size_t i = 0; i < before.count; i++) {
            bool moved_by_the_read = draw == 0 && before.entries[i].name == GL_READ_FRAMEBUFFER_BINDING;
            for (int k = 0; k < 4 && !moved_by_the_read; k++) {
                if (before.entries[i].value[k] != after.entries[i].value[k]) {
                    fail_msg("state 0x%04X went from %g to %g", before.entries[i].name, before.entries[i].value[k],
                             after.entries[i].value[k]);
                }
            }
        }
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, 0);
        before = take_snapshot(gl);
        assert_int_equal(tsz_renderer_draw(spoiled->renderer, &spoiled->view), TSZ_OK);
    }
}

static void draw_in_a_hostile_host(bool compatibility, bool flat, uint32_t flags)
{
    tsz_scene *scene = new_scene();
    load_everything(scene);
    add_sorted_content(scene);
    canvas clean = canvas_open(scene, SIZE, SIZE);
    if (flat) { // a whole number of pixels to a texel, which takes maps through a target of their own
        canvas_look_2d(&clean, -16, 16, 12);
    }
    canvas_render(&clean);
    assert_true(canvas_stats(&clean).draw_calls >= (flat ? 1 : 4));

    headless hostile;
    if (compatibility) {
        open_compatibility_context(&hostile);
    } else {
        assert_null(headless_open(&hostile, test_context()->es, NULL));
    }
    canvas spoiled = canvas_open(scene, SIZE, SIZE);
    spoiled.view = clean.view;
    canvas_clear(&spoiled);
    spoil_state(&hostile);
    spy.hides_profile = compatibility;
    draw_twice_and_compare(&hostile.gl, &spoiled, clean.rgba, flags);
    spy.hides_profile = false;
    canvas_close(&spoiled);
    headless_close(&hostile);
    headless_make_current(test_context());
    canvas_close(&clean);
    tsz_scene_destroy(scene);
}

static void a_hostile_host_gets_the_same_picture_and_its_state_back(void **state)
{
    (void)state;
    draw_in_a_hostile_host(false, false, 0);
    draw_in_a_hostile_host(false, true, 0);
    if (!test_context()->es) {
        draw_in_a_hostile_host(true, false, 0);
    }
}

static void opting_out_of_the_restore_gives_the_same_picture(void **state)
{
    (void)state;
    draw_in_a_hostile_host(false, false, TSZ_VIEW_NO_RESTORE);
}

static GLuint link_host_program(const GladGLContext *gl)
{
    static const char *const files[] = {"tests/support/depth.vert", "tests/support/depth.frag"};
    GLuint program = gl->CreateProgram();
    for (int i = 0; i < 2; i++) {
        char *text = read_whole_file(source_path(files[i]), NULL);
        const char *parts[] = {test_context()->es ? "#version 300 es\nprecision highp float;" : "#version 330 core",
                               strchr(text, '\n')};
        GLuint shader = gl->CreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        gl->ShaderSource(shader, 2, parts, NULL);
        gl->CompileShader(shader);
        gl->AttachShader(program, shader);
        gl->DeleteShader(shader);
        free(text);
    }
    gl->TransformFeedbackVaryings(program, 1, (const char *[]){"gl_Position"}, GL_INTERLEAVED_ATTRIBS);
    gl->LinkProgram(program);
    gl->UseProgram(program);
    return program;
}

static void the_hosts_program_and_queued_error_outlast_a_steady_draw(void **state)
{
    (void)state;
    tsz_scene *scene = new_scene();
    load_everything(scene);
    canvas canvas = canvas_open(scene, SIZE, SIZE);
    const GladGLContext *gl = canvas.gl;
    GLuint program = link_host_program(gl);
    GLuint buffer;
    GLint current;
    GLint major;
    canvas_render(&canvas);
    gl->Enable(0);
    assert_int_equal(tsz_renderer_draw(canvas.renderer, &canvas.view), TSZ_OK);
    assert_int_equal(gl->GetError(), GL_INVALID_ENUM);
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &current);
    assert_int_equal(current, program);

    gl->GenBuffers(1, &buffer);
    gl->BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    gl->BufferData(GL_TRANSFORM_FEEDBACK_BUFFER, 256, NULL, GL_STATIC_READ);
    gl->GetIntegerv(GL_MAJOR_VERSION, &major);
    if (test_context()->es || major >= 4) { // earlier ones cannot be asked
        gl->BeginTransformFeedback(GL_TRIANGLES);
        assert_int_equal(tsz_renderer_draw(canvas.renderer, &canvas.view), TSZ_GL_ERROR);
        assert_non_null(strstr(tsz_renderer_get_error(canvas.renderer), "transform feedback"));
        gl->EndTransformFeedback();
    }

    gl->DeleteProgram(program); // it lives on only while it is current
    canvas_draw(&canvas);
    canvas_close(&canvas);
    tsz_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hostile_host_gets_the_same_picture_and_its_state_back),
        cmocka_unit_test(opting_out_of_the_restore_gives_the_same_picture),
        cmocka_unit_test(the_hosts_program_and_queued_error_outlast_a_steady_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
