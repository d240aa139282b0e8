use super::*;

/// Each case marks its boundaries with `¦`, which is followed by the space between the sentences, if any.
fn check(cases: &[&str]) {
    let is_wrong = |case: &&&str| {
        let text = case.replace('¦', "");
        let found: Vec<_> = sentences(&text).into_iter().map(|range| &text[range]).collect();
        found != case.split('¦').map(str::trim_start).collect::<Vec<_>>()
    };
    assert_eq!(cases.iter().filter(is_wrong).collect::<Vec<_>>(), [&""; 0]);
}

#[test]
fn blank_text_has_no_sentences() {
    assert!(sentences(" \r\n").is_empty());
    assert_eq!(sentences(" One.\r\n Two "), [1..5, 8..11]);
}

#[test]
fn terminators_end_sentences() {
    check(&[
        "Why?¦ Because!¦ Really?!¦ Yes.",
        "It cost 7.40 dollars.¦ 18% came in 2024.¦ $5 is less.",
        "Use v1.2.3.¦ See example.com.¦ Edit a.md.¦ Done.",
        "It sold.¦ iPhone sales fell.¦ mRNA won.¦ .NET lost.",
        "Wait...¦ What now… and then... I left.",
        "He paused . . . and left.",
        "It ends. not here, though.",
        "Yahoo! is a name.",
        "A no-break space.\u{A0}Holds.",
    ]);
}

#[test]
fn abbreviations_do_not() {
    check(&[
        "Dr. Smith met Mrs. Jones and Prof. Lee at St. Mary's.",
        "The U.S. Senate met at 5 p.m. Monday.",
        "J. R. R. Tolkien and John F. Kennedy met J. A. Smith.",
        "See Fig. 3, Eq. (2), Fig. S1, Vol. II, No. 5 and pp. 10-12.",
        "Some, e.g. Paris, i.e. France, vs. Rome, cf. Table 2.",
        "Smith et al. (2020) and Lee et al. 2021 agree.",
        "Acme Inc. CEO Ann Lee, Ph.D. Candidate, came on Jan. 5.",
        "It was approx. 40 in Roe v. Wade.",
        "Steps: 1. Open it.¦ 2. Close it.",
        "Sie kam am 3. Oktober an.¦ Im 19. Jahrhundert gab es z. B. Kutschen bzw. Pferde.",
        "А. С. Пушкин жил в г. Москве на ул. Арбат, см. рис. 3.",
    ]);
}

#[test]
fn words_that_look_like_abbreviations_do() {
    check(&[
        "He said no.¦ We left.",
        "It took 5 ms.¦ Latency fell.",
        "She ate a fig.¦ Tom did not.",
        "They moved to the U.S.¦ The rest stayed.",
        "Pears, figs, etc.¦ Apples too.",
        "We chose plan B.¦ It worked.",
        "It reached 20 °C.¦ Ice melted.",
        "He joined the SEC.¦ 40 others did not.",
        "The score was 3.¦ October was worse.",
        "I don't.¦ Tom does.",
        "I am 40.¦ Tom is 30.",
        "They said no.¦ 40% left.",
        "It took 5 min.¦ 3 runs failed at 12 V.¦ Fuses blew.",
        "Take vitamin C.¦ Doctors agree.",
        "Он сказал им.¦ Они ушли.",
        "Это было в 2020 г.¦ Она уехала.",
    ]);
}

#[test]
fn quotes_and_brackets_stay_whole() {
    check(&[
        "He said \"Stop.\"¦ She did.",
        "\"Stop.¦ Go home.\"¦ She did.",
        "\"Why?\" Tom asked.¦ \"Why not?\" she said.",
        "The “Stop. Think” campaign ended.",
        "It rose (a lot. Really) in May.¦ (See above.)¦ It fell.",
        "He left (finally!) Tuesday.",
        "An open ( bracket.¦ It holds nothing.",
        "Er sagte: „Ja.“¦ Dann ging er.",
        "Il dit : « Oui. »¦ Puis il part.¦ Quoi ?¦ ¿Qué?",
    ]);
}

#[test]
fn citations_stay_with_their_sentence() {
    check(&[
        "It rose [@a].¦ It fell.",
        "It rose. [@a] [@b; @c][@d]¦ It fell. [@e]",
        "It rose.\n[@a]¦ It fell.",
        "It rose. ([@a])¦ It fell. [@a], [@b]¦ It held.",
        "It rose.[^n]¦ It fell.[1][2]¦ It held. [3, 4]¦ It won.²¦ Done.",
        "It rose in the U.S. [@a]¦ Prices fell.",
        "It rose. (Smith et al., 2020)¦ It fell.",
        "[1] First work.¦ [2] Second work.",
        "上升了。[@a]¦下降了。 [@b]¦ 持平。",
    ]);
}

#[test]
fn other_scripts_have_their_own_stops() {
    check(&[
        "好。¦真的吗？！¦版本为1.2。¦npm 可用。",
        "他说：“好。”¦然后走了。¦“再见。”",
        "他说\"好。\"¦然后走了。¦\"再见。\"",
        "他说（好。）然后读《你好！世界》。¦（完。）¦再见。",
        "「行こう。」と彼は言った。¦値は１．５である．¦次へ．",
        "これは「テスト。」です。¦「はい。」¦彼は笑った。",
        "**注意。**先备份。",
        "비가 왔다.¦ 우리는 떠났다.",
        "Ήρθε.¦ Έφυγε.",
        "वह आया।¦ वह गया।",
        "هل جاء؟¦ نعم.¦ ذهب.",
    ]);
}
