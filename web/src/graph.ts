// How a game stood after each move: up where X was ahead, and down where O was.
import type { ReviewedMove } from 'tictactoe-dfa';
import { svg } from '../../src/export/page/dom.js';

const [WIDTH, REACH, MARGIN] = [400, 34, 7];

export function graphOf(moves: ReviewedMove[], current: ReviewedMove | undefined, onChoose: (move: ReviewedMove) => void) {
  const step = WIDTH / moves.length;
  const bar = (move: ReviewedMove) => {
    const x = (move.ply - 1) * step;
    const isMarked = move.verdict !== 'ok' || move.isTurningPoint;
    const group = svg('g', { class: move === current ? 'current' : '' },
      svg('rect', { x, y: -REACH - MARGIN, width: step, height: 2 * (REACH + MARGIN), class: 'column' }),
      svg('rect', { x, y: Math.min(0, -move.balance * REACH), width: step, height: Math.abs(move.balance) * REACH, class: move.balance > 0 ? 'X' : 'O' }),
      isMarked ? svg('circle', { cx: x + step / 2, cy: -move.balance * REACH, r: move.isTurningPoint ? 5 : 2.5 }) : '');
    group.onclick = () => onChoose(move);
    return group;
  };
  const box = `0 ${-REACH - MARGIN} ${WIDTH} ${2 * (REACH + MARGIN)}`;
  return svg('svg', { viewBox: box, class: 'graph', role: 'img', 'aria-label': 'Who was ahead after each move; the list below has the same' },
    ...moves.map(bar), svg('path', { d: `M0 0H${WIDTH}` }), svg('text', { x: 3, y: 6 - REACH }, 'X ahead'), svg('text', { x: 3, y: REACH + 2 }, 'O ahead'));
}
