// The bar above the lab: the way back to the book, where the work is kept, and what to do now.

import { save, stateOf } from "./running.js";

const { all, language } = window.wordlab;
const bar = document.getElementById("wordlab-bar");
const [link, status, download] = bar.firstElementChild.children;
const fresh = (name) => fetch(new URL(`../${name}`, import.meta.url), { cache: "no-cache" }).then((reply) => reply.json());
const asked = Object.fromEntries(new URLSearchParams(location.search)); // a figure's link names its cell
const dismissed = new Set();
let revisions = {};

const languageOf = (panel) => [panel?.context?.path.split("/")[0], language].find((code) => Object.hasOwn(all, code));
export const textsOf = (panel) => all[languageOf(panel)];
const cellsOf = (panel) => [...panel.model.cells];

export class Bar {
  /** What Python is doing, as a function of the texts, while there is a wait to explain. */
  activity = null;

  constructor(app) {
    this.app = app;
    fresh("course.json").then((course) => ((revisions = course.revisions), this.draw()), console.warn);
    download.onclick = () => app.commands.execute("docmanager:download");
    new ResizeObserver(() => {
      document.body.style.setProperty("--wordlab-bar", `${bar.offsetHeight}px`);
      app.shell.update();
    }).observe(bar);
  }

  saveAll() {
    const open = [...this.app.shell.widgets("main")].filter((widget) => widget.context);
    return Promise.allSettled(open.map(({ context }) => save(context)));
  }

  draw() {
    const current = this.app.shell.currentWidget;
    const panel = current?.model?.cells && current.context.isReady ? current : null;
    const [texts, path] = [textsOf(current), panel?.context.path];
    const inBook = path in revisions && !path.endsWith("/play.ipynb");
    link.href = `../../${inBook ? path.replace(/ipynb$/, "html") : `${languageOf(current)}/index.html`}`;
    link.textContent = `← ${texts.book}`;
    status.textContent = this.activity?.(texts) ?? texts.kept;
    Object.assign(download, { hidden: !panel, textContent: texts.download });

    const notices = panel ? [this.update(panel), this.whatToRun(panel)].filter(Boolean) : [];
    const shown = notices.filter(({ kind }) => !dismissed.has(`${path} ${kind}`));
    const key = JSON.stringify([path, shown]);
    if (key === this.drawn) return;
    this.drawn = key;
    bar.querySelectorAll(".notice").forEach((row) => row.remove());
    bar.append(...shown.map((notice) => this.row(notice, texts, path)));
  }

  /** A new Python has new things to run. */
  restarted(path) {
    for (const kind of ["forgotten", "forced"]) dismissed.delete(`${path} ${kind}`);
  }

  row({ kind, label, action }, texts, path) {
    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const dismiss = () => (dismissed.add(`${path} ${kind}`), this.draw());
    const row = make("div", { className: `notice ${kind}`, role: "status" });
    row.append(
      make("span", { textContent: texts[kind] }),
      make("button", { textContent: texts[label], onclick: action }),
      make("button", { textContent: "×", ariaLabel: texts.close, onclick: dismiss }),
    );
    return row;
  }

  /** A saved copy would otherwise hide the teacher's newer version for ever. */
  update(panel) {
    const newest = revisions[panel.context.path];
    if (!newest || newest === panel.model.getMetadata("wordlab")?.revision) return null;
    return { kind: "updated", label: "open_new", action: () => this.openNewest(panel.context.path, newest) };
  }

  /** It opens under a name of its own, so that no work is overwritten. */
  async openNewest(path, revision) {
    const name = path.replace(/\.ipynb$/, `-${revision.slice(0, 6)}.ipynb`);
    const files = this.app.serviceManager.contents;
    try {
      if (!(await files.get(name, { content: false }).catch(() => null))) {
        await files.save(name, { type: "notebook", format: "json", content: await fresh(`files/${path}`) });
      }
    } catch {
      return window.wordlab.trouble(all[language].lab_failed);
    }
    await this.app.commands.execute("docmanager:open", { path: name });
  }

  whatToRun(panel) {
    const kernel = panel.sessionContext.session?.kernel;
    if (!kernel) return null;
    const state = stateOf(kernel);
    const has = (id) => cellsOf(panel).some((cell) => cell.id === id);
    const stale = (cell) => cell.executionCount && !state.ran.has(cell.id);
    const run = (command, id) => () => {
      if (id) this.select(panel, id);
      this.app.commands.execute(`notebook:${command}`);
    };
    if (has(state.forced?.cell)) {
      const above = cellsOf(panel).slice(0, cellsOf(panel).findIndex(({ id }) => id === state.forced.cell));
      const action = run("run-all-above", state.forced.cell);
      return state.ran.size && !above.some(stale) ? null : { kind: "forced", label: "run_above", action };
    }
    if (panel.context.path === asked.path && has(asked.cell) && !state.ran.has(asked.cell)) {
      return { kind: "figure", label: "run_to", action: () => this.runTo(panel, asked.cell) };
    }
    return cellsOf(panel).some(stale) ? { kind: "forgotten", label: "run_all", action: run("run-all-cells") } : null;
  }

  async runTo(panel, id) {
    this.select(panel, id);
    await Promise.all(["run-all-above", "run-cell"].map((name) => this.app.commands.execute(`notebook:${name}`)));
    this.hold(panel, id);
  }

  /** Cells grow as they are drawn, so this one is kept in view until the student takes over. */
  hold(panel, id) {
    const sizes = new ResizeObserver(() => panel.isDisposed || this.select(panel, id));
    for (const node of [panel.content.outerNode, panel.content.viewportNode]) sizes.observe(node);
    for (const type of ["pointerdown", "wheel", "keydown"]) addEventListener(type, () => sizes.disconnect(), { capture: true, once: true });
  }

  select({ content, model }, id) {
    const index = [...model.cells].findIndex((cell) => cell.id === id);
    if (index < 0) return;
    content.deselectAll();
    content.activeCellIndex = index;
    content.scrollToItem(index, "end").catch(console.warn);
  }

  opened(panel) {
    if (panel.context.path === asked.path && asked.cell && panel.model?.cells) this.hold(panel, asked.cell);
  }
}
