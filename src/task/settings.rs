//! What a deployment configures, and what it can do. The plugin's config schema is generated from these.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::limits;
use super::state::Route;
use crate::text::layout::ProseFormat;

const HOUR_MS: u32 = 3_600_000;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Settings {
    /// Whether the agent may mention one useful Raven option when the moment calls for it.
    pub guidance: Guidance,
    /// `structural-only` fetches nothing, so no web Source can be verified.
    pub source_verification: SourceVerification,
    /// `public-only` refuses to verify a URL on a local name or a private address.
    pub source_network_policy: NetworkPolicy,
    /// Deadline for checking one web page, its retry included. 0 means none.
    #[schemars(range(max = HOUR_MS))]
    pub source_check_timeout_ms: u32,
    /// How long a Checkpoint trusts a passed check. 0 always fetches again, as Completion does.
    #[schemars(range(max = 24 * HOUR_MS))]
    pub source_recheck_after_ms: u32,
    /// Whether Raven may search through the Harness's search provider.
    pub source_discovery: SourceDiscovery,
    /// Queries in one search batch. 0 means the default.
    #[schemars(range(max = 16))]
    search_max_queries: u32,
    /// Results for each query. 0 means the default.
    #[schemars(range(max = 32))]
    search_max_results: u32,
    /// Deadline for one query. 0 means none.
    #[schemars(range(max = HOUR_MS))]
    pub search_timeout_ms: u32,
    /// How an Artifact's lines are stored.
    pub prose_layout: ProseLayout,
    /// Whether Artifacts are Markdown or plain text.
    pub prose_format: ProseFormat,
    /// The `provider/model` routes that may draft. With none, the main agent drafts alone.
    #[schemars(length(max = limits::DRAFT_ROUTES), inner(regex(pattern = r"^[^/\s]+/\S+$")))]
    draft_routes: Vec<String>,
    /// Token limit for each drafting call. 0 means the default.
    #[schemars(range(max = 64_000))]
    draft_max_tokens: u32,
    /// Deadline for each drafting call. 0 means none.
    #[schemars(range(max = HOUR_MS))]
    pub draft_timeout_ms: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            guidance: Guidance::Auto,
            source_verification: SourceVerification::Remote,
            source_network_policy: NetworkPolicy::Unrestricted,
            source_check_timeout_ms: 0,
            source_recheck_after_ms: 600_000,
            source_discovery: SourceDiscovery::Seam,
            search_max_queries: 4,
            search_max_results: 8,
            search_timeout_ms: 30_000,
            prose_layout: ProseLayout::SentencePerLine,
            prose_format: ProseFormat::Markdown,
            draft_routes: Vec::new(),
            draft_max_tokens: 4_000,
            draft_timeout_ms: 120_000,
        }
    }
}

impl Settings {
    pub fn search_max_queries(&self) -> usize {
        self.or_default(|settings| settings.search_max_queries) as usize
    }

    pub fn search_max_results(&self) -> usize {
        self.or_default(|settings| settings.search_max_results) as usize
    }

    pub fn draft_max_tokens(&self) -> u32 {
        self.or_default(|settings| settings.draft_max_tokens)
    }

    /// The configured routes, each once.
    pub fn draft_routes(&self) -> Vec<Route> {
        let mut routes = Vec::new();
        for route in self.draft_routes.iter().filter_map(|route| Route::parse(route)) {
            if !routes.contains(&route) {
                routes.push(route);
            }
        }
        routes
    }

    fn or_default(&self, field: fn(&Self) -> u32) -> u32 {
        match field(self) {
            0 => field(&Self::default()),
            value => value,
        }
    }
}

keywords!(Guidance { Auto, Off });
keywords!(SourceVerification { Remote, StructuralOnly });
keywords!(NetworkPolicy { PublicOnly, Unrestricted });
keywords!(SourceDiscovery { Seam, Disabled });
keywords!(ProseLayout { SentencePerLine, AsWritten });

/// For each service that a step cannot use, the reason. An absent member is usable.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Unavailable {
    pub fetch: Option<String>,
    pub search: Option<String>,
    pub model: Option<String>,
    pub ledger: Option<String>,
}
