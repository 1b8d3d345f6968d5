// Every public call as data, for a language that cannot call C itself, and for tests that go through the whole API.
// generator/for_c.py writes the table, by the rules of generator/calls.py.
#ifndef API_TABLE_H
#define API_TABLE_H

#include <stdbool.h>

#include "tsuzura.h"

enum { PARAMETER_LIMIT = 12 };

typedef void (*api_init)(void *desc, size_t size);

typedef enum api_scalar {
    SCALAR_UINT8,
    SCALAR_INT32,
    SCALAR_UINT32,
    SCALAR_INT64,
    SCALAR_UINT64,
    SCALAR_FLOAT,
    SCALAR_DOUBLE,
    SCALAR_TEXT, // a pointer to a string
    SCALAR_STRUCT,
} api_scalar;

// How one value lies in memory.
typedef struct api_layout {
    api_scalar scalar;
    size_t size;
    const struct api_member *members; // of a struct; ends with a null name
    api_init init;                    // or null
    bool has_struct_size;
} api_layout;

typedef struct api_member {
    const char *name;
    const api_layout *layout;
    size_t offset;
    size_t width;   // values in the member, or in each element of its list
    size_t counter; // for a pointer to a list, the offset of its length; otherwise 0
} api_member;

typedef enum api_role {
    ROLE_SCENE,
    ROLE_RENDERER,
    ROLE_HANDLE,
    ROLE_INTEGER,
    ROLE_REAL,
    ROLE_TEXT,
    ROLE_INPUT,
    ROLE_OUTPUT
} api_role;

// A wrapper works out all but the first by itself.
typedef enum api_use { USE_SHOWN, USE_LENGTH, USE_CAPACITY, USE_COUNT } api_use;

typedef struct api_parameter {
    api_role role;
    api_use use;
    const char *type; // without "const" and stars
    const char *name;
    size_t size;
    bool has_struct_size;
    bool is_handle;
    api_init init;            // or null
    const api_layout *layout; // null for a scene or a renderer
    size_t width;             // values in each element
    // For an array, the parameters whose product is the number of its elements. The index 0 is none.
    uint8_t factors[2];
} api_parameter;

typedef union api_value {
    void *pointer;
    int64_t integer;
    double real;
} api_value;

typedef struct api_call {
    const char *name;
    tsz_status (*call)(const api_value *values);
    bool is_wrapped; // false if its widths and factors do not tell all
    size_t count;
    api_parameter parameters[PARAMETER_LIMIT];
} api_call;

// A member whose name starts with "reserved".
typedef struct api_reserved {
    const char *type;
    size_t offset;
} api_reserved;

extern const api_call api_calls[];
extern const size_t api_call_count;
extern const api_init api_inits[];                // ends with a null
extern const api_reserved api_reserved_members[]; // ends with a null type
extern const api_layout api_tsz_scene_desc, api_tsz_renderer_desc, api_tsz_load_options;

// The number of elements that a pointer among `values` leads to.
static inline uint64_t api_length(const api_parameter *parameter, const api_value *values)
{
    uint64_t length = 1;
    for (int i = 0; i < 2 && parameter->factors[i] != 0; i++) {
        length *= (uint32_t)values[parameter->factors[i]].integer;
    }
    return length;
}

#endif
