//! Credentials that only a neighbouring line gives away: the body of a key, or a `value:` under its `name:`.

use std::ops::Range;

use super::shapes::is_key_line;
use super::{MASK, is_standard_base64, looks_random, mask, pairs};
use crate::lanes;

const LONGEST_HEADER: usize = 100;

/// Consecutive records of one log, each with `***` in place of its credentials.
///
/// They may be any part of the log: a key's body is hidden even where its `BEGIN` line is not among them.
pub(crate) fn mask_lines(records: &[&str]) -> Vec<String> {
    let lines: Vec<&str> = records.iter().flat_map(|record| record.split('\n')).collect();
    let (headers, lines): (Vec<_>, Vec<_>) = lines.iter().map(|line| line.split_at(header_length(line))).unzip();
    let mut secrets = Secrets(vec![None; lines.len()]);
    find_key_bodies(&lines, &mut secrets);
    find_named_values(&lines, &mut secrets);
    find_blocks(&lines, &mut secrets);
    find_wrapped_values(&lines, &mut secrets);

    // Nearly always so, and then the lines need not be put together again.
    if secrets.0.iter().all(Option::is_none) {
        return records.iter().map(|record| mask(record).into_owned()).collect();
    }
    let mut hidden = headers.into_iter().zip(&lines).zip(secrets.0).map(|((header, line), secret)| match secret {
        Some(secret) => [header, &line[..secret.start], MASK, &line[secret.end..]].concat(),
        None => [header, line].concat(),
    });
    let mask_next = |record: &&str| {
        let its_lines: Vec<String> = hidden.by_ref().take(record.split('\n').count()).collect();
        mask(&its_lines.join("\n")).into_owned()
    };
    records.iter().map(mask_next).collect()
}

/// A logger may put its header, such as klog's, before each line of a manifest that it prints.
fn header_length(line: &str) -> usize {
    let is_header = |start: &str| start.matches(':').count() >= 2 && !start.contains('"');
    let start = &line.as_bytes()[..line.len().min(LONGEST_HEADER + 1)];
    let end = lanes::find(start, |[bracket, space]| bracket.is(b']') & space.is(b' '));
    end.filter(|end| is_header(&line[..*end])).map_or(0, |end| end + "] ".len())
}

/// The part to hide of each line.
struct Secrets(Vec<Option<Range<usize>>>);

impl Secrets {
    fn hide(&mut self, line: usize, secret: Range<usize>) {
        if !secret.is_empty() {
            self.0[line] = Some(secret);
        }
    }
}

/// A body runs down from a `BEGIN` line or a full line of base64, and up from an `END` line.
fn find_key_bodies(lines: &[&str], secrets: &mut Secrets) {
    let is_marker = |line: &str, word: &str| line.contains(word) && line.contains("PRIVATE KEY");
    let mut in_key = false;
    for (index, line) in lines.iter().enumerate() {
        let may_be_body = in_key || may_hold_key_line(line) && base64_runs(line).any(is_key_line);
        let body = may_be_body.then(|| key_body(line)).flatten();
        let body = body.filter(|body| in_key || is_key_line(&line[body.clone()]));
        // An encrypted or PGP key has headers and an empty line before its body.
        let is_preamble =
            || line.trim().is_empty() || ["Proc-Type:", "DEK-Info:", "Version:"].iter().any(|it| line.contains(it));
        let begins = is_marker(line, "-----BEGIN") && !line.contains("-----END");
        in_key = body.is_some() || begins || (in_key && is_preamble());
        secrets.hide(index, body.unwrap_or_default());
    }
    in_key = false;
    for (index, line) in lines.iter().enumerate().rev() {
        let body = in_key.then(|| key_body(line)).flatten();
        in_key = body.is_some() || (is_marker(line, "-----END") && !line.contains("-----BEGIN"));
        secrets.hide(index, body.unwrap_or_default());
    }
}

/// A run of 64 bytes covers a whole block of 32, and most blocks are ruled out within a few bytes.
fn may_hold_key_line(line: &str) -> bool {
    line.as_bytes().as_chunks::<32>().0.iter().any(|block| block.iter().copied().all(is_standard_base64))
}

fn base64_runs(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !u8::try_from(c).is_ok_and(is_standard_base64))
}

/// The longest run of base64 in a line, if it could be a part of a key. A logger may have put a header before it.
fn key_body(line: &str) -> Option<Range<usize>> {
    let runs = base64_runs(line);
    let could_be_body = |run: &&str| {
        let is_mixed = run.contains(char::is_uppercase) && run.contains(char::is_lowercase);
        let is_padded = run.len().is_multiple_of(4) && run.ends_with('=');
        let is_pair = run.trim_end_matches('=').contains('=');
        *run == line.trim() || (!is_pair && is_mixed && (is_padded || looks_random(&run.replace(['+', '/'], ""), 8)))
    };
    let run = runs.filter(|run| !run.is_empty()).filter(could_be_body).max_by_key(|run| run.len())?;
    let start = line.rfind(run)?;
    Some(start..start + run.len())
}

