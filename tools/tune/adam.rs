//! Adam: gradient descent with a step size for each weight.

#[derive(Default)]
pub struct Adam {
    /// For each weight, running means of its gradient and of the square of that.
    moments: Vec<(f32, f32)>,
}

impl Adam {
    /// Moves each weight against its gradient, and clears the gradient.
    pub fn step<'a>(&mut self, pairs: impl Iterator<Item = (&'a mut f32, &'a mut f32)>, rate: f32) {
        for (index, (weight, gradient)) in pairs.enumerate() {
            let gradient = std::mem::take(gradient);
            if index == self.moments.len() {
                self.moments.push((0.0, gradient * gradient));
            }
            let (mean, square) = &mut self.moments[index];
            // The small terms keep the means from sinking into slow, subnormal numbers.
            *mean += 0.1 * (gradient - *mean) + 1e-20;
            *square += 0.01 * (gradient * gradient - *square) + 1e-20;
            *weight -= rate * *mean / (square.sqrt() + 1e-6);
        }
    }
}

/// The share of the full rate to use when so much of the training is done: it rises briefly,
/// and sinks to nothing.
pub fn schedule(done: f32) -> f32 {
    (100.0 * done).min(1.0) * (1.5 * (1.0 - done)).min(1.0)
}

pub fn softmax(logits: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut shares: Vec<f32> = logits.collect();
    let top = shares.iter().copied().fold(f32::MIN, f32::max);
    shares.iter_mut().for_each(|share| *share = (*share - top).max(-30.0).exp());
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    shares
}

/// Asserts that some of the weights have about the slope that a nudge shows.
#[cfg(test)]
pub fn assert_slopes(gradient: Vec<f32>, loss_after: impl Fn(usize, f32) -> f32) {
    let steep = gradient.iter().enumerate().filter(|(_, slope)| slope.abs() > 0.01);
    let is_right = |(index, slope): (usize, &f32)| {
        let measured = (loss_after(index, 0.001) - loss_after(index, -0.001)) / 0.002;
        (measured - slope).abs() < 0.002 + 0.05 * slope.abs()
    };
    let results: Vec<bool> = steep.step_by(3).map(is_right).collect();
    // A nudge now and then crosses the point at which a lane is cut off.
    let wrong = results.iter().filter(|&&is_right| !is_right).count();
    assert!(results.len() > 50 && 10 * wrong < results.len(), "{wrong} of {}", results.len());
}
