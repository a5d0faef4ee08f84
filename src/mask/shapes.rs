//! Credentials that are known by their shape, whatever they are called.

use std::ops::Range;

use super::pairs::argument;
use super::{is_base64, is_word, looks_issued, looks_random, skip};
use crate::lanes;
use crate::model::pairs::Pairs;

/// How issuers begin their keys. `LS0t...` is a PEM block in base64, as in a kubeconfig.
#[rustfmt::skip]
const KEY_PREFIXES: &[&str] = &[
    "AKIA", "ASIA", "k8s-aws-v1.", "AIza", "ya29.", "GOCSPX-", "dop_v1_", "hvs.", "hvb.",
    "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "glrt-", "gldt-", "glcbt-", "glsa_",
    "xoxb-", "xoxp-", "xoxa-", "xapp-", "sk_live_", "rk_live_", "sk-ant-", "sk-proj-", "npm_", "pypi-AgE", "dckr_pat_",
    "hf_", "SG.", "shpat_", "tskey-", "AGE-SECRET-KEY-1", "sk-svcacct-", "sk_test_", "whsec_", "glptt-", "dapi", "ATATT",
    "LS0tLS1CRUdJTi",
];
const KEY_OPENINGS: Pairs = Pairs::opening(KEY_PREFIXES);
const SHORTEST_KEY: usize = 20;
/// The widths at which OpenSSL, OpenSSH and `base64` break their lines.
const KEY_LINE_WIDTHS: [usize; 3] = [64, 70, 76];
/// A user name this long, and random, is a token.
const SHORTEST_USER_TOKEN: usize = 10;
/// Registry passwords run to 2 KB. The bound keeps the scan linear.
const LONGEST_USER_INFO: usize = 4096;

/// Whether [`find`] may find one, by the word's length and what follows it. It is asked of every word, and few pass.
#[inline(always)]
pub(super) fn may_begin_in(text: &str, word: &Range<usize>) -> bool {
    let (name, rest) = (&text.as_bytes()[word.clone()], &text.as_bytes()[word.end..]);
    match rest {
        _ if name.len() >= SHORTEST_KEY => true,
        [b':' | b'/' | b'~' | b'+', ..] | [b' ', b'\'', ..] => true,
        // As in `bearer`, `password`, `token`, `--user` and `-----BEGIN`.
        [b' ', ..] => {
            matches!(name, [b'b' | b'B' | b'-', ..] | [b'p', b'a', ..] | [b't', b'o', ..] | [.., b'N' | b'.'])
        }
        _ => false,
    }
}

