// The one growable array. Zeroed, it is empty:
//     typedef ARRAY(float) float_array;
//     float_array list = {0};
//     TRY(ARRAY_PUSH(owner, &list, 1.0f));
//     ARRAY_FREE(&list);
// The macros evaluate the array more than once. A failed one leaves it as it was.
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include "base/memory.h"

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): the argument is a type, maybe a pointer's.
#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count;                                                                                                  \
        size_t capacity;                                                                                               \
    }

// Makes room for `wanted` elements in all.
#define ARRAY_RESERVE(owner, array, wanted)                                                                            \
    ((size_t)(wanted) <= (array)->capacity                                                                             \
         ? (tsz_status)TSZ_OK                                                                                          \
         : array_grow(owner, &(array)->items, &(array)->capacity, wanted, sizeof *(array)->items))

// Sets the count. New elements are zeroed.
#define ARRAY_RESIZE(owner, array, wanted)                                                                             \
    array_resize(owner, &(array)->items, &(array)->count, &(array)->capacity, wanted, sizeof *(array)->items)

#define ARRAY_APPEND(owner, array, source, added)                                                                      \
    array_append(owner, &(array)->items, &(array)->count, &(array)->capacity, source, added, sizeof *(array)->items)
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)

#define ARRAY_PUSH(owner, array, ...)                                                                                  \
    (ARRAY_RESERVE(owner, array, (array)->count + 1) != TSZ_OK                                                         \
         ? (tsz_status)TSZ_OUT_OF_MEMORY                                                                               \
         : ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, (tsz_status)TSZ_OK))

// Just past the last element. C allows no sum with the null pointer of an empty array, not even of 0.
#define ARRAY_END(array) ((array)->count > 0 ? (array)->items + (array)->count : (array)->items)

#define ARRAY_FREE(array)                                                                                              \
    (memory_release((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

typedef ARRAY(char) char_array;
typedef ARRAY(uint8_t) byte_array;
typedef ARRAY(uint32_t) uint32_array;
typedef ARRAY(float) float_array;
typedef ARRAY(double) double_array;

// `items` is the address of the array's pointer.
tsz_status array_grow(owner *owner, void *items, size_t *capacity, size_t wanted, size_t size);
tsz_status array_resize(owner *owner, void *items, size_t *count, size_t *capacity, size_t wanted, size_t size);
tsz_status array_append(owner *owner, void *items, size_t *count, size_t *capacity, const void *source, size_t added,
                        size_t size);

// The public convention for lists: writes up to `capacity` of the `total` elements to `out`, and `total` to `count`.
tsz_status array_give(owner *owner, const void *items, size_t total, size_t size, void *out, uint32_t capacity,
                      uint32_t *count);

#endif
