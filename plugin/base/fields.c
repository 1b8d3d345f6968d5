#include "base/fields.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

// No description comes near this size, so a larger `struct_size` is one that was never set.
enum { STRUCT_SIZE_LIMIT = 4096 };

uint32_t field_count(const field *field)
{
    return field->size / (field->type == TSZ_FIELD_DOUBLE ? 8 : 4);
}

double field_get(const field *field, const void *whole, uint32_t index)
{
    const void *member = (const char *)whole + field->offset;
    switch (field->type) {
    case TSZ_FIELD_FLOAT:
    case TSZ_FIELD_COLOR:
        return ((const float *)member)[index];
    case TSZ_FIELD_DOUBLE:
        return ((const double *)member)[index];
    case TSZ_FIELD_INT:
        return ((const int32_t *)member)[index];
    default:
        return ((const uint32_t *)member)[index];
    }
}

void field_set(const field *field, void *whole, uint32_t index, double value)
{
    void *member = (char *)whole + field->offset;
    switch (field->type) {
    case TSZ_FIELD_FLOAT:
    case TSZ_FIELD_COLOR:
        ((float *)member)[index] = (float)value;
        break;
    case TSZ_FIELD_DOUBLE:
        ((double *)member)[index] = value;
        break;
    case TSZ_FIELD_INT:
        ((int32_t *)member)[index] = (int32_t)value;
        break;
    default:
        ((uint32_t *)member)[index] = (uint32_t)value;
    }
}

const char *field_choice(const field *field, uint32_t index, size_t *length)
{
    const char *name = field->choices;
    for (; name && index > 0; index--) {
        name = strchr(name, '|');
        name = name ? name + 1 : NULL;
    }
    *length = name ? strcspn(name, "|") : 0;
    return name;
}

void field_range(const field *field, double *minimum, double *maximum)
{
    bool number = field->type <= TSZ_FIELD_UINT;
    *minimum = number ? field->minimum : 0;
    *maximum = number ? field->maximum : field->type == TSZ_FIELD_HANDLE ? UINT32_MAX : 1;
    if (field->type == TSZ_FIELD_CHOICE) {
        *maximum = 0;
        for (const char *at = field->choices; *at; at++) {
            *maximum += *at == '|';
        }
    }
}

tsz_status field_check_value(owner *owner, const field *field, double value)
{
    double minimum;
    double maximum;
    field_range(field, &minimum, &maximum);
    // A float that was rounded from an end of the range is still within it.
    bool single = field->type == TSZ_FIELD_FLOAT;
    if ((value >= minimum || (single && value >= (float)minimum)) &&
        (value <= maximum || (single && value <= (float)maximum))) {
        return TSZ_OK;
    }
    if (!isfinite(value)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "must be a finite number");
    }
    char texts[3][NUMBER_TEXT_CAPACITY];
    return FAIL(owner, TSZ_BAD_ARGUMENT, "must be from %s to %s, but is %s", text_from_double(texts[0], minimum),
                text_from_double(texts[1], maximum),
                single && fabs(value) < 1e38 ? text_from_float(texts[2], (float)value)
                                             : text_from_double(texts[2], value));
}

