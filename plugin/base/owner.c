#include "base/owner.h"

#include <stdio.h>
#include <string.h>

// A message that was cut to fit must not end inside a UTF-8 sequence.
static void end_on_whole_character(char *message)
{
    size_t end = strlen(message);
    if (end < MESSAGE_CAPACITY - 1) {
        return;
    }
    while (end > 0 && ((unsigned char)message[end - 1] & 0xC0) == 0x80) {
        end--;
    }
    if (end > 0 && (unsigned char)message[end - 1] >= 0xC0) {
        message[end - 1] = '\0';
    }
}

// Formats aside first, since the old message may be one of the arguments.
void owner_say(owner *owner, const char *format, ...)
{
    char message[MESSAGE_CAPACITY] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    end_on_whole_character(message);
    memcpy(owner->message, message, sizeof message);
}

void owner_prefix(owner *owner, const char *format, ...)
{
    char prefix[MESSAGE_CAPACITY] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    // The cause is at the end, and matters more than one more place before it.
    if (strlen(prefix) + strlen(owner->message) < MESSAGE_CAPACITY) {
        owner_say(owner, "%s%s", prefix, owner->message);
    }
}
