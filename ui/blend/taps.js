// Reports where a cloud was clicked or tapped. Plotly's own answer is the point last hovered over,
// which under a finger is that of the tap before.

const SLIP = 10; // pixels that a tap may wander

export default function ({ setTriggerValue }) {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let down = null;
  window.blendTaps?.abort();
  window.blendTaps = listening;

  document.addEventListener("pointerdown", (event) => {
    const cloud = event.target.closest?.('[class*="st-key-cloud-"]');
    const box = cloud?.querySelector(".nsewdrag")?.getBoundingClientRect();
    const [x, y] = [event.clientX, event.clientY];
    const isInside = box && !event.button && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    down = isInside ? { x, y, box, cloud: Number(cloud.className.match(/st-key-cloud-(\d+)/)[1]) } : null;
  }, options);

  document.addEventListener("pointerup", (event) => {
    if (down && Math.hypot(event.clientX - down.x, event.clientY - down.y) <= SLIP) {
      const { x, y, box, cloud } = down;
      setTriggerValue("tapped", { cloud, x: x - box.left, y: box.bottom - y, width: box.width, height: box.height });
    }
    down = null;
  }, options);
  return () => listening.abort();
}
