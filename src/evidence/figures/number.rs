//! Judging each number of a Claim.

use std::cmp::Reverse;
use std::ops::Range;

use super::clause::Class;
use super::context::{Mention, Objection, Pair};
use super::frame::{Frame, Role, frames};
use super::index::{Index, Sentence};
use super::source::caveat;
use super::value::{Agreement, Bound, Figure, Gap, Link};
use super::{Evidence, FindingStatus, Place, Ruling};
use crate::text::phrase::{clip, one_line};

/// How many sentences are read for one figure, of those with its value and of those with its words.
const WITH_VALUE: usize = 24;
const WITH_WORDS: usize = 12;

/// A term in more sentences of a document than this does not help to choose among them.
const COMMON_TERM: usize = 400;

/// A sentence of a document: which document, and which sentence.
type Address = (usize, usize);

/// A figure of a Source, as it bears on one of the Claim.
struct Candidate<'a> {
    evidence: usize,
    pair: Pair<'a>,
    agreement: Agreement,
    objection: Option<Objection>,
    likeness: i32,
}

pub fn judge(index: &Index, evidence: &[&Evidence]) -> Vec<(Range<usize>, Ruling)> {
    let mut rulings = Vec::new();
    for (at, sentence) in index.sentences.iter().enumerate().filter(|(_, sentence)| !sentence.figures.is_empty()) {
        let overlaps: Vec<Vec<u8>> = evidence.iter().map(|evidence| overlaps(sentence, evidence.index())).collect();
        let all = overlaps.iter().enumerate().flat_map(|(document, counts)| {
            counts.iter().enumerate().filter(|&(_, &count)| count > 0).map(move |(sentence, _)| (document, sentence))
        });
        let worded = best(all, &overlaps, WITH_WORDS);
        let ours = frames(sentence);
        // Amounts come first, since a date is judged where its amount was found.
        let (dates, amounts): (Vec<_>, Vec<_>) = ours.iter().partition(|frame| frame.figure.date().is_some());
        let mut anchors: Vec<Anchor> = Vec::new();
        for frame in amounts.iter().chain(&dates) {
            let addresses = addresses(frame.figure, evidence, &overlaps, &worded);
            let theirs: Vec<_> =
                addresses.iter().map(|&(document, at)| frames(&evidence[document].index().sentences[at])).collect();
            let ours = Mention { index, sentence: at, frame };
            let judge = Judge::new(ours, &addresses, &theirs, evidence);
            let ruling = match frame.figure.date() {
                Some(_) if amounts.iter().any(|amount| !amount.figure.weak) => judge.date_of_amount(&anchors),
                _ => judge.rule(&mut anchors),
            };
            let is_idle = frame.figure.weak && ruling.status == FindingStatus::NotFound && !judge.has_rival();
            if !is_idle {
                rulings.push((frame.figure.range.clone(), ruling));
            }
        }
    }
    rulings.sort_by_key(|(range, _)| range.start);
    rulings.dedup_by_key(|(range, _)| range.start);
    rulings
}

/// How many of the Claim's terms each sentence of a document has.
fn overlaps(claim: &Sentence, index: &Index) -> Vec<u8> {
    let mut counts = vec![0_u8; index.sentences.len()];
    for sentences in claim.terms().map(|term| index.with_term(term)).filter(|sentences| sentences.len() <= COMMON_TERM)
    {
        sentences.for_each(|at| counts[at] = counts[at].saturating_add(1));
    }
    counts
}

/// The `most` addresses with the most overlap, earlier ones first among equals.
fn best(addresses: impl Iterator<Item = Address>, overlaps: &[Vec<u8>], most: usize) -> Vec<Address> {
    let mut kept: Vec<(Reverse<u8>, Address)> = Vec::with_capacity(most + 1);
    for address in addresses {
        let entry = (Reverse(overlaps[address.0][address.1]), address);
        if (kept.len() < most || entry < kept[most - 1])
            && let Err(at) = kept.binary_search(&entry)
        {
            kept.insert(at, entry);
            kept.truncate(most);
        }
    }
    kept.into_iter().map(|(_, address)| address).collect()
}

