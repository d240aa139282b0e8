//! Links that open a page at the cited passage.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::task::state::{Origin, Source};

/// A text fragment gives `-`, `,` and `&` a meaning, and Markdown does to the other marks.
const FRAGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.');
/// Enough at each end to single the passage out. A link's length is paid in tokens at every citation.
const END_BYTES: usize = 18;

/// The Source's URL; for a verified web passage, with a text fragment made of the Source's own words, or a PDF's page.
pub fn to_passage(source: &Source) -> String {
    if let Some(page) = source.page() {
        return format!("{}#page={page}", source.document());
    }
    let url = &*source.url;
    let fragment = (source.resource.origin == Origin::Web && source.is_reachable() && !url.contains(":~:"))
        .then(|| text_fragment(source.passage()));
    match fragment.flatten() {
        Some(fragment) => format!("{url}{}:~:text={fragment}", if url.contains('#') { "" } else { "#" }),
        None => url.to_owned(),
    }
}

/// A browser matches whole words, and matches neither end across a block's edge.
fn text_fragment(passage: &str) -> Option<String> {
    let mut blocks = passage.split(['\n', '\t']).map(str::trim).filter(|block| !block.is_empty());
    let (first, last) = (blocks.next()?, blocks.next_back());
    let is_break = |c: char| c == ' ' || "。，、；：！？".contains(c);
    let encoded = |part: &str| utf8_percent_encode(part.trim_matches(is_break), FRAGMENT).to_string();
    let head = first.match_indices(is_break).map(|(at, _)| at).find(|&at| at >= END_BYTES).unwrap_or(first.len());
    let rest = last.unwrap_or(&first[head..]);
    let tail = rest.rmatch_indices(is_break).map(|(at, _)| at).find(|&at| rest.len() - at > END_BYTES);
    Some(match (tail, last) {
        (None, None) => encoded(first),
        (tail, _) => {
            format!("{},{}", encoded(&first[..head]), encoded(&rest[tail.unwrap_or(0)..])).trim_end_matches(',').into()
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fragment_names_a_short_passage_whole_and_a_long_one_by_its_ends() {
        let fragment = |passage| {
            percent_encoding::percent_decode_str(&text_fragment(passage).unwrap().replace(',', "|"))
                .decode_utf8()
                .unwrap()
                .into_owned()
        };
        assert_eq!(text_fragment("R&D rose 2-3%, (est.)").unwrap(), "R%26D%20rose%202%2D3%25%2C%20%28est.%29");
        assert_eq!(
            fragment("the pilot’s weekend boardings rose by 18% in the year to March"),
            "the pilot’s weekend|in the year to March"
        );
        assert_eq!(fragment("Heading\nIts first cell\tIts last"), "Heading|Its last");
        assert_eq!(
            fragment("全年营收增长了五成，其中海外市场贡献最大，利润率也有所回升。"),
            "全年营收增长了五成|利润率也有所回升"
        );
    }
}
