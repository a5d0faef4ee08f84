//! The files of a folder or an archive as they are, for those that are no logs.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::ops::ControlFlow::Continue;
use std::path::Path;

use super::archive::{self, Member};
use super::content::{self, SIGNATURE, Signature};
use super::head::Head;
use crate::model::text::lossy_path;

/// Gives `visit` each file under `path`, or in the archive `path`, whose path is `wanted`. What can't be read is
/// passed over, since the scan of the same path reports it.
pub(crate) fn each_file(path: &Path, wanted: &dyn Fn(&str) -> bool, visit: &mut dyn FnMut(&str, &mut dyn Read)) {
    if path.is_dir() {
        in_folder(path, wanted, visit);
    } else if let Ok(mut file) = File::open(path) {
        in_archive(&mut file, true, &mut |Member { name, content, .. }| {
            let shown = format!("{}!{}", path.display(), name.trim_start_matches("./"));
            if let Some(content) = content.ok().filter(|_| wanted(&shown)) {
                visit(&shown, content);
            }
            Continue(())
        });
    }
}

fn in_folder(folder: &Path, wanted: &dyn Fn(&str) -> bool, visit: &mut dyn FnMut(&str, &mut dyn Read)) {
    let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
    entries.sort_by_key(fs::DirEntry::file_name);
    for (path, kind) in entries.iter().filter_map(|entry| Some((entry.path(), entry.file_type().ok()?))) {
        let shown = lossy_path(&path);
        if kind.is_dir() {
            in_folder(&path, wanted, visit);
        } else if kind.is_file()
            && wanted(&shown)
            && let Ok(mut file) = File::open(&path)
        {
            visit(&shown, &mut file);
        }
    }
}

fn in_archive(source: &mut dyn Read, may_be_compressed: bool, visit: archive::Visit<'_>) {
    let mut head = Head::new(source);
    match content::signature(head.first(SIGNATURE)) {
        Some(Signature::Compressed(compression)) if may_be_compressed => {
            in_archive(&mut compression.decoder(BufReader::new(head)), false, visit);
        }
        Some(Signature::Tar) => drop(archive::tar::members(&mut BufReader::new(head), visit)),
        Some(Signature::Zip) => drop(archive::zip::members(&mut BufReader::new(head), visit)),
        _ => {}
    }
}
