//! DOIs, by syntax alone. None is ever resolved.

use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::Regex;

use super::error::{Code, Fault};
use crate::task::value::trim;
use crate::text::phrase::mention;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// Whether `origin` is a DOI. One that is written like a DOI and is not one is refused.
pub fn is_doi(origin: &str) -> Result<bool, Fault> {
    static PREFIX: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^(doi:\s*|https?://(dx\.|www\.)?doi\.org/)"));
    // The registry allows any printable character in a suffix.
    static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"^10\.[0-9]{4,9}(\.[0-9]+)*/[^\s\p{Cc}]+$"));
    static FILE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\.[A-Za-z][A-Za-z0-9]{0,7}$"));

    let origin = trim(origin);
    let name = match PREFIX.find(origin) {
        Some(prefix) if prefix.as_str().ends_with('/') => {
            percent_decode_str(&origin[prefix.end()..]).decode_utf8_lossy()
        }
        Some(prefix) => origin[prefix.end()..].into(),
        None if NAME.is_match(origin) || (origin.starts_with("10.") && !FILE.is_match(origin)) => origin.into(),
        None => return Ok(false),
    };
    if NAME.is_match(&name) {
        return Ok(true);
    }
    Err(Code::InvalidDoi.because(format!(
        "origin {} is not a valid DOI. Give 10., four to nine digits, a slash and a suffix with no spaces. \
         For a file, start the path with ./",
        mention(origin)
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn real_dois_pass_in_every_spelling() {
        for origin in [
            "10.1038/nature12373",
            " DOI: 10.1000/x ",
            "10.1023/A:1010933404324",
            "10.1002/(SICI)1097-4571(199806)49:8<693::AID-ASI4>3.0.CO;2-0",
            "https://doi.org/10.1000%2Fa+b",
            "HTTP://DX.DOI.ORG/10.1000.10/123",
            "10.1371/journal.pone",
        ] {
            assert!(is_doi(origin).unwrap(), "{origin}");
        }
    }

    #[test]
    fn files_and_pages_are_not_dois_and_near_misses_are_refused() {
        for origin in ["10.notes.md", "10.intro/a.txt", "./10.1000/x", "https://doi.org.example/10.1000/x"] {
            assert!(!is_doi(origin).unwrap(), "{origin}");
        }
        for origin in ["10.12/abc", "10.1000/", "10.1000", "doi:11.1000/x", "10.1000/a b", "https://doi.org/"] {
            assert_eq!(is_doi(origin).unwrap_err().code, Code::InvalidDoi, "{origin}");
        }
    }
}
