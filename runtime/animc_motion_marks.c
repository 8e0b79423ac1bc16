/* Looks up cues, boxes and root motion. */
#include "animc_motion_marks.h"

uint32_t animc_marks_cues(const animc_marks *marks, unsigned motion, unsigned frame, int arrival) {
    if (arrival == 0 || marks->cues == NULL ||
        !(marks->cues[motion].frames & ANIMC_CUE_BIT(frame))) {
        return 0;
    }
    const animc_cue_row *row = marks->cues[motion].rows;
    for (size_t left = marks->cues[motion].count; left > 1; left -= left / 2) {
        row += row[left / 2].frame <= frame ? left / 2 : 0;
    }
    return row->frame == frame ? row->cues : 0;
}

static const animc_shape_run *find_shape_run(const animc_shape_track *tracks, unsigned motion,
                                             unsigned frame) {
    if (tracks == NULL || tracks[motion].count == 0) {
        return NULL;
    }
    size_t run = 0;
    for (size_t left = tracks[motion].count; left > 1; left -= left / 2) {
        run += tracks[motion].firsts[run + left / 2] <= frame ? left / 2 : 0;
    }
    return &tracks[motion].runs[run];
}

size_t animc_marks_boxes(const animc_marks *marks, unsigned motion, unsigned frame,
                         const animc_box **boxes) {
    const animc_shape_run *run = find_shape_run(marks->boxes, motion, frame);
    *boxes = run != NULL ? (const animc_box *)run->shapes : NULL;
    return run != NULL ? run->count : 0;
}

size_t animc_marks_spheres(const animc_marks *marks, unsigned motion, unsigned frame,
                           const animc_sphere **spheres) {
    const animc_shape_run *run = find_shape_run(marks->spheres, motion, frame);
    *spheres = run != NULL ? (const animc_sphere *)run->shapes : NULL;
    return run != NULL ? run->count : 0;
}

animc_travel animc_marks_travel(const animc_marks *marks, unsigned motion, unsigned frame,
                                int arrival) {
    const animc_travel *steps = marks->travels != NULL ? marks->travels[motion] : NULL;
    animc_travel travel;
    travel.x = 0;
    travel.z = 0;
    if (steps != NULL && arrival > 0) {
        travel.x = steps[frame].x;
        travel.z = steps[frame].z;
    } else if (steps != NULL && arrival < 0) {
        /* Running backwards undoes the step into the next frame. The list has one past the last. */
        travel.x = -steps[frame + 1].x;
        travel.z = -steps[frame + 1].z;
    }
    return travel;
}
