// Puts the page together, and redraws it when the selection changes.

const page = {
  header: h("header"),
  search: h("input", { type: "search", input: () => { renderList(); } }),
  list: h("div"),
  bar: h("div", { class: "bar" }),
  below: h("div", { class: "bar" }),
  main: h("main"),
  detail: h("aside"),
  /** @type {Set<string>} The groups that are open in the list. */
  unfolded: new Set(),
};

/**
 * @param {Spec | undefined} spec
 * @param {boolean} [toDetail] Whether the keyboard goes to its description.
 */
function select(spec, toDetail = false) {
  if (spec !== view.selected) page.detail.scrollTop = 0;
  Object.assign(view, { selected: spec, machine: undefined });
  if (spec) page.unfolded.add(groupOf(spec));
  if (spec && isCollapsed()) view.group = groupOf(spec);
  render();
  if (toDetail) page.detail.querySelector("h2")?.focus();
}

/** @param {string | undefined} group */
function openGroup(group) {
  Object.assign(view, { group, selected: undefined });
  if (group !== undefined) page.unfolded.add(group);
  render();
  canvas.pane.focus();
}

/**
 * @param {"scope" | "language"} key
 * @param {string[]} options
 * @param {number} chosen
 * @param {(index: number) => void} choose
 */
function menu(key, options, chosen, choose) {
  const field = h("select", { "data-key": key, change: () => { choose(field.selectedIndex); render(); } },
    ...options.map((option, i) => h("option", { selected: i === chosen }, option)));
  return h("label", {}, `${say(key)} `, field);
}

function renderHeader() {
  const choices = [null, [], ...surface.scopes.map((scope) => scope.grants)];
  const chosen = choices.findIndex((grants) => JSON.stringify(grants) === JSON.stringify(view.grants));
  const tab = (/** @type {string} */ label, /** @type {Machine | undefined} */ machine) =>
    h("button", { "data-key": `tab ${machine?.name ?? ""}`, "aria-pressed": String(view.machine === machine), click: () => { view.machine = machine; render(); } }, label);
  const scopeMenu = menu("scope", [say("anyScope"), say("noScope"), ...surface.scopes.map((scope) => scope.id)], chosen, (i) => {
    view.grants = choices[i] ?? null;
    findWays();
  });
  const languageMenu = menu("language", surface.languages, view.language, (i) => { view.language = i; });
  show(page.header,
    h("h1", {}, surface.name, aside(surface.version)), h("p", { class: "faint" }, worded(surface.summary)),
    surface.machines.length > 0 && h("div", { class: "bar" }, tab(say("moves"), undefined), ...surface.machines.map((machine) => tab(machine.name, machine))),
    surface.scopes.length > 0 && scopeMenu, surface.languages.length > 1 && languageMenu);
}

function renderList() {
  const mostFound = 100;
  const item = (/** @type {Spec} */ spec) => h("li", { class: classes({ out: !view.reached.has(spec) }) },
    h("button", { class: "link", "data-key": spec.id, title: worded(spec.summary), "aria-current": String(spec === view.selected), click: () => { select(spec, true); } }, spec.id));
  const words = page.search.value.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length || groups.size === 1) {
    const found = surface.specs.filter((spec) => {
      const text = [spec.id, spec.tool, spec.group, ...spec.summary].join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    });
    show(page.list, h("ul", {}, ...found.slice(0, mostFound).map(item)),
      h("p", { class: "faint", role: "status" }, !found.length && say("noMatch"), found.length > mostFound && say("more", found.length - mostFound)));
    return;
  }
  show(page.list, ...[...groups].map(([group, members]) => {
    const toggle = () => { page.unfolded[details.open ? "add" : "delete"](group); };
    const details = h("details", { open: page.unfolded.has(group), toggle },
      h("summary", { "data-key": `group ${group}` }, groupLabel(group), aside(String(members.length))), h("ul", {}, ...members.map(item)));
    return details;
  }));
}

function renderCanvas() {
  page.main.querySelector(".pairs")?.remove();
  if (view.machine) {
    show(page.bar, h("span", { class: "faint" }, view.machine.name), ...zoomButtons());
    show(page.below);
    page.main.append(pairTable(view.machine));
    drawMachine(view.machine);
    return;
  }
  const status = h("span", { class: "faint" }, say("reaches", view.reached.size, surface.specs.filter(isNavigable).length));
  show(page.bar, view.group !== undefined && h("button", { click: () => { openGroup(undefined); } }, `← ${say("allGroups")}`),
    view.group !== undefined && h("button", { click: () => { openGroup(view.group); } }, groupLabel(view.group)), status, ...zoomButtons());
  show(page.below, .../** @type {const} */ ([["entry", "▶ "], ["hub", "★ "], ["gap", "⚠ "], ["query", ""], ["op", ""], ["destructive", ""], ["out", ""]])
    .map(([kind, mark]) => h("span", { class: `tag ${kind}` }, mark + say(kind))));
  if (drawMoves()) status.append(` · ${say("thinned")}`);
}

function render() {
  document.documentElement.lang = surface.languages[view.language] ?? "en";
  fill(page.search, { placeholder: say("search"), "aria-label": say("search") }, []);
  renderHeader();
  renderList();
  renderCanvas();
  show(page.detail, ...(view.selected ? describe(view.selected) : [...overview(), ...lastAnswer()]));
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select, dialog *");
  if (event.key === "Enter" && event.target === page.search) {
    event.preventDefault();
    page.list.querySelector("button")?.click();
  } else if (event.key === "/" && !isTyping) {
    event.preventDefault();
    page.search.focus();
  } else if (event.key === "Escape" && !isTyping) {
    openGroup(view.selected ? view.group : undefined);
  }
}

/** @param {Document} source A page that holds the surface. */
async function start(source) {
  const data = source.getElementById("surface")?.textContent ?? "";
  if (data === "") {
    signIn("");
    return;
  }
  adopt(/** @type {Surface} */ (parseExactly(data)));
  document.title = surface.name;
  if (!isCollapsed()) for (const group of groups.keys()) page.unfolded.add(group);
  show(page.main, page.bar, canvas.pane, page.below);
  show(document.body, page.header, h("nav", {}, page.search, page.list), page.main, page.detail);
  document.addEventListener("keydown", shortcut);
  await meetServer().catch((/** @type {unknown} */ error) => { sending.failure = say("failed", String(error)); });
  render();
}

/**
 * Asks for a token. A server that needs one sends the page without the surface.
 * @param {string} problem
 */
function signIn(problem) {
  const field = h("input", { type: "password", required: true, autocomplete: "off" });
  const enter = async () => {
    server.token = field.value.trim();
    const reply = await ask(location.href, { Accept: "application/json" });
    if (reply.ok) await start(new DOMParser().parseFromString(await reply.text(), "text/html"));
    else signIn(/** @type {Envelope} */ (parseExactly(await reply.text())).error?.message ?? reply.statusText);
  };
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    enter().catch((/** @type {unknown} */ error) => { signIn(say("failed", String(error))); });
  };
  const dialog = h("dialog", { open: true }, h("form", { submit },
    h("p", {}, say("locked")), h("label", {}, say("token"), field), h("p", { class: "bad", role: "alert" }, problem), h("button", { class: "primary" }, say("signIn"))));
  show(document.body, dialog);
  field.focus();
}

void start(document);
