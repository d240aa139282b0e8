use super::*;

fn cited(text: &str) -> Vec<&str> {
    scan(text, ProseFormat::Markdown).citations.into_iter().flat_map(|citation| citation.ids).collect()
}

fn urls(text: &str) -> Vec<String> {
    scan(text, ProseFormat::Markdown).urls.into_iter().map(|url| url.url.into_owned()).collect()
}

#[test]
fn a_citation_spans_its_whole_bracket() {
    let found = scan("\u{FEFF}é [@a; @b].", ProseFormat::Markdown);
    assert_eq!(found.citations, [Citation { range: 6..14, ids: vec!["a", "b"] }]);
}

#[test]
fn citations_are_found_in_all_prose() {
    for text in [
        "# Head [@a]\n\n- item [@b]",
        "> quote [@a]\n\n| x |\n| - |\n| [@b] |",
        "Note[^1] [@a]\n\n[^1]: See [@b].",
        "[@a][@b]",
        "[@a] (text) **[@b]**",
        "[@a, @b]",
        "[ @a;@b ]",
        "增长[@a；@b]。",
        "> [@a;\r\n> @b]",
        "It cost US$5 [@a] and then US$7 [@b].",
        "It cost $5 [@a], or 6$ [@b].",
        "[@a] and [@b]\n\n[@a]: https://example.com",
        "[@a][@b]\n\n[@b]: https://example.com",
        "\\\\[@a] [see [@b]](x)",
        "<div>\n[@a]\n</div>\n\nAn open <code> tag [@b]",
        "---\n\n[@a]\n\n---\n[@b]",
        "Wow![@a] [@b](not a link)",
        "$$\n\n[@a] [@b]",
    ] {
        assert_eq!(cited(text), ["a", "b"], "{text:?}");
    }
    assert_eq!(cited("_x [@a_] y [@b._c_.d] [@e.1-f]"), ["a_", "b._c_.d", "e.1-f"]);
}

#[test]
fn what_is_not_prose_cites_nothing() {
    for text in [
        "`[@a]`",
        "```\n[@a]\n```",
        "> - ~~~\n>   [@a]",
        "    [@a]",
        "$[@a]$ and $$ [@a] $$",
        "$$\nx\n\n- [@a]\n$$",
        "\u{FEFF}---\r\nby: [@a]\r\n---\r\n",
        "<!-- [@a] -->\n\nText <!-- [@a] -->",
        "\\[@a]",
        "[@handle](https://example.com) [@handle][ref]\n\n[ref]: /x",
        "[x](/url \"[@a]\") <span title='[@a]'>x</span>",
        "<code>[@a]</code>\n\n<pre>\n[@a]\n\n[@a]\n</pre>",
    ] {
        let found = scan(text, ProseFormat::Markdown);
        assert!(found.citations.is_empty() && found.malformed.is_empty(), "{text:?}: {found:?}");
    }
}

#[test]
fn near_citations_are_reported() {
    let found = scan("[@S1, p. 4] [@S1 @S2] [@] [@来源] [@S1;] [@ok] [@S1 and on\nand on", ProseFormat::Markdown);
    assert_eq!(found.malformed, ["[@S1, p. 4]", "[@S1 @S2]", "[@]", "[@来源]", "[@S1;]", "[@S1 and on"]);
    assert_eq!(found.citations.len(), 1);
}

#[test]
fn every_way_to_meet_an_address_is_found() {
    for text in [
        "See https://a.example/x.",
        "(see https://a.example/x), then",
        "**https://a.example/x**, then",
        "_https://a.example/x_",
        "见https://a.example/x。然后",
        "“https://a.example/x”",
        "https://a.example/x[@a]",
        "<https://a.example/x>",
        "[label](https://a.example/x 'title')",
        "![alt](<https://a.example/x>)",
        "[label][ref]\n\n[ref]: https://a.example/x\n[unused]: https://b.example",
        "<a class=\"b\" HREF='&#104;ttps://a.example/x'>label</a>",
        "<p>\n<img src=https://a.example/x>\n</p>",
        "|a|b|\n|-|-|\n|https://a.example/x|y|",
    ] {
        assert_eq!(urls(text), ["https://a.example/x"], "{text:?}");
    }
}

#[test]
fn a_bare_address_keeps_what_belongs_to_it() {
    for url in [
        "https://en.wikipedia.org/wiki/Mercury_(planet)",
        "https://zh.wikipedia.org/wiki/水星",
        "https://a.example/pkg/__init__.py",
        "https://a.example/?$top=1&$skip=2&ids[]=3",
        "https://web.archive.org/web/2020/https://a.example/",
        "HTTP://[::1]:8080/x",
        "file:///notes/a.md",
        "llm-wiki://wiki/page",
        "mcp://server/resource",
    ] {
        assert_eq!(urls(&format!("(See {url}).")), [url]);
    }
    assert_eq!(urls(r"https://a.example/a\_b?x=1&amp;y=2"), ["https://a.example/a_b?x=1&y=2"]);
}

#[test]
fn exempt_addresses_are_passed_over() {
    let text = "---\nurl: https://a.example\n---\n`https://a.example` ftp://a.example profile://a https:// [x](/a)\n\n    https://a.example";
    assert_eq!(urls(text), [""; 0]);
}

#[test]
fn plain_text_has_no_structure() {
    let found = scan("    `[@a]` \\[@b](x) https://a.example/a\\_b", ProseFormat::Plain);
    assert_eq!(found.citations.len(), 2);
    assert_eq!(found.urls[0].url, "https://a.example/a\\_b");
}