tsz_status field_store(owner *owner, const field *row, const double *numbers, size_t count, void *whole)
{
    const uint32_t full = field_count(row);
    const bool one_for_all = count == 1 && (row->flags & FIELD_ONE_FOR_ALL);
    const bool one_for_last = count == 1 && (row->flags & FIELD_ONE_FOR_LAST);
    const bool last_optional = (row->flags & FIELD_LAST_OPTIONAL) || row->type == TSZ_FIELD_COLOR;
    if (count != 0 && count != full && !one_for_all && !one_for_last && !(last_optional && count + 1 == full)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "takes %u number%s, but is given %zu", full, full == 1 ? "" : "s", count);
    }
    for (size_t i = 0; i < count; i++) {
        char text[NUMBER_TEXT_CAPACITY];
        TRY(field_check_value(owner, row, numbers[i]));
        bool is_real = row->type == TSZ_FIELD_FLOAT || row->type == TSZ_FIELD_DOUBLE || row->type == TSZ_FIELD_COLOR;
        if (!is_real && numbers[i] != floor(numbers[i])) {
            return FAIL(owner, TSZ_BAD_ARGUMENT, "must be a whole number, but is %s",
                        text_from_double(text, numbers[i]));
        }
    }
    for (uint32_t i = 0; i < full; i++) {
        if (count == 0 || (one_for_last && i + 1 < full)) {
            field_set(row, whole, i, row->initial[i % COUNT_OF(row->initial)]);
        } else if (one_for_all || one_for_last || i < count) {
            field_set(row, whole, i, numbers[count == 1 ? 0 : i]);
        }
    }
    return TSZ_OK;
}

const field *fields_find(const field_table *table, const char *key)
{
    for (uint32_t i = 0; i < table->count; i++) {
        if (strcmp(table->fields[i].key, key) == 0) {
            return &table->fields[i];
        }
    }
    return NULL;
}

tsz_status field_describe(owner *owner, const field *row, tsz_field *out)
{
    tsz_field whole = {
        .type = row->type,
        .offset = row->offset,
        .count = field_count(row),
        .key = row->key,
        .help = row->help ? row->help : "",
        .choices = row->choices ? row->choices : "",
        .kind = row->kind,
    };
    memcpy(whole.initial, row->initial, sizeof whole.initial);
    field_range(row, &whole.minimum, &whole.maximum);
    return struct_give(owner, "tsz_field", &whole, sizeof whole, out);
}

static tsz_status field_check(owner *owner, const field *field, const void *whole)
{
    for (uint32_t i = 0; i < field_count(field); i++) {
        if (field_check_value(owner, field, field_get(field, whole, i)) != TSZ_OK) {
            owner_prefix(owner, "%s ", field->key);
            return TSZ_BAD_ARGUMENT;
        }
    }
    return TSZ_OK;
}

static bool is_struct_size(size_t size)
{
    return size >= sizeof(uint32_t) && size <= STRUCT_SIZE_LIMIT && size % sizeof(uint32_t) == 0;
}

void struct_init(void *desc, size_t size, const void *defaults, size_t defaults_size)
{
    if (!desc || !is_struct_size(size)) {
        return;
    }
    uint32_t struct_size = (uint32_t)size;
    memset(desc, 0, size);
    memcpy(desc, defaults, size < defaults_size ? size : defaults_size);
    memcpy(desc, &struct_size, sizeof struct_size);
}

void fields_init(const field_table *table, void *desc, size_t size)
{
    if (!desc || !is_struct_size(size)) {
        return;
    }
    struct_init(desc, size, "", 0);
    for (const field *row = table->fields; row < table->fields + table->count; row++) {
        uint32_t count = field_count(row);
        for (uint32_t i = 0; i < count && row->offset + (i + 1) * (row->size / count) <= size; i++) {
            field_set(row, desc, i, row->initial[i % COUNT_OF(row->initial)]);
        }
    }
}

static tsz_status read_struct_size(owner *owner, const char *name, const void *given, uint32_t *size)
{
    if (!given) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the %s is null", name);
    }
    memcpy(size, given, sizeof *size);
    if (!is_struct_size(*size)) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "%s.struct_size is %u; it must be the size of the struct", name, *size);
    }
    return TSZ_OK;
}

tsz_status struct_accept(owner *owner, const char *name, const void *given, void *whole, size_t size)
{
    uint32_t given_size;
    TRY(read_struct_size(owner, name, given, &given_size));
    for (size_t i = size; i < given_size; i++) {
        if (((const char *)given)[i] != 0) {
            return FAIL(owner, TSZ_UNSUPPORTED, "the %s sets a member that needs a newer tsuzura", name);
        }
    }
    uint32_t whole_size = (uint32_t)size;
    memmove(whole, given, given_size < size ? given_size : size);
    memcpy(whole, &whole_size, sizeof whole_size);
    return TSZ_OK;
}

