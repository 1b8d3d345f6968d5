// The table behind handles. Its slots are also a list in the order of their last change, so a reader finds what
// changed since it last looked in time proportional to that, and the table need not know its readers.
#ifndef SCENE_SLOTS_H
#define SCENE_SLOTS_H

#include "base/array.h"
#include "base/object.h"

// A handle is a generation above an index, XORed with the table's key so that other scenes refuse it. Index 0 is never
// given out: that slot is the head of the list.
enum { HANDLE_INDEX_BITS = 20, SLOT_LIMIT = 1 << HANDLE_INDEX_BITS };

typedef struct slot {
    object *object; // null when free
    uint64_t epoch; // when it was last filled, changed or emptied
    tsz_handle handle;
    uint32_t next_free;
    uint32_t older;
    uint32_t newer;
} slot;

typedef struct slot_table {
    ARRAY(slot) all;
    uint64_t epoch; // rises whenever a reader has looked
    uint32_t key;   // never changes, so any thread may read it
    uint32_t first_free;
    uint32_t last_free;
    uint32_t free_count;
} slot_table;

static inline uint32_t handle_index(const slot_table *table, tsz_handle handle)
{
    return (handle ^ table->key) & (SLOT_LIMIT - 1);
}

static inline object *slots_find(const slot_table *table, tsz_handle handle)
{
    uint32_t index = handle_index(table, handle);
    return index < table->all.count && table->all.items[index].handle == handle ? table->all.items[index].object : NULL;
}

// Moves a slot to the newest end of the list.
static inline void slots_mark(slot_table *table, uint32_t index)
{
    slot *all = table->all.items;
    slot *marked = &all[index];
    if (marked->epoch == table->epoch) {
        return;
    }
    all[marked->older].newer = marked->newer;
    all[marked->newer].older = marked->older;
    marked->older = all[0].older;
    marked->newer = 0;
    all[marked->older].newer = index;
    all[0].older = index;
    marked->epoch = table->epoch;
}

tsz_status slots_init(owner *owner, slot_table *table);
// Sets the object's handle and its index.
tsz_status slots_insert(owner *owner, slot_table *table, object *inserted);
void slots_erase(slot_table *table, tsz_handle handle);

// The epoch of the newest change.
uint64_t slots_last_change(const slot_table *table);
// The oldest slot that changed after `epoch`, or 0. Follow `newer` from it until 0.
uint32_t slots_first_since(const slot_table *table, uint64_t epoch);

#endif
