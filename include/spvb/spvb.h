/* The whole builder: a module, both layers of emitters, and editing. */
#ifndef SPVB_SPVB_H
#define SPVB_SPVB_H

#include <spvb/edit.h>
#include <spvb/emit.h>
#include <spvb/module.h>
#include <spvb/ops.h>

#endif
