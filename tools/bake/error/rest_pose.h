/* Measures a character at rest: its size, from which the default tolerance comes, and how much
 * of the tolerance the rounding of its meshes has already used. */
#ifndef TOOLS_BAKE_ERROR_REST_POSE_H
#define TOOLS_BAKE_ERROR_REST_POSE_H

#include "tools/bake/error/error_meter.h"
#include "tools/bake/write/sections.h"

box rest_pose_bounds(const scene *source);

/* The diagonal of those bounds; or, if the rest pose is scaled to a point, of the largest frame. */
double rest_pose_size(const scene *source, const box *bounds);

/* Stores the bounds, the tolerance and the error at rest in `file`, and warns if that error is past
 * the tolerance. */
bool rest_pose_record(const subject *who, box bounds, double tolerance, sections *file,
                      report *log);

#endif
