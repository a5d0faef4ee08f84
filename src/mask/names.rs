//! What the name of a field, flag or variable says of its value.

use std::sync::LazyLock;

/// What a name says of its value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A credential, whatever it looks like.
    Password,
    /// A credential, unless it is a path or a `namespace/name`.
    Token,
    /// A credential, unless it could be an object's name.
    Secret,
    /// A credential if it looks random, however short.
    Signature,
    /// A credential only if it is long and looks random.
    Key,
}

/// How names end, in lower case and without separators. The first that fits wins.
#[rustfmt::skip]
const ENDINGS: &[(Kind, &[&str])] = &[
    (Kind::Password, &[
        "password", "passwords", "passwd", "passphrase", "clientsecret", "keydata", "dockerconfigjson", "cookie", "passwordhash",
        "passwordconfirmation", "requirepass", "masterauth", "storepass", "keypass", "bindpw",
    ]),
    (Kind::Token, &[
        "token", "authorization", "pwd", "apikey", "accesskey", "secretkey", "privatekey", "accountkey", "licensekey",
        "encryptionkey", "signingkey", "certificatekey", "apisecret", "appsecret", "jwtsecret", "tlskey",
        "secretkeybase", "masterkey", "sharedkey", "subscriptionkey", "webhooksecret",
    ]),
    (Kind::Secret, &["secret", "credential", "credentials"]),
    (Kind::Signature, &["signature", "signature256", "sessionid"]),
    (Kind::Key, &["key", "auth", "session"]),
];

const LONGEST_ENDING: usize = 32;

/// The last three characters of the names that are known by something else than [`ENDINGS`].
const OTHER_TAILS: [&str; 5] = ["ass", "sig", "lue", "b64", "e64"];

/// Whether [`kind_of`] may know the name, by its last three characters. It is asked of every word, and few pass.
#[inline]
pub(super) fn may_be_known(name: &[u8]) -> bool {
    /// A bit for each tail.
    static TAILS: LazyLock<[u32; 1 << 10]> = LazyLock::new(|| {
        let mut known = [0; 1 << 10];
        let endings = ENDINGS.iter().flat_map(|(_, endings)| *endings).chain(&OTHER_TAILS);
        endings.map(|ending| tail_of(ending.as_bytes())).for_each(|tail| known[tail / 32] |= 1 << (tail % 32));
        known
    });
    let tail = tail_of(name);
    matches!(name, [.., b'_' | b'-' | b'.', b'0'..=b'9'] | [.., b'_', b'P', b'W'])
        || TAILS[tail / 32] >> (tail % 32) & 1 == 1
}

/// Five bits of each of the last three letters or digits, which leaves out their case.
#[inline(always)]
fn tail_of(name: &[u8]) -> usize {
    let add = |bits: usize, letter: &u8| bits << 5 | usize::from(letter % 32);
    // In a word, all but `_` of the other characters come before the digits.
    let is_sign = |byte: &u8| *byte < b'0' || *byte == b'_';
    match name.last_chunk::<3>() {
        Some(last) if !last.iter().any(is_sign) => last.iter().rev().fold(0, add),
        _ => name.iter().rev().filter(|byte| !is_sign(byte)).take(3).fold(0, add),
    }
}

pub(super) fn kind_of(name: &str) -> Option<Kind> {
    kind_by_ending(name).or_else(|| {
        // `DB_PASSWORD_1` and `token_value` say no less than their stems.
        let (stem, last_word) = name.rsplit_once(['_', '-', '.'])?;
        let is_number = last_word.len() == 1 && last_word.bytes().all(|b| b.is_ascii_digit());
        let adds_nothing = is_number || ["value", "b64", "base64"].iter().any(|it| last_word.eq_ignore_ascii_case(it));
        kind_by_ending(stem).filter(|kind| adds_nothing && matches!(kind, Kind::Password | Kind::Token))
    })
}

fn kind_by_ending(name: &str) -> Option<Kind> {
    let (mut tail, mut start) = ([0; LONGEST_ENDING], LONGEST_ENDING);
    for letter in name.bytes().rev().filter(u8::is_ascii_alphanumeric).take(LONGEST_ENDING) {
        start -= 1;
        tail[start] = letter.to_ascii_lowercase();
    }
    let ends_with = |ending: &str| ending.as_bytes().last() == tail.last() && tail.ends_with(ending.as_bytes());
    let last_word = name.rsplit(['_', '-', '.']).next()?;
    if (last_word.eq_ignore_ascii_case("pass") && name != "PASS") || name.ends_with("_PW") {
        return Some(Kind::Password);
    }
    if matches!(name, "sig" | "u0026sig" | "auth") {
        return Some(Kind::Signature);
    }
    let (kind, _) = ENDINGS.iter().find(|(_, endings)| endings.iter().any(|ending| ends_with(ending)))?;
    let is_variable = !name.contains(char::is_lowercase);
    Some(if *kind == Kind::Secret && is_variable { Kind::Token } else { *kind })
}

/// Names that are known, in each way that they can be.
#[cfg(test)]
pub(super) fn examples() -> impl Iterator<Item = String> {
    let stems = ENDINGS.iter().flat_map(|(_, endings)| *endings).chain(&["db_pass", "DB_PW", "sig"]);
    stems.flat_map(|stem| ["", "_1", "-value", "_b64", ".base64"].map(|addition| format!("{stem}{addition}")))
}
