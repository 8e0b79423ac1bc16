#ifndef ANIMC_TESTS_MOTION_CHECK_H
#define ANIMC_TESTS_MOTION_CHECK_H

#include <stdio.h>

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : (void)printf("line %d: %s\n", __LINE__, #condition))

#endif
