// A small picture of a board, for a state's box.
import { svg } from './dom.js';
import { placeOf } from './shape.js';
/** @import { Marks, Shape } from './board.js' */

/**
 * @param {Shape} shape
 * @param {Marks} marks
 * @param {number | null} reply
 * @param {number} size
 */
export function miniature(shape, marks, reply, size) {
  // Layers go in rows here, so that the picture stays about square.
  const [across, pitch] = [Math.ceil(Math.sqrt(shape.layers)), [shape.width + 0.5, shape.height + 0.5]];
  const [width, height] = [across * pitch[0] - 0.5, Math.ceil(shape.layers / across) * pitch[1] - 0.5];
  const scale = size / Math.max(width, height);
  const picture = svg('g', { class: 'miniature', transform: `scale(${scale}) translate(${-width / 2} ${-height / 2})` });
  const corner = (/** @type {number} */ cell) => {
    const { column, row, layer } = placeOf(shape, cell);
    return { x: layer % across * pitch[0] + column, y: Math.floor(layer / across) * pitch[1] + row };
  };
  if (reply !== null) picture.append(svg('rect', { ...corner(reply), width: 1, height: 1, class: 'reply' }));
  for (let layer = 0; layer < shape.layers; layer++) {
    const { x, y } = corner(layer * shape.width * shape.height);
    const columns = Array.from({ length: shape.width - 1 }, (_, i) => `M${x + i + 1} ${y}v${shape.height}`);
    const rows = Array.from({ length: shape.height - 1 }, (_, i) => `M${x} ${y + i + 1}h${shape.width}`);
    picture.append(svg('path', { d: [...columns, ...rows].join(''), class: 'rules' }));
  }
  marks.forEach((mark, cell) => {
    const { x, y } = corner(cell);
    if (mark === 'X') picture.append(svg('path', { d: `M${x + 0.25} ${y + 0.25}l.5 .5m0 -.5l-.5 .5`, class: 'cross' }));
    if (mark === 'O') picture.append(svg('circle', { cx: x + 0.5, cy: y + 0.5, r: 0.27, class: 'ring' }));
  });
  return picture;
}
