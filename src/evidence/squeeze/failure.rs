//! Which lines report trouble, and which lines are alike.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Written the way that tools report a failure.
    Failure,
    /// Has a word for failing, or says where a failure happened.
    Trouble,
    Warning,
    Routine,
}

/// Over bytes, with ASCII classes and word boundaries, which keeps the search in its fastest engine.
pub fn pattern(source: &str) -> Regex {
    RegexBuilder::new(source).unicode(false).build().expect("a valid pattern")
}

pub static FAILURE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?mx)
        \b (?: ERROR | ERR | FAIL(?:ED|URES?)? | FATAL | PANIC | CRIT(?:ICAL)? | SEVERE | SIG(?:SEGV|ABRT|KILL|BUS) ) \b
        | \b (?: [Ee]rror | [Ff]atal | [Pp]anic | Failure | Failed ) (?: \ ? \[ [\w-]+ \] | \ [A-Z]+\d+ )? : (?: \s | $ )
        | \w (?: Error | Exception ) (?: \ \[ \w+ \] )? (?: :\s | $ ) | \[ (?: error | fatal | crit | emerg ) \]
        | (?: level | severity ) "? [=:] \ ? "? (?: error | fatal )
        | panicked\ at | Traceback\ \( | Exception\ in\ thread | Caused\ by: | Segmentation\ fault | undefined\ reference
        | npm\ error | :\ \*\*\*\  | ^ \s* (?: not\ ok \b | E\ {3} | ● ) | ^ [EF]\d{4}\  | ✖ | ✗ | ✘ | ✕ | ❌"#,
    )
});

static TROUBLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) (?: ^ | [^\w/.-] ) (?i: errors? | fail(?:s|ed|ing|ures?)? | fatal | exception | panic(?:ked)? | abort(?:ed|ing)?
            | crash(?:ed)? | denied | refused | killed | timed\ out | cannot | can't | could\ not | couldn't | unable\ to
            | not\ found | no\ such | no\ space | out\ of\ memory | core\ dumped | unhandled | uncaught | deadlock | corrupt(?:ed)?
            | assertion | exit(?:ed)?\ (?:with\ )?(?:code|status):?\ [1-9]\d* ) (?: $ | [^\w/.=-] | \.\s | \.$ )
        | \b E (?: NOENT | ACCES | PERM | CONN[A-Z]+ | ADDRINUSE | TIMEDOUT | NOSPC | NOMEM | PIPE ) \b | OOM | ^ \s* ×
        | HTTP/[\d.]+ \x22? \ 5\d\d \b
        | 错误 | 失败 | 异常 | 錯誤 | 失敗 | エラー | 오류 | 실패 | шибка | ШИБКА | Fehler | FEHLER | [Ee]rreur | ERREUR",
    )
});

static WARNING: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)warn(?:ing)?\b|\bdeprecated\b|警告"));

/// Any of the three, to dismiss most lines in one pass.
static NOTABLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(&[&FAILURE, &TROUBLE, &WARNING].map(|regex| format!("(?:{})", regex.as_str())).join("|")));

/// A test that passed, whatever its name says.
static PASSED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^\s*(?:ok |✔|✓|√|▶|PASS\b|--- PASS|=== RUN|# Subtest|\[ +(?:OK|RUN) +\])|\.\.\. ok$| PASSED(?: +\[|$)")
});

static NONE_FAILED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)\b(?:0|no) (?:errors?|fail\w*|warnings?)|\b(?:errors?|fail\w*|warnings?)[:=]? ?0\b")
});

static LOCATION: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s+(?:at |--> )"));

static COLOUR: LazyLock<Regex> = LazyLock::new(|| pattern(r"\x1B\[[\d;]*[A-Za-z]"));

static TIME: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?"));

pub fn uncoloured(line: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr(0x1B, line).is_some() { COLOUR.replace_all(line, b"") } else { Cow::Borrowed(line) }
}

pub fn untimed(line: &str) -> Cow<'_, [u8]> {
    TIME.replace(line.as_bytes(), b"")
}

/// `previous` is the severity of the line above.
pub fn severity(line: &str, previous: Severity) -> Severity {
    let line = uncoloured(line.as_bytes());
    // One message from two places is two failures.
    if previous == Severity::Failure && LOCATION.is_match(&line) {
        return Severity::Trouble;
    }
    if !NOTABLE.is_match(&line) || PASSED.is_match(&line) {
        return Severity::Routine;
    }
    if FAILURE.is_match(&line) {
        return Severity::Failure;
    }
    let line = NONE_FAILED.replace_all(&line, b"");
    match [&*WARNING, &*TROUBLE].map(|words| words.find(&line).map(|found| found.start())) {
        [None, None] => Severity::Routine,
        [Some(warning), trouble] if trouble.is_none_or(|trouble| warning <= trouble) => Severity::Warning,
        _ => Severity::Trouble,
    }
}

/// Writes `line` with each number, decimal or hexadecimal, as one `0`. Lines with one template are alike.
pub fn write_template(line: &str, template: &mut Vec<u8>) {
    template.clear();
    let mut rest = line.as_bytes();
    while let Some(digit) = rest.iter().position(u8::is_ascii_digit) {
        let start = rest[..digit].iter().rposition(|byte| !byte.is_ascii_hexdigit()).map_or(0, |at| at + 1);
        let end = rest[digit..].iter().position(|byte| !byte.is_ascii_hexdigit()).map_or(rest.len(), |at| digit + at);
        template.extend_from_slice(&rest[..start]);
        template.push(b'0');
        rest = &rest[end..];
    }
    template.extend_from_slice(rest);
}

/// Where `line` says that something failed.
pub fn position(line: &str) -> usize {
    FAILURE.find(line.as_bytes()).or_else(|| NOTABLE.find(line.as_bytes())).map_or(0, |found| found.start())
}

pub fn has_passed(line: &str) -> bool {
    PASSED.is_match(&uncoloured(line.as_bytes()))
}
