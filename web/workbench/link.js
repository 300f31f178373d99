// A visitor's setting in an address, as in `?a_tfidf=70&a_encoder=30&metric=rmse&of=arxiv`.

import { inPercent } from "./shares.js";

/** @import { Setting, Workbench } from "./view.js" */
/** @typedef {Pick<Workbench, "key" | "models" | "sides" | "choices" | "trials">} View */

const OURS = /^(?:[ab]_.+|metric|ranks|of)$/s;

/** @type {(side: string, model: string) => string} */
const keyOf = (side, model) => `${side.toLowerCase()}_${model}`;

/**
 * Tell whether a link was made for other predictions than those of this view.
 * @type {(query: URLSearchParams, view: View) => boolean}
 */
export const isForeign = (query, view) => query.has("of") && query.get("of") !== view.key;

/** @param {URLSearchParams} query */
export const hasSetting = (query) => [...query.keys()].some((key) => OURS.test(key));

/**
 * Read a link, whose weights are in any proportion. One that is left out is 0.
 * @param {URLSearchParams} query
 * @param {View} view
 * @param {Setting} usual It stands for all that the link does not say.
 * @returns {{setting: Setting, faults: string[]}}
 */
export function read(query, view, usual) {
  if (isForeign(query, view)) {
    const fault = "The link's weights are for other predictions than these, and are not used.";
    return { setting: usual, faults: [fault] };
  }
  const metric = query.get("metric")?.toLowerCase();
  const ranks = query.get("ranks")?.toLowerCase() === "true";
  const setting = { ...usual, blends: { ...usual.blends } };
  if (metric || query.has("ranks"))
    Object.assign(setting, { metric: metric || usual.metric, ranks });
  const faults = [];
  for (const { name: side } of view.sides) {
    const { weights, fault } = blendOf(query, view, side);
    if (weights) setting.blends[side] = weights;
    if (fault) faults.push(fault);
  }
  return { setting, faults };
}

/**
 * @param {URLSearchParams} query
 * @param {View} view
 * @param {string} side
 * @returns {{weights?: Record<string, number>, fault?: string}}
 */
function blendOf(query, { models }, side) {
  const start = keyOf(side, "");
  const typed = [...query].filter(([key]) => key.startsWith(start));
  if (!typed.length) return {};
  const afresh = `blend ${side} starts afresh`;
  /** @type {Map<string, number>} */
  const weights = new Map();
  const bad = [];
  for (const [key, text] of typed) {
    const weight = Number(text.replace(/%$/, "") || Number.NaN);
    if (weight >= 0 && weight < Infinity) weights.set(key.slice(start.length), weight);
    else bad.push(`${key}=${text.slice(0, 20)}`);
  }
  const names = models.map(({ name }) => name);
  const unknown = [...weights.keys()].filter((name) => weights.get(name) && !names.includes(name));
  if (unknown.length) {
    const named = unknown.join(", ").slice(0, 200);
    return { fault: `The link gives weight to models that are not here (${named}), so ${afresh}.` };
  }
  const most = Math.max(0, ...weights.values());
  const wrong = `In the link, ${bad.slice(0, 5).join(" and ")} is no weight of 0 or more`;
  if (!most) {
    return { fault: `${bad.length ? wrong : "All weights are zero in the link"}, so ${afresh}.` };
  }
  const shares = inPercent(names.map((name) => (weights.get(name) ?? 0) / most));
  return {
    weights: Object.fromEntries(names.map((name, model) => [name, shares[model]])),
    fault: bad.length ? `${wrong}, so it counts as 0.` : undefined,
  };
}

/**
 * Put a setting into an address, and keep the address's other parameters.
 *
 * It names every weight, so that it means the same blend when a later run starts elsewhere.
 * @param {string} address
 * @param {View} view
 * @param {Setting | null} setting Null only removes the earlier one.
 */
export function written(address, view, setting) {
  const url = new URL(address);
  const query = new URLSearchParams([...url.searchParams].filter(([key]) => !OURS.test(key)));
  if (setting) {
    for (const { name: side } of view.sides) {
      for (const [model, share] of Object.entries(setting.blends[side] ?? {})) {
        query.set(keyOf(side, model), String(share));
      }
    }
    query.set("metric", setting.metric);
    if (setting.ranks) query.set("ranks", "true");
    query.set("of", view.key);
  }
  url.search = String(query);
  return url.href;
}
