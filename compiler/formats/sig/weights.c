// Ties the vertices of a .sig mesh to joints. Most files store the weights. Older ones leave them
// to the player, which shares each vertex between the two ends of the nearest bone.
#include "formats/sig/file.h"

#include <math.h>

enum { WEIGHT_AT_OLD_SERIAL = 0, WEIGHT_AT_SERIAL = 4, WEIGHT_AT_SHARE = 20 };
// Up to this version a weight has two serials, and lists count only the joints that have children.
#define LAST_OLD_VERSION 4

// ---- Stored weights ----

static bool read_weight(Sig *sig, size_t at, uint16_t *node, float *share) {
    const Source *file = sig->bytes.file;
    bool old = sig->version <= LAST_OLD_VERSION && bytes_i32(file, at + WEIGHT_AT_OLD_SERIAL) > 0;
    size_t serial_at = at + (old ? WEIGHT_AT_OLD_SERIAL : WEIGHT_AT_SERIAL);
    *node = (uint16_t)sig->root_node;
    if (bytes_i32(file, serial_at) != -1) {
        const SigPart *joint = sig_part_at(sig, serial_at, PART_JOINT);
        if (!joint) {
            return false;
        }
        *node = joint->node != NAME_NONE ? (uint16_t)joint->node : *node;
    }
    *share = bytes_finite(&sig->bytes, at + WEIGHT_AT_SHARE, "a weight");
    if (*share < 0) {
        bytes_error(&sig->bytes, at + WEIGHT_AT_SHARE, "value", "a weight cannot be negative");
    }
    return *share >= 0;
}

static bool read_stored(Sig *sig, const SigMesh *mesh, animc_weights *weights) {
    size_t at = mesh->weights;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        size_t count = bytes_u32(sig->bytes.file, at);
        at += WEIGHTS_HEAD_BYTES;
        for (size_t k = 0; k < count; k++, at += WEIGHT_BYTES) {
            if (!read_weight(sig, at, &weights[i].binding[k], &weights[i].weight[k])) {
                return false;
            }
        }
    }
    return true;
}

// ---- The joints that may move a mesh ----

typedef struct Candidate {
    uint32_t joint;
    uint32_t rank; // of the entry of the wanted list that lets it in; without a list, 0
    int32_t order; // breaks a tie within a rank
    const float *place;
} Candidate;

typedef VEC(Candidate) Candidates;

typedef struct Allowed {
    Candidates all;       // in the order in which they win ties
    Candidates parents;   // those that have an allowed child, likewise
    Candidates *children; // by joint: its allowed children, highest serial first
} Allowed;

