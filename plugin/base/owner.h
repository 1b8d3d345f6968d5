// Who pays for memory and who keeps the message of a failure: a scene, a renderer or a worker.
#ifndef BASE_OWNER_H
#define BASE_OWNER_H

#include <stdarg.h>
#include <stdbool.h>

#include "tsuzura/core.h"

#if defined(__MINGW32__)
#define PRINTF_LIKE(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Returns from the calling function if `call` fails.
#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        tsz_status try_status = (call);                                                                                \
        if (try_status != TSZ_OK) {                                                                                    \
            return try_status;                                                                                         \
        }                                                                                                              \
    } while (0)

enum { MESSAGE_CAPACITY = 1024 };

// One thread at a time uses an owner. Owners on several threads may share one `memory`.
typedef struct owner {
    struct memory *memory;
    struct memory_budget *budget; // of the job in hand, such as a load; usually null
    char message[MESSAGE_CAPACITY];
} owner;

// Sets the message. Control characters but the line feed become escapes such as \u001b, since a message quotes files
// and is shown on terminals.
void owner_say(owner *owner, const char *format, ...) PRINTF_LIKE(2);

// Puts a place, such as "forest.tmx:14: ", in front of the message.
void owner_prefix(owner *owner, const char *format, ...) PRINTF_LIKE(2);

// Sets the message and yields the status. A macro, so that the analyser sees which status comes back.
#define FAIL(owner, status, ...) (owner_say(owner, __VA_ARGS__), (tsz_status)(status))

// Refuses a null pointer argument by its name.
#define REQUIRE(owner, pointer) ((pointer) ? (tsz_status)TSZ_OK : FAIL(owner, TSZ_BAD_ARGUMENT, "%s is null", #pointer))

#endif
