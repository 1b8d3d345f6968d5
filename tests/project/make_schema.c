// Prints the JSON Schema of scene files, from the same tables and records that read them.
#include <stdio.h>
#include <string.h>

#include "formats/image_color_key.h"
#include "formats/patch.h"
#include "formats/scene_file.h"

// The schema is put together from JSON texts.
static json_object *parse(const char *format, ...) PRINTF_LIKE(1);

static json_object *parse(const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    json_object *value = json_tokener_parse(text);
    if (!value) {
        fprintf(stderr, "not JSON: %s\n", text);
        exit(1);
    }
    return value;
}

static json_object *member(json_object *parent, const char *key)
{
    return json_object_object_get(parent, key);
}

static json_object *number_schema(const field *row)
{
    char texts[2][NUMBER_TEXT_CAPACITY];
    char one[256];
    uint32_t count = field_count(row);
    snprintf(one, sizeof one, "{\"type\": \"%s\", \"minimum\": %s, \"maximum\": %s}",
             row->type == TSZ_FIELD_INT || row->type == TSZ_FIELD_UINT ? "integer" : "number",
             text_from_double(texts[0], row->minimum), text_from_double(texts[1], row->maximum));
    if (count == 1) {
        return parse("%s", one);
    }
    char list[512];
    snprintf(list, sizeof list, "{\"type\": \"array\", \"items\": %s, \"minItems\": %u, \"maxItems\": %u}", one,
             row->flags & FIELD_LAST_OPTIONAL ? count - 1 : count, count);
    return row->flags & (FIELD_ONE_FOR_ALL | FIELD_ONE_FOR_LAST) ? parse("{\"anyOf\": [%s, %s]}", one, list)
                                                                 : parse("%s", list);
}

static json_object *type_schema(const field *row)
{
    json_object *choices;
    const char *name;
    size_t length;
    switch (row->type) {
    case TSZ_FIELD_BOOL:
        return parse("{\"type\": \"boolean\"}");
    case TSZ_FIELD_COLOR:
        return parse("{\"$ref\": \"#/$defs/color\"}");
    case TSZ_FIELD_HANDLE:
        return parse("{\"$ref\": \"#/$defs/%s\"}", format_of_kind(row->kind)->type);
    case TSZ_FIELD_CHOICE:
        choices = parse("{\"enum\": []}");
        for (uint32_t i = 0; (name = field_choice(row, i, &length)); i++) {
            json_object_array_add(member(choices, "enum"), json_object_new_string_len(name, (int)length));
        }
        return choices;
    default:
        return number_schema(row);
    }
}

static void add_property(json_object *definition, const char *key, json_object *schema, const char *help)
{
    json_object_object_add(schema, "description", json_object_new_string(help ? help : ""));
    json_object_object_add(member(definition, "properties"), key, schema);
}

static void add_fields(json_object *definition, const field_table *table)
{
    _Alignas(8) char defaults[4096];
    fields_init(table, defaults, table->size);
    for (const field *row = table->fields; row < table->fields + table->count; row++) {
        if (row->flags & FIELD_NOT_IN_FILES) {
            continue;
        }
        json_object *schema = type_schema(row);
        if (row->type != TSZ_FIELD_HANDLE) {
            field as_default = *row;
            as_default.key = "default";
            write_field(&(writer){0}, schema, &as_default, defaults);
        }
        add_property(definition, row->key, schema, row->help);
    }
}

static void add_keys(json_object *definition, const record *record)
{
    for (size_t i = 0; i < COUNT_OF(record->tables) && record->tables[i]; i++) {
        add_fields(definition, record->tables[i]);
    }
    for (const record_key *key = record->keys; key && key->key; key++) {
        add_property(definition, key->key, parse("%s", key->schema), key->help);
    }
}

static json_object *define(json_object *definitions, const record *defined, const char *name)
{
    if (member(definitions, name)) {
        return member(definitions, name);
    }
    json_object *definition =
        parse("{\"type\": \"object\", \"additionalProperties\": false, \"properties\": {\"comment\": {}}}");
    json_object_object_add(definitions, name, definition);
    add_keys(definition, defined);
    for (const record *const *child = defined->children; child && *child; child++) {
        define(definitions, *child, (*child)->name);
    }
    return definition;
}

static void define_format(json_object *definitions, const object_format *format)
{
    char name[64];
    snprintf(name, sizeof name, "%s_%s", format->type, format->section ? "object" : "item");
    const record *keys = format->kind == TSZ_KIND_IMAGE ? &keyed_image_record : format->record;
    json_object *definition = keys ? define(definitions, keys, name) : NULL;
    if (format->section) {
        char help[64];
        snprintf(help, sizeof help, "Each %s, by its name.", kind_noun(format->kind));
        add_property(
            member(definitions, scene_record.name), format->section,
            parse("{\"type\": \"object\", \"additionalProperties\": {\"$ref\": \"#/$defs/%s\"}}", format->type), help);
    }
    if (!format->section) {
        add_keys(definition, &item_record);
        add_property(definition, "type", parse("{\"const\": \"%s\"}", format->type), "The kind of item.");
        json_object *any_item = member(definitions, "item");
        json_object_array_add(member(member(member(any_item, "properties"), "type"), "enum"),
                              json_object_new_string(format->type));
        json_object_array_add(
            member(any_item, "allOf"),
            parse("{\"if\": {\"properties\": {\"type\": {\"const\": \"%s\"}}}, \"then\": {\"$ref\": \"#/$defs/%s\"}}",
                  format->type, name));
    } else if (definition) {
        json_object_object_add(definitions, format->type,
                               parse("{\"anyOf\": [{\"type\": \"string\"}, {\"$ref\": \"#/$defs/%s\"}]}", name));
    } else {
        json_object_object_add(definitions, format->type, parse("{\"type\": \"string\"}"));
    }
}

int main(void)
{
    json_object *schema = parse("{\"$schema\": \"https://json-schema.org/draft/2020-12/schema\", \"title\": \"tsuzura "
                                "scene\", \"$ref\": \"#/$defs/scene\","
                                "\"allowComments\": true, \"allowTrailingCommas\": true, \"$defs\": {"
                                "\"color\": {\"type\": \"string\", \"pattern\": \"^#([0-9a-fA-F]{2}){3,4}$\"},"
                                "\"item\": {\"type\": \"object\", \"required\": [\"type\"], \"properties\": {\"type\": "
                                "{\"enum\": []}}, \"allOf\": []}}}");
    json_object *definitions = member(schema, "$defs");
    define(definitions, &scene_record, scene_record.name);
    define(definitions, &camera_record, camera_record.name);
    for (const object_format *const *format = object_formats; *format; format++) {
        define_format(definitions, *format);
    }
    const char *compact = json_object_to_json_string_ext(schema, JSON_C_TO_STRING_NOSLASHESCAPE);
    memory account;
    owner owner = {.memory = &account};
    char_array text = {0};
    memory_init(&account, NULL, NULL, 0);
    tsz_status status = patch_file(&owner, (revision){.after = {compact, compact + strlen(compact)}}, NULL, &text);
    fputs(status == TSZ_OK ? text.items : "", stdout);
    ARRAY_FREE(&text);
    json_object_put(schema);
    return status;
}
