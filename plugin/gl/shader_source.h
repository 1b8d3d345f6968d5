// The text that the build makes of shaders/SYSTEM/NAME.vert and .frag. A pass declares what it uses:
//     extern const shader_source NAME_shader;
#ifndef GL_SHADER_SOURCE_H
#define GL_SHADER_SOURCE_H

typedef struct shader_source {
    const char *name;
    const char *text[2][2]; // [GL, GLES][vertex, fragment], without the #version line
} shader_source;

#endif
