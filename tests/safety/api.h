// Every public call as data, and arguments for any of them. list_api.py makes the table from the headers.
#ifndef SAFETY_API_H
#define SAFETY_API_H

#include <stdbool.h>

#include "tsuzura.h"

enum { PARAMETER_LIMIT = 12, BUFFER_BYTES = 1 << 16, ELEMENT_LIMIT = 64 };

enum { API_OBJECT_LAYER = 3 }; // where prepared objects go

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

typedef void (*api_init)(void *desc, size_t size);

typedef struct api_parameter {
    api_role role;
    const char *type; // without "const" and stars
    const char *name;
    size_t size;
    bool has_struct_size;
    bool is_handle;
    api_init init; // or null
} api_parameter;

typedef union api_value {
    void *pointer;
    int64_t integer;
    double real;
} api_value;

typedef struct api_call {
    const char *name;
    tsz_status (*call)(const api_value *values);
    size_t count;
    api_parameter parameters[PARAMETER_LIMIT];
} api_call;

// A member whose name starts with "reserved".
typedef struct api_reserved {
    const char *type;
    size_t offset;
} api_reserved;

extern const api_reserved api_reserved_members[]; // ends with a null type
extern const api_call api_calls[];
extern const size_t api_call_count;
extern const api_init api_inits[]; // ends with a null

typedef struct api_arguments {
    api_value values[PARAMETER_LIMIT];
    _Alignas(8) char buffers[PARAMETER_LIMIT][BUFFER_BYTES];
} api_arguments;

// The kind of object that a type of handle takes, or TSZ_KIND_ANY_ITEM.
uint32_t api_kind_of(const char *type);
// Object number `pick` of a kind, counted round and round, or 0 if there is none.
tsz_handle api_pick(tsz_scene *scene, uint32_t kind, uint32_t pick);
bool api_is_size(const api_parameter *parameter);

// Fills in arguments that a caller might really give. `number` is what every integer gets, and picks the objects.
void api_prepare(const api_call *call, tsz_scene *scene, tsz_renderer *renderer, uint32_t number,
                 api_arguments *arguments);

// Stores a number in a member of a struct, whatever its type.
void api_store(const tsz_field *field, void *desc, uint32_t index, double value);

#endif
