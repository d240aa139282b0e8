//! What a citation leads to.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use schemars::JsonSchema;
use serde::Serialize;
use url::Url;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[schemars(rename = "AuditTarget")]
pub struct Target {
    pub kind: TargetKind,
    /// A URL without its fragment, a path, or the citation as the report writes it.
    pub address: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "AuditTargetKind")]
pub enum TargetKind {
    Web,
    /// A `file:` URL, or a path from the report's folder.
    File,
    /// An address of another scheme.
    Unsupported,
    /// A citation that the report gives no address for.
    Unresolved,
}

impl Target {
    /// `None` for a link that cites nothing: to a part of the report, or to a mailbox.
    pub fn of_link(destination: &str) -> Option<Self> {
        let destination = destination.trim();
        let new = |kind, address: &str| Some(Self { kind, address: address.to_owned() });
        if let Some(doi) = crate::evidence::metadata::doi(destination) {
            return Some(Self::of_doi(&doi));
        }
        if destination.starts_with("//") || destination.starts_with("www.") {
            return Self::of_link(&format!("https://{}", destination.trim_start_matches('/')));
        }
        match Url::parse(destination) {
            // One letter is a drive.
            Ok(mut url) if url.scheme().len() > 1 => {
                url.set_fragment(None);
                match url.scheme() {
                    "http" | "https" => new(TargetKind::Web, url.as_str()),
                    "file" => new(TargetKind::File, url.as_str()),
                    "mailto" | "tel" => None,
                    _ => new(TargetKind::Unsupported, destination),
                }
            }
            Err(_) if destination.contains("://") => new(TargetKind::Unsupported, destination),
            _ => {
                let path = destination.split(['#', '?']).next().filter(|path| !path.is_empty())?;
                new(TargetKind::File, &percent_decode_str(path).decode_utf8_lossy())
            }
        }
    }

    pub fn of_doi(doi: &str) -> Self {
        const ESCAPED: &AsciiSet = &CONTROLS.add(b'#').add(b'?').add(b'%').add(b'<').add(b'>').add(b'"');
        Self { kind: TargetKind::Web, address: format!("https://doi.org/{}", utf8_percent_encode(doi, ESCAPED)) }
    }

    pub fn unresolved(citation: String) -> Self {
        Self { kind: TargetKind::Unresolved, address: citation }
    }

    /// Why it cannot be retrieved at all.
    pub fn obstacle(&self) -> Option<&'static str> {
        match self.kind {
            TargetKind::Web | TargetKind::File => None,
            TargetKind::Unsupported => Some("Only http and https URLs, DOIs and files can be read."),
            TargetKind::Unresolved => Some("The report gives no URL, DOI or file for this reference."),
        }
    }
}
