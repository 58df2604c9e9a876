/* Threads and locks, with Win32 calls. */
#include "platform/thread.h"

#include "platform/windows/win32.h"
#include "platform/worker_schedule.h"

#include <errno.h>
#include <process.h>

struct spvb_thread {
    HANDLE handle;
    void (*run)(void *argument);
    void *argument;
};

struct spvb_lock {
    SRWLOCK lock;
};

static unsigned __stdcall enter(void *argument)
{
    const spvb_thread *thread = argument;

    thread->run(thread->argument);
    return 0;
}

spvb_thread *spvb_thread_start(spvb_arena *arena, void (*run)(void *argument), void *argument)
{
    spvb_thread *thread = SPVB_NEW(arena, spvb_thread, 1);

    thread->run = run;
    thread->argument = argument;
    thread->handle = (HANDLE)_beginthreadex(NULL, (unsigned)SPVB_THREAD_STACK_SIZE, enter, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle ? thread : NULL;
}

void spvb_thread_join(spvb_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

spvb_lock *spvb_lock_create(spvb_arena *arena)
{
    spvb_lock *lock = SPVB_NEW(arena, spvb_lock, 1);

    InitializeSRWLock(&lock->lock);
    return lock;
}

void spvb_lock_acquire(spvb_lock *lock)
{
    AcquireSRWLockExclusive(&lock->lock);
}

void spvb_lock_release(spvb_lock *lock)
{
    ReleaseSRWLockExclusive(&lock->lock);
}

unsigned spvb_processor_count(void)
{
    DWORD count = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);

    return count ? count : 1;
}

/* Windows cannot fork. */
int spvb_schedule_isolate(spvb_schedule *schedule)
{
    (void)schedule;
    return ENOSYS;
}

double spvb_seconds(void)
{
    LARGE_INTEGER ticks;
    LARGE_INTEGER frequency;

    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}
