//! References as CSL-JSON.

use serde_json::{Value, json};

use super::{Entry, Name};
use crate::task::value::name_of;

pub fn items(entries: &[Entry]) -> String {
    format!("{:#}\n", entries.iter().map(item).collect::<Value>())
}

fn item(entry: &Entry) -> Value {
    let reference = &entry.reference;
    let name = |name| match name {
        Name::Person { family, given } => json!({ "family": family, "given": given }),
        Name::Literal(literal) => json!({ "literal": literal }),
    };
    let more = reference.more_authors.then_some(Name::Literal("et al."));
    let authors: Vec<_> = entry.names().into_iter().chain(more).map(name).collect();
    let untyped = if entry.url().is_some() { "webpage" } else { "document" };
    let mut item = json!({
        "id": entry.key,
        "type": reference.kind.map_or(untyped.into(), |kind| name_of(&kind)),
        "title": entry.title,
        "author": (!authors.is_empty()).then_some(authors),
        "issued": reference.date.as_deref().map(date),
        "container-title": reference.container,
        "volume": reference.volume,
        "issue": reference.issue,
        "page": reference.pages,
        "DOI": reference.doi,
        "URL": entry.url(),
        "accessed": entry.accessed().as_deref().map(date),
    });
    item.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
    item
}

fn date(iso: &str) -> Value {
    json!({ "date-parts": [iso.split('-').filter_map(|part| part.parse().ok()).collect::<Vec<u16>>()] })
}
