//! Searches that test sixteen bytes at once. Markup is dense, so they are inlined rather than dispatched like memchr's.

use wide::u8x16;

const WIDTH: usize = 16;

#[inline(always)]
fn load(bytes: &[u8], at: usize) -> u8x16 {
    match bytes.get(at..at + WIDTH) {
        Some(chunk) => u8x16::from_array(chunk.try_into().expect("a whole chunk")),
        None => load_tail(bytes, at),
    }
}

#[cold]
fn load_tail(bytes: &[u8], at: usize) -> u8x16 {
    let (mut chunk, tail) = ([0; WIDTH], bytes.get(at..).unwrap_or_default());
    chunk[..tail.len()].copy_from_slice(tail);
    u8x16::from_array(chunk)
}

#[inline(always)]
fn equal(chunk: u8x16, byte: u8) -> u8x16 {
    chunk.simd_eq(u8x16::splat(byte))
}

#[inline(always)]
fn at_most(chunk: u8x16, byte: u8) -> u8x16 {
    chunk.min(u8x16::splat(byte)).simd_eq(chunk)
}

/// The first position from `at` whose lane `test` sets, or the length.
#[inline(always)]
fn first(bytes: &[u8], mut at: usize, test: impl Fn(usize) -> u8x16) -> usize {
    while at < bytes.len() {
        let mask = test(at).to_bitmask();
        if mask != 0 {
            return bytes.len().min(at + mask.trailing_zeros() as usize);
        }
        at += WIDTH;
    }
    bytes.len()
}

/// The next `one` or `other`, or the length.
#[inline(always)]
pub fn either(bytes: &[u8], at: usize, one: u8, other: u8) -> usize {
    first(bytes, at, |at| {
        let chunk = load(bytes, at);
        equal(chunk, one) | equal(chunk, other)
    })
}

/// The next byte that is neither a space nor a control, or the length.
#[inline(always)]
pub fn past_blanks(bytes: &[u8], at: usize) -> usize {
    first(bytes, at, |at| !at_most(load(bytes, at), b' '))
}

/// The end of the text that can be copied as it is: words with single spaces between them.
#[inline(always)]
pub fn past_words(bytes: &[u8], at: usize) -> usize {
    first(bytes, at, |at| {
        let (chunk, next) = (load(bytes, at), load(bytes, at + 1));
        let markup = |chunk| equal(chunk, b'<') | equal(chunk, b'&');
        markup(chunk) | at_most(chunk, 0x1F) | (equal(chunk, b' ') & (markup(next) | at_most(next, b' ')))
    })
}
