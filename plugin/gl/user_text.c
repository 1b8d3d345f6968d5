#include "gl/user_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash_map.h"
#include "base/text.h"

// The lines of a stage count from a multiple of this. Drivers do not all report the number of a source string.
enum { LINES_OF_A_STAGE = 1000000 };

// ---- Tokens ----

// A word, which may be a number, or one other character. It is empty at the end of the text.
typedef struct token {
    const char *start;
    size_t length;
} token;

static bool is_word_character(char character)
{
    return character == '_' || text_is_digit(character) || (text_fold(character) >= 'a' && text_fold(character) <= 'z');
}

static bool is_name(token word)
{
    return word.length > 0 && is_word_character(*word.start) && !text_is_digit(*word.start);
}

static bool token_is(token word, const char *text)
{
    return word.length == strlen(text) && strncmp(word.start, text, word.length) == 0;
}

static bool is_one_of(token mark, const char *marks)
{
    return mark.length == 1 && strchr(marks, *mark.start);
}

static token token_after(token before)
{
    const char *at = before.start + before.length;
    for (;;) {
        if (text_is_space(*at)) {
            at++;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            break;
        }
    }
    size_t length = *at != '\0';
    while (is_word_character(*at) && is_word_character(at[length])) {
        length++;
    }
    return (token){at, length};
}

static token first_token(const char *text)
{
    return token_after((token){text, 0});
}

bool user_text_mentions(const char *text, const char *word, size_t length)
{
    for (token at = first_token(text); at.length > 0; at = token_after(at)) {
        if (at.length == length && strncmp(at.start, word, length) == 0) {
            return true;
        }
    }
    return false;
}

// ---- Keeping two texts apart ----

static bool is_qualifier(token word)
{
    return token_is(word, "const") || token_is(word, "uniform") || token_is(word, "out") || token_is(word, "highp") ||
           token_is(word, "mediump") || token_is(word, "lowp");
}

// Whether a word outside all brackets is the name that a declaration gives.
static bool is_declared(token before, token word)
{
    return is_name(word) && ((is_name(before) && !is_qualifier(before)) || is_one_of(before, ",]}")) &&
           is_one_of(token_after(word), "(;,[={");
}

// Finds the global names of a text, macros included, that are among `taken`.
static tsz_status find_clashes(owner *owner, const char *text, const hash_map *taken, hash_map *clashes)
{
    int depth = 0;
    token before = {text, 0};
    for (token at = first_token(text); at.length > 0; before = at, at = token_after(at)) {
        token declared = depth == 0 && is_declared(before, at) ? at : (token){0};
        if (token_is(at, "#")) {
            declared = token_is(token_after(at), "define") ? token_after(token_after(at)) : (token){0};
            at.start += strcspn(at.start, "\r\n");
            at.length = 0;
        }
        depth += is_one_of(at, "({[") - is_one_of(at, ")}]");
        if (declared.length > 0 && hash_map_find(taken, declared.start, declared.length)) {
            TRY(hash_map_set(owner, clashes, declared.start, declared.length, 1));
        }
    }
    return TSZ_OK;
}

static tsz_status list_names(owner *owner, const char *text, hash_map *names)
{
    for (token at = first_token(text); at.length > 0; at = token_after(at)) {
        if (is_name(at)) {
            TRY(hash_map_set(owner, names, at.start, at.length, 1));
        }
    }
    return TSZ_OK;
}

// Comments go, since some drivers refuse other letters than ASCII's even there. Their line breaks stay.
static tsz_status append_gap(owner *owner, const char *start, const char *end, char_array *joined, size_t *lines)
{
    for (const char *at = start; at < end; at++) {
        bool breaks = at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
        *lines += breaks;
        if (at[0] != '\r' || breaks) {
            TRY(text_append(owner, joined, breaks ? "\n" : " ", 1));
        }
    }
    return TSZ_OK;
}

