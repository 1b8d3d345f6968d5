// Finds a workbook's parts. The package's relationships lead to the workbook's own part, which lists the sheets, and
// that part's relationships lead to each sheet, the shared strings, the styles and the theme.
#include "tilemap/import/sheet/workbook.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "formats/xml.h"

#define ZIP_MARK "PK\3\4"
#define COMPOUND_FILE_MARK "\xd0\xcf\x11\xe0"
#define SAVE_AS_XLSX "save it as an Excel workbook (.xlsx)"

enum { PART_WORKBOOK, PART_SHEET, PART_STRINGS, PART_STYLES, PART_THEME, PART_COUNT };
static const char *const relationship_types[PART_COUNT] = {"/officeDocument", "/worksheet", "/sharedStrings", "/styles",
                                                           "/theme"};

typedef struct part_search {
    owner *owner;
    const char *base; // the part whose relationships are being read
    char *parts[PART_COUNT];
    const char *wanted;
    folded_text folded; // of `wanted`
    char *sheet_id;
    char *sheet_name;
    char_array names; // of all sheets, for a message
} part_search;

bool workbook_recognize(const source *file)
{
    return strncmp(file->data, ZIP_MARK, 4) == 0 || strncmp(file->data, COMPOUND_FILE_MARK, 4) == 0;
}

tsz_status workbook_parse_part(workbook *book, const char *part, const xml_handlers *handlers, void *user)
{
    TRY(archive_unpack(&book->archive, part, &book->part));
    const tsz_status status = xml_parse(book->owner, part, book->part.items, book->part.count, handlers, user);
    if (status != TSZ_OK) {
        owner_prefix(book->owner, "%s: ", book->archive.file->path);
    }
    return status;
}

uint32_t workbook_integer(const char *const *attributes, const char *name, uint32_t otherwise)
{
    enum { LARGEST = 100000000 };
    const char *text = xml_attribute(attributes, name);
    if (!text || !text_is_digit(*text)) {
        return otherwise;
    }
    uint32_t value = 0;
    for (; text_is_digit(*text) && value < LARGEST; text++) {
        value = value * 10 + (uint32_t)(*text - '0');
    }
    return value;
}

static tsz_status open_relationship(void *user, const char *name, const char **attributes)
{
    part_search *search = user;
    const char *type = xml_attribute(attributes, "Type");
    const char *target = xml_attribute(attributes, "Target");
    const char *id = xml_attribute(attributes, "Id");
    if (strcmp(name, "Relationship") != 0 || !type || !target || !id) {
        return TSZ_OK;
    }
    for (int part = 0; part < PART_COUNT; part++) {
        if (!search->parts[part] && text_ends_with_any_case(type, relationship_types[part]) &&
            (part != PART_SHEET || (search->sheet_id && strcmp(id, search->sheet_id) == 0))) {
            char path[PATH_LIMIT];
            TRY(path_resolve(search->owner, search->base, target, path));
            search->parts[part] = text_copy(search->owner, path + (*path == '/'));
            return search->parts[part] ? TSZ_OK : TSZ_OUT_OF_MEMORY;
        }
    }
    return TSZ_OK;
}

static bool is_wanted_sheet(const part_search *search, const char *name, const char *state)
{
    if (!search->wanted) {
        return !state || strcmp(state, "visible") == 0;
    }
    folded_text folded;
    unicode_fold(name, strlen(name), FOLD_CANONICAL, &folded);
    return folded.size > 0 && folded.size == search->folded.size && strcmp(folded.text, search->folded.text) == 0;
}

static tsz_status open_sheet_entry(void *user, const char *element, const char **attributes)
{
    part_search *search = user;
    const char *name = xml_attribute(attributes, "name");
    const char *id = xml_attribute(attributes, ":id");
    if (strcmp(element, "sheet") != 0 || !name || !id || search->sheet_id) {
        return TSZ_OK;
    }
    if (is_wanted_sheet(search, name, xml_attribute(attributes, "state"))) {
        search->sheet_id = text_copy(search->owner, id);
        search->sheet_name = text_copy(search->owner, name);
        return search->sheet_id && search->sheet_name ? TSZ_OK : TSZ_OUT_OF_MEMORY;
    }
    if (search->names.count >= MESSAGE_CAPACITY) {
        return TSZ_OK;
    }
    return text_format(search->owner, &search->names, "%s\"%s\"", search->names.count ? ", " : "", name);
}

