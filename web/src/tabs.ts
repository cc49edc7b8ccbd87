// The panels beside the board, of which one shows at a time.
import { byId } from '../../src/export/page/dom.js';

const NAMES = ['automaton', 'analysis', 'review'] as const;
export type Tab = typeof NAMES[number];

export let openTab: Tab = 'automaton';

/** Choosing the open one again counts too. */
export function onTab(act: (tab: Tab) => unknown) {
  for (const tab of NAMES) {
    byId(tab).onclick = () => {
      showTab(tab);
      act(tab);
    };
  }
}

export function showTab(tab: Tab) {
  openTab = tab;
  for (const name of NAMES) {
    byId(name).setAttribute('aria-pressed', String(name === tab));
    byId(`${name}-panel`).hidden = name !== tab;
  }
}
