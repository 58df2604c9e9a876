/* Scopes and name lookup, in three layers: scopes.c stores what each scope declares, name_lookup.c
 * searches the scopes by the rules of C++, and name_resolution.c resolves whole paths and reports
 * errors. */
#ifndef SPVB_HLSL_CHECK_NAMES_H
#define SPVB_HLSL_CHECK_NAMES_H

#include "frontend-hlsl/check/checker_state.h"

typedef enum hlsl_scope_kind {
    SCOPE_BUILTIN, /* Around the global one. */
    SCOPE_NAMESPACE,
    SCOPE_STRUCT,
    SCOPE_ENUM,
    SCOPE_TEMPLATE, /* Template parameters, or any other names laid over the parent scope. */
    SCOPE_BLOCK,
} hlsl_scope_kind;

/* A base, or a namespace that `using namespace` names. */
typedef struct hlsl_use {
    hlsl_scope *scope;
    /* From which order on it is searched. For a base that depends on a template's parameters that
     * is HLSL_SEES_ALL, since unqualified lookup in C++ skips such a base. */
    uint32_t order;
} hlsl_use;

struct hlsl_scope {
    hlsl_scope_kind kind;
    uint32_t number;
    hlsl_scope *parent;
    hlsl_type *type; /* Of a struct or an enum. */
    /* The head of the list of its symbols, through `previous_in_scope`. */
    hlsl_symbol *latest;
    uint64_t shadowed_filter; /* A Bloom filter of its shadowed names: see scopes.c. */
    SPVB_ARRAY(hlsl_use) used;
    bool is_lazy;               /* Its built-in names are declared on first use. */
    hlsl_scope *lexical_parent; /* Of an out-of-line member: the scope where it is written. */
    bool has_placeholders;      /* It or a scope around it binds a parameter to a dependent type. */
    uint32_t search;            /* The number of the last lookup that visited it. */
};

hlsl_scope *spvb_hlsl_new_scope(hlsl_checker *checker, hlsl_scope_kind kind, hlsl_scope *parent);

static inline uint64_t spvb_hlsl_filter_bit(const hlsl_symbol *symbol)
{
    return UINT64_C(1) << symbol->number % 64;
}

/* False if the scope surely has no symbol for this name, other than perhaps `latest`. */
static inline bool spvb_hlsl_may_have_shadowed(const hlsl_scope *scope, const hlsl_symbol *latest)
{
    return scope->is_lazy || (latest && (scope->shadowed_filter & spvb_hlsl_filter_bit(latest)));
}

/* The slow path of spvb_hlsl_find_here. */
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

/* Whether it may stand where a type or a qualifier is expected. Namespaces count. */
static inline bool spvb_hlsl_names_type(const hlsl_symbol *symbol)
{
    return symbol->kind >= HLSL_SYMBOL_TYPE || symbol->kind == HLSL_SYMBOL_ERROR;
}

/* Whether a lookup in it searches only its own symbols, as in most scopes. */
static inline bool spvb_hlsl_is_plain_scope(const hlsl_scope *scope)
{
    return !scope->used.count && scope->kind != SCOPE_TEMPLATE;
}

/* The fast path of unqualified lookup: returns the name's latest symbol if that is visible and no
 * scope on the way to it can hide it. NULL means that the full lookup is needed. It saves 4% of the
 * instructions for the benchmark's 2,000-line shader. */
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

/* Qualified lookup of a path's last name: in the scope, its bases and the namespaces that it
 * uses. */
const hlsl_symbol *spvb_hlsl_find_within(hlsl_checker *checker, hlsl_scope *scope,
                                         const syntax_path *path);
/* Like spvb_hlsl_find, but skips values. */
const hlsl_symbol *spvb_hlsl_find_type(hlsl_checker *checker, const syntax_path *path);
/* Whether two symbols are one entity, which a `using` or a `typedef` has named twice. */
bool spvb_hlsl_mean_the_same(const hlsl_symbol *a, const hlsl_symbol *b);

/* One list with the overloads of both, in no particular order. */
const hlsl_symbol *spvb_hlsl_merge_overloads(hlsl_checker *checker, const hlsl_symbol *first,
                                             const hlsl_symbol *second, hlsl_span span);

/* Adds a copy of `symbol` to the scope, where it hides any other of its name. */
hlsl_symbol *spvb_hlsl_enter(hlsl_checker *checker, hlsl_scope *scope, hlsl_symbol symbol);

/* The same, but reports a redefinition. */
hlsl_symbol *spvb_hlsl_declare(hlsl_checker *checker, hlsl_scope *scope, hlsl_symbol symbol);
void spvb_hlsl_report_redefinition(hlsl_checker *checker, const hlsl_name *name, hlsl_span span,
                                   hlsl_span earlier);

/* The innermost namespace, which may be the scope itself. NULL for NULL. */
hlsl_scope *spvb_hlsl_namespace_around(hlsl_scope *scope);

/* The scope that a declaration here belongs to: the innermost that is not a SCOPE_TEMPLATE. */
hlsl_scope *spvb_hlsl_declaring_scope(const hlsl_checker *checker);

/* The scope for an out-of-line definition such as `S<T>::f`, which is written in `here` and is a
 * member of `home`. It sees the template parameters of `here`, and then `home`. */
hlsl_scope *spvb_hlsl_scope_of_member(hlsl_checker *checker, hlsl_scope *here, hlsl_scope *home);
/* The scope that a qualifier names. NULL after an error. */
hlsl_scope *spvb_hlsl_resolve_scope(hlsl_checker *checker, const syntax_path *qualifier);

/* What can stand where a path does. */
typedef enum hlsl_wanted {
    WANTS_NAME,
    WANTS_TYPE,
    WANTS_SCOPE,
} hlsl_wanted;

/* Resolves a path, but does not apply the template arguments of its last name. */
const hlsl_symbol *spvb_hlsl_resolve_name(hlsl_checker *checker, const syntax_path *path,
                                          hlsl_wanted wanted);
/* Applies the template arguments of a path's last name to the symbol that the name resolved to. */
const hlsl_symbol *spvb_hlsl_apply_arguments(hlsl_checker *checker, const hlsl_symbol *symbol,
                                             const syntax_path *path);
/* Both of those steps. */
const hlsl_symbol *spvb_hlsl_resolve_as(hlsl_checker *checker, const syntax_path *path,
                                        hlsl_wanted wanted);

#endif
