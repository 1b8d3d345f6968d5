// Layers' blend modes, against the formulas of the W3C's Compositing and Blending.
#include <math.h>
#include <string.h>

#include "stage.h"

enum { TILE = 8, SIDE = 6, PIXELS = TILE * SIDE, MODES = TSZ_TILEMAP_BLEND_DIFFERENCE + 1 };

static const uint8_t colors[2][4] = {{200, 100, 30, 255}, {90, 220, 160, 255}};

static double hard_light(double under, double own)
{
    return own <= 0.5 ? under * 2 * own : under + (2 * own - 1) - under * (2 * own - 1);
}

static double mixed(uint32_t mode, double under, double own)
{
    const double lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : sqrt(under);
    const double results[MODES] = {
        [TSZ_TILEMAP_BLEND_NORMAL] = own,
        [TSZ_TILEMAP_BLEND_ADD] = own + under,
        [TSZ_TILEMAP_BLEND_MULTIPLY] = own * under,
        [TSZ_TILEMAP_BLEND_SCREEN] = own + under - own * under,
        [TSZ_TILEMAP_BLEND_EXCLUSION] = own + under - 2 * own * under,
        [TSZ_TILEMAP_BLEND_OVERLAY] = hard_light(own, under), // NOLINT(readability-suspicious-call-argument)
        [TSZ_TILEMAP_BLEND_DARKEN] = fmin(under, own),
        [TSZ_TILEMAP_BLEND_LIGHTEN] = fmax(under, own),
        [TSZ_TILEMAP_BLEND_COLOR_DODGE] = fmin(1, under / (1 - own)),
        [TSZ_TILEMAP_BLEND_COLOR_BURN] = 1 - fmin(1, (1 - under) / own),
        [TSZ_TILEMAP_BLEND_HARD_LIGHT] = hard_light(under, own),
        [TSZ_TILEMAP_BLEND_SOFT_LIGHT] =
            own <= 0.5 ? under - (1 - 2 * own) * under * (1 - under) : under + (2 * own - 1) * (lifted - under),
        [TSZ_TILEMAP_BLEND_DIFFERENCE] = fabs(under - own),
    };
    return results[mode];
}

static stage open_two_layers(void)
{
    stage stage = stage_open(TILE, TILE, SIDE, SIDE, 2);
    for (uint32_t i = 0; i < 2; i++) {
        tsz_image art = solid_image(stage.scene, TILE, TILE, colors[i]);
        stage_fill(&stage, i, stage_add_tile(&stage, tile_of(art, TSZ_TILE_LAYOUT_1X1)));
    }
    return stage;
}

static void set_upper_layer(stage *stage, uint32_t mode, float opacity, bool y_sort)
{
    tsz_tilemap_layer layer = stage_layer(stage, 1);
    layer.blend = mode;
    layer.opacity = opacity;
    layer.y_sort = y_sort;
    stage_set_layer(stage, 1, layer);
}

// Along the diagonal, which crosses the borders of cells.
static void assert_blended(const canvas *canvas, int margin, uint32_t mode, double opacity)
{
    for (int i = 3 * margin; i < 3 * (PIXELS - margin); i++) {
        const int place = i / 3;
        const double under = colors[0][i % 3] / 255.0;
        const double result = under + opacity * (mixed(mode, under, colors[1][i % 3] / 255.0) - under);
        assert_near(canvas_pixel(canvas, place, place)[i % 3], 255 * fmin(result, 1), 2);
    }
}

static void a_layer_blends_with_what_lies_under_it(void **state)
{
    (void)state;
    stage stage = open_two_layers();
    canvas canvas = stage_canvas(&stage, PIXELS, PIXELS);
    canvas_look_2d(&canvas, 0.5 * PIXELS, 0.5 * PIXELS, 1.3);
    for (uint32_t turn = 0; turn < 4 * MODES; turn++) {
        const float opacity = turn % 2 ? 0.5f : 1;
        set_upper_layer(&stage, turn / 4, opacity, turn & 2);
        for (int frame = 0; frame < 3; frame++) {
            canvas_render(&canvas);
        }
        assert_blended(&canvas, 0, turn / 4, opacity);
    }
    canvas_close(&canvas);
    stage_close(&stage);
}

