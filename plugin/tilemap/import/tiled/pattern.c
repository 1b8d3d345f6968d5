// A backtracking matcher. No group repeats, so it recurses once for each step of the pattern at most.
#include "tilemap/import/tiled/pattern.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static void add_range(uint8_t set[32], unsigned first, unsigned last)
{
    for (unsigned byte = first; byte <= last; byte++) {
        set[byte / 8] |= (uint8_t)(1u << byte % 8);
    }
}

// Each reader gives what follows its part, or null if that is not understood.
static const char *read_character(const char *at, uint8_t set[32])
{
    static const char *const ranges[] = {"d09", "w09AZaz__", "s  \t\r"};
    const bool escaped = *at == '\\';
    at += escaped;
    for (size_t i = 0; escaped && i < COUNT_OF(ranges); i++) {
        if (text_fold(*at) == ranges[i][0]) {
            uint8_t own[32] = {0};
            for (const char *pair = ranges[i] + 1; *pair; pair += 2) {
                add_range(own, (uint8_t)pair[0], (uint8_t)pair[1]);
            }
            for (int byte = 0; byte < 32; byte++) {
                set[byte] |= *at == ranges[i][0] ? own[byte] : (uint8_t)~own[byte];
            }
            return at + 1;
        }
    }
    if (!*at || (escaped && (text_is_digit(*at) || (text_fold(*at) >= 'a' && text_fold(*at) <= 'z')))) {
        return NULL;
    }
    add_range(set, (uint8_t)*at, (uint8_t)*at);
    return at + 1;
}

static const char *read_class(const char *at, uint8_t set[32])
{
    const bool negated = *at == '^';
    for (at += negated; at && *at != ']';) {
        if (*at && *at != '\\' && at[1] == '-' && at[2] && at[2] != ']') {
            add_range(set, (uint8_t)at[0], (uint8_t)at[2]);
            at += 3;
        } else {
            at = read_character(at, set);
        }
    }
    for (int byte = 0; negated && byte < 32; byte++) {
        set[byte] = (uint8_t)~set[byte];
    }
    return at ? at + 1 : NULL;
}

static const char *read_repeats(const char *at, pattern_step *step)
{
    if (*at == '*' || *at == '+' || *at == '?') {
        step->least = *at == '+';
        step->most = *at == '?' ? 1 : UINT32_MAX;
    } else if (*at == '{' && text_is_digit(at[1])) {
        char *end;
        step->least = step->most = (uint32_t)strtoul(at + 1, &end, 10);
        if (*end == ',') {
            end++;
            step->most = text_is_digit(*end) ? (uint32_t)strtoul(end, &end, 10) : UINT32_MAX;
        }
        if (*(at = end) != '}') {
            return NULL;
        }
    } else {
        return at;
    }
    step->lazy = at[1] == '?';
    return at + 1 + step->lazy;
}

typedef struct compiler {
    pattern *made;
    uint32_t captures;
} compiler;

static pattern_step *add_step(compiler *job, char kind)
{
    pattern_step *step = &job->made->steps[job->made->count++];
    *step = (pattern_step){.kind = kind, .least = 1, .most = 1};
    return step;
}

static const char *read_group(compiler *job, const char *at, uint32_t capture, char closer);

static const char *read_step(compiler *job, const char *at)
{
    if (*at == '(') {
        const bool captures = strncmp(at, "(?:", 3) != 0;
        pattern_step *group = &job->made->steps[job->made->count];
        at = read_group(job, at + (captures ? 1 : 3), captures ? ++job->captures : 0, ')');
        group->least = !at || *at != '?';
        return at ? at + !group->least : NULL;
    }
    if (*at == '^' || *at == '$') {
        add_step(job, *at);
        return at + 1;
    }
    if (!*at || strchr("*+?{)", *at)) {
        return NULL;
    }
    pattern_step *step = add_step(job, 'c');
    if (*at == '.') {
        add_range(step->set, 0, UINT8_MAX);
    }
    at = *at == '[' ? read_class(at + 1, step->set) : read_character(at, step->set);
    return at ? read_repeats(at, step) : NULL;
}

