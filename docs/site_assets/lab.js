// Replays the pictures that Python drew when the site was built. No mathematics here.

(async (lab) => {
  const all = (selector) => [...lab.querySelectorAll(selector)];
  const sliders = all("[type=range]");
  const [step, iterations] = sliders;
  const [logLoss] = all("[type=checkbox]");
  const [readout] = all(".polylib-readout");
  const [play] = all(".play");
  const presets = all(".preset");

  const packed = atob(lab.querySelector("script[type='application/gzip']").textContent);
  const stream = new Blob([Uint8Array.from(packed, (letter) => letter.charCodeAt(0))]).stream();
  const degrees = await new Response(stream.pipeThrough(new DecompressionStream("gzip"))).json();
  let degree, timer;

  function show() {
    const frame = degree.frames[Number(logLoss.checked)][step.value][iterations.value];
    const groups = frame.map((group) => group.map((place) => degree.pieces[place]));
    all(".polylib-panel > svg").forEach((svg, panel) => (svg.innerHTML = groups[panel].join("")));
    groups.at(-1).forEach((line, index) => (readout.children[index].textContent = line));
    sliders.forEach((slider, which) => {
      const value = degree.stops[which][slider.value];
      const text = value.toLocaleString("en", { maximumSignificantDigits: 7 });
      slider.previousElementSibling.value = slider.ariaValueText = text;
    });
  }

  function stop() {
    timer = clearInterval(timer);
    play.textContent = "Play";
  }

  function load(chosen) {
    stop();
    degree = degrees[chosen];
    presets.forEach((preset, index) => (preset.ariaPressed = index === chosen));
    sliders.forEach((slider, which) => {
      slider.max = degree.stops[which].length - 1;
      slider.value = degree.opening[which];
    });
    show();
  }

  play.onclick = () => {
    if (timer) return stop();
    const goal = iterations.valueAsNumber || degree.opening[1];
    iterations.value = 0;
    show();
    play.textContent = "Pause";
    timer = setInterval(() => {
      iterations.stepUp();
      show();
      if (iterations.valueAsNumber >= goal) stop();
    }, 300);
  };
  presets.forEach((preset, index) => (preset.onclick = () => load(index)));
  iterations.addEventListener("input", stop);
  all("input").forEach((input) => input.addEventListener("input", show));
  load(0);
})(document.currentScript.parentElement);
