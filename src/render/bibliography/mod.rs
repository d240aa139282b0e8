//! The Artifact for Pandoc, with its references as CSL-JSON and BibTeX. A field that nobody stated is left out.

mod bibtex;
mod csl;
mod markdown;

use schemars::JsonSchema;
use serde::Serialize;

use super::artifact::Cited;
use super::references::Work;
use super::text::fenced;
use crate::evidence::metadata::Reference;
use crate::task::state::{Origin, Source};
use crate::text::sentence::is_unspaced;

const MARKDOWN_FILE: &str = "artifact.md";
const CSL_FILE: &str = "references.json";
const BIBTEX_FILE: &str = "references.bib";

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "PandocExport")]
pub struct Pandoc {
    /// To be written side by side, in a new folder.
    files: Vec<File>,
    command: String,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "PandocFile")]
struct File {
    path: &'static str,
    content: String,
}

/// One work, ready for either format.
struct Entry<'a> {
    key: String,
    title: String,
    reference: Reference,
    source: &'a Source,
}

impl Pandoc {
    pub fn of(cited: &Cited, title: &str) -> Self {
        let mut entries: Vec<Entry> = Vec::new();
        for work in &cited.references.works {
            let (source, reference) = (work.lead(), work.reference());
            let title = reference.title.clone().unwrap_or_else(|| source.title.to_string());
            entries.push(Entry { key: key(work, &entries), title, reference, source });
        }
        let files = [
            (MARKDOWN_FILE, markdown::document(cited, title, &entries)),
            (CSL_FILE, csl::items(&entries)),
            (BIBTEX_FILE, entries.iter().map(bibtex::entry).collect::<Vec<_>>().join("\n")),
        ];
        Self {
            files: files.map(|(path, content)| File { path, content }).into(),
            command: format!(
                "pandoc --citeproc --from markdown+east_asian_line_breaks {MARKDOWN_FILE} --output artifact.docx"
            ),
        }
    }

    pub fn text(&self) -> String {
        let files: String = self
            .files
            .iter()
            .map(|File { path, content }| format!("\n\n{path}:\n{}", fenced(content.trim_end())))
            .collect();
        format!(
            "Write these files into a new folder, and there run `{}`. Add --csl for another style.{files}",
            self.command
        )
    }
}

/// The work's first Source id, if Pandoc reads all of it as a key and BibTeX, which ignores case, can tell it apart.
fn key(work: &Work, earlier: &[Entry]) -> String {
    let id = &work.excerpts[0].source_id;
    let is_plain = id.split(['.', '-', '_']).all(|part| !part.is_empty());
    let is_free = !earlier.iter().any(|entry| entry.key.eq_ignore_ascii_case(id));
    // No Source id has a colon.
    if is_plain && is_free { id.to_string() } else { format!("ref:{}", earlier.len() + 1) }
}

impl Entry<'_> {
    /// A path on the author's machine means nothing to a reader.
    fn url(&self) -> Option<&str> {
        (self.source.resource.origin == Origin::Web).then(|| self.source.document())
    }

    /// The day on which Raven last found the excerpt at `url`.
    fn accessed(&self) -> Option<String> {
        let finding = self.source.check.finding().filter(|_| self.source.is_reachable() && self.url().is_some())?;
        Some(finding.checked_at.to_string()[..10].into())
    }

    fn names(&self) -> Vec<Name<'_>> {
        let people = self.reference.authors.iter().map(|author| Name::of(author));
        people.chain(self.reference.organization.as_deref().map(Name::Literal)).collect()
    }
}

#[derive(Debug, PartialEq)]
enum Name<'a> {
    Person {
        family: &'a str,
        given: &'a str,
    },
    /// An organisation, or a name that is not written in parts.
    Literal(&'a str),
}

impl<'a> Name<'a> {
    fn of(name: &'a str) -> Self {
        // "van der Berg": the family name starts at its first particle.
        let particle =
            name.match_indices(' ').map(|(at, _)| at).find(|&at| name[at + 1..].starts_with(char::is_lowercase));
        let parts = match (name.split_once(','), name.rsplit_once(' ')) {
            _ if name.contains(is_unspaced) => None,
            (Some(parts), _) => Some(parts),
            // "Lind AB", as medical indexes write it.
            (None, Some((family, initials)))
                if initials.len() <= 3 && initials.bytes().all(|byte| byte.is_ascii_uppercase()) =>
            {
                Some((family, initials))
            }
            (None, last) => {
                particle.map(|at| (&name[at..], &name[..at])).or(last.map(|(given, family)| (family, given)))
            }
        };
        let parts = parts
            .map(|(family, given)| (family.trim(), given.trim()))
            .filter(|(family, given)| !family.is_empty() && !given.is_empty());
        parts.map_or(Self::Literal(name), |(family, given)| Self::Person { family, given })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_split_only_where_its_form_says_how() {
        for (name, family, given) in [
            ("Lind, Ann B.", "Lind", "Ann B."),
            ("Ann B. Lind", "Lind", "Ann B."),
            ("Lind AB", "Lind", "AB"),
            ("Jo van der Berg", "van der Berg", "Jo"),
        ] {
            assert_eq!(Name::of(name), Name::Person { family, given });
        }
        for name in ["王小明", "山田 太郎", "Plato"] {
            assert_eq!(Name::of(name), Name::Literal(name));
        }
    }
}
