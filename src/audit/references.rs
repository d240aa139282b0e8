//! A report's footnotes and lists of references, read line by line since few of them are Markdown lists.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::structure::{Structure, holder, within};
use super::{Target, pattern};
use crate::text::citation::RawUrl;
use crate::text::markdown::{Outline, body_start, unescape};

/// How many entries are searched for an author and a year.
const MAX_UNNUMBERED: usize = 2000;

static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:[\d一二三四五六七八九十]+[.、)]? ?)?(?:(?:(?:key|data|main|primary|cited|list of) )?(?:references?|sources?|citations?)(?: (?:cited|consulted|used|list|(?:and|&) (?:notes|references|sources|citations|links|further reading)))?|bibliography|works cited|literature cited|(?:foot|end)notes|quellen|literatur|références|referencias|fuentes|参考(?:文献|资料|来源|链接)?|參考(?:文獻|資料)|(?:资料|数据|信息|引用)?来源|引用(?:的著作|文献)?|出典|脚注)$",
    )
});
/// `[1]`, `[^note]:`, `【1】`, `¹` or `<sup>1</sup>` at the start of a line.
static MARKED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^\s*(?:[-*+]\s+)?(?:<a [^>]*>(?:</a>)?\s*)?[*_]{0,2}(?:\[(\^[^\]\s]+)\]:|\[?(?:\\?\[|[【［]|<sup>)([0-9]{1,3})(?:\\?\]|[】］]|</sup>)|([⁰¹²³⁴-⁹]{1,3}))",
    )
});
static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^ ?(?:[-*+]\s+)?[*_]{0,2}(?:[(（]?([0-9]{1,3})\\?[.)）、]|\|\s*\[?([0-9]{1,3})\]?\s*\|)")
});

struct Entry {
    /// A number, or `^` and a footnote's label.
    key: Option<String>,
    range: Range<usize>,
    /// Whether it is a reference even if it has no address.
    is_certain: bool,
}

#[derive(Default)]
pub struct References {
    /// The text of the entries, which asserts nothing.
    pub ranges: Vec<Range<usize>>,
    /// A report may list references after each of its sections.
    keyed: HashMap<String, Vec<(usize, Vec<Target>)>>,
    listed: Vec<(Range<usize>, Vec<Target>)>,
}

impl References {
    pub fn of(text: &str, outline: &Outline, urls: &[RawUrl], structure: &Structure) -> Self {
        let mut found = Self::default();
        let entries = entries(text, structure);
        let mut previous = None;
        for Entry { key, range, is_certain } in entries {
            let mut targets = addresses(text, outline, urls, &range);
            if targets.is_empty() && !is_certain {
                continue;
            }
            // The other addresses of a listed work are copies of it, or are quoted from it.
            if !key.as_ref().is_some_and(|key| key.starts_with('^')) {
                targets.truncate(1);
            }
            // Markdown numbers a list by itself when every item says `1.`
            let shown = within(&structure.items, &range, |item| item.0).first().map(|item| item.1.to_string());
            let is_repeat = std::mem::replace(&mut previous, key.clone()) == key;
            if let Some(key) = shown.filter(|_| is_repeat).or(key) {
                found.keyed.entry(key).or_default().push((range.start, targets.clone()));
            }
            found.listed.push((range.clone(), targets));
            found.ranges.push(range);
        }
        found
    }

    pub fn lists(&self, key: &str) -> bool {
        self.keyed.contains_key(key)
    }

    /// What the citation of `key` at the byte `at` leads to: the next entry with that key, or else the last.
    pub fn resolve(&self, key: &str, at: usize) -> Vec<Target> {
        let entry = self
            .keyed
            .get(&key.to_lowercase())
            .and_then(|entries| entries.get(entries.partition_point(|entry| entry.0 < at)).or(entries.last()));
        or_unresolved(entry.map(|entry| &entry.1), format!("[{key}]"))
    }

    /// The one work that is listed with this author and year.
    pub fn by_author(&self, text: &str, author: &str, year: &str) -> Option<Vec<Target>> {
        let mut works = self.listed.iter().take(MAX_UNNUMBERED).filter(|(range, _)| {
            let entry = &text[range.start..text.floor_char_boundary(range.end.min(range.start + 400))];
            entry[..entry.floor_char_boundary(author.len() + 24)].contains(author) && entry.contains(year)
        });
        let (work, other) = (works.next()?, works.next());
        Some(or_unresolved(Some(&work.1).filter(|_| other.is_none()), format!("({author} {year})")))
    }
}

fn or_unresolved(targets: Option<&Vec<Target>>, citation: String) -> Vec<Target> {
    targets.filter(|targets| !targets.is_empty()).cloned().unwrap_or_else(|| vec![Target::unresolved(citation)])
}

