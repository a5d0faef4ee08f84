//! Seeded lines that almost have a header, for the tests that hold a shortcut to the long way.

use fastrand::Rng;

use super::defined::tests::LINES;
use super::line::shown_level::{COMPLAINTS, CROSS_MARKS};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "E0314 09:26:53.589793 1 a.go:1]", "2026-03-14T09:26:53.589793123Z", "2026-03-14 09:26:53", "Mar 14 09:26:53",
    "1773480413.5", "1.7734804135e+09", "stdout F", "node-1 unit[8]:", "cart-7d9c6b5f4-x2k8p", "cart-1", "app", "|",
    "time=\"2026-03-14T09:26:53Z\"", "level=info", "level=error", "msg=\"", "msg=done", "Trace[7]:", "\"", "+",
    "{\"level\":\"error\",\"ts\":1773480413,\"msg\":\"a\"}", "{\\\"level\\\":\\\"info\\\"}", "panic:", "fatal error:",
    "Normal", "Warning", "BackOff", "BackOff:", "5m", "10m30s", "<unknown>", "pod/cart-0", "[7]", "step:",
    "ERROR", "Error:", "error:", "[warn]", "<Error>", "|info|", "WARN!", "a=ERROR", "KeyError:", "false", "<none>",
    "Name:", "Image:", "Controlled By:", "shop/cart:1.4", "app=cart,tier=web", "a.rb:3:in", "/app/server.js:12",
    "NAME", "Loaded:", "No resources found",
];

/// Each line comes with some that differ from it only at the end, for which its result may be remembered.
pub(crate) fn odd_lines(count: usize) -> Vec<Vec<u8>> {
    let (mut random, mut lines) = (Rng::with_seed(11), Vec::new());
    let captured = include_str!("../../fixtures/inputs/formats.log").lines();
    let whole: Vec<&str> = captured.chain(LINES.iter().filter_map(|(.., line)| line.lines().next())).collect();
    let count = crate::input::tests::rounds(count);
    while lines.len() < count {
        let mut start = String::from(random.choice(["", "", "", "  ", "\t"]).unwrap());
        for _ in 0..random.usize(..4) {
            start.extend([piece(&mut random, &whole), random.choice([" ", " ", " ", "  ", "\t", ""]).unwrap()]);
        }
        for _ in 0..4 {
            let mut line = [&start, piece(&mut random, &whole)].concat().into_bytes();
            if random.u8(..5) == 0 {
                line.remove(random.usize(..line.len()));
            }
            lines.push(line);
        }
    }
    lines
}

fn piece<'a>(random: &mut Rng, whole_lines: &[&'a str]) -> &'a str {
    let among = match random.u8(..20) {
        0 | 1 => whole_lines,
        2 => &COMPLAINTS,
        3 => &CROSS_MARKS,
        _ => PIECES,
    };
    random.choice(among.iter().filter(|piece| !piece.is_empty()).collect::<Vec<_>>()).unwrap()
}

/// Fails unless `passes` holds for each line that `finds` something in, and there are enough such lines to tell.
#[track_caller]
pub(crate) fn assert_loses_nothing(passes: impl Fn(&[u8]) -> bool, finds: impl Fn(&[u8]) -> bool) {
    let found: Vec<_> = odd_lines(20_000).into_iter().filter(|line| finds(line)).collect();
    assert!(found.len() > 20, "only {} lines could be compared", found.len());
    found.iter().for_each(|line| assert!(passes(line), "{}", line.escape_ascii()));
}
