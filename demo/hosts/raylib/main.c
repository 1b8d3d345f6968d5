// A sprite walks between a 2D scene's layers, or a cube stands in a 3D scene, in raylib:
//     tsuzura-raylib FILE WIDTH HEIGHT TIME scene|engine|both [OUT.png]
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <tsuzura_raylib.h>

#include "common/picture.h"

typedef struct game {
    tsz_scene *scene;
    tsz_renderer *renderer;
    tsz_scene_settings settings;
    tsz_camera camera; // the scene's own, from which raylib's is set up
    Texture walker;
    int width;
    int height;
    bool shows_scene;
    bool shows_objects;
    const char *screenshot;
} game;

static _Noreturn void fail(const char *message)
{
    (void)fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static void check(const game *game, tsz_status status)
{
    if (status != TSZ_OK) {
        fail(tsz_scene_get_error(game->scene));
    }
}

static void draw_scene(const game *game, tsz_view *view, int32_t first_order, int32_t last_order)
{
    view->first_order = first_order;
    view->last_order = last_order;
    if (game->shows_scene && tsz_raylib_draw(game->renderer, view) != TSZ_OK) {
        fail(tsz_renderer_get_error(game->renderer));
    }
    view->flags |= TSZ_VIEW_SAME_FRAME;
}

// `at` is on the screen.
static void draw_walker(const game *game, Camera2D camera, Vector2 at, float scale, unsigned char alpha)
{
    Vector2 corner = GetScreenToWorld2D(Vector2SubtractValue(at, scale * (float)game->walker.width / 2), camera);
    if (game->shows_objects) {
        DrawTextureEx(game->walker, corner, 0, scale / camera.zoom, (Color){alpha, alpha, alpha, alpha});
    }
}

static void draw_2d(const game *game, double time)
{
    const double *center = game->camera.center;
    Camera2D camera = {
        .offset = {(float)game->width / 2, (float)game->height / 2},
        .target = {(float)center[0], (float)(game->settings.y_axis == TSZ_Y_UP ? -center[1] : center[1])},
        .zoom = (float)game->camera.zoom,
    };
    Vector2 middle = camera.offset;
    BeginMode2D(camera);
    tsz_view view = tsz_raylib_get_view(game->scene);
    view.time = time;
    draw_walker(game, camera, (Vector2){middle.x / 2, middle.y}, 12, 64); // behind everything
    draw_scene(game, &view, INT32_MIN, 0);
    draw_walker(game, camera, (Vector2){middle.x * (1 + (float)sin(time / 2) / 1.5f), middle.y}, 4, 255);
    draw_scene(game, &view, 1, INT32_MAX);
    EndMode2D();
}

static void stream_terrain(const game *game, const double eye[3])
{
    tsz_terrain terrains[16];
    uint32_t capacity = sizeof terrains / sizeof *terrains;
    uint32_t count = 0;
    check(game, tsz_scene_update_terrains(game->scene, (const double[]){eye[0], eye[2]}, 1));
    check(game, tsz_scene_list(game->scene, TSZ_KIND_TERRAIN, terrains, capacity, &count));
    for (uint32_t index = 0; game->screenshot && index < count && index < capacity; index++) {
        check(game, tsz_terrain_wait(game->scene, terrains[index], -1, NULL));
    }
}

// raylib's floats are too coarse far from 0. So its world is centred on the target, which is added to the view.
static void draw_3d(const game *game, double time)
{
    const double *eye = game->camera.eye;
    const double *target = game->camera.target;
    Camera3D camera = {
        .position = {(float)(eye[0] - target[0]), (float)(eye[1] - target[1]), (float)(eye[2] - target[2])},
        .up = {0, game->settings.y_axis == TSZ_Y_UP ? 1 : -1, 0},
        .fovy = (float)game->camera.fov,
    };
    if (camera.position.x == 0 && camera.position.z == 0) {
        camera.up = (Vector3){0, 0, -1};
    }
    float distance = Vector3Length(camera.position);
    double near = fmin(distance / 50, 1);
    rlSetClipPlanes(near, near * 50000);
    BeginMode3D(camera);
    tsz_view view = tsz_raylib_get_view(game->scene);
    view.time = time;
    for (int axis = 0; axis < 3; axis++) {
        view.origin[axis] += target[axis];
    }
    stream_terrain(game, view.origin);

    // Maps and shapes write no depth unless they are asked to. So the ground comes first, with a pass for their depth.
    const uint32_t beams = 1u << TSZ_KIND_BEAM;
    view.hidden_kinds = beams;
    draw_scene(game, &view, INT32_MIN, INT32_MAX);
    tsz_view depth = view;
    depth.flags |= TSZ_VIEW_DEPTH_ONLY;
    depth.hidden_kinds |= 1u << TSZ_KIND_TERRAIN;
    draw_scene(game, &depth, INT32_MIN, INT32_MAX);
    if (game->shows_objects) {
        DrawCubeV(Vector3Zero(), Vector3Scale(Vector3One(), distance / 5), (Color){153, 112, 61, 255});
        DrawCubeWiresV(Vector3Zero(), Vector3Scale(Vector3One(), distance / 4.98f), (Color){80, 56, 28, 255});
    }
    view.hidden_kinds = ~beams;
    draw_scene(game, &view, INT32_MIN, INT32_MAX);
    EndMode3D();
}

static void draw(const game *game, double time)
{
    const float *color = game->settings.background;
    float alpha = 255 * color[3];
    ClearBackground((Color){(unsigned char)lroundf(color[0] * alpha), (unsigned char)lroundf(color[1] * alpha),
                            (unsigned char)lroundf(color[2] * alpha), (unsigned char)lroundf(alpha)});
    BeginBlendMode(BLEND_ALPHA_PREMULTIPLY); // so that a screenshot's alpha is right
    if (game->camera.type == TSZ_CAMERA_3D) {
        draw_3d(game, time);
    } else {
        draw_2d(game, time);
    }
    for (int life = 1; life <= 3; life++) { // in front of everything
        draw_walker(game, (Camera2D){.zoom = 1}, (Vector2){(float)life * 32 - 12, 20}, 2, 255);
    }
    EndBlendMode();
}

static void save_screenshot(const game *game, double time)
{
    RenderTexture target = LoadRenderTexture(game->width, game->height);
    BeginTextureMode(target);
    draw(game, time);
    EndTextureMode();
    Image picture = LoadImageFromTexture(target.texture);
    ImageFlipVertical(&picture);
    if (!picture_write(game->screenshot, game->width, game->height, picture.data)) {
        perror(game->screenshot);
        exit(EXIT_FAILURE);
    }
    UnloadImage(picture);
    UnloadRenderTexture(target);
}

static void load_scene(game *game, const char *file)
{
    if (tsz_scene_create(NULL, &game->scene) != TSZ_OK) {
        fail("out of memory");
    }
    tsz_load_options options;
    tsz_load_options_init(&options, sizeof options);
    options.flags = TSZ_LOAD_SHADERS;
    check(game, tsz_scene_load(game->scene, file, &options, NULL));
    check(game, tsz_scene_get_settings(game->scene, &game->settings));
    check(game, tsz_scene_get_camera(game->scene, &game->camera));
    check(game, tsz_scene_fit_camera(game->scene, (uint32_t)game->width, (uint32_t)game->height, &game->camera));
}

int main(int count, char **arguments)
{
    if (count != 6 && count != 7) {
        fail("usage: tsuzura-raylib FILE WIDTH HEIGHT TIME scene|engine|both [OUT.png]");
    }
    double start = strtod(arguments[4], NULL);
    game game = {
        .settings.struct_size = sizeof game.settings,
        .camera.struct_size = sizeof game.camera,
        .width = TextToInteger(arguments[2]),
        .height = TextToInteger(arguments[3]),
        .shows_scene = !TextIsEqual(arguments[5], "engine"),
        .shows_objects = !TextIsEqual(arguments[5], "scene"),
        .screenshot = count == 7 ? arguments[6] : NULL,
    };
    load_scene(&game, arguments[1]);
    SetTraceLogLevel(LOG_ERROR);
    SetConfigFlags(FLAG_VSYNC_HINT | FLAG_WINDOW_RESIZABLE);
    InitWindow(game.width, game.height, "tsuzura in raylib");
    if (!IsWindowReady()) {
        fail("raylib cannot open a window");
    }
    check(&game, tsz_raylib_create_renderer(game.scene, &game.renderer));
    Image walker = LoadImage("walker.png");
    ImageAlphaPremultiply(&walker);
    game.walker = LoadTextureFromImage(walker);
    UnloadImage(walker);

    if (game.screenshot) {
        save_screenshot(&game, start);
    }
    while (!game.screenshot && !WindowShouldClose()) {
        game.width = GetScreenWidth();
        game.height = GetScreenHeight();
        BeginDrawing();
        draw(&game, start + GetTime());
        EndDrawing();
    }

    UnloadTexture(game.walker);
    tsz_renderer_destroy(game.renderer); // while raylib's context is still there
    tsz_scene_destroy(game.scene);
    CloseWindow();
    return EXIT_SUCCESS;
}
