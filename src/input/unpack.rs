//! Peels compression and archives off an input until text is left.

use std::io::{BufReader, Read};
use std::ops::ControlFlow::{self, Continue};
use std::path::Path;

use super::archive::{self, Member};
use super::content::{self, SIGNATURE, Signature};
use super::file::Input;
use super::head::Head;
use super::{LeftOut, Sink, compression, name, rotation, text};
use crate::model::report::NOT_COLLECTED;

/// How many layers of compression and archives may lie around a log.
const MAX_DEPTH: usize = 16;
const BUFFER: usize = 64 << 10;

pub(super) struct Unpacker<'a> {
    pub excluded: &'a dyn Fn(&str) -> bool,
    pub sink: &'a mut dyn Sink,
}

impl Unpacker<'_> {
    /// Whether the user excluded `path`, which is then counted.
    pub fn excludes(&mut self, path: &str) -> bool {
        let excluded = (self.excluded)(path);
        if excluded {
            self.sink.left_out(LeftOut::Excluded);
        }
        excluded
    }

    pub fn unpack(&mut self, input: Input<'_>, source: &mut dyn Read) -> ControlFlow<()> {
        if is_spare_copy(input) {
            return Continue(());
        }
        if !input.named && input.role.is_inventory {
            return self.leave_out(LeftOut::Manifest);
        }
        let mut head = Head::new(source);
        let start = head.look(|bytes| bytes.len() >= SIGNATURE || content::has_text_line(bytes));
        let Some(signature) = content::signature(start) else { return text::read(input, head, self.sink) };
        let inner = Input { depth: input.depth + 1, ..input };
        let is_packed = input.is_named_as_packed() || name::is_like_a_wrapped_archive(input.path);
        let is_wanted = input.named || name::is_like_a_log(input.path) || is_packed;
        match signature {
            Signature::Journal if input.named => {
                self.problem(input, "a binary journal is not read; pipe in `journalctl --file FILE -o json --all`")
            }
            Signature::Unsupported(format) if is_wanted => {
                self.problem(input, &format!("the {format} format is not read; convert the file first"))
            }
            Signature::LfsPointer if is_wanted => {
                self.problem(input, "it is a Git LFS pointer; fetch the file with `git lfs pull`")
            }
            Signature::Journal => {
                self.sink.notice("binary journals were left out; pipe in `journalctl -D FOLDER -o json --all`".into());
                self.leave_out(LeftOut::Binary)
            }
            Signature::Unsupported(_) | Signature::LfsPointer | Signature::Binary => self.leave_out(LeftOut::Binary),
            _ if inner.depth > MAX_DEPTH => {
                self.problem(input, &format!("more than {MAX_DEPTH} layers of compression and archives"))
            }
            Signature::Compressed(compression) => {
                let mut decoder = compression.decoder(BufReader::with_capacity(BUFFER, head));
                self.unpack(Input { decompressed: true, ..inner }, &mut decoder)
            }
            Signature::Tar | Signature::Zip => self.archive(inner, signature, &mut head),
        }
    }

    fn archive(&mut self, archive: Input<'_>, signature: Signature, source: &mut dyn Read) -> ControlFlow<()> {
        let source = &mut BufReader::with_capacity(BUFFER, source);
        let mut is_empty = true;
        let visit = &mut |member: Member<'_>| {
            is_empty = false;
            let path = format!("{}!{}", archive.path, member.name.trim_start_matches("./"));
            let modified = member.modified.or(archive.modified);
            let input = Input { named: false, depth: archive.depth, ..Input::named(&path, modified) };
            match member.content {
                _ if self.excludes(&path) => Continue(()),
                Ok(content) => self.unpack(input, content),
                Err(why) => self.problem(input, &why),
            }
        };
        let (what, outcome) = match signature {
            Signature::Tar => ("tar archive", archive::tar::members(source, visit)),
            _ => ("zip archive", archive::zip::members(source, visit)),
        };
        match outcome {
            Ok(_) if is_empty => self.problem(archive, &format!("{NOT_COLLECTED}: the {what} holds no file")),
            Ok(flow) => flow,
            Err(error) => self.problem(archive, &compression::damage(what, &error).to_string()),
        }
    }

    fn leave_out(&mut self, why: LeftOut) -> ControlFlow<()> {
        self.sink.left_out(why);
        Continue(())
    }

    fn problem(&mut self, input: Input<'_>, message: &str) -> ControlFlow<()> {
        self.sink.problem(input.path, message.to_owned());
        Continue(())
    }
}

/// The kubelet's half-written copy of a rotated file. An archive can't be asked for the original, so it is assumed.
fn is_spare_copy(input: Input<'_>) -> bool {
    let original = input.path.trim_end_matches(".tmp");
    let has_original = || input.path.contains('!') || Path::new(original).exists();
    !input.named && rotation::is_temporary(name::file_name(input.path)) && has_original()
}