fn addresses(figure: &Figure, evidence: &[&Evidence], overlaps: &[Vec<u8>], worded: &[Address]) -> Vec<Address> {
    let within = |spread| {
        let all = evidence.iter().enumerate().flat_map(move |(document, evidence)| {
            evidence.index().with_value(figure.value, spread).map(move |sentence| (document, sentence))
        });
        best(all, overlaps, WITH_VALUE)
    };
    let mut addresses = [within(1e-12), worded.to_vec()].concat();
    if figure.amount().is_some_and(|amount| amount.bound != Bound::Exact) {
        addresses.extend(within(0.25));
    }
    // "Growth was 3%" has no term to search by.
    if worded.is_empty() {
        let numbered = evidence.iter().enumerate().flat_map(|(document, evidence)| {
            let sentences = evidence.index().sentences.iter().enumerate();
            sentences.filter(|(_, sentence)| !sentence.figures.is_empty()).map(move |(at, _)| (document, at))
        });
        addresses.extend(numbered.take(WITH_WORDS));
    }
    addresses.sort_unstable();
    addresses.dedup();
    addresses
}

/// Where an amount of the Claim was found, and the dates that each side gives it.
struct Anchor {
    place: Place,
    sentence: usize,
    ours: Vec<super::value::Date>,
    theirs: Vec<super::value::Date>,
}

struct Judge<'a> {
    ours: Mention<'a>,
    /// The likeliest first.
    candidates: Vec<Candidate<'a>>,
    evidence: &'a [&'a Evidence],
}

