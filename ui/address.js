// Keeps parameters in the address from page to page, adding nothing to the history. Null removes one.

const EVERY = 200; // milliseconds. Streamlit rewrites the address, and no event tells of it

const keepInAddress = (parameters) => {
  const write = () => {
    const url = new URL(location.href);
    const wrong = Object.entries(parameters).filter(([name, value]) => url.searchParams.get(name) !== value);
    for (const [name, value] of wrong) value === null ? url.searchParams.delete(name) : url.searchParams.set(name, value);
    if (wrong.length) history.replaceState(history.state, "", url);
  };
  write();
  clearInterval(window.addressKeeper);
  window.addressKeeper = setInterval(write, EVERY);
};
