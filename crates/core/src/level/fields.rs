//! Settings as tables of fields, from which files are read and written, forms made and docs checked.

use super::value::Expected;
use super::{Fault, Value, did_you_mean, quoted};

/// One setting of a `T`.
#[derive(Debug)]
pub struct Field<T> {
    pub(super) key: &'static str,
    pub(super) help: &'static str,
    /// The value in force, if there is one.
    pub(super) get: fn(&T) -> Option<Value>,
    pub(super) set: fn(&mut T, &Value) -> Result<(), Expected>,
}

impl<T> Field<T> {
    /// Its key in a map file. A dot leads into a sub-table, as in `fire.spread`.
    pub const fn key(&self) -> &'static str {
        self.key
    }

    /// What it does, in a line.
    pub const fn help(&self) -> &'static str {
        self.help
    }

    /// Its value in `owner`, default or not. `None` where it does not apply.
    pub fn get(&self, owner: &T) -> Option<Value> {
        (self.get)(owner)
    }
}

/// Something whose settings can be listed and set by key.
pub trait Fields: Clone + Default + 'static {
    /// Every setting.
    const FIELDS: &'static [Field<Self>];

    /// Gives the setting of a key a value.
    ///
    /// # Errors
    /// If there is no such key, or the value is of the wrong kind or out of range.
    fn set(&mut self, key: &str, value: &Value) -> Result<(), Fault> {
        let keys: Vec<_> = key.split('.').collect();
        let Some(field) = Self::FIELDS.iter().find(|field| field.key == key) else {
            let advice = did_you_mean(key, Self::FIELDS.iter().map(Field::key));
            return Err(Fault::new(&keys, format!("unknown key {}", quoted(key)), advice));
        };
        (field.set)(self, value).map_err(|expected| {
            let help = format!("`{key}` is {}", field.help);
            Fault::new(&keys, format!("`{key}` must be {expected}"), help)
        })
    }

    /// Puts the setting of a key back to its default.
    fn reset(&mut self, key: &str) {
        let mut fresh = Self::default();
        let is_kept = |other: &str| {
            other.strip_prefix(key).is_none_or(|rest| !rest.is_empty() && !rest.starts_with('.'))
        };
        for field in Self::FIELDS.iter().filter(|field| is_kept(field.key)) {
            if let Some(value) = field.get(self) {
                // A value that is out of range stays at its default.
                (field.set)(&mut fresh, &value).ok();
            }
        }
        *self = fresh;
    }

    /// The settings that differ from their defaults: what a file needs to say.
    fn written(&self) -> Vec<(&'static str, Value)> {
        let (mut so_far, mut written) = (Self::default(), Vec::new());
        for field in Self::FIELDS {
            if let Some(value) =
                field.get(self).filter(|value| field.get(&so_far).as_ref() != Some(value))
            {
                (field.set)(&mut so_far, &value).ok();
                // A key inside a sub-table switches its behaviour on by itself.
                written.pop_if(|(last, _): &mut (&str, _)| {
                    field.key.strip_prefix(*last).is_some_and(|rest| rest.starts_with('.'))
                });
                written.push((field.key, value));
            }
        }
        written
    }
}

/// Switches an optional behaviour on, keeping its settings, or off.
pub(super) fn switch<T: Default>(behaviour: &mut Option<T>, value: &Value) -> Result<(), Expected> {
    let on = value.flag().map_err(|_| "true, false or a table")?;
    *behaviour = on.then(|| behaviour.take().unwrap_or_default());
    Ok(())
}

/// A row of a table of fields: key, help, how to read it, and how to set it.
macro_rules! field {
    ($key:literal, $help:literal, |$owner:ident| $get:expr, |$value:ident| $set:expr) => {
        Field {
            key: $key,
            help: $help,
            get: |$owner| $get,
            set: |$owner, $value| {
                $set;
                Ok(())
            },
        }
    };
}
pub(super) use field;
