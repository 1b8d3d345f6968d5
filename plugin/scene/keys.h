// Parameters by key. A group ties a field table to the public calls that get and set its struct, so a change by key
// is checked and tracked as any other is. Each system lists its groups in api/keys.c.
#ifndef SCENE_KEYS_H
#define SCENE_KEYS_H

#include "scene/scene.h"

enum { KIND_SCENE = KIND_ANY - 1, KEY_STRUCT_CAPACITY = 1024, PART_NAME_CAPACITY = 32 };

// Room for any struct that has a field table.
typedef union key_struct {
    uint32_t struct_size;
    _Alignas(8) char bytes[KEY_STRUCT_CAPACITY];
} key_struct;

typedef struct key_group {
    uint32_t kind;    // may be TSZ_KIND_ANY_ITEM or KIND_SCENE
    const char *part; // "" for the object itself
    const field_table *table;
    // Gets or sets the struct. Setting the element after a list's last adds one.
    tsz_status (*transfer)(tsz_scene *scene, tsz_handle handle, uint32_t index, void *whole, bool sets);
    tsz_status (*count)(tsz_scene *scene, tsz_handle handle, uint32_t *count); // null unless the part is a list
} key_group;

// Defines a `transfer` for a struct that an object has one of.
#define KEY_TRANSFER(name, get, set)                                                                                   \
    static tsz_status name(tsz_scene *scene, tsz_handle handle, uint32_t index, void *whole, bool sets)                \
    {                                                                                                                  \
        (void)index;                                                                                                   \
        return sets ? set(scene, handle, whole) : get(scene, handle, whole);                                           \
    }

// Defines NAME_transfer and NAME_count for a list that the API reads and replaces as a whole.
#define KEY_LIST(name, table, get, set)                                                                                \
    static tsz_status name##_all(tsz_scene *scene, tsz_handle handle, void *list, uint32_t *count, bool sets)          \
    {                                                                                                                  \
        return sets ? set(scene, handle, list, *count) : get(scene, handle, list, *count, count);                      \
    }                                                                                                                  \
    static tsz_status name##_transfer(tsz_scene *scene, tsz_handle handle, uint32_t index, void *whole, bool sets)     \
    {                                                                                                                  \
        return key_list_transfer(scene, handle, index, whole, sets, (table).size, name##_all);                         \
    }                                                                                                                  \
    static tsz_status name##_count(tsz_scene *scene, tsz_handle handle, uint32_t *count)                               \
    {                                                                                                                  \
        return get(scene, handle, NULL, 0, count);                                                                     \
    }

typedef tsz_status (*key_list_function)(tsz_scene *scene, tsz_handle handle, void *list, uint32_t *count, bool sets);
tsz_status key_list_transfer(tsz_scene *scene, tsz_handle handle, uint32_t index, void *whole, bool sets, uint32_t size,
                             key_list_function transfer_all);

// An object, or a part of one.
typedef struct key_place {
    tsz_scene *scene;
    tsz_handle handle;
    uint32_t kind;
    char part[PART_NAME_CAPACITY];
    bool indexed;
    uint32_t index;
} key_place;

// Reads a part such as "layers[2]" from the first `length` bytes of `part`. It need not exist.
tsz_status key_place_init(tsz_scene *scene, tsz_handle handle, const char *part, size_t length, key_place *place);
// Walks the groups of a place. Start with a cursor of 0; null ends it.
const key_group *key_place_next(const key_place *place, size_t *cursor);
// Refuses a part that objects of this kind do not have.
tsz_status key_place_check(const key_place *place);
// Gets a group's struct. With `may_add`, the index after a list's last gives the defaults.
tsz_status key_place_get(const key_place *place, const key_group *group, bool may_add, key_struct *whole);

#endif
