// How the bake stands: its state, its errors and warnings, and what its rules matched.

import { byId, make, say } from "../dom";
import type { Camera } from "../map/camera";
import type { Problem } from "../protocol";
import { state, watch } from "../state";
import { capitalised, count, duration } from "../words";
import { ruleButtons } from "./rules";

/** In milliseconds. */
const NOTICE_TIME = 5000;

export function showStatus(camera: Camera): void {
  watch(["world", "frame", "isConnected"], () => {
    const [mood, text] = status();
    byId("status").className = mood;
    say(byId("status"), text);
  });

  watch(["world"], () => {
    if (!state.world) return;
    const { name, problems, matches } = state.world;
    document.title = `${name} · waybake`;
    say(byId("name"), name);
    byId("matches").replaceChildren(...matches.map((match) => make("li", "", match)));
    say(byId("match-count"), String(matches.length));

    const errors = problems.filter(({ severity }) => severity === "error").length;
    const tally = [
      errors && count(errors, "error"),
      problems.length - errors && count(problems.length - errors, "warning"),
    ];
    byId("problems").hidden = problems.length === 0;
    if (errors > 0) byId("problems").toggleAttribute("open", true);
    say(byId("problem-count"), tally.filter(Boolean).join(", "));
    byId("problem-list").replaceChildren(...problems.map((problem, index) => card(problem, index + 1, camera)));
  });

  let timer = 0;
  watch(["notice"], () => {
    const notice = byId("notice");
    notice.hidden = !state.notice;
    say(notice, capitalised(state.notice?.message ?? ""));
    clearTimeout(timer);
    timer = window.setTimeout(() => (notice.hidden = true), NOTICE_TIME);
  });
}

function status(): [mood: string, text: string] {
  const { isConnected, frame, world } = state;
  if (!isConnected) return ["error", "The command has stopped"];
  if (!world || frame?.isBaking) return ["busy", "Baking…"];
  if (world.bakeSeconds === null) return ["error", "Bake failed"];
  if (world.problems[0]?.severity === "error") return ["error", "Bake failed: showing the last good one"];
  return ["good", `Baked in ${duration(world.bakeSeconds)}`];
}

function card({ severity, file, place, message, help, rules, position }: Problem, number: number, camera: Camera) {
  const text = make("div", "", make("p", "", capitalised(message)));
  if (help) text.append(make("p", "help", capitalised(help)));
  if (rules.length > 0) text.append(make("p", "cures", ...ruleButtons(rules)));
  const where = make("p", "where", [file, place].filter(Boolean).join(": "));
  if (position) {
    const visit = make("button", "quiet", `Show at ${position.map(Math.round).join(", ")}`);
    visit.onclick = () => camera.visit(position);
    where.append(" ", visit);
  }
  text.append(where);
  return make("li", severity, make("b", "", String(number)), text);
}
