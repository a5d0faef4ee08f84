use super::*;

/// The named groups `a` and `b`, if there is a match.
type Answer = Option<[Option<Range<usize>>; 2]>;

fn by_backtracking(pattern: &str, text: &str) -> Option<Answer> {
    let (quick, mut groups) = (Backtracker::new(Program::of_pattern(pattern)?), Groups::default());
    let matches = quick.search(text.as_bytes(), &mut groups).ok()?;
    assert!(!matches || quick.has_needed_texts(text.as_bytes()), "{pattern} in {text:?}");
    let names = regex::Regex::new(pattern).unwrap();
    let group = |name| groups.get(names.capture_names().position(|own| own == Some(name))?);
    Some(matches.then(|| ["a", "b"].map(group)))
}

fn by_regex(pattern: &str, text: &str) -> Answer {
    let found = regex::Regex::new(pattern).unwrap().captures(text)?;
    Some(["a", "b"].map(|name| found.name(name).map(|group| group.range())))
}

fn random_pattern(random: &mut fastrand::Rng, depth: u8) -> String {
    const ATOMS: [&str; 14] =
        ["a", "b", "ab", "abc1", " ", "é", "[a-c]", "[^b]", ".", r"\d", r"\b", "^", "$", "(?i:k)"];
    const REPEATS: [&str; 12] = ["", "", "", "", "?", "*", "+", "??", "*?", "+?", "{2}", "{1,3}"];
    let mut piece = |_| {
        let atom = match random.u8(..5) {
            0 if depth > 0 => format!("{}|{}", random_pattern(random, depth - 1), random_pattern(random, depth - 1)),
            1 if depth > 0 => random_pattern(random, depth - 1),
            _ => random.choice(ATOMS).unwrap().to_owned(),
        };
        format!("(?:{atom}){}", random.choice(REPEATS).unwrap())
    };
    (0..=depth).map(&mut piece).collect()
}

#[test]
fn backtracking_finds_what_regex_finds() {
    let (mut random, mut matches, mut misses) = (fastrand::Rng::with_seed(7), 0, 0);
    for _ in 0..crate::input::tests::rounds(1500) {
        let [one, other, third] = [1, 1, 0].map(|depth| random_pattern(&mut random, depth));
        let repeat = random.choice(["", "?", "+"]).unwrap();
        let end = random.choice(["", "", "$"]).unwrap();
        let pattern = format!("(?<a>{one}(?:(?<b>{other}) ){repeat}){third}{end}");
        let word = |_| random.choice(["a", "a", "b", "ab", "abc1", " ", " ", "c", "7", "K", "\n", "é"]).unwrap();
        let text: String = (0..12).map(word).collect();
        let Some(answer) = by_backtracking(&pattern, &text) else { continue };
        assert_eq!(answer, by_regex(&pattern, &text), "{pattern} in {text:?}");
        *if answer.is_some() { &mut matches } else { &mut misses } += 1;
    }
    assert!(matches > 100 && misses > 100, "{matches} matches and {misses} misses were compared");
}

#[test]
fn what_backtracking_cannot_answer_is_left_to_regex() {
    let exponential = format!("{}!a", "a".repeat(60));
    let deep = "ab".repeat(50_000);
    for (pattern, text, group) in [
        (r"user (?<a>\w+)", "user józef", Some(5..11)),
        ("(?<a>(?:a|aa)+)$", &*exponential, Some(61..62)),
        ("^(?<a>(?:a|aa)+)$", &*exponential, None),
        ("(?<a>(?:ab)+)", &*deep, Some(0..100_000)),
        ("(?m)^(?<a>b)", "a\nb", Some(2..3)),
    ] {
        assert_eq!(by_backtracking(pattern, text), None, "{pattern}");
        let mut groups = Groups::default();
        let matches = Regex::new(pattern, Program::of_pattern(pattern)).search(text.as_bytes(), &mut groups);
        assert_eq!(matches.then(|| groups.get(1)).flatten(), group, "{pattern}");
    }
}
