// The log of where a height field has changed, and the copies that follow it.
#include "terrain/model/height_field.h"

void height_field_log_change(height_field *field, field_change change)
{
    field->changes[field->revision++ % CHANGE_LOG_LENGTH] = change;
}

// Where one table of a field may differ from that of its copy.
typedef struct table_changes {
    chunk_range ranges[CHANGE_LOG_LENGTH];
    size_t count;
    bool everywhere; // or in so many places that looking through the whole table is quicker
} table_changes;

static void list_changes(const height_field *field, uint64_t revision, uint32_t kind, int64_t pitch, int64_t overlap,
                         size_t table_count, table_changes *changes)
{
    double area = 0;
    changes->count = 0;
    changes->everywhere = field->revision - revision > CHANGE_LOG_LENGTH;
    for (; revision < field->revision && !changes->everywhere; revision++) {
        const field_change *change = &field->changes[revision % CHANGE_LOG_LENGTH];
        if (change->kinds & kind) {
            const vertex_box *box = &change->box;
            chunk_range range = {
                {floor_divide(box->first[0] - overlap, pitch), floor_divide(box->first[1] - overlap, pitch)},
                {floor_divide(box->last[0], pitch), floor_divide(box->last[1], pitch)}};
            changes->ranges[changes->count++] = range;
            area += chunk_range_area(range);
            changes->everywhere = area > (double)table_count;
        }
    }
}

static void follow_key(chunk_table *copy, const chunk_table *table, chunk_key key, bool adds)
{
    const chunk_slot *source = chunk_table_find(table, key);
    chunk_slot *stale = source ? NULL : chunk_table_find(copy, key);
    if (stale) {
        chunk_table_remove(copy, stale);
    } else if (source && adds) {
        chunk_table_put(copy, key, memory_retain(source->block));
    }
}

// It removes before it adds, so the copy needs room for no more than the table has.
static void follow_table(chunk_table *copy, const chunk_table *table, const table_changes *changes)
{
    if (changes->everywhere) {
        for (size_t i = copy->slots.count; i-- > 0;) {
            follow_key(copy, table, copy->slots.items[i].key, false);
        }
        for (size_t i = 0; i < table->slots.count; i++) {
            chunk_table_put(copy, table->slots.items[i].key, memory_retain(table->slots.items[i].block));
        }
        return;
    }
    for (size_t i = 0; i < 2 * changes->count; i++) {
        const chunk_range range = changes->ranges[i % changes->count];
        for (chunk_key key = range.first; key.z <= range.last.z; key.z++) {
            for (key.x = range.first.x; key.x <= range.last.x; key.x++) {
                follow_key(copy, table, key, i >= changes->count);
            }
        }
    }
}

tsz_status height_field_copy(owner *owner, height_field *copy, const height_field *field)
{
    TRY(chunk_table_reserve(owner, &copy->supplied, field->supplied.slots.count));
    for (edit_plane plane = 0; plane < PLANE_COUNT; plane++) {
        TRY(chunk_table_reserve(owner, &copy->tiles[plane], field->tiles[plane].slots.count));
    }
    height_field followed = *field;
    table_changes changes;
    list_changes(field, copy->revision, CHANGED_HEIGHTS, field->resolution, 1, field->supplied.slots.count, &changes);
    follow_table(&copy->supplied, &field->supplied, &changes);
    followed.supplied = copy->supplied;
    for (edit_plane plane = 0; plane < PLANE_COUNT; plane++) {
        list_changes(field, copy->revision, 1u << plane, EDIT_TILE, 0, field->tiles[plane].slots.count, &changes);
        follow_table(&copy->tiles[plane], &field->tiles[plane], &changes);
        followed.tiles[plane] = copy->tiles[plane];
    }
    heightmap_assign(&copy->heightmap, &field->heightmap);
    *copy = followed;
    return TSZ_OK;
}
