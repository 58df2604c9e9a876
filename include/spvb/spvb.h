/* The whole builder. Each header is the reference for its part. */
#ifndef SPVB_SPVB_H
#define SPVB_SPVB_H

/* A module's life, and its errors. */
#include <spvb/module.h>
#include <spvb/optimize.h>

/* The upper layer, which works out types, layouts and control flow. */
#include <spvb/debug.h>
#include <spvb/flow.h>
#include <spvb/groups.h>
#include <spvb/images.h>
#include <spvb/maths.h>
#include <spvb/places.h>
#include <spvb/stages.h>
#include <spvb/types.h>
#include <spvb/values.h>

/* The lower layer: every instruction. The two mix freely. */
#include <spvb/emit.h>
#include <spvb/ops.h>

/* Reading and changing what is there. */
#include <spvb/edit.h>

#endif
