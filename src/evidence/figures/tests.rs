use super::*;
use crate::evidence::{Document, DocumentKind};

fn text(content: &str) -> Evidence {
    Evidence::read(&Document { kind: DocumentKind::Text, content, truncated: false })
}

#[test]
fn evidence_can_be_shared_among_threads() {
    let evidence = text("Margin was 25%.");
    let check = std::thread::scope(|scope| scope.spawn(|| check_claim("Margin was 25%", &[&evidence])).join());
    assert_eq!(check.unwrap().verdict, Verdict::Verified);
}

#[test]
fn marks_names_and_idioms_are_not_figures() {
    for plain in [
        "It works [@s1].",
        "It works [1], [2-4] and [^12].",
        "It works [@smith2020, p. 4; @b2].",
        "See https://example.org/2021/05 and Table 2.",
        "GPT-4 and COVID-19 affect p95 on 5G.",
        "One of the reasons is the first one.",
        "It's the users' choice, isn't it?",
        "这是一个十分重要的问题，万一失败怎么办。",
        "1. Background",
    ] {
        assert!(!has_figure(plain), "{plain}");
    }
    for figured in ["It has 3 parts.", "Nine sites closed.", "He said \"no\".", "增长三成", "Founded in 1999 [1]."]
    {
        assert!(has_figure(figured), "{figured}");
    }
}

#[test]
fn a_claim_past_the_limit_is_never_verified() {
    let claim = format!("Margin was 25%. {} Margin was 9%.", "Then more. ".repeat(2000));
    assert_eq!(check_claim(&claim, &[&text("Margin was 25%.")]).verdict, Verdict::Insufficient);
}

#[test]
fn no_mixture_of_fragments_panics_or_overruns_a_passage() {
    let words: Vec<String> = lexicon::phrases().map(|(phrase, _)| phrase).collect();
    let marks =
        "0 7 12 2021 1,200 .5 3.25 10⁶ ５ - – + , . ; : / ( ) [ ] \" “ ” ' % $ ^ | \t \n \r\n \u{200B} é 😀 Acme 甲";
    let marks: Vec<&str> = marks.split(' ').chain([" "; 6]).collect();
    let mut random = fastrand::Rng::with_seed(8);
    let mut mixture = |most| -> String {
        (0..random.usize(..most))
            .map(|_| {
                if random.u8(..3) == 0 {
                    &words[random.usize(..words.len())]
                } else {
                    marks[random.usize(..marks.len())]
                }
            })
            .collect()
    };
    for _ in 0..1000 {
        let claim = mixture(24);
        let source = [mixture(300), claim.clone(), mixture(24)].concat();
        for finding in check_claim(&claim, &[&text(&source)]).findings {
            assert!(claim.contains(&finding.text));
            assert!(finding.passage.is_none_or(|passage| passage.len() <= 600));
        }
    }
}
