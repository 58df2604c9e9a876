/* Threads, locks and a clock, for workers. What is made here lasts as long as its
 * arena, whose handler must not return when memory runs out. */
#ifndef SPVB_PLATFORM_THREAD_H
#define SPVB_PLATFORM_THREAD_H

#include "support/arena.h"

/* SPIRV-Tools recurses, and must have no less room on a thread than on the program's own stack. */
#define SPVB_THREAD_STACK_SIZE ((size_t)16 << 20)

typedef struct spvb_thread spvb_thread;
typedef struct spvb_lock spvb_lock;

/* Returns NULL if the system has no thread to give. */
spvb_thread *spvb_thread_start(spvb_arena *arena, void (*run)(void *argument), void *argument);
void spvb_thread_join(spvb_thread *thread);

spvb_lock *spvb_lock_create(spvb_arena *arena);
void spvb_lock_acquire(spvb_lock *lock);
void spvb_lock_release(spvb_lock *lock);

/* How many this process may run on: at least 1. */
unsigned spvb_processor_count(void);

/* A clock that never goes back, from an arbitrary start. */
double spvb_seconds(void);

#endif
