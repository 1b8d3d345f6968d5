#include "gl/program.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

// A program that names more uniforms still works: the rest are looked up each time.
enum { REMEMBERED_UNIFORMS = 80 };

typedef struct program_key {
    const shader_source *source;
    int32_t constants[PROGRAM_CONSTANT_LIMIT];
    uint32_t constant_count;
    bool shaded; // if not, the rest is zero
    bool depth_only;
    user_text *texts[USER_STAGES];
} program_key;

struct gl_program {
    program_key key;
    GLuint name;
    ARRAY(user_uniform) user_uniforms;
    uint32_t uniform_count;
    const char *uniform_names[REMEMBERED_UNIFORMS];
    GLint uniform_locations[REMEMBERED_UNIFORMS];
};

// ---- Building ----

// spirv-cross turns each specialisation constant into a macro that may be defined before the text.
static void write_preamble(const gl_device *device, const program_key *key, char *text, size_t capacity)
{
    int length = snprintf(text, capacity, "#version %s\n%s%s", device->es ? "300 es" : "330 core",
                          key->texts[STAGE_OF_ITEM] ? "#define TSZ_HAS_item\n" : "",
                          key->texts[STAGE_OF_VIEW] ? "#define TSZ_HAS_view\n" : "");
    // The constant after a shader's own is that of common/surface.glsl.
    for (uint32_t i = 0; i < key->constant_count + key->depth_only; i++) {
        bool own = i < key->constant_count;
        length += snprintf(text + length, capacity - (size_t)length, "#define SPIRV_CROSS_CONSTANT_ID_%u %d\n",
                           own ? i : PROGRAM_CONSTANT_LIMIT, own ? key->constants[i] : 1);
    }
}

static bool attach_stage(gl_device *device, const gl_program *program, int stage, const char *tail,
                         char log[MESSAGE_CAPACITY])
{
    const GladGLContext *gl = &device->gl;
    const shader_source *source = program->key.source;
    char preamble[64 * (PROGRAM_CONSTANT_LIMIT + 2)];
    write_preamble(device, &program->key, preamble, sizeof preamble);
    const char *texts[] = {preamble, (program->key.shaded ? source->shaded : source->text)[device->es][stage], tail};
    GLuint shader = gl->CreateShader(stage == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    GLint compiled = GL_FALSE;
    gl->ShaderSource(shader, COUNT_OF(texts), texts, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, MESSAGE_CAPACITY, NULL, log);
    gl->AttachShader(program->name, shader);
    gl->DeleteShader(shader);
    return compiled;
}

// A user's text that is at fault is marked as broken.
static tsz_status link_program(gl_device *device, const gl_program *program, const char *user_texts)
{
    GLint linked = GL_FALSE;
    char log[MESSAGE_CAPACITY] = "";
    if (attach_stage(device, program, 0, "", log) && attach_stage(device, program, 1, user_texts, log)) {
        device->gl.LinkProgram(program->name);
        device->gl.GetProgramiv(program->name, GL_LINK_STATUS, &linked);
        device->gl.GetProgramInfoLog(program->name, sizeof log, NULL, log);
    }
    if (linked) {
        return TSZ_OK;
    }
    if (!*user_texts) {
        return FAIL(device->owner, TSZ_GL_ERROR, "the driver cannot build the %s shader: %.900s",
                    program->key.source->name, log);
    }
    owner unheard;
    owner *mistake = device->shading->mistake;
    user_texts_explain(*mistake->message ? &unheard : mistake, program->key.texts, log)->broken = true;
    return TSZ_GL_ERROR;
}

static tsz_status list_user_uniforms(gl_device *device, gl_program *program)
{
    const user_text *of_view = program->key.texts[STAGE_OF_VIEW];
    GLint count = 0;
    device->gl.GetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char full[2 * TSZ_SHADER_NAME_LIMIT] = "";
        user_uniform found = {.stage = STAGE_OF_ITEM};
        device->gl.GetActiveUniform(program->name, i, sizeof full, NULL, &found.size, &found.type, full);
        found.location = device->gl.GetUniformLocation(program->name, full);
        const char *name = strncmp(full, ITEM_PREFIX, strlen(ITEM_PREFIX)) == 0 ? full + strlen(ITEM_PREFIX) : full;
        size_t length = strlen(name) - (text_ends_with_any_case(name, "[0]") ? 3 : 0);
        if (found.location < 0 || strncmp(name, "tsz_", 4) == 0 || length > TSZ_SHADER_NAME_LIMIT) {
            continue;
        }
        if (of_view && name == full &&
            (!program->key.texts[STAGE_OF_ITEM] || user_text_mentions(of_view->text, name, strcspn(name, ".[")))) {
            found.stage = STAGE_OF_VIEW;
        }
        memcpy(found.name, name, length);
        TRY(ARRAY_PUSH(device->owner, &program->user_uniforms, found));
    }
    return TSZ_OK;
}

