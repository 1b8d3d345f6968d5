#include "lighting/lighting.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cglm/cam.h>
#include <cglm/mat4.h>

enum { SHADOW_SIDE = 2048, BOX_VERTICES = 36, TEXT_CAPACITY = 16384 };
enum { DEPTH_TEXTURE = G_BUFFER_COLORS, SHADOW_TEXTURE };
enum { LIGHTS_BINDING = 0, SHADOW_UNIT = TSZ_SHADER_FIRST_HOST_UNIT };

static const float fog_color[4] = {0.36f, 0.33f, 0.45f, 1};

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

// ---- Shaders ----

// Appends this folder's files. The list ends with a null.
static const char *append_files(char text[TEXT_CAPACITY], const char *const *names)
{
    for (size_t used = strlen(text); *names; names++) {
        char path[4096];
        (void)snprintf(path, sizeof path, "%s/demo/lighting/%s", SOURCE_ROOT, *names);
        FILE *file = fopen(path, "rb");
        if (!file) {
            fail("cannot read the example's shaders");
        }
        used += fread(text + used, 1, TEXT_CAPACITY - 1 - used, file);
        text[used] = '\0';
        (void)fclose(file);
    }
    return text;
}

// Points a program at the game's block and shadow map. The plugin calls this for its own programs.
static void connect_lights(void *user, uint32_t program)
{
    const GladGLContext *gl = ((const game *)user)->gl;
    GLuint block = gl->GetUniformBlockIndex(program, "lights");
    if (block != GL_INVALID_INDEX) {
        gl->UniformBlockBinding(program, block, LIGHTS_BINDING);
    }
    gl->Uniform1i(gl->GetUniformLocation(program, "shadow_map"), SHADOW_UNIT);
}

static GLuint link_program(game *game, const char *vertex_file, const char *const *fragment_files)
{
    const GladGLContext *gl = game->gl;
    GLuint program = gl->CreateProgram();
    char text[TEXT_CAPACITY];
    for (int stage = 0; stage < 2; stage++) {
        (void)snprintf(text, sizeof text, "#version %s\n", game->es ? "300 es\nprecision highp float;" : "330 core");
        const char *source = append_files(text, stage ? fragment_files : (const char *[]){vertex_file, NULL});
        GLuint shader = gl->CreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        GLint compiled;
        gl->ShaderSource(shader, 1, &source, NULL);
        gl->CompileShader(shader);
        gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            gl->GetShaderInfoLog(shader, sizeof text, NULL, text);
            fail(text);
        }
        gl->AttachShader(program, shader);
        gl->DeleteShader(shader);
    }
    gl->LinkProgram(program);
    gl->UseProgram(program);
    connect_lights(game, program);
    return program;
}

static void make_shaders(game *game)
{
    for (int deferred = 0; deferred < 2; deferred++) {
        const char *const files[] = {"box.frag", "lights.glsl", deferred ? "deferred.glsl" : "forward.glsl", NULL};
        char text[TEXT_CAPACITY] = "";
        game->box_programs[deferred] = link_program(game, "box.vert", files);
        check(game, tsz_shader_create(game->scene, append_files(text, files + 1), &game->shaders[deferred]));
    }
    game->shadow_program = link_program(game, "box.vert", (const char *[]){"shadow.frag", NULL});
    game->resolve_program = link_program(game, "resolve.vert", (const char *[]){"lights.glsl", "resolve.frag", NULL});
}

// ---- Setting up ----

