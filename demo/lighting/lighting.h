// A game that has a renderer of its own. Its boxes cast shadows on the terrain, and its lamps light both.
#ifndef LIGHTING_LIGHTING_H
#define LIGHTING_LIGHTING_H

#include <stdbool.h>

#include <glad/gl.h>
#include <tsuzura.h>

enum { BOX_COUNT = 9, LAMP_COUNT = 3, G_BUFFER_COLORS = 4 };

typedef struct box {
    float center[3];
    float half_size[3];
} box;

// The std140 block of lights.glsl.
typedef struct lights {
    float world_to_shadow[4][4];
    float lamp_positions[LAMP_COUNT][4]; // and the reach
    float lamp_colors[LAMP_COUNT][4];
} lights;

typedef struct game {
    // These may be changed between draws.
    bool deferred;
    float eye[3];
    float target[3];
    box boxes[BOX_COUNT];
    int box_count;
    lights lights;

    const GladGLContext *gl;
    bool es;
    int width;
    int height;
    tsz_scene *scene;
    tsz_renderer *renderer;
    tsz_terrain terrain;
    float world_to_clip[4][4]; // of the last draw

    tsz_shader shaders[2]; // these two are by `deferred`
    GLuint box_programs[2];
    GLuint shadow_program;
    GLuint resolve_program;
    GLuint vertex_array;
    GLuint buffers[2];                    // the vertices, and the lights
    GLuint framebuffers[2];               // the shadow map's, and the G-buffer
    GLuint textures[G_BUFFER_COLORS + 2]; // the G-buffer's colours, its depth, and the shadow map
} game;

// A failure in any of these ends the program with a message.
void game_open(game *game, const GladGLContext *gl, bool es, tsz_gl_loader_function loader, int width, int height);
// Into a framebuffer of that size, with a depth buffer.
void game_draw(game *game, GLuint framebuffer);
void game_close(game *game);

#endif
