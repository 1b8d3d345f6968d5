// A sprite walks between a scene's layers, on an SDL_Renderer:
//     tsuzura-sdl FILE [WIDTH HEIGHT TIME scene|engine|both [OUT.png]]
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include <SDL.h>
#include <png.h>

#include "common/picture.h"
#include "plugin.h"

enum { WALKER_SIZE = 16, TERRAIN_CAPACITY = 16, DEPTH_BUFFER_BIT = 0x100 };

typedef struct game {
    plugin tsz;
    tsz_scene *scene;
    tsz_renderer *scene_renderer;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *walker;
    void (*clear_gl)(uint32_t buffers);
    bool shows_scene;
    bool shows_sprites;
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
        fail(game->tsz.scene_get_error(game->scene));
    }
}

static void open_window(game *game, int width, int height)
{
    // The plugin draws with GL, so SDL must too. SDL_RENDER_DRIVER=opengles2 in the environment overrides this.
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        fail(SDL_GetError());
    }
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24); // only terrain and other 3D scenes need it
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 8);
    game->window = SDL_CreateWindow("tsuzura in SDL", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
                                    SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    game->renderer = game->window ? SDL_CreateRenderer(game->window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    void *clear = game->renderer ? SDL_GL_GetProcAddress("glClear") : NULL;
    if (!clear) {
        fail(SDL_GetError());
    }
    SDL_memcpy(&game->clear_gl, &clear, sizeof clear);
}

static void load_walker(game *game)
{
    uint8_t pixels[WALKER_SIZE * WALKER_SIZE * 4];
    png_image png = {.version = PNG_IMAGE_VERSION};
    bool found = png_image_begin_read_from_file(&png, "walker.png");
    png.format = PNG_FORMAT_RGBA;
    if (!found || PNG_IMAGE_SIZE(png) != sizeof pixels || !png_image_finish_read(&png, NULL, pixels, 0, NULL)) {
        fail("cannot read walker.png");
    }
    game->walker =
        SDL_CreateTexture(game->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, WALKER_SIZE, WALKER_SIZE);
    SDL_UpdateTexture(game->walker, NULL, pixels, WALKER_SIZE * 4);
    SDL_SetTextureBlendMode(game->walker, SDL_BLENDMODE_BLEND);
}

static void load_scene(game *game, const char *file)
{
    const char *problem = plugin_open(&game->tsz);
    if (problem || game->tsz.scene_create(NULL, &game->scene) != TSZ_OK) {
        fail(problem ? problem : "out of memory");
    }
    const tsz_load_options options = {.struct_size = sizeof options, .flags = TSZ_LOAD_SHADERS};
    check(game, game->tsz.scene_load(game->scene, file, &options, NULL));
    tsz_renderer_desc desc;
    game->tsz.renderer_desc_init(&desc, sizeof desc);
    desc.gl_loader = SDL_GL_GetProcAddress;
    check(game, game->tsz.renderer_create(game->scene, &desc, &game->scene_renderer));
}

static void stream_terrain(const game *game, const double eye[3])
{
    tsz_terrain terrains[TERRAIN_CAPACITY];
    uint32_t count;
    check(game, game->tsz.scene_list(game->scene, TSZ_KIND_TERRAIN, terrains, TERRAIN_CAPACITY, &count));
    for (uint32_t index = 0; index < count && index < TERRAIN_CAPACITY; index++) {
        check(game, game->tsz.terrain_update(game->scene, terrains[index], (double[]){eye[0], eye[2]}, 1));
        if (game->screenshot) {
            check(game, game->tsz.terrain_wait(game->scene, terrains[index], -1, NULL));
        }
    }
}

static void clear(const game *game)
{
    tsz_scene_settings settings = {.struct_size = sizeof settings};
    check(game, game->tsz.scene_get_settings(game->scene, &settings));
    const float *color = settings.background;
    float alpha = 255 * color[3];
    SDL_SetRenderDrawColor(game->renderer, (Uint8)SDL_roundf(color[0] * alpha), (Uint8)SDL_roundf(color[1] * alpha),
                           (Uint8)SDL_roundf(color[2] * alpha), (Uint8)SDL_roundf(alpha));
    SDL_RenderClear(game->renderer);
    SDL_RenderFlush(game->renderer);
    game->clear_gl(DEPTH_BUFFER_BIT); // SDL knows nothing of depth
}

static void draw_scene(const game *game, tsz_view *view, int32_t first_order, int32_t last_order)
{
    view->first_order = first_order;
    view->last_order = last_order;
    SDL_RenderFlush(game->renderer); // or the sprites that SDL has queued would land on top
    if (game->shows_scene && game->tsz.renderer_draw(game->scene_renderer, view) != TSZ_OK) {
        fail(game->tsz.renderer_get_error(game->scene_renderer));
    }
    view->flags |= TSZ_VIEW_SAME_FRAME;
}

static void draw_walker(const game *game, int x, int y, int scale, Uint8 alpha)
{
    int size = WALKER_SIZE * scale;
    if (game->shows_sprites) {
        SDL_SetTextureAlphaMod(game->walker, alpha);
        SDL_RenderCopy(game->renderer, game->walker, NULL, &(SDL_Rect){x - size / 2, y - size / 2, size, size});
    }
}

static void draw(const game *game, double time)
{
    int width;
    int height;
    SDL_GetRendererOutputSize(game->renderer, &width, &height);
    tsz_view view;
    game->tsz.view_init(&view, sizeof view);
    view.viewport[2] = width;
    view.viewport[3] = height;
    view.time = time;
    check(game, game->tsz.scene_aim_view(game->scene, NULL, &view));
    stream_terrain(game, view.origin);

    clear(game);
    draw_walker(game, width / 4, height / 2, 12, 64); // behind everything
    draw_scene(game, &view, INT32_MIN, 0);
    draw_walker(game, width / 2 + (int)(SDL_sin(time / 2) * width / 3), height / 2, 4, 255);
    draw_scene(game, &view, 1, INT32_MAX);
    for (int life = 1; life <= 3; life++) { // in front of everything
        draw_walker(game, life * 32 - 12, 20, 2, 255);
    }
}

static void save_screenshot(const game *game, int width, int height)
{
    uint8_t *pixels = malloc((size_t)width * (size_t)height * 4);
    if (!pixels || SDL_RenderReadPixels(game->renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, width * 4) != 0) {
        fail("cannot read the picture");
    }
    if (!picture_write(game->screenshot, width, height, pixels)) {
        perror(game->screenshot);
        exit(EXIT_FAILURE);
    }
    free(pixels);
}

static bool wants_to_quit(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
            return true;
        }
    }
    return false;
}

