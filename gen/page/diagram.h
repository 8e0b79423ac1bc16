// A diagram as DOT and as Mermaid. Nodes are numbered, so that no name is ever syntax.
#ifndef ANIMC_GEN_PAGE_DIAGRAM_H
#define ANIMC_GEN_PAGE_DIAGRAM_H

#include "base/str.h"
#include "review/diagram.h"

void diagram_dot(const Diagram *diagram, Buf *out);
void diagram_mermaid(const Diagram *diagram, Buf *out);

#endif
