/// Draws tsuzura's scenes between the calls of raylib 6. docs/hosts/raylib.md has an example.
#ifndef TSUZURA_RAYLIB_H
#define TSUZURA_RAYLIB_H

#include <string.h>

#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>
#include <tsuzura.h>

/// Makes a renderer that finds GL as raylib does. Destroy it before CloseWindow.
static inline tsz_status tsz_raylib_create_renderer(tsz_scene *scene, tsz_renderer **renderer)
{
    tsz_renderer_desc desc;
    tsz_renderer_desc_init(&desc, sizeof desc);
    desc.gl_loader = rlGetProcAddress;
    return tsz_renderer_create(scene, &desc, renderer);
}

/// Gives the view that raylib draws with now: the camera of BeginMode2D or BeginMode3D, the transform of rlPushMatrix,
/// the viewport of the window or of BeginTextureMode, and the time of GetTime. In 3D its `origin` is the eye.
/// raylib's 2D has y down, so a scene with y up stands upright there, with its point (x, y) at raylib's (x, -y).
static inline tsz_view tsz_raylib_get_view(tsz_scene *scene)
{
    tsz_view view;
    tsz_view_init(&view, sizeof view);
    view.time = GetTime();

    const unsigned viewport_query = 0x0BA2; // GL_VIEWPORT
    void (*get_integers)(unsigned name, int32_t *values);
    void *address = rlGetProcAddress("glGetIntegerv");
    memcpy(&get_integers, &address, sizeof address);
    get_integers(viewport_query, view.viewport);

    Matrix to_eye = MatrixMultiply(rlGetMatrixTransform(), rlGetMatrixModelview());
    Matrix projection = rlGetMatrixProjection();
    // raylib's 2D keeps only z from -1 to 0, which would cut beams. All is flattened to just behind the near plane.
    if (projection.m15 == 1 && projection.m10 == -2 && projection.m14 == -1) {
        projection.m10 = 0;
        projection.m14 = -0.99999f;
        tsz_scene_settings settings;
        tsz_scene_settings_init(&settings, sizeof settings);
        if (tsz_scene_get_settings(scene, &settings) == TSZ_OK && settings.y_axis == TSZ_Y_UP) {
            to_eye = MatrixMultiply(MatrixScale(1, -1, 1), to_eye);
        }
    }
    Matrix to_world = MatrixInvert(to_eye);
    view.origin[0] = to_world.m12;
    view.origin[1] = to_world.m13;
    view.origin[2] = to_world.m14;
    to_eye.m12 = to_eye.m13 = to_eye.m14 = 0;
    memcpy(view.view, MatrixToFloatV(to_eye).v, sizeof view.view);
    memcpy(view.projection, MatrixToFloatV(projection).v, sizeof view.projection);
    return view;
}

/// Draws over all that raylib has drawn so far, and with its depth buffer. Errors: those of tsz_renderer_draw.
static inline tsz_status tsz_raylib_draw(tsz_renderer *renderer, const tsz_view *view)
{
    rlDrawRenderBatchActive();
    return tsz_renderer_draw(renderer, view);
}

#endif
