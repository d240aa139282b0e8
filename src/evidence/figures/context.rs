//! Whether a figure in a Source is said of the same thing as a figure in a Claim.

use super::clause::{Class, Cue, Term, Token};
use super::frame::{Frame, Role};
use super::index::{Index, Sentence};
use super::value::{Agreement, Date, Dimension, Link};

/// How many sentences of the same paragraph a subject may lie back.
const LOOKBACK: usize = 4;

/// The longest run of terms that reads as one word swapped for another.
const MAX_SWAP: usize = 2;

/// A figure with the sentence that it is in.
#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub index: &'a Index,
    pub sentence: usize,
    pub frame: &'a Frame<'a>,
}

/// Why an equal value does not bear the Claim out, the least telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Objection {
    Unrelated,
    Subject,
    Time,
    Role,
    Forecast,
    Negated,
    Direction,
}

/// The sentences that a reader has in mind at `at`: those just before it, its heading, and the title.
pub fn surroundings(index: &Index, at: usize) -> impl Iterator<Item = &Sentence> {
    let sentence = &index.sentences[at];
    let near = index.sentences[at.saturating_sub(LOOKBACK)..at].iter().rev().enumerate();
    let near = near.filter(|(back, earlier)| {
        earlier.paragraph == sentence.paragraph
            || *back == 0 && earlier.range != sentence.range && earlier.figures.is_empty()
    });
    near.map(|(_, earlier)| earlier).chain(headings(index, at))
}

fn headings(index: &Index, at: usize) -> impl Iterator<Item = &Sentence> {
    let title = index.sentences.get(1).and_then(|second| second.heading);
    [index.sentences[at].heading, title].into_iter().flatten().map(|at| &index.sentences[at as usize])
}

pub fn is_name(term: &Term) -> bool {
    matches!(term.class, Class::Name | Class::Capital)
}

impl<'a> Mention<'a> {
    pub fn sentence(self) -> &'a Sentence {
        &self.index.sentences[self.sentence]
    }

    fn leading_terms(self) -> impl Iterator<Item = Term> {
        let Sentence { tokens, figures, .. } = self.sentence();
        let is_own = move |token: &Token| matches!(token, Token::Figure(at) if figures[*at as usize].range == self.frame.figure.range);
        tokens.iter().take_while(move |token| !is_own(token)).filter_map(Token::term)
    }

    fn knows(self, term: Term) -> bool {
        self.sentence().has(term) || surroundings(self.index, self.sentence).any(|sentence| sentence.has(term))
    }

    /// The figure's own dates, or else those that set the scene: in a heading, or opening an earlier sentence.
    pub fn times(self) -> Vec<Date> {
        if !self.frame.times.is_empty() || self.frame.role == Role::Baseline {
            return self.frame.times.clone();
        }
        let opening = |sentence: &Sentence| {
            sentence.figures.first().filter(|_| sentence.tokens.first() == Some(&Token::Figure(0)))?.date()
        };
        let titled = || {
            headings(self.index, self.sentence)
                .find_map(|heading| heading.figures.iter().find_map(|figure| figure.date()))
        };
        let earlier = surroundings(self.index, self.sentence).filter(|earlier| earlier.range != self.sentence().range);
        earlier.into_iter().find_map(opening).or_else(titled).into_iter().collect()
    }
}

/// A Claim's figure beside a Source's.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub ours: Mention<'a>,
    pub theirs: Mention<'a>,
}

