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