static tsz_status read_relationships(workbook *book, part_search *search, const char *base)
{
    const char *slash = strrchr(base, '/');
    const char *name = slash ? slash + 1 : base;
    char part[PATH_LIMIT + sizeof "_rels/.rels"];
    (void)snprintf(part, sizeof part, "%.*s_rels/%s.rels", (int)(name - base), base, name);
    search->base = base;
    return workbook_parse_part(book, part, &(xml_handlers){.open = open_relationship}, search);
}

static tsz_status find_parts(workbook *book, part_search *search)
{
    const char *path = book->archive.file->path;
    if (archive_has(&book->archive, "_rels/.rels")) {
        TRY(read_relationships(book, search, ""));
    } else if (archive_has(&book->archive, "content.xml")) {
        return FAIL(book->owner, TSZ_BAD_FILE, "%s: this is an OpenDocument file (.ods); " SAVE_AS_XLSX, path);
    }
    const char *main_part = search->parts[PART_WORKBOOK];
    if (!main_part) {
        return FAIL(book->owner, TSZ_BAD_FILE, "%s: this zip archive holds no workbook", path);
    }
    if (text_ends_with_any_case(main_part, ".bin")) {
        return FAIL(book->owner, TSZ_BAD_FILE, "%s: this is a binary workbook (.xlsb); " SAVE_AS_XLSX, path);
    }
    TRY(workbook_parse_part(book, main_part, &(xml_handlers){.open = open_sheet_entry}, search));
    if (!search->sheet_id && search->wanted && search->names.count > 0) {
        return FAIL(book->owner, TSZ_BAD_FILE, "%s: there is no sheet \"%.100s\"; the workbook has %s", path,
                    search->wanted, search->names.items);
    }
    if (!search->sheet_id) {
        return FAIL(book->owner, TSZ_BAD_FILE, "%s: the file has no visible sheet", path);
    }
    TRY(read_relationships(book, search, main_part));
    if (!search->parts[PART_SHEET]) {
        return FAIL(book->owner, TSZ_BAD_FILE, "%s: the sheet \"%.100s\" is no sheet of cells; name another", path,
                    search->sheet_name);
    }
    return TSZ_OK;
}

// Both an old workbook and an encrypted new one are compound files. The second has a stream of this name, in UTF-16.
static tsz_status refuse_compound_file(owner *owner, const source *file)
{
    static const char mark[] = "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e";
    for (size_t at = 0; at + sizeof mark <= file->size; at++) {
        if (file->data[at] == 'E' && memcmp(file->data + at, mark, sizeof mark) == 0) {
            return FAIL(owner, TSZ_BAD_FILE, "%s: the workbook is encrypted; save a copy without a password",
                        file->path);
        }
    }
    return FAIL(owner, TSZ_BAD_FILE, "%s: this is a workbook of Excel 97 to 2003 (.xls); " SAVE_AS_XLSX, file->path);
}

static tsz_status read_parts(workbook *book, part_search *search, const uint32_t reach[2], workbook_sheet *sheet)
{
    TRY(find_parts(book, search));
    sheet->name = memory_retain(search->sheet_name);
    TRY(workbook_read_fills(book, search->parts[PART_STYLES], search->parts[PART_THEME]));
    // Shared strings that are missing matter only to a cell that refers to one.
    const char *strings = search->parts[PART_STRINGS];
    strings = strings && archive_has(&book->archive, strings) ? strings : NULL;
    return workbook_read_cells(book, strings, search->parts[PART_SHEET], reach, sheet);
}

tsz_status workbook_read(loader *loader, const source *file, const char *name, const uint32_t reach[2],
                         workbook_sheet *sheet)
{
    *sheet = (workbook_sheet){0};
    if (strncmp(file->data, ZIP_MARK, 4) != 0) {
        return refuse_compound_file(loader->owner, file);
    }
    workbook book = {.owner = loader->owner};
    part_search search = {.owner = loader->owner, .wanted = name};
    if (name) {
        unicode_fold(name, strlen(name), FOLD_CANONICAL, &search.folded);
    }
    tsz_status status = archive_open(loader, file, &book.archive);
    if (status == TSZ_OK) {
        status = read_parts(&book, &search, reach, sheet);
    }
    archive_close(&book.archive);
    ARRAY_FREE(&book.part);
    ARRAY_FREE(&book.fills);
    for (int part = 0; part < PART_COUNT; part++) {
        memory_release(search.parts[part]);
    }
    memory_release(search.sheet_id);
    memory_release(search.sheet_name);
    ARRAY_FREE(&search.names);
    return status;
}

void workbook_sheet_free(workbook_sheet *sheet)
{
    memory_release(sheet->name);
    sheet->name = NULL;
    ARRAY_FREE(&sheet->cells);
    ARRAY_FREE(&sheet->texts);
}
