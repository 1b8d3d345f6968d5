#include "formats/attachment.h"

#include <string.h>

#include "formats/base64.h"

#define BASE64_MARK ";base64,"

bool attachment_is_embedded(const node *at)
{
    const char *text = node_is(at, json_type_string) ? json_object_get_string(at->value) : "";
    return strncmp(text, "data:", strlen("data:")) == 0 && strstr(text, BASE64_MARK);
}

tsz_status attachment_decode(const node *at, byte_array *bytes)
{
    const char *digits = strstr(json_object_get_string(at->value), BASE64_MARK) + strlen(BASE64_MARK);
    return base64_decode(at->loader->owner, (span){digits, digits + strlen(digits)}, bytes);
}

tsz_status attachment_open(const node *at, source *opened)
{
    const char *reference;
    *opened = (source){0};
    TRY(node_string(at, &reference));
    if (!attachment_is_embedded(at)) {
        return node_locate_error(at, source_open(at->loader, at->path, reference, opened));
    }
    byte_array bytes = {0};
    tsz_status status = attachment_decode(at, &bytes);
    if (status == TSZ_OK) {
        status = ARRAY_PUSH(at->loader->owner, &bytes, 0);
    }
    *opened = (source){.path = "the embedded file", .data = (const char *)bytes.items, .size = bytes.count - 1};
    return node_locate_error(at, status);
}

void attachment_close(const node *at, source *closed)
{
    if (attachment_is_embedded(at)) {
        closed->path = NULL;
    }
    source_close(at->loader, closed);
}
