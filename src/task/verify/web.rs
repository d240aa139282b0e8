//! One web page on its way to a verdict on each of its excerpts: resolve, fetch, retry, match.

use url::Url;

use super::network::{self, Destination};
use super::{judged, match_excerpts};
use crate::cancel::Cancel;
use crate::evidence::figures::Evidence;
use crate::evidence::metadata::Reference;
use crate::evidence::{DocumentKind, ExcerptMatch, pages};
use crate::task::error::Refusal;
use crate::task::location;
use crate::task::outside::{Answer, Need, Page, Reply, Request, Retrieved, protocol};
use crate::task::policy::SourcePolicy;
use crate::task::readings::Readings;
use crate::task::settings::NetworkPolicy;
use crate::task::state::{Check, Finding, Source};
use crate::task::step::Context;
use crate::task::value::Timestamp;
use crate::text::phrase::clip;

const FETCHES_IN_FLIGHT: u32 = 16;
const FETCHES_PER_HOST: u32 = 2;
/// A lookup holds one of Node's four pool threads, which the matching needs too.
const LOOKUPS_IN_FLIGHT: u32 = 2;
/// No fetch starts later than this into a step.
const PASS_MS: u32 = 180_000;
const RETRY_DELAY_MS: u32 = 500;
const URL_CHARS: usize = 2_048;
const PASSING_FAULTS: [&str; 10] = [
    "econnreset",
    "etimedout",
    "econnrefused",
    "epipe",
    "enetunreach",
    "eai_again",
    "socket hang up",
    "network",
    "temporarily",
    "timed out",
];

enum Stage {
    /// `fetched` is set when a redirect led to this host, and the verdicts only wait for it to prove public.
    Resolving {
        host: String,
        fetched: bool,
    },
    Fetching {
        is_retry: bool,
    },
    Done,
}

pub struct Probe {
    id: usize,
    url: Url,
    /// Every Source on the page.
    sources: Vec<Source>,
    stage: Stage,
    page: Option<Retrieved>,
    /// What is left of `sourceCheckTimeoutMs`; 0 when there is no deadline.
    remaining_ms: u32,
    public_only: bool,
    policy: SourcePolicy,
    now: Timestamp,
}

impl Probe {
    pub fn new(id: usize, sources: Vec<Source>, policy: &SourcePolicy, context: &Context) -> Self {
        let url = Url::parse(sources[0].document()).expect("the Source Policy has read the URL");
        let mut probe = Self {
            id,
            url: url.clone(),
            sources,
            page: None,
            stage: Stage::Fetching { is_retry: false },
            remaining_ms: context.settings.source_check_timeout_ms,
            public_only: context.settings.source_network_policy == NetworkPolicy::PublicOnly,
            policy: SourcePolicy {
                allowed_web_hosts: policy.allowed_web_hosts.clone(),
                blocked_web_hosts: policy.blocked_web_hosts.clone(),
                ..SourcePolicy::default()
            },
            now: context.now,
        };
        probe.screen(&url, false);
        probe
    }

    pub fn request(&self) -> Option<Request> {
        let request = match &self.stage {
            Stage::Resolving { host, .. } => {
                Request::new(self.id, Need::Addresses { host: host.clone() }).in_lane("dns", LOOKUPS_IN_FLIGHT)
            }
            Stage::Fetching { is_retry } => Request {
                delay_ms: if *is_retry { RETRY_DELAY_MS } else { 0 },
                ..Request::new(self.id, Need::Page { url: self.url.to_string() })
                    .in_lane(format!("host {}", location::host(&self.url)), FETCHES_PER_HOST)
                    .in_lane("fetch", FETCHES_IN_FLIGHT)
            },
            Stage::Done => return None,
        };
        Some(Request { start_within_ms: Some(PASS_MS), ..request.within(self.remaining_ms) })
    }

    pub fn answer(&mut self, answer: Answer, cancel: &Cancel) -> Result<Option<Request>, Refusal> {
        if self.remaining_ms > 0 {
            self.remaining_ms = self.remaining_ms.saturating_sub(answer.elapsed_ms).max(1);
        }
        let has_time = self.remaining_ms == 0 || self.remaining_ms > RETRY_DELAY_MS;
        match (std::mem::replace(&mut self.stage, Stage::Done), answer.reply) {
            (Stage::Resolving { host, fetched }, Reply::Addresses { addresses }) => {
                match network::why_not_public(&host, &addresses) {
                    Some(why) => self.refuse(&why),
                    None if fetched => {}
                    None => self.stage = Stage::Fetching { is_retry: false },
                }
            }
            (Stage::Resolving { host, .. }, trouble) => {
                self.refuse(&format!("{host} could not be looked up ({})", trouble.into_trouble()?))
            }
            (Stage::Fetching { is_retry: false }, reply) if has_time && may_pass(&reply) => {
                self.stage = Stage::Fetching { is_retry: true }
            }
            (Stage::Fetching { .. }, Reply::Page(page)) => self.judge(page, cancel)?,
            (Stage::Fetching { .. }, trouble) => {
                self.give_up(format!("It could not be fetched: {}", trouble.into_trouble()?))
            }
            (Stage::Done, _) => return Err(protocol("a request was answered twice")),
        }
        Ok(self.request())
    }

