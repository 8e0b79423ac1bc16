// Orders the bones so that few matrices are needed at a time, and finds the channels that never
// leave their rest.
//
// The runtime keeps the matrices of bones that still have children to come in numbered slots. A
// bone's last child takes over its slot, and each other child takes the next. The last child is the
// one with the most bones below it, so a further slot serves at most half as many bones, and 16
// slots are enough for any skeleton.
#include "clip/rig.h"

#include "clip/space.h"

_Static_assert(CLIP_MAX_BONES < 1L << ANIMC_RIG_SLOTS, "a skeleton could run out of slots");

typedef struct Branch {
    uint32_t joint; // its place in the skeleton's joints
    uint32_t size;  // with all below it
    uint32_t largest_child;
    uint32_t position;  // among the steps
    uint32_t next_free; // where the steps of its next child begin
    uint8_t slot;
    uint8_t traits;
} Branch;

static bool is_all(const float *values, float value) {
    return values[0] == value && values[1] == value && values[2] == value;
}

static void find_traits(const PackedSet *poses, Branch *branches) {
    static const uint8_t traits[CLIP_CHANNEL_COUNT] = {ANIMC_RIG_TURNS, ANIMC_RIG_MOVES,
                                                       ANIMC_RIG_SCALES};
    for (size_t i = 0; i < poses->skeleton.bone_count; i++) {
        const animc_transform *rest = &poses->source->bones.items[i].rest;
        const float *joint = poses->source->bones.items[i].joint;
        branches[i].traits = (uint8_t)((is_all(rest->rotation, 0) ? 0 : ANIMC_RIG_TURNS) |
                                       (is_all(rest->scale, 1) ? 0 : ANIMC_RIG_SCALES) |
                                       (is_all(joint, 0) ? 0 : ANIMC_RIG_PIVOTS));
    }
    for (size_t clip = 0; clip < poses->clip_count; clip++) {
        animc_clip rest = poses->exact->clips[clip];
        for (PackedGroup group; clip_next_group(&rest, &group);) {
            for (size_t i = 0; i < group.bone_count; i++) {
                branches[group.bones[i]].traits |= traits[group.channel];
            }
        }
    }
}

static void measure_branches(const ClipBone *bones, const uint32_t *order, size_t count,
                             Branch *branches) {
    for (size_t i = 0; i < count; i++) {
        branches[order[i]].joint = (uint32_t)i;
        branches[order[i]].largest_child = NAME_NONE;
    }
    for (size_t i = count; i-- > 0;) {
        Branch *branch = &branches[order[i]];
        branch->size++;
        if (bones[order[i]].parent == NAME_NONE) {
            continue;
        }
        Branch *parent = &branches[bones[order[i]].parent];
        parent->size += branch->size;
        if (parent->largest_child == NAME_NONE ||
            branch->size > branches[parent->largest_child].size) {
            parent->largest_child = order[i];
        }
    }
}

const animc_rig_step *clip_rig_steps(Arena *arena, const PackedSet *poses,
                                     const animc_node *nodes) {
    const ClipBone *bones = poses->source->bones.items;
    size_t count = poses->skeleton.bone_count;
    const uint32_t *order = clip_bones_parents_first(arena, bones, count);
    Branch *branches = ARENA_ARRAY(arena, Branch, count);
    find_traits(poses, branches);
    measure_branches(bones, order, count, branches);

    animc_rig_step *steps = ARENA_ARRAY(arena, animc_rig_step, count);
    Branch above_roots = {.largest_child = NAME_NONE};
    for (const uint32_t *bone = order; bone < order + count; bone++) {
        Branch *branch = &branches[*bone];
        bool is_root = bones[*bone].parent == NAME_NONE;
        Branch *parent = is_root ? &above_roots : &branches[bones[*bone].parent];
        if (parent->largest_child == *bone) {
            branch->position = parent->position + parent->size - branch->size;
            branch->slot = parent->slot;
        } else {
            branch->position = parent->next_free;
            branch->slot = is_root ? 0 : (uint8_t)(parent->slot + 1);
            parent->next_free += branch->size;
        }
        branch->next_free = branch->position + 1;
        unsigned traits = nodes != NULL && nodes[*bone].sheared ? ANIMC_RIG_FIXED : branch->traits;
        traits |= is_root ? ANIMC_RIG_ROOT : 0;
        traits |= !is_root && branch->slot != parent->slot ? ANIMC_RIG_BRANCHES : 0;
        steps[branch->position] =
            (animc_rig_step){(uint16_t)branch->joint, branch->slot, (uint8_t)traits};
    }
    return steps;
}
