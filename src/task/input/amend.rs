//! `amend`: a `checkpoint` call that threw is sent again with only its faults replaced.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::{SCHEMA, shape};
use crate::task::error::{Code, Refusal};
use crate::task::limits;
use crate::task::value::Id;

/// Each session's last `checkpoint` call that was not committed. It is in memory only: the Task is unchanged.
#[derive(Debug, Default)]
pub struct Unfinished(HashMap<String, Map<String, Value>>);

impl Unfinished {
    /// The arguments to act on: those given, laid over the session's unfinished call if they amend it.
    pub fn resolve(&mut self, session: &str, arguments: Value) -> Result<Value, Refusal> {
        let Value::Object(given) = arguments else { return Ok(arguments) };
        if given.get("action").is_none_or(|action| action != "checkpoint") {
            return Ok(given.into());
        }
        let call = if given.get("amend").is_some_and(|amend| amend == true) {
            let unfinished = self.0.get(session).cloned();
            let repair = "amend has no refused checkpoint call to build on. Leave it out and send the call itself.";
            amended(unfinished.ok_or_else(|| Code::InvalidValue.because(repair))?, given)
        } else {
            given
        };
        self.0.insert(session.to_owned(), amendable(&call));
        Ok(call.into())
    }

    pub fn forget(&mut self, session: &str) {
        self.0.remove(session);
    }
}

const LISTS: [(&str, &str); 2] = [("sources", "sourceId"), ("claims", "claimId")];

fn amended(mut call: Map<String, Value>, given: Map<String, Value>) -> Map<String, Value> {
    if given.get("artifact").is_some_and(Value::is_string) {
        call.remove("edits");
    }
    for (name, value) in given {
        let id = LISTS.iter().find(|(list, _)| *list == name).map(|(_, id)| *id);
        match (id, call.get_mut(&name), value) {
            (Some(id), Some(Value::Array(held)), Value::Array(items)) if items.len() <= limits::CLAIMS => {
                for item in items {
                    match held.iter_mut().find(|held| held[id] == item[id]) {
                        Some(held) => *held = item,
                        None => held.push(item),
                    }
                }
            }
            (_, _, Value::Null) => {}
            (_, _, value) => drop(call.insert(name, value)),
        }
    }
    call
}

/// The call without what an amendment could not take back: unknown fields, and records with no usable id.
fn amendable(call: &Map<String, Value>) -> Map<String, Value> {
    let schema = shape::actions(&SCHEMA).find(|(action, _)| *action == "checkpoint").map(|(_, schema)| schema);
    let fields = schema.into_iter().flat_map(shape::members);
    let mut kept: Map<_, _> =
        fields.filter_map(|(name, ..)| Some((name.to_owned(), call.get(name)?.clone()))).collect();
    for (list, id) in LISTS {
        match kept.get_mut(list) {
            Some(Value::Array(items)) if items.len() <= limits::CLAIMS => {
                items.retain(|item| item[id].as_str().is_some_and(|id| Id::try_from(id.to_owned()).is_ok()));
            }
            _ => drop(kept.remove(list)),
        }
    }
    kept
}
