// Turns the parts of a .sig file into a draft.
//
// The file has no matrices: everything lies in the space of the model at rest, and a joint turns
// about a pivot, which is usually the place of the joint above it. So each joint becomes a node
// whose origin is its pivot and whose axes are the model's. The keys of a .qua file then need only
// a constant added to their translation, and blend exactly as they do in the original player.
#include "formats/readers.h"
#include "formats/sig/file.h"
#include "model/geometry.h"
#include "model/skin.h"

enum { SIDES_BACK = 1, SIDES_FRONT = 2, SIDES_BOTH = 3 };

static Span part_span(const Sig *sig, const SigPart *part) {
    return span_at(sig->bytes.file, part->header, SIG_INT);
}

// ---- Joints ----

static void find_joints(Sig *sig) {
    for (SigPart *part = sig->parts.items; part < sig->parts.items + sig->parts.count; part++) {
        const SigPart *above = part->above != NAME_NONE ? &sig->parts.items[part->above] : NULL;
        part->node = above ? above->node : NAME_NONE;
        if (part->kind != PART_JOINT || part->disabled) {
            continue;
        }
        SigJoint joint = {.part = part, .parent = part->node, .old_number = -1};
        const SigPart *pivot = sig->own_pivots ? part : above;
        if (pivot && pivot->kind == PART_JOINT) {
            memcpy(joint.pivot, pivot->place, sizeof joint.pivot);
        }
        if (joint.parent != NAME_NONE) {
            sig->joints.items[joint.parent].old_number = 0;
        }
        part->node = (uint32_t)sig->joints.count;
        VEC_PUSH(sig->bytes.context->arena, &sig->joints, joint);
    }
    int32_t parents = 0;
    for (size_t i = 0; i < sig->joints.count; i++) {
        if (sig->joints.items[i].old_number == 0) {
            sig->joints.items[i].old_number = parents++;
        }
    }
}

static int by_serial(const void *a, const void *b) {
    return COMPARE(((const SigJoint *)a)->part->serial, ((const SigJoint *)b)->part->serial);
}

// Of joints that have one name, keys go to that with the lowest serial, so it keeps the name.
static const char **name_joints(const Sig *sig) {
    Arena *arena = sig->bytes.context->arena;
    size_t count = sig->joints.count;
    SigJoint *sorted = arena_copy(arena, sig->joints.items, count, sizeof *sorted);
    sort_stable(arena, sorted, count, sizeof *sorted, by_serial);
    const char **names = ARENA_ARRAY(arena, const char *, count);
    Labels labels = {0};
    for (size_t i = 0; i < count; i++) {
        names[sorted[i].part->node] = model_label_add(arena, &labels, str_of(sorted[i].part->name));
    }
    return names;
}

static void add_nodes(Sig *sig) {
    static const SigJoint origin = {.old_number = -1};
    Draft *draft = sig->draft;
    const char **names = name_joints(sig);
    for (uint32_t i = 0; i < sig->joints.count; i++) {
        const SigJoint *joint = &sig->joints.items[i];
        bool is_root = joint->parent == NAME_NONE;
        const SigJoint *parent = is_root ? &origin : &sig->joints.items[joint->parent];
        draft_add_node(draft, str_of(names[i]), is_root ? ANIMC_MODEL_NONE : joint->parent);
        NodeSource *source = &draft->model->node_sources.items[i];
        for (size_t axis = 0; axis < 3; axis++) {
            draft->model->nodes.items[i].local.m[axis][3] =
                joint->pivot[axis] - parent->pivot[axis];
            source->place[axis] = joint->part->place[axis] - joint->pivot[axis];
        }
        if (!floats_finite(source->place, 3)) {
            bytes_error(&sig->bytes, joint->part->header, "not-finite",
                        "joint '%s' is too far from its pivot for a 32-bit number", names[i]);
        }
        source->serial = joint->part->serial;
        source->is_joint = true;
        ClipBone *bone = &draft->model->clips.bones.items[i];
        bone->number = (int32_t)i;
        bone->parent_old_number = parent->old_number;
        bone->span = part_span(sig, joint->part);
    }
    sig->root_node = draft_add_node(draft, str_of(MODEL_ROOT_NAME), ANIMC_MODEL_NONE);
}

// ---- Meshes. A surface gets a point for each corner, and equal ones are merged later. ----

static bool shows_back(const Sig *sig, const SigPart *mesh) {
    return bytes_i32(sig->bytes.file, mesh->header + AT_SIDES) == SIDES_BACK;
}

