/** What every host gives the default export of an entry module. */
export interface Hosted<View> {
  data: View;
  parentElement: HTMLElement | ShadowRoot;
}

/** In the app, a part can also speak to Python. */
export interface Mounted<View> extends Hosted<View> {
  setStateValue(name: string, value: unknown): void;
  setTriggerValue(name: string, value: unknown): void;
}

/** On the site, a part can also link to the other pages. */
export interface OnSite<View> extends Hosted<View> {
  /** Their relative addresses, by name: "pairs", "story", or a part's folder. */
  pages: Record<string, string>;
}
