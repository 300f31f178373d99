// Mends two habits of Streamlit's page. It runs on every page, and sets itself up once.
if (!window.isMended) {
  window.isMended = true;
  const part = (name) => `[data-testid=${name}]`;
  const openMenu = () => innerWidth > 768 ? null : document.querySelector(`${part("stSidebar")}[data-collapsed=false]`);
  const closeMenu = () => openMenu()?.querySelector(`${part("stSidebarCollapseButton")} button`)?.click();
  const listen = (type, action) => addEventListener(type, action, true);

  // On a phone the menu lies over the page. A choice closes it, and a tap beside it does only that.
  let isClosing = false;
  listen("pointerdown", ({ target }) => (isClosing = openMenu()?.contains(target) === false));
  listen("keydown", () => (isClosing = false));
  listen("click", (event) => {
    if (isClosing) {
      isClosing = false;
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target.closest(part("stSidebarNavLink"))) {
      setTimeout(closeMenu, 100);
    }
  });

  // A change of parameters that the visitor did not ask for adds no entry to the history.
  let hasActed = false;
  for (const type of ["click", "pointerdown", "keydown", "input"]) listen(type, () => (hasActed = true));
  const push = history.pushState.bind(history);
  history.pushState = (state, title, url) => {
    const isStep = hasActed || new URL(url, location).pathname !== location.pathname;
    hasActed = false;
    return isStep ? push(state, title, url) : history.replaceState(state, title, url);
  };
}
