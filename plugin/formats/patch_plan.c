// Matches the parts of the three versions of a value by what they are, and not by where they stand.
//
// The members of an object are matched by their keys, with escapes decoded. The elements of a list are matched in two
// steps. Typed elements usually stand where the writer puts them; if they do not, the list is a set, and its elements
// are known by the member that the writer puts first. Any other list is a sequence, whose old and new elements are
// aligned as a diff aligns lines (Needleman and Wunsch, 1970). An object whose values are all objects may be a
// sequence too, so it is aligned in the same way when its keys are replaced or change their order.
#include "formats/patch_plan.h"

#include <string.h>

#include "formats/scene_file.h"

// Aligning takes time by the product of the two lengths, so longer stretches of changed elements pair up in order.
enum { ALIGNMENT_CELL_LIMIT = 1 << 14 };

static bool is_object(span value)
{
    return span_size(value) >= 2 && *value.start == '{';
}

static bool span_is(span text, const char *word)
{
    return span_equal(text, (span){word, word + strlen(word)});
}

// `text` lies between its quotes. If memory runs out the escapes stay, which only makes a match fail.
static uint64_t hash_string(span text)
{
    json_tokener *tokener = memchr(text.start, '\\', span_size(text)) ? json_tokener_new() : NULL;
    json_object *decoded = tokener ? json_tokener_parse_ex(tokener, text.start - 1, (int)span_size(text) + 2) : NULL;
    uint64_t hash = decoded
                        ? hash_bytes(0, json_object_get_string(decoded), (size_t)json_object_get_string_len(decoded))
                        : hash_bytes(0, text.start, span_size(text));
    json_object_put(decoded);
    if (tokener) {
        json_tokener_free(tokener);
    }
    return hash;
}

// The same for every spelling of a value.
static uint64_t hash_value(span value)
{
    double number;
    if (!value.start) {
        return 0;
    }
    if (span_size(value) >= 2 && (*value.start == '"' || *value.start == '\'')) {
        return hash_string((span){value.start + 1, value.end - 1});
    }
    if (text_to_double(value.start, &number)) {
        number += 0.0;
        return hash_bytes(1, &number, sizeof number);
    }
    uint64_t hash = json_is_container(value) ? 2 : hash_bytes(3, value.start, span_size(value));
    for (json_part part = {0}; json_next_part(value, &part);) {
        const uint64_t inner = hash_value(part.value);
        hash = hash_bytes(hash, &inner, sizeof inner);
    }
    return hash;
}

// ---- Sequences ----

static span first_member(span value)
{
    json_part part = {0};
    return is_object(value) && json_next_part(value, &part) ? (span){part.start, part.value.end} : (span){0};
}

static span whole_part(const json_part *part)
{
    return (span){part->start, part->value.end};
}

static uint32_t similarity(const json_part *before, const json_part *after)
{
    enum { UNRELATED = 1, SAME_IDENTITY = 3, EQUAL = 4 };
    if (span_equal(whole_part(before), whole_part(after))) {
        return EQUAL;
    }
    span identity = before->key.start ? before->key : first_member(before->value);
    return identity.start && span_equal(identity, after->key.start ? after->key : first_member(after->value))
               ? SAME_IDENTITY
               : UNRELATED;
}

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

// Aligns `rows` parts of `before` with `columns` parts of `after`, both from index `first` on.
static tsz_status align_stretch(owner *owner, const patch_plan *plan, size_t first, size_t rows, size_t columns,
                                uint32_t *successors)
{
    const json_part *before = plan->before.items + first;
    const json_part *after = plan->after.items + first;
    const size_t pitch = columns + 1;
    uint32_t *best = memory_zeroed(owner, (rows + 1) * pitch, sizeof *best); // the score from a cell to the end
    if (!best) {
        return TSZ_OUT_OF_MEMORY;
    }
    for (size_t i = rows; i-- > 0;) {
        for (size_t j = columns; j-- > 0;) {
            uint32_t *cell = &best[i * pitch + j];
            *cell = larger(similarity(&before[i], &after[j]) + cell[pitch + 1], larger(cell[1], cell[pitch]));
        }
    }
    for (size_t i = 0, j = 0; i < rows && j < columns;) {
        const uint32_t *cell = &best[i * pitch + j];
        if (*cell == similarity(&before[i], &after[j]) + cell[pitch + 1]) {
            successors[first + i++] = (uint32_t)(first + j++);
        } else if (*cell == cell[pitch]) {
            i++;
        } else {
            j++;
        }
    }
    memory_release(best);
    return TSZ_OK;
}

