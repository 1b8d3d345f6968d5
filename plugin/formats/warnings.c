// What a load or a save that succeeded has to tell the user.
#include "formats/warnings.h"

#include "base/text.h"
#include "tsuzura/files.h"

enum { WARNING_LIMIT = 100 };

tsz_status scene_warn(tsz_scene *scene)
{
    char_array *lines = &scene->warnings;
    const size_t count = lines->count > 0 ? text_count(lines->items, lines->count, '\n') : 0;
    if (count > WARNING_LIMIT) {
        return TSZ_OK;
    }
    for (char *at = scene->owner.message; *at; at++) {
        *at = (char)(*at == '\n' ? ' ' : *at);
    }
    return text_format(&scene->owner, lines, "%s\n",
                       count < WARNING_LIMIT ? scene->owner.message : "further warnings are left out");
}

tsz_status tsz_scene_get_warnings(tsz_scene *scene, const char **text)
{
    TRY(scene_enter(scene));
    if (text) {
        *text = scene->warnings.count > 0 ? scene->warnings.items : "";
    }
    return scene_leave(scene, REQUIRE(&scene->owner, text));
}
