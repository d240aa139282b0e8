//! SARIF 2.1.0, as code-scanning tools read it.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub id: &'static str,
    pub level: Level,
    pub description: &'static str,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: Rule,
    pub message: String,
    /// As the user gave it: relative or absolute.
    pub path: String,
    /// Counted from 1.
    pub line: Option<usize>,
}

/// One run of `tool`.
pub fn log(tool: &str, rules: &[Rule], findings: &[Finding]) -> Value {
    let rules = rules.iter().map(|Rule { id, level, description }| {
        json!({ "id": id, "shortDescription": { "text": description }, "defaultConfiguration": { "level": level } })
    });
    let results = findings.iter().map(|Finding { rule, message, path, line }| {
        let mut location = json!({ "artifactLocation": { "uri": uri(path) } });
        if let Some(line) = line {
            location["region"] = json!({ "startLine": line });
        }
        json!({
            "ruleId": rule.id,
            "level": rule.level,
            // Square brackets would make a link.
            "message": { "text": message.replace('[', "\\[").replace(']', "\\]") },
            "locations": [{ "physicalLocation": location }],
        })
    });
    let driver = json!({ "name": tool, "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Vec<_>>() });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{ "tool": { "driver": driver }, "results": results.collect::<Vec<_>>() }],
    })
}

fn uri(path: &str) -> String {
    const KEPT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    format!("{scheme}{}", utf8_percent_encode(path, KEPT))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_finding_has_its_rule_level_and_place() {
        let rule = Rule { id: "r", level: Level::Warning, description: "A rule." };
        let finding = Finding { rule, message: "[a](1)".into(), path: "/报 1.md".into(), line: Some(3) };
        let result = &log("tool", &[rule], &[finding])["runs"][0]["results"][0];
        assert_eq!((&result["level"], &result["message"]["text"]), (&json!("warning"), &json!(r"\[a\](1)")));
        assert_eq!(
            result["locations"][0]["physicalLocation"],
            json!({ "artifactLocation": { "uri": "file:///%E6%8A%A5%201.md" }, "region": { "startLine": 3 } })
        );
    }
}
