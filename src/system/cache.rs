//! Keeping what is costly to make for the rest of the run.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The oldest goes once there are so many.
const KEPT: usize = 16;

pub struct Cache<K, T>(Mutex<Vec<(K, Arc<T>)>>);

impl<K: PartialEq, T> Cache<K, T> {
    pub const fn new() -> Cache<K, T> {
        Cache(Mutex::new(Vec::new()))
    }

    pub fn get_or_make(&self, key: K, make: impl FnOnce() -> Option<Arc<T>>) -> Option<Arc<T>> {
        self.get(&key).or_else(|| Some(self.keep(key, make()?)))
    }

    /// The same where making cannot fail.
    pub fn get_or_insert(&self, key: K, make: impl FnOnce() -> T) -> Arc<T> {
        self.get(&key).unwrap_or_else(|| self.keep(key, Arc::new(make())))
    }

    /// No lock is held while something is made: rayon may run another caller on this thread.
    fn lock(&self) -> MutexGuard<'_, Vec<(K, Arc<T>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, key: &K) -> Option<Arc<T>> {
        self.lock().iter().find(|(made_for, _)| made_for == key).map(|(_, found)| found.clone())
    }

    fn keep(&self, key: K, made: Arc<T>) -> Arc<T> {
        let mut kept = self.lock();
        if kept.len() == KEPT {
            kept.remove(0);
        }
        kept.push((key, made.clone()));
        made
    }
}