tsz_status struct_give(owner *owner, const char *name, const void *whole, size_t size, void *out)
{
    uint32_t out_size;
    TRY(read_struct_size(owner, name, out, &out_size));
    struct_init(out, out_size, whole, size);
    return TSZ_OK;
}

tsz_status check_reserved(owner *owner, const char *name, bool is_set)
{
    return is_set ? FAIL(owner, TSZ_UNSUPPORTED, "the %s sets a reserved member, which needs a newer tsuzura", name)
                  : TSZ_OK;
}

tsz_status fields_accept(owner *owner, const field_table *table, const void *given, void *whole)
{
    return fields_update(owner, table, given, NULL, whole);
}

tsz_status fields_update(owner *owner, const field_table *table, const void *given, const void *current, void *whole)
{
    if (current) {
        memmove(whole, current, table->size);
    } else {
        fields_init(table, whole, table->size);
    }
    if (!given) {
        return TSZ_OK;
    }
    TRY(struct_accept(owner, table->name, given, whole, table->size));
    for (uint32_t i = 0; i < table->count; i++) {
        TRY(field_check(owner, &table->fields[i], whole));
    }
    return TSZ_OK;
}

const void *fields_find_current(const field_table *table, const void *given, uint32_t index, const void *old_list,
                                uint32_t old_count)
{
    uint32_t size;
    memcpy(&size, given, sizeof size);
    for (uint32_t step = 0; step < old_count && size > sizeof size && size < table->size; step++) {
        const char *old = (const char *)old_list + (size_t)((index + step) % old_count) * table->size;
        if (memcmp(old + sizeof size, (const char *)given + sizeof size, size - sizeof size) == 0) {
            return old;
        }
    }
    return index < old_count ? (const char *)old_list + (size_t)index * table->size : NULL;
}

static tsz_status find_stride(owner *owner, const field_table *table, const void *list, uint32_t *stride)
{
    TRY(REQUIRE(owner, list));
    memcpy(stride, list, sizeof *stride);
    if (*stride < sizeof *stride || *stride % sizeof *stride != 0) {
        return FAIL(owner, TSZ_BAD_ARGUMENT, "the first element's struct_size is %u; call %s_init", *stride,
                    table->name);
    }
    return TSZ_OK;
}

tsz_status fields_update_list(owner *owner, const field_table *table, const char *key, const void *given,
                              uint32_t count, const void *old_list, uint32_t old_count, void *whole)
{
    uint32_t stride = 0;
    if (count > 0) {
        TRY(find_stride(owner, table, given, &stride));
    }
    for (size_t i = 0; i < count; i++) {
        const char *element = (const char *)given + i * stride;
        tsz_status status = TSZ_BAD_ARGUMENT;
        if (memcmp(element, &stride, sizeof stride) == 0) {
            const void *current = fields_find_current(table, element, (uint32_t)i, old_list, old_count);
            status = fields_update(owner, table, element, current, (char *)whole + i * table->size);
        } else {
            owner_say(owner, "struct_size differs from the first element's");
        }
        if (status != TSZ_OK) {
            owner_prefix(owner, "%s[%zu]: ", key, i);
            return status;
        }
    }
    return TSZ_OK;
}

tsz_status fields_give_list(owner *owner, const field_table *table, const void *list, uint32_t total, void *out,
                            uint32_t capacity, uint32_t *count)
{
    uint32_t stride = 0;
    TRY(REQUIRE(owner, count));
    if (capacity > 0) {
        TRY(find_stride(owner, table, out, &stride));
    }
    for (size_t i = 0; i < capacity && i < total; i++) {
        char *element = memcpy((char *)out + i * stride, &stride, sizeof stride);
        TRY(struct_give(owner, table->name, (const char *)list + i * table->size, table->size, element));
    }
    *count = total;
    return TSZ_OK;
}