static void make_targets(game *game)
{
    const GladGLContext *gl = game->gl;
    GLenum colors[G_BUFFER_COLORS];
    gl->GenFramebuffers(2, game->framebuffers);
    gl->GenTextures(SHADOW_TEXTURE + 1, game->textures);
    for (int i = 0; i <= SHADOW_TEXTURE; i++) {
        bool color = i < G_BUFFER_COLORS;
        bool shadow = i == SHADOW_TEXTURE;
        gl->BindTexture(GL_TEXTURE_2D, game->textures[i]);
        gl->TexImage2D(GL_TEXTURE_2D, 0, color ? GL_RGBA8 : GL_DEPTH_COMPONENT24, shadow ? SHADOW_SIDE : game->width,
                       shadow ? SHADOW_SIDE : game->height, 0, color ? GL_RGBA : GL_DEPTH_COMPONENT,
                       color ? GL_UNSIGNED_BYTE : GL_UNSIGNED_INT, NULL);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, shadow ? GL_LINEAR : GL_NEAREST);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, shadow ? GL_LINEAR : GL_NEAREST);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, shadow ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
        gl->BindFramebuffer(GL_FRAMEBUFFER, game->framebuffers[!shadow]);
        GLenum point = color ? (colors[i] = GL_COLOR_ATTACHMENT0 + i) : GL_DEPTH_ATTACHMENT;
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, game->textures[i], 0);
        gl->DrawBuffers(shadow ? 0 : color ? i + 1 : G_BUFFER_COLORS, colors);
    }
    gl->ReadBuffer(GL_NONE);
}

static void make_buffers(game *game)
{
    const GladGLContext *gl = game->gl;
    float numbers[BOX_VERTICES];
    for (int i = 0; i < BOX_VERTICES; i++) {
        numbers[i] = (float)i;
    }
    gl->GenVertexArrays(1, &game->vertex_array);
    gl->GenBuffers(2, game->buffers);
    gl->BindVertexArray(game->vertex_array);
    gl->BindBuffer(GL_ARRAY_BUFFER, game->buffers[0]);
    gl->BufferData(GL_ARRAY_BUFFER, sizeof numbers, numbers, GL_STATIC_DRAW);
    gl->VertexAttribPointer(0, 1, GL_FLOAT, GL_FALSE, 0, NULL);
    gl->EnableVertexAttribArray(0);
}

static void stand_on_ground(const game *game, float x, float z, float above, float position[3])
{
    double height;
    check(game, tsz_terrain_get_height(game->scene, game->terrain, x, z, &height, NULL));
    glm_vec3_copy((vec3){x, (float)height + above, z}, position);
}

// A ring of standing stones at dusk, and two towers in the fog.
static void make_world(game *game)
{
    static const float lamps[LAMP_COUNT][2][4] = {{{0, 2.5f, 0, 15}, {3.2f, 1.6f, 0.6f}},
                                                  {{-15, 3, 9, 13}, {0.6f, 1.4f, 4}},
                                                  {{15, 3, -6, 13}, {3.5f, 0.6f, 1.6f}}};
    tsz_terrain_desc desc;
    tsz_terrain_desc_init(&desc, sizeof desc);
    desc.height = 14;
    desc.wavelength = 220;
    desc.view_distance = 260;
    desc.fog_start = 0.15f;
    desc.sky_color[3] = 0.45f;
    glm_vec3_normalize_to((vec3){-0.8f, 0.5f, -0.3f}, desc.sun_direction);
    memcpy(desc.sun_color, (float[]){1, 0.8f, 0.6f, 0.7f}, sizeof desc.sun_color);
    memcpy(desc.fog_color, fog_color, sizeof fog_color);
    check(game, tsz_terrain_create(game->scene, &desc, &game->terrain));
    check(game, tsz_terrain_update(game->scene, game->terrain, (double[]){0, 0}, 1));
    check(game, tsz_terrain_wait(game->scene, game->terrain, -1, NULL));
    for (game->box_count = 0; game->box_count < BOX_COUNT; game->box_count++) {
        box *stone = &game->boxes[game->box_count];
        float angle = 0.9f * (float)game->box_count;
        float tower = (float)(game->box_count - 6);
        *stone = (box){.half_size = {tower > 0 ? 5 : 1, tower > 0 ? 14 : 3.5f, tower > 0 ? 5 : 1}};
        stand_on_ground(game, tower > 0 ? 70 * tower - 115 : 8 * cosf(angle),
                        tower > 0 ? -40 - 55 * tower : 8 * sinf(angle), 0.7f * stone->half_size[1], stone->center);
    }
    for (int i = 0; i < LAMP_COUNT; i++) {
        stand_on_ground(game, lamps[i][0][0], lamps[i][0][2], lamps[i][0][1], game->lights.lamp_positions[i]);
        game->lights.lamp_positions[i][3] = lamps[i][0][3];
        memcpy(game->lights.lamp_colors[i], lamps[i][1], sizeof lamps[i][1]);
    }
    stand_on_ground(game, 0, 0, 3, game->target);
    glm_vec3_add(game->target, (vec3){4, 11, 32}, game->eye);
}

