// Settling a warning with a rule: trying it, and copying it for the config. The viewer writes no file.

import { act } from "../command";
import { byId, copyOnClick, make, say } from "../dom";
import { state, watch } from "../state";

const VERBS: Partial<Record<string, string>> = {
  solid: "Mark as solid",
  not_solid: "Mark as not solid",
  open: "Mark as open",
  walkable: "Mark as the walkable area",
  ignore: "Ignore it",
  quiet: "Leave it as it is",
};

function parts(rule: string): { kind: string; conditions: string } {
  const [head = "", ...conditions] = rule.split("\n");
  return { kind: head.replace(/[[\]]/g, ""), conditions: conditions.join(", ") };
}

/** Where the rules select different things, each button says what. */
export function ruleButtons(rules: string[]): HTMLElement[] {
  const isOfOneThing = rules.length > 1 && new Set(rules.map((rule) => parts(rule).conditions)).size === 1;
  return rules.map((rule) => {
    const { kind, conditions } = parts(rule);
    const verb = VERBS[kind] ?? `Try [[${kind}]]`;
    const button = make("button", "", isOfOneThing ? verb : `${verb}: ${conditions}`);
    return Object.assign(button, { title: rule, onclick: () => void act({ addRule: rule }) });
  });
}

export function showTriedRules(): void {
  copyOnClick(byId("rules-copy"), byId("rules-text"));
  byId("rules-undo").onclick = () => state.world?.triedRules.slice(-1).forEach((dropRule) => void act({ dropRule }));
  watch(["world"], () => {
    const rules = state.world?.triedRules ?? [];
    byId("rules").hidden = rules.length === 0;
    say(byId("rules-text"), rules.map((rule) => `${rule}\n`).join("\n"));
  });
}
