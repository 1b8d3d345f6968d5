#include "bench/peer.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include <glad/gl.h>

#include "bench/messages.h"

// Only what GL 2 and GLES 2 have is required, since that is some engines' fastest back end.
static struct {
    PFNGLFINISHPROC finish;
    PFNGLFLUSHPROC flush;
    PFNGLFENCESYNCPROC make_fence;
    PFNGLCLIENTWAITSYNCPROC wait_for_fence;
    PFNGLDELETESYNCPROC delete_fence;
    PFNGLGETINTEGERVPROC get_integer;
    PFNGLBINDFRAMEBUFFERPROC bind_framebuffer;
    PFNGLREADPIXELSPROC read_pixels;
    PFNGLBEGINQUERYPROC begin_query;
    PFNGLENDQUERYPROC end_query;
    PFNGLGETQUERYOBJECTUI64VPROC get_query;
    GLuint queries[TURN_MAX_STEPS]; // 0 where the context has no timer queries.
    GLsync fences[PEER_FRAMES_IN_FLIGHT];
} gl;

// A process runs one contender, and an engine's hooks have nowhere to keep a pointer.
static struct {
    uint32_t flags;
    uint32_t step;
    turn_order order;
    peer_reply reply;
    double opened_ms;
    double opened_bytes;
    double turn_started_ms;
    double frame_started_ms;
    double host_started_ms;
    double own_host_ms; // Negative unless peer_set_host_time was called.
    long faults_at_start;
    long pages_a_step;
} peer;

double peer_clock_ms(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

// A software rasteriser's frame is all CPU time, which other load on the machine changes far less than the wall clock.
static double frame_clock_ms(void)
{
    return peer_clock_ms(peer.order.on_gpu ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID);
}

// Pages of the process's own: those of libraries that happen to be paged in would drown a small scene.
static double resident_bytes(void)
{
    unsigned long resident = 0;
    unsigned long shared = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    if (file) {
        if (fscanf(file, "%*u %lu %lu", &resident, &shared) != 2) {
            resident = shared = 0;
        }
        fclose(file);
    }
    return (double)(resident - shared) * (double)sysconf(_SC_PAGESIZE);
}

static void send_reply(const peer_reply *reply)
{
    // If the harness has gone, the next peer_next says so.
    (void)send(CHANNEL_DESCRIPTOR, reply, sizeof *reply, MSG_NOSIGNAL);
}

static void send_text(reply_kind kind, const char *text, double value)
{
    peer_reply reply = {.kind = kind, .value = value};
    snprintf(reply.text, sizeof reply.text, "%s", text);
    send_reply(&reply);
}

void peer_note(const char *label, double value)
{
    send_text(REPLY_NOTE, label, value);
}

void peer_fail(const char *reason)
{
    send_text(REPLY_FAILURE, reason, 0);
}

const char *peer_case(void)
{
    const char *name = getenv(VARIABLE_CASE);
    return name ? name : "";
}

// ISO C has no cast from an object pointer to a function pointer.
static void load(void *(*loader)(const char *name), const char *name, void *function)
{
    void *address = loader(name);
    memcpy(function, &address, sizeof address);
}

static bool open_gl(void *(*loader)(const char *name))
{
    PFNGLGETSTRINGPROC get_string;
    load(loader, "glGetString", &get_string);
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version) {
        peer_fail("no GL context is current");
        return false;
    }
    snprintf(peer.reply.text, sizeof peer.reply.text, "%s\n%s", (const char *)get_string(GL_RENDERER), version);
    load(loader, "glFinish", &gl.finish);
    load(loader, "glGetIntegerv", &gl.get_integer);
    load(loader, "glBindFramebuffer", &gl.bind_framebuffer);
    load(loader, "glReadPixels", &gl.read_pixels);
    if (strncmp(version, "3.2", 3) >= 0 && strncmp(version, "OpenGL ES 2", 11) != 0) {
        load(loader, "glFlush", &gl.flush);
        load(loader, "glFenceSync", &gl.make_fence);
        load(loader, "glClientWaitSync", &gl.wait_for_fence);
        load(loader, "glDeleteSync", &gl.delete_fence);
    }
    // A GLES version starts with a word, and so sorts after the digits.
    if (strncmp(version, "3.3", 3) >= 0 && version[0] <= '9') {
        PFNGLGENQUERIESPROC generate_queries;
        load(loader, "glGenQueries", &generate_queries);
        load(loader, "glBeginQuery", &gl.begin_query);
        load(loader, "glEndQuery", &gl.end_query);
        load(loader, "glGetQueryObjectui64v", &gl.get_query);
        generate_queries(TURN_MAX_STEPS, gl.queries);
    }
    gl.finish();
    return true;
}

