//! What a manager has said through INFO, and the limits that follow from it.

use std::time::Duration;

use crate::system::limits::Limits;

/// Kept back from every limit, for the pipes and a busy machine.
const MARGIN: Duration = Duration::from_millis(25);
/// The share of the match's remaining time that one move may take.
const MOVES_TO_PLAN_FOR: u32 = 20;
/// What managers send as the time left of a match without a clock.
const NO_LIMIT: Duration = Duration::from_millis(i32::MAX as u64);

#[derive(Default)]
pub struct Info {
    timeout_turn: Option<Duration>,
    timeout_match: Option<Duration>,
    /// As last told, less what has been spent since.
    time_left: Option<Duration>,
    /// Whether a move has been charged to `time_left`, which then is not that of a new game.
    is_clock_used: bool,
    max_memory: Option<usize>,
    max_node: Option<u64>,
    threads: Option<usize>,
    pub win: Option<usize>,
    /// As it was told, by number or by name.
    pub rule: Option<String>,
}

impl Info {
    pub fn note(&mut self, key: &str, value: &str) {
        if key == "rule" {
            self.rule = Some(value.to_owned());
        }
        let Ok(value) = value.parse::<i64>() else { return };
        let amount = value.clamp(0, 1 << 40) as u64;
        let (time, unless_zero) = (Duration::from_millis(amount), (amount > 0).then_some(amount));
        match key {
            "timeout_turn" => self.timeout_turn = Some(time),
            "timeout_match" => {
                self.timeout_match = unless_zero.map(|_| time);
                self.start_game();
            }
            // Some managers send a time left of 0 with a match that has no limit.
            "time_left" if amount > 0 || value < 0 || self.timeout_match.is_some() => {
                self.time_left = Some(time);
                self.is_clock_used = false;
            }
            "max_memory" => self.max_memory = unless_zero.and_then(|bytes| bytes.try_into().ok()),
            "max_node" => self.max_node = unless_zero,
            "thread_num" => self.threads = Some(amount.clamp(1, 256) as usize),
            "win_length" => self.win = Some(amount.min(9999) as usize),
            _ => {}
        }
    }

    pub fn start_game(&mut self) {
        if std::mem::take(&mut self.is_clock_used) {
            self.time_left = None;
        }
    }

    pub fn charge(&mut self, spent: Duration) {
        self.time_left = self.clock().map(|left| left.saturating_sub(spent));
        self.is_clock_used = true;
    }

    fn clock(&self) -> Option<Duration> {
        self.time_left.or(self.timeout_match).filter(|&left| left < NO_LIMIT)
    }

    /// `given` are the bot's own, which hold where the manager sets none.
    pub fn limits_of_move(&self, given: &Limits) -> Limits {
        let turn = self
            .timeout_turn
            .map(|limit| limit.mul_f64(0.95).saturating_sub(MARGIN))
            .or(given.time);
        let fair_share =
            self.clock().map(|left| left.saturating_sub(10 * MARGIN) / MOVES_TO_PLAN_FOR);
        let (time, nodes) =
            (turn.into_iter().chain(fair_share).min(), self.max_node.or(given.nodes));
        Limits {
            time: time.or(nodes.is_none().then_some(Limits::DEFAULT_TIME)),
            nodes,
            threads: self.threads.unwrap_or(given.threads),
            // The other half is for the program itself.
            memory: self.max_memory.map_or(given.memory, |bytes| given.memory.min(bytes / 2)),
            ..given.clone()
        }
    }
}
