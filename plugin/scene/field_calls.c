// Serves the field tables to editors and language bindings.
#include <string.h>

#include "base/fields.h"
#include "registry.h"

#define DECLARE(name) extern const field_table name;
#define ADDRESS(name) &(name),
FIELD_TABLES(DECLARE)

static const field_table *const tables[] = {FIELD_TABLES(ADDRESS)};

tsz_status tsz_field_get(const char *name, uint32_t index, tsz_field *field)
{
    owner no_messages;
    TRY(REQUIRE(&no_messages, name));
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (strcmp(tables[i]->name, name) == 0 && index < tables[i]->count) {
            return field_describe(&no_messages, &tables[i]->fields[index], field);
        }
    }
    return TSZ_NOT_FOUND;
}
