// tsuzura, loaded while the game runs.
#ifndef SDL_PLUGIN_H
#define SDL_PLUGIN_H

#include <tsuzura.h>

// The calls that this game makes.
#define PLUGIN_CALLS(CALL)                                                                                             \
    CALL(scene_create)                                                                                                 \
    CALL(scene_destroy)                                                                                                \
    CALL(scene_load)                                                                                                   \
    CALL(scene_list)                                                                                                   \
    CALL(scene_get_error)                                                                                              \
    CALL(scene_get_settings)                                                                                           \
    CALL(scene_aim_view)                                                                                               \
    CALL(terrain_update)                                                                                               \
    CALL(terrain_wait)                                                                                                 \
    CALL(view_init)                                                                                                    \
    CALL(renderer_desc_init)                                                                                           \
    CALL(renderer_create)                                                                                              \
    CALL(renderer_destroy)                                                                                             \
    CALL(renderer_draw)                                                                                                \
    CALL(renderer_get_error)

typedef struct plugin {
    void *library;
#define DECLARE(name) __typeof__(tsz_##name) *(name);
    PLUGIN_CALLS(DECLARE)
#undef DECLARE
} plugin;

// Returns null, or the reason why it failed.
const char *plugin_open(plugin *tsz);
void plugin_close(plugin *tsz);

#endif
