//! Documents that are not the Source's text: a miss in them says nothing about an excerpt.

use std::sync::LazyLock;

use regex::Regex;

use super::page::Page;
use super::{Difference, DocumentKind, UnverifiableReason};
use crate::text::fold::classes::is_word;
use crate::text::html;

/// A challenge page says little; an article about challenges says more. In bytes of reading text.
const MAX_CHALLENGE: usize = 2000;

/// A page that a script has yet to fill has a title and a notice at most.
const MAX_SHELL: usize = 400;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

pub fn is_binary(content: &str) -> bool {
    const SIGNATURES: [&str; 6] =
        ["%PDF-1.", "%PDF-2.", "PK\u{3}\u{4}", "\u{FFFD}PNG\r", "\u{1F}\u{FFFD}\u{8}", "\u{7F}ELF"];
    let head = &content.as_bytes()[..content.len().min(1024)];
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 0x0E..=0x1A)).count();
    SIGNATURES.iter().any(|signature| content.starts_with(signature)) || controls >= 8 && controls * 20 > head.len()
}

/// Text in UTF-16 that was decoded as UTF-8 has a NUL beside each Latin letter.
pub fn is_utf16(content: &str) -> bool {
    let head = &content.trim_start_matches('\u{FFFD}').as_bytes();
    let pairs = head.chunks_exact(2).take(32);
    head.len() >= 16 && pairs.into_iter().all(|pair| (pair[0] == 0) != (pair[1] == 0))
}

/// A short page is a challenge when its title is a vendor's, or when it gives the reader a vendor's order.
pub fn is_challenge(page: &Page) -> bool {
    static TITLE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)^(?:just a moment|one moment, please|client challenge|attention required! \| cloudflare|ddos-guard|pardon our interruption|access to this page has been (?:denied|blocked)|(?:human|bot) verification|robot check|robot or human|are you a (?:robot|human)|(?:bloomberg - )are you a robot|vercel security checkpoint|making sure you.re not a bot|checking your browser(?: - recaptcha)?|radware (?:bot manager )?captcha(?: page)?|sucuri website firewall.*|you are being redirected|request rejected|challenge validation|请稍候|安全验证|百度安全验证|人机验证|访问验证)[.…?! ]*(?:\n|$)",
        )
    });
    static ORDER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?im)(?:^|[.!?] )(?:(?:please )?(?:enable javascript and cookies to continue|enable js and disable any ad ?blocker|(?:verify|verifying|confirm|prove) (?:that )?you(?: are|.re) (?:a human|human|not a (?:ro)?bot)|complete the (?:security check|captcha) to (?:access|continue))|checking your browser before accessing|checking if the site connection is secure|press (?:&|and) hold to confirm you are|sorry, you have been blocked|sorry, we just need to make sure you.re not a robot|request unsuccessful\. incapsula incident|our systems have detected unusual traffic from your|to continue, please click the box below to let us know you.re not a robot|you don.t have permission to access .* on this server\.\s+reference #|the requested url was rejected\. please consult)",
        )
    });
    static WIDGET: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"_cf_chl_opt|captcha-delivery\.com/[ci]|_Incapsula_Resource\?(?:CWUDNSAI|SWUDNSAI)|px-captcha|awsWafCookieDomainList|anubis_challenge|/_sec/cp_challenge/|sucuri_cloudproxy_js|/_fs-ch-",
        )
    });
    let text = page.text().trim();
    if text.len() > MAX_CHALLENGE {
        return false;
    }
    let is_html = page.document.kind == DocumentKind::Html;
    let content = page.document.content;
    let is_tiny = text.len() <= MAX_SHELL;
    let signs = [TITLE.is_match(text), ORDER.is_match(text), is_html && WIDGET.is_match(content)];
    // A note may be called "Just a moment", and a short post may quote an order: one sign is enough only on a bare page.
    match signs.iter().filter(|&&sign| sign).count() {
        0 => false,
        1 if signs[0] && text.get(..16).unwrap_or(text).contains("moment") => {
            is_html && is_tiny && content.contains("<script")
        }
        1 if signs[0] => is_html && content.contains("<title") && text.len() <= 2 * MAX_SHELL,
        1 => is_tiny || signs[1] && VENDOR.iter().any(|vendor| text.contains(vendor)),
        _ => true,
    }
}

/// What a vendor prints at the foot of its longer pages.
const VENDOR: [&str; 4] = ["Ray ID", "Incident ID", "Reference ID", "IP address:"];

/// Why an excerpt that was not found may be in the Source all the same.
pub fn doubt(page: &Page) -> Option<UnverifiableReason> {
    let text = page.text();
    let replaced = memchr::memmem::find_iter(text.as_bytes(), "\u{FFFD}").count();
    if replaced >= 3 && replaced * 30 > text.len() {
        Some(UnverifiableReason::Undecodable)
    } else if page.document.truncated {
        Some(UnverifiableReason::Truncated)
    } else if !text.contains(is_word) || is_shell(page) {
        Some(UnverifiableReason::NoReadableText)
    } else {
        None
    }
}

fn is_shell(page: &Page) -> bool {
    static NOTICE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)^(?:loading|please wait|redirecting)?[.… ]*$|(?:enable|turn on|requires?) javascript|javascript (?:is (?:required|disabled|not available)|must be enabled|enabled)",
        )
    });
    if page.document.kind != DocumentKind::Html || page.text().len() > MAX_SHELL {
        return false;
    }
    let content = page.document.content;
    let body = content.split_once("</title>").map_or(content, |(_, body)| body);
    (content.contains("<script") || content.contains("<frame")) && NOTICE.is_match(&html::reading_text(body))
}

/// Whether the Source's side differs only where its bytes were decoded with the wrong character set.
pub fn is_garbled(differences: &[Difference]) -> bool {
    let is_damaged = |difference: &Difference| {
        !difference.excerpt.is_ascii()
            && ["\u{FFFD}", "Ã", "â€"]
                .iter()
                .any(|sign| difference.source.contains(sign) && !difference.excerpt.contains(sign))
    };
    !differences.is_empty() && differences.iter().all(is_damaged)
}
