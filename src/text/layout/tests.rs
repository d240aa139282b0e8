use super::*;

#[test]
fn the_recorded_cases_hold() {
    for line in include_str!("../../../__test__/cases/layout.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(layout_prose(case["input"].as_str().unwrap(), ProseFormat::Markdown), case["expect"]);
    }
}
