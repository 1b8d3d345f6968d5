#include "scene/slots.h"

// Free slots queue up, and none is used again until this many wait. With 4,095 or more generations a slot, a stale
// handle is then refused for at least four million creations.
enum { FREE_SLOT_MINIMUM = 1024 };

// The address tells apart scenes that exist together, and the clock those that follow each other at one address.
// The mixing function is SplitMix64's.
static uint32_t choose_key(const slot_table *table)
{
    uint64_t bits = (uintptr_t)table * 0x9E3779B97F4A7C15U + (uint64_t)(clock_seconds() * 1e9);
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (uint32_t)(bits >> 32);
}

tsz_status slots_init(owner *owner, slot_table *table)
{
    *table = (slot_table){.epoch = 1, .key = choose_key(table)};
    return ARRAY_RESIZE(owner, &table->all, 1);
}

static tsz_status take_slot(owner *owner, slot_table *table, uint32_t *index)
{
    bool full = table->all.count == SLOT_LIMIT;
    if (table->free_count > (full ? 0 : FREE_SLOT_MINIMUM)) {
        *index = table->first_free;
        table->first_free = table->all.items[*index].next_free;
        table->free_count--;
        return TSZ_OK;
    }
    if (full) {
        return FAIL(owner, TSZ_OVER_LIMIT, "the scene is at the limit of %d objects", SLOT_LIMIT - 1);
    }
    *index = (uint32_t)table->all.count;
    return ARRAY_PUSH(owner, &table->all, (slot){.handle = *index ^ table->key, .older = *index, .newer = *index});
}

tsz_status slots_insert(owner *owner, slot_table *table, object *inserted)
{
    uint32_t index;
    TRY(take_slot(owner, table, &index));
    slot *taken = &table->all.items[index];
    do {
        taken->handle += SLOT_LIMIT;
    } while (taken->handle == 0);
    taken->object = inserted;
    inserted->handle = taken->handle;
    inserted->index = index;
    slots_mark(table, index);
    return TSZ_OK;
}

void slots_erase(slot_table *table, tsz_handle handle)
{
    uint32_t index = handle_index(table, handle);
    table->all.items[index].object = NULL;
    if (table->free_count++ == 0) {
        table->first_free = index;
    } else {
        table->all.items[table->last_free].next_free = index;
    }
    table->last_free = index;
    slots_mark(table, index);
}

uint64_t slots_last_change(const slot_table *table)
{
    return table->all.items[table->all.items[0].older].epoch;
}

uint32_t slots_first_since(const slot_table *table, uint64_t epoch)
{
    const slot *all = table->all.items;
    uint32_t first = 0;
    while (all[all[first].older].epoch > epoch) {
        first = all[first].older;
    }
    return first;
}
