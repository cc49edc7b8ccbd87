// Making elements. Text only ever goes in as text nodes, so none of it can become markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} E
 * @param {E} made
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @type {<T extends keyof HTMLElementTagNameMap>(tag: T, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElementTagNameMap[T]} */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: keyof SVGElementTagNameMap, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** @type {(attributes: Attributes, onclick: () => void, ...children: (Node | string)[]) => HTMLButtonElement} */
export const button = (attributes, onclick, ...children) =>
  Object.assign(html('button', { type: 'button', ...attributes }, ...children), { onclick });

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no element "${id}"`);
  return found;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus on the button.
 * @param {Element} control
 * @param {boolean} isEnabled
 */
export function enable(control, isEnabled) {
  control.setAttribute('aria-disabled', String(!isEnabled));
}

/**
 * Replaces a list's rows and scrolls one to its middle. If the focus was in it, that goes to `focused`, or else to the list.
 * @type {(list: HTMLElement, rows: HTMLElement[], chosen: { centred?: HTMLElement | null, focused?: HTMLElement | null }) => void}
 */
export function refill(list, rows, { centred, focused }) {
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...rows);
  if (centred) list.scrollTop = centred.offsetTop - list.clientHeight / 2;
  if (hadFocus) (focused ?? list).focus({ preventScroll: true });
}

/** @type {(rows: HTMLElement[]) => HTMLElement | undefined} */
export const currentIn = rows => rows.flatMap(row => /** @type {HTMLElement | null} */ (row.querySelector('[aria-current="true"]')) ?? []).at(0);
