#include "formats/document.h"

#include <string.h>

#include "base/text.h"
#include "formats/scene_file.h"

// The digest of a file that has been read with more than one content.
enum { DIGEST_UNSTEADY = 0 };

static void forget_text(scene_document *document)
{
    memory_release(document->typed);
    memory_release(document->as_loaded);
    ARRAY_FREE(&document->items);
}

static void free_document(scene_document *document)
{
    forget_text(document);
    hash_map_free(&document->file_digests);
    ARRAY_FREE(&document->last_text);
    memory_release(document);
}

scene_document *document_get(tsz_scene *scene)
{
    if (!scene->document) {
        scene->document = memory_zeroed(&scene->owner, 1, sizeof *scene->document);
        scene->free_document = free_document;
    }
    return scene->document;
}

tsz_status loader_keep_path(loader *loader, const char *path, char **kept)
{
    char absolute[PATH_LIMIT];
    if (!loader->options.read) {
        TRY(disk_absolute_path(loader->owner, path, absolute));
    }
    *kept = text_copy(loader->owner, loader->options.read ? path : absolute);
    return *kept ? TSZ_OK : TSZ_OUT_OF_MEMORY;
}

tsz_status document_note_file(loader *loader, const source *file)
{
    char absolute[PATH_LIMIT];
    scene_document *document = document_get(loader->scene);
    if (!document) {
        return TSZ_OUT_OF_MEMORY;
    }
    document->uses_host_files = document->uses_host_files || loader->options.read;
    if ((loader->options.data && loader->depth == 0) ||
        disk_absolute_path(loader->owner, file->path, absolute) != TSZ_OK) {
        return TSZ_OK;
    }
    const uint32_t digest = (uint32_t)hash_bytes(0, file->data, file->size) | 1;
    const uint32_t *known = hash_map_find(&document->file_digests, absolute, strlen(absolute));
    return hash_map_set(loader->owner, &document->file_digests, absolute, strlen(absolute),
                        known && *known != digest ? DIGEST_UNSTEADY : digest);
}

bool documents_saw_other_files(const scene_document *first, const scene_document *second)
{
    for (size_t i = 0; i < second->file_digests.entries.count; i++) {
        const hash_entry *entry = &second->file_digests.entries.items[i];
        const uint32_t *known =
            hash_map_find(&first->file_digests, hash_map_key(&second->file_digests, i), entry->length);
        if (known && *known != entry->value) {
            return true;
        }
    }
    return false;
}

tsz_status document_keep_text(tsz_scene *scene, const source *file, uint64_t first_serial)
{
    writer writer = {
        .scene = scene, .owner = &scene->owner, .path = file->path, .as_typed = true, .first_serial = first_serial};
    uint32_array items = {0};
    char *as_loaded = NULL;
    scene_document *document = document_get(scene);
    tsz_status status = document ? describe_scene(&writer, &items) : TSZ_OUT_OF_MEMORY;
    if (status == TSZ_OK) {
        status = description_text(&writer, &as_loaded);
    }
    writer_free(&writer);
    if (status == TSZ_OUT_OF_MEMORY) {
        ARRAY_FREE(&items);
        return status;
    }
    // A scene that cannot be described still loads. Its save will say why.
    forget_text(document);
    document->typed = memory_retain(file->data);
    document->typed_size = file->size;
    document->as_loaded = as_loaded;
    document->items = items;
    document->first_serial = first_serial;
    return TSZ_OK;
}