// Gives each part of `before` its index in `after`, in ascending order.
static tsz_status align(owner *owner, const patch_plan *plan, uint32_t *successors)
{
    const json_part *before = plan->before.items;
    const json_part *after = plan->after.items;
    size_t rows = plan->before.count;
    size_t columns = plan->after.count;
    size_t first = 0;
    for (size_t i = 0; i < rows; i++) {
        successors[i] = PATCH_GONE;
    }
    for (; rows > 0 && columns > 0 && span_equal(whole_part(&before[rows - 1]), whole_part(&after[columns - 1]));) {
        successors[--rows] = (uint32_t)--columns;
    }
    for (; rows > 0 && columns > 0 && span_equal(whole_part(&before[first]), whole_part(&after[first]));
         rows--, columns--, first++) {
        successors[first] = (uint32_t)first;
    }
    if (rows == 0 || columns == 0) {
        return TSZ_OK;
    }
    // Numbers, strings and numbered members are edited where they stand.
    bool in_place = rows == columns && (before[first].key.start || !json_is_container(before[first].value));
    if (!in_place && rows <= ALIGNMENT_CELL_LIMIT / columns) {
        return align_stretch(owner, plan, first, rows, columns, successors);
    }
    for (size_t i = first; i < first + rows && i < first + columns; i++) {
        successors[i] = (uint32_t)i;
    }
    return TSZ_OK;
}

static tsz_status add_step(owner *owner, patch_plan *plan, patch_step step)
{
    return ARRAY_PUSH(owner, &plan->steps, step);
}

static tsz_status add_new_parts(owner *owner, patch_plan *plan, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        TRY(add_step(owner, plan, (patch_step){.after = &plan->after.items[i]}));
    }
    return TSZ_OK;
}

static bool is_annotation(const json_part *part)
{
    return (span_is(part->key, "comment") && !is_object(part->value)) || span_is(part->key, "$schema");
}

// The typed parts, annotations aside, are those of `before` in order. Either list may go on past the other's end.
static tsz_status plan_sequence(owner *owner, patch_plan *plan, const uint32_t *successors)
{
    size_t old = 0;
    size_t next = 0;
    for (const json_part *typed = plan->typed.items; typed < ARRAY_END(&plan->typed); typed++) {
        patch_step step = {.typed = typed};
        if (is_annotation(typed)) {
            step = (patch_step){.typed = typed, .before = typed->value, .after = typed};
        } else if (old < plan->before.count && successors[old] != PATCH_GONE) {
            TRY(add_new_parts(owner, plan, next, successors[old]));
            next = successors[old] + 1;
            step.before = plan->before.items[old].value;
            step.after = &plan->after.items[successors[old]];
            step.renamed = !span_equal(plan->before.items[old].key, step.after->key);
        }
        old += !is_annotation(typed);
        TRY(add_step(owner, plan, step));
    }
    return add_new_parts(owner, plan, next, plan->after.count);
}

static tsz_status plan_aligned(owner *owner, patch_plan *plan)
{
    uint32_t *successors = memory_uninitialized(owner, plan->before.count, sizeof *successors);
    tsz_status status = successors ? align(owner, plan, successors) : TSZ_OUT_OF_MEMORY;
    if (status == TSZ_OK) {
        status = plan_sequence(owner, plan, successors);
    }
    memory_release(successors);
    return status;
}

// ---- Parts with an identity ----

// The parts of the three versions by a hash of their keys, or of the member `key` for the elements of a list.
typedef struct part_index {
    span key;
    hash_map typed;
    hash_map before;
    hash_map after;
} part_index;

