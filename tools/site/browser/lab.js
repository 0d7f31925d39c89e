// Makes JupyterLite part of the site. It runs before JupyterLite does.

const parsed = new Promise((done) => (document.readyState === "loading" ? addEventListener("DOMContentLoaded", done) : done()));
await parsed; // bar.html, at the page's end, gives `window.wordlab`
const [{ Bar, textsOf }, { queueSaves, superviseKernels }] = await Promise.all([import("./bar.js"), import("./running.js")]);

const { all, language, trouble, opened } = window.wordlab;
const LOCALES = { fr: "fr_FR", pt: "pt_BR" };
const narrow = matchMedia("(max-width: 760px)");
const megabytes = (bytes) => (bytes / 1e6).toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
let bar;

// JupyterLite writes its settings into the page, and then starts. Its menus follow the notebook.
const settings = document.getElementById("jupyter-config-data");
new MutationObserver((changes, observer) => {
  observer.disconnect();
  const config = JSON.parse(settings.textContent);
  config.settingsOverrides["@jupyterlab/translation-extension:plugin"] = { locale: LOCALES[language] ?? "en" };
  settings.textContent = JSON.stringify(config);
}).observe(settings, { childList: true });

// JupyterLab adds entries to the history as it opens, and Back would then stay in the lab.
history.pushState = history.replaceState;

// File > Download names a file by its whole path.
addEventListener("click", ({ target }) => target.download && (target.download = target.download.split("/").pop()), true);

// Each kernel's worker sends news of its start and its downloads: see python.js and kernel.js.
window.Worker = class extends Worker {
  constructor(address, options) {
    super(address, options);
    if (!/(comlink|coincident)\.worker/.test(address)) return;
    this.starting = true;
    this.received = 0;
    this.hear({});
    this.addEventListener("error", () => this.fail());
    this.addEventListener("message", ({ data }) => {
      if (data?.wordlab) this.hear(data.wordlab);
      else if (data?.name === "throw") this.fail(); // JupyterLite's own part of the start
    });
  }

  hear({ ready, loading, data, received = this.received }) {
    if (ready) (this.starting = false), trouble("");
    if (loading !== undefined) this.loadingFrom = loading ? received : undefined;
    this.received = received;
    const bytes = data || received - this.loadingFrom; // not a number when nothing is loading
    if (this.starting) this.show((texts) => `${texts.starting} ${texts.size.replace("{size}", megabytes(received))}`);
    else this.show(bytes >= 0 ? (texts) => texts.downloading.replace("{size}", megabytes(bytes)) : null);
  }

  show(activity) {
    bar.activity = activity;
    bar.draw();
    clearTimeout(this.slow);
    if (this.starting) this.slow = setTimeout(trouble, 60_000, all[language].slow);
  }

  fail() {
    if (!this.starting) return;
    this.terminate();
    trouble(all[language].python_failed);
  }

  terminate() {
    super.terminate();
    this.starting = false;
    this.show(null);
  }
};

// JupyterLite puts its application here, just before it starts it.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app });
    join(app);
  },
});

async function join(app) {
  bar = new Bar(app);
  const { sessions } = app.serviceManager;
  const panelOf = (kernel) => [...app.shell.widgets("main")].find((w) => w.sessionContext?.session?.kernel?.id === kernel.id);
  const startNew = sessions.startNew.bind(sessions);
  let supervised = false;
  sessions.startNew = async (options, connection) => {
    // JupyterLite tells sessions apart by name, so en/00_tour and fr/00_tour would be given one.
    const session = await startNew({ ...options, name: `${options.path}.session` }, connection);
    await session.setName(options.name);
    if (!supervised) superviseKernels(session.kernel.constructor, { panelOf, textsOf, changed: () => bar.draw() });
    supervised = true;
    return session;
  };

  const seen = new WeakSet();
  async function follow(panel) {
    if (panel?.context) {
      queueSaves(panel.context);
      await panel.context.ready;
      history.replaceState(null, "", `?path=${encodeURIComponent(panel.context.path).replaceAll("%2F", "/")}`); // for a reload
      if (narrow.matches) app.shell.collapseLeft();
    }
    if (panel?.sessionContext && !seen.has(panel)) {
      seen.add(panel);
      panel.sessionContext.statusChanged.connect(({ path }, status) => {
        if (status === "restarting") bar.restarted(path);
        bar.draw();
      });
      panel.revealed.then(() => bar.opened(panel));
    }
    bar.draw();
  }
  app.shell.currentChanged.connect(() => follow(app.shell.currentWidget));

  // On a phone the file browser, which JupyterLite opens beside the notebook, would take its room.
  app.commands.commandExecuted.connect(async function once(commands, { id, result }) {
    if (id !== "docmanager:show-in-file-browser") return;
    commands.commandExecuted.disconnect(once);
    await result;
    if (narrow.matches) app.shell.collapseLeft();
  });

  // Work is saved before the page is left by its own link or button, and when it is hidden.
  document.getElementById("wordlab-bar").addEventListener("click", async (event) => {
    if (!event.target.matches("a, .trouble button") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    await bar.saveAll();
    event.target.href ? location.assign(event.target.href) : location.reload();
  }, true);
  document.addEventListener("visibilitychange", () => bar.saveAll());

  await app.restored;
  opened();
  if (narrow.matches && app.shell.isSideTabBarVisible("right")) app.shell.toggleSideTabBarVisibility("right");
  follow(app.shell.currentWidget);
}
