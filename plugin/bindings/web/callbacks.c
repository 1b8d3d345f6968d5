// Puts functions of JavaScript where the API takes a callback. Only C can take their addresses.
#include <emscripten.h>
#include <emscripten/html5_webgl.h>
#include <string.h>

#include "tsuzura.h"

// In host_library.js and webgl_library.js.
tsz_status web_read_file(void *user, const char *path, const void **data, uint64_t *size);
void web_get_integers(uint32_t name, int32_t *values);

void web_set_file_reader(tsz_load_options *options);
void web_set_gl_loader(tsz_renderer_desc *desc);

static void *find_gl_function(const char *name)
{
    return strcmp(name, "glGetIntegerv") == 0 ? __extension__(void *) web_get_integers
                                              : emscripten_webgl_get_proc_address(name);
}

EMSCRIPTEN_KEEPALIVE void web_set_file_reader(tsz_load_options *options)
{
    options->read = web_read_file;
}

EMSCRIPTEN_KEEPALIVE void web_set_gl_loader(tsz_renderer_desc *desc)
{
    desc->gl_loader = find_gl_function;
}