/// The credential that begins in `word`, or that `word` announces.
#[inline(never)]
pub(super) fn find(text: &str, word: &Range<usize>) -> Option<Range<usize>> {
    let name = &text[word.start..word.end - text[word.clone()].bytes().rev().take_while(|b| *b == b'.').count()];
    let rest = &text[word.end..];
    if name.len() >= SHORTEST_KEY && (is_issued_key(name) || is_jwt(name) || is_bootstrap_token(name)) {
        let padded = rest.starts_with(['+', '=']) || name.starts_with("LS0t");
        return Some(word.start..if padded { skip(text, word.end, is_base64) } else { word.start + name.len() });
    }
    // A line of a key has no other signs than these between its words.
    let may_be_key_line = name.len() >= SHORTEST_KEY || rest.starts_with(['+', '/']);
    if may_be_key_line && let Some(line) = key_line(text, word.start) {
        return Some(line);
    }
    match rest.as_bytes().first()? {
        b':' if name == "thin" => oracle_password(text, word.end + 1),
        b':' if is_telegram_bot(name) => {
            token(text, word.end + 1).map(|span| span.start..skip(text, span.start, is_word))
        }
        b' ' if rest.starts_with(" '") && announces_sql_password(&text[..word.end]) => {
            Some(argument(text, word.end + 1)).filter(|password| !password.is_empty())
        }
        // A line of `.netrc`.
        b' ' if name == "password" && text[..word.start].rsplit(' ').nth(2) == Some("login") => {
            Some(argument(text, word.end + 1)).filter(|password| looks_random(&text[password.clone()], 6))
        }
        b'/' if name.ends_with("discord.com") && rest.starts_with("/api/webhooks/") => {
            token(text, word.end + "/api/webhooks/".len())
        }
        b'/' if name.ends_with(".webhook.office.com") => Some(word.end + 1..word.end + unbroken(text, word.end).len())
            .filter(|path| text[path.clone()].starts_with("webhookb2/")),
        b':' if rest.starts_with("://") => url_password(text, word.end + 3),
        // A k3s join token.
        b':' if name.starts_with("K10") && rest.starts_with("::") => basic_password(text, word.end + 2),
        b':' => data_source_password(text, word.end + 1),
        b' ' if name.ends_with("-----BEGIN") => private_key(text, word.end),
        b' ' if name.eq_ignore_ascii_case("bearer") || name.eq_ignore_ascii_case("basic") => token(text, word.end + 1),
        b' ' if name == "token" => token(text, word.end + 1).filter(|span| is_one_random_run(&text[span.clone()])),
        b' ' if matches!(name, "-u" | "--user" | "--proxy-user") && text[..word.start].ends_with(' ') => {
            basic_password(text, word.end + 1)
        }
        // An OpenShift access token.
        b'~' if name == "sha256" => token(text, word.end + 1),
        b'/' if name == "hooks.slack.com" && rest.starts_with("/services/") => {
            token(text, word.end + "/services/".len())
        }
        _ => None,
    }
}

/// A full line of a key's body, where the line that begins the key is in another record.
fn key_line(text: &str, word: usize) -> Option<Range<usize>> {
    let start = word - text[..word].bytes().rev().take_while(|b| matches!(b, b'+' | b'/')).count();
    let before = &text.as_bytes()[..start];
    let goes_on_from_before = before.last().is_some_and(|&b| is_word(b) || b == b'*') && !before.ends_with(b"\\n");
    if goes_on_from_before || text.len() - start < KEY_LINE_WIDTHS[0] {
        return None;
    }
    let digits = lanes::count_while(&text.as_bytes()[start..], |b| b.is_letter() | b.is_digit() | b.is_any(b"+/"));
    let end = skip(text, start + digits, |b| b == b'=');
    is_key_line(&text[start..end]).then_some(start..end)
}

/// Base64 has about as many capitals as small letters, which no path or digest has.
pub(super) fn is_key_line(run: &str) -> bool {
    let is_common = |class: fn(&u8) -> bool| run.bytes().filter(class).count() >= run.len() / 6;
    KEY_LINE_WIDTHS.contains(&run.len())
        && is_common(u8::is_ascii_uppercase)
        && is_common(u8::is_ascii_lowercase)
        && looks_random(run, 8)
}

fn announces_sql_password(statement: &str) -> bool {
    [" PASSWORD", " with password", " IDENTIFIED BY", " identified by"].iter().any(|words| statement.ends_with(words))
}

fn is_telegram_bot(word: &str) -> bool {
    word.strip_prefix("bot").is_some_and(|id| id.len() >= 8 && id.bytes().all(|b| b.is_ascii_digit()))
}

/// The password of `jdbc:oracle:thin:user/password@host`.
fn oracle_password(text: &str, start: usize) -> Option<Range<usize>> {
    let slash = skip(text, start, is_word);
    let (password, _) = unbroken(text, slash).strip_prefix('/')?.split_once('@')?;
    (!password.is_empty()).then(|| slash + 1..slash + 1 + password.len())
}

fn is_issued_key(word: &str) -> bool {
    let is_body = |body: &str| looks_random(body, 8) || body.bytes().all(|b| b.is_ascii_alphabetic());
    let may_fit = |prefix: &&&str| prefix.as_bytes().first() == word.as_bytes().first();
    KEY_OPENINGS.may_begin(word.as_bytes())
        && KEY_PREFIXES.iter().filter(may_fit).any(|prefix| word.strip_prefix(prefix).is_some_and(is_body))
}

