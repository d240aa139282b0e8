//! The English and Chinese words that shape a figure or say how it is meant. The words are in `lexicon.txt`.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::LazyLock;

use super::value::{Bound, Dimension};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sense {
    /// Says nothing about the subject.
    Stop,
    /// A word of which "one" is a pronoun: "the one", "no one".
    Determiner,
    Is,
    When,
    Of,
    From,
    To,
    By,
    And,
    Between,
    Ranging,
    /// Starts a clause.
    Break,
    /// Starts a clause that gives a baseline.
    Versus,
    Up,
    Down,
    Growth,
    Not,
    Forecast,
    Respectively,
    /// Its number points into a document: "Table 2".
    Reference,
    Before(Bound),
    After(Bound),
    Minus,
    Point,
    /// The 分之 of 三分之一.
    Parts,
    /// The 第 of 第三.
    Nth,
    Small(u8),
    Ordinal(u8),
    Scale(u8),
    /// A scale only straight after digits: the `bn` of `5bn`.
    Suffix(u8),
    Fraction(f64),
    /// Of the scale or unit after it: "half a million", "two and a half years".
    Part(f64),
    Multiple(u8),
    Month(u8),
    Unit(Dimension, f64),
    /// These three carry the id that their synonyms share.
    Period(u32),
    Metric(u32),
    Synonym(u32),
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub sense: Option<Sense>,
    /// Whether a longer phrase starts this way.
    pub continues: bool,
}

/// The FNV-1a hash of a phrase in lower case, without its spaces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    pub const EMPTY: Self = Self(0xCBF2_9CE4_8422_2325);

    pub fn then(self, text: &str) -> Self {
        let mix = |hash: u64, unit: u32| (hash ^ u64::from(unit)).wrapping_mul(0x100_0000_01B3);
        let hash = if text.is_ascii() {
            text.bytes().fold(self.0, |hash, byte| mix(hash, byte.to_ascii_lowercase().into()))
        } else {
            text.chars().flat_map(char::to_lowercase).fold(self.0, |hash, character| mix(hash, character.into()))
        };
        Self(mix(hash, 0))
    }

    pub fn id(self) -> u32 {
        (self.0 ^ (self.0 >> 32)) as u32
    }
}

/// Keys are hashes already, and only the fixed lexicon is ever inserted.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 29)
    }

    fn write(&mut self, _: &[u8]) {}

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

pub fn look_up(key: Key) -> Entry {
    static ENTRIES: LazyLock<HashMap<Key, Entry, BuildHasherDefault<Unhashed>>> = LazyLock::new(|| {
        let mut entries = HashMap::<Key, Entry, _>::default();
        for (phrase, sense) in phrases() {
            let mut key = Key::EMPTY;
            for atom in super::piece::atoms(&phrase) {
                entries.entry(key).or_default().continues = true;
                key = key.then(atom);
            }
            entries.entry(key).or_default().sense = Some(sense);
        }
        entries
    });
    ENTRIES.get(&key).copied().unwrap_or_default()
}

/// Each line is `sense: phrase phrase …`. In a phrase, `_` is a space, and `(s)` an optional ending.
pub fn phrases() -> impl Iterator<Item = (String, Sense)> {
    let lines = include_str!("lexicon.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(": ")).flat_map(|(head, phrases)| {
        let sense = sense(head, Key::EMPTY.then(phrases).id()).expect("the lexicon names only known senses");
        phrases.split(' ').flat_map(move |phrase| {
            let (stem, endings) = phrase.split_once('(').unwrap_or((phrase, ""));
            let endings = endings.split([',', ')']).filter(|ending| !ending.is_empty());
            [""].into_iter().chain(endings).map(move |ending| ([stem, ending].concat().replace('_', " "), sense))
        })
    })
}

fn sense(head: &'static str, id: u32) -> Option<Sense> {
    use Sense::*;
    let bound = |name| match name {
        "about" => Some(Bound::About),
        "above" => Some(Bound::Above),
        "at-least" => Some(Bound::AtLeast),
        "below" => Some(Bound::Below),
        "at-most" => Some(Bound::AtMost),
        _ => None,
    };
    Some(match head.split(' ').collect::<Vec<_>>()[..] {
        ["stop"] => Stop,
        ["determiner"] => Determiner,
        ["is"] => Is,
        ["when"] => When,
        ["of"] => Of,
        ["from"] => From,
        ["to"] => To,
        ["by"] => By,
        ["and"] => And,
        ["between"] => Between,
        ["ranging"] => Ranging,
        ["break"] => Break,
        ["versus"] => Versus,
        ["up"] => Up,
        ["down"] => Down,
        ["growth"] => Growth,
        ["not"] => Not,
        ["forecast"] => Forecast,
        ["respectively"] => Respectively,
        ["reference"] => Reference,
        ["minus"] => Minus,
        ["point"] => Point,
        ["parts"] => Parts,
        ["nth"] => Nth,
        ["period"] => Period(id),
        ["metric"] => Metric(id),
        ["synonym"] => Synonym(id),
        ["before", name] => Before(bound(name)?),
        ["after", name] => After(bound(name)?),
        ["number", n] => Small(n.parse().ok()?),
        ["ordinal", n] => Ordinal(n.parse().ok()?),
        ["scale", n] => Scale(n.parse().ok()?),
        ["suffix", n] => Suffix(n.parse().ok()?),
        ["multiple", n] => Multiple(n.parse().ok()?),
        ["month", n] => Month(n.parse().ok()?),
        ["fraction", n, d] => Fraction(n.parse::<f64>().ok()? / d.parse::<f64>().ok()?),
        ["part", share] => Part(share.parse().ok()?),
        ["percent", factor] => Unit(Dimension::Percent, factor.parse().ok()?),
        ["points", factor] => Unit(Dimension::Points, factor.parse().ok()?),
        ["money", code, factor] => Unit(Dimension::Money(code), factor.parse().ok()?),
        ["count", word] => Unit(Dimension::Count(word), 1.0),
        ["unit", base, factor] => Unit(Dimension::Measure(base), factor.parse().ok()?),
        _ => return None,
    })
}