static const char *read_group(compiler *job, const char *at, uint32_t capture, char closer)
{
    pattern_step *branch = add_step(job, '(');
    branch->capture = capture;
    while (at && *at != closer) {
        if (*at == '|') {
            branch->next = job->made->count;
            branch = add_step(job, *at++);
        } else {
            at = read_step(job, at);
        }
    }
    if (!at) {
        return NULL;
    }
    branch->next = job->made->count;
    add_step(job, ')')->capture = capture;
    return at + 1;
}

tsz_status pattern_compile(owner *owner, const char *text, pattern *compiled)
{
    if (strlen(text) > PATTERN_LENGTH_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "the pattern is longer than the limit of %d bytes", PATTERN_LENGTH_LIMIT);
    }
    compiler job = {.made = compiled};
    compiled->count = 0;
    if (!read_group(&job, text, 0, '\0')) {
        return FAIL(owner, TSZ_BAD_FILE,
                    "the pattern is malformed, or has a repeated group, a look-around or a back-reference");
    }
    return job.captures >= 2 ? TSZ_OK
                             : FAIL(owner, TSZ_BAD_FILE, "the pattern needs two groups, for a map's x and its y");
}

typedef struct matcher {
    const pattern *wanted;
    const char *name;
    uint32_t steps;
    const char *ends[2][2]; // of the first two groups
} matcher;

static bool match_from(matcher *job, uint32_t index, const char *at);

static uint32_t after_group(const pattern *wanted, uint32_t index)
{
    while (wanted->steps[index].kind != ')') {
        index = wanted->steps[index].next;
    }
    return index + 1;
}

static bool match_characters(matcher *job, uint32_t index, const char *at)
{
    const pattern_step *step = &job->wanted->steps[index];
    uint32_t most = 0;
    while (most < step->most && at[most] && (step->set[(uint8_t)at[most] / 8] >> (uint8_t)at[most] % 8 & 1)) {
        most++;
    }
    for (uint32_t count = step->least; count <= most; count++) {
        if (match_from(job, index + 1, at + (step->lazy ? count : most - (count - step->least)))) {
            return true;
        }
    }
    return false;
}

static bool match_from(matcher *job, uint32_t index, const char *at)
{
    if (++job->steps > PATTERN_STEP_LIMIT || index == job->wanted->count) {
        return job->steps <= PATTERN_STEP_LIMIT;
    }
    const pattern_step *steps = job->wanted->steps;
    const pattern_step *step = &steps[index];
    const char *unused[2];
    const char **ends = step->capture - 1 < 2 ? job->ends[step->capture - 1] : unused;
    switch (step->kind) {
    case '(':
        ends[0] = at;
        for (uint32_t branch = index; steps[branch].kind != ')'; branch = steps[branch].next) {
            if (match_from(job, branch + 1, at)) {
                return true;
            }
        }
        ends[0] = NULL;
        return step->least == 0 && match_from(job, after_group(job->wanted, index), at);
    case '|':
        return match_from(job, after_group(job->wanted, index) - 1, at);
    case ')':
        ends[1] = at;
        return match_from(job, index + 1, at);
    case 'c':
        return match_characters(job, index, at);
    default:
        return (step->kind == '^' ? at == job->name : !*at) && match_from(job, index + 1, at);
    }
}

tsz_status pattern_match(owner *owner, const pattern *compiled, const char *name, uint32_t *steps, bool *matched,
                         double numbers[2])
{
    matcher job = {.wanted = compiled, .name = name, .steps = *steps};
    *matched = false;
    for (const char *at = name; *at && !*matched; at++) {
        *matched = match_from(&job, 0, at);
    }
    *steps = job.steps;
    if (job.steps > PATTERN_STEP_LIMIT) {
        return FAIL(owner, TSZ_OVER_LIMIT, "the patterns take more than the limit of %d steps", PATTERN_STEP_LIMIT);
    }
    for (int i = 0; i < 2 && *matched; i++) {
        char digits[NUMBER_TEXT_CAPACITY] = "";
        const size_t length = job.ends[i][0] ? (size_t)(job.ends[i][1] - job.ends[i][0]) : 0;
        if (length > 0 && length < sizeof digits) {
            memcpy(digits, job.ends[i][0], length);
        }
        numbers[i] = (double)strtoll(digits, NULL, 10);
    }
    return TSZ_OK;
}