fn is_jwt(word: &str) -> bool {
    word.starts_with("eyJ") && word.contains('.')
}

/// kubeadm's six characters, a dot and sixteen more.
fn is_bootstrap_token(word: &str) -> bool {
    let Some((id, secret)) = (word.len() == 6 + 1 + 16).then(|| word.split_once('.')).flatten() else { return false };
    let plain = |part: &str| part.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit());
    // An Event is named after its object and the time in hexadecimal.
    let event = secret.starts_with('1') && secret.bytes().all(|b| b.is_ascii_hexdigit());
    (id.len(), secret.len()) == (6, 16)
        && plain(id)
        && plain(secret)
        && !event
        && word.contains(|c: char| c.is_ascii_digit())
}

fn token(text: &str, start: usize) -> Option<Range<usize>> {
    let value = text[start..skip(text, start, is_base64)].trim_end_matches('.');
    looks_issued(value).then(|| start..start + value.len())
}

fn is_one_random_run(value: &str) -> bool {
    looks_random(value, SHORTEST_KEY) && !value.contains('/')
}

/// The password of `user:password`, as curl and k3s take it. `1000:1000` is a user and a group.
fn basic_password(text: &str, start: usize) -> Option<Range<usize>> {
    let colon = skip(text, start, is_word);
    let password = unbroken(text, colon).strip_prefix(':')?;
    password.contains(|c: char| !c.is_ascii_digit()).then(|| colon + 1..colon + 1 + password.len())
}

/// The body of a PEM block, or all that is left of one that was cut short.
fn private_key(text: &str, label: usize) -> Option<Range<usize>> {
    let label_end = skip(text, label, |b| b.is_ascii_uppercase() || b == b' ');
    if !text[label..label_end].contains("PRIVATE KEY") || !text[label_end..].starts_with("-----") {
        return None;
    }
    let start = label_end + "-----".len();
    let end = text[start..].find("-----END").map_or(text.len(), |length| start + length);
    (start < end).then_some(start..end)
}

/// The password of `user:password@host`, or a token that stands in for the user.
fn url_password(text: &str, start: usize) -> Option<Range<usize>> {
    let url = unbroken(text, start);
    let at = url.find('@')?;
    // A password may hold an `@` of its own.
    let at = at + url[at..].split(['/', '?', ',']).next()?.rfind('@')?;
    if url[at..].starts_with("@sha256:") {
        return None;
    }
    let Some((user, password)) = url[..at].split_once(':') else {
        return (!url[..at].contains(['/', '?']) && looks_random(&url[..at], SHORTEST_USER_TOKEN))
            .then_some(start..start + at);
    };
    // Git hosts and payment APIs take the token as the user, with a password that says so or with none.
    if matches!(password, "" | "x-oauth-basic" | "x" | "X")
        && !user.contains('/')
        && looks_random(user, SHORTEST_USER_TOKEN)
    {
        return Some(start..start + at);
    }
    let is_port = password.split_once(['/', '?', ',']).is_some_and(|(port, _)| port.parse::<u16>().is_ok());
    (!user.contains(['/', '[', '?']) && !is_port && !password.is_empty()).then(|| start + user.len() + 1..start + at)
}

/// The password of a MySQL data source name, `user:password@tcp(host)`.
fn data_source_password(text: &str, start: usize) -> Option<Range<usize>> {
    let end = skip(text, start, |b| is_word(b) || b"!#$%^&*+".contains(&b));
    (start < end && text[end..].starts_with("@tcp(")).then_some(start..end)
}

fn unbroken(text: &str, start: usize) -> &str {
    let text = &text[..text.floor_char_boundary(start + LONGEST_USER_INFO)];
    &text[start..skip(text, start, |b| !b.is_ascii_whitespace() && !b"\"\\<>".contains(&b))]
}
