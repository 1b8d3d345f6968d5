// Arguments for any public call of the bindings' table.
#ifndef SAFETY_API_H
#define SAFETY_API_H

#include "api_table.h"

enum { BUFFER_BYTES = 1 << 16, ELEMENT_LIMIT = 64 };
enum { API_OBJECT_LAYER = 3 }; // where prepared objects go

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
