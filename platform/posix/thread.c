/* Threads and locks, with pthreads. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl*): POSIX has no sched_getaffinity. */
#define _GNU_SOURCE
#include "platform/thread.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

struct spvb_thread {
    pthread_t handle;
    void (*run)(void *argument);
    void *argument;
};

struct spvb_lock {
    pthread_mutex_t mutex;
};

static void *enter(void *argument)
{
    const spvb_thread *thread = argument;

    thread->run(thread->argument);
    return NULL;
}

spvb_thread *spvb_thread_start(spvb_arena *arena, void (*run)(void *argument), void *argument)
{
    spvb_thread *thread = SPVB_NEW(arena, spvb_thread, 1);
    pthread_attr_t attributes;

    if (pthread_attr_init(&attributes) != 0) {
        return NULL;
    }
    thread->run = run;
    thread->argument = argument;
    bool has_started = pthread_attr_setstacksize(&attributes, SPVB_THREAD_STACK_SIZE) == 0 &&
                       pthread_create(&thread->handle, &attributes, enter, thread) == 0;
    pthread_attr_destroy(&attributes);
    return has_started ? thread : NULL;
}

void spvb_thread_join(spvb_thread *thread)
{
    pthread_join(thread->handle, NULL);
}

spvb_lock *spvb_lock_create(spvb_arena *arena)
{
    spvb_lock *lock = SPVB_NEW(arena, spvb_lock, 1);

    *lock = (spvb_lock){PTHREAD_MUTEX_INITIALIZER};
    return lock;
}

void spvb_lock_acquire(spvb_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
}

void spvb_lock_release(spvb_lock *lock)
{
    pthread_mutex_unlock(&lock->mutex);
}

unsigned spvb_processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (unsigned)CPU_COUNT(&allowed);
    }
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

double spvb_seconds(void)
{
    struct timespec now = {0};

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
