//! Turns a working type into its form in the schema, and back.

use std::collections::{BTreeMap, VecDeque};

use rand::rngs::Xoshiro256PlusPlus;

use crate::grid::{Cell, Keys, Point};
use crate::level::{Mode, Place};
use crate::navigator::{Profile, Reason};
use crate::search::{Account, Cuts, Design, Estimate, Planning, Scale};
use crate::sight::Sighting;
use crate::sim::{Ending, Event};
use crate::waypoints::WaypointId;

/// A working type that has a form in the [schema](super).
pub(in crate::sim) trait Stored {
    type Schema;

    fn save(&self) -> Self::Schema;

    /// The value may be one that no run could have, if the file was damaged.
    fn load(saved: &Self::Schema) -> Self;
}

/// Implements [`Stored`] for a struct or an enum whose listed parts have the same names in the
/// schema. Any other fields of a struct are loaded from the value after `..`.
macro_rules! stored {
    (struct $name:ident { $($field:ident),* $(; ..$rest:expr)? }) => {
        impl $crate::sim::schema::Stored for $name {
            type Schema = $crate::sim::schema::$name;

            fn save(&self) -> Self::Schema {
                Self::Schema { $($field: $crate::sim::schema::Stored::save(&self.$field)),* }
            }

            fn load(saved: &Self::Schema) -> Self {
                Self { $($field: $crate::sim::schema::Stored::load(&saved.$field),)* $(..$rest)? }
            }
        }
    };
    (enum $name:ident { $($variant:ident $(($($part:ident),*))?),* }) => {
        impl $crate::sim::schema::Stored for $name {
            type Schema = $crate::sim::schema::$name;

            fn save(&self) -> Self::Schema {
                match self {
                    $(Self::$variant $(($($part),*))? => {
                        Self::Schema::$variant $(($($crate::sim::schema::Stored::save($part)),*))?
                    })*
                }
            }

            fn load(saved: &Self::Schema) -> Self {
                match saved {
                    $(Self::Schema::$variant $(($($part),*))? => {
                        Self::$variant $(($($crate::sim::schema::Stored::load($part)),*))?
                    })*
                }
            }
        }
    };
}
pub(in crate::sim) use stored;

/// Implements [`Stored`] for types that are their own schema.
macro_rules! stored_as_is {
    ($($name:ty),*) => {$(
        impl Stored for $name {
            type Schema = Self;

            fn save(&self) -> Self {
                Clone::clone(self)
            }

            fn load(saved: &Self) -> Self {
                Clone::clone(saved)
            }
        }
    )*};
}

stored_as_is!(Xoshiro256PlusPlus, bool, i32, u32, u64, i64, usize, f64, String, BTreeMap<usize, u32>);
// These are the library's public values, whose serde form is promised in its own right.
stored_as_is!(Cell, Point, Keys, Mode, Place, Reason, Sighting, WaypointId, Event, Ending);

/// Implements [`Stored`] for containers, item by item.
macro_rules! stored_by_item {
    ($($name:ident),*) => {$(
        impl<T: Stored> Stored for $name<T> {
            type Schema = Vec<T::Schema>;

            fn save(&self) -> Self::Schema {
                self.iter().map(T::save).collect()
            }

            fn load(saved: &Self::Schema) -> Self {
                saved.iter().map(T::load).collect()
            }
        }
    )*};
}

stored_by_item!(Vec, VecDeque);

impl<T: Stored> Stored for Option<T> {
    type Schema = Option<T::Schema>;

    fn save(&self) -> Self::Schema {
        self.as_ref().map(T::save)
    }

    fn load(saved: &Self::Schema) -> Self {
        saved.as_ref().map(T::load)
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    type Schema = (A::Schema, B::Schema);

    fn save(&self) -> Self::Schema {
        (self.0.save(), self.1.save())
    }

    fn load(saved: &Self::Schema) -> Self {
        (A::load(&saved.0), B::load(&saved.1))
    }
}

// The floors below know nothing of saving, so their types are tied to the schema here.
stored! { struct Profile { size, passes_locks, keys, costs } }
stored! { struct Account { balance, is_edited, jumps_failed, hierarchy } }
stored! { enum Planning { Unplanned, Planned(estimate), TooLarge } }
stored! { struct Estimate { design, making, repair, bytes } }
stored! { struct Design { cuts, scale } }
stored! { struct Scale { unit, is_directed, is_wide } }

impl Stored for Cuts {
    type Schema = Vec<i16>;

    fn save(&self) -> Self::Schema {
        self.0.to_vec()
    }

    fn load(saved: &Self::Schema) -> Self {
        Self(saved[..].into())
    }
}
