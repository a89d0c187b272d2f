// The form that calls a tool.

/** @type {{spec: Spec, args: Args, followed?: number} | undefined} What the form starts with; followed is the place of the affordance that it completes. */
let draft;

/** @param {Argument} arg */
function isText(arg) {
  return arg.type === "string" || arg.type === "time";
}

/**
 * @param {Argument} arg
 * @param {unknown} value
 */
function control(arg, value) {
  const attributes = { name: arg.name, required: arg.required && !isText(arg), "data-key": `argument ${arg.name}` };
  const json = value === undefined ? "" : JSON.stringify(value);
  const choices = arg.choices ?? (arg.type === "bool" ? ["true", "false"] : undefined);
  if (choices) {
    return h("select", attributes, ...["", ...choices].map((choice) => h("option", { value: choice, selected: choice === json }, choice.replace(/^"(.+)"$/, "$1"))));
  }
  if (isText(arg) && typeof value === "string" && value.includes("\n")) return h("textarea", attributes, value);
  if (isText(arg)) return h("input", { ...attributes, value: typeof value === "string" ? value : "" });
  if (arg.type === "int" || arg.type === "float") return h("input", { ...attributes, value: json, inputmode: "decimal" });
  return h("textarea", { ...attributes, placeholder: "JSON", rows: 2 }, json);
}

/**
 * @param {[Argument, HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement][]} controls
 * @returns {Args | undefined} Nothing if one does not hold JSON, which it then reports.
 */
function readControls(controls) {
  /** @type {[string, unknown][]} */
  const args = [];
  for (const [arg, field] of controls) {
    if (field.value === "") continue;
    try {
      args.push([arg.name, isText(arg) && !arg.choices ? field.value : parseExactly(field.value)]);
    } catch {
      field.setCustomValidity(say("notJSON"));
      field.reportValidity();
      field.addEventListener("input", () => { field.setCustomValidity(""); }, { once: true });
      return undefined;
    }
  }
  return Object.fromEntries(args);
}

/** @param {Spec} spec */
function mayCall(spec) {
  const tool = toolCall(spec, {}).tool;
  if (!server.agent?.tools.some((listed) => listed.name === tool)) return false;
  return !spec.tool || server.agent.routes.some((route) => route.spec === spec.id); // a shared tool is listed for any of its specs
}

/** @param {Spec} spec */
function callForm(spec) {
  if (!server.agent || !isNavigable(spec)) return null;
  if (!mayCall(spec)) return h("p", { class: "bad" }, say("notYours"));
  const start = draft?.spec === spec ? draft : { spec, args: {} };
  /** @type {Parameters<typeof readControls>[0]} */
  const controls = (spec.args ?? []).map((arg) => [arg, control(arg, Object.hasOwn(start.args, arg.name) ? start.args[arg.name] : undefined)]);
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const args = readControls(controls);
    if (args) void send({ ...toolCall(spec, args), spec, own: args, followed: start.followed });
  };
  return h("form", { submit },
    ...controls.map(([arg, field]) => h("label", { title: arg.doc }, h("code", {}, arg.name), aside(describeArgument(arg)), field)),
    h("button", { class: "primary", "data-key": "call" }, say("call")));
}