    pub fn take_sources(&mut self) -> Vec<Source> {
        std::mem::take(&mut self.sources)
    }

    /// The page, once every check on it is over.
    pub fn take_page(&mut self) -> Option<Retrieved> {
        self.page.take_if(|_| matches!(self.stage, Stage::Done))
    }

    pub fn leave_text_with(&mut self, readings: &Readings) {
        if let Some(page) = self.take_page() {
            let reachable = self.sources.iter_mut().filter(|source| source.is_reachable());
            readings.keep(reachable.collect(), Evidence::read(&page.document()));
        }
    }

    /// Applies `public-only` to `url`, asking for its host's addresses if that takes them.
    fn screen(&mut self, url: &Url, fetched: bool) {
        match self.public_only.then(|| network::destination(url)) {
            Some(Destination::NotPublic(why)) => self.refuse(&why),
            Some(Destination::Named(host)) => self.stage = Stage::Resolving { host, fetched },
            Some(Destination::Public) | None => {}
        }
    }

    fn judge(&mut self, page: Page, cancel: &Cancel) -> Result<(), Refusal> {
        let Ok(reached) = Url::parse(&page.url) else {
            self.give_up("The fetch provider did not say which URL it read.".into());
            return Ok(());
        };
        let resolved_url = clip(reached.as_str(), URL_CHARS).into_owned();
        let status = page.status_code;
        let finding =
            Finding { status_code: Some(status), resolved_url: Some(resolved_url.clone()), ..Finding::at(self.now) };
        if !network::same_identity(&self.url, &reached) {
            let detail = format!(
                "It redirects to another site. If that is the Source, record {resolved_url} under a new sourceId."
            );
            self.settle(&Check::Failed(finding.saying(detail)));
        } else if let Some(detail) = self.policy.web_exclusion(&reached) {
            self.give_up(detail);
        } else if matches!(status, 404 | 410) {
            self.settle(&Check::Failed(finding.saying(format!("The page does not exist (HTTP {status})."))));
        } else if !(200..400).contains(&status) {
            self.settle(&Check::Unavailable(
                finding.saying(format!("The site answered HTTP {status}, so the excerpt could not be checked.")),
            ));
        } else {
            let kind = if page.html {
                DocumentKind::Html
            } else {
                super::kind_by_name(&reached).filter(|kind| *kind != DocumentKind::Html).unwrap_or(DocumentKind::Text)
            };
            let page = Retrieved { kind, content: page.content, truncated: page.truncated };
            let excerpts: Vec<&str> = self.sources.iter().map(|source| &*source.excerpt).collect();
            let matches = match_excerpts(&page.document(), &excerpts, cancel)?;
            let finding = if page.truncated {
                finding.saying("Found in the part of the page that was retrieved; the rest was cut off.")
            } else {
                finding
            };
            let reference = (kind == DocumentKind::Html).then(|| Reference::of_page(&page.content)).flatten();
            for (source, found) in self.sources.iter_mut().zip(matches) {
                let sheet = match found {
                    ExcerptMatch::Found { start, .. } if kind == DocumentKind::Text => {
                        pages::page_at(&page.content, start)
                    }
                    _ => None,
                };
                source.check = judged(found, &source.excerpt, Finding { page: sheet, ..finding.clone() });
                // A challenge or error page has metadata too, so only a page that holds the excerpt is believed.
                if source.is_reachable() {
                    source.reference.clone_from(&reference);
                }
            }
            self.page = Some(page);
        }
        if location::host(&reached) != location::host(&self.url) {
            self.screen(&reached, true);
        }
        Ok(())
    }

    fn refuse(&mut self, why: &str) {
        self.give_up(format!("sourceNetworkPolicy is public-only, and {why}."));
    }

    fn give_up(&mut self, detail: String) {
        self.settle(&Check::Unavailable(Finding::at(self.now).saying(detail)));
    }

    fn settle(&mut self, check: &Check) {
        (self.stage, self.page) = (Stage::Done, None);
        self.sources.iter_mut().for_each(|source| source.check = check.clone());
    }
}

/// Whether a second attempt might do better.
fn may_pass(reply: &Reply) -> bool {
    match reply {
        Reply::Page(page) => matches!(page.status_code, 408 | 425 | 429 | 500..=599),
        Reply::Error { message } => {
            let message = message.to_lowercase();
            !message.contains("blocked") && PASSING_FAULTS.iter().any(|fault| message.contains(fault))
        }
        _ => false,
    }
}