int main(int count, char **arguments)
{
    if (count != 2 && count != 6 && count != 7) {
        fail("usage: tsuzura-sdl FILE [WIDTH HEIGHT TIME scene|engine|both [OUT.png]]");
    }
    int width = count > 2 ? SDL_atoi(arguments[2]) : 1280;
    int height = count > 2 ? SDL_atoi(arguments[3]) : 720;
    double start = count > 2 ? strtod(arguments[4], NULL) : 0;
    game game = {
        .shows_scene = count == 2 || SDL_strcmp(arguments[5], "engine") != 0,
        .shows_sprites = count == 2 || SDL_strcmp(arguments[5], "scene") != 0,
        .screenshot = count == 7 ? arguments[6] : NULL,
    };
    load_scene(&game, arguments[1]);
    open_window(&game, width, height);
    load_walker(&game);

    if (game.screenshot) {
        draw(&game, start);
        save_screenshot(&game, width, height);
    }
    while (!game.screenshot && !wants_to_quit()) {
        draw(&game, start + (double)SDL_GetTicks64() / 1000);
        SDL_RenderPresent(game.renderer);
    }

    game.tsz.renderer_destroy(game.scene_renderer); // while SDL's context is still there
    game.tsz.scene_destroy(game.scene);
    plugin_close(&game.tsz);
    SDL_DestroyRenderer(game.renderer);
    SDL_DestroyWindow(game.window);
    SDL_Quit();
    return EXIT_SUCCESS;
}
