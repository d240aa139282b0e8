//! The quotations of a Claim, and whether a Source has them.

use std::ops::Range;

use super::clause::{self, Class, Cue, Term, Token};
use super::context::surroundings;
use super::index::Index;
use super::source::caveat;
use super::{Evidence, FindingStatus, Place, Ruling};
use crate::evidence::ExcerptMatch;
use crate::text::fold::classes::{is_spaced_word, is_word};

/// How many places in one document are tried for a quotation whose first place does not fit.
const MAX_PLACES: usize = 8;

/// How far before a quotation, in bytes, a "not" still governs it.
const DENIAL_REACH: usize = 24;

/// The words inside each outermost pair of quotation marks.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    // Once a kind of mark is left unclosed, no later one of that kind can close.
    let mut unclosed: Vec<char> = Vec::new();
    let mut done = 0;
    for (at, mark) in text.char_indices() {
        let closers: &[char] = match mark {
            _ if at < done || unclosed.contains(&mark) => continue,
            '"' | '“' | '＂' => &['"', '”', '＂'],
            '„' => &['“', '”'],
            '「' => &['」'],
            '『' => &['』'],
            '«' => &['»'],
            '‘' | '\'' => &['’', '\''],
            _ => continue,
        };
        let start = at + mark.len_utf8();
        let is_single = matches!(mark, '‘' | '\'');
        // Inches, apostrophes and elisions such as '90s open nothing.
        let is_elision = is_single && !text[start..].starts_with(char::is_alphabetic);
        if is_elision || (is_single || mark == '"') && text[..at].ends_with(is_spaced_word) {
            continue;
        }
        let closes = |&(end, closer): &(usize, &str)| {
            !is_single || !text[start + end + closer.len()..].starts_with(is_spaced_word)
        };
        let Some((end, closer)) = text[start..].match_indices(closers).find(closes) else {
            unclosed.push(mark);
            continue;
        };
        done = start + end + closer.len();
        // The comma or full stop inside a closing mark is the quoting writer's.
        let inner = text[start..start + end].trim_end_matches(|c: char| c.is_whitespace() || ",.;，。；…".contains(c));
        let words =
            inner.trim_start_matches(|c: char| c.is_whitespace() || c == '…').trim_start_matches("...").trim_start();
        if words.contains(is_word) {
            found.push(start + inner.len() - words.len()..start + inner.len());
        }
    }
    found
}

pub fn judge(claim: &str, quotation: &Range<usize>, index: &Index, evidence: &[&Evidence]) -> Ruling {
    let words = &claim[quotation.clone()];
    let ours = index
        .sentence_at(quotation.start)
        .or((!index.sentences.is_empty()).then_some(0))
        .map(|at| &index.sentences[at]);
    let names: Vec<Term> = ours.iter().flat_map(|sentence| sentence.terms()).filter(is_name).collect();
    let is_denied = ours.is_some_and(|sentence| sentence.tokens.contains(&Token::Cue(Cue::Not)));
    let detail = format!("The evidence does not have these words.{}", caveat(evidence));
    let (mut best, mut miss) = (0, Ruling { status: FindingStatus::NotFound, place: None, detail });
    let mut note = |rank: u8, place, detail: String| {
        if rank > best {
            (best, miss) = (rank, Ruling { status: FindingStatus::NotFound, place, detail });
        }
    };
    // A writer may change the case of a quotation's first letter to suit the sentence.
    let (first, rest) = words.split_at(words.ceil_char_boundary(1));
    let recased =
        if first.starts_with(char::is_uppercase) { first.to_lowercase() } else { first.to_uppercase() } + rest;
    let forms = [words].into_iter().chain((recased != words).then_some(recased.as_str()));
    for (words, (document, source)) in
        forms.flat_map(|form| evidence.iter().enumerate().map(move |source| (form, source)))
    {
        let mut from = 0;
        for _ in 0..MAX_PLACES {
            match source.excerpt(words, from) {
                ExcerptMatch::Found { passage, start, .. } => {
                    let place = place(document, source, source.bytes(from, start, &passage));
                    from = place.words.end;
                    match objection(source, &place, &names, is_denied) {
                        Some(detail) => note(2, Some(place), detail.into()),
                        None => {
                            return Ruling {
                                status: FindingStatus::Found,
                                place: Some(place),
                                detail: "The Source has these words.".into(),
                            };
                        }
                    }
                }
                ExcerptMatch::Absent { nearest: Some(nearest), detail } if from == 0 => {
                    let place = place(document, source, source.bytes(0, nearest.start, &nearest.passage));
                    note(
                        1,
                        Some(place),
                        detail.replace("The excerpt", "The quotation").replace("the excerpt", "the quotation"),
                    );
                    break;
                }
                _ => break,
            }
        }
    }
    miss
}

fn is_name(term: &Term) -> bool {
    matches!(term.class, Class::Name | Class::Capital)
}

fn place(evidence: usize, source: &Evidence, words: Range<usize>) -> Place {
    let index = source.index();
    let range = |at| index.sentence_at(at).map_or(words.clone(), |at| index.sentences[at].range.clone());
    let around = range(words.start).start..range(words.end - 1).end.max(words.end);
    Place { evidence, words, around }
}

/// Why the words at `place` are not the quotation that the Claim means.
fn objection(source: &Evidence, place: &Place, names: &[Term], is_denied: bool) -> Option<&'static str> {
    let (text, index) = (source.text(), source.index());
    let lead = text.ceil_char_boundary(place.around.start.max(place.words.start.saturating_sub(DENIAL_REACH)));
    let is_marked = text[..place.words.start].ends_with(['"', '“', '「']);
    let tokens = clause::read(text, lead..place.words.start).tokens;
    let reach = if is_marked { 1 } else { 2 };
    if !is_denied
        && tokens
            .iter()
            .rev()
            .take(reach)
            .take_while(|token| !matches!(token, Token::Cue(Cue::Break | Cue::Stop)))
            .any(|token| *token == Token::Cue(Cue::Not))
    {
        return Some("The Source has these words, but after a negation.");
    }
    let at = index.sentence_at(place.words.start)?;
    let outside = [place.around.start..place.words.start, place.words.end..place.around.end];
    let theirs: Vec<Token> = outside.into_iter().flat_map(|range| clause::read(text, range).tokens).collect();
    let has_speaker = theirs.iter().any(|token| matches!(token, Token::Term(term) if is_name(term)));
    let next = index.sentences.get(at + 1);
    let is_near = |name: &Term| {
        surroundings(index, at).chain([&index.sentences[at]]).chain(next).any(|sentence| sentence.has(*name))
    };
    // Only a short quotation can be another speaker's by chance; a long one is misattributed only if the name is nowhere.
    let is_anywhere =
        |name: &Term| place.words.len() > 40 && index.sentences.iter().any(|sentence| sentence.has(*name));
    let is_other = has_speaker && !names.is_empty() && !names.iter().any(|name| is_near(name) || is_anywhere(name));
    is_other.then_some("The Source has these words, but seemingly from or about someone else.")
}
