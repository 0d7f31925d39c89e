// The image and the sentence of a live figure.
function render({ model, el }) {
  const [image, caption] = ["img", "div"].map((tag) => document.createElement(tag));
  el.classList.add("wl-picture");
  caption.setAttribute("role", "status");
  image.draggable = false;
  el.append(image, caption);

  function refresh() {
    image.hidden = !model.get("png");
    if (!image.hidden) image.src = `data:image/png;base64,${model.get("png")}`;
    image.alt = caption.textContent = model.get("caption");
    el.classList.toggle("wl-out-of-date", model.get("refused"));
  }
  for (const name of ["png", "caption", "refused"]) model.on(`change:${name}`, refresh);
  refresh();

  // While Python is drawing, the widget keeps only the latest value, so a drag builds no queue.
  let presses = 0;
  function report({ clientX, clientY }) {
    const { left, bottom, width, height } = image.getBoundingClientRect();
    model.set("pointer", [(clientX - left) / width, (bottom - clientY) / height, presses]);
    model.save_changes();
  }
  image.classList.toggle("wl-clicks", model.get("clicks"));
  image.classList.toggle("wl-drags", model.get("drags"));
  image.addEventListener("pointerdown", (event) => {
    if (!model.get("clicks") || event.button) return;
    presses += 1;
    image.setPointerCapture(event.pointerId);
    report(event);
  });
  image.addEventListener("pointermove", (event) => {
    if (model.get("drags") && image.hasPointerCapture(event.pointerId)) report(event);
  });

  // On a slider or a menu, JupyterLab would take the arrows and the letters for its own shortcuts.
  function keepKeys({ target }) {
    if (el.closest(".wl-live")?.contains(target)) target.dataset.lmSuppressShortcuts = "true";
  }
  document.addEventListener("focusin", keepKeys);
  return () => document.removeEventListener("focusin", keepKeys);
}

export default { render };
