/* Collision, for one object and for a whole pool.
 *
 * The whole-pool query is a sweep. For each collision group it sorts the seekers along their widest
 * axis, cuts them into strips of equal numbers, and sorts each strip along the next widest. Every
 * member of the group then visits only the seekers inside its own box on those two axes. Strips
 * follow the objects, so there is no cell size to choose, and a huge box costs only itself. */
#include "animc_scene_pool.h"

static bool is_flat_seeker(const animc_scene *scene, uint32_t id) {
    return animc_scene_model_of(scene, id)->sprite;
}

/* The groups in which an object can be found, and those in which it looks. */
static uint32_t offered_groups(const animc_scene *scene, uint32_t id) {
    bool visible = (scene->cores[id].flag & ANIMC_FLAG_VISIBLE) != 0;
    return visible ? *animc_pool_field(scene, id, ANIMC_FIELD_MYGROUP) : 0u;
}

static uint32_t sought_groups(const animc_scene *scene, uint32_t id) {
    return scene->cores[id].flag != 0 ? *animc_pool_field(scene, id, ANIMC_FIELD_COLGROUP) : 0u;
}

static bool is_within_reach(const animc_scene *scene, uint32_t seeker, uint32_t other,
                            float distance, bool flat) {
    const float *here = animc_pool_group(scene, seeker, ANIMC_POS);
    const float *there = animc_pool_group(scene, other, ANIMC_POS);
    for (int axis = 0; axis < (flat ? 2 : 3); axis++) {
        float reach = f_mul(distance, animc_pool_reach(scene, other)[axis]);
        if (!(f_abs(f_sub(here[axis], there[axis])) < reach)) {
            return false;
        }
    }
    return seeker != other;
}

int animc_scene_hit(const animc_scene *scene, int id, float distance, uint16_t mask) {
    if (!animc_scene_alive(scene, id)) {
        return -1;
    }
    uint32_t groups = mask != 0 ? mask : sought_groups(scene, (uint32_t)id);
    bool flat = is_flat_seeker(scene, (uint32_t)id);
    for (uint32_t other = 0, end = animc_pool_end(scene); other < end; other++) {
        if ((offered_groups(scene, other) & groups) != 0 &&
            is_within_reach(scene, (uint32_t)id, other, distance, flat)) {
            return (int)other;
        }
    }
    return -1;
}

/* ---- Sorting: a heap sort, which needs neither recursion nor more memory ---- */

static void sift_seekers(animc_scene_sweep *entries, uint32_t at, uint32_t count, float key,
                         uint16_t id) {
    for (uint32_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && entries[child + 1].key > entries[child].key;
        if (entries[child].key <= key) {
            break;
        }
        entries[at].key = entries[child].key;
        entries[at].id = entries[child].id;
    }
    entries[at].key = key;
    entries[at].id = id;
}

static void sort_seekers(const animc_scene *scene, animc_scene_sweep *entries, uint32_t count,
                         int axis) {
    for (uint32_t i = 0; i < count; i++) {
        entries[i].key = animc_pool_group(scene, entries[i].id, ANIMC_POS)[axis];
    }
    for (uint32_t i = count / 2; i-- > 0;) {
        sift_seekers(entries, i, count, entries[i].key, entries[i].id);
    }
    for (uint32_t last = count; last-- > 1;) {
        float key = entries[last].key;
        uint16_t id = entries[last].id;
        entries[last].key = entries[0].key;
        entries[last].id = entries[0].id;
        sift_seekers(entries, 0, last, key, id);
    }
}

/* The first of some sorted entries whose key is not below `key`. */
static uint32_t first_seeker_from(const animc_scene_sweep *entries, uint32_t begin, uint32_t end,
                                  float key) {
    while (begin < end) {
        uint32_t middle = begin + (end - begin) / 2;
        if (entries[middle].key < key) {
            begin = middle + 1;
        } else {
            end = middle;
        }
    }
    return begin;
}

/* ---- The sweep ---- */

typedef struct collision_query {
    const animc_scene *scene;
    float distance;
    animc_scene_pair *pairs;
    size_t room;
    size_t found;
    int32_t *hits; /* wanted instead of pairs, if not NULL */

    uint32_t group; /* one bit */
    bool flat;      /* the seekers are sprites */
    animc_scene_sweep *seekers;
    uint32_t count;
    animc_scene_sweep *strips; /* the key is the lowest of the strip, on the first axis */
    uint32_t strip_count;
    uint32_t strip_size;
    int axes[2];
} collision_query;

/* Leaves out seekers at no finite place: they touch nothing, and would not sort. */
static void gather_seekers(collision_query *query) {
    const animc_scene *scene = query->scene;
    query->count = 0;
    for (uint32_t id = 0, end = animc_pool_end(scene); id < end; id++) {
        const float *pos = animc_pool_group(scene, id, ANIMC_POS);
        if ((sought_groups(scene, id) & query->group) != 0 &&
            is_flat_seeker(scene, id) == query->flat && f_is_finite(pos[0]) &&
            f_is_finite(pos[1]) && (query->flat || f_is_finite(pos[2]))) {
            query->seekers[query->count].id = (uint16_t)id;
            query->seekers[query->count].skip = (uint16_t)query->count;
            query->count++;
        }
    }
    query->seekers[query->count].skip = (uint16_t)query->count;
}

static float seeker_spread(const collision_query *query, int axis) {
    float low = animc_pool_group(query->scene, query->seekers[0].id, ANIMC_POS)[axis];
    float high = low;
    for (uint32_t i = 1; i < query->count; i++) {
        float at = animc_pool_group(query->scene, query->seekers[i].id, ANIMC_POS)[axis];
        low = at < low ? at : low;
        high = at > high ? at : high;
    }
    return f_sub(high, low);
}

