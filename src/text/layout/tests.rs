use super::*;

fn markdown(text: &str) -> String {
    layout_prose(text, ProseFormat::Markdown)
}

fn check(cases: &[(&str, &str)]) {
    for (input, expected) in cases {
        assert_eq!(markdown(input), *expected, "{input:?}");
        assert_eq!(markdown(expected), *expected);
    }
}

#[test]
fn the_recorded_cases_hold() {
    for line in include_str!("../../../__test__/cases/layout.jsonl").lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        check(&[(case["input"].as_str().unwrap(), case["expect"].as_str().unwrap())]);
    }
}

#[test]
fn new_lines_stay_in_their_container() {
    check(&[
        ("10. One. Two\nmore.", "10. One.\n    Two more."),
        ("- [x] One. Two.\n  - Three. Four.", "- [x] One.\n  Two.\n  - Three.\n    Four."),
        ("> 1. > One. Two\nlazy.", "> 1. > One.\n>    > Two lazy."),
        ("> One\n> more. Two.\n>\n> \\*Three. Four.\n", "> One more.\n> Two.\n>\n> \\*Three.\n> Four.\n"),
        ("-\tOne. Two.", "-\tOne.\n \tTwo."),
    ]);
}

#[test]
fn inline_markup_stays_whole() {
    check(&[
        ("Run `a. B`. Then [c. D](x \"e. F\"). `g` ends.", "Run `a. B`.\nThen [c. D](x \"e. F\").\n`g` ends."),
        (
            "[Read this.](x) *One. Two.* ~~Old.~~ <b>New.</b> End.",
            "[Read this.](x)\n*One.\nTwo.*\n~~Old.~~\n<b>New.</b>\nEnd.",
        ),
        ("It rose. ([Report](x)) It fell.", "It rose. ([Report](x))\nIt fell."),
        ("见下文。[a.md](a.md)", "见下文。\n[a.md](a.md)"),
        ("好。**重要**的事。", "好。\n**重要**的事。"),
        ("Let $a. B$ hold. It costs $5. That is $2 more.", "Let $a. B$ hold.\nIt costs $5.\nThat is $2 more."),
        ("It rose.<sup>1</sup> It fell. [2](x) Done.", "It rose.<sup>1</sup>\nIt fell. [2](x)\nDone."),
        ("One. Two  \nthree. Four\\\nfive.", "One.\nTwo  \nthree.\nFour\\\nfive."),
        ("A `b\nc` d\ne.", "A `b\nc` d e."),
    ]);
}

#[test]
fn wrapped_lines_join_as_their_script_does() {
    check(&[
        ("中文\n句子，\n继续。日本\n語。", "中文句子，继续。\n日本語。"),
        ("好。\n）再见\n．次\n！\n？完", "好。）\n再见．\n次！？\n完"),
        ("中文\nEnglish\n中文", "中文 English 中文"),
        ("见 https://a.example/水\n星", "见 https://a.example/水 星"),
    ]);
}

#[test]
fn structure_is_copied() {
    for text in [
        "---\ntitle: One. Two.\n\nnote: a\nb: c\n---\n",
        "+++\na = 'One. Two.'\nb = 1\n+++\n",
        "# One. Two.\n\nThree. Four.\n===",
        "| One. Two. |\n| - |\n| Three. Four. |",
        "Text\na | b\n--|--\nOne. Two. | c",
        "$$\na. B\n\nc. D\n- e. F\n$$",
        "Text\n$$\na. B\n$$\nmore",
        "Text\n\\[\na\nb\n\\]",
        "Text\n\\[ a \\]\nmore",
        "> [!NOTE]\n> Text.",
        "::: tip\nText.\n:::",
        "Term\n: meaning",
        "[^1]: One. Two.",
        "<div><pre>\n\na. B\nc\n\n</pre></div>",
        "One. # Two. 1) Three. + Four. <div>Five. ``` Six. ~~~ Seven. --- Eight. | Nine. $$x$$",
        "[a]: One. Two three.",
        "**甲。**乙**丙。**丁",
    ] {
        assert_eq!(markdown(text), text);
    }
}

#[test]
fn a_paragraph_that_cannot_be_split_does_not_stop_the_others() {
    // On a line of its own, the quotation would become the definition's title.
    let trouble = "[a]: /url\n\"Stop.\" She did.";
    check(&[(&format!("One. Two.\n\n{trouble}\n\nOne. Two."), &format!("One.\nTwo.\n\n{trouble}\n\nOne.\nTwo."))]);
}

#[test]
fn a_file_saved_on_windows_gives_the_same_result() {
    let text = "---\na: One. Two.\n---\n\n- One\n  more. Two.\n";
    assert_eq!(markdown(&format!("\u{FEFF}{}", text.replace('\n', "\r\n"))), markdown(text));
}

#[test]
fn plain_text_has_only_paragraphs() {
    let laid_out = layout_prose("\n# One. - Two\n  more.\n \n\n    `Three. Four.`\n", ProseFormat::Plain);
    assert_eq!(laid_out, "# One.\n- Two more.\n\n`Three.\nFour.`\n");
}

#[test]
fn deep_nesting_does_not_multiply_the_text() {
    let text = format!("{}{}", ">".repeat(1000), "Go. ".repeat(1000));
    assert_eq!(markdown(&text), text);
}

#[test]
fn a_document_too_costly_to_parse_is_copied() {
    let lazy = format!("{}{}", "- ".repeat(5000), "a\n".repeat(5000));
    let sparse = format!("{}\n{}\n{}", "|a".repeat(500), "|-".repeat(500), "a\n".repeat(500));
    for costly in [lazy, sparse] {
        let text = format!("One. Two. [@a]\n\n{costly}");
        assert_eq!(markdown(&text), text);
        assert_eq!(crate::text::citation::scan(&text, ProseFormat::Markdown).citations.len(), 1);
    }
    let rule = format!("{}\n\n{}", "- ".repeat(5000), "One. Two.\n\n".repeat(5000));
    assert!(markdown(&rule).ends_with("One.\nTwo.\n\n"));
}

#[test]
fn wrapping_between_full_width_characters_is_idempotent() {
    let pieces: Vec<_> =
        "。¦．¦！¦.¦中¦と¦１¦（¦）¦「¦」¦“¦”¦\"¦，¦\u{3000}¦»¦[@a]¦[1]¦*¦A¦a¦ ¦\n¦\n¦\n".split('¦').collect();
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..10_000 {
        let text: String = (0..rng.usize(1..12)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let once = markdown(&text);
        assert_eq!(markdown(&once), once, "{text:?}");
    }
}

#[test]
fn both_laws_hold_for_any_text() {
    let pieces: Vec<String> = serde_json::from_str(include_str!("../../../__test__/cases/layout-pieces.json")).unwrap();
    let mut rng = fastrand::Rng::with_seed(3);
    let visible = |text: &str| text.replace([' ', '\t', '\n', '>'], "");
    for _ in 0..3000 {
        let text: String = (0..rng.usize(1..24)).map(|_| pieces[rng.usize(..pieces.len())].as_str()).collect();
        for format in [ProseFormat::Markdown, ProseFormat::Plain] {
            let once = layout_prose(&text, format);
            assert_eq!(layout_prose(&once, format), once, "{format:?} {text:?}");
            assert_eq!(visible(&once), visible(&text), "{format:?} {text:?}");
        }
        assert_eq!(rendering::first_difference(&text, &markdown(&text)), None, "{text:?}");
    }
}
