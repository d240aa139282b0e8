//! The difference between two JSON values. It knows nothing of Tasks, so a new field needs no new record format.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::text::lines;

/// A shorter string is cheaper to replace than to patch.
const PATCHED_BYTES: usize = 256;

/// `at` is a JSON Pointer. Changes apply in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "kebab-case")]
pub enum Change {
    /// Replaces a value, or adds a member to an object.
    Set {
        at: String,
        value: Value,
    },
    Remove {
        at: String,
    },
    Splice {
        at: String,
        index: usize,
        delete: usize,
        items: Vec<Value>,
    },
    /// Replaces runs of a string's lines: (first line, lines deleted, text inserted), counted in the old string.
    Lines {
        at: String,
        hunks: Vec<(usize, usize, String)>,
    },
}

pub fn between(before: &Value, after: &Value) -> Vec<Change> {
    let mut changes = Vec::new();
    diff(before, after, "", &mut changes);
    changes
}

/// Both values are serialised Rust types, which bounds the depth and keeps `/` and `~` out of the keys.
fn diff(before: &Value, after: &Value, at: &str, changes: &mut Vec<Change>) {
    match (before, after) {
        _ if before == after => {}
        (Value::Object(before), Value::Object(after)) => {
            changes.extend(
                before
                    .keys()
                    .filter(|key| !after.contains_key(*key))
                    .map(|key| Change::Remove { at: format!("{at}/{key}") }),
            );
            for (key, value) in after {
                let at = format!("{at}/{key}");
                match before.get(key) {
                    Some(old) => diff(old, value, &at, changes),
                    None => changes.push(Change::Set { at, value: value.clone() }),
                }
            }
        }
        (Value::Array(before), Value::Array(after)) => {
            let texts = |items: &[Value]| items.iter().map(Value::to_string).collect::<Vec<_>>();
            // Last first, so that each index still means what it did in `before`.
            for hunk in lines::hunks(&texts(before), &texts(after)).into_iter().rev() {
                let (old, new) = (lines::side(before, &hunk.before), lines::side(after, &hunk.after));
                let (start, paired) = (hunk.before.start as usize, old.len().min(new.len()));
                for (offset, (old, new)) in old.iter().zip(new).enumerate() {
                    diff(old, new, &format!("{at}/{}", start + offset), changes);
                }
                if old.len() != new.len() {
                    changes.push(Change::Splice {
                        at: at.into(),
                        index: start + paired,
                        delete: old.len() - paired,
                        items: new[paired..].to_vec(),
                    });
                }
            }
        }
        (Value::String(before), Value::String(after)) if after.len() > PATCHED_BYTES => {
            let (old, new) = (lines::split(before), lines::split(after));
            let hunks = lines::hunks(&old, &new).into_iter();
            let hunks = hunks
                .map(|hunk| (hunk.before.start as usize, hunk.before.len(), lines::side(&new, &hunk.after).concat()));
            changes.push(Change::Lines { at: at.into(), hunks: hunks.collect() });
        }
        _ => changes.push(Change::Set { at: at.into(), value: after.clone() }),
    }
}

impl Change {
    /// None if `value` is not what the change was made for.
    pub fn apply(&self, value: &mut Value) -> Option<()> {
        match self {
            Self::Set { at, value: new } => match value.pointer_mut(at) {
                Some(old) => old.clone_from(new),
                None => {
                    let (parent, key) = at.rsplit_once('/')?;
                    value.pointer_mut(parent)?.as_object_mut()?.insert(key.into(), new.clone());
                }
            },
            Self::Remove { at } => {
                let (parent, key) = at.rsplit_once('/')?;
                value.pointer_mut(parent)?.as_object_mut()?.shift_remove(key)?;
            }
            Self::Splice { at, index, delete, items } => {
                let array = value.pointer_mut(at)?.as_array_mut()?;
                let end = index.checked_add(*delete).filter(|&end| end <= array.len())?;
                array.splice(*index..end, items.iter().cloned());
            }
            Self::Lines { at, hunks } => {
                let target = value.pointer_mut(at)?;
                let old = lines::split(target.as_str()?);
                let (mut text, mut next) = (String::new(), 0);
                for (first, deleted, inserted) in hunks {
                    text.extend(old.get(next..*first)?.iter().copied().chain([inserted.as_str()]));
                    next = first.checked_add(*deleted)?;
                }
                text.extend(old.get(next..)?.iter().copied());
                *target = text.into();
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn any(rng: &mut Rng, depth: u8) -> Value {
        match rng.u8(..if depth == 0 { 3 } else { 7 }) {
            0 => Value::Null,
            1 => rng.u8(..3).into(),
            2 => (0..rng.usize(..90))
                .map(|_| ["a line\n", "另一行\n", "\n", "no end"][rng.usize(..4)])
                .collect::<String>()
                .into(),
            3 | 4 => (0..rng.usize(..6)).map(|_| any(rng, depth - 1)).collect(),
            _ => {
                (0..rng.usize(..4)).map(|_| (["a", "b", "c"][rng.usize(..3)].to_owned(), any(rng, depth - 1))).collect()
            }
        }
    }

    #[test]
    fn applying_the_changes_gives_the_later_value() {
        for seed in 0..2_000 {
            let rng = &mut Rng::with_seed(seed);
            let (mut value, after) = (any(rng, 3), any(rng, 3));
            for change in between(&value, &after) {
                change.apply(&mut value).unwrap();
            }
            assert_eq!(value, after, "seed {seed}");
        }
    }
}
