#include "formats/archive.h"

#include <stdio.h>
#include <string.h>
#include <unzip.h>

enum { ANY_LETTER_CASE = 2, ENCRYPTED_FLAG = 1, GREATEST_DEFLATE_RATIO = 1032, NAME_CAPACITY = 256 };

static voidpf open_stream(voidpf opaque, const void *name, int mode)
{
    (void)name, (void)mode;
    return opaque;
}

static uLong read_stream(voidpf opaque, voidpf stream, void *buffer, uLong size)
{
    (void)stream;
    archive *from = opaque;
    const uint64_t left = from->file->size - from->position;
    const size_t taken = (size_t)(size < left ? size : left);
    memcpy(buffer, from->file->data + from->position, taken);
    from->position += taken;
    return (uLong)taken;
}

static ZPOS64_T tell_stream(voidpf opaque, voidpf stream)
{
    (void)stream;
    return ((const archive *)opaque)->position;
}

static long seek_stream(voidpf opaque, voidpf stream, ZPOS64_T offset, int whence)
{
    (void)stream;
    archive *from = opaque;
    const uint64_t start = whence == ZLIB_FILEFUNC_SEEK_CUR   ? from->position
                           : whence == ZLIB_FILEFUNC_SEEK_END ? from->file->size
                                                              : 0;
    if (offset > from->file->size - start) {
        return -1;
    }
    from->position = start + offset;
    return 0;
}

static int succeed(voidpf opaque, voidpf stream)
{
    (void)opaque, (void)stream;
    return 0;
}

tsz_status archive_open(loader *loader, const source *file, archive *opened)
{
    *opened = (archive){.loader = loader, .file = file};
    zlib_filefunc64_def stream = {.zopen64_file = open_stream,
                                  .zread_file = read_stream,
                                  .ztell64_file = tell_stream,
                                  .zseek64_file = seek_stream,
                                  .zclose_file = succeed,
                                  .zerror_file = succeed,
                                  .opaque = opened};
    opened->reader = unzOpen2_64("", &stream);
    if (!opened->reader) {
        return FAIL(loader->owner, TSZ_BAD_FILE, "%s: the zip archive is cut short or damaged", file->path);
    }
    return TSZ_OK;
}

void archive_close(archive *closed)
{
    if (closed->reader) {
        unzClose(closed->reader);
    }
    closed->reader = NULL;
}

static bool locate(archive *from, const char *name)
{
    // A search does not start from a member that could not be read.
    return unzGoToFirstFile(from->reader) == UNZ_OK && unzLocateFile(from->reader, name, ANY_LETTER_CASE) == UNZ_OK;
}

// Some zip writers on Windows separate folders by backslashes, and Excel opens their files.
bool archive_has(archive *from, const char *name)
{
    char with_backslashes[NAME_CAPACITY];
    if (locate(from, name)) {
        return true;
    }
    if (snprintf(with_backslashes, sizeof with_backslashes, "%s", name) >= NAME_CAPACITY) {
        return false;
    }
    for (char *slash = with_backslashes; (slash = strchr(slash, '/'));) {
        *slash = '\\';
    }
    return locate(from, with_backslashes);
}

tsz_status archive_unpack(archive *from, const char *name, char_array *content)
{
    owner *owner = from->loader->owner;
    const char *path = from->file->path;
    unz_file_info64 member;
    if (!archive_has(from, name) ||
        unzGetCurrentFileInfo64(from->reader, &member, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK) {
        return FAIL(owner, TSZ_BAD_FILE, "%s: the archive lacks its part %s", path, name);
    }
    if (member.flag & ENCRYPTED_FLAG) {
        return FAIL(owner, TSZ_BAD_FILE, "%s: the archive is encrypted; save it without a password", path);
    }
    const uint64_t size = member.uncompressed_size;
    if (size > (uint64_t)ARCHIVE_MEMBER_MEBIBYTES << 20) {
        return FAIL(owner, TSZ_OVER_LIMIT, "%s: %s unpacks to more than the limit of %d MiB", path, name,
                    ARCHIVE_MEMBER_MEBIBYTES);
    }
    from->loader->bytes_read += size;
    bool whole = size / GREATEST_DEFLATE_RATIO <= from->file->size;
    content->count = 0;
    if (whole) {
        TRY(ARRAY_RESERVE(owner, content, size + 1));
        // One byte more is asked for, so that the end is reached and the checksum is tested.
        whole = unzOpenCurrentFile(from->reader) == UNZ_OK &&
                unzReadCurrentFile(from->reader, content->items, (unsigned)size + 1) == (int)size;
        whole = unzCloseCurrentFile(from->reader) == UNZ_OK && whole;
    }
    if (!whole) {
        return FAIL(owner, TSZ_BAD_FILE, "%s: the part %s is damaged", path, name);
    }
    content->count = (size_t)size;
    content->items[size] = '\0';
    return TSZ_OK;
}