impl Pair<'_> {
    /// Higher as the Source's label is more like the Claim's.
    pub fn likeness(self) -> i32 {
        let (ours, theirs) = (self.ours.frame, self.theirs.frame);
        let worth = |term| if theirs.has(term) { 8 } else { 2 * i32::from(self.theirs.knows(term)) };
        let shared = self.ours.sentence().terms().filter(|&term| self.theirs.sentence().has(term)).count();
        ours.label().map(worth).sum::<i32>() + shared as i32
    }

    /// How many of the Claim's label terms the Source's label has.
    pub fn shared(self) -> usize {
        self.ours.frame.label().filter(|&term| self.theirs.frame.has(term)).count()
    }

    pub fn agreement(self) -> Agreement {
        use super::value::Value::Amount;
        let (ours, theirs) = (self.ours.frame, self.theirs.frame);
        match (ours.figure.value, theirs.figure.value) {
            (Amount(our), Amount(their)) if self.is_fall_as_negative() => {
                Amount(our.times(-1.0)).against(Amount(their))
            }
            (our, their) => our.against(their),
        }
    }

    /// "Fell 8%" beside "growth of -8%".
    fn is_fall_as_negative(self) -> bool {
        let is_fall =
            |frame: &Frame| frame.direction == Some(super::frame::Direction::Down) && frame.role != Role::Level;
        let is_negative = |frame: &Frame| frame.figure.amount().is_some_and(|amount| amount.low < 0.0);
        let (ours, theirs) = (self.ours.frame, self.theirs.frame);
        is_negative(ours) != is_negative(theirs) && is_fall(if is_negative(ours) { theirs } else { ours })
    }

    pub fn objection(self) -> Option<Objection> {
        let (ours, theirs) = (self.ours.frame, self.theirs.frame);
        let is_hedged = || self.ours.sentence().tokens.contains(&Token::Cue(Cue::Forecast));
        let is_change = |frame: &Frame| frame.role == Role::Change;
        let roles_differ = match (ours.role, theirs.role) {
            (Role::Unknown, _) | (_, Role::Unknown) => false,
            (Role::Baseline, Role::Level) => theirs.figure.link == Link::To,
            // "Was 5 in 2020" is borne out by "up from 5 in 2020", but "is 5" is not.
            (Role::Level, Role::Baseline) => {
                ours.figure.link == Link::To || ours.times.is_empty() && theirs.direction.is_some()
            }
            (Role::Baseline, Role::Change) | (Role::Change, Role::Baseline) => false,
            _ => is_change(ours) != is_change(theirs),
        };
        [
            (self.is_other_subject(), Objection::Subject),
            (!self.is_related(), Objection::Unrelated),
            (self.is_other_time(), Objection::Time),
            (ours.negated != theirs.negated, Objection::Negated),
            (theirs.forecast && !is_hedged(), Objection::Forecast),
            (roles_differ, Objection::Role),
            (
                ours.direction.zip(theirs.direction).is_some_and(|(a, b)| a != b) && !self.is_fall_as_negative(),
                Objection::Direction,
            ),
        ]
        .into_iter()
        .find_map(|(holds, objection)| holds.then_some(objection))
    }

    fn is_other_time(self) -> bool {
        let (ours, theirs) = (&self.ours.frame.times, self.theirs.times());
        let differs = |our: &Date| theirs.iter().all(|their| our.against(*their) == Agreement::Differs);
        let is_baseline = self.ours.frame.role == Role::Baseline;
        let is_stated = !self.theirs.frame.times.is_empty() || !is_baseline;
        !ours.is_empty() && !theirs.is_empty() && is_stated && ours.iter().all(differs)
    }

    /// The terms of the Source's label that the Claim does not have.
    fn extras(self) -> impl Iterator<Item = Term> {
        self.theirs.frame.label().filter(move |&term| !self.ours.knows(term))
    }

    pub fn adds_words(self) -> bool {
        self.extras().any(|term| term.class != Class::Verb)
    }

    /// Whether enough of the Claim's label is in or around the Source's sentence.
    fn is_related(self) -> bool {
        let (ours, theirs) = (self.ours.frame, self.theirs.frame);
        let mut terms: Vec<Term> = ours.label().collect();
        if terms.is_empty() {
            terms = self.ours.sentence().terms().collect();
        }
        let known = terms.iter().filter(|&&term| self.theirs.knows(term)).count();
        let missing = terms.iter().filter(|&&term| !self.theirs.knows(term) && term.class != Class::Verb).count();
        let dimension = |frame: &Frame| frame.figure.amount().map(|amount| amount.dimension);
        let same_unit = dimension(ours) == dimension(theirs)
            && matches!(dimension(ours), Some(Dimension::Measure(_) | Dimension::Count(_)));
        let same_way = ours.direction.is_some() && ours.direction == theirs.direction;
        let support = known + usize::from(same_unit) + usize::from(same_way);
        // Three digits that are no round number seldom meet by chance.
        let is_rare = ours.figure.amount().is_some_and(|amount| {
            (amount.low / amount.step).abs() > 100.0 && (amount.low / amount.step).round() % 10.0 != 0.0
        });
        let says_no_more = !self.adds_words();
        // Names alone show who is spoken of, and not what is said of them.
        let said = || terms.iter().filter(|term| matches!(term.class, Class::Word | Class::Metric));
        if !says_no_more
            && !same_way
            && said().count() > 0
            && !said().any(|&term| self.theirs.knows(term))
            && !same_unit
        {
            return false;
        }
        terms.is_empty()
            || support > 0 && (support >= 2 * missing || says_no_more && support >= missing)
            || known >= 2 && (known >= missing || is_rare && 3 * known >= missing)
            || known >= 4 && 2 * known >= missing
    }

    /// Whether the Source has another name, metric or period where the Claim has its own.
    fn is_other_subject(self) -> bool {
        let (ours, theirs) = (self.ours.frame, self.theirs.frame);
        let replaces = |class: Class| {
            ours.label().any(|term| term.class == class && !theirs.has(term))
                && theirs.label().any(|term| term.class == class && !ours.has(term))
        };
        let is_lost = |term: Term| !self.theirs.knows(term);
        let renames = |term: Term| {
            self.extras().any(|extra| {
                extra.class == Class::Name && is_name(&term)
                    || extra.class == Class::Capital && term.class == Class::Name && theirs.before.len() <= 3
            })
        };
        let period = |mention: Mention, term: &Term| term.class == Class::Period && !mention.sentence().has(*term);
        let other_period = self.ours.sentence().terms().any(|term| period(self.theirs, &term))
            && self.theirs.sentence().terms().any(|term| period(self.ours, &term));
        let is_coded = |frame: &Frame| frame.figure.date().is_some();
        let names_another = !theirs.label().any(|term| is_name(&term))
            && self.theirs.leading_terms().any(|term| term.class == Class::Name && !self.ours.knows(term));
        replaces(Class::Metric) && !is_coded(ours)
            || replaces(Class::Period)
            || other_period
            || ours.label().any(|term| is_lost(term) && (renames(term) || names_another && term.class == Class::Name))
            || self.has_opposite()
            || self.has_names_reversed()
            || self.has_swap()
    }

    /// Whether the labels have different words between the same neighbours: "young women was" and "young men was".
    fn has_swap(self) -> bool {
        let ours = gaps(self.ours.frame, |term| self.theirs.frame.has(term));
        let theirs = gaps(self.theirs.frame, |term| self.ours.frame.has(term));
        let is_count = self.ours.frame.figure.amount().is_some_and(|amount| amount.dimension == Dimension::Plain);
        ours.iter().any(|our| {
            theirs.iter().any(|their| {
                let (same_left, same_right) = (our.left == their.left, our.right == their.right);
                let is_short = |gap: &Gap| {
                    gap.terms.len() <= if gap.terms[0].class == Class::Pair { 2 * MAX_SWAP } else { MAX_SWAP }
                };
                let both = |at: fn(&[Term]) -> Option<&Term>| {
                    [our, their].iter().all(|gap| at(&gap.terms).is_some_and(is_name))
                };
                let counts_other =
                    is_count && our.left == Edge::Figure && our.terms.len() == 1 && their.terms.len() == 1;
                let is_said = |gap: &Gap, by: Mention| gap.terms.iter().all(|&term| by.sentence().has(term));
                let is_enclosed =
                    our.left != Edge::End && matches!(our.right, Edge::Term(_)) && their.terms.len() <= 2 * MAX_SWAP;
                same_left && same_right && is_short(our) && (is_short(their) || is_enclosed)
                    || same_right && both(<[Term]>::last) && !is_said(their, self.ours)
                    || same_left && (both(<[Term]>::first) && our.left != Edge::End || counts_other)
            })
        })
    }

    /// Whether the Source's figure is plainly of the very thing that the Claim's is of.
    pub fn is_same_subject(self) -> bool {
        let (ours, theirs) = (self.ours.frame, self.theirs.frame);
        let is_dated = |our: &Date| self.theirs.times().iter().any(|their| our.against(*their) == Agreement::Equal);
        let is_stated = |term: Term| {
            theirs.has(term) || is_name(&term) && self.theirs.knows(term) && !self.extras().any(|extra| is_name(&extra))
        };
        let shared = self.shared();
        let is_moved = ours.direction.is_some() && theirs.direction.is_some();
        let is_measured = ours
            .figure
            .amount()
            .is_some_and(|amount| matches!(amount.dimension, Dimension::Measure(_) | Dimension::Count(_)));
        let is_bare = ours.label().count() == 0 && (is_moved || is_measured);
        // Words outside those that both labels share only set the scene, if they share enough.
        let label: Vec<Term> = theirs.label().collect();
        let first = label.iter().position(|&term| ours.has(term)).unwrap_or(0).min(theirs.before.len());
        let last = label.iter().rposition(|&term| ours.has(term)).map_or(0, |last| last + 1).max(theirs.before.len());
        let weight = ours
            .label()
            .filter(|&term| theirs.has(term))
            .map(|term| if term.class == Class::Pair { 1 } else { 2 })
            .sum::<usize>();
        let is_scene = |at: usize, term: &Term| {
            weight >= 6 && !(first..last).contains(&at) && matches!(term.class, Class::Word | Class::Verb | Class::Pair)
        };
        let adds_nothing =
            label.iter().enumerate().all(|(at, term)| self.ours.sentence().has(*term) || is_scene(at, term));
        (shared > 0 || is_bare)
            && ours.label().all(is_stated)
            && adds_nothing
            && !self.has_other_scope()
            && self
                .ours
                .leading_terms()
                .filter(|term| matches!(term.class, Class::Name | Class::Period))
                .all(|term| self.theirs.knows(term))
            && ours.times.iter().all(is_dated)
            && (ours.role == theirs.role || [ours.role, theirs.role].contains(&Role::Unknown))
            && !(ours.negated
                || theirs.negated
                || ours.forecast != theirs.forecast
                || self.theirs.sentence().unlabelled)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    End,
    Figure,
    Term(u32),
}

/// Terms in a row that the other label lacks, and what stands on each side of them.
struct Gap {
    left: Edge,
    terms: Vec<Term>,
    right: Edge,
}

/// Verbs are left out, since a paraphrase changes them first.
fn gaps(frame: &Frame, is_shared: impl Fn(Term) -> bool) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for (side, mut left, end) in [(&frame.before, Edge::End, Edge::Figure), (&frame.after, Edge::Figure, Edge::End)] {
        let mut terms = Vec::new();
        for term in side.iter().map(Some).chain([None]) {
            match term {
                Some(term) if !is_shared(*term) => terms.extend(Some(*term).filter(|term| term.class != Class::Verb)),
                _ => {
                    let right = term.map_or(end, |term| Edge::Term(term.id));
                    if !terms.is_empty() {
                        gaps.push(Gap { left, terms: std::mem::take(&mut terms), right });
                    }
                    left = right;
                }
            }
        }
    }
    gaps
}
