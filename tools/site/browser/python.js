// Starts Python in a worker, and tells the page about every download. Pyodide by itself shows no
// progress, and waits for ever on a file that fails or stalls.

export const folder = new URL("../static/pyodide/", import.meta.url).href;
export const tell = (news) => postMessage({ wordlab: news });

const SILENCE = 20_000; // ms without a byte, after which a download has failed
const plainFetch = fetch.bind(self);
let received = 0;
let refused = () => false;
let failed = () => {};
self.fetch = watchedFetch;

/** From now on, do not even ask for the addresses that `test` picks. */
export function refuse(test) {
  refused = test;
}

async function watchedFetch(request, { integrity, ...options } = {}) {
  const address = new URL(request.url ?? request, location.href);
  if (!address.protocol.startsWith("http") || options.signal) return plainFetch(request, { integrity, ...options });
  const stall = new AbortController();
  let timer;
  function heard(bytes) {
    clearTimeout(timer);
    timer = setTimeout(() => stall.abort(), SILENCE);
    tell({ received: (received += bytes) });
  }
  try {
    if (refused(address.href)) throw new TypeError(`${address.host} is out of reach`);
    heard(0);
    const reply = await plainFetch(request, { ...options, signal: stall.signal });
    if (!reply.ok) failed();
    const reader = reply.clone().body?.getReader();
    for (let part; (part = await reader?.read())?.value; ) heard(part.value.length);
    return integrity && reply.ok ? await checked(reply, integrity) : reply;
  } catch (error) {
    failed();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

// A fetch that checks its file shows nothing until the end. So the check is made on the copy.
async function checked(reply, integrity) {
  const copy = URL.createObjectURL(await reply.blob());
  return plainFetch(copy, { integrity }).finally(() => URL.revokeObjectURL(copy));
}

/** A data file, for wordlab/remote.py. Python cannot await, so this blocks. Empty on a failure. */
function download(address, size) {
  tell({ data: size });
  const request = new XMLHttpRequest();
  try {
    request.open("GET", folder + address, false);
    request.responseType = "arraybuffer";
    request.timeout = SILENCE + size / 20; // at 20 kB a second
    request.send();
    return new Uint8Array(request.response);
  } catch {
    return new Uint8Array();
  } finally {
    tell({ data: 0 });
  }
}

/** `module` is what Python gets from `import wordlab_site`. */
export async function startPython(options, module = {}) {
  const failure = new Promise((_, reject) => (failed = () => reject(new Error("A download failed"))));
  const start = import(`${folder}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ ...options, indexURL: folder }));
  const pyodide = await Promise.race([start, failure]);
  pyodide.registerJsModule("wordlab_site", { download, ...module });
  return pyodide;
}

export async function contentOf(address, options) {
  const reply = await fetch(address, options);
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
  return reply;
}
