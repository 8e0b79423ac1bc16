// Warnings about selectors that compile but probably do not do what was meant.
#ifndef ANIMC_SELECTOR_REVIEW_LINT_H
#define ANIMC_SELECTOR_REVIEW_LINT_H

#include "selector/ir.h"

// Rows for a list of WarningSpec.
#define SELECTOR_LINT_WARNINGS                                                                     \
    {"duplicate-request", "a request is defined again, and the later one wins", false},            \
        {"rule-after-default", "a rule comes after a default, so it is never reached", false},     \
        {"contradictory-condition", "a condition can never hold where it stands", false},          \
        {"hidden-rule", "earlier rules take every case of a rule", false},                         \
        {"repeated-animation", "one animation stands twice in a random_select", true},             \
        {"dead-end", "a matched `if` can end with no choice although a default follows it", true}, \
    {                                                                                              \
        "unused-clip", "nothing uses a row of --clips", false                                      \
    }

void selector_lint(Context *context, const Selector *selector);

#endif
