#include "formats/patch.h"

#include <string.h>

#include "formats/scene_file.h"

enum { LINE_WIDTH = 110, INDENT_STEP = 2 };

// Like the writer, it keeps the first failure and ignores what follows.
typedef struct patcher {
    owner *owner;
    char_array *text;
    tsz_status status;
    const char *newline;
    size_t line_start;
    bool in_comment; // the text ends in a line comment, so whatever comes next must start a line
    const char *typed_items;
    const bool *items_kept;
} patcher;

typedef ARRAY(json_part) part_array;

// The parts of the three versions of an object or a list, and what becomes of each.
typedef struct plan {
    part_array typed;
    part_array before;
    part_array after;
    ARRAY(revision) decisions; // one for each typed part; with no `after` the part goes
    part_array added;          // new parts, which follow typed part number `added_at` - 1
    size_t added_at;
} plan;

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

static bool is_container(span value)
{
    return span_size(value) >= 2 && (*value.start == '{' || *value.start == '[');
}

// The writer's text has no spaces, and laying it out adds about one character in four.
static bool fits_on_line(const patcher *patcher, span value)
{
    return current_column(patcher) + span_size(value) * 5 / 4 <= LINE_WIDTH;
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
    if (!is_container(value)) {
        put(patcher, value.start, value.end);
        return;
    }
    bool broken = !fits_on_line(patcher, value);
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

static tsz_status list_parts(owner *owner, span container, part_array *parts)
{
    for (json_part part = {0}; json_next_part(container, &part);) {
        TRY(ARRAY_PUSH(owner, parts, part));
    }
    return TSZ_OK;
}

// The search starts at `hint`, since the versions mostly have their keys in one order.
static span member_value(const part_array *parts, span key, size_t hint)
{
    for (size_t i = 0; i < parts->count; i++) {
        const json_part *part = &parts->items[(hint + i) % parts->count];
        if (span_equal(part->key, key)) {
            return part->value;
        }
    }
    return (span){0};
}

static bool is_annotation(span key)
{
    static const char annotations[][8] = {"comment", "$schema"};
    return span_equal(key, (span){annotations[0], annotations[0] + 7}) ||
           span_equal(key, (span){annotations[1], annotations[1] + 7});
}

// Whether a value has changed that the typed object only implies, by a default or by saying it with another key.
static bool changes_implied_value(const plan *plan)
{
    for (size_t i = 0; i < plan->before.count; i++) {
        const json_part *part = &plan->before.items[i];
        if (!span_equal(part->value, member_value(&plan->after, part->key, i)) &&
            !member_value(&plan->typed, part->key, i).start) {
            return true;
        }
    }
    return false;
}

static bool refers_to_described_resource(span key)
{
    for (const object_format *const *format = object_formats; *format; format++) {
        const char *type = (*format)->type;
        if ((*format)->section && (*format)->record && span_equal(key, (span){type, type + strlen(type)})) {
            return true;
        }
    }
    return false;
}

// Whether a new key takes the place of others: of a whole part that has gone, or of the keys that described what is
// now a shared resource, which an item held in place.
static bool changes_form(const plan *plan)
{
    bool lost_part = false;
    for (size_t i = 0; i < plan->before.count; i++) {
        const json_part *part = &plan->before.items[i];
        lost_part = lost_part || (is_container(part->value) && !member_value(&plan->after, part->key, i).start);
    }
    for (size_t i = 0; i < plan->after.count; i++) {
        span key = plan->after.items[i].key;
        if ((lost_part || refers_to_described_resource(key)) && !member_value(&plan->before, key, i).start) {
            return true;
        }
    }
    return false;
}

// After either, only the writer's own keys are sure to be right: the object gets all of those, and loses the others.
static bool plan_members(patcher *patcher, plan *plan)
{
    bool rewrite = changes_implied_value(plan) || changes_form(plan);
    for (size_t i = 0; i < plan->typed.count; i++) {
        const json_part *part = &plan->typed.items[i];
        revision *decision = &plan->decisions.items[i];
        *decision = (revision){part->value, member_value(&plan->before, part->key, i),
                               member_value(&plan->after, part->key, i)};
        if (!decision->before.start && !decision->after.start && (!rewrite || is_annotation(part->key))) {
            decision->before = decision->after = part->value;
        }
    }
    for (size_t i = 0; i < plan->after.count && patcher->status == TSZ_OK; i++) {
        const json_part *part = &plan->after.items[i];
        if (!member_value(&plan->typed, part->key, i).start &&
            (rewrite || !span_equal(member_value(&plan->before, part->key, i), part->value))) {
            patcher->status = ARRAY_PUSH(patcher->owner, &plan->added, *part);
        }
    }
    static const char version[] = "tsuzura";
    bool adds_version = plan->added.count > 0 && span_equal(plan->added.items[0].key, (span){version, version + 7});
    plan->added_at = adds_version ? 0 : plan->typed.count;
    return true;
}

// Items are followed by their handles. In other lists the elements that match at each end stay, and the rest pair up.
static bool plan_elements(patcher *patcher, plan *plan, bool items)
{
    size_t count = plan->typed.count;
    size_t shorter = count < plan->after.count ? count : plan->after.count;
    if (count != plan->before.count) {
        return false;
    }
    size_t tail = 0;
    while (
        !items && tail < shorter &&
        span_equal(plan->before.items[count - 1 - tail].value, plan->after.items[plan->after.count - 1 - tail].value)) {
        tail++;
    }
    size_t paired = 0;
    for (size_t i = 0; i < count; i++) {
        bool in_tail = i >= count - tail;
        bool gone = items ? !patcher->items_kept[i] : !in_tail && i >= shorter - tail;
        size_t partner = in_tail ? plan->after.count - (count - i) : paired;
        plan->decisions.items[i] = (revision){plan->typed.items[i].value, plan->before.items[i].value,
                                              gone ? (span){0} : plan->after.items[partner].value};
        paired += !gone && !in_tail;
    }
    plan->added_at = count - tail;
    if (paired + tail < plan->after.count) {
        patcher->status =
            ARRAY_APPEND(patcher->owner, &plan->added, plan->after.items + paired, plan->after.count - tail - paired);
    }
    return true;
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

static void put_added(patcher *patcher, const plan *plan, size_t indent, bool own_lines, bool more_follow)
{
    for (size_t i = 0; i < plan->added.count; i++) {
        const json_part *part = &plan->added.items[i];
        if (own_lines || patcher->in_comment || !fits_on_line(patcher, (span){part->start, part->value.end})) {
            put_line(patcher, indent);
        } else if (i > 0 || plan->added_at > 0) {
            put_text(patcher, " ");
        }
        put_formatted_part(patcher, part);
        put_text(patcher, i + 1 < plan->added.count || more_follow ? "," : "");
    }
}

// Copies the typed text part by part. A part that goes takes its line with it, but comments above it stay.
static void apply_plan(patcher *patcher, span typed, const plan *plan)
{
    size_t kept = 0;
    for (size_t i = 0; i < plan->typed.count; i++) {
        kept += plan->decisions.items[i].after.start != NULL;
    }
    const char *end = typed.end - 1;
    const char *at = typed.start + 1;
    bool trailing_comma = plan->typed.items[plan->typed.count - 1].comma != NULL;
    bool own_lines = memchr(at, '\n', (size_t)(plan->typed.items[0].start - at)) != NULL;
    put(patcher, typed.start, at);
    size_t indent = own_lines ? current_indent(patcher) + INDENT_STEP : current_column(patcher);
    for (size_t i = 0; i <= plan->typed.count; i++) {
        if (i == plan->added_at) {
            put_added(patcher, plan, indent, own_lines, kept > 0 || trailing_comma);
        }
        if (i == plan->typed.count) {
            break;
        }
        const json_part *part = &plan->typed.items[i];
        const char *after = part->comma ? part->comma + 1 : part->value.end;
        const char *comment_end = end_of_comment(after, end);
        if (!plan->decisions.items[i].after.start) {
            const char *lead = part->start;
            while (lead > at && strchr(" \t\r\n", lead[-1])) {
                lead--;
            }
            put_comments(patcher, at, lead);
            at = comment_end;
            continue;
        }
        put(patcher, at, part->value.start);
        indent = own_lines ? current_indent(patcher) : indent;
        patch_value(patcher, plan->decisions.items[i]);
        put(patcher, part->value.end, part->comma ? part->comma : after);
        kept--;
        put_text(patcher, kept > 0 || trailing_comma || (plan->added.count > 0 && plan->added_at > i) ? "," : "");
        put_comments(patcher, after, comment_end);
        at = comment_end;
    }
    put(patcher, at, typed.end);
}

static tsz_status list_all_parts(owner *owner, revision value, plan *plan)
{
    TRY(list_parts(owner, value.typed, &plan->typed));
    TRY(list_parts(owner, value.before, &plan->before));
    TRY(list_parts(owner, value.after, &plan->after));
    return ARRAY_RESIZE(owner, &plan->decisions, plan->typed.count);
}

static void patch_value(patcher *patcher, revision value)
{
    if (span_equal(value.before, value.after) && value.typed.start != patcher->typed_items) {
        put(patcher, value.typed.start, value.typed.end);
        return;
    }
    plan plan = {0};
    bool alike = is_container(value.typed) && *value.typed.start == *value.after.start && value.before.start &&
                 *value.before.start == *value.after.start;
    if (alike && patcher->status == TSZ_OK) {
        patcher->status = list_all_parts(patcher->owner, value, &plan);
    }
    if (alike && patcher->status == TSZ_OK && plan.typed.count > 0 &&
        (*value.typed.start == '{' ? plan_members(patcher, &plan)
                                   : plan_elements(patcher, &plan, value.typed.start == patcher->typed_items))) {
        apply_plan(patcher, value.typed, &plan);
    } else if (span_equal(value.before, value.after)) {
        put(patcher, value.typed.start, value.typed.end);
    } else {
        put_formatted(patcher, value.after);
    }
    ARRAY_FREE(&plan.typed);
    ARRAY_FREE(&plan.before);
    ARRAY_FREE(&plan.after);
    ARRAY_FREE(&plan.decisions);
    ARRAY_FREE(&plan.added);
}

tsz_status patch_file(owner *owner, revision file, const bool *items_kept, char_array *text)
{
    patcher patcher = {.owner = owner, .text = text, .newline = "\n", .items_kept = items_kept};
    if (!file.before.start) {
        put_formatted(&patcher, file.after);
        put_text(&patcher, "\n");
        return patcher.status;
    }
    const char *first_newline = memchr(file.typed.start, '\n', span_size(file.typed));
    span root = json_first_value(file.typed.start, span_size(file.typed));
    patcher.newline = first_newline && first_newline > file.typed.start && first_newline[-1] == '\r' ? "\r\n" : "\n";
    patcher.typed_items = json_find_member(root, "items").start;
    put(&patcher, file.typed.start, root.start);
    patch_value(&patcher, (revision){root, file.before, file.after});
    put(&patcher, root.end, file.typed.end);
    return patcher.status;
}
