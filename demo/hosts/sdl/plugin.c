#include "plugin.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

// ISO C has no cast from dlsym's result to a function, so its bytes are copied.
static bool find(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

const char *plugin_open(plugin *tsz)
{
    tsz->library = dlopen("libtsuzura.so.1", RTLD_NOW | RTLD_LOCAL);
    bool found = tsz->library != NULL;
#define FIND(name) found = found && find(tsz->library, "tsz_" #name, &tsz->name);
    PLUGIN_CALLS(FIND)
#undef FIND
    return found ? NULL : dlerror();
}

void plugin_close(plugin *tsz)
{
    dlclose(tsz->library);
    *tsz = (plugin){0};
}
