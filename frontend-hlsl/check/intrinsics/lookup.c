/* The checker's array of intrinsics, made from table.h, and lookup by name. */
#include "frontend-hlsl/check/checker.h"
#include "frontend-hlsl/check/intrinsics.h"

#include <spvb/groups.h>
#include <spvb/maths.h>
#include <spvb/places.h>
#include <string.h>

#define IN(stage) (1 << HLSL_STAGE_##stage)

enum {
    /* For the column `takes`. */
    EVERY_WIDTH = HLSL_TAKES_16_BITS | HLSL_TAKES_32_BITS | HLSL_TAKES_64_BITS,
    /* As in DXC, most intrinsics of floats convert a double to a float. */
    FLOAT_VECTORS = HLSL_FLOATING | HLSL_TAKES_16_BITS | HLSL_TAKES_32_BITS,
    FLOATS = FLOAT_VECTORS | HLSL_TAKES_MATRICES,
    REALS = FLOATS | EVERY_WIDTH,
    NUMBER_VECTORS = HLSL_FLOATING | HLSL_INTEGER | EVERY_WIDTH,
    NUMBERS = NUMBER_VECTORS | HLSL_TAKES_MATRICES,
    INTEGERS = NUMBERS & ~HLSL_FLOATING,
    BITS = INTEGERS | HLSL_TAKES_MIN16_AS_INT,
    ANY = NUMBERS | HLSL_BOOLEAN,
    WORDS = (NUMBERS & ~EVERY_WIDTH) | HLSL_TAKES_32_BITS,
    HALF_WORDS = (NUMBERS & ~EVERY_WIDTH) | HLSL_TAKES_16_BITS | HLSL_TAKES_ONLY_THESE,
    ATOMS = HLSL_INTEGER | HLSL_TAKES_32_BITS | HLSL_TAKES_64_BITS | HLSL_TAKES_ONLY_THESE,

    /* What a barrier orders. */
    DEVICE_MEMORY = SPVB_BUFFER_MEMORY | SPVB_IMAGE_MEMORY,
    ALL_MEMORY = SPVB_WORKGROUP_MEMORY | DEVICE_MEMORY,

    /* The stages that may call an intrinsic of ray tracing. */
    ON_HITS = IN(ANY_HIT) | IN(CLOSEST_HIT),
    ON_OBJECTS = ON_HITS | IN(INTERSECTION),
    ON_RAYS = ON_OBJECTS | IN(MISS),
    TRACERS = IN(RAY_GENERATION) | IN(CLOSEST_HIT) | IN(MISS),
    CALLERS = TRACERS | IN(CALLABLE),
    RAY_STAGES = ON_RAYS | CALLERS,
};

#define QUERY(operation) SpvOpRayQuery##operation##KHR
#define HIT(property) SpvOpRayQueryGetIntersection##property##KHR

const hlsl_intrinsic spvb_hlsl_intrinsics[] = {
#define CHECKER_ONLY(name, signature, takes, kind, ...)                                            \
    {name, signature, takes, HLSL_INTRINSIC_##kind, SCOPE, __LINE__, {__VA_ARGS__}},
#define INTRINSIC(name, signature, takes, kind, function, ...)                                     \
    CHECKER_ONLY(name, signature, takes, kind, __VA_ARGS__)
#include "frontend-hlsl/check/intrinsics/table.h"
    {0},
};

static bool is_named(const hlsl_intrinsic *row, hlsl_intrinsic_scope scope, const char *name)
{
    return row->name && row->scope == scope && strcmp(row->name, name) == 0;
}

/* A lower-bound search: bsearch need not find the first of several rows with one name. */
static const hlsl_intrinsic *find_row(hlsl_intrinsic_scope scope, const char *name)
{
    const hlsl_intrinsic *first = spvb_hlsl_intrinsics;

    for (size_t count = SPVB_COUNT_OF(spvb_hlsl_intrinsics) - 1; count > 0;) {
        size_t half = count / 2;
        const hlsl_intrinsic *middle = &first[half];
        bool is_before =
            middle->scope == scope ? strcmp(middle->name, name) < 0 : middle->scope < scope;
        first += is_before ? half + 1 : 0;
        count = is_before ? count - half - 1 : half;
    }
    return is_named(first, scope, name) ? first : NULL;
}

const hlsl_intrinsic *spvb_hlsl_find_intrinsic(const char *scope, const hlsl_name *name)
{
    return find_row(*scope ? HLSL_VULKAN_INTRINSIC : HLSL_GLOBAL_INTRINSIC, name->text);
}

const hlsl_intrinsic *spvb_hlsl_find_ray_query_method(const hlsl_name *name)
{
    return find_row(HLSL_RAY_QUERY_INTRINSIC, name->text);
}

const hlsl_intrinsic *spvb_hlsl_next_overload(const hlsl_intrinsic *intrinsic)
{
    return is_named(intrinsic + 1, intrinsic->scope, intrinsic->name) ? intrinsic + 1 : NULL;
}

bool spvb_hlsl_is_template_intrinsic(const hlsl_intrinsic *intrinsic)
{
    return strchr(intrinsic->signature, '<') != NULL;
}

void spvb_hlsl_offer_intrinsics(spvb_suggestion *suggestion)
{
    for (const hlsl_intrinsic *row = spvb_hlsl_intrinsics; row->name; row++) {
        if (row->scope == HLSL_GLOBAL_INTRINSIC) {
            spvb_offer(suggestion, row->name);
        }
    }
}