static void over_nothing_a_layer_keeps_its_colour(void **state)
{
    (void)state;
    stage stage = open_two_layers();
    canvas canvas = stage_canvas(&stage, PIXELS, PIXELS);
    stage_fill(&stage, 0, 0);
    set_upper_layer(&stage, TSZ_TILEMAP_BLEND_COLOR_BURN, 1, false);
    canvas_look_2d(&canvas, 0.5 * PIXELS, 0.5 * PIXELS, 1);
    framebuffer_clear(canvas.gl, (float[4]){0});
    canvas_draw(&canvas);
    canvas_read(&canvas);
    assert_memory_equal(canvas_pixel(&canvas, 9, 9), colors[1], 4);
    canvas_close(&canvas);
    stage_close(&stage);
}

// The target has four samples, and reads from no buffer. The viewport lies in its middle.
static void blend_in_target_of(GLenum format)
{
    enum { MARGIN = 8 };
    stage stage = open_two_layers();
    canvas canvas = stage_canvas(&stage, PIXELS, PIXELS);
    const GladGLContext *gl = canvas.gl;
    GLuint framebuffers[2];
    GLuint buffers[2];
    gl->GenFramebuffers(2, framebuffers);
    gl->GenRenderbuffers(2, buffers);
    set_upper_layer(&stage, TSZ_TILEMAP_BLEND_OVERLAY, 1, false);
    canvas_look_2d(&canvas, 0.5 * PIXELS, 0.5 * PIXELS, 1.3);
    memcpy(canvas.view.viewport, (int32_t[]){MARGIN, MARGIN, PIXELS - 2 * MARGIN, PIXELS - 2 * MARGIN},
           sizeof canvas.view.viewport);
    for (int i = 0; i < 2; i++) {
        gl->BindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, 4 * i, format, PIXELS, PIXELS);
        gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffers[i]);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, buffers[i]);
    }
    gl->ReadBuffer(GL_NONE);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, canvas.target.framebuffer);
    for (int frame = 0; frame < 2; frame++) {
        spy.has_drawn = false;
        spy.late_queries = 0;
        framebuffer_clear(gl, (float[4]){0});
        assert_int_equal(tsz_renderer_draw(canvas.renderer, &canvas.view), TSZ_OK);
    }
    assert_int_equal(spy.late_queries, 0);
    GLint value;
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &value);
    assert_int_equal(value, canvas.target.framebuffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers[1]);
    gl->GetIntegerv(GL_READ_BUFFER, &value);
    assert_int_equal(value, GL_NONE);
    gl->ReadBuffer(GL_COLOR_ATTACHMENT0);
    for (int i = 1; i >= 0; i--) {
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers[i]);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, i ? framebuffers[0] : canvas.target.framebuffer);
        gl->BlitFramebuffer(0, 0, PIXELS, PIXELS, 0, 0, PIXELS, PIXELS, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    assert_int_equal(gl->GetError(), GL_NO_ERROR);
    gl->BindFramebuffer(GL_FRAMEBUFFER, canvas.target.framebuffer);
    canvas_read(&canvas);
    assert_blended(&canvas, MARGIN, TSZ_TILEMAP_BLEND_OVERLAY, 1);
    gl->DeleteFramebuffers(2, framebuffers);
    gl->DeleteRenderbuffers(2, buffers);
    canvas_close(&canvas);
    stage_close(&stage);
}

static void a_multisampled_target_of_any_format_is_read_and_left_as_it_was(void **state)
{
    (void)state;
    static const GLenum formats[] = {GL_RGBA8, GL_RGB8, GL_RGB10_A2, GL_RGBA16F};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        blend_in_target_of(formats[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_layer_blends_with_what_lies_under_it),
        cmocka_unit_test(over_nothing_a_layer_keeps_its_colour),
        cmocka_unit_test(a_multisampled_target_of_any_format_is_read_and_left_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