static tsz_status build_program(gl_device *device, gl_program *program)
{
    if (!program->key.texts[STAGE_OF_ITEM] && !program->key.texts[STAGE_OF_VIEW]) {
        return link_program(device, program, "");
    }
    char_array joined = {0};
    tsz_status status = user_texts_join(device->owner, program->key.texts, &joined);
    if (status == TSZ_OK) {
        status = link_program(device, program, joined.items);
    }
    ARRAY_FREE(&joined);
    return status == TSZ_OK ? list_user_uniforms(device, program) : status;
}

static void delete_program(gl_device *device, gl_program *program)
{
    if (!device->lost) {
        device->gl.DeleteProgram(program->name);
    }
    ARRAY_FREE(&program->user_uniforms);
    memory_release(program);
}

// ---- Finding ----

static bool keys_equal(const program_key *a, const program_key *b)
{
    return a->source == b->source && a->shaded == b->shaded && a->depth_only == b->depth_only &&
           a->texts[STAGE_OF_ITEM] == b->texts[STAGE_OF_ITEM] && a->texts[STAGE_OF_VIEW] == b->texts[STAGE_OF_VIEW] &&
           a->constant_count == b->constant_count && memcmp(a->constants, b->constants, sizeof a->constants) == 0;
}

static tsz_status find_program(gl_device *device, const program_key *key, gl_program **found)
{
    for (size_t i = 0; i < device->programs.count; i++) {
        *found = device->programs.items[i];
        if (keys_equal(&(*found)->key, key)) {
            return TSZ_OK;
        }
    }
    TRY(ARRAY_RESERVE(device->owner, &device->programs, device->programs.count + 1));
    gl_program *made = memory_zeroed(device->owner, 1, sizeof *made);
    if (!made) {
        return TSZ_OUT_OF_MEMORY;
    }
    made->key = *key;
    made->name = device->gl.CreateProgram();
    tsz_status status = build_program(device, made);
    if (status != TSZ_OK) {
        delete_program(device, made);
        return status;
    }
    *found = device->programs.items[device->programs.count++] = made;
    return TSZ_OK;
}

// False if no text is broken.
static bool drop_broken_texts(gl_shading *shading)
{
    bool dropped = false;
    for (user_stage stage = 0; stage < USER_STAGES; stage++) {
        if (shading->texts[stage] && shading->texts[stage]->broken) {
            shading->texts[stage] = NULL;
            dropped = true;
        }
    }
    return dropped;
}

static tsz_status use_shaded(gl_device *device, program_key *key, gl_program **program)
{
    gl_shading *shading = device->shading;
    tsz_status status;
    key->shaded = true;
    key->depth_only = shading->depth_only;
    do {
        key->texts[STAGE_OF_ITEM] = shading->texts[STAGE_OF_ITEM];
        key->texts[STAGE_OF_VIEW] = shading->texts[STAGE_OF_VIEW];
        status = find_program(device, key, program);
    } while (status != TSZ_OK && drop_broken_texts(shading));
    TRY(status);
    device->gl.UseProgram((*program)->name);
    return shading->bind(shading, *program, (*program)->name, (*program)->user_uniforms.items,
                         (*program)->user_uniforms.count);
}

tsz_status gl_program_use(gl_device *device, const shader_source *source, const int32_t *constants, uint32_t count,
                          gl_program **program)
{
    if (count > PROGRAM_CONSTANT_LIMIT) {
        return FAIL(device->owner, TSZ_GL_ERROR, "the %s shader has too many constants", source->name);
    }
    program_key key = {.source = source, .constant_count = count};
    for (uint32_t i = 0; i < count; i++) {
        key.constants[i] = constants[i];
    }
    if (gl_is_shading(device) && source->shaded[0][0]) {
        return use_shaded(device, &key, program);
    }
    TRY(find_program(device, &key, program));
    device->gl.UseProgram((*program)->name);
    return TSZ_OK;
}

GLint gl_uniform(gl_device *device, gl_program *program, const char *name)
{
    for (uint32_t i = 0; i < program->uniform_count; i++) {
        if (program->uniform_names[i] == name) {
            return program->uniform_locations[i];
        }
    }
    char full[2 * TSZ_SHADER_NAME_LIMIT];
    snprintf(full, sizeof full, "%s%s", program->key.shaded && strncmp(name, "tsz_", 4) != 0 ? OWN_PREFIX : "", name);
    GLint location = device->gl.GetUniformLocation(program->name, full);
    if (program->uniform_count < REMEMBERED_UNIFORMS) {
        program->uniform_names[program->uniform_count] = name;
        program->uniform_locations[program->uniform_count++] = location;
    }
    return location;
}

void gl_programs_forget(gl_device *device, const user_text *text)
{
    for (size_t i = device->programs.count; i-- > 0;) {
        gl_program *program = device->programs.items[i];
        if (program->key.texts[STAGE_OF_ITEM] == text || program->key.texts[STAGE_OF_VIEW] == text) {
            delete_program(device, program);
            device->programs.items[i] = device->programs.items[--device->programs.count];
        }
    }
}

void gl_programs_delete(gl_device *device)
{
    for (size_t i = 0; i < device->programs.count; i++) {
        delete_program(device, device->programs.items[i]);
    }
    ARRAY_FREE(&device->programs);
}
