// What happens round each run of a cell: the notebook is saved, and Stop stops.

const PATIENCE = 3000; // ms that Python has to stop by itself
const states = new Map();

/** What the page knows of a kernel since it started: `ran` holds ids of cells. */
export function stateOf(kernel) {
  if (!states.has(kernel.id)) states.set(kernel.id, { ran: new Set(), pending: [], stop: newSignal() });
  return states.get(kernel.id);
}

const newSignal = () => URL.createObjectURL(new Blob(["go on"])); // kernel.js says how it is used

/** Saves one at a time: two at once would each take the other for someone else's change. */
const saves = new WeakMap();
function saveInTurn(context, wanted) {
  const next = () => wanted() && Object.getPrototypeOf(context).save.call(context);
  saves.set(context, (saves.get(context) ?? Promise.resolve()).then(next, next));
  return saves.get(context);
}

export const save = (context) => saveInTurn(context, () => context.isReady && !context.isDisposed && context.model.dirty);

/** JupyterLab's own saves, by its timer and by Ctrl+S, wait for their turn too. */
export function queueSaves(context) {
  context.save = () => saveInTurn(context, () => !context.isDisposed);
}

/** `Connection` is JupyterLab's class for kernels, through which every button, menu and key goes. */
export function superviseKernels(Connection, { panelOf, textsOf, changed }) {
  const { requestExecute, interrupt, restart } = Connection.prototype;

  Connection.prototype.requestExecute = function (content, disposeOnDone, metadata) {
    const [state, panel] = [stateOf(this), panelOf(this)];
    if (panel?.context) save(panel.context);
    const wordlab = { stop: state.stop, texts: textsOf(panel) };
    const future = requestExecute.call(this, content, disposeOnDone, { ...metadata, wordlab });
    const cell = metadata?.cellId;
    state.ran.add(cell);
    state.pending.push(cell);
    const done = () => (state.pending.splice(state.pending.indexOf(cell), 1), changed());
    future.done.then(done, done);
    return future;
  };

  Connection.prototype.interrupt = async function () {
    const state = stateOf(this);
    const [cell] = state.pending;
    URL.revokeObjectURL(state.stop);
    state.stop = newSignal();
    await interrupt.call(this); // JupyterLite's only drops the cells that are waiting
    if (this.status !== "busy" || state.stopping) return;
    state.stopping = true;
    const stopped = await new Promise((resolve) => {
      this.statusChanged.connect(function watch(kernel, status) {
        if (status !== "busy") resolve(true), kernel.statusChanged.disconnect(watch);
      });
      setTimeout(resolve, PATIENCE, false);
    });
    state.stopping = false;
    if (stopped) return;
    // It is in compiled code, or catches the interruption.
    const restarted = panelOf(this)?.sessionContext.restartKernel() ?? this.restart();
    await restarted;
    stateOf(this).forced = { cell };
    changed();
  };

  Connection.prototype.restart = function () {
    states.delete(this.id);
    changed();
    return restart.call(this);
  };
}
