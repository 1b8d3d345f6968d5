// Finds a number by a name in constant time. Zeroed, it is empty.
#ifndef FORMATS_NAME_TABLE_H
#define FORMATS_NAME_TABLE_H

#include "base/array.h"

typedef struct name_entry {
    size_t start; // in `text`
    size_t length;
    uint32_t value;
} name_entry;

typedef struct name_table {
    ARRAY(name_entry) entries; // in the order of their addition
    uint32_array buckets;      // an entry's index plus 1, or 0
    char_array text;
} name_table;

// Null if the name is not there. The pointer lasts until the next addition.
uint32_t *name_table_find(const name_table *table, const char *name, size_t length);
// Adds a name, or replaces its value.
tsz_status name_table_set(owner *owner, name_table *table, const char *name, size_t length, uint32_t value);
// Ends with a NUL, and lasts until the next addition.
const char *name_table_name(const name_table *table, size_t index);
void name_table_free(name_table *table);

#endif
