#include "bench/runner.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bench/files.h"

enum { LOG_TAIL = 600 };

typedef struct command {
    char *words[BENCH_MAX_WORDS + 1];
    char paths[BENCH_MAX_WORDS][PATH_MAX];
    char preload[PATH_MAX];
    const char *display;
} command;

bool entry_give_up(entry *of, outcome why, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (of->outcome == OUTCOME_MEASURED) {
        of->outcome = why;
        vsnprintf(of->reason, sizeof of->reason, format, arguments);
    }
    va_end(arguments);
    return false;
}

static bool find_word(const char *word, bool is_program, char *path)
{
    if (word[0] == '@') {
        return find_companion(word, path);
    }
    return is_program ? find_on_path(word, path) : snprintf(path, PATH_MAX, "%s", word) > 0;
}

static bool find_program(entry *of, bool on_gpu, command *found)
{
    const bench_program *program = of->contender->program;
    const char *name = program->command[0];
    if (!name || !find_word(name, true, found->paths[0])) {
        const char *advice = name && name[0] != '@' ? "" : " and build again";
        return entry_give_up(of, OUTCOME_MISSING, "install the package %s%s", program->package, advice);
    }
    for (int i = 0; i < BENCH_MAX_WORDS && program->command[i]; i++) {
        found->words[i] = found->paths[i];
        if (!find_word(program->command[i], i == 0, found->paths[i])) {
            return entry_give_up(of, OUTCOME_FAILED, "%s is not installed", program->command[i] + 2);
        }
    }
    if (program->preload && !find_companion(program->preload, found->preload)) {
        return entry_give_up(of, OUTCOME_FAILED, "%s is not installed", program->preload + 2);
    }
    if (program->needs_display) {
        // A virtual display has only the software rasteriser.
        found->display = on_gpu && getenv("DISPLAY") ? getenv("DISPLAY") : virtual_display();
        if (!found->display) {
            return entry_give_up(of, OUTCOME_MISSING, "it needs a display: install the package xvfb");
        }
    }
    return true;
}

bool runner_start(runner *contender, entry *of, const runner_setting *setting)
{
    *contender = (runner){.entry = of};
    command found = {.display = getenv("DISPLAY")};
    found.words[0] = found.paths[0];
    bool foreign = of->contender->program;
    if (foreign ? !find_program(of, setting->on_gpu, &found) : !find_self(found.paths[0])) {
        return entry_give_up(of, OUTCOME_FAILED, "the benchmark cannot find its own program");
    }
    char folder[PATH_MAX];
    char scale[16];
    snprintf(scale, sizeof scale, "%u", of->scale);
    snprintf(contender->log, sizeof contender->log, "%s-%s.log", of->contender->name, scale);
    const variable environment[] = {
        {VARIABLE_CASE, setting->benchmark->name},
        {VARIABLE_FOLDER, getcwd(folder, sizeof folder)},
        {VARIABLE_CONTENDER, foreign ? NULL : of->contender->name},
        {VARIABLE_SCALE, scale},
        {VARIABLE_SCENE, setting->options->scene},
        {VARIABLE_GLES, setting->options->gles ? "1" : NULL},
        {VARIABLE_VIEWS, setting->options->views ? "1" : NULL},
        {"GALLIUM_NOOP", setting->noop_driver ? "1" : NULL},
        // With its thread, the no-op driver writes past a block in glBufferSubData.
        {"GALLIUM_THREAD", setting->noop_driver ? "0" : getenv("GALLIUM_THREAD")},
        // llvmpipe's threads spend CPU time on waiting for each other.
        {"LP_NUM_THREADS", "0"},
        {"SDL_VIDEODRIVER", getenv("SDL_VIDEODRIVER") ? getenv("SDL_VIDEODRIVER") : "offscreen"},
        {"DISPLAY", found.display},
        {"LD_PRELOAD", found.preload[0] ? found.preload : getenv("LD_PRELOAD")},
        // Engines keep their settings and logs out of the user's home.
        {"XDG_DATA_HOME", foreign ? folder : getenv("XDG_DATA_HOME")},
        {"XDG_CONFIG_HOME", foreign ? folder : getenv("XDG_CONFIG_HOME")},
        {0},
    };
    return process_start(&contender->process, found.words, environment, contender->log) ||
           entry_give_up(of, OUTCOME_FAILED, "its process cannot be started");
}

static void keep_note(entry *of, const peer_reply *reply)
{
    note fresh = {.value = reply->value};
    snprintf(fresh.label, sizeof fresh.label, "%.*s", (int)sizeof fresh.label - 1, reply->text);
    int index = 0;
    while (index < of->note_count && strcmp(of->notes[index].label, fresh.label) != 0) {
        index++;
    }
    if (index < MAX_NOTES) {
        of->notes[index] = fresh;
        of->note_count += index == of->note_count;
    }
}

// False when the process fails or ends first.
static bool await_turn(runner *contender)
{
    peer_reply reply;
    while (process_receive(&contender->process, &reply, sizeof reply) == sizeof reply) {
        if (reply.kind == REPLY_TURN) {
            contender->last_turn = reply;
            return true;
        }
        if (reply.kind == REPLY_FAILURE) {
            return entry_give_up(contender->entry, OUTCOME_FAILED, "%s", reply.text);
        }
        if (reply.kind == REPLY_OPENED) {
            contender->opened = true;
        } else {
            keep_note(contender->entry, &reply);
        }
    }
    return false;
}

bool runner_take_turn(runner *contender, const turn_order *order)
{
    // A process that has ended may still have left its reason.
    (void)send(contender->process.channel, order, sizeof *order, MSG_NOSIGNAL);
    if (await_turn(contender)) {
        return true;
    }
    process_end(&contender->process);
    size_t size = 0;
    char *log = read_whole_file(contender->log, &size);
    const char *tail = log ? log + (size > LOG_TAIL ? size - LOG_TAIL : 0) : "";
    bool cannot_start = contender->entry->contender->program && !contender->opened;
    entry_give_up(contender->entry, cannot_start ? OUTCOME_MISSING : OUTCOME_FAILED, "%s%s%s",
                  cannot_start ? "it does not start here" : "it stopped answering", *tail ? ", after saying:\n" : "",
                  tail);
    free(log);
    return false;
}

void runner_finish(runner *contender)
{
    if (contender->process.id) {
        shutdown(contender->process.channel, SHUT_WR);
        await_turn(contender);
        process_end(&contender->process);
    }
}