static uint64_t identity_of(const part_index *index, const json_part *part)
{
    if (part->key.start) {
        return hash_string(part->key);
    }
    const uint64_t wanted = hash_string(index->key);
    span found = {0};
    for (json_part member = {0}; is_object(part->value) && json_next_part(part->value, &member);) {
        found = hash_string(member.key) == wanted ? member.value : found;
    }
    return hash_value(found);
}

static tsz_status index_parts(owner *owner, const part_index *index, const part_array *parts, hash_map *map)
{
    for (size_t i = 0; i < parts->count; i++) {
        TRY(hash_map_set_int(owner, map, identity_of(index, &parts->items[i]), (uint32_t)i + 1));
    }
    return TSZ_OK;
}

static tsz_status index_plan(owner *owner, const patch_plan *plan, part_index *index)
{
    TRY(index_parts(owner, index, &plan->typed, &index->typed));
    TRY(index_parts(owner, index, &plan->before, &index->before));
    return index_parts(owner, index, &plan->after, &index->after);
}

// A part as each version has it, or null.
typedef struct versions {
    const json_part *typed;
    const json_part *before;
    const json_part *after;
} versions;

static const json_part *find_part(const hash_map *map, const part_array *parts, uint64_t identity)
{
    uint32_t number = hash_map_get_int(map, identity);
    return number ? &parts->items[number - 1] : NULL;
}

static versions versions_of(const patch_plan *plan, const part_index *index, const json_part *part)
{
    const uint64_t identity = identity_of(index, part);
    return (versions){find_part(&index->typed, &plan->typed, identity),
                      find_part(&index->before, &plan->before, identity),
                      find_part(&index->after, &plan->after, identity)};
}

static bool has_changed(versions part)
{
    return !part.before || !part.after || !span_equal(part.before->value, part.after->value);
}

static tsz_status plan_by_identity(owner *owner, patch_plan *plan, const part_index *index)
{
    const json_part *after = plan->after.items;
    const json_part *end = ARRAY_END(&plan->after);
    if (after < end && span_is(after->key, "tsuzura") && !versions_of(plan, index, after).typed) {
        TRY(add_step(owner, plan, (patch_step){.after = after++})); // a file starts with its version
    }
    for (const json_part *typed = plan->typed.items; typed < ARRAY_END(&plan->typed); typed++) {
        versions part = versions_of(plan, index, typed);
        patch_step step = {.typed = typed, .before = part.before ? part.before->value : (span){0}, .after = part.after};
        if (!part.before && !part.after && (!plan->rewritten || is_annotation(typed))) {
            step = (patch_step){.typed = typed, .before = typed->value, .after = typed};
        }
        TRY(add_step(owner, plan, step));
    }
    for (; after < end; after++) {
        versions part = versions_of(plan, index, after);
        if (!part.typed && (plan->rewritten || has_changed(part))) {
            TRY(add_step(owner, plan, (patch_step){.after = after}));
        }
    }
    return TSZ_OK;
}

// ---- Objects ----

static bool refers_to_described_resource(span key)
{
    for (const object_format *const *format = object_formats; *format; format++) {
        if ((*format)->section && (*format)->record && span_is(key, (*format)->type)) {
            return true;
        }
    }
    return false;
}

// Whether only the writer's own keys are sure to be right. That is so when a value has changed that the typed object
// only implies, and when a new key takes the place of others: of a whole part that has gone, or of the keys that
// described a resource in place.
static bool needs_rewriting(const patch_plan *plan, const part_index *index)
{
    bool lost_part = false;
    for (size_t i = 0; i < plan->before.count; i++) {
        versions part = versions_of(plan, index, &plan->before.items[i]);
        if (!part.typed && has_changed(part)) {
            return true;
        }
        lost_part = lost_part || (!part.after && json_is_container(plan->before.items[i].value));
    }
    for (size_t i = 0; i < plan->after.count; i++) {
        versions part = versions_of(plan, index, &plan->after.items[i]);
        if (!part.before && !part.typed && (lost_part || refers_to_described_resource(plan->after.items[i].key))) {
            return true;
        }
    }
    return false;
}