/// A variable's `value:` on the line after its `name:` or before it, and a flag's argument on a line of its own.
fn find_named_values(lines: &[&str], secrets: &mut Secrets) {
    let name_on = |index: usize| {
        let line = lines.get(index)?;
        Some(&line[pairs::field(line, "name").or_else(|| pairs::field(line, "key"))?])
    };
    for (index, line) in lines.iter().enumerate() {
        let previous = index.checked_sub(1);
        if let Some(value) = pairs::field(line, "value").filter(|_| name_on(index).is_none()) {
            let begins_item = |index: usize| without_diff_mark(lines[index]).trim_start().starts_with(['-', '{']);
            // A comment may stand between them, and so may the old value in a diff.
            let is_between = |line: &str| line.trim_start().starts_with('#') || pairs::field(line, "value").is_some();
            let above = (index.saturating_sub(2)..index)
                .rev()
                .find(|above| name_on(*above).is_some() || !is_between(lines[*above]) || begins_item(*above));
            let name_before = above.filter(|_| !begins_item(index)).and_then(name_on);
            let name_after = || name_on(index + 1).filter(|_| !begins_item(index + 1));
            let is_secret = match name_before.or_else(name_after) {
                Some(name) if opens_block(&line[value.clone()]) => {
                    lines.get(index + 1).is_some_and(|first| pairs::is_credential(name, first.trim()))
                }
                Some(name) => pairs::is_credential(name, &line[value.clone()]),
                // Its name may be just outside these lines.
                None => (index == 0 || index + 1 == lines.len()) && is_only_a_value(line, &value),
            };
            if is_secret && opens_block(&line[value.clone()]) {
                hide_block(lines, index, secrets);
            } else if is_secret {
                secrets.hide(index, value);
            }
        } else if let Some(flag) = previous.map(|previous| &lines[previous][list_item(lines[previous])]) {
            let argument = list_item(line);
            let is_flag = flag.starts_with("--") && !flag.contains([' ', '=']);
            let is_argument = !line[argument.clone()].starts_with('-') && !line[argument.clone()].contains(' ');
            if is_flag && is_argument && pairs::is_credential(flag, &line[argument.clone()]) {
                secrets.hide(index, argument);
            }
        }
    }
}

/// A made-up word alone on its line, where the line before ends in `Password:` or `Bearer`.
fn find_wrapped_values(lines: &[&str], secrets: &mut Secrets) {
    for (index, line) in lines.iter().enumerate().skip(1) {
        let word = line.trim();
        if !word.contains(' ')
            && looks_random(word, 8)
            && let name = lines[index - 1].split_whitespace().next_back().unwrap_or_default()
            && mask(&format!("{name} {word}")) == format!("{name} {MASK}")
        {
            secrets.hide(index, indentation(line)..indentation(line) + word.len());
        }
    }
}

/// A list's dash has one blank behind it, and a diff's mark the line's indentation.
fn without_diff_mark(line: &str) -> &str {
    line.strip_prefix(['+', '-']).filter(|rest| rest.starts_with("  ")).unwrap_or(line)
}

/// Not a sentence that has `value:` in it, nor a number.
fn is_only_a_value(line: &str, value: &Range<usize>) -> bool {
    let key = line[..value.start].trim_matches(|c: char| !c.is_alphanumeric());
    key.eq_ignore_ascii_case("value") && line[value.clone()].parse::<f64>().is_err()
}

/// An item of a YAML or JSON list, without its dash, quotes and comma.
fn list_item(line: &str) -> Range<usize> {
    let item = line.trim_start();
    let item = item.strip_prefix("- ").unwrap_or(item).trim_start_matches(['"', '\'']);
    let start = line.len() - item.len();
    start..start + item.trim_end_matches([' ', '\r', ',', '"', '\'']).len()
}

/// YAML that is indented under `password: |`, and the values of a Secret.
fn find_blocks(lines: &[&str], secrets: &mut Secrets) {
    // The indentation and the name of the `data:` that the lines stand under.
    let mut data: Option<(usize, &str)> = None;
    for (index, line) in lines.iter().enumerate() {
        data = data.filter(|(depth, _)| indentation(line) > *depth);
        let Some((key, value)) = line[list_item(line)].split_once(':') else { continue };
        let (key, value) = (key.trim_end_matches('"'), value.trim().trim_start_matches('"'));
        let is_secret_data = match data {
            Some((_, "stringData")) => true,
            Some(_) => is_encoded(value),
            None => false,
        };
        let next_is_scalar = lines.get(index + 1).is_some_and(|next| !next.trim().contains([':', ' ']));
        if matches!((key, value), ("data" | "stringData", "" | "{")) {
            data = Some((indentation(line), key));
        } else if opens_block(value) || (value.is_empty() && next_is_scalar) {
            if is_secret_data || (!key.contains(' ') && pairs::names_credential(key)) {
                hide_block(lines, index, secrets);
            }
        } else if is_secret_data {
            let end = list_item(line).end;
            secrets.hide(index, end - value.len()..end);
        }
    }
}

/// A ConfigMap has `data:` too, but its values are not in base64.
fn is_encoded(value: &str) -> bool {
    let is_base64 = value.len().is_multiple_of(4) && value.bytes().all(is_standard_base64);
    is_base64 && (value.ends_with('=') || looks_random(value, 8))
}

fn opens_block(value: &str) -> bool {
    matches!(value, "|" | "|-" | "|+" | ">" | ">-" | ">+")
}

/// Hides the lines that are indented under the key on line `opener`.
fn hide_block(lines: &[&str], opener: usize, secrets: &mut Secrets) {
    let depth = list_item(lines[opener]).start;
    let block = lines.iter().enumerate().skip(opener + 1).take_while(|(_, line)| indentation(line) > depth);
    block.for_each(|(index, line)| secrets.hide(index, indentation(line)..line.trim_end().len()));
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}
