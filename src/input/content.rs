//! What a file is, judged by its first bytes.

use super::compression::Compression;
use crate::model::text::lossy;

/// Enough to tell any container from text.
pub(super) const SIGNATURE: usize = 512;
/// How much of a file that looks binary or like prose is searched for log lines before it is left out.
pub(super) const SECOND_LOOK: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signature {
    Compressed(Compression),
    Tar,
    Zip,
    /// A container that may well hold logs, but is not read.
    Unsupported(&'static str),
    Journal,
    /// What Git LFS leaves in place of a file that was not fetched.
    LfsPointer,
    /// An image, a program or a database.
    Binary,
}

pub(super) fn signature(head: &[u8]) -> Option<Signature> {
    use Signature::*;
    Some(match head {
        [0x1f, 0x8b, ..] => Compressed(Compression::Gzip),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Compressed(Compression::Zstd),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Compressed(Compression::Xz),
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => Compressed(Compression::Bzip2),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..] => Zip,
        _ if is_tar_header(head) => Tar,
        [0x04, 0x22, 0x4d, 0x18, ..] | [0x02, 0x21, 0x4c, 0x18, ..] => Unsupported("lz4"),
        [0x1f, 0x9d, ..] => Unsupported("compress (.Z)"),
        [b'7', b'z', 0xbc, 0xaf, ..] => Unsupported("7z"),
        [b'R', b'a', b'r', b'!', 0x1a, ..] => Unsupported("rar"),
        [b'L', b'Z', b'I', b'P', 1, ..] => Unsupported("lzip"),
        [0x89, b'L', b'Z', b'O', ..] => Unsupported("lzop"),
        [0x5d, 0, 0, _, _, 0xff, 0xff, ..] => Unsupported("lzma"),
        [0xff, 6, 0, 0, b's', b'N', ..] => Unsupported("snappy"),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Unsupported("UTF-32"),
        [b'P', b'A', b'R', b'1', 0x15, ..] => Unsupported("Parquet"),
        _ if head.starts_with(b"LPKSHHRH") => Journal,
        _ if head.starts_with(b"version https://git-lfs.github.com/spec/") => LfsPointer,
        _ if BINARIES.iter().any(|magic| head.starts_with(magic)) => Binary,
        // etcd's database holds whole manifests and Events, which would pass for text.
        _ if head.get(16..20) == Some(&[0xed, 0xda, 0x0c, 0xed]) => Binary,
        _ => return None,
    })
}

const BINARIES: [&[u8]; 10] = [
    b"\x7fELF",
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF87a",
    b"GIF89a",
    b"%PDF-",
    b"SQLite format 3\0",
    b"\xcf\xfa\xed\xfe", // Mach-O
    b"\0\x05\x16\x07",   // the `._` files that macOS puts into archives
    b"MZ\x90\0",         // Windows programs
];

fn is_tar_header(head: &[u8]) -> bool {
    if head.get(257..263).is_some_and(|magic| magic == b"ustar\0" || (magic == b"ustar " && head.contains(&0))) {
        return true;
    }
    // The oldest format has no mark but its checksum.
    head.get(..512).is_some_and(|block| {
        let stated = std::str::from_utf8(&block[148..156]).unwrap_or("").trim_matches([' ', '\0']);
        let sum =
            || block[..148].iter().chain(b"        ").chain(&block[156..]).map(|&byte| u32::from(byte)).sum::<u32>();
        u32::from_str_radix(stated, 8).is_ok_and(|stated| stated == sum())
    })
}

/// Whether a pipe has given a whole line of plain text, so that waiting for more would tell nothing new.
pub(super) fn has_text_line(head: &[u8]) -> bool {
    head.iter().find(|&&byte| byte == b'\n' || is_control(byte)) == Some(&b'\n')
}

/// A byte that neither text nor a terminal session holds.
fn is_control(byte: u8) -> bool {
    matches!(byte, 0..=6 | 0x0e..=0x1a | 0x1c..=0x1f)
}

/// A run of NULs counts once: it is what a crash or a truncation leaves in a log.
pub(super) fn looks_binary(head: &[u8]) -> bool {
    if head.iter().fold(true, |clean, &byte| clean & !is_control(byte)) {
        return false;
    }
    let padding = head.windows(2).filter(|pair| pair == &[0, 0]).count();
    let controls = head.iter().filter(|&&byte| is_control(byte)).count() - padding;
    controls * 32 > head.len() - padding
}

/// Whether much of `bytes` is lines of text, or any of it is a line with a time of day.
pub(super) fn holds_lines(bytes: &[u8]) -> bool {
    let mut in_lines = 0;
    for run in bytes.split(|&byte| is_control(byte)) {
        let Some(end) = memchr::memrchr(b'\n', run) else { continue };
        let ascii = run[..end].iter().filter(|byte| byte.is_ascii()).count();
        if end >= 8 && ascii * 10 >= end * 9 {
            if has_clock(&run[..end]) {
                return true;
            }
            in_lines += end;
        }
    }
    in_lines * 3 > bytes.iter().filter(|&&byte| byte != 0).count()
}

/// Whether `text` holds `HH:MM:SS`.
pub(super) fn has_clock(text: &[u8]) -> bool {
    memchr::memchr_iter(b':', text).any(|colon| {
        matches!(
            text.get(colon.wrapping_sub(2)..colon + 6),
            Some([b'0'..=b'2', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', b':', b'0'..=b'6', b'0'..=b'9'])
        )
    })
}

/// Whether `start` begins a web page, or the XML in which an object store refuses a download.
pub(super) fn is_web_page(start: &[u8]) -> bool {
    let start = lossy(&start[..start.len().min(SIGNATURE)]).trim_start().to_ascii_lowercase();
    ["<!doctype html", "<html", "<head", "<error>"].iter().any(|opening| start.starts_with(opening))
        || (start.starts_with("<?xml") && (start.contains("<error>") || start.contains("<html")))
}
