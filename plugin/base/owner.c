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

// The C0 controls and DEL take one byte in UTF-8, and the C1 controls two.
static void copy_escaping_controls(char target[MESSAGE_CAPACITY], const char *text)
{
    size_t length = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at && length < MESSAGE_CAPACITY - 1; at++) {
        bool c1 = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
        if (c1 || *at == 0x7F || (*at < ' ' && *at != '\n')) {
            at += c1;
            length += (size_t)snprintf(target + length, MESSAGE_CAPACITY - length, "\\u%04x", *at);
        } else {
            target[length++] = (char)*at;
        }
    }
    target[length < MESSAGE_CAPACITY ? length : MESSAGE_CAPACITY - 1] = '\0';
}

// Formats aside first, since the old message may be one of the arguments.
void owner_say(owner *owner, const char *format, ...)
{
    char message[MESSAGE_CAPACITY] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    copy_escaping_controls(owner->message, message);
    end_on_whole_character(owner->message);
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
