// The text that the build makes of shaders/SYSTEM/NAME.vert and .frag. A pass declares what it uses:
//     extern const shader_source NAME_shader;
#ifndef GL_SHADER_SOURCE_H
#define GL_SHADER_SOURCE_H

// What every name in a shaded variant gets in front, unless it starts with "tsz_" already.
#define OWN_PREFIX "tsz_own_"

typedef struct shader_source {
    const char *name;
    const char *text[2][2];   // [GL, GLES][vertex, fragment], without the #version line
    const char *shaded[2][2]; // the same with SHADED defined; null unless it includes common/surface.glsl
} shader_source;

#endif