void game_open(game *game, const GladGLContext *gl, bool es, tsz_gl_loader_function loader, int width, int height)
{
    *game = (struct game){.gl = gl, .es = es, .width = width, .height = height};
    check(game, tsz_scene_create(NULL, &game->scene));
    tsz_renderer_desc desc;
    tsz_renderer_desc_init(&desc, sizeof desc);
    desc.gl_loader = loader;
    desc.on_program = connect_lights;
    desc.user = game;
    check(game, tsz_renderer_create(game->scene, &desc, &game->renderer));
    make_world(game);
    make_shaders(game);
    make_targets(game);
    make_buffers(game);
}

void game_close(game *game)
{
    const GladGLContext *gl = game->gl;
    tsz_renderer_destroy(game->renderer);
    tsz_scene_destroy(game->scene);
    gl->UseProgram(0);
    gl->DeleteProgram(game->box_programs[0]);
    gl->DeleteProgram(game->box_programs[1]);
    gl->DeleteProgram(game->shadow_program);
    gl->DeleteProgram(game->resolve_program);
    gl->DeleteVertexArrays(1, &game->vertex_array);
    gl->DeleteBuffers(2, game->buffers);
    gl->DeleteFramebuffers(2, game->framebuffers);
    gl->DeleteTextures(SHADOW_TEXTURE + 1, game->textures);
}

// ---- Drawing ----

static void draw_boxes(const game *game, GLuint program, const float *world_to_clip, const tsz_terrain_desc *land)
{
    const GladGLContext *gl = game->gl;
    gl->UseProgram(program);
    gl->UniformMatrix4fv(gl->GetUniformLocation(program, "world_to_clip"), 1, GL_FALSE, world_to_clip);
    gl->Uniform3fv(gl->GetUniformLocation(program, "sun_direction"), 1, land->sun_direction);
    gl->Uniform4fv(gl->GetUniformLocation(program, "sun_color"), 1, land->sun_color);
    gl->Uniform4fv(gl->GetUniformLocation(program, "sky_color"), 1, land->sky_color);
    gl->Uniform3fv(gl->GetUniformLocation(program, "fog_color"), 1, land->fog_color);
    gl->Uniform1f(gl->GetUniformLocation(program, "haze"), land->haze);
    gl->Uniform1f(gl->GetUniformLocation(program, "fog_start"), land->fog_start);
    gl->Uniform1f(gl->GetUniformLocation(program, "view_distance"), (float)land->view_distance);
    gl->Uniform2f(gl->GetUniformLocation(program, "player"), 0, 0);
    for (int i = 0; i < game->box_count; i++) {
        gl->Uniform3fv(gl->GetUniformLocation(program, "center"), 1, game->boxes[i].center);
        gl->Uniform3fv(gl->GetUniformLocation(program, "half_size"), 1, game->boxes[i].half_size);
        gl->DrawArrays(GL_TRIANGLES, 0, BOX_VERTICES);
    }
}

