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
  let panel = null;

  // Show the typed letters in the board's empty slots, and dim the tiles that they use.
  function mirror() {
    const letters = [...input.value.trim().toLowerCase()];
    panel?.querySelectorAll("[data-slot]").forEach((slot, i) => (slot.textContent = letters[i] ?? ""));
    const plain = letters.map((letter) => letter.normalize("NFD")[0]);
    panel?.querySelectorAll("[data-letter]").forEach((tile) => {
      const place = Math.max(letters.indexOf(tile.dataset.letter), plain.indexOf(tile.dataset.letter));
      if (place >= 0) letters[place] = plain[place] = null;
      tile.classList.toggle("wl-used", place >= 0);
    });
    button.textContent = model.get(input.value.trim() ? "action" : "empty_action") || model.get("action");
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

  // The panel around the box exists only once the box is laid out.
  const watcher = new ResizeObserver(() => {
    if (panel || !(panel = el.closest(".wl-panel"))) return;
    // Keys pressed in a panel must never act as notebook shortcuts, which can delete cells.
    // JupyterLab looks for this mark on the focused element itself.
    panel.addEventListener("focusin", ({ target }) => (target.dataset.lmSuppressShortcuts = "true"));
    panel.addEventListener("click", ({ target }) => {
      const tile = target.closest("[data-letter]");
      if (tile && !tile.classList.contains("wl-used")) {
        input.setRangeText(tile.dataset.letter, input.selectionStart, input.selectionEnd, "end");
      }
      if (target.closest(".wl-action")) input.value = "";
      const onBoard = target.closest(".wl-board") && getSelection().type !== "Range";
      if (tile || onBoard || target.closest(".wl-action")) input.focus();
      mirror();
    });
  });
  watcher.observe(el);
  return () => watcher.disconnect();
}

export default { render };