bool peer_open(void *(*loader)(const char *name), uint32_t flags)
{
    if (!getenv(VARIABLE_CASE)) {
        fputs("This program is a part of tsuzura-bench, which starts it.\n", stderr);
        return false;
    }
    if (loader && !open_gl(loader)) {
        return false;
    }
    send_text(REPLY_OPENED, "", 0);
    peer.flags = flags;
    peer.opened_bytes = resident_bytes();
    peer.opened_ms = peer_clock_ms(CLOCK_MONOTONIC);
    return true;
}

bool peer_next(uint32_t *step)
{
    if (peer.reply.steps == 0) {
        if (recv(CHANNEL_DESCRIPTOR, &peer.order, sizeof peer.order, 0) != (ssize_t)sizeof peer.order) {
            return false;
        }
        peer.step += peer.order.skipped_steps;
        peer.reply.total = peer.reply.worst = (step_times){0};
        peer.turn_started_ms = frame_clock_ms();
    }
    *step = peer.step;
    return true;
}

static bool uses_timer_query(void)
{
    return peer.order.on_gpu && gl.queries[0];
}

static long page_faults(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_THREAD, &usage) == 0 ? usage.ru_minflt : 0;
}

// A software rasteriser frees its triangles after each frame. If glibc gave those pages back, to fault them in again,
// the contender with more triangles would lose up to a third of its speed to a cost that no GPU has.
static void keep_heap(void)
{
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
}

// The no-op driver never frees a vertex buffer that was drawn from. Whoever streams vertices would pay for new pages in
// every step, which a real driver recycles, so as many as a step has needed are put in the heap beforehand.
static void page_in_heap(void)
{
    keep_heap();
    long page_size = sysconf(_SC_PAGESIZE);
    volatile char *block = peer.pages_a_step > 0 ? malloc((size_t)(peer.pages_a_step * page_size)) : NULL;
    for (long page = 0; block && page < peer.pages_a_step; page++) {
        block[page * page_size] = 0;
    }
    free((void *)block);
    peer.faults_at_start = page_faults();
}

void peer_start(void)
{
    if (peer.order.keeps_heap) {
        keep_heap();
    }
    if (peer.order.fresh_pages) {
        page_in_heap();
    }
    // A GPU works on between two steps, so there the clock runs through the whole turn.
    if (peer.reply.steps == 0 || !peer.order.on_gpu) {
        peer.frame_started_ms = frame_clock_ms();
    }
    if (uses_timer_query()) {
        gl.begin_query(GL_TIME_ELAPSED, gl.queries[peer.reply.steps]);
    }
    peer.own_host_ms = -1;
    peer.host_started_ms = peer_clock_ms(CLOCK_THREAD_CPUTIME_ID);
}

void peer_set_host_time(double milliseconds)
{
    peer.own_host_ms = milliseconds;
}

