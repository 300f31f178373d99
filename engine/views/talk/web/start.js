// Every chart is drawn at the start, so that turning a slide, or printing, draws nothing.
(async () => {
  const carryOn = (error) => console.error(error); // on a stage, a missing chart beats a blank screen
  // Not decode(), which runs on another thread: a browser that prints would not wait for it.
  const loaded = [...document.querySelectorAll("[data-picture]")].map(
    (picture) => new Promise((done) => Object.assign(picture, { onload: done, onerror: done, src: TALK.pictures[picture.dataset.picture] })),
  );
  rehearse(kept.get("rehearsal") ?? false);
  show(slideAsked(), true);
  await Promise.all(loaded);
  sections.forEach(fitWords);
  for (const [n, section] of sections.entries()) await drawCharts(section, TALK.slides[n]).catch(carryOn);
  new ResizeObserver(fitToWindow).observe(document.getElementById("wall"));
  fitToWindow();
  parts.numberPrintedPages(sections);
  document.body.dataset.typeSizes = JSON.stringify(parts.typeSizes(sections)); // for `whichnewer check`
  document.body.classList.add("ready");
  changed();
})();
