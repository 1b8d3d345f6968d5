// A three-way merge of JSON text. It walks down the typed text together with the writer's descriptions of the scene
// before and after the edits. Where those two agree it copies the typed text, comments and all. Where they differ,
// patch_plan.c matches the parts of the three versions, and the walk goes on into each pair. Only values that are new
// are laid out by us.
#include "formats/patch.h"

#include <string.h>

#include "formats/patch_plan.h"

enum { LINE_WIDTH = 110, INDENT_STEP = 2, DEEPEST_ALIGNMENT = 48, SHORT_VALUE = 24 };

// Like the writer, it keeps the first failure and ignores what follows.
typedef struct patcher {
    owner *owner;
    char_array *text;
    tsz_status status;
    const char *newline;
    size_t line_start;
    bool in_comment; // the text ends in a line comment, so whatever comes next must start a line
    bool one_line;   // the file was typed on one
    const char *typed_items;
    const uint32_array *item_successors;
} patcher;

static void put(patcher *patcher, const char *start, const char *end)
{
    if (patcher->in_comment && start < end) {
        patcher->in_comment = false;
        if (*start != '\n' && strncmp(start, "\r\n", 2) != 0) {
            put(patcher, patcher->newline, patcher->newline + strlen(patcher->newline));
        }
    }
    for (const char *at = end; at > start; at--) {
        if (at[-1] == '\n') {
            patcher->line_start = patcher->text->count + (size_t)(at - start);
            break;
        }
    }
    if (patcher->status == TSZ_OK) {
        patcher->status = text_append(patcher->owner, patcher->text, start, (size_t)(end - start));
    }
}

static void put_text(patcher *patcher, const char *text)
{
    put(patcher, text, text + strlen(text));
}

// For blanks and comments that were cut off before their line's end.
static void put_comments(patcher *patcher, const char *start, const char *end)
{
    put(patcher, start, end);
    for (const char *at = end; at - start >= 2 && at[-1] != '\n'; at--) {
        patcher->in_comment = patcher->in_comment || (at[-1] == '/' && at[-2] == '/');
    }
}

static size_t current_column(const patcher *patcher)
{
    return patcher->status == TSZ_OK ? patcher->text->count - patcher->line_start : 0;
}

static size_t current_indent(const patcher *patcher)
{
    return current_column(patcher) > 0 ? strspn(patcher->text->items + patcher->line_start, " \t") : 0;
}

static void put_line(patcher *patcher, size_t indent)
{
    put_text(patcher, patcher->newline);
    for (size_t i = 0; i < indent; i++) {
        put_text(patcher, " ");
    }
}

// The writer's text has no spaces, and laying it out adds about one character in four.
static bool fits_on_line(const patcher *patcher, span value)
{
    return (patcher->one_line ? 0 : current_column(patcher)) + span_size(value) * 5 / 4 <= LINE_WIDTH;
}

static void put_formatted(patcher *patcher, span value);

static void put_formatted_part(patcher *patcher, const json_part *part)
{
    if (part->key.start) {
        put(patcher, part->start, part->key.end + 1);
        put_text(patcher, ": ");
    }
    put_formatted(patcher, part->value);
}

// What does not fit on a line gets a line for each part, but numbers and points fill their lines.
static void put_formatted(patcher *patcher, span value)
{
    if (!value.start || !json_is_container(value)) {
        put(patcher, value.start, value.end);
        return;
    }
    bool broken = span_size(value) > SHORT_VALUE && !fits_on_line(patcher, value);
    size_t indent = current_indent(patcher);
    put(patcher, value.start, value.start + 1);
    bool first = true;
    for (json_part part = {0}; json_next_part(value, &part); first = false) {
        bool fills = !part.key.start && *part.value.start != '"' && *part.value.start != '{';
        if (broken && (first || !fills || !fits_on_line(patcher, part.value))) {
            put_line(patcher, indent + INDENT_STEP);
        } else if (!first) {
            put_text(patcher, " ");
        }
        put_formatted_part(patcher, &part);
        put_text(patcher, part.comma ? "," : "");
    }
    if (broken && !first) {
        put_line(patcher, indent);
    }
    put(patcher, value.end - 1, value.end);
}

static void patch_value(patcher *patcher, revision value);

// Past the comment that ends a part's line, if nothing else follows on that line.
static const char *end_of_comment(const char *at, const char *limit)
{
    const char *line_end = memchr(at, '\n', (size_t)(limit - at));
    if (!line_end || json_skip_blanks(at, limit) < line_end) {
        return at;
    }
    const char *comment = at + strspn(at, " \t");
    bool open_block = comment[0] == '/' && comment[1] == '*';
    for (const char *scan = comment + 2; open_block && scan + 1 < line_end; scan++) {
        open_block = !(scan[0] == '*' && scan[1] == '/' && !memchr(scan + 2, '/', (size_t)(line_end - scan - 2)));
    }
    return open_block ? at : line_end - (line_end > at && line_end[-1] == '\r');
}

// Keeps the comments of a piece of text that is dropped, each on a line of its own. False if it has none.
static bool put_comments_within(patcher *patcher, span dropped, size_t indent)
{
    bool any = false;
    for (const char *at = dropped.start, *next; at < dropped.end; at = next) {
        next = json_skip_token(at, dropped.end);
        if (*at == '/' && next - at > 1) {
            put_line(patcher, indent);
            put_comments(patcher, at, next - (next[-1] == '\r'));
            any = true;
        }
    }
    return any;
}

// An object or a list whose parts are being copied.
typedef struct container {
    const char *at; // how far the typed text has been used
    const char *end;
    size_t indent;
    bool own_lines; // each part starts a line
    bool trailing_comma;
    size_t parts_left;
    bool started;
} container;

