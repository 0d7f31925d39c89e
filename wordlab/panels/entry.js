// The one text box of a panel. Enter sends the text inside the message itself, so the last letters
// cannot arrive late, and leaving the box sends nothing.
function render({ model, el }) {
  const input = document.createElement("input");
  const button = document.createElement("button");
  Object.assign(input, { type: "text", spellcheck: false, autocomplete: "off", maxLength: 2000 });
  input.setAttribute("autocapitalize", "off");
  button.className = "jupyter-button mod-primary";
  el.classList.add("wl-entry");
  el.append(input, button);
  const panel = () => el.closest(".wl-panel"); // there is none until the box is laid out
  const all = (selector) => panel()?.querySelectorAll(selector) ?? [];

  // Show the typed letters in the board's empty slots, and dim the tiles that they use.
  function mirror() {
    const letters = [...input.value.trim().toLowerCase()];
    button.textContent = model.get(letters.length ? "action" : "empty_action") || model.get("action");
    all("[data-slot]").forEach((slot, place) => (slot.textContent = letters[place] ?? ""));
    for (const tile of all("[data-letter]")) {
      const { letter } = tile.dataset;
      const place = letters.findIndex((typed) => [typed, typed.normalize("NFD")[0]].includes(letter));
      if (place >= 0) letters.splice(place, 1);
      tile.classList.toggle("wl-used", place >= 0);
    }
    all("[data-blank]").forEach((blank, n) => blank.classList.toggle("wl-used", n < letters.length));
  }

  function submit() {
    model.send({ text: input.value });
    if (model.get("clears")) input.value = "";
    mirror();
    input.focus();
  }

  function relabel() {
    input.placeholder = model.get("prompt");
    input.setAttribute("aria-label", model.get("prompt"));
    mirror();
  }

  // A refused entry comes back selected: it can be mended, or simply typed over.
  function receive({ refused }) {
    if (input.value || document.activeElement !== input) return;
    input.value = refused;
    input.select();
    mirror();
  }

  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) submit();
  });
  input.addEventListener("input", mirror);
  button.addEventListener("click", submit);
  model.on("change:prompt change:action change:empty_action", relabel);
  model.on("msg:custom", receive);
  relabel();

  const alive = new AbortController();
  function inPanel(type, handle) {
    const listener = (event) => panel()?.contains(event.target) && handle(event.target, event);
    document.addEventListener(type, listener, { capture: true, signal: alive.signal });
  }
  // Keys pressed in a panel must never act as notebook shortcuts, which can delete cells. So a click
  // leaves the focus inside it, and whatever has the focus gets the mark that JupyterLab looks for.
  inPanel("pointerdown", () => (panel().tabIndex = -1));
  inPanel("focusin", (target) => (target.dataset.lmSuppressShortcuts = "true"));
  // Enter in a setting leads to the start button. To press it at once could overtake the last letters.
  inPanel("keyup", (target, { key }) => {
    if (key === "Enter" && target.matches(".wl-settings input")) all(".wl-apply")[0].focus();
  });
  inPanel("click", (target) => {
    const tile = target.closest("[data-letter]:not(.wl-used)");
    const action = target.closest(".wl-action");
    if (tile) input.setRangeText(tile.dataset.letter, input.selectionStart, input.selectionEnd, "end");
    if (action && !action.matches(".wl-hint")) input.value = "";
    const busy = target.closest("input, select, button, label, summary") || getSelection().type == "Range";
    if (tile || action || !busy) input.focus({ preventScroll: true });
    mirror();
  });
  return () => alive.abort();
}

export default { render };
