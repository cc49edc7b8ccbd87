//! The baseline: plain memoised minimax on one thread, over an array of 3^cells bytes.

const UNSOLVED: i8 = 0;
/// Added to stored scores, so that the array can start as zeros.
const BIAS: i8 = 64;

pub struct Baseline {
    cells: usize,
    powers: Vec<usize>,
    /// The lines through each cell.
    lines: Vec<Vec<u32>>,
    scores: Vec<i8>,
}

impl Baseline {
    /// The score of the empty board: 0 for a draw, 50 - p for a win on ply p.
    pub fn solve(cells: usize, lines: &[u32]) -> i8 {
        let through = |cell| lines.iter().copied().filter(|line| line >> cell & 1 == 1).collect();
        let mut baseline = Baseline {
            cells,
            powers: (0..cells).map(|cell| 3usize.pow(cell as u32)).collect(),
            lines: (0..cells).map(through).collect(),
            scores: vec![UNSOLVED; 3usize.pow(cells as u32)],
        };
        baseline.minimax(0, 0, 0, 0)
    }

    fn minimax(&mut self, own: u32, enemy: u32, index: usize, ply: usize) -> i8 {
        if ply == self.cells {
            return 0;
        }
        if self.scores[index] != UNSOLVED {
            return self.scores[index] - BIAS;
        }
        let mut best = i8::MIN;
        for cell in (0..self.cells).filter(|cell| (own | enemy) >> cell & 1 == 0) {
            let after = own | 1 << cell;
            best = best.max(if self.lines[cell].iter().any(|line| line & !after == 0) {
                49 - ply as i8
            } else {
                -self.minimax(enemy, after, index + (1 + ply % 2) * self.powers[cell], ply + 1)
            });
        }
        self.scores[index] = best + BIAS;
        best
    }
}
