// The one text box of a panel, and all that a panel does without asking Python.
const SLIP = 400; // ms: an empty Enter this soon after the last entry is a slip of the finger
const PATIENCE = 4000; // ms without an answer before the player is told
const SPECIAL = { œ: "oe", æ: "ae", ß: "ss", ς: "σ" };

// The letters of `text` as the games see them. It mirrors text.fold.
function fold(text, keep) {
  const plain = (letter) =>
    [...letter.normalize("NFKD").replace(/\p{M}/gu, "")].flatMap((c) => [...(SPECIAL[c] ?? c)]);
  const letters = [...text.trim().normalize("NFC").toLowerCase()];
  return letters.flatMap((letter) => (keep.includes(letter) || /[\u0900-\u1aaf\u1b00-\u1c4f\u3040-\u30ff\ua800-\ud7ff]/.test(letter) ? [letter] : plain(letter)));
}

// Show the typed letters in the board's slots, dim the tiles that they use, and add up their points.
function mirror(letters, all) {
  const slots = [...all("[data-slot]")];
  slots.forEach((slot, place) => (slot.textContent = letters[place] ?? ""));
  const doubled = letters[slots.findIndex((slot) => slot.matches(".wl-bonus"))];
  const missing = [...letters];
  let points = 0;
  let bonus = 0; // a real tile takes the bonus place before a blank does
  for (const tile of all("[data-letter]")) {
    const place = missing.indexOf(tile.dataset.letter);
    tile.classList.toggle("wl-used", place >= 0);
    if (place < 0) continue;
    missing.splice(place, 1);
    points += Number(tile.dataset.points);
    if (tile.dataset.letter === doubled) bonus = Number(tile.dataset.points);
  }
  const blanks = all("[data-blank]");
  blanks.forEach((blank, n) => blank.classList.toggle("wl-used", n < missing.length));
  const score = missing.length > blanks.length ? "?" : points + bonus;
  all("[data-score]").forEach((shown) => (shown.textContent = score));
}

// In JupyterLab, the cell after the one that shows `el`.
function nextCell(el) {
  const cells = [...(el.closest(".jp-Notebook")?.querySelectorAll(".jp-Cell") ?? [])];
  return cells[cells.indexOf(el.closest(".jp-Cell")) + 1];
}

