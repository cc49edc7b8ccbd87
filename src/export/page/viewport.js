// A window on a board that may be larger than the screen: it pans and zooms.
import { button, html } from './dom.js';

const ZOOM_STEP = 1.4;
const LARGEST_CELL_PIXELS = 64;
/** A board whose cells would be smaller than the first of these starts with the second. */
const [LEAST_CELL_PIXELS, ZOOMED_CELL_PIXELS] = [14, 30];
/** A mouse that has moved further than this is dragging, and plays no move. */
const DRAG_PIXELS = 6;

export class Viewport {
  #zoom = 1;
  #columns = 1;
  #content;

  /**
   * @param {HTMLElement} content
   * @param {() => void} onLastMove
   */
  constructor(content, onLastMove) {
    this.#content = content;
    this.frame = html('div', { class: 'viewport' }, content);
    this.controls = html('div', { class: 'zoom' },
      button({ 'aria-label': 'Zoom out' }, () => this.zoomBy(1 / ZOOM_STEP), '−'),
      button({ 'aria-label': 'Zoom in' }, () => this.zoomBy(ZOOM_STEP), '+'),
      button({}, () => this.zoomBy(0), 'Whole board'),
      button({}, onLastMove, 'Last move'));
    this.frame.addEventListener('wheel', event => {
      if (!event.ctrlKey || this.controls.hidden) return;
      event.preventDefault();
      this.zoomBy(ZOOM_STEP ** -Math.max(-1, Math.min(1, event.deltaY / 50)));
    }, { passive: false });
    this.#panByMouse();
    this.#zoomByPinch();
  }

  /**
   * Starts at the centre.
   * @param {number} columns
   */
  reset(columns) {
    this.#columns = columns;
    this.zoomBy(0);
    const cellPixels = this.#content.offsetWidth / columns;
    if (cellPixels < LEAST_CELL_PIXELS) this.zoomBy(ZOOMED_CELL_PIXELS / cellPixels);
  }

  /** @param {number} factor */
  zoomBy(factor) {
    const { frame } = this;
    const across = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    const down = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
    const largest = this.#zoom * LARGEST_CELL_PIXELS * this.#columns / this.#content.offsetWidth;
    this.#zoom = Math.max(1, Math.min(this.#zoom * factor, largest) || 1);
    this.#content.style.setProperty('--zoom', String(this.#zoom));
    frame.scrollTo(across * frame.scrollWidth - frame.clientWidth / 2, down * frame.scrollHeight - frame.clientHeight / 2);
  }

  /**
   * Centres the cells from one to another if any is out of sight, without scrolling the page. It says whether it did.
   * @type {(topLeft: Element, bottomRight: Element) => boolean}
   */
  reveal(topLeft, bottomRight) {
    if (this.#zoom === 1) return false;
    const [{ left, top }, { right, bottom }, outer] = [topLeft, bottomRight, this.frame].map(element => element.getBoundingClientRect());
    if (left >= outer.left && right <= outer.right && top >= outer.top && bottom <= outer.bottom) return false;
    this.frame.scrollBy((left + right - outer.left - outer.right) / 2, (top + bottom - outer.top - outer.bottom) / 2);
    return true;
  }

  #panByMouse() {
    let [travelled, x, y] = [0, 0, 0];
    this.frame.addEventListener('pointerdown', event => { [travelled, x, y] = [0, event.x, event.y]; });
    this.#content.addEventListener('pointermove', event => {
      if (event.pointerType !== 'mouse' || event.buttons !== 1 || this.#zoom === 1) return;
      travelled += Math.hypot(event.x - x, event.y - y);
      this.frame.scrollBy(x - event.x, y - event.y);
      ({ x, y } = event);
    });
    this.frame.addEventListener('click', event => {
      if (event.detail > 0 && travelled > DRAG_PIXELS) event.stopPropagation();
    }, { capture: true });
  }

  #zoomByPinch() {
    let spread = 0;
    this.frame.addEventListener('touchstart', () => { spread = 0; }, { passive: true });
    this.frame.addEventListener('touchmove', event => {
      if (event.touches.length !== 2 || this.controls.hidden) return;
      event.preventDefault();
      const [a, b] = event.touches;
      const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      if (spread) this.zoomBy(now / spread);
      spread = now;
    }, { passive: false });
  }
}
