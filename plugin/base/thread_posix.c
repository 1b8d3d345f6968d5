#include "base/thread.h"

#include <math.h>
#include <signal.h>
#include <time.h>

void mutex_init(mutex *mutex)
{
    pthread_mutex_init(&mutex->native, NULL);
}

void mutex_destroy(mutex *mutex)
{
    pthread_mutex_destroy(&mutex->native);
}

void mutex_lock(mutex *mutex)
{
    pthread_mutex_lock(&mutex->native);
}

void mutex_unlock(mutex *mutex)
{
    pthread_mutex_unlock(&mutex->native);
}

void condition_init(condition *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
#ifndef __APPLE__
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
#endif
    pthread_cond_init(&condition->native, &attributes);
    pthread_condattr_destroy(&attributes);
}

void condition_destroy(condition *condition)
{
    pthread_cond_destroy(&condition->native);
}

void condition_wait(condition *condition, mutex *mutex)
{
    pthread_cond_wait(&condition->native, &mutex->native);
}

void condition_wait_for(condition *condition, mutex *mutex, double seconds)
{
#ifdef __APPLE__
    seconds = fmax(seconds, 0);
    struct timespec span = {(time_t)seconds, (long)((seconds - floor(seconds)) * 1e9)};
    pthread_cond_timedwait_relative_np(&condition->native, &mutex->native, &span);
#else
    double deadline = clock_seconds() + seconds;
    struct timespec until = {(time_t)deadline, (long)((deadline - floor(deadline)) * 1e9)};
    pthread_cond_timedwait(&condition->native, &mutex->native, &until);
#endif
}

void condition_wake_all(condition *condition)
{
    pthread_cond_broadcast(&condition->native);
}

static void *enter_thread(void *started)
{
    thread *self = started;
    self->run(self->argument);
    return NULL;
}

bool thread_start(thread *thread, void (*run)(void *argument), void *argument)
{
    thread->run = run;
    thread->argument = argument;
    // The host's signals must reach the host's threads, so ours starts with all of them blocked.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(&thread->native, NULL, enter_thread, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

void thread_join(thread *thread)
{
    pthread_join(thread->native, NULL);
}

uintptr_t thread_identity(void)
{
    return (uintptr_t)pthread_self();
}

int64_t counter_add(counter *counter, int64_t amount)
{
    return __atomic_add_fetch(&counter->value, amount, __ATOMIC_ACQ_REL);
}

int64_t counter_read(const counter *counter)
{
    return __atomic_load_n(&counter->value, __ATOMIC_ACQUIRE);
}

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
