#include "viewer/screenshot.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/headless.h"
#include "common/picture.h"
#include "viewer/paths.h"
#include "viewer/queries.h"
#include "viewer/support.h"

enum { MAX_TILE_SIDE = 4096, MAX_PICTURE_SIDE = 1000000, MAX_PICTURE_PIXELS = 1 << 30 };

typedef struct shot {
    tsz_scene *scene;
    tsz_camera camera;
    float background[4];
    int width;
    int height;
    uint8_t *pixels;

    headless context;
    headless_target tile;
    uint8_t *tile_pixels;
    tsz_renderer *renderer;
} shot;

// Frames a map as Tiled exports it: all of it at a pixel per texel, without parallax, on nothing.
static bool frame_whole_map(shot *shot, const double *low, const double *high)
{
    const double slack = 1e-3; // So that rounding in the bounds adds no column.
    double width = fmax(ceil(high[0] - low[0] - slack), 1);
    double height = fmax(ceil(high[1] - low[1] - slack), 1);
    if (fmax(width, height) > MAX_PICTURE_SIDE || width * height > MAX_PICTURE_PIXELS) {
        return complain("the whole map would be %.0f x %.0f pixels, and the limit is 2^30 in all and %d on a side; "
                        "--size gives a smaller picture",
                        width, height, MAX_PICTURE_SIDE);
    }
    shot->width = (int)width;
    shot->height = (int)height;
    shot->camera.type = TSZ_CAMERA_2D;
    shot->camera.zoom = 1;
    shot->camera.center[0] = low[0] + width / 2;
    shot->camera.center[1] = settings_of(shot->scene).y_axis == TSZ_Y_UP ? high[1] - height / 2 : low[1] + height / 2;
    memset(shot->background, 0, sizeof shot->background);
    return true;
}

// Gives the box around a scene that is one map, or the maps of a world or a project, and switches their parallax off.
static bool flatten_maps(tsz_scene *scene, const options *options, double low[3], double high[3])
{
    enum { MOST_MAPS = 4096 };
    static tsz_item maps[MOST_MAPS];
    uint32_t count = 0;
    tsz_scene_list(scene, TSZ_KIND_ANY_ITEM, maps, MOST_MAPS, &count);
    const bool is_world = options->file && has_ending(options->file, ".world .ldtk");
    if (count == 0 || count > (is_world ? MOST_MAPS : 1) || kind_of(scene, maps[0]) != TSZ_KIND_TILEMAP) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        double own[2][3];
        tsz_tilemap_desc desc = map_desc(scene, maps[i]);
        desc.parallax = 0;
        if (tsz_item_get_bounds(scene, maps[i], own[0], own[1]) != TSZ_OK ||
            tsz_tilemap_set_desc(scene, maps[i], &desc) != TSZ_OK) {
            return false;
        }
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = i == 0 ? own[0][axis] : fmin(low[axis], own[0][axis]);
            high[axis] = i == 0 ? own[1][axis] : fmax(high[axis], own[1][axis]);
        }
    }
    return true;
}

static bool frame(shot *shot, const options *options)
{
    tsz_scene *scene = shot->scene;
    shot->camera = camera_of(scene);
    double low[3], high[3];
    if (shot->camera.type == TSZ_CAMERA_AUTOMATIC && !options->has_size && flatten_maps(scene, options, low, high)) {
        return frame_whole_map(shot, low, high);
    }
    shot->width = options->width;
    shot->height = options->height;
    shot->camera.zoom *= options->file ? 1 : tour_zoom(shot->width, shot->height);
    if ((double)shot->width * shot->height > MAX_PICTURE_PIXELS) {
        return complain("%d x %d is more than the limit of 2^30 pixels", shot->width, shot->height);
    }
    memcpy(shot->background, settings_of(scene).background, sizeof shot->background);
    return tsz_scene_fit_camera(scene, shot->width, shot->height, &shot->camera) == TSZ_OK ||
           complain("%s", tsz_scene_get_error(scene));
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static int tile_side(const GladGLContext *gl)
{
    GLint texture = 0;
    GLint viewport[2] = {0};
    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &texture);
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    return smaller(smaller(MAX_TILE_SIDE, texture), smaller(viewport[0], viewport[1]));
}

// Narrows a view of the whole picture to the tile whose top left pixel is (`left`, `top`).
static void narrow_view(const shot *shot, int left, int top, tsz_view *view)
{
    double width = shot->tile.width;
    double height = shot->tile.height;
    const double scale[2] = {shot->width / width, shot->height / height};
    const double shift[2] = {(shot->width - 2.0 * left) / width - 1, 1 - (shot->height - 2.0 * top) / height};
    for (int column = 0; column < 4; column++) {
        float *numbers = &view->projection[4 * column];
        for (int axis = 0; axis < 2; axis++) {
            numbers[axis] = (float)(numbers[axis] * scale[axis] + numbers[3] * shift[axis]);
        }
    }
    view->viewport[2] = shot->tile.width;
    view->viewport[3] = shot->tile.height;
}