static bool add_triangles(Sig *sig, Surface *surface, const SigPart *mesh, const SigShape *shape) {
    Arena *arena = sig->bytes.context->arena;
    bool flipped = shows_back(sig, mesh);
    surface->colours = ARENA_ARRAY(arena, animc_vertex_colour, 3 * mesh->mesh.triangle_count);
    for (uint32_t i = 0; i < 3 * mesh->mesh.triangle_count; i++) {
        const SigVertex *vertex = &shape->vertices[shape->corner_vertices[i]];
        SurfacePoint point;
        Point3 normal;
        memcpy(point.position, vertex->vertex.position, sizeof point.position);
        memcpy(point.uv, vertex->vertex.uv, sizeof point.uv);
        for (size_t axis = 0; axis < 3; axis++) {
            normal.at[axis] =
                flipped ? 0 - vertex->vertex.normal[axis] : vertex->vertex.normal[axis];
        }
        VEC_PUSH(arena, &surface->points, point);
        VEC_PUSH(arena, &surface->normals, normal);
        surface->colours[i] = vertex->colour;
        uint32_t drawn = flipped ? i - i % 3 + (3 - i % 3) % 3 : i;
        VEC_PUSH(arena, &surface->corners, (Corner){drawn, drawn});
    }
    for (uint32_t i = 0; i < mesh->mesh.triangle_count; i++) {
        VEC_PUSH(arena, &surface->faces, (Face){3 * i, 3, sig_triangle_material(sig, mesh, i)});
        if (VEC_LAST(&surface->faces).material == NAME_NONE) {
            return false;
        }
    }
    return true;
}

static size_t binding_of(Sig *sig, Surface *surface, Names *nodes, Arena *scratch, uint16_t node) {
    bool added = false;
    uint32_t number = names_add(scratch, nodes, (Str){(const char *)&node, sizeof node}, &added);
    if (added) {
        animc_binding binding = {node, matrix_identity()};
        for (size_t axis = 0; axis < 3 && node != sig->root_node; axis++) {
            binding.offset.m[axis][3] = 0 - sig->joints.items[node].pivot[axis];
        }
        VEC_PUSH(sig->bytes.context->arena, &surface->bindings, binding);
    }
    return number;
}

// A mesh that follows one node alone needs no weights once it lies in that node's space.
static void make_rigid(Surface *surface) {
    const animc_binding *binding = &surface->bindings.items[0];
    for (size_t i = 0; i < surface->points.count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            surface->points.items[i].position[axis] += binding->offset.m[axis][3];
        }
    }
    surface->node = binding->node;
    surface->weights = NULL;
    surface->bindings.items = NULL;
    surface->bindings.count = surface->bindings.capacity = 0;
}

static void add_skin(Sig *sig, Arena *scratch, Surface *surface, const SigShape *shape,
                     const animc_weights *by_vertex) {
    Context *context = sig->bytes.context;
    Names nodes = {0};
    surface->weights = ARENA_ARRAY(context->arena, animc_weights, surface->points.count);
    for (size_t i = 0; i < surface->points.count; i++) {
        const animc_weights *weights = &by_vertex[shape->corner_vertices[i]];
        for (size_t k = 0; k < MOST_WEIGHTS; k++) {
            if (weights->weight[k] > 0) {
                size_t binding = binding_of(sig, surface, &nodes, scratch, weights->binding[k]);
                surface_add_weight(surface, i, binding, weights->weight[k]);
            }
        }
    }
    surface_complete_weights(context, surface);
    if (surface->bindings.count == 1) {
        make_rigid(surface);
    }
}

// `shown` is the part whose header decides whether `mesh` is drawn: itself, or its morph.
static Surface *add_surface(Sig *sig, Arena *scratch, const SigPart *shown, const SigPart *mesh,
                            SigShape *shape) {
    const Source *file = sig->bytes.file;
    if (!sig_read_shape(sig, scratch, mesh, shape)) {
        return NULL;
    }
    Surface *surface =
        draft_add_surface(sig->draft, str_of(mesh->name), sig->root_node, part_span(sig, mesh));
    surface->hidden = shown->disabled || bytes_u8(file, shown->header + AT_FLAGS_C) & C_HIDDEN;
    surface->display_switch = bytes_i32(file, shown->header + AT_SWITCH);
    int32_t sides = bytes_i32(file, mesh->header + AT_SIDES);
    surface->two_sided = sides == SIDES_BOTH;
    if (sides != SIDES_BACK && sides != SIDES_FRONT && sides != SIDES_BOTH) {
        diag_warning(sig->bytes.context, span_at(file, mesh->header + AT_SIDES, SIG_INT),
                     "model-repaired",
                     "mesh '%s' gives its sides as %d, not 1, 2 or 3; its front is drawn",
                     mesh->name, (int)sides);
    }
    const animc_weights *weights = sig_read_weights(sig, scratch, mesh, shape);
    if (!weights || !add_triangles(sig, surface, mesh, shape)) {
        return NULL;
    }
    add_skin(sig, scratch, surface, shape, weights);
    return surface;
}

