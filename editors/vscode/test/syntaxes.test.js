// Runs the grammars through the tokenizer that VS Code uses.
"use strict";

const assert = require("node:assert");
const fs = require("node:fs");
const path = require("node:path");
const test = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const wasm = fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async (scope) => {
    const name = `${scope.replace("source.", "")}.json`;
    return JSON.parse(fs.readFileSync(path.join(__dirname, "..", "syntaxes", name), "utf8"));
  },
});

// Each coloured piece of the line as "text:first word of its scope".
async function colours(language, line) {
  const grammar = await registry.loadGrammar(`source.${language}`);
  return grammar
    .tokenizeLine(line, textmate.INITIAL)
    .tokens.filter((token) => token.scopes.length > 1)
    .map((token) => `${line.slice(token.startIndex, token.endIndex)}:${token.scopes.at(-1).split(".")[0]}`)
    .join(" ");
}

const LINES = [
  ["animc", "motion jab { # one", "motion:storage jab:entity # one:comment"],
  ["animc", "  on end in 2..3 -> 歩く cut", "on:keyword end:constant in:keyword 2:constant ..:keyword 3:constant ->:keyword 歩く:entity cut:keyword"],
  ["animc", 'sprites "a#b.aseprite"', 'sprites:keyword "a#b.aseprite":string'],
  ["animc", "tolerance 0.5", "tolerance:keyword 0.5:constant"],
  ["animc", "event onward2", "event:storage"],
  ["moa", '#BRANCH "walk" {', '#BRANCH:keyword "walk":entity'],
  ["moa", '"run",4,-1', '"run":string 4:constant -1:constant'],
  ["gem", "{stand ; rest", "stand:entity ; rest:comment"],
  ["gem", ' {if not linked {anm %0 -1}}', "if:keyword not:keyword anm:support %0:variable -1:constant"],
  ["gem", '("m" n(2))', '"m":entity 2:constant'],
  ["gem", "{## a {b}} {c 1}", "{##:comment  a :comment {:comment b:comment }:comment }:comment c:support 1:constant"],
];

for (const [language, line, expected] of LINES) {
  test(`${language}: ${line}`, async () => assert.strictEqual(await colours(language, line), expected));
}
