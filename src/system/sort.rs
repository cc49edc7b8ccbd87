//! Sorting by a number. All such sorts share one copy of the code, which keeps the site's download small.

/// The least key first; equal ones keep their order.
pub fn by_rising_key<T>(items: &mut [T], key: impl Fn(&T) -> i32) {
    items.sort_by_cached_key(key);
}

/// The greatest score first; equal ones keep their order.
pub fn by_falling_score<T>(items: &mut [T], score: impl Fn(&T) -> f64) {
    items.sort_by_cached_key(|item| {
        // The order of `f64::total_cmp`, turned round.
        let bits = score(item).to_bits() as i64;
        if bits < 0 { bits & i64::MAX } else { !bits }
    });
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_total_order() {
        let mut scores = [0.0, -1.5, f64::INFINITY, 2.0, -0.0, -f64::INFINITY, 1e-9, -3.0];
        super::by_falling_score(&mut scores, |&score| score);
        assert!(scores.is_sorted_by(|a, b| a.total_cmp(b).is_gt()), "{scores:?}");
    }
}