static void put_comma(patcher *patcher, container *outer)
{
    outer->started = true;
    put_text(patcher, --outer->parts_left > 0 || outer->trailing_comma ? "," : "");
}

static void add_part(patcher *patcher, container *outer, const json_part *part)
{
    if (outer->own_lines || patcher->in_comment || !fits_on_line(patcher, (span){part->start, part->value.end})) {
        put_line(patcher, outer->indent);
    } else if (outer->started) {
        put_text(patcher, " ");
    }
    put_formatted_part(patcher, part);
    put_comma(patcher, outer);
}

// A part that goes takes its line with it, but comments above it stay.
static void drop_part(patcher *patcher, container *outer, const json_part *part, bool keeps_comments)
{
    const char *lead = part->start;
    while (lead > outer->at && text_is_space(lead[-1])) {
        lead--;
    }
    put_comments(patcher, outer->at, lead);
    outer->at = end_of_comment(part->comma ? part->comma + 1 : part->value.end, outer->end);
    if (keeps_comments) {
        put_comments_within(patcher, (span){part->start, outer->at}, outer->indent);
    } else if (part->key.start && *part->value.start == '[') {
        put_comments_within(patcher, part->value, outer->indent); // as if its elements had gone one by one
    }
}

static void keep_part(patcher *patcher, container *outer, const patch_step *step, bool follows_new_part)
{
    const json_part *part = step->typed;
    const char *after = part->comma ? part->comma + 1 : part->value.end;
    put_text(patcher, follows_new_part && outer->at == part->start ? " " : "");
    put(patcher, outer->at, part->start);
    if (step->renamed) {
        put(patcher, step->after->start, step->after->key.end + 1);
    }
    put(patcher, step->renamed ? part->key.end + 1 : part->start, part->value.start);
    outer->indent = outer->own_lines ? current_indent(patcher) : outer->indent;
    patch_value(patcher, (revision){part->value, step->before, step->after->value});
    put(patcher, part->value.end, part->comma ? part->comma : after);
    put_comma(patcher, outer);
    outer->at = end_of_comment(after, outer->end);
    put_comments(patcher, after, outer->at);
}

// The indent for a new line among the parts of a container whose bracket has just been put.
static size_t part_indent(const patcher *patcher, const container *outer, const char *first_part)
{
    if (!outer->own_lines) {
        bool aligns = current_column(patcher) <= DEEPEST_ALIGNMENT;
        return aligns ? current_column(patcher) : current_indent(patcher) + INDENT_STEP;
    }
    while (first_part[-1] != '\n') {
        first_part--;
    }
    return strspn(first_part, " \t");
}

static void apply_plan(patcher *patcher, span typed, const patch_plan *plan)
{
    const json_part *first = plan->typed.items;
    container outer = {
        .at = typed.start + 1,
        .end = typed.end - 1,
        .own_lines = memchr(typed.start, '\n', (size_t)(first->start - typed.start)) != NULL,
        .trailing_comma = first[plan->typed.count - 1].comma != NULL,
    };
    for (size_t i = 0; i < plan->steps.count; i++) {
        outer.parts_left += plan->steps.items[i].after != NULL;
    }
    put(patcher, typed.start, outer.at);
    outer.indent = part_indent(patcher, &outer, first->start);
    outer.at = end_of_comment(outer.at, outer.end);
    put_comments(patcher, typed.start + 1, outer.at);
    for (size_t i = 0; i < plan->steps.count; i++) {
        const patch_step *step = &plan->steps.items[i];
        if (step->typed && step->after) {
            keep_part(patcher, &outer, step, i > 0 && !step[-1].typed);
        } else if (step->typed) {
            drop_part(patcher, &outer, step->typed, plan->rewritten);
        } else if (step->after) {
            add_part(patcher, &outer, step->after);
        }
    }
    put(patcher, outer.at, typed.end);
}

static void patch_value(patcher *patcher, revision value)
{
    // Equal items may still be other items, whose comments differ.
    const bool items = value.typed.start == patcher->typed_items;
    const bool same = span_equal(value.before, value.after);
    patch_plan plan = {0};
    if ((!same || items) && patcher->status == TSZ_OK) {
        patcher->status = patch_plan_make(patcher->owner, value, items ? patcher->item_successors : NULL, &plan);
    }
    if (patcher->status == TSZ_OK && plan.steps.count > 0) {
        apply_plan(patcher, value.typed, &plan);
    } else if (same) {
        put(patcher, value.typed.start, value.typed.end);
    } else {
        const size_t indent = current_indent(patcher) + INDENT_STEP;
        if (put_comments_within(patcher, value.typed, indent)) {
            put_line(patcher, indent);
        }
        put_formatted(patcher, value.after);
    }
    patch_plan_free(&plan);
}

tsz_status patch_file(owner *owner, revision file, const uint32_array *item_successors, char_array *text)
{
    patcher patcher = {.owner = owner, .text = text, .newline = "\n", .item_successors = item_successors};
    if (!file.before.start) {
        put_formatted(&patcher, file.after);
        put_text(&patcher, "\n");
        return patcher.status;
    }
    const char *first_newline = memchr(file.typed.start, '\n', span_size(file.typed));
    span root = json_first_value(file.typed.start, span_size(file.typed));
    patcher.newline = first_newline && first_newline > file.typed.start && first_newline[-1] == '\r' ? "\r\n" : "\n";
    patcher.one_line = !memchr(root.start, '\n', span_size(root));
    patcher.typed_items = json_find_member(root, "items").start;
    put(&patcher, file.typed.start, root.start);
    patch_value(&patcher, (revision){root, file.before, file.after});
    put(&patcher, root.end, file.typed.end);
    return patcher.status;
}
