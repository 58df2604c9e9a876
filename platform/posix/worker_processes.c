/* Workers that are child processes. Over a socket, the parent sends a child the index of its next
 * job. The child sends a message whenever another tool starts to run, and one when the job ends. A
 * socket that closes in the middle of a job means that the child has crashed. */
#include "platform/cap.h"
#include "platform/worker_schedule.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#define NO_JOB SIZE_MAX

typedef struct message {
    /* A string literal has one address on both sides of a fork. */
    const char *tool;
    /* So many bytes of text follow. */
    size_t text_size;
    int result;
    /* Two shorts leave no padding, so every byte that is sent has a value. */
    short ends_job;
    /* The child exits after this job. */
    short is_last;
} message;

typedef struct child_worker {
    spvb_worker worker;
    int socket;
} child_worker;

/* The parent's view of a child. */
typedef struct child {
    long process;
    size_t job;
} child;

typedef struct pool {
    spvb_schedule *schedule;
    child *children;
    /* One for each child. Its descriptor is negative where there is none. */
    struct pollfd *sockets;
    unsigned running;
    int error;
} pool;

static bool send_all(int socket, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0) {
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

static bool receive_all(int socket, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = read(socket, (char *)bytes + done, size - done);
        if (count <= 0) {
            return false;
        }
        done += (size_t)count;
    }
    return true;
}

/* The text so far goes with each message, so that little of it is lost in a crash. */
static void tell_parent(child_worker *self, message sent)
{
    spvb_text *text = &self->worker.record->outcome.text;

    sent.text_size = text->count;
    if (!send_all(self->socket, &sent, sizeof sent) ||
        !send_all(self->socket, text->items, text->count)) {
        _exit(EXIT_FAILURE); /* The parent was killed, so no more output is wanted. */
    }
    text->count = 0;
}

void spvb_worker_set_tool(spvb_worker *worker, const char *tool)
{
    if (tool != worker->record->crash.tool) {
        worker->record->crash.tool = tool;
        tell_parent((child_worker *)worker, (message){.tool = tool});
    }
}

static _Noreturn void work(spvb_schedule *schedule, unsigned index, int socket)
{
    child_worker self = {{.index = index, .is_process = true}, socket};
    bool is_last = false;
    size_t job = 0;

    spvb_process_deepen_stack();
    while (!is_last && receive_all(socket, &job, sizeof job)) {
        spvb_schedule_run(schedule, job, &self.worker);
        fflush(NULL);
        int result = self.worker.record->outcome.result;
        is_last = spvb_resident_mib() > schedule->jobs->most_kept_mib;
        tell_parent(&self, (message){.ends_job = true, .result = result, .is_last = is_last});
        spvb_arena_release(&self.worker.record->arena);
    }
    exit(EXIT_SUCCESS);
}

/* If the child has died, the end of its socket says so next. */
static void hand_out_job(pool *all, unsigned index)
{
    spvb_schedule *schedule = all->schedule;
    size_t *job = &all->children[index].job;

    if (schedule->taken < schedule->jobs->count) {
        *job = schedule->taken++;
        send_all(all->sockets[index].fd, job, sizeof *job);
    } else {
        *job = NO_JOB;
        shutdown(all->sockets[index].fd, SHUT_WR);
    }
}

static int start_child(pool *all, unsigned index)
{
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return errno;
    }
    all->sockets[index].fd = ends[0];
    fflush(NULL); /* Flush first, or both processes would write what is buffered. */
    long process = spvb_process_fork();
    if (process == 0) {
        for (unsigned i = 0; i < all->schedule->width; i++) {
            if (all->sockets[i].fd >= 0) {
                close(all->sockets[i].fd);
            }
        }
        work(all->schedule, index, ends[1]);
    }
    int error = process < 0 ? errno : 0;
    close(ends[1]);
    if (error) {
        close(ends[0]);
        all->sockets[index].fd = -1;
        return error;
    }
    all->children[index].process = process;
    all->running++;
    hand_out_job(all, index);
    return 0;
}

/* If the system has no more processes to give, those that it gave do all the work. */
static void start_children(pool *all)
{
    const spvb_schedule *schedule = all->schedule;
    int error = 0;

    for (unsigned i = 0; i < schedule->width && !error; i++) {
        if (all->sockets[i].fd < 0 && schedule->taken < schedule->jobs->count) {
            error = start_child(all, i);
        }
    }
    if (error && !all->running) {
        all->error = error;
    }
}

/* Returns false at the end of the socket. */
static bool read_message(pool *all, unsigned index)
{
    int socket = all->sockets[index].fd;
    size_t job = all->children[index].job;
    message sent;

    if (!receive_all(socket, &sent, sizeof sent)) {
        return false;
    }
    spvb_job_record *record = &all->schedule->records[job];
    spvb_text *text = &record->outcome.text;
    if (sent.text_size && SPVB_RESERVE(&record->arena, text, text->count + sent.text_size + 1)) {
        bool is_whole = receive_all(socket, text->items + text->count, sent.text_size);
        text->count += is_whole ? (uint32_t)sent.text_size : 0;
        text->items[text->count] = '\0';
        if (!is_whole) {
            return false;
        }
    }
    record->crash.tool = sent.tool;
    if (sent.ends_job) {
        record->outcome.result = sent.result;
        all->children[index].job = NO_JOB;
        if (!sent.is_last) {
            hand_out_job(all, index);
        }
        spvb_schedule_end(all->schedule, job);
    }
    return true;
}

static void reap_child(pool *all, unsigned index)
{
    const child *dead = &all->children[index];
    spvb_ending ending = {0};
    int error = spvb_process_wait(dead->process, &ending);

    close(all->sockets[index].fd);
    all->sockets[index].fd = -1;
    all->running--;
    if (dead->job != NO_JOB) {
        spvb_job_record *record = &all->schedule->records[dead->job];
        record->crash.ending = ending;
        record->outcome.crash = &record->crash;
        spvb_schedule_end(all->schedule, dead->job);
    } else if (error || ending.status) {
        all->error = error ? error : ECANCELED;
    }
    start_children(all);
}

int spvb_schedule_isolate(spvb_schedule *schedule)
{
    pool all = {.schedule = schedule};

    all.children = SPVB_NEW(schedule->arena, child, schedule->width);
    all.sockets = SPVB_NEW(schedule->arena, struct pollfd, schedule->width);
    for (unsigned i = 0; i < schedule->width; i++) {
        all.sockets[i] = (struct pollfd){.fd = -1, .events = POLLIN};
    }
    start_children(&all);
    while (all.running) {
        if (poll(all.sockets, schedule->width, -1) < 0) {
            return errno;
        }
        for (unsigned i = 0; i < schedule->width; i++) {
            if (all.sockets[i].revents && !read_message(&all, i)) {
                reap_child(&all, i);
            }
        }
    }
    return all.error;
}
