// A user's shader: GLSL text, and values for its uniforms.
#ifndef SCENE_SHADER_H
#define SCENE_SHADER_H

#include "scene/scene.h"

typedef struct shader_value {
    char name[TSZ_SHADER_NAME_LIMIT + 1];
    const double *numbers; // a block that never changes; null for an image
    uint32_t count;
    tsz_image image;
    object *held_image;
} shader_value;

typedef ARRAY(shader_value) shader_value_array;

typedef struct shader {
    object object;
    const char *text;          // a block that never changes
    const char *text_file;     // the file that holds this very text, or null
    shader_value_array values; // sorted by name
} shader;

extern const field_table shading_fields;

// Looks a shader up, and puts it in place of the one that `held` uses.
tsz_status shader_hold(tsz_scene *scene, tsz_shader handle, object **held);
// The value that has a name, or null.
const shader_value *shader_find_value(const shader_value_array *values, const char *name);

#endif
