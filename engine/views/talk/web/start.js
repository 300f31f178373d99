// Every chart is drawn at the start, so that turning a slide, or printing, draws nothing.
// Plotly measures type in the screen's pixels, so that happens before the slides are scaled.
(async () => {
  const carryOn = (error) => console.error(error); // on a stage, a missing chart beats a blank screen
  for (const picture of document.querySelectorAll("[data-picture]")) picture.src = TALK.pictures[picture.dataset.picture];
  rehearse(kept.get("rehearsal") ?? false);
  show(slideAsked(), true);
  await Promise.allSettled([...document.querySelectorAll("[data-picture]")].map((picture) => picture.decode()));
  sections.forEach(fitWords);
  if (!window.Plotly && byId("plotly")) await unpackPlotly().catch(carryOn);
  for (const [n, section] of sections.entries()) await drawCharts(section, TALK.slides[n]).catch(carryOn);
  new ResizeObserver(fitToWindow).observe(document.getElementById("wall"));
  fitToWindow();
  parts.numberPrintedPages(sections);
  document.body.dataset.typeSizes = JSON.stringify(parts.typeSizes(sections)); // for `whichnewer check`
  document.body.classList.add("ready");
  changed();
})();
