//! What a file's own name says about it.

use super::rotation;

/// `!` stands before a path inside an archive.
pub(super) const SEPARATORS: [char; 3] = ['/', '!', std::path::MAIN_SEPARATOR];

pub(super) fn file_name(path: &str) -> &str {
    &path[path.bytes().rposition(|byte| SEPARATORS.contains(&byte.into())).map_or(0, |separator| separator + 1)..]
}

/// The path of the log that the file at `path` is a part of.
pub(super) fn log_of(path: &str) -> String {
    let name = file_name(path);
    let folder = &path[..path.len() - name.len()];
    match folder.strip_suffix("rotated/") {
        Some(logs) if logs.ends_with("logs/") => format!("{logs}current.log"),
        _ => format!("{folder}{}", rotation::split(name).0),
    }
}

/// Whether the name says that the log is that of a run which has ended: `app.previous.log`, `previous-logs.txt`.
pub(super) fn is_previous(log: &str) -> bool {
    let words: Vec<_> = file_name(log).split(['.', '-', '_']).collect();
    let Some(at) = words.iter().rposition(|word| matches!(*word, "previous" | "prev" | "exited")) else { return false };
    words.get(at + 1).is_none_or(|next| matches!(*next, "log" | "logs" | "txt" | "insecure"))
}

pub(super) fn is_like_a_log(path: &str) -> bool {
    let mut words = file_name(path).split(['.', '-', '_']);
    words.any(|word| matches!(word, "log" | "logs" | "syslog" | "messages" | "tar" | "tgz" | "bundle"))
}

/// Stricter than `is_like_a_log`: the `000003.log` of a database and an editor's `.a.log.swp` are binary by right.
pub(super) fn is_like_a_text_log(path: &str) -> bool {
    let name = rotation::split(file_name(path)).0;
    let (stem, extensions) = name.split_once('.').unwrap_or((&name, ""));
    let is_database_file = stem.len() > 1 && stem.starts_with('0') && stem.bytes().all(|byte| byte.is_ascii_digit());
    let is_binary_by_right = stem.is_empty() || is_database_file;
    matches!(&*name, "syslog" | "messages") || (extensions.split('.').any(|it| it == "log") && !is_binary_by_right)
}

/// Whether the name promises a file that holds other files.
pub(super) fn is_like_an_archive(path: &str) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    let extension = rotation::without_compression(&name).rsplit_once('.').map(|(_, extension)| extension);
    matches!(extension, Some("tar" | "tgz" | "txz" | "tbz" | "tbz2" | "tzst" | "zip" | "7z" | "rar"))
}

/// As in `node.tar.gz.gpg` and `node.7z.001`.
pub(super) fn is_like_a_wrapped_archive(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(archive, extension)| {
        let is_part = !extension.is_empty() && extension.bytes().all(|byte| byte.is_ascii_digit());
        (is_part || matches!(extension, "gpg" | "age" | "enc")) && is_like_an_archive(archive)
    })
}

pub(super) fn is_like_a_compressed_file(path: &str) -> bool {
    let is_of_unread_format = [".lz4", ".Z", ".lz", ".lzo", ".lzma", ".sz"].iter().any(|end| path.ends_with(end));
    is_of_unread_format || rotation::without_compression(path) != path
}

pub(crate) fn is_object_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'))
}
