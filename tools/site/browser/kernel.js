// JupyterLite's kernel takes this for Pyodide. It adds what a notebook needs in a browser: packages
// whose failure is known, a Stop that stops, and kernel.py.

import { contentOf, folder, refuse, startPython, tell } from "./python.js";

// What wordlab imports only when it is used, by the words in a cell that lead to it.
const LATER = {
  matplotlib: /\.live\(|draw_words|wordlab_kit\.figures(?!\.pot_project)/,
  networkx: /to_networkx/,
  pandas: /\.tournament\(/,
};

class Packages {
  wanted = new Set(); // found missing by a cell, and loaded before the next
  failed = new Map(); // the outside host from which each did not come, or "" for this site

  constructor(pyodide, listed) {
    Object.assign(this, { pyodide, listed });
  }

  address = (name) => new URL(this.listed[name].file_name, folder).href;
  isOutside = (address) => !address.startsWith(folder);
  isLoaded = (name) => this.listed[name].name in this.pyodide.loadedPackages;
  named = (name) => name.toLowerCase().replaceAll("_", "-");
  providing = (module) => Object.keys(this.listed).find((name) => this.listed[name].imports.includes(module));
  withNeeds = (name) => [name, ...this.listed[name].depends.map(this.named).flatMap(this.withNeeds)];

  /** Pyodide only logs a failure, and never goes back for the needs of a package that it has. */
  async load(names) {
    const missing = () => [...new Set(names.flatMap(this.withNeeds))].filter((name) => !this.isLoaded(name));
    if (!missing().length) return;
    tell({ loading: true });
    if (missing().includes("numpy") && "numpy-alone" in this.listed) await this.loadNumpy();
    await this.pyodide.loadPackage(missing());
    for (const name of missing()) {
      const address = this.address(name);
      this.failed.set(name, this.isOutside(address) ? new URL(address).host : "");
    }
    tell({ loading: false });
  }

  /** The release's numpy, or else the site's. No package that was built for the first may join the second. */
  async loadNumpy() {
    await this.pyodide.loadPackage("numpy");
    if (this.isLoaded("numpy")) return;
    const release = new URL(".", this.address("numpy")).href;
    refuse((address) => address.startsWith(release));
    await this.pyodide.loadPackage(this.address("numpy-alone"));
  }

  loadForCell(code) {
    const found = this.pyodide.pyimport("pyodide.code").find_imports(code).toJs();
    const later = Object.keys(LATER).filter((name) => LATER[name].test(code));
    const names = [...found.map(this.providing).filter(Boolean), ...later, ...this.wanted];
    this.wanted.clear();
    return this.load(names);
  }

  /** Why a package is not all there: the key of a sentence and the host that it names. */
  explain(name) {
    if (!Object.hasOwn(this.listed, name)) return ["no_package", ""];
    const missing = this.withNeeds(name).filter((need) => !this.isLoaded(need));
    const failure = missing.find((need) => this.failed.has(need));
    if (failure) return [this.failed.get(failure) ? "blocked" : "package_failed", this.failed.get(failure)];
    this.wanted.add(name);
    return [missing.length ? "package_wanted" : "", ""];
  }
}

// A busy worker hears no message, and a static host cannot allow it shared memory. But it can read
// a blob. So each cell comes with the address of one, which the page revokes when Stop is pressed.
const stop = {
  address: null,
  next: 0,
  sent: false,
  watch(address) {
    stop.sent = false;
    stop.address = address && stop.exists(address) ? address : null;
  },
  exists(address) {
    try {
      const request = new XMLHttpRequest();
      request.open("GET", address, false);
      request.send();
      return request.status === 200;
    } catch {
      return false;
    } finally {
      stop.next = Date.now() + 400;
    }
  },
  // Python reads a signal's number here as it runs, and then clears it.
  get 0() {
    if (!stop.address || Date.now() < stop.next || stop.exists(stop.address)) return 0;
    stop.address = null;
    stop.sent = true;
    return 2; // SIGINT
  },
  set 0(cleared) {},
};

export async function loadPyodide(options) {
  const [lock, extension] = await Promise.all([
    contentOf(`${folder}pyodide-lock.json`, { cache: "no-cache" }).then((reply) => reply.json()),
    contentOf(new URL("kernel.py", import.meta.url), { cache: "no-cache" }).then((reply) => reply.text()),
  ]);
  const pyodide = await startPython(options, {
    ready: () => tell({ ready: true }),
    watch_for_stop: stop.watch,
    stop_was_sent: () => stop.sent,
    load: (name) => packages.load([packages.named(name)].filter((name) => Object.hasOwn(lock.packages, name))),
    explain: (name) => packages.explain(packages.providing(name) ?? packages.named(name)),
  });
  const packages = new Packages(pyodide, lock.packages);
  pyodide.loadPackagesFromImports = (code) => packages.loadForCell(code);
  pyodide.setInterruptBuffer(stop);
  const libraries = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.FS.writeFile(`${libraries}/wordlab_kernel.py`, extension);
  pyodide.FS.mkdirTree("/etc/ipython");
  pyodide.FS.writeFile("/etc/ipython/ipython_config.py", 'c.InteractiveShellApp.extensions = ["wordlab_kernel"]');
  return pyodide;
}
