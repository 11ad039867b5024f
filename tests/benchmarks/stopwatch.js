// Notes each input, and the first animation frame after each change to one cell's picture.
() => {
  const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  const unanswered = new Set();
  let cell, input, frames = [], waiting = false, stirred = 0;

  function changed(element) {
    if (waiting || !cell?.contains(element)) return;
    waiting = true;
    requestAnimationFrame(() => {
      frames.push((stirred = performance.now()));
      waiting = false;
    });
  }

  for (const type of ["keydown", "pointermove"]) {
    addEventListener(type, (event) => (input = event.timeStamp), true);
  }
  addEventListener("keydown", () => (frames = []), true); // a straggler is not this key's doing
  kernel.iopubMessage.connect((_, { content, parent_header: { msg_id } }) => {
    stirred = performance.now();
    if (content.execution_state === "busy") unanswered.add(msg_id);
    if (content.execution_state === "idle") unanswered.delete(msg_id);
  });

  // A lab replaces a layer's contents. Plotly and bqplot give a path a new outline.
  const observer = new MutationObserver((records) => {
    for (const { type, target, oldValue } of records) {
      const redrawn = type === "childList"
        ? target.matches(".polylib-panel > svg, .bare")
        : oldValue !== target.getAttribute("d");
      if (redrawn) changed(target);
    }
  });
  // Inline Matplotlib loads a new image, and ipympl copies one to its canvas.
  document.addEventListener("load", (event) => changed(event.target), true);
  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...parts) {
    drawImage.apply(this, parts);
    changed(this.canvas);
  };

  window.stopwatch = {
    watch(element) {
      cell = element;
      observer.disconnect();
      observer.observe(cell, {
        subtree: true, childList: true, attributeFilter: ["d"], attributeOldValue: true,
      });
      frames = [];
    },
    // Once all has been quiet for a while, give the delays to the first and the last frame.
    async read(quiet) {
      const start = performance.now();
      const busy = () => waiting || unanswered.size || performance.now() - stirred < quiet;
      while (!frames.length || busy()) {
        if (performance.now() - start > 60_000) throw new Error("No finished picture in a minute");
        await new Promise((resume) => setTimeout(resume, 20));
      }
      const delays = [frames[0] - input, frames.at(-1) - input];
      frames = [];
      return delays;
    },
  };
}