static tsz_status append_stage(owner *owner, const char *text, user_stage stage, const hash_map *clashes,
                               char_array *joined)
{
    size_t line = (size_t)LINES_OF_A_STAGE * (stage + 1) + 1;
    bool in_members = false; // of a struct or a block, whose names are its own
    token earlier = {text, 0};
    token before = {text, 0};
    TRY(text_format(owner, joined, "#line %zu\n", line));
    for (token at = first_token(text); at.length > 0; earlier = before, before = at, at = token_after(at)) {
        TRY(append_gap(owner, before.start + before.length, at.start, joined, &line));
        if (is_one_of(at, "{}")) {
            in_members = token_is(at, "{") && (token_is(earlier, "struct") || token_is(earlier, "uniform"));
        }
        bool is_member = token_is(before, ".") || (in_members && is_one_of(token_after(at), ";,["));
        if (token_is(at, "tsz_shade")) {
            TRY(text_format(owner, joined, "tsz_%s_", stage == STAGE_OF_ITEM ? "item" : "view"));
        } else if (stage == STAGE_OF_ITEM && !is_member && hash_map_find(clashes, at.start, at.length)) {
            TRY(text_append(owner, joined, ITEM_PREFIX, strlen(ITEM_PREFIX)));
        }
        TRY(text_append(owner, joined, at.start, at.length));
    }
    // What is missing at the end is then reported on the last line.
    return text_format(owner, joined, "\n#line %zu\n", line);
}

tsz_status user_texts_join(owner *owner, user_text *const texts[USER_STAGES], char_array *joined)
{
    hash_map taken = {0};
    hash_map clashes = {0};
    tsz_status status = text_append(owner, joined, "", 0);
    if (status == TSZ_OK && texts[STAGE_OF_ITEM] && texts[STAGE_OF_VIEW]) {
        status = list_names(owner, texts[STAGE_OF_VIEW]->text, &taken);
        status = status == TSZ_OK ? find_clashes(owner, texts[STAGE_OF_ITEM]->text, &taken, &clashes) : status;
    }
    for (user_stage stage = 0; stage < USER_STAGES && status == TSZ_OK; stage++) {
        if (texts[stage]) {
            status = append_stage(owner, texts[stage]->text, stage, &clashes, joined);
        }
    }
    hash_map_free(&taken);
    hash_map_free(&clashes);
    return status;
}

// ---- Messages ----

// Drivers write "0:7(12): error", "0(7) : error" or "ERROR: 0:7:". Gives the text after that place, or null.
static const char *find_place(const char *line, const char *end, unsigned long *number)
{
    for (const char *at = line; at < end; at++) {
        if ((*at == ':' || *at == '(') && text_is_digit(at[1])) {
            *number = strtoul(at + 1, NULL, 10);
            const char *colon = memchr(at + 1, ':', (size_t)(end - at - 1));
            if (colon && *number > LINES_OF_A_STAGE && *number / LINES_OF_A_STAGE <= USER_STAGES) {
                return colon + 1 + (colon[1] == ' ');
            }
        }
    }
    return NULL;
}

static void remove_all(char *text, const char *part)
{
    for (char *at = text; (at = strstr(at, part));) {
        memmove(at, at + strlen(part), strlen(at + strlen(part)) + 1);
    }
}

user_text *user_texts_explain(owner *owner, user_text *const texts[USER_STAGES], const char *log)
{
    char message[MESSAGE_CAPACITY] = "";
    user_text *at_fault = NULL;
    for (const char *line = log, *end; *line; line = end + (*end != '\0')) {
        unsigned long number = 0;
        end = line + strcspn(line, "\n");
        const char *cause = find_place(line, end, &number);
        user_text *named = cause ? texts[number / LINES_OF_A_STAGE - 1] : NULL;
        const char *warning = strstr(line, "warning");
        if (named && !(warning && warning <= cause) && (!at_fault || named == at_fault)) {
            size_t used = strlen(message);
            at_fault = named;
            snprintf(message + used, sizeof message - used, "%s%s:%lu: %.*s", used > 0 ? "\n" : "", named->label,
                     number % LINES_OF_A_STAGE, (int)(end - cause), cause);
        }
    }
    // The linker names no line.
    if (!at_fault) {
        bool of_view = !texts[STAGE_OF_ITEM] || (texts[STAGE_OF_VIEW] && strstr(log, "tsz_view_"));
        at_fault = texts[of_view ? STAGE_OF_VIEW : STAGE_OF_ITEM];
        snprintf(message, sizeof message, "%s: %.*s", at_fault->label, (int)strcspn(log, "\n"), log);
    }
    remove_all(message, ITEM_PREFIX);
    remove_all(message, "tsz_view_");
    owner_say(owner, "%s", message);
    return at_fault;
}