impl<'a> Judge<'a> {
    fn new(
        ours: Mention<'a>,
        addresses: &[Address],
        frames: &'a [Vec<Frame<'a>>],
        evidence: &'a [&'a Evidence],
    ) -> Self {
        let mut candidates = Vec::new();
        for (&(document, sentence), frames) in addresses.iter().zip(frames) {
            for frame in frames.iter().filter(|frame| !evidence[document].may_be_cut(frame.figure.range.end)) {
                let pair = Pair { ours, theirs: Mention { index: evidence[document].index(), sentence, frame } };
                let agreement = pair.agreement();
                if agreement != Agreement::Unrelated
                    && (agreement >= Agreement::Allowed || pair.shared() > 0 || ours.frame.label().count() == 0)
                {
                    let (objection, likeness) = (pair.objection(), pair.likeness());
                    candidates.push(Candidate { evidence: document, pair, agreement, objection, likeness });
                }
            }
        }
        candidates.sort_by_key(|candidate| Reverse((candidate.likeness, candidate.agreement)));
        Self { ours, candidates, evidence }
    }

    /// Other values that the evidence gives for something like the Claim's subject.
    fn rivals(&self) -> impl Iterator<Item = &Candidate<'a>> {
        self.candidates.iter().filter(|candidate| match candidate.agreement {
            Agreement::Differs => matches!(candidate.objection, None | Some(Objection::Direction)),
            agreement => {
                agreement >= Agreement::Allowed
                    && candidate.objection == Some(Objection::Direction)
                    && self.ours.frame.role == Role::Change
            }
        })
    }

    fn has_rival(&self) -> bool {
        self.rivals().any(|rival| rival.pair.shared() == self.ours.frame.label().count() && rival.pair.shared() > 0)
    }

    fn rule(&self, anchors: &mut Vec<Anchor>) -> Ruling {
        let contrary: Vec<_> = self.rivals().filter(|rival| rival.pair.is_same_subject()).collect();
        let agreeing = self.candidates.iter().filter(|candidate| candidate.agreement >= Agreement::Allowed);
        // An equal value counts only if no other value fits the Claim's words better.
        let support = agreeing.clone().find(|candidate| {
            let is_beside = |rival: &Candidate| {
                (rival.evidence, &rival.pair.theirs.sentence().range)
                    == (candidate.evidence, &candidate.pair.theirs.sentence().range)
            };
            let is_better = |rival: &&Candidate| {
                rival.pair.shared() > candidate.pair.shared() && rival.likeness > candidate.likeness
            };
            // A subject carries forward in a sentence, never back: a word that only a later value has is that value's.
            let has_our_word = |rival: &&Candidate| {
                let (own, later) = (candidate.pair.theirs.frame, rival.pair.theirs.frame);
                rival.agreement == Agreement::Differs
                    && later.figure.range.start > own.figure.range.start
                    && candidate.pair.adds_words()
                    && !rival.pair.adds_words()
                    && self
                        .ours
                        .frame
                        .label()
                        .any(|term| term.class == Class::Word && later.has(term) && !own.has(term))
            };
            candidate.objection.is_none()
                && !self.candidates.iter().filter(has_our_word).any(is_beside)
                && !self.rivals().filter(is_better).any(is_beside)
                && !contrary.iter().any(|rival| {
                    is_better(rival)
                        || rival.likeness >= candidate.likeness
                            && !rival.pair.adds_words()
                            && candidate.pair.adds_words()
                })
        });
        if let Some(support) = support {
            let is_elsewhere = |rival: &&&Candidate| !agreeing.clone().any(|other| other.evidence == rival.evidence);
            if let Some(rival) = contrary.iter().find(is_elsewhere) {
                let detail =
                    format!("The Sources disagree: one has {}, another {}.", self.words(support), self.words(rival));
                return self.ruling(FindingStatus::NotFound, rival, detail);
            }
            let (ours, theirs) = (self.ours.frame.times.clone(), support.pair.theirs.times());
            anchors.push(Anchor { place: self.place(support), sentence: support.pair.theirs.sentence, ours, theirs });
            return self.ruling(FindingStatus::Found, support, format!("The Source has {}.", self.words(support)));
        }
        let is_open =
            |candidate: &&Candidate| matches!(candidate.agreement, Agreement::Open(_)) && candidate.objection.is_none();
        let open = self.candidates.iter().find(is_open);
        // Another sentence that has the Claim's value and much of its label leaves the matter in doubt.
        let is_doubted = |rival: &Candidate| {
            agreeing.clone().any(|other| {
                other.objection <= Some(Objection::Subject)
                    && !other.pair.names_another()
                    && other.pair.shared() >= 2
                    && other.pair.theirs.sentence().range != rival.pair.theirs.sentence().range
            })
        };
        if let Some(rival) = contrary
            .first()
            .filter(|rival| !is_doubted(rival))
            .filter(|_| !open.is_some_and(|open| open.pair.is_same_subject()) && !self.ours.frame.figure.weak)
        {
            let detail = match rival.objection {
                Some(_) => format!("The Source has {} in the other direction.", self.words(rival)),
                None => format!("The Source has {} for this.", self.words(rival)),
            };
            return self.ruling(FindingStatus::Contradicted, rival, detail);
        }
        let objected = agreeing.filter(|candidate| candidate.objection != Some(Objection::Unrelated));
        let nearest = objected.chain(open).chain(self.rivals()).min_by_key(|candidate| Reverse(candidate.likeness));
        self.miss(nearest.or_else(|| self.candidates.iter().find(|candidate| candidate.agreement == Agreement::Equal)))
    }

    /// In "grew 9% in 2022", the year is found only if the Source gives it to the 9%.
    fn date_of_amount(&self, anchors: &[Anchor]) -> Ruling {
        let figure = self.ours.frame.figure;
        let Some(date) = figure.date() else { return self.miss(None) };
        let equal = || self.candidates.iter().filter(|candidate| candidate.agreement == Agreement::Equal);
        let is_at = |candidate: &Candidate, anchor: &Anchor| {
            (candidate.evidence, candidate.pair.theirs.sentence) == (anchor.place.evidence, anchor.sentence)
        };
        let found = |candidate| {
            self.ruling(FindingStatus::Found, candidate, format!("The Source has {}.", self.words(candidate)))
        };
        let owners = || anchors.iter().filter(|anchor| anchor.ours.contains(&date));
        let is_dated = |anchor: &&Anchor| anchor.theirs.iter().any(|their| date.against(*their) == Agreement::Equal);
        if let Some(anchor) = owners().find(is_dated) {
            let detail = "The Source gives this date above the passage.".to_owned();
            let above = || Ruling { status: FindingStatus::Found, place: Some(anchor.place.clone()), detail };
            return equal().find(|candidate| is_at(candidate, anchor)).map_or_else(above, found);
        }
        let is_alike = |candidate: &&Candidate| {
            (candidate.pair.theirs.frame.figure.link == Link::From) == (figure.link == Link::From)
        };
        let beside = equal().filter(is_alike).find(|candidate| anchors.iter().any(|anchor| is_at(candidate, anchor)));
        // A date in a clause of its own, as in "Founded in 1999, Acme has 64 staff", stands alone.
        let is_own = |candidate: &&Candidate| {
            candidate.objection.is_none()
                && (owners().count() == 0 || self.ours.frame.stands_apart && candidate.pair.shared() > 0)
        };
        match (beside.or_else(|| equal().find(is_own)), owners().next()) {
            (Some(candidate), _) => found(candidate),
            (None, Some(anchor)) => {
                let detail = "The Source does not give this date for the figure.".into();
                Ruling { status: FindingStatus::NotFound, place: Some(anchor.place.clone()), detail }
            }
            (None, None) => self.miss(equal().next()),
        }
    }

    fn miss(&self, nearest: Option<&Candidate>) -> Ruling {
        let caveat = caveat(self.evidence);
        let Some(nearest) = nearest else {
            return Ruling {
                status: FindingStatus::NotFound,
                place: None,
                detail: format!("The evidence does not have this figure.{caveat}"),
            };
        };
        let why = match (nearest.agreement, nearest.objection) {
            (Agreement::Open(Gap::Rounded), _) => ", which differs by rounding; give that value, or say “about”",
            (Agreement::Open(Gap::Unit), _) => ", in another unit",
            (Agreement::Open(Gap::Range), _) => "; one is a range and the other is not",
            (Agreement::Open(Gap::Bound), _) => ", with another bound",
            (Agreement::Open(Gap::Separator), _) => ", whose separator can be read two ways",
            (Agreement::Open(Gap::Loose), _) => ", which neither gives this figure nor rules it out",
            (Agreement::Differs, _) => " in a similar passage, which may be about something else",
            (_, Some(Objection::Time)) => ", but for another date",
            (_, Some(Objection::Role)) => ", but not in the same role: as a level, a change or a starting point",
            (_, Some(Objection::Forecast)) => ", but as a forecast or a target",
            (_, Some(Objection::Negated)) => ", but only one of the two is negated",
            (_, Some(Objection::Direction)) => ", but in the other direction",
            _ => ", but seemingly of something else",
        };
        self.ruling(FindingStatus::NotFound, nearest, format!("The Source has {}{why}.{caveat}", self.words(nearest)))
    }

    fn words(&self, candidate: &Candidate) -> String {
        let words = &self.evidence[candidate.evidence].text()[candidate.pair.theirs.frame.figure.range.clone()];
        format!("“{}”", clip(&one_line(words), 80))
    }

    fn place(&self, Candidate { evidence, pair, .. }: &Candidate) -> Place {
        let (words, around) = (pair.theirs.frame.figure.range.clone(), pair.theirs.sentence().range.clone());
        Place { evidence: *evidence, words, around }
    }

    fn ruling(&self, status: FindingStatus, candidate: &Candidate, detail: String) -> Ruling {
        Ruling { status, place: Some(self.place(candidate)), detail }
    }
}