// By joint: the first entry of a list that names it or a joint above it, or NAME_NONE.
static const uint32_t *rank_joints(const Sig *sig, Arena *arena, SigList list) {
    size_t count = sig->joints.count;
    uint32_t *by_number = ARENA_ARRAY(arena, uint32_t, count);
    uint32_t *ranks = ARENA_ARRAY(arena, uint32_t, count);
    memset(by_number, 0xFF, count * sizeof *by_number);
    for (size_t i = list.count; i-- > 0;) {
        uint32_t number = bytes_u32(sig->bytes.file, list.at + i * SIG_INT);
        if (number < count) {
            by_number[number] = (uint32_t)i;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const SigJoint *joint = &sig->joints.items[i];
        int32_t number = sig->version <= LAST_OLD_VERSION ? joint->old_number : (int32_t)i;
        uint32_t own = number >= 0 ? by_number[number] : NAME_NONE;
        uint32_t inherited = joint->parent != NAME_NONE ? ranks[joint->parent] : NAME_NONE;
        ranks[i] = own < inherited ? own : inherited;
    }
    return ranks;
}

static int by_rank_and_order(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    return a->rank != b->rank ? COMPARE(a->rank, b->rank) : COMPARE(a->order, b->order);
}

static int by_falling_order(const void *a, const void *b) {
    return COMPARE(((const Candidate *)b)->order, ((const Candidate *)a)->order);
}

static Allowed find_allowed(const Sig *sig, Arena *arena, const SigPart *mesh) {
    const uint32_t *wanted = rank_joints(sig, arena, mesh->wanted);
    const uint32_t *ignored = rank_joints(sig, arena, mesh->ignored);
    bool listed = false; // entries that name no joint are dropped, which may leave none
    for (size_t i = 0; i < sig->joints.count; i++) {
        listed = listed || wanted[i] != NAME_NONE;
    }
    Allowed allowed = {.children = ARENA_ARRAY(arena, Candidates, sig->joints.count)};
    for (uint32_t i = 0; i < sig->joints.count; i++) {
        const SigJoint *joint = &sig->joints.items[i];
        if (ignored[i] != NAME_NONE || (listed && wanted[i] == NAME_NONE)) {
            continue;
        }
        Candidate by_serial = {i, 0, joint->part->serial, joint->part->place};
        Candidate by_list = {i, wanted[i], (int32_t)i, joint->part->place};
        VEC_PUSH(arena, &allowed.all, listed ? by_list : by_serial);
        if (joint->parent != NAME_NONE) {
            VEC_PUSH(arena, &allowed.children[joint->parent], by_serial);
        }
    }
    sort_stable(arena, allowed.all.items, allowed.all.count, sizeof(Candidate), by_rank_and_order);
    for (size_t i = 0; i < allowed.all.count; i++) {
        Candidates *children = &allowed.children[allowed.all.items[i].joint];
        sort_stable(arena, children->items, children->count, sizeof(Candidate), by_falling_order);
        if (children->count > 0) {
            VEC_PUSH(arena, &allowed.parents, allowed.all.items[i]);
        }
    }
    return allowed;
}

// ---- Computed weights ----

// The way from one place to another, at length 1 or zero. Returns the distance.
static double direction(const float *from, const float *to, double way[3]) {
    double square = 0;
    for (int i = 0; i < 3; i++) {
        way[i] = (double)to[i] - from[i];
        square += way[i] * way[i];
    }
    double length = sqrt(square);
    for (int i = 0; i < 3 && length > 0; i++) {
        way[i] /= length;
    }
    return length;
}

// The first of the nearest; NAME_NONE if there is none.
static uint32_t nearest(const Candidates *candidates, const float *point) {
    uint32_t best = NAME_NONE;
    double least = INFINITY;
    for (size_t i = 0; i < candidates->count; i++) {
        double square = 0;
        for (int axis = 0; axis < 3; axis++) {
            double step = (double)candidates->items[i].place[axis] - point[axis];
            square += step * step;
        }
        if (square < least) {
            least = square;
            best = candidates->items[i].joint;
        }
    }
    return best;
}

// The child's share is a half at the joint. It grows along the child's bone, and falls behind it.
static float child_share(const float *point, const float *joint, const float *child,
                         const float *parent) {
    const double reach_without_bone = 1000;
    double to_point[3];
    double to_child[3];
    double to_parent[3];
    double distance = direction(joint, point, to_point);
    double length = direction(joint, child, to_child);
    direction(joint, parent, to_parent);
    double reach = length > 0 ? sqrt(distance / length) : reach_without_bone;
    double along = 0;
    double back = 0;
    for (int i = 0; i < 3; i++) {
        along += to_point[i] * to_child[i];
        back += to_point[i] * to_parent[i];
    }
    double share = along <= 0     ? 0.5 + along * reach - reach / 2
                   : along < back ? 0.5 - reach / 2
                                  : 0.5 + along * reach;
    return (float)(share < 0 ? 0 : share > 1 ? 1 : share);
}

static animc_weights all_on(const Sig *sig, uint32_t joint) {
    return (animc_weights){{(uint16_t)(joint != NAME_NONE ? joint : sig->root_node)}, {1}};
}

static animc_weights compute(const Sig *sig, const Allowed *allowed, const float *point) {
    const SigJoint *joints = sig->joints.items;
    uint32_t joint = nearest(&allowed->parents, point);
    uint32_t child = nearest(joint != NAME_NONE ? &allowed->children[joint] : &allowed->all, point);
    joint = child != NAME_NONE ? joints[child].parent : NAME_NONE;
    if (joint == NAME_NONE || joints[joint].parent == NAME_NONE) {
        return all_on(sig, joint == NAME_NONE ? NAME_NONE : child);
    }
    float share = child_share(point, joints[joint].part->place, joints[child].part->place,
                              joints[joints[joint].parent].part->place);
    return (animc_weights){{(uint16_t)child, (uint16_t)joint}, {share, 1 - share}};
}

static void warn_of_steering(const Sig *sig, const SigPart *mesh) {
    if (!draft_first_of_kind(sig->draft, str_of("computed weights"))) {
        return;
    }
    for (size_t i = 0; i < sig->parts.count; i++) {
        const SigPart *part = &sig->parts.items[i];
        if (part->kind == PART_VOLUMES || part->flags_a & A_STEERS_WEIGHTS) {
            diag_warning(sig->bytes.context, span_at(sig->bytes.file, part->header, SIG_INT),
                         "model-approximate",
                         "mesh '%s' stores no weights, and they are computed without regard to "
                         "part '%s'",
                         mesh->name, part->name);
            return;
        }
    }
}

const animc_weights *sig_read_weights(Sig *sig, Arena *arena, const SigPart *part,
                                      const SigShape *shape) {
    size_t count = part->mesh.vertex_count;
    animc_weights *weights = ARENA_ARRAY(arena, animc_weights, count);
    if (part->mesh.weights) {
        return read_stored(sig, &part->mesh, weights) ? weights : NULL;
    }
    // Sorting the joints counts for about as much as this many vertices.
    const size_t setup = 32;
    if (!sig_spend(sig, part, setup * sig->joints.count)) {
        return NULL;
    }
    warn_of_steering(sig, part);
    Allowed allowed = find_allowed(sig, arena, part);
    for (size_t i = 0; i < count; i++) {
        if (!sig_spend(sig, part, allowed.all.count)) {
            return NULL;
        }
        weights[i] = part->flags_a & A_RIGID
                         ? all_on(sig, nearest(&allowed.all, shape->vertices[0].vertex.position))
                         : compute(sig, &allowed, shape->vertices[i].vertex.position);
    }
    return weights;
}