static void arrange_seekers(collision_query *query) {
    float spreads[3];
    int widest = 0;
    for (int axis = 0; axis < 3; axis++) {
        spreads[axis] = axis == 2 && query->flat ? -1.0f : seeker_spread(query, axis);
        widest = spreads[axis] > spreads[widest] ? axis : widest;
    }
    int one = widest == 0 ? 1 : 0;
    int another = widest == 2 ? 1 : 2;
    query->axes[0] = widest;
    query->axes[1] = spreads[another] > spreads[one] ? another : one;

    for (query->strip_size = 1; query->strip_size * query->strip_size < query->count;) {
        query->strip_size++;
    }
    sort_seekers(query->scene, query->seekers, query->count, query->axes[0]);
    query->strips = query->seekers + query->count + 1;
    query->strip_count = 0;
    for (uint32_t begin = 0; begin < query->count; begin += query->strip_size) {
        uint32_t left = query->count - begin;
        query->strips[query->strip_count++].key = query->seekers[begin].key;
        sort_seekers(query->scene, query->seekers + begin,
                     left < query->strip_size ? left : query->strip_size, query->axes[1]);
    }
}

/* The first seeker from `at` on that has no answer yet. Skipping the others keeps a dense crowd
 * from costing the square of its size. */
static uint32_t unanswered_seeker(animc_scene_sweep *seekers, uint32_t at) {
    while (seekers[at].skip != at) {
        seekers[at].skip = seekers[seekers[at].skip].skip;
        at = seekers[at].skip;
    }
    return at;
}

static void record_hit(collision_query *query, uint32_t at, uint32_t other) {
    uint16_t seeker = query->seekers[at].id;
    if (query->hits != NULL) {
        /* The others come by ascending id, so this is the lowest of its group. */
        if ((uint32_t)query->hits[seeker] > other) {
            query->hits[seeker] = (int32_t)other;
        }
        query->seekers[at].skip = (uint16_t)(at + 1);
        return;
    }
    /* A pair that shares several groups counts in the lowest. */
    if ((sought_groups(query->scene, seeker) & offered_groups(query->scene, other) &
         (query->group - 1)) == 0) {
        if (query->found < query->room) {
            query->pairs[query->found].seeker = seeker;
            query->pairs[query->found].found = (uint16_t)other;
        }
        query->found++;
    }
}

/* Rounding is monotonic, so the rounded box holds every seeker that is_within_reach accepts. */
static void visit_box(collision_query *query, uint32_t other) {
    const animc_scene *scene = query->scene;
    float low[2];
    float high[2];
    for (int i = 0; i < 2; i++) {
        float at = animc_pool_group(scene, other, ANIMC_POS)[query->axes[i]];
        float reach = f_mul(query->distance, animc_pool_reach(scene, other)[query->axes[i]]);
        low[i] = f_sub(at, reach);
        high[i] = f_add(at, reach);
    }
    uint32_t strip = first_seeker_from(query->strips, 1, query->strip_count, low[0]) - 1;
    for (; strip < query->strip_count && query->strips[strip].key <= high[0]; strip++) {
        uint32_t begin = strip * query->strip_size;
        uint32_t end = strip + 1 < query->strip_count ? begin + query->strip_size : query->count;
        for (uint32_t at = unanswered_seeker(query->seekers,
                                             first_seeker_from(query->seekers, begin, end, low[1]));
             at < end && query->seekers[at].key <= high[1];
             at = unanswered_seeker(query->seekers, at + 1)) {
            if (is_within_reach(scene, query->seekers[at].id, other, query->distance,
                                query->flat)) {
                record_hit(query, at, other);
            }
        }
    }
}

static size_t sweep_collision_groups(const animc_scene *scene, float distance,
                                     animc_scene_sweep *work, animc_scene_pair *pairs, size_t room,
                                     int32_t *hits) {
    collision_query query;
    query.scene = scene;
    query.distance = distance;
    query.pairs = pairs;
    query.room = room;
    query.found = 0;
    query.hits = hits;
    query.seekers = work;
    uint32_t end = animc_pool_end(scene);
    uint32_t all_offered = 0;
    uint32_t all_sought = 0; /* by sprites in the upper half */
    for (uint32_t id = 0; id < end; id++) {
        all_offered |= offered_groups(scene, id);
        all_sought |= sought_groups(scene, id) << (is_flat_seeker(scene, id) ? 16 : 0);
    }
    for (unsigned bit = 0; bit < 32; bit++) {
        query.group = UINT32_C(1) << (bit % 16);
        query.flat = bit >= 16;
        if (((all_sought >> bit) & 1u) == 0 || (all_offered & query.group) == 0) {
            continue;
        }
        gather_seekers(&query);
        if (query.count == 0) {
            continue;
        }
        arrange_seekers(&query);
        for (uint32_t other = 0; other < end; other++) {
            if ((offered_groups(scene, other) & query.group) != 0) {
                visit_box(&query, other);
            }
        }
    }
    return query.found;
}

size_t animc_scene_pairs(const animc_scene *scene, float distance, animc_scene_sweep *work,
                         animc_scene_pair *pairs, size_t room) {
    return sweep_collision_groups(scene, distance, work, pairs, room, NULL);
}

void animc_scene_hits(const animc_scene *scene, float distance, animc_scene_sweep *work,
                      int32_t *hits) {
    for (uint32_t id = 0; id < scene->capacity; id++) {
        *(volatile int32_t *)&hits[id] = -1; /* no memset */
    }
    sweep_collision_groups(scene, distance, work, NULL, 0, hits);
}
