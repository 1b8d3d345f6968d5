// XML as a stream of events, through expat, with bounds on the memory that expat takes.
#ifndef FORMATS_XML_H
#define FORMATS_XML_H

#include "base/owner.h"

enum { XML_DEPTH_LIMIT = 100 };

// An element's name comes without its namespace prefix. `attributes` holds names and values in turn, and then a null.
// `close` and `text` may be null. Text may come in several pieces.
typedef struct xml_handlers {
    tsz_status (*open)(void *user, const char *name, const char **attributes);
    tsz_status (*close)(void *user, const char *name);
    tsz_status (*text)(void *user, const char *text, size_t length);
} xml_handlers;

// Every message, a handler's too, starts with `path` and the line. Nothing outside the text is ever fetched.
tsz_status xml_parse(owner *owner, const char *path, const char *text, size_t size, const xml_handlers *handlers,
                     void *user);

// The value, or null. A name that starts with a colon matches under any namespace prefix.
const char *xml_attribute(const char *const *attributes, const char *name);

#endif