// As a swap chain does: the CPU may run a few frames ahead, so writing to what an earlier frame still reads costs what
// it would in a game.
static void submit_frame(void)
{
    if (!gl.make_fence) {
        gl.finish();
        return;
    }
    GLsync *slot = &gl.fences[peer.step % PEER_FRAMES_IN_FLIGHT];
    GLsync oldest = *slot;
    *slot = gl.make_fence(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    if (oldest) {
        gl.wait_for_fence(oldest, 0, INT64_MAX);
        gl.delete_fence(oldest);
    }
}

static void add_time(double *total, double *worst, double milliseconds)
{
    *total += milliseconds;
    *worst = fmax(*worst, milliseconds);
}

static bool turn_is_over(void)
{
    bool spent = peer.order.budget_ms > 0 && frame_clock_ms() - peer.turn_started_ms >= peer.order.budget_ms;
    return spent || peer.reply.steps >= peer.order.steps || peer.reply.steps == TURN_MAX_STEPS;
}

// Returns whether the turn is over. Its last step waits for all frames in flight, so that the total holds all the work.
static bool stop_clocks(void)
{
    peer_reply *reply = &peer.reply;
    double host_ms = peer_clock_ms(CLOCK_THREAD_CPUTIME_ID) - peer.host_started_ms;
    add_time(&reply->total.host_ms, &reply->worst.host_ms, peer.own_host_ms < 0 ? host_ms : peer.own_host_ms);
    if (uses_timer_query()) {
        gl.end_query(GL_TIME_ELAPSED);
    }
    if (gl.finish) {
        submit_frame();
    }
    reply->steps++;
    bool over = turn_is_over();
    if (gl.finish && (over || peer.step == 0)) {
        gl.finish();
    }
    double now = frame_clock_ms();
    add_time(&reply->total.frame_ms, &reply->worst.frame_ms, now - peer.frame_started_ms);
    peer.frame_started_ms = now;
    return over;
}

static void read_timer_queries(void)
{
    for (uint32_t i = 0; uses_timer_query() && i < peer.reply.steps; i++) {
        GLuint64 nanoseconds = 0;
        gl.get_query(gl.queries[i], GL_QUERY_RESULT, &nanoseconds);
        add_time(&peer.reply.total.gpu_ms, &peer.reply.worst.gpu_ms, 1e-6 * (double)nanoseconds);
    }
}

static bool write_picture(const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv(VARIABLE_FOLDER), name);
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    GLint drawn = 0;
    GLint read = 0;
    gl.get_integer(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
    gl.get_integer(GL_READ_FRAMEBUFFER_BINDING, &read);
    gl.bind_framebuffer(GL_READ_FRAMEBUFFER, (GLuint)drawn);
    bool written = true;
    for (int y = 0; y < PEER_HEIGHT && written; y++) {
        uint8_t row[PEER_WIDTH * 4] = {0};
        int source = peer.flags & PEER_UPSIDE_DOWN ? y : PEER_HEIGHT - 1 - y;
        gl.read_pixels(0, source, PEER_WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, row);
        written = fwrite(row, sizeof row, 1, file) == 1;
    }
    gl.bind_framebuffer(GL_READ_FRAMEBUFFER, (GLuint)read);
    return fclose(file) == 0 && written;
}

void peer_stop(const peer_counts *counts)
{
    bool over = stop_clocks();
    if (peer.order.fresh_pages) {
        peer.pages_a_step += page_faults() - peer.faults_at_start;
    }
    if (peer.step++ == 0) {
        peer.reply.startup_ms = peer_clock_ms(CLOCK_MONOTONIC) - peer.opened_ms;
    }
    if (!over) {
        return;
    }
    read_timer_queries();
    peer.reply.kind = REPLY_TURN;
    peer.reply.counts = *counts;
    peer.reply.memory_bytes = resident_bytes() - peer.opened_bytes;
    if (peer.order.picture[0] && gl.finish && !write_picture(peer.order.picture)) {
        peer_fail("its picture cannot be written to the temporary folder");
    }
    send_reply(&peer.reply);
    peer.reply.steps = 0;
}
