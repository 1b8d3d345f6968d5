// Serves the field tables to editors and language bindings.
#include <string.h>

#include "base/fields.h"
#include "registry.h"

#define DECLARE(name) extern const field_table name;
#define ADDRESS(name) &(name),
FIELD_TABLES(DECLARE)

static const field_table *const tables[] = {FIELD_TABLES(ADDRESS)};

static tsz_status describe(owner *owner, const field *row, tsz_field *out)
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
    field_range(row, &whole.minimum, &whole.maximum);
    return struct_give(owner, "tsz_field", &whole, sizeof whole, out);
}

tsz_status tsz_field_get(const char *name, uint32_t index, tsz_field *field)
{
    owner no_messages;
    TRY(REQUIRE(&no_messages, name));
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (strcmp(tables[i]->name, name) == 0 && index < tables[i]->count) {
            return describe(&no_messages, &tables[i]->fields[index], field);
        }
    }
    return TSZ_NOT_FOUND;
}
