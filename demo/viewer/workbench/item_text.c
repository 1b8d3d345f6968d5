#include "viewer/workbench/item_text.h"

#include <string.h>

#include "viewer/support.h"

static const char blanks[] = " \t\r\n";

typedef struct span {
    const char *start, *end;
} span;

typedef struct item_spans {
    span gap;       // The blanks before the next.
    span whole;     // The comments on the lines above the item, and the item.
    span value;     // The item alone.
    span remark;    // The rest of its last line, after any comma. It is empty unless `ends_line`.
    bool ends_line; // Only comments follow it there.
} item_spans;

static span span_of(const char *text)
{
    return (span){text, text + strlen(text)};
}

// Passes over comments, and the characters in `skipped`.
static const char *skip(const char *at, const char *skipped)
{
    for (;;) {
        at += strspn(at, skipped);
        const char *end = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
        if (!end && strncmp(at, "//", 2) != 0) {
            return at;
        }
        at = end ? end + 2 : at + strcspn(at, "\r\n");
    }
}

static const char *skip_value(const char *at)
{
    int depth = 0;
    do {
        at = skip(at, " \t\r\n,:");
        if (*at == '"' || *at == '\'') {
            const char quote = *at++;
            while (*at && *at != quote) {
                at += 1 + (*at == '\\' && at[1]);
            }
        } else if (*at && !strchr("{}[]", *at)) {
            at += strcspn(at + 1, " \t\r\n,:]}/");
        } else {
            depth += *at == '{' || *at == '[' ? 1 : -1;
        }
        at += *at != '\0';
    } while (depth > 0 && *at);
    return at;
}

// Returns the place after the list's bracket, or null.
static const char *find_items(const char *text)
{
    const char *at = skip(text, "\xef\xbb\xbf \t\r\n");
    for (at += *at != '\0'; *(at = skip(at, " \t\r\n,")) && *at != '}'; at = skip_value(skip_value(at))) {
        if (strncmp(at + 1, "items", strlen("items")) == 0 && at[1 + strlen("items")] == *at) {
            at = skip(skip_value(at), " \t\r\n:");
            return *at == '[' ? at + 1 : NULL;
        }
    }
    return NULL;
}

// Empty if it holds more than comments.
static span rest_of_line(const char *at)
{
    const char *end = skip(at, " \t");
    return (span){at, strspn(end, "\r\n") ? end : at};
}

static bool find_item(const char *text, uint32_t index, item_spans *item)
{
    const char *at = find_items(text);
    for (uint32_t i = 0; at; i++) {
        item->value.start = skip(at, blanks);
        if (*item->value.start != '{') {
            return false;
        }
        item->gap.start = rest_of_line(at).end;
        item->gap.end = item->whole.start = item->gap.start + strspn(item->gap.start, blanks);
        at = item->whole.end = item->value.end = skip_value(item->value.start);
        at = *skip(at, blanks) == ',' ? skip(at, blanks) + 1 : at;
        item->remark = rest_of_line(at);
        item->ends_line = strspn(item->remark.end, "\r\n") > 0;
        if (i == index) {
            return true;
        }
    }
    return false;
}

static char *join(const span *parts, size_t count)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length += (size_t)(parts[i].end - parts[i].start);
    }
    char *text = allocate(length + 1, 1);
    for (size_t i = 0, at = 0; i < count; at += (size_t)(parts[i].end - parts[i].start), i++) {
        memcpy(text + at, parts[i].start, (size_t)(parts[i].end - parts[i].start));
    }
    return text;
}

char *text_with_item_doubled(const char *text, uint32_t index)
{
    item_spans item;
    if (!find_item(text, index, &item)) {
        return NULL;
    }
    // The remark stays with the first, if that ends its line.
    const bool on_own_line = memchr(item.gap.start, '\n', (size_t)(item.gap.end - item.gap.start));
    const span remark = on_own_line && item.ends_line ? item.remark : (span){item.value.end, item.value.end};
    const span parts[] = {
        {text, item.value.end}, span_of(","), remark, item.gap, {item.value.start, remark.start}, span_of(remark.end),
    };
    return join(parts, COUNT_OF(parts));
}

char *text_with_items_swapped(const char *text, uint32_t index)
{
    item_spans a, b;
    if (!find_item(text, index, &a) || !find_item(text, index + 1, &b)) {
        return NULL;
    }
    if (!a.ends_line || !b.ends_line) {
        a.remark = (span){a.whole.end, a.whole.end};
        b.remark = (span){b.whole.end, b.whole.end};
    }
    const span parts[] = {
        {text, a.whole.start},         b.whole, {a.whole.end, a.remark.start}, b.remark,
        {a.remark.end, b.whole.start}, a.whole, {b.whole.end, b.remark.start}, a.remark,
        span_of(b.remark.end),
    };
    return join(parts, COUNT_OF(parts));
}
