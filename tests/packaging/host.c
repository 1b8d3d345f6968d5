// A host for Linux and for Windows that loads the library at run time and gives it no GL loader. It opens a scene,
// saves a copy twice over, and draws that copy.
//
// host LIBRARY SCENE COPY    writes SIDE x SIDE pixels of RGBA to standard output, bottom row first
#include <stdio.h>
#include <stdlib.h>

#include <tsuzura.h>

#include "platform.h"

enum { SIDE = 256 };

#define CALLS(X)                                                                                                       \
    X(scene_create)                                                                                                    \
    X(scene_destroy)                                                                                                   \
    X(scene_get_error)                                                                                                 \
    X(scene_load)                                                                                                      \
    X(scene_save)                                                                                                      \
    X(scene_list)                                                                                                      \
    X(scene_aim_view)                                                                                                  \
    X(terrain_update)                                                                                                  \
    X(terrain_wait)                                                                                                    \
    X(view_init)                                                                                                       \
    X(renderer_create)                                                                                                 \
    X(renderer_destroy)                                                                                                \
    X(renderer_draw)                                                                                                   \
    X(renderer_get_error)

#define DECLARE(name) __typeof__(tsz_##name) *name;
static struct {
    CALLS(DECLARE)
} tsz;

static void require(int holds, const char *complaint)
{
    if (!holds) {
        fprintf(stderr, "host: %s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

static void check(tsz_scene *scene, tsz_status status)
{
    require(status == TSZ_OK, tsz.scene_get_error(scene));
}

static void *open_library(const char *path)
{
    void *library = library_open(path);
    require(library != NULL, "the library cannot be loaded");
#define FIND(name)                                                                                                     \
    tsz.name = (__typeof__(tsz.name))library_find(library, "tsz_" #name);                                              \
    require(tsz.name != NULL, "tsz_" #name " is not exported");
    CALLS(FIND)
    return library;
}

static tsz_scene *load(const char *path)
{
    tsz_scene *scene = NULL;
    require(tsz.scene_create(NULL, &scene) == TSZ_OK, "no scene");
    check(scene, tsz.scene_load(scene, path, NULL, NULL));
    return scene;
}

// A window's rows run the other way inside the driver, which moves some edges by a pixel.
static GLuint make_texture(GLint storage, GLenum format, GLenum type)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, storage, SIDE, SIDE, 0, format, type, NULL);
    return texture;
}

static void draw(tsz_scene *scene)
{
    tsz_view view;
    tsz.view_init(&view, sizeof view);
    view.viewport[2] = view.viewport[3] = SIDE;
    view.flags = TSZ_VIEW_CLEAR_TEXTURES;
    view.depth_texture = make_texture(GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT);
    view.color_texture = make_texture(GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE);
    check(scene, tsz.scene_aim_view(scene, NULL, &view));
    tsz_terrain terrain;
    uint32_t terrains;
    check(scene, tsz.scene_list(scene, TSZ_KIND_TERRAIN, &terrain, 1, &terrains));
    if (terrains > 0) {
        check(scene, tsz.terrain_update(scene, terrain, (const double[]){view.origin[0], view.origin[2]}, 1));
        check(scene, tsz.terrain_wait(scene, terrain, -1, NULL));
    }
    tsz_renderer *renderer;
    check(scene, tsz.renderer_create(scene, NULL, &renderer));
    tsz_status status = tsz.renderer_draw(renderer, &view);
    require(status == TSZ_OK, tsz.renderer_get_error(renderer));
    tsz.renderer_destroy(renderer);
}

int host_main(int count, char **words)
{
    static uint8_t pixels[SIDE * SIDE * 4];
    require(count == 4, "usage: host LIBRARY SCENE COPY");
    require(context_open(), "no GL context");
    void *library = open_library(words[1]);
    tsz_scene *scene = load(words[2]);
    check(scene, tsz.scene_save(scene, words[3]));
    check(scene, tsz.scene_save(scene, words[3]));
    tsz.scene_destroy(scene);
    scene = load(words[3]);
    draw(scene);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    tsz.scene_destroy(scene);
    library_close(library);
    return fwrite(pixels, sizeof pixels, 1, stdout) == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