function render({ model, el }, draft) {
  const [input, button, notice] = ["input", "button", "div"].map((tag) => document.createElement(tag));
  Object.assign(input, { type: "text", spellcheck: false, autocomplete: "off", maxLength: 2000 });
  input.setAttribute("autocapitalize", "off");
  button.className = "jupyter-button mod-primary";
  notice.setAttribute("role", "alert");
  el.classList.add("wl-entry");
  el.append(input, button, notice);
  input.value = draft.text;
  const panel = () => el.closest(".wl-panel"); // there is none until the box is laid out
  const all = (selector) => panel()?.querySelectorAll(selector) ?? [];
  const unanswered = new Map(); // the entries on their way, by id
  let lastEntry = -Infinity;

  function refresh() {
    const { prompt = "", action, empty_action, silence } = model.get("texts");
    const empty = !input.value.trim();
    draft.text = input.value;
    input.placeholder = input.ariaLabel = prompt;
    button.textContent = (empty && empty_action) || action;
    button.disabled = empty && !empty_action;
    notice.textContent = [...unanswered.values()].some((entry) => entry.late) ? silence : "";
    mirror(fold(input.value, model.get("keep")), all);
  }

  // The text travels inside the message, so its last letters cannot arrive late.
  function send(text, tick = false) {
    const [id, entry] = [Math.random().toString(36), { text }];
    unanswered.set(id, entry);
    setTimeout(() => {
      if (!unanswered.has(id)) return;
      entry.late = true;
      handBack(text);
    }, PATIENCE);
    model.send({ id, text, tick });
  }

  // An entry comes back selected: it can be mended, or simply typed over.
  function handBack(text) {
    if (!input.value) {
      input.value = text;
      if (document.activeElement === input) input.select();
    }
    refresh();
  }

  function receive({ id, refused }) {
    const entry = unanswered.get(id);
    if (!unanswered.delete(id)) return; // it came from another view of this panel
    if (entry.late && input.value === entry.text && model.get("clears")) input.value = "";
    handBack(refused ? entry.text : "");
  }

  function submit() {
    const text = input.value;
    if (!text.trim() && (unanswered.size || performance.now() - lastEntry < SLIP)) return;
    // A late entry is still on its way: to send it again could cost a second try.
    if ([...unanswered.values()].some((entry) => entry.late && entry.text === text)) return;
    lastEntry = performance.now();
    if (model.get("clears")) input.value = "";
    input.focus();
    refresh();
    send(text);
  }

  // The page keeps the bots' time, since Python in a browser has no threads. A hidden board waits.
  let ticking;
  function setTimer() {
    clearInterval(ticking);
    const tick = () => el.offsetParent && !document.hidden && !unanswered.size && send("", true);
    if (model.get("timer")) ticking = setInterval(tick, model.get("timer"));
  }

  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.shiftKey && !input.value && nextCell(el)) {
      // Someone who is stepping through the notebook goes on to the next cell.
      nextCell(el).focus();
      nextCell(el).dispatchEvent(new KeyboardEvent("keydown", event));
    } else if (!event.repeat) submit();
  });
  input.addEventListener("input", refresh);
  button.addEventListener("click", submit);
  model.on("change:texts", refresh);
  model.on("change:timer", setTimer);
  model.on("msg:custom", receive);
  refresh();
  setTimer();

  // The box takes the keys when it appears: after Shift+Enter, a tab or the settings.
  const redrawn = new MutationObserver(refresh);
  let hidden = true;
  const laidOut = new ResizeObserver(() => {
    if (hidden && el.offsetParent) {
      all(".wl-whole input").forEach((number) => (number.inputMode = "numeric"));
      all(".wl-board > div").forEach((board) => redrawn.observe(board, { childList: true }));
      const [focused, next] = [document.activeElement, nextCell(el)];
      const newCell = next?.contains(focused) && focused.isContentEditable && !focused.textContent;
      const tab = focused.closest(".wl-tabs") && matchMedia("(hover)").matches; // not on a phone
      if (newCell || tab || [panel(), el.closest(".jp-Cell"), next].includes(focused)) {
        input.focus();
        el.scrollIntoView({ block: "nearest" });
      }
      refresh();
    }
    hidden = !el.offsetParent;
  });
  laidOut.observe(el);

  const alive = new AbortController();
  function inPanel(type, handle, scope = panel) {
    const listener = (event) => scope()?.contains(event.target) && handle(event.target, event);
    window.addEventListener(type, listener, { capture: true, signal: alive.signal });
  }
  // Keys pressed in a panel must never act as notebook shortcuts, which can delete cells. So a click
  // leaves the focus inside it, and whatever has the focus gets the mark that JupyterLab looks for.
  const page = () => el.closest(".wl-page") ?? panel();
  inPanel("focusin", (target) => (target.dataset.lmSuppressShortcuts = "true"), page);
  for (const type of ["pointerdown", "keydown"]) {
    inPanel(type, () => (page().tabIndex = panel().tabIndex = -1), page);
  }
  // A click beside the panel leaves the focus on its cell, where M would turn it into Markdown. So a
  // letter typed anywhere in the cell's output goes to the box.
  const cell = () => el.closest(".jp-Cell") ?? document.body;
  function takeLetter(target, event) {
    const letter = /^(\S|Dead|Backspace)$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
    const elsewhere = target.closest(".wl-panel, .jupyter-widgets") && !page()?.contains(target);
    const wanted = target.isContentEditable || target.closest("input, select, textarea");
    if (!letter || elsewhere || wanted || !panel()?.offsetParent) return;
    event.stopImmediatePropagation();
    input.focus();
  }
  inPanel("keydown", takeLetter, cell);
  // Enter in a setting leads to the start button. To press it at once could overtake the last letters.
  inPanel("keyup", (target, { key }) => {
    if (key === "Enter" && target.matches(".wl-settings input")) all(".wl-apply")[0].focus();
  });
  // The focus never stays on a button that was pressed, or the next Enter would press it again.
  function takeKeys({ pointerType }) {
    if (pointerType === "touch") return; // a finger does not want the phone's keyboard over the tiles
    // The settings hide the box, and the panel then holds the focus for it.
    (el.offsetParent ? input : panel()).focus({ preventScroll: true });
  }
  inPanel("click", (target, event) => {
    // A double click on a game's button counts once, whichever button is there by the second click.
    const pressed = target.closest(".wl-game button");
    if (event.detail > 1 && pressed) {
      event.stopPropagation();
      return takeKeys(event);
    }
    const tile = target.closest("[data-letter]:not(.wl-used), [data-pick]");
    const action = target.closest(".wl-action");
    if (tile) {
      const letter = tile.dataset.letter ?? tile.dataset.pick;
      input.setRangeText(letter, input.selectionStart, input.selectionEnd, "end");
    }
    if (target.closest("[data-slot]")) input.value = input.value.slice(0, -1);
    const blank = target.closest("[data-blank]:not(.wl-used)");
    all(".wl-alphabet").forEach((alphabet) => alphabet.classList.toggle("wl-open", !!blank));
    if (action && !action.matches(".wl-hint, .wl-give_up")) input.value = "";
    const busy = target.closest("input, select, button, label, summary") || getSelection().type == "Range";
    if (tile || action || !busy || pressed?.closest(".wl-controls")) takeKeys(event);
    refresh();
  });
  return () => {
    alive.abort();
    clearInterval(ticking);
    redrawn.disconnect();
    laidOut.disconnect();
  };
}

// What is typed outlives the box's view, which a change of tab throws away.
export default () => {
  const draft = { text: "" };
  return { render: (context) => render(context, draft) };
};
