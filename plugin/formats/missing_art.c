#include "formats/missing_art.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "formats/document.h"

enum { MARKER_SIDE_LIMIT = 256 };

tsz_status missing_art_add(loader *loader, tsz_status failure, const char *name, uint32_t *number)
{
    missing_art_list *list = &loader->missing_art;
    const uint32_t *known = hash_map_find(&list->numbers, name, strlen(name));
    if (known) {
        *number = *known;
        return TSZ_OK;
    }
    if (list->entries.count == MISSING_ART_LIMIT) {
        return FAIL(loader->owner, TSZ_OVER_LIMIT, "%s; more than the limit of %d pictures and tiles are missing",
                    loader->owner->message, MISSING_ART_LIMIT);
    }
    TRY(ARRAY_RESERVE(loader->owner, &list->entries, list->entries.count + 1));
    char *message = text_copy(loader->owner, loader->owner->message);
    if (!message) {
        return TSZ_OUT_OF_MEMORY;
    }
    list->entries.items[list->entries.count++] = (missing_art){message, failure, ART_UNUSED};
    *number = (uint32_t)list->entries.count;
    return hash_map_set(loader->owner, &list->numbers, name, strlen(name), *number);
}

tsz_status missing_art_catch(loader *loader, tsz_status status, const char *base, const char *reference,
                             uint32_t *number)
{
    *number = 0;
    if (status != TSZ_NOT_FOUND && status != TSZ_BAD_FILE && status != TSZ_UNSUPPORTED) {
        return status;
    }
    // A message has room for many more names if they start from the loaded file.
    const source *loaded = loader->innermost;
    while (loaded->outer) {
        loaded = loaded->outer;
    }
    owner unheard;
    char path[PATH_LIMIT];
    char from[PATH_LIMIT];
    char to[PATH_LIMIT];
    const bool has_path = path_resolve(&unheard, base, reference, path) == TSZ_OK &&
                          disk_absolute_path(&unheard, loaded->path, from) == TSZ_OK &&
                          disk_absolute_path(&unheard, path, to) == TSZ_OK &&
                          path_relative(&unheard, from, to, path) == TSZ_OK;
    return missing_art_add(loader, status, has_path ? path : reference, number);
}

void missing_art_use(loader *loader, uint32_t number, art_use use)
{
    missing_art *entry = &loader->missing_art.entries.items[number - 1];
    entry->use = use > entry->use ? use : entry->use;
}

static void paint_marker(pixels *marker)
{
    static const uint8_t colors[2][4] = {{48, 48, 48, 255}, {255, 0, 0, 255}};
    const int32_t right = (int32_t)marker->width - 1;
    const int32_t bottom = (int32_t)marker->height - 1;
    const int32_t reach = right > bottom ? right : bottom;
    uint8_t *texel = marker->rgba;
    for (int32_t y = 0; y <= bottom; y++) {
        for (int32_t x = 0; x <= right; x++, texel += 4) {
            const bool on_rim = x == 0 || y == 0 || x == right || y == bottom;
            const bool on_cross = abs(x * bottom - y * right) < reach || abs((right - x) * bottom - y * right) < reach;
            memcpy(texel, colors[on_rim || on_cross], 4);
        }
    }
}

tsz_status missing_art_marker(loader *loader, const uint32_t size[2], image **marker)
{
    const uint32_t width = size[0] < MARKER_SIDE_LIMIT ? size[0] : MARKER_SIDE_LIMIT;
    const uint32_t height = size[1] < MARKER_SIDE_LIMIT ? size[1] : MARKER_SIDE_LIMIT;
    char key[NUMBER_TEXT_CAPACITY];
    snprintf(key, sizeof key, "%u x %u", width, height);
    *marker = (image *)slots_find(&loader->scene->slots, loader_find_shared(loader, TSZ_KIND_IMAGE, 'm', key));
    if (*marker) {
        return TSZ_OK;
    }
    pixels *painted;
    TRY(pixels_create(loader->owner, width, height, &painted));
    paint_marker(painted);
    TRY(scene_add_image(loader->scene, painted, marker));
    loader_adopt(loader, (*marker)->object.handle);
    return loader_add_shared(loader, TSZ_KIND_IMAGE, 'm', key, (*marker)->object.handle);
}

// The first has its whole message, and the others their names.
static tsz_status refuse(owner *owner, const missing_art_list *list)
{
    enum { ROOM_FOR_COUNT = 32 };
    tsz_status status = TSZ_OK;
    const char *separator = "; also missing: ";
    size_t left_out = 0;
    for (size_t i = 0; i < list->entries.count; i++) {
        const missing_art *entry = &list->entries.items[i];
        const char *name = hash_map_key(&list->numbers, i);
        if (entry->use != ART_SHOWN) {
            continue;
        }
        if (status == TSZ_OK) {
            owner_say(owner, "%s", entry->message);
        } else if (strlen(owner->message) + strlen(separator) + strlen(name) + ROOM_FOR_COUNT < MESSAGE_CAPACITY) {
            owner_say(owner, "%s%s%s", owner->message, separator, name);
            separator = ", ";
        } else {
            left_out++;
        }
        status = status == TSZ_OK || entry->status == TSZ_NOT_FOUND ? entry->status : status;
    }
    if (left_out > 0) {
        owner_say(owner, "%s, and %zu more", owner->message, left_out);
    }
    return status;
}

bool missing_art_is_fatal(const loader *loader)
{
    bool shown = false;
    for (size_t i = 0; i < loader->missing_art.entries.count; i++) {
        shown |= loader->missing_art.entries.items[i].use == ART_SHOWN;
    }
    return shown && !(loader->options.flags & TSZ_LOAD_MARK_MISSING_ART);
}

tsz_status missing_art_report(loader *loader)
{
    const missing_art_list *list = &loader->missing_art;
    if (missing_art_is_fatal(loader)) {
        return refuse(loader->owner, list);
    }
    for (size_t i = 0; i < list->entries.count; i++) {
        const missing_art *entry = &list->entries.items[i];
        if (entry->use != ART_UNUSED) {
            loader->scene->document->has_markers |= entry->use == ART_SHOWN;
            owner_say(loader->owner, "%s; %s", entry->message,
                      entry->use == ART_SHOWN ? "it is marked or left out" : "the map is loaded without it");
            TRY(scene_warn(loader->scene));
        }
    }
    return TSZ_OK;
}

void missing_art_free(missing_art_list *list)
{
    for (size_t i = 0; i < list->entries.count; i++) {
        memory_release(list->entries.items[i].message);
    }
    ARRAY_FREE(&list->entries);
    hash_map_free(&list->numbers);
}
