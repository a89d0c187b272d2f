// Describes the selected tool, or the whole surface when there is none.

/** @param {Spec} spec */
function link(spec) {
  return h("button", { class: "link", click: () => { select(spec, true); } }, spec.id);
}

/** @param {string} text */
function aside(text) {
  return text && h("span", { class: "faint" }, ` ${text}`);
}

/** @param {Gap} gap */
function describeGap(gap) {
  return [h("code", { class: classes({ bad: gap.waived === undefined }) }, gap.rule),
    aside([gap.subject, gap.waived !== undefined && say("waived", gap.waived)].filter(Boolean).join(" · "))];
}

/** @param {Move} move */
function describeMove(move) {
  return aside([move.error && say("onError", move.error), move.fallback && say("fallback"), worded(move.when)].filter(Boolean).join(" · "));
}

/** @param {Argument} arg */
function describeArgument(arg) {
  return [arg.choices?.join(" | ") ?? arg.type, arg.required && say("required"), arg.default && say("byDefault", arg.default)].filter(Boolean).join(" · ");
}

function overview() {
  const mostGaps = 50;
  const gaps = surface.specs.flatMap((spec) => (spec.gaps ?? []).map((gap) => ({ spec, gap })));
  return [
    h("p", { class: "faint" }, say("pick")),
    ...section(say("entries"), surface.specs.filter((spec) => spec.entry).map((spec) => [link(spec), aside(worded(spec.summary))])),
    ...section(say("hubs"), surface.specs.filter((spec) => spec.hub).map((spec) => [link(spec)])),
    ...section(`${say("gaps")} (${String(surface.gaps.length + gaps.length)})`,
      [...surface.gaps.map(describeGap), ...gaps.slice(0, mostGaps).map(({ spec, gap }) => [link(spec), " ", ...describeGap(gap)])]),
  ];
}

/** @param {Spec} spec */
function describe(spec) {
  const flags = /** @type {const} */ (["entry", "hub", "destructive", "staged", "planned", "routesOnly"]).filter((flag) => spec[flag]);
  const way = wayTo(spec);
  const movesIn = surface.specs.flatMap((from) => (from.moves ?? []).filter((move) => move.to === spec.id).map((move) => [link(from), describeMove(move)]));
  const form = callForm(spec);
  return [
    h("h2", { tabindex: -1 }, spec.id),
    h("p", {}, ...[spec.kind, ...flags].map((flag) => h("span", { class: `tag ${flag}` }, say(flag))),
      spec.scope && h("span", { class: "tag" }, say("needsScope", spec.scope))),
    h("p", {}, worded(spec.summary)),
    h("p", { class: "faint" }, h("code", {}, [spec.tool && spec.tool + (spec.action ? ` action=${spec.action}` : ""), ...(spec.routes ?? [])].filter(Boolean).join(" · "))),
    ...(form ? [form] : section(say("args"), (spec.args ?? []).map((arg) => [h("code", {}, arg.name), aside(describeArgument(arg)), arg.doc && h("div", {}, arg.doc)]))),
    ...lastAnswer(),
    ...section(say("gaps"), (spec.gaps ?? []).map(describeGap)),
    ...section(say("wayIn"), isNavigable(spec) ? [way.length ? way.flatMap((step, i) => [i > 0 && " → ", link(step)]) : [say("noWay")]] : []),
    ...section(say("movesOut"), destinations(spec).map(({ move, to }) => [link(to), describeMove(move)])),
    ...section(say("movesIn"), movesIn),
  ];
}
