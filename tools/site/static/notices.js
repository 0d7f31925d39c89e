// A bar above each notebook: where the work is kept, how to hand it in, and whether the teacher
// has published a newer version, which a saved copy would otherwise hide for ever.

const here = name => new URL(name, import.meta.url);
const fresh = name => fetch(here(name), { cache: "no-cache" }).then(reply => reply.json());
const course = await fresh("course.json");

while (!window.jupyterapp) await new Promise(done => setTimeout(done, 100));
const app = window.jupyterapp;
await app.restored;

const seen = new WeakSet();
app.shell.currentChanged.connect(() => addBar(app.shell.currentWidget));
addBar(app.shell.currentWidget);

async function addBar(panel) {
  if (!panel?.context?.path.endsWith(".ipynb") || !panel.contentHeader || seen.has(panel)) return;
  seen.add(panel);
  await panel.context.ready;
  const path = panel.context.path;
  const texts = course.texts[path.split("/")[0]] ?? course.texts.en;
  const bar = document.createElement("div");
  bar.append(line("kept", texts.kept, texts.download, () => download(panel)));
  const newest = course.revisions[path];
  if (newest && newest !== panel.model.getMetadata("wordlab")?.revision) {
    bar.append(line("updated", texts.updated, texts.open_new, () => openNewest(path, newest)));
  }
  // Lumino lays a panel out, and its classes are not exported: take Widget from one at hand.
  let Widget = panel.constructor;
  while (Object.getPrototypeOf(Widget).prototype) Widget = Object.getPrototypeOf(Widget);
  const widget = new Widget({ node: bar });
  bar.style.minHeight = `${44 * bar.children.length}px`;
  panel.contentHeader.addWidget(widget);
}

function line(kind, text, label, action) {
  const row = Object.assign(document.createElement("div"), { className: `wordlab-bar ${kind}` });
  const button = Object.assign(document.createElement("button"), { onclick: action });
  button.append(label);
  row.append(Object.assign(document.createElement("span"), { textContent: text }), button);
  return row;
}

async function download(panel) {
  await panel.context.save();
  await panel.context.download();
}

/** Open the teacher's version under a name of its own, so that no work is overwritten. */
async function openNewest(path, revision) {
  const name = path.replace(/\.ipynb$/, `-${revision.slice(0, 6)}.ipynb`);
  const files = app.serviceManager.contents;
  if (!(await files.get(name, { content: false }).catch(() => null))) {
    await files.save(name, { type: "notebook", format: "json", content: await fresh(`files/${path}`) });
  }
  await app.commands.execute("docmanager:open", { path: name });
}
