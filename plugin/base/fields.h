// Field tables: one row for each parameter of a description. Defaults, validation, scene files, the JSON Schema,
// the viewer's editor and the language bindings all come from the rows.
#ifndef BASE_FIELDS_H
#define BASE_FIELDS_H

#include "base/owner.h"

// How a scene file may shorten a field of several numbers.
enum {
    FIELD_LAST_OPTIONAL = 1, // [x, y] for [x, y, z]; z stays as it is
    FIELD_ONE_FOR_ALL = 2,   // 2 for [2, 2, 2]
    FIELD_ONE_FOR_LAST = 4,  // 30 for [0, 0, 30]
    FIELD_NOT_IN_FILES = 8,  // the format's own code reads and writes it, if anything does
    FIELD_ALIAS = 16,        // another struct of the object has the same value under the same key
};

// The most numbers in a field that scene files hold.
enum { FIELD_NUMBER_LIMIT = 64 };

typedef struct field {
    const char *key;
    uint32_t type; // TSZ_FIELD_*
    uint32_t offset;
    uint32_t size; // of the whole member, in bytes
    uint32_t flags;
    double initial[4];
    double minimum; // both ends are allowed; only numbers need a range
    double maximum;
    const char *choices; // "first|second", for TSZ_FIELD_CHOICE
    uint32_t kind;       // for TSZ_FIELD_HANDLE
    const char *help;
} field;

// Starts a row whose key is the member's name:
//     {FIELD(tsz_camera, zoom, DOUBLE), .initial = {1}, .minimum = 0, .maximum = 1e6, .help = "..."},
#define FIELD(structure, member, field_type) FIELD_AS(#member, structure, member, field_type)
#define FIELD_AS(field_key, structure, member, field_type)                                                             \
    .key = (field_key), .type = TSZ_FIELD_##field_type, .offset = offsetof(structure, member),                         \
    .size = sizeof(((structure *)0)->member)

typedef struct field_table {
    const char *name; // the struct's
    uint32_t size;
    const field *fields;
    uint32_t count;
} field_table;

#define FIELD_TABLE(structure, rows)                                                                                   \
    {                                                                                                                  \
        .name = #structure, .size = sizeof(structure), .fields = (rows), .count = COUNT_OF(rows)                       \
    }

// The body of a public `_init` function: defaults in the first `size` bytes. Members without a row are zero.
void fields_init(const field_table *table, void *desc, size_t size);

// Takes a caller's struct of any release into a whole one of ours, with defaults for what it lacks, and checks
// every row. Null gives the defaults. Handles are left for the scene to look up.
tsz_status fields_accept(owner *owner, const field_table *table, const void *given, void *whole);
// The same for a call that sets: what the caller's struct lacks comes from `current`, which may be null for the
// defaults, or be `whole` itself.
tsz_status fields_update(owner *owner, const field_table *table, const void *given, const void *current, void *whole);
// For a call that replaces a list: the element of the old list that `given`, at `index` in the new one, stands for.
// That is one which agrees with all that `given` holds, else the one at the same index, else null.
const void *fields_find_current(const field_table *table, const void *given, uint32_t index, const void *old_list,
                                uint32_t old_count);
// The bodies of the calls that set and get a list of structs, whose first `struct_size` is the distance between them.
// `whole` has room for `count` of ours, and `key` names the list in messages.
tsz_status fields_update_list(owner *owner, const field_table *table, const char *key, const void *given,
                              uint32_t count, const void *old_list, uint32_t old_count, void *whole);
tsz_status fields_give_list(owner *owner, const field_table *table, const void *list, uint32_t total, void *out,
                            uint32_t capacity, uint32_t *count);
// Refuses a struct whose `reserved` member is set.
tsz_status check_reserved(owner *owner, const char *name, bool is_set);
// The message leaves the key out: "must be from 1 to 8, but is 9".
tsz_status field_check_value(owner *owner, const field *field, double value);

// For structs without a table. `whole` holds the defaults before the call; `given` may not be null.
tsz_status struct_accept(owner *owner, const char *name, const void *given, void *whole, size_t size);
// Copies as much of ours as fits the caller's `struct_size`, which stays.
tsz_status struct_give(owner *owner, const char *name, const void *whole, size_t size, void *out);
// The body of an `_init` function: as much of `defaults` as fits `size`, then zeros.
void struct_init(void *desc, size_t size, const void *defaults, size_t defaults_size);

// The row with a key, or null.
const field *fields_find(const field_table *table, const char *key);
// Gives a row to a caller.
tsz_status field_describe(owner *owner, const field *row, tsz_field *out);
// Checks numbers and stores them in a row's member: all of its numbers, as few as its flags allow, or none for its
// default. The message leaves the key out.
tsz_status field_store(owner *owner, const field *row, const double *numbers, size_t count, void *whole);

uint32_t field_count(const field *field);
void field_range(const field *field, double *minimum, double *maximum);
double field_get(const field *field, const void *whole, uint32_t index);
void field_set(const field *field, void *whole, uint32_t index, double value);
// Name number `index` in a list like "first|second", or null past its end.
const char *field_choice(const field *field, uint32_t index, size_t *length);

#endif
