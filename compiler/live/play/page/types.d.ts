// What the server says: see describe.h and api.h in the folder above. Motions and rules are numbered
// within one side of one generation, and -1 stands for none, or for a window that never closes.

interface Binding { event: string; code: number; pad: boolean; repeats: boolean }
interface Mark { name: string; first: number; last: number }

interface Motion {
  name: string;
  frames: number;
  length: string;
  rules: number[]; // in the order that they are tried
  cues: Mark[];
  boxes: Mark[];
}

interface Rule {
  place: string;
  trigger: string;
  condition: string | null;
  shared: boolean;
  atEnd: boolean;
  live: boolean;
  first: number;
  last: number;
  target: number;
}

interface Graph {
  idle: number;
  events: { word: string; name: string | null }[];
  flags: string[];
  bindings: Binding[];
  motions: Motion[];
  rules: Rule[];
}

interface Predicate { name: string; facts: string[] }

interface Side {
  path: string;
  errors: string | null;
  warnings: string;
  width?: number;
  height?: number;
  rate?: number;
  graph?: Graph;
  predicates?: Predicate[];
}

interface Press {
  tick: number;
  event: string;
  fate: "taken" | "lost" | "waiting";
  motion: number;
  frame: number;
  text: string;
  reasons: string[];
}

interface Moment {
  motion: number;
  frame: number;
  blending: boolean;
  leftItsInput: boolean;
  rule: number; // the last that changed the motion
  left: number; // the motion that it left
  switchedOn: number;
  span: number; // how many ticks back `runs` and `presses` reach
  runs: { tick: number; motion: number }[];
  presses: Press[];
}

interface Field { name: string; kind: "text" | "motion" | "event" | "switch"; value: string; hint: string }
interface Step { depth: number; standing: string; place: string; text: string }
interface RequestAnswer { request: string; result: string; steps: Step[] }
interface Tick { event: string; flags: string[] }

interface Answer {
  generation: number;
  tick: number;
  length: number;
  undos: number;
  problem: string | null;
  moments: (Moment | null)[];
  sides?: Side[];
  input?: string;
  answers?: RequestAnswer[][];
  fields?: Field[];
}
