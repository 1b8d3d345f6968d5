// Threads, locks, atomic counters and a clock, on POSIX and on Windows.
#ifndef BASE_THREAD_H
#define BASE_THREAD_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
// SRWLOCK, CONDITION_VARIABLE and HANDLE are one pointer each, which keeps windows.h out of every file.
typedef void *native_mutex;
typedef void *native_condition;
typedef void *native_thread;
#else
#include <pthread.h>
typedef pthread_mutex_t native_mutex;
typedef pthread_cond_t native_condition;
typedef pthread_t native_thread;
#endif

typedef struct mutex {
    native_mutex native;
} mutex;

void mutex_init(mutex *mutex);
void mutex_destroy(mutex *mutex);
void mutex_lock(mutex *mutex);
void mutex_unlock(mutex *mutex);

typedef struct condition {
    native_condition native;
} condition;

void condition_init(condition *condition);
void condition_destroy(condition *condition);
void condition_wait(condition *condition, mutex *mutex);
void condition_wait_for(condition *condition, mutex *mutex, double seconds);
void condition_wake_all(condition *condition);

// Must stay at its address until it is joined.
typedef struct thread {
    native_thread native;
    void (*run)(void *argument);
    void *argument;
} thread;

bool thread_start(thread *thread, void (*run)(void *argument), void *argument);
void thread_join(thread *thread);
uintptr_t thread_identity(void);

typedef struct counter {
    _Alignas(8) int64_t value;
} counter;

// Adds atomically and returns the sum.
int64_t counter_add(counter *counter, int64_t amount);
int64_t counter_read(const counter *counter);

// A monotonic clock.
double clock_seconds(void);

#endif
