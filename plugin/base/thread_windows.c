#include "base/thread.h"

#include <process.h>
#include <windows.h>

void mutex_init(mutex *mutex)
{
    InitializeSRWLock((PSRWLOCK)&mutex->native);
}

void mutex_destroy(mutex *mutex)
{
    (void)mutex;
}

void mutex_lock(mutex *mutex)
{
    AcquireSRWLockExclusive((PSRWLOCK)&mutex->native);
}

void mutex_unlock(mutex *mutex)
{
    ReleaseSRWLockExclusive((PSRWLOCK)&mutex->native);
}

void condition_init(condition *condition)
{
    InitializeConditionVariable((PCONDITION_VARIABLE)&condition->native);
}

void condition_destroy(condition *condition)
{
    (void)condition;
}

void condition_wait(condition *condition, mutex *mutex)
{
    SleepConditionVariableSRW((PCONDITION_VARIABLE)&condition->native, (PSRWLOCK)&mutex->native, INFINITE, 0);
}

void condition_wait_for(condition *condition, mutex *mutex, double seconds)
{
    DWORD milliseconds = seconds > 0 ? (DWORD)(seconds * 1000) + 1 : 0;
    SleepConditionVariableSRW((PCONDITION_VARIABLE)&condition->native, (PSRWLOCK)&mutex->native, milliseconds, 0);
}

void condition_wake_all(condition *condition)
{
    WakeAllConditionVariable((PCONDITION_VARIABLE)&condition->native);
}

static unsigned __stdcall enter_thread(void *started)
{
    thread *self = started;
    self->run(self->argument);
    return 0;
}

bool thread_start(thread *thread, void (*run)(void *argument), void *argument)
{
    thread->run = run;
    thread->argument = argument;
    thread->native = (HANDLE)_beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    return thread->native != NULL;
}

void thread_join(thread *thread)
{
    WaitForSingleObject(thread->native, INFINITE);
    CloseHandle(thread->native);
}

uintptr_t thread_identity(void)
{
    return GetCurrentThreadId();
}

int64_t counter_add(counter *counter, int64_t amount)
{
    return InterlockedExchangeAdd64(&counter->value, amount) + amount;
}

int64_t counter_read(const counter *counter)
{
    return InterlockedCompareExchange64((volatile LONG64 *)&counter->value, 0, 0);
}

double clock_seconds(void)
{
    LARGE_INTEGER now;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}
