/* Workers that are child processes. The parent hands each its next job over a socket, and the child
 * answers with notes. A socket that ends before its job does means a crash. */
#include "platform/worker_schedule.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#define NO_JOB SIZE_MAX

typedef struct note {
    /* A string literal has one address on both sides of a fork. */
    const char *culprit;
    /* So many bytes of text follow. */
    size_t text_size;
    int ends_job;
    int result;
} note;

typedef struct child_worker {
    spvb_worker worker;
    int socket;
} child_worker;

/* The parent's view of a child. */
typedef struct child {
    pid_t process;
    size_t job;
} child;

typedef struct family {
    spvb_schedule *schedule;
    child *children;
    /* One for each child. Its descriptor is negative where there is none. */
    struct pollfd *sockets;
    unsigned living;
    int error;
} family;

static bool transmit(int socket, const void *bytes, size_t size)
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

static bool receive(int socket, void *bytes, size_t size)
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

/* The text so far goes with each note, so that little of it is lost in a crash. */
static void tell_parent(child_worker *self, note news)
{
    spvb_text *text = &self->worker.record->outcome.text;

    news.text_size = text->count;
    if (!transmit(self->socket, &news, sizeof news) ||
        !transmit(self->socket, text->items, text->count)) {
        _exit(EXIT_FAILURE); /* The parent was killed, so no more output is wanted. */
    }
    text->count = 0;
}

static void pass_on_blame(spvb_worker *worker, const char *culprit)
{
    if (culprit != worker->record->crash.culprit) {
        worker->record->crash.culprit = culprit;
        tell_parent((child_worker *)worker, (note){.culprit = culprit});
    }
}

static _Noreturn void work(spvb_schedule *schedule, unsigned index, int socket)
{
    child_worker self = {{.index = index, .blame = pass_on_blame}, socket};
    size_t job = 0;

#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM); /* Elsewhere an orphan ends with its job. */
#endif
    spvb_process_deepen_stack();
    while (receive(socket, &job, sizeof job)) {
        spvb_schedule_run(schedule, job, &self.worker);
        fflush(NULL);
        tell_parent(&self, (note){.ends_job = true, .result = self.worker.record->outcome.result});
        spvb_arena_release(&self.worker.record->arena);
    }
    exit(EXIT_SUCCESS);
}

/* If the child has died, the end of its socket says so next. */
static void hand_out_job(family *all, unsigned index)
{
    spvb_schedule *schedule = all->schedule;
    size_t *job = &all->children[index].job;

    if (schedule->taken < schedule->jobs->count) {
        *job = schedule->taken++;
        transmit(all->sockets[index].fd, job, sizeof *job);
    } else {
        *job = NO_JOB;
        shutdown(all->sockets[index].fd, SHUT_WR);
    }
}

static int start_child(family *all, unsigned index)
{
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return errno;
    }
    all->sockets[index].fd = ends[0];
    fflush(NULL); /* Or both processes would write what is buffered. */
    pid_t process = fork();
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
    all->living++;
    hand_out_job(all, index);
    return 0;
}

/* If the system has no more processes to give, those that it gave do all the work. */
static void start_children(family *all)
{
    const spvb_schedule *schedule = all->schedule;
    int error = 0;

    for (unsigned i = 0; i < schedule->width && !error; i++) {
        if (all->sockets[i].fd < 0 && schedule->taken < schedule->jobs->count) {
            error = start_child(all, i);
        }
    }
    if (error && !all->living) {
        all->error = error;
    }
}

/* Returns false at the end of the socket. */
static bool read_note(family *all, unsigned index)
{
    int socket = all->sockets[index].fd;
    size_t job = all->children[index].job;
    note news;

    if (!receive(socket, &news, sizeof news)) {
        return false;
    }
    spvb_job_record *record = &all->schedule->records[job];
    spvb_text *text = &record->outcome.text;
    if (news.text_size && SPVB_RESERVE(&record->arena, text, text->count + news.text_size + 1)) {
        bool is_whole = receive(socket, text->items + text->count, news.text_size);
        text->count += is_whole ? (uint32_t)news.text_size : 0;
        text->items[text->count] = '\0';
        if (!is_whole) {
            return false;
        }
    }
    record->crash.culprit = news.culprit;
    if (news.ends_job) {
        record->outcome.result = news.result;
        hand_out_job(all, index);
        spvb_schedule_end(all->schedule, job);
    }
    return true;
}

static void bury_child(family *all, unsigned index)
{
    const child *dead = &all->children[index];
    spvb_ending ending = {0};
    int error = spvb_process_wait(dead->process, &ending);

    close(all->sockets[index].fd);
    all->sockets[index].fd = -1;
    all->living--;
    if (dead->job != NO_JOB) {
        spvb_job_record *record = &all->schedule->records[dead->job];
        record->crash.ending = ending;
        record->outcome.crash = &record->crash;
        spvb_schedule_end(all->schedule, dead->job);
        start_children(all);
    } else if (error || ending.status) {
        all->error = error ? error : ECANCELED;
    }
}

int spvb_schedule_isolate(spvb_schedule *schedule)
{
    family all = {.schedule = schedule};

    all.children = SPVB_NEW(schedule->arena, child, schedule->width);
    all.sockets = SPVB_NEW(schedule->arena, struct pollfd, schedule->width);
    for (unsigned i = 0; i < schedule->width; i++) {
        all.sockets[i] = (struct pollfd){.fd = -1, .events = POLLIN};
    }
    start_children(&all);
    while (all.living) {
        if (poll(all.sockets, schedule->width, -1) < 0) {
            return errno;
        }
        for (unsigned i = 0; i < schedule->width; i++) {
            if (all.sockets[i].revents && !read_note(&all, i)) {
                bury_child(&all, i);
            }
        }
    }
    return all.error;
}
