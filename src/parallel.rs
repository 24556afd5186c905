//! Work on every core.

use rayon::prelude::*;

/// Maps in order. A few items are done before threads could start.
pub fn map<'a, T: Sync, U: Send>(items: &'a [T], work: impl Fn(&'a T) -> U + Sync + Send) -> Vec<U> {
    if items.len() < 5 {
        items.iter().map(work).collect()
    } else {
        items.par_iter().with_max_len(4).map(work).collect()
    }
}
