// Times the sampler beside the baseline on a crowd, each member at a random time of a random clip.
// Prints nanoseconds a bone for the scan, the bisection and the sampler, and their largest
// disagreement.
#define _POSIX_C_SOURCE 200809L

#include "../timer.h"
#include "baseline.h"

#include <math.h>
#include <stdio.h>

enum { CROWD = 10000, ROUNDS = 40, MOST_BONES = 256, VARIANTS = 3 };

typedef void Player(const BenchClip *clip, float time, animc_transform *bones);

typedef struct Member {
    const BenchClip *clip;
    float time;
} Member;

static void sampler(const BenchClip *clip, float time, animc_transform *bones) {
    animc_clip_sample(clip->skeleton, clip->clip, time, bones);
}

static double time_crowd(Player *player, const Member *crowd) {
    animc_transform bones[MOST_BONES];
    double start = bench_cpu_ns();
    for (size_t i = 0; i < CROWD; i++) {
        player(crowd[i].clip, crowd[i].time, bones);
    }
    return bench_cpu_ns() - start;
}

static float transform_distance(const animc_transform *a, const animc_transform *b) {
    float same_sign = 0;
    float other_sign = 0;
    for (size_t i = 0; i < 4; i++) {
        same_sign = fmaxf(same_sign, fabsf(a->rotation[i] - b->rotation[i]));
        other_sign = fmaxf(other_sign, fabsf(a->rotation[i] + b->rotation[i]));
    }
    float distance = fminf(same_sign, other_sign);
    for (size_t i = 0; i < 3; i++) {
        distance = fmaxf(distance, fabsf(a->scale[i] - b->scale[i]));
        distance = fmaxf(distance, fabsf(a->translation[i] - b->translation[i]) /
                                       fmaxf(1, fabsf(b->translation[i])));
    }
    return distance;
}

static float disagreement(Player *baseline, const Member *member) {
    animc_transform ours[MOST_BONES];
    animc_transform theirs[MOST_BONES];
    sampler(member->clip, member->time, ours);
    baseline(member->clip, member->time, theirs);
    float worst = 0;
    for (size_t i = 0; i < member->clip->skeleton->bone_count; i++) {
        worst = fmaxf(worst, transform_distance(&ours[i], &theirs[i]));
    }
    return worst;
}

int main(void) {
    Player *const players[VARIANTS] = {baseline_scan, baseline_bisect, sampler};
    static Member crowd[CROWD];
    uint32_t random = animc_random_seed(1);
    double bones = 0;
    float worst = 0;
    for (Member *member = crowd; member < crowd + CROWD; member++) {
        member->clip = &bench_clips[animc_random(&random) % bench_clip_count];
        member->time = member->clip->clip->duration * (float)(animc_random(&random) % 1000) / 1000;
        bones += member->clip->skeleton->bone_count;
        worst = fmaxf(worst, disagreement(baseline_scan, member));
        worst = fmaxf(worst, disagreement(baseline_bisect, member));
    }
    double best[VARIANTS] = {INFINITY, INFINITY, INFINITY};
    for (size_t turn = 0; turn < (size_t)ROUNDS * VARIANTS; turn++) {
        best[turn % VARIANTS] =
            fmin(best[turn % VARIANTS], time_crowd(players[turn % VARIANTS], crowd));
    }
    printf("%g %g %g %g\n", best[0] / bones, best[1] / bones, best[2] / bones, (double)worst);
    return 0;
}