// The hills' own shadows are in the terrain already, so the map needs only the boxes.
static void draw_shadow_map(game *game, tsz_terrain_desc *land)
{
    const GladGLContext *gl = game->gl;
    const float reach = 40;
    mat4 view;
    mat4 to_shadow;
    vec3 toward_sun;
    glm_vec3_add(game->target, land->sun_direction, toward_sun);
    glm_lookat(toward_sun, game->target, GLM_YUP, view);
    glm_ortho(-reach, reach, -reach, reach, -2 * reach, 2 * reach, to_shadow);
    glm_mat4_mul(to_shadow, view, to_shadow);
    memcpy(game->lights.world_to_shadow, to_shadow, sizeof to_shadow);
    gl->BindFramebuffer(GL_FRAMEBUFFER, game->framebuffers[0]);
    gl->Viewport(0, 0, SHADOW_SIDE, SHADOW_SIDE);
    gl->Clear(GL_DEPTH_BUFFER_BIT);
    gl->Enable(GL_POLYGON_OFFSET_FILL);
    gl->PolygonOffset(2, 4000);
    draw_boxes(game, game->shadow_program, to_shadow[0], land);
    gl->Disable(GL_POLYGON_OFFSET_FILL);

    gl->BindBufferBase(GL_UNIFORM_BUFFER, LIGHTS_BINDING, game->buffers[1]);
    gl->BufferData(GL_UNIFORM_BUFFER, sizeof game->lights, &game->lights, GL_STREAM_DRAW);
    gl->ActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
    gl->BindTexture(GL_TEXTURE_2D, game->textures[SHADOW_TEXTURE]);
}

static void resolve(const game *game, GLuint framebuffer, mat4 world_to_clip)
{
    const GladGLContext *gl = game->gl;
    GLint units[DEPTH_TEXTURE + 1];
    mat4 clip_to_world;
    glm_mat4_inv(world_to_clip, clip_to_world);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (int i = 0; i <= DEPTH_TEXTURE; i++) {
        units[i] = i;
        gl->ActiveTexture(GL_TEXTURE0 + i);
        gl->BindTexture(GL_TEXTURE_2D, game->textures[i]);
    }
    gl->UseProgram(game->resolve_program);
    gl->Uniform1iv(gl->GetUniformLocation(game->resolve_program, "g_buffer"), DEPTH_TEXTURE + 1, units);
    gl->UniformMatrix4fv(gl->GetUniformLocation(game->resolve_program, "clip_to_world"), 1, GL_FALSE, clip_to_world[0]);
    gl->Disable(GL_DEPTH_TEST);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
}

void game_draw(game *game, GLuint framebuffer)
{
    const GladGLContext *gl = game->gl;
    tsz_terrain_desc land = {.struct_size = sizeof land};
    check(game, tsz_terrain_get_desc(game->scene, game->terrain, &land));
    gl->BindVertexArray(game->vertex_array);
    gl->Enable(GL_DEPTH_TEST);
    draw_shadow_map(game, &land);

    mat4 to_eye;
    mat4 projection;
    mat4 world_to_clip;
    glm_lookat(game->eye, game->target, GLM_YUP, to_eye);
    glm_perspective(glm_rad(48), (float)game->width / (float)game->height, 1, 600, projection);
    glm_mat4_mul(projection, to_eye, world_to_clip);
    memcpy(game->world_to_clip, world_to_clip, sizeof world_to_clip);
    gl->BindFramebuffer(GL_FRAMEBUFFER, game->deferred ? game->framebuffers[1] : framebuffer);
    gl->Viewport(0, 0, game->width, game->height);
    gl->Clear(GL_DEPTH_BUFFER_BIT);
    for (int i = 0; i < (game->deferred ? G_BUFFER_COLORS : 1); i++) {
        gl->ClearBufferfv(GL_COLOR, i, i == 0 ? fog_color : (const float[4]){0});
    }
    draw_boxes(game, game->box_programs[game->deferred], world_to_clip[0], &land);

    tsz_view view;
    tsz_view_init(&view, sizeof view);
    memcpy(view.view, to_eye, sizeof to_eye);
    memcpy(view.projection, projection, sizeof projection);
    view.viewport[2] = game->width;
    view.viewport[3] = game->height;
    view.shader = game->shaders[game->deferred];
    if (tsz_renderer_draw(game->renderer, &view) != TSZ_OK) {
        fail(tsz_renderer_get_error(game->renderer));
    }
    if (game->deferred) {
        resolve(game, framebuffer, world_to_clip);
    }
}
