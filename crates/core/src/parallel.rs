//! Jobs that fall into independent parts. With the feature `parallel`, the parts use every core.

/// What `work` makes of each item, in their order. Each thread that takes part has memory of its own,
/// on which no result may depend.
pub(crate) fn map<T: Sync, M: Default, R: Send>(
    items: &[T],
    work: impl Fn(&mut M, &T) -> R + Sync + Send,
) -> Vec<R> {
    #[cfg(feature = "parallel")]
    if items.len() > 1 {
        use rayon::prelude::*;
        // A few pieces for each thread share the work out, and seldom need new memory.
        let piece = items.len().div_ceil(4 * rayon::current_num_threads());
        return items.par_iter().with_min_len(piece).map_init(M::default, work).collect();
    }
    let mut memory = M::default();
    items.iter().map(|item| work(&mut memory, item)).collect()
}
