//! Where in a page an excerpt's words stand closest together.

use std::ops::Range;

/// The offset of a word is found again from the start of a block of this many bytes.
const BLOCK: usize = 64;

/// A short hash for each word of a key, blind to the case of Latin letters.
pub struct Sketch {
    words: Vec<u16>,
    /// How many words end before each block.
    counts: Vec<u32>,
}

/// Whether a byte ends the word before it: a space, punctuation, or the first byte of a Thai or Han character or a kana.
const fn parts_words(byte: u8) -> bool {
    byte.is_ascii() && !byte.is_ascii_alphanumeric() || matches!(byte, 0xE0 | 0xE3..=0xE9)
}

impl Sketch {
    pub fn new(key: &str) -> Self {
        static KEEP: [u16; 256] = {
            let (mut table, mut byte) = ([0; 256], 0);
            while byte < 256 {
                table[byte] = if parts_words(byte as u8) { 0 } else { u16::MAX };
                byte += 1;
            }
            table
        };
        let mut words = Vec::with_capacity(key.len() / 5);
        let mut counts = Vec::with_capacity(key.len() / BLOCK + 1);
        let mut hash = 0_u16;
        for block in key.as_bytes().chunks(BLOCK) {
            counts.push(words.len() as u32);
            // Words are short and of no regular length, so this loop has no branch to mispredict.
            let (mut ended, mut count) = ([0; BLOCK], 0);
            for &byte in block {
                let keep = KEEP[byte as usize];
                ended[count % BLOCK] = hash;
                count += usize::from(keep == 0);
                let value = if byte.is_ascii() { byte | 0x20 } else { byte };
                hash = (hash.wrapping_mul(65)).wrapping_add(u16::from(value)) & keep;
            }
            words.extend_from_slice(&ended[..count]);
        }
        words.push(hash);
        Self { words, counts }
    }

    /// The stretch of `key`, as many words long as the excerpt, that has most of its words and pairs of words.
    pub fn densest(&self, key: &str, excerpt: &str) -> Option<Range<usize>> {
        let wanted = Self::new(excerpt).words;
        let bits = (wanted.len() * 64).next_power_of_two().clamp(1 << 10, 1 << 18).ilog2();
        let slot = |last: u16, word: u16| {
            ((u32::from(last) << 16 | u32::from(word)).wrapping_mul(0x9E37_79B1) >> (32 - bits)) as usize
        };
        let mut weights = vec![0_u8; 1 << bits];
        for &word in wanted.iter().filter(|&&word| word != 0) {
            weights[slot(word, word)] = 1;
        }
        for pair in wanted.windows(2).filter(|pair| pair[0] != 0 && pair[1] != 0) {
            weights[slot(pair[0], pair[1])] = 3;
        }

        let mut window = vec![0_u8; wanted.len()];
        let (mut sum, mut best, mut best_end, mut last) = (0_u32, 0, 0, 0);
        for (lap, words) in self.words.chunks(wanted.len()).enumerate() {
            for (index, (&word, oldest)) in words.iter().zip(&mut window).enumerate() {
                let weight = weights[slot(word, word)] + weights[slot(last, word)];
                sum = sum + u32::from(weight) - u32::from(*oldest);
                (*oldest, last) = (weight, word);
                if sum > best {
                    (best, best_end) = (sum, lap * wanted.len() + index + 1);
                }
            }
        }
        let slack = 4 + wanted.len() / 2;
        (best > 0).then(|| {
            self.offset(key, best_end.saturating_sub(wanted.len() + slack))..self.offset(key, best_end + wanted.len())
        })
    }

    /// Where the word with this index starts.
    fn offset(&self, key: &str, index: usize) -> usize {
        let Some(block) = self.counts.partition_point(|&count| (count as usize) < index).checked_sub(1) else {
            return 0;
        };
        let mut starts = (block * BLOCK..key.len()).filter(|&at| parts_words(key.as_bytes()[at]));
        starts.nth(index - 1 - self.counts[block] as usize).unwrap_or(key.len())
    }
}
