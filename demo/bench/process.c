#include "bench/process.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/files.h"
#include "bench/messages.h"

enum {
    PATIENCE_MS = 10 * 60 * 1000, // For one turn. A user's scene on a software rasteriser can be very slow.
    ENDING_MS = 2000,
    CANNOT_RUN = 127,
};

static volatile sig_atomic_t interrupted;
static process display_server;
static char display_name[16];

static void note_interruption(int number)
{
    (void)number;
    interrupted = 1;
}

void catch_interruptions(void)
{
    const struct sigaction action = {.sa_handler = note_interruption};
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        sigaction(numbers[i], &action, NULL);
    }
}

bool was_interrupted(void)
{
    return interrupted;
}

static _Noreturn void become(char *const *words, const variable *environment, const char *log, int channel)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    int output = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    dup2(channel, CHANNEL_DESCRIPTOR);
    fcntl(CHANNEL_DESCRIPTOR, F_SETFD, 0);
    for (const variable *entry = environment; entry && entry->name; entry++) {
        if (entry->value) {
            setenv(entry->name, entry->value, 1);
        } else {
            unsetenv(entry->name);
        }
    }
    execv(words[0], words);
    perror(words[0]);
    _exit(CANNOT_RUN);
}

bool process_start(process *child, char *const *words, const variable *environment, const char *log)
{
    int ends[2];
    if (interrupted || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return false;
    }
    pid_t id = fork();
    if (id == 0) {
        become(words, environment, log, ends[1]);
    }
    close(ends[1]);
    if (id < 0) {
        close(ends[0]);
        return false;
    }
    *child = (process){.id = id, .channel = ends[0]};
    return true;
}

size_t process_receive(const process *child, void *message, size_t capacity)
{
    struct pollfd wanted = {.fd = child->channel, .events = POLLIN};
    if (interrupted || poll(&wanted, 1, PATIENCE_MS) <= 0) {
        return 0;
    }
    ssize_t size = recv(child->channel, message, capacity, 0);
    // A process that ends with an order unread resets the socket, and that is reported ahead of its last words.
    if (size < 0) {
        size = recv(child->channel, message, capacity, MSG_DONTWAIT);
    }
    return size > 0 ? (size_t)size : 0;
}

void process_end(process *child)
{
    if (child->id == 0) {
        return;
    }
    // Asked politely, an X server removes its socket.
    kill(child->id, SIGTERM);
    for (int waited = 0; waitpid(child->id, NULL, WNOHANG) == 0; waited++) {
        if (waited == ENDING_MS) {
            kill(child->id, SIGKILL);
        }
        poll(NULL, 0, 1);
    }
    close(child->channel);
    child->id = 0;
}

static bool start_display_server(void)
{
    char path[PATH_MAX];
    char screen[32];
    char descriptor[16];
    snprintf(screen, sizeof screen, "%dx%dx24", PEER_WIDTH, PEER_HEIGHT);
    snprintf(descriptor, sizeof descriptor, "%d", CHANNEL_DESCRIPTOR);
    char *words[] = {path, "-displayfd", descriptor, "-screen", "0", screen, "-nolisten", "tcp", "-noreset", NULL};
    if (!find_on_path("Xvfb", path) || !process_start(&display_server, words, NULL, "display.log")) {
        return false;
    }
    // It writes its number and then a newline once it is ready.
    size_t length = (size_t)snprintf(display_name, sizeof display_name, ":");
    while (display_name[length - 1] != '\n') {
        size_t size = process_receive(&display_server, display_name + length, sizeof display_name - length);
        if (size == 0) {
            process_end(&display_server);
            return false;
        }
        length += size;
    }
    display_name[length - 1] = 0;
    return true;
}

const char *virtual_display(void)
{
    return display_server.id || start_display_server() ? display_name : NULL;
}

void virtual_display_end(void)
{
    process_end(&display_server);
}