// Whether the members are named entries, typed in the writer's order, which adding and dropping would put out of order.
static bool entries_need_aligning(const patch_plan *plan, const part_index *index)
{
    const json_part *expected = plan->before.items;
    for (size_t i = 0; i < plan->typed.count; i++) {
        const json_part *typed = &plan->typed.items[i];
        if (!is_annotation(typed) &&
            (!is_object(typed->value) || versions_of(plan, index, typed).before != expected++)) {
            return false;
        }
    }
    bool in_order = true;
    size_t kept = 0;
    const json_part *previous = NULL;
    for (size_t i = 0; i < plan->after.count; i++) {
        const json_part *before = versions_of(plan, index, &plan->after.items[i]).before;
        if (!is_object(plan->after.items[i].value)) {
            return false;
        }
        in_order = in_order && (!before || (kept == i && (!previous || before > previous)));
        previous = before ? before : previous;
        kept += before != NULL;
    }
    bool replaced = kept < plan->before.count && kept < plan->after.count;
    return expected == ARRAY_END(&plan->before) && (replaced || !in_order);
}

static tsz_status plan_object(owner *owner, patch_plan *plan, part_index *index)
{
    TRY(index_plan(owner, plan, index));
    if (plan->before.count > 0 && entries_need_aligning(plan, index)) {
        return plan_aligned(owner, plan);
    }
    plan->rewritten = needs_rewriting(plan, index);
    return plan_by_identity(owner, plan, index);
}

// ---- Lists ----

// Whether each element has an identity of its own, and the typed ones are those of `before` in another order.
static bool is_shuffled_set(const patch_plan *plan, const part_index *index)
{
    bool shuffled = false;
    for (size_t i = 0; i < plan->typed.count; i++) {
        const json_part *before = versions_of(plan, index, &plan->typed.items[i]).before;
        if (!before) {
            return false;
        }
        shuffled = shuffled || before != &plan->before.items[i];
    }
    return shuffled && index->typed.entries.count == plan->typed.count &&
           index->after.entries.count == plan->after.count;
}

static tsz_status plan_list(owner *owner, patch_plan *plan, const uint32_array *successors, part_index *index)
{
    const bool same_length = plan->typed.count == plan->before.count;
    json_part first = {0};
    if (successors) {
        return same_length ? plan_sequence(owner, plan, successors->items) : TSZ_OK;
    }
    if (!same_length && (plan->before.count == 0 || json_is_container(plan->before.items[0].value))) {
        return TSZ_OK;
    }
    if (is_object(plan->before.items[0].value) && json_next_part(plan->before.items[0].value, &first)) {
        index->key = first.key;
        TRY(index_plan(owner, plan, index));
        if (is_shuffled_set(plan, index)) {
            return plan_by_identity(owner, plan, index);
        }
    }
    return plan_aligned(owner, plan);
}

static tsz_status list_parts(owner *owner, span container, part_array *parts)
{
    for (json_part part = {0}; json_next_part(container, &part);) {
        TRY(ARRAY_PUSH(owner, parts, part));
    }
    return TSZ_OK;
}

tsz_status patch_plan_make(owner *owner, revision value, const uint32_array *successors, patch_plan *plan)
{
    if (!json_is_container(value.typed) || !value.before.start || *value.typed.start != *value.after.start ||
        *value.before.start != *value.after.start) {
        return TSZ_OK;
    }
    TRY(list_parts(owner, value.typed, &plan->typed));
    TRY(list_parts(owner, value.before, &plan->before));
    TRY(list_parts(owner, value.after, &plan->after));
    if (plan->typed.count == 0) {
        return TSZ_OK;
    }
    part_index index = {0};
    tsz_status status =
        is_object(value.typed) ? plan_object(owner, plan, &index) : plan_list(owner, plan, successors, &index);
    hash_map_free(&index.typed);
    hash_map_free(&index.before);
    hash_map_free(&index.after);
    return status;
}

void patch_plan_free(patch_plan *plan)
{
    ARRAY_FREE(&plan->typed);
    ARRAY_FREE(&plan->before);
    ARRAY_FREE(&plan->after);
    ARRAY_FREE(&plan->steps);
}