static bool draw_tile(shot *shot, tsz_view view, int left, int top)
{
    const GladGLContext *gl = &shot->context.gl;
    narrow_view(shot, left, top, &view);
    framebuffer_clear(gl, shot->background);
    if (tsz_renderer_draw(shot->renderer, &view) != TSZ_OK) {
        return complain("%s", tsz_renderer_get_error(shot->renderer));
    }
    framebuffer_read(gl, shot->tile.width, shot->tile.height, shot->tile_pixels);
    size_t row_bytes = (size_t)smaller(shot->tile.width, shot->width - left) * 4;
    for (int row = 0; row < smaller(shot->tile.height, shot->height - top); row++) {
        memcpy(shot->pixels + ((size_t)(top + row) * shot->width + left) * 4,
               shot->tile_pixels + (size_t)row * shot->tile.width * 4, row_bytes);
    }
    return true;
}

static bool draw_picture(shot *shot, double time)
{
    tsz_view view;
    tsz_view_init(&view, sizeof view);
    view.time = time;
    view.viewport[2] = shot->width;
    view.viewport[3] = shot->height;
    if (stream_terrain(shot->scene, &shot->camera, -1, NULL) != TSZ_OK ||
        tsz_scene_aim_view(shot->scene, &shot->camera, &view) != TSZ_OK) {
        return complain("%s", tsz_scene_get_error(shot->scene));
    }
    for (int top = 0; top < shot->height; top += shot->tile.height) {
        for (int left = 0; left < shot->width; left += shot->tile.width) {
            if (!draw_tile(shot, view, left, top)) {
                return false;
            }
        }
    }
    return true;
}

static bool write_picture(const shot *shot, const options *options, int number)
{
    const char *path = options->screenshot;
    char numbered[PATH_SIZE];
    if (options->frames) {
        const char *dot = strrchr(path, '.');
        const char *end = dot && strcasecmp(dot, ".png") == 0 ? dot : path + strlen(path);
        int digits = options->frames > 10000 ? 5 : 4;
        snprintf(numbered, sizeof numbered, "%.*s-%0*d%s", (int)(end - path), path, digits, number,
                 *end ? end : ".png");
        path = numbered;
    }
    return picture_write(path, shot->width, shot->height, shot->pixels) || complain("%s: %s", path, strerror(errno));
}

static bool write_frames(shot *shot, show *show, const options *options)
{
    tsz_renderer_desc desc = options_for_renderer();
    desc.gl_loader = headless_loader;
    if (tsz_renderer_create(shot->scene, &desc, &shot->renderer) != TSZ_OK) {
        return complain("%s", tsz_scene_get_error(shot->scene));
    }
    shot->pixels = allocate((size_t)shot->width * shot->height, 4);
    shot->tile_pixels = allocate((size_t)shot->tile.width * shot->tile.height, 4);
    bool good = true;
    for (int number = 0; good && (number == 0 || number < options->frames); number++) {
        double time = options->time + number / options->frames_per_second;
        show_play(show, shot->scene, &shot->camera, time);
        good = draw_picture(shot, time) && write_picture(shot, options, number);
    }
    free(shot->tile_pixels);
    free(shot->pixels);
    tsz_renderer_destroy(shot->renderer);
    return good;
}

// Tiles of one even size, so that none is a sliver and shaders' 2 x 2 blocks fall as in a single draw.
static int tile_length(int picture, int limit)
{
    int count = (picture + limit - 1) / limit;
    int length = (picture + count - 1) / count;
    return count > 1 ? length + length % 2 : length;
}

bool screenshot(tsz_scene *scene, show *show, const options *options)
{
    shot shot = {.scene = scene};
    if (!frame(&shot, options)) {
        return false;
    }
    const char *failure = headless_open(&shot.context, options->gles, NULL);
    if (failure) {
        return complain("no OpenGL: %s", failure);
    }
    const GladGLContext *gl = &shot.context.gl;
    int limit = tile_side(gl);
    bool good =
        headless_target_open(gl, &shot.tile, tile_length(shot.width, limit), tile_length(shot.height, limit), GL_RGBA8);
    if (good) {
        good = write_frames(&shot, show, options);
        headless_target_close(gl, &shot.tile);
    } else {
        complain("the driver cannot make a framebuffer for a picture of %d x %d", shot.width, shot.height);
    }
    headless_close(&shot.context);
    return good;
}
