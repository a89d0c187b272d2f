// Sends calls, shows their answers, and keeps the way taken.

/** @typedef {{tool: string, args: Args, spec: Spec | undefined, own: Args, followed: number | undefined}} Call Own are the spec's arguments, without a generic tool's wrapping. */
/** @typedef {Call & {from: Spec | undefined, answer: Envelope}} Step */

/** @type {Step[]} */
const trail = [];
const sending = { busy: false, failure: "" };

/**
 * @param {string} question
 * @param {Args} args
 * @returns {Promise<boolean>}
 */
function agreed(question, args) {
  const dialog = h("dialog", { "aria-label": question }, h("p", {}, question), h("pre", {}, JSON.stringify(args, null, 2)),
    h("div", { class: "bar" },
      h("button", { autofocus: true, click: () => { dialog.close(); } }, say("cancel")),
      h("button", { class: "primary", click: () => { dialog.close("send"); } }, say("send"))));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "send");
    });
  });
}

/** @param {Call} call */
async function send(call) {
  const { spec } = call;
  if (sending.busy) return;
  if (spec && spec.kind !== "query" && !(await agreed(say(spec.destructive ? "destroys" : "writes", spec.id), call.own))) return;
  sending.busy = true;
  try {
    const answer = await callTool(call.tool, call.args);
    trail.push({ ...call, answer, from: call.followed === undefined ? undefined : trail.at(-1)?.spec });
    sending.failure = "";
  } catch (error) {
    sending.failure = say("failed", error instanceof Error ? error.message : String(error));
  } finally {
    sending.busy = false;
  }
  draft = spec && { spec, args: call.own };
  select(spec ?? view.selected);
  const answer = page.detail.querySelector(".answer");
  if (answer instanceof HTMLElement) answer.focus();
}

/**
 * Sends an affordance, or puts it in the form if it needs more.
 * @param {Affordance} offer
 * @param {number} followed
 */
function follow(offer, followed) {
  const { spec, args } = specCall(offer);
  if (!spec || !offer.needs?.length) {
    void send({ tool: offer.tool ?? "", args: offer.args, spec, own: args, followed });
    return;
  }
  draft = { spec, args, followed };
  select(spec);
  const first = page.detail.querySelector(`[name="${CSS.escape(offer.needs[0] ?? "")}"]`) ?? page.detail.querySelector("[name]");
  if (first instanceof HTMLElement) first.focus();
}

/** @returns {Child[]} */
function lastAnswer() {
  if (sending.failure) return [h("p", { class: "answer bad", role: "alert", tabindex: -1 }, sending.failure)];
  const step = trail.at(-1);
  if (!step) return [];
  const { answer } = step;
  const shown = answer.error ?? answer.staged ?? (answer.delta === undefined ? answer.result : { result: answer.result, delta: answer.delta });
  return [
    h("h3", {}, `${say("answer")} · ${step.spec?.id ?? step.tool}`),
    h("p", { class: classes({ answer: true, bad: !answer.ok }), role: "status", tabindex: -1 }, answer.say ?? ""),
    h("pre", { tabindex: 0 }, JSON.stringify(shown, null, 2)),
    ...section(say("next"), (answer.affordances ?? []).map((offer, i) => {
      const { spec, args } = specCall(offer);
      return [h("button", { class: "offer", click: () => { follow(offer, i); } },
        h("span", { class: `tag ${spec?.destructive ? "destructive" : offer.kind}` }, spec?.id ?? offer.tool), offer.when,
        h("div", { class: "faint" }, h("code", {}, JSON.stringify(args).slice(0, 160)), offer.needs && ` ${say("needs", offer.needs.join(", "))}`))];
    })),
    ...section(say("taken"), [[trail.map((taken) => taken.spec?.id ?? taken.tool).join(" → ")]]),
    h("div", { class: "bar" }, h("button", { click: saveTranscript }, say("save")),
      h("button", { click: () => { trail.length = 0; draft = undefined; render(); } }, say("forget"))),
  ];
}

/** @returns {string} The way taken, as a script for `waymark test`. */
function transcript() {
  const quoted = (/** @type {Args} */ args) => (Object.keys(args).length ? ` '${JSON.stringify(args).replaceAll("'", "''")}'` : "");
  const lines = trail.flatMap((step, i) => {
    const offer = step.followed === undefined ? undefined : trail[i - 1]?.answer.affordances?.[step.followed];
    const offered = offer ? specCall(offer).args : {};
    const added = Object.fromEntries(Object.entries(step.own).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(offered[name])));
    const isKept = Object.keys(offered).every((name) => name === "lang" || name === "action" || (name in step.own && !(name in added)));
    const line = offer && isKept ? `follow ${String(step.followed)}${quoted(added)}` : `call ${step.tool}${quoted(step.args)}`;
    return step.answer.error ? [`! ${line}`, `expect error.code == ${step.answer.error.code}`] : [line];
  });
  return ["# Saved from the map. It starts on an empty store; run it once with --update to record its answers.", "start", ...lines, "golden way.golden", ""].join("\n");
}

function saveTranscript() {
  const href = URL.createObjectURL(new Blob([transcript()], { type: "text/plain" }));
  h("a", { href, download: `${surface.name}.txtar` }).click();
  setTimeout(() => { URL.revokeObjectURL(href); }, 60_000);
}