// ---- Morphs ----

static PointChange change_between(const SigVertex *base, const SigVertex *target, bool flipped) {
    PointChange change = {{0}, {{0}, {0}}};
    for (size_t i = 0; i < 3; i++) {
        float turn = target->vertex.normal[i] - base->vertex.normal[i];
        change.offset.position[i] = target->vertex.position[i] - base->vertex.position[i];
        change.offset.normal[i] = flipped ? 0 - turn : turn;
        change.paint.rgba[i] = (float)(target->colour.rgba[i] - base->colour.rgba[i]);
    }
    for (size_t i = 0; i < 2; i++) {
        change.paint.uv[i] = target->vertex.uv[i] - base->vertex.uv[i];
    }
    return change;
}

static bool fits_base(Sig *sig, size_t at, const SigPart *base, const SigPart *target) {
    bool fits = base->mesh.by_corner == target->mesh.by_corner &&
                base->mesh.stated_vertices == target->mesh.stated_vertices &&
                base->mesh.triangle_count == target->mesh.triangle_count;
    if (!fits) {
        bytes_error(&sig->bytes, at, "morph",
                    "target '%s' differs from its base '%s' in type, vertices or triangles",
                    target->name, base->name);
    }
    return fits;
}

static void add_target(Sig *sig, Surface *surface, SurfaceMorph morph, const SigPart *base,
                       const SigShape *from, const SigPart *target) {
    Arena *scratch = arena_create();
    SigShape to;
    if (sig_read_shape(sig, scratch, target, &to)) {
        // Corners may be merged differently in each mesh, so they are compared corner by corner.
        const uint32_t *vertices =
            base->mesh.by_corner ? to.corner_vertices : from->corner_vertices;
        morph.source.target = (MeshName){target->name, target->serial};
        for (uint32_t i = 0; i < surface->points.count; i++) {
            PointChange change = change_between(&from->vertices[from->corner_vertices[i]],
                                                &to.vertices[vertices[i]], shows_back(sig, base));
            change.offset.vertex = i;
            surface_morph_add(sig->draft, surface, &morph, &change);
        }
        VEC_PUSH(sig->bytes.context->arena, &surface->morphs, morph);
    }
    arena_destroy(scratch);
}

static void add_morph(Sig *sig, Arena *scratch, const SigPart *part) {
    const Source *file = sig->bytes.file;
    if (!part->morph || bytes_i32(file, part->morph) < 0) {
        draft_leave_out(sig->draft, part_span(sig, part), str_of("a morph that names no base"));
        return;
    }
    const SigPart *base = sig_part_at(sig, part->morph, PART_MESH);
    bool has_joint = bytes_i32(file, part->morph + SIG_INT) >= 0;
    const SigPart *joint = has_joint ? sig_part_at(sig, part->morph + SIG_INT, PART_JOINT) : NULL;
    SigShape shape;
    Surface *surface = base ? add_surface(sig, scratch, part, base, &shape) : NULL;
    for (size_t i = 0; surface && i < part->targets.count && !sig->draft->over_limit; i++) {
        size_t at = part->targets.at + i * SIG_INT;
        const SigPart *target = sig_part_at(sig, at, PART_MESH);
        SurfaceMorph morph = {
            .source = {.base = {base->name, base->serial},
                       .joint = joint && !joint->disabled ? joint->node : NAME_NONE}};
        if (target && fits_base(sig, at, base, target) &&
            draft_within_limit(sig->draft, span_at(file, at, SIG_INT), i + 1, MODEL_MAX_ITEMS,
                               "morphs")) {
            add_target(sig, surface, morph, base, &shape, target);
        }
    }
}

void sig_read(Draft *draft, const Source *file) {
    Sig sig = {.bytes = bytes_reader(draft->context, file, "sig"), .draft = draft};
    if (!sig_read_parts(&sig)) {
        return;
    }
    draft->model->format = str_format(draft->context->arena, "SIG version %d", (int)sig.version);
    draft->model->axes = ANIMC_AXES_LEFT_Y_UP;
    draft->model->has_extras = true;
    find_joints(&sig);
    add_nodes(&sig);
    sig_read_materials(&sig);
    // The root comes first and is no mesh, so each of these has a part above it.
    for (size_t i = 1; i < sig.parts.count && !draft->over_limit; i++) {
        const SigPart *part = &sig.parts.items[i];
        Arena *scratch = arena_create();
        SigShape shape;
        if (part->kind == PART_MORPH) {
            add_morph(&sig, scratch, part);
        } else if (part->kind == PART_MESH && sig.parts.items[part->above].kind != PART_MORPH) {
            add_surface(&sig, scratch, part, part, &shape);
        }
        arena_destroy(scratch);
    }
}
