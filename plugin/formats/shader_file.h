// Shaders in scene files, and GLSL files.
#ifndef FORMATS_SHADER_FILE_H
#define FORMATS_SHADER_FILE_H

#include "formats/object_format.h"

extern const object_format shader_format;

// Makes a shader of a GLSL file, if the load allows that.
tsz_status read_shader_file(loader *loader, source *file, tsz_handle *handle);

#endif