fn entries(text: &str, structure: &Structure) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    // The level of the heading that opened a list of references.
    let mut section: Option<usize> = None;
    let (mut end, mut is_open, mut after_blank) = (body_start(text), false, true);
    for line in text[end..].split_inclusive('\n') {
        let range = end..end + line.len();
        end = range.end;
        let follows_blank = std::mem::replace(&mut after_blank, line.trim().is_empty());
        if after_blank || holder(&structure.verbatim, range.end - 1, Range::clone).is_some() {
            continue;
        }
        let level = line.bytes().take_while(|&byte| byte == b'#').count();
        let title = line.trim_matches(|c: char| c.is_whitespace() || "#*_:：".contains(c));
        let is_title = HEADING.is_match(title) && !line.trim_start().starts_with("* ");
        if level > 0 || is_title {
            let level = if level == 0 { usize::MAX } else { level };
            section = if is_title { Some(level) } else { section.filter(|&open| open < level && open > 1) };
            is_open = false;
            continue;
        }
        let is_indented = line.starts_with("  ") || line.starts_with('\t');
        let is_bullet = ["- ", "* ", "+ ", "|"].iter().any(|bullet| line.starts_with(bullet));
        // Under a mere line such as `Sources:`, the next paragraph is the report again.
        let is_paragraph =
            follows_blank && !(is_indented || is_bullet || MARKED.is_match(line) || NUMBERED.is_match(line));
        section.take_if(|open| *open == usize::MAX && is_open && is_paragraph);
        let is_listed = section.is_some();
        let marked = MARKED.captures(line).filter(|found| {
            // A wrapped sentence may put its citation first on a line.
            is_listed || is_open || follows_blank || line[found[0].len()..].starts_with(':') || found.get(1).is_some()
        });
        let key = marked.or_else(|| NUMBERED.captures(line).filter(|_| is_listed)).and_then(|found| {
            Some(found.iter().skip(1).flatten().next()?.as_str().nfkc().collect::<String>().to_lowercase())
        });
        match entries.last_mut().filter(|_| is_open && key.is_none()) {
            Some(entry) if is_indented || !(follows_blank || is_bullet) && entry.key.is_some() => entry.range.end = end,
            _ => {
                is_open = key.is_some() || is_listed;
                let is_certain = key.as_ref().is_some_and(|key| is_listed || key.starts_with('^'));
                let is_certain = is_certain || is_listed && is_bullet;
                entries.extend(is_open.then_some(Entry { key, range, is_certain }));
            }
        }
    }
    entries
}

/// The links and URLs of an entry; failing those its DOI, its arXiv id, or the name of a file.
fn addresses(text: &str, outline: &Outline, urls: &[RawUrl], range: &Range<usize>) -> Vec<Target> {
    static PLAIN: LazyLock<[Regex; 5]> = LazyLock::new(|| {
        [
            r#"(?:^\s*\[[^\]]+\]:\s*<|`)((?:https?://|file:|\.{0,2}/)[^<>`\n]+)[>`]"#,
            r#"((?:https?://|file:///|\bwww\.)[^\s<>"`，。；）]+)"#,
            r#"(?-u:\b)(10\.[0-9]{4,9}/[!#-~]+)"#,
            r"(?i)arxiv: ?([0-9]{4}\.[0-9]{4,5}(?:v[0-9]+)?)",
            r"(?i)(?:^|[\s`<(：])([\w./%~-]+\.(?:pdf|html?|md|markdown|txt|csv|tsv|json))(?-u:\b)",
        ]
        .map(pattern)
    });
    let links = within(&outline.links, range, |link| link.range.start).iter();
    let links = links
        .filter(|link| !text[link.range.start..].starts_with('!'))
        .map(|link| (link.range.start, &link.destination));
    let bare = within(urls, range, |url| url.range.start)
        .iter()
        .filter(|url| !text[url.range.start..].starts_with(['!', '[']));
    let mut found: Vec<_> = links.chain(bare.map(|url| (url.range.start, &url.url))).collect();
    found.sort_by_key(|address| address.0);
    let targets: Vec<_> = found.into_iter().filter_map(|(_, address)| Target::of_link(address)).collect();
    if !targets.is_empty() {
        return targets;
    }
    let plain = PLAIN.iter().enumerate().find_map(|(form, pattern)| {
        let found = pattern.captures(&text[range.clone()])?;
        let mut address = found[1].trim_end_matches(['.', ',', ';', ':', '*', '_', '|', ']']);
        if address.matches(')').count() > address.matches('(').count() {
            address = address.trim_end_matches(')');
        }
        match form {
            2 => Some(Target::of_doi(&unescape(address))),
            3 => Target::of_link(&format!("https://arxiv.org/pdf/{address}")),
            _ => Target::of_link(&unescape(address)),
        }
    });
    plain.into_iter().collect()
}
