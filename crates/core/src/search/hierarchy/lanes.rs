//! The integer costs that the tables keep, and operations on sixteen at a time, which compile to
//! vector code.

use std::cmp::Ordering;
use std::fmt::Debug;
use std::ops::Add;

use multiversion::multiversion;

pub(super) const LANES: usize = 16;

/// How many operations on [`Lanes`] take as long as A* takes to expand a cell, the unit of work.
pub(super) const OPERATIONS_PER_WORK: usize = 32;

/// A cost, in 32 bits where those are enough, and else in 64.
pub(super) trait Weight:
    Copy + PartialOrd + Default + Debug + Add<Output = Self> + Into<u64> + Send + Sync
{
    /// The cost that stands for "no way". Twice this does not overflow, so no sum has to be
    /// checked.
    const NONE: Self;
    /// Two costs below this add up to less than `NONE`, so neither is ever mistaken for it.
    const LIMIT: Self;

    /// A cost as a weight, or `LIMIT` if it is more.
    fn new(cost: u64) -> Self;

    fn least(self, other: Self) -> Self;

    /// Whether this is a real cost that has reached `LIMIT`, so that a sum with it could be taken
    /// for `NONE`.
    fn overflows(self) -> bool {
        (self < Self::LIMIT) != (self < Self::NONE)
    }
}

/// Defines a [`Weight`]: a whole number that is kept in the bits of a float. Positive floats are in
/// the order of their bits, and every x86-64 has a vector instruction for the lesser of two floats,
/// but none for the lesser of two such integers.
macro_rules! weight {
    ($name:ident, $whole:ty, $float:ty) => {
        #[derive(Clone, Copy, Debug, Default)]
        pub(super) struct $name($float);

        impl Weight for $name {
            const NONE: Self = Self(<$float>::from_bits(<$float>::MAX.to_bits() / 2));
            const LIMIT: Self = Self(<$float>::from_bits(<$float>::MAX.to_bits() / 4));

            #[inline]
            fn new(cost: u64) -> Self {
                Self(<$float>::from_bits(cost.min(Self::LIMIT.into()) as $whole))
            }

            #[inline]
            fn least(self, other: Self) -> Self {
                Self(if self.0 < other.0 { self.0 } else { other.0 })
            }
        }

        impl From<$name> for u64 {
            #[inline]
            fn from(weight: $name) -> Self {
                weight.0.to_bits().into()
            }
        }

        impl Add for $name {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self(<$float>::from_bits(self.0.to_bits() + other.0.to_bits()))
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                self.0.partial_cmp(&other.0)
            }

            #[inline]
            fn lt(&self, other: &Self) -> bool {
                self.0 < other.0
            }
        }
    };
}

weight!(Narrow, u32, f32);
weight!(Wide, u64, f64);

/// A cost has come up that this [`Weight`] has too few bits for.
#[derive(Clone, Copy, Debug)]
pub(super) struct CostOverflow;

/// The costs to sixteen gates, or from them.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Lanes<W>(pub(super) [W; LANES]);

impl<W: Weight> Lanes<W> {
    pub(super) const NONE: Self = Self([W::NONE; LANES]);

    /// Lowers each lane to `first` plus the same lane of `onward`, if that is less. `first` is the
    /// cost to an intermediate place, and `onward` the costs from there.
    #[inline]
    pub(super) fn relax(&mut self, first: W, onward: &Self) {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].least(first + onward.0[lane]);
        }
    }

    /// Does [`relax`](Self::relax) for many places, each given as its index in `onward` and the cost of getting there.
    #[inline]
    pub(super) fn relax_all(&mut self, places: &[(u32, W)], onward: &[Self]) {
        relax_all(self, places, onward);
    }

    /// Sets `marks` to `mark` in each lane whose cost equals `first` plus the same lane of
    /// `onward`.
    #[inline]
    pub(super) fn mark_sums(&self, first: W, onward: &Self, mark: u32, marks: &mut [u32; LANES]) {
        for (lane, old) in marks.iter_mut().enumerate() {
            let all_or_none = u32::from(first + onward.0[lane] == self.0[lane]).wrapping_neg();
            *old ^= (*old ^ mark) & all_or_none;
        }
    }

    /// Whether a test holds for any lane. It tries all, which is quicker than stopping early.
    #[inline]
    pub(super) fn any(test: impl Fn(usize) -> bool) -> bool {
        (0..LANES).fold(false, |any, lane| any | test(lane))
    }

    #[inline]
    pub(super) fn differs(&self, other: &Self) -> bool {
        Self::any(|lane| self.0[lane] != other.0[lane])
    }

    #[inline]
    pub(super) fn check(&self) -> Result<(), CostOverflow> {
        if Self::any(|lane| self.0[lane].overflows()) { Err(CostOverflow) } else { Ok(()) }
    }
}

/// Asks the processor to load some values into its caches ahead of their use. On a large grid, a
/// query would otherwise spend most of its time waiting for memory.
#[inline]
pub(super) fn prefetch<T>(values: &[T]) {
    const CACHE_LINE: usize = 64;
    for index in (0..values.len()).step_by((CACHE_LINE / size_of::<T>()).max(1)) {
        prefetch_index::prefetch_index(values, index);
    }
}

/// One cost of a list that is kept sixteen at a time.
#[inline]
pub(super) fn at<W: Weight>(list: &[Lanes<W>], index: usize) -> W {
    list[index / LANES].0[index % LANES]
}

#[multiversion(targets("x86_64+avx2"))]
fn relax_all<W: Weight>(costs: &mut Lanes<W>, places: &[(u32, W)], onward: &[Lanes<W>]) {
    // Two accumulators, since each update of one has to wait for its previous update.
    let (mut even, mut odd, (pairs, rest)) = (*costs, Lanes::NONE, places.as_chunks());
    for &[(one, to_one), (other, to_other)] in pairs {
        even.relax(to_one, &onward[one as usize]);
        odd.relax(to_other, &onward[other as usize]);
    }
    for &(place, first) in rest {
        even.relax(first, &onward[place as usize]);
    }
    even.relax(W::default(), &odd);
    *costs = even;
}
