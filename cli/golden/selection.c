#include "cli/golden/selection.h"

#include "cli/golden/inputs.h"
#include "platform/path.h"

#include <stdlib.h>

size_t input_length(const char *name)
{
    const char *mark = strrchr(spvb_path_name(name), '@');

    return mark ? (size_t)(mark - name) : strlen(name);
}

/* `*` stands for any characters, and `?` for any one. */
static bool matches_wildcards(const char *filter, const char *name, const char *end)
{
    const char *after_star = NULL;
    const char *retry = name;

    while (name < end) {
        if (*filter == '*') {
            after_star = ++filter;
            retry = name;
        } else if (*filter == '?' || *filter == *name) {
            filter++;
            name++;
        } else if (after_star) {
            filter = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return !filter[strspn(filter, "*")];
}

static bool picks(const char *filter, const char *name)
{
    return strstr(name, filter) || matches_wildcards(filter, name, name + strlen(name)) ||
           matches_wildcards(filter, name, name + input_length(name));
}

typedef struct shard {
    unsigned long number;
    unsigned long count;
} shard;

static bool read_shard(const char *text, shard *chosen)
{
    char *rest = NULL;

    chosen->number = strtoul(text, &rest, 10);
    chosen->count = *rest == '/' ? strtoul(rest + 1, &rest, 10) : 0;
    return !*rest && chosen->number >= 1 && chosen->number <= chosen->count;
}

/* By its name alone, so that the shards agree even while one of them adds or removes goldens. */
static bool is_in_shard(const char *name, shard chosen)
{
    return caseless_key(name, strlen(name)) % chosen.count + 1 == chosen.number;
}

/* Whether any pattern picks the test. `is_used` notes each that does, and may be NULL. */
static bool any_picks(const spvb_string_array *patterns, const golden_test *test, bool *is_used)
{
    bool is_picked = false;

    for (uint32_t i = 0; i < patterns->count; i++) {
        bool does_pick = picks(patterns->items[i], test->name);

        is_picked |= does_pick;
        if (is_used) {
            is_used[i] |= does_pick && test->verdict != VERDICT_SKIPPED;
        }
    }
    return is_picked;
}

int select_tests(const invocation *call, test_array *tests)
{
    const spvb_flag_values *options = call->options;
    bool *is_used = SPVB_NEW(call->arena, bool, options->filters.count + 1);
    shard chosen = {1, 1};
    uint32_t wanted = 0;
    uint32_t kept = 0;

    if (options->shard && !read_shard(options->shard, &chosen)) {
        return complain(EXIT_USAGE, "--shard takes I/N, from 1/N to N/N, not '%s'", options->shard);
    }
    for (uint32_t i = 0; i < tests->count; i++) {
        const golden_test *test = &tests->items[i];

        if ((!options->filters.count || any_picks(&options->filters, test, is_used)) &&
            !any_picks(&options->exclusions, test, NULL)) {
            wanted++;
            tests->items[kept] = *test;
            kept += is_in_shard(test->name, chosen);
        }
    }
    tests->count = kept;
    for (uint32_t i = 0; i < options->filters.count; i++) {
        if (!is_used[i]) {
            return complain(EXIT_REFUSED, "no test's name matches '%s'", options->filters.items[i]);
        }
    }
    return wanted ? EXIT_SUCCESS : complain(EXIT_REFUSED, "--exclude leaves no test");
}
