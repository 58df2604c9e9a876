/* x */
#ifndef SPVB_HLSL_CHECK_NAMES_H
#define SPVB_HLSL_CHECK_NAMES_H

#include "frontend-hlsl/check/state.h"

typedef enum hlsl_scope_kind {
    SCOPE_BUILTIN, /* Around the global one. */
    SCOPE_NAMESPACE,
    SCOPE_STRUCT,
    SCOPE_ENUM,
    SCOPE_TEMPLATE, /* A template's parameters, bound to an instance's arguments. */
    SCOPE_BLOCK,
} hlsl_scope_kind;

/* A base, or a namespace that `using namespace` names. */
typedef struct hlsl_use {
    hlsl_scope *scope;
    /* HLSL_SEES_ALL for a base that depends on a template's parameters, as in C++. */
    uint32_t order;
} hlsl_use;

struct hlsl_scope {
    hlsl_scope_kind kind;
    uint32_t number;
    hlsl_scope *parent;
    hlsl_type *type; /* Of a struct or an enum. */
    hlsl_symbol *latest;
    uint64_t shadowed_filter; /* A sieve: see scopes.c. */
    SPVB_ARRAY(hlsl_use) used;
    bool is_lazy;               /* It gets built-in names as they are asked for. */
    hlsl_scope *lexical_parent; /* For one of spvb_hlsl_scope_of_member: its `here`. */
    bool has_placeholders;      /* It or a scope around it binds a parameter to a dependent type. */
    uint32_t search;            /* The last look-up that came by, so that none comes twice. */
};

hlsl_scope *spvb_hlsl_new_scope(hlsl_checker *checker, hlsl_scope_kind kind, hlsl_scope *parent);

static inline uint64_t spvb_hlsl_filter_bit(const hlsl_symbol *symbol)
{
    return UINT64_C(1) << symbol->number % 64;
}

/* Whether a scope may declare a name under another symbol than the name's latest. */
static inline bool spvb_hlsl_may_have_shadowed(const hlsl_scope *scope, const hlsl_symbol *latest)
{
    return scope->is_lazy || (latest && (scope->shadowed_filter & spvb_hlsl_filter_bit(latest)));
}

hlsl_symbol *spvb_hlsl_find_shadowed(hlsl_checker *checker, hlsl_scope *scope, hlsl_name *name);

/* What a scope itself declares under a name, or NULL. */
static inline hlsl_symbol *spvb_hlsl_find_here(hlsl_checker *checker, hlsl_scope *scope,
                                               hlsl_name *name)
{
    if (name->symbol && name->symbol->home == scope) {
        return name->symbol;
    }
    return spvb_hlsl_may_have_shadowed(scope, name->symbol)
               ? spvb_hlsl_find_shadowed(checker, scope, name)
               : NULL;
}

static inline bool spvb_hlsl_names_type(const hlsl_symbol *symbol)
{
    return symbol->kind >= HLSL_SYMBOL_TYPE || symbol->kind == HLSL_SYMBOL_ERROR;
}

/* Whether its own symbols are all that there is to it, as for most scopes. */
static inline bool spvb_hlsl_is_plain_scope(const hlsl_scope *scope)
{
    return !scope->used.count && scope->kind != SCOPE_TEMPLATE;
}

/* A name's latest symbol, if it is in view and nothing can come between. Otherwise NULL. */
static inline const hlsl_symbol *spvb_hlsl_find_directly(const hlsl_checker *checker,
                                                         const syntax_path *path)
{
    const hlsl_symbol *latest = path->name->symbol;

    for (const hlsl_scope *scope = checker->scope;
         latest && scope && spvb_hlsl_is_plain_scope(scope); scope = scope->parent) {
        if (scope == latest->home) {
            return latest->order <= path->order ? latest : NULL;
        }
        if (spvb_hlsl_may_have_shadowed(scope, latest)) {
            break;
        }
    }
    return NULL;
}

/* What a scope has under a path's last name, with its bases and the namespaces that it uses. */
const hlsl_symbol *spvb_hlsl_find_within(hlsl_checker *checker, hlsl_scope *scope,
                                         const syntax_path *path);
/* spvb_hlsl_find where only a type can stand: no value hides it. */
const hlsl_symbol *spvb_hlsl_find_type(hlsl_checker *checker, const syntax_path *path);
/* A `using` or a `typedef` may give one thing several symbols. */
bool spvb_hlsl_mean_the_same(const hlsl_symbol *a, const hlsl_symbol *b);

/* One list of both, in no particular order. */
const hlsl_symbol *spvb_hlsl_merge_overloads(hlsl_checker *checker, const hlsl_symbol *first,
                                             const hlsl_symbol *second, hlsl_span span);

/* Enters a copy of `symbol`, which hides any other of its name in the scope. */
hlsl_symbol *spvb_hlsl_enter(hlsl_checker *checker, hlsl_scope *scope, hlsl_symbol symbol);

/* The same, and reports a name that the scope has already. */
hlsl_symbol *spvb_hlsl_declare(hlsl_checker *checker, hlsl_scope *scope, hlsl_symbol symbol);
void spvb_hlsl_report_redefinition(hlsl_checker *checker, const hlsl_name *name, hlsl_span span,
                                   hlsl_span earlier);

/* The scope itself if it is a namespace. NULL for NULL. */
hlsl_scope *spvb_hlsl_namespace_around(hlsl_scope *scope);

/* The nearest scope that is not a template's. */
hlsl_scope *spvb_hlsl_declaring_scope(const hlsl_checker *checker);

/* What a member of `home` sees that is defined in `here`: its home, and any template parameters. */
hlsl_scope *spvb_hlsl_scope_of_member(hlsl_checker *checker, hlsl_scope *here, hlsl_scope *home);
/* The scope that a qualifier names. NULL after an error. */
hlsl_scope *spvb_hlsl_resolve_scope(hlsl_checker *checker, const syntax_path *qualifier);

/* What can stand where a path does. */
typedef enum hlsl_wanted {
    WANTS_NAME,
    WANTS_TYPE,
    WANTS_SCOPE,
} hlsl_wanted;

/* What a path names, with its last arguments not applied. */
const hlsl_symbol *spvb_hlsl_resolve_name(hlsl_checker *checker, const syntax_path *path,
                                          hlsl_wanted wanted);
/* Gives what spvb_hlsl_resolve_name found the path's last arguments. */
const hlsl_symbol *spvb_hlsl_apply_arguments(hlsl_checker *checker, const hlsl_symbol *symbol,
                                             const syntax_path *path);
const hlsl_symbol *spvb_hlsl_resolve_as(hlsl_checker *checker, const syntax_path *path,
                                        hlsl_wanted wanted);

#endif
