// The page of games: shows the widgets of a Python that runs in a worker, as a notebook would.
// The page's own script gives `texts`, `downloads`, the parts of `waiting`, `fail` and `expectNews`.

const address = (name) => new URL(downloads[name], location.href).href;
const megabytes = (bytes) => (bytes / 1e6).toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
const language = document.documentElement.lang;
const games = document.getElementById("games");

const worker = new Worker(new URL("games_worker.js", import.meta.url), { type: "module" });
worker.onerror = () => games.firstChild || fail();
worker.postMessage({
  ...Object.fromEntries(["stdlib", "libraries", "wordlab"].map((name) => [name, address(name)])),
  language,
  seed: new URLSearchParams(location.search).get("seed"),
});

async function loadManager() {
  for (const name of ["require", "widgets"]) {
    await new Promise((onload, onerror) => {
      document.head.append(Object.assign(document.createElement("script"), { src: address(name), onload, onerror }));
    });
  }
  requirejs.config({ paths: { anywidget: address("anywidget").replace(/\.js$/, "") }, waitSeconds: 0 });
  const loader = (name) => new Promise((resolve, reject) => requirejs([name], resolve, reject));
  const [{ HTMLManager }] = await Promise.all(["@jupyter-widgets/html-manager", "anywidget"].map(loader));
  return new HTMLManager({ loader });
}

/** The page's end of one widget's line to Python. */
class Comm {
  unanswered = [];
  constructor(id) {
    this.comm_id = id;
  }
  on_msg(handler) {
    this.receive = handler;
  }
  on_close(handler) {
    this.closed = handler;
  }
  send(data, callbacks) {
    this.unanswered.push(callbacks);
    worker.postMessage({ content: { comm_id: this.comm_id, data } });
    return Math.random().toString(36);
  }
  close() {}
}

const comms = new Map();
async function deliver(manager, message) {
  const id = message.content.comm_id;
  if (message.type === "comm_open") {
    comms.set(id, new Comm(id));
    await manager.handle_comm_open(comms.get(id), message);
  } else if (message.type === "comm_msg") {
    // A widget is sent back its own changes, which only matters when several pages show it.
    if (message.content.data.method !== "echo_update") await comms.get(id).receive(message);
  } else if (message.type === "idle") {
    // A widget holds back its next change until Python has dealt with the last.
    comms.get(id).unanswered.shift()?.iopub?.status({ content: { execution_state: "idle" } });
  } else if (message.type === "comm_close") {
    comms.get(id).closed(message);
  } else {
    await manager.display_view(manager.create_view(await manager.get_model(id)), games);
    waiting.hidden = true;
  }
}

function show(text, share) {
  if (progress.hidden) return; // it has failed
  sentence.textContent = text;
  share < 1 ? (progress.value = share) : progress.removeAttribute("value");
  [waiting.hidden, retry.hidden] = [false, true];
  expectNews();
}

const manager = loadManager();
let queue = manager.catch(fail);
worker.onmessage = ({ data: { wordlab: news } }) => {
  if (news.failed) fail();
  else if (news.message) queue = queue.then(async () => deliver(await manager, news.message)).catch(console.error);
  else if (news.data) show(texts.downloading.replace("{size}", megabytes(Math.max(news.data, 1e5))));
  else if (news.data === 0) games.firstChild ? (waiting.hidden = true) : show(texts.starting);
  else {
    const share = news.received / downloads.size;
    show(share < 1 ? `${texts.starting} ${Math.floor(100 * share)} %` : texts.starting, share);
  }
};
