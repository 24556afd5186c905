//! Work on every core.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

/// Fewer items than this are done before threads could start.
const WORTH_THREADS: usize = 5;
const WORTH_THREADS_IF_QUICK: usize = 200;

pub fn is_worth_threads(items: usize) -> bool {
    items >= WORTH_THREADS
}

/// Maps in order.
pub fn map<'a, T: Sync, U: Send>(items: &'a [T], work: impl Fn(&'a T) -> U + Sync + Send) -> Vec<U> {
    map_if_many(items, WORTH_THREADS, work)
}

/// As [`map`], for quick work that is worth threads only from `many` items.
pub fn map_if_many<'a, T: Sync, U: Send>(
    items: &'a [T],
    many: usize,
    work: impl Fn(&'a T) -> U + Sync + Send,
) -> Vec<U> {
    if items.len() < many {
        return items.iter().map(work).collect();
    }
    items.par_iter().with_max_len(batch_size(items.len())).map(work).collect()
}

/// As [`map`], for work that keeps its items.
pub fn map_owned<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    if !is_worth_threads(items.len()) {
        return items.into_iter().map(work).collect();
    }
    let size = batch_size(items.len());
    items.into_par_iter().with_max_len(size).map(work).collect()
}

/// Changes each item in place. It is for quick work.
pub fn update<T: Send>(items: &mut [T], work: impl Fn(&mut T) + Sync + Send) {
    if items.len() < WORTH_THREADS_IF_QUICK {
        return items.iter_mut().for_each(work);
    }
    items.par_iter_mut().for_each(work);
}

/// Small batches keep every thread busy to the end.
fn batch_size(items: usize) -> usize {
    if items < 64 { 1 } else { 4 }
}

/// A panic on another thread ends the run anyway, so a poisoned lock is no further fault.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
