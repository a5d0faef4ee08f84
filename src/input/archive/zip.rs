//! The members of a zip archive, from their local headers. The zip crate must seek to read what Go, Java and
//! GitHub's artifact service write, whose sizes follow the data.

use std::io::{self, BufRead, Read};
use std::ops::ControlFlow;

use flate2::CrcReader;
use memchr::memmem;

use super::{Member, Visit, ends_early, invalid};
use crate::input::compression::{Compression, Inflate, Named};
use crate::input::head::Head;
use crate::model::text::lossy;
use crate::model::time::{HOUR, MINUTE, SECOND, Timestamp};

const LOCAL_HEADER: &[u8] = b"PK\x03\x04";
const DESCRIPTOR: &[u8] = b"PK\x07\x08";
const DIRECTORY_ENTRY: &[u8] = b"PK\x01\x02";
const ZIP64_END: &[u8] = b"PK\x06\x06";
const ZIP64_LOCATOR: &[u8] = b"PK\x06\x07";
const END: &[u8] = b"PK\x05\x06";

const STORED: u64 = 0;
const DEFLATED: u64 = 8;
const BZIP2: u64 = 12;
const ZSTD: u64 = 93;
const XZ: u64 = 95;

const ENCRYPTED_FLAG: u64 = 1;
const DEFERRED_FLAG: u64 = 8;
const ZIP64_EXTRA: u64 = 1;

type Source<'a> = Head<&'a mut dyn Read>;

pub(in crate::input) fn members(source: &mut dyn Read, visit: Visit<'_>) -> io::Result<ControlFlow<()>> {
    let source = &mut Head::new(source);
    loop {
        match &take::<4>(source)?[..] {
            LOCAL_HEADER => {
                if member(&Header::read(source)?, source, visit)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            // It also opens an archive that was to be split and fitted one part.
            DESCRIPTOR => {}
            DIRECTORY_ENTRY => {
                // Its fixed part gives the lengths of the name, the extras and the comment that follow.
                let entry = take::<42>(source)?;
                skip(source, entry[24..30].chunks(2).map(number).sum())?;
            }
            ZIP64_END => {
                let length = number(&take::<8>(source)?);
                skip(source, length)?;
            }
            ZIP64_LOCATOR => skip(source, 16)?,
            END => {
                let comment = number(&take::<18>(source)?[16..]);
                skip(source, comment)?;
                if source.first(4) != LOCAL_HEADER {
                    // A compressed stream around the archive checks itself at its end.
                    return io::copy(source, &mut io::sink()).map(|_| ControlFlow::Continue(()));
                }
            }
            _ => return Err(invalid("a member's header is not valid")),
        }
    }
}

struct Header {
    name: String,
    modified: Option<Timestamp>,
    method: u64,
    encrypted: bool,
    /// The checksum and sizes come after the data.
    deferred: bool,
    checksum: u64,
    stored_size: u64,
}

impl Header {
    fn read(source: &mut Source<'_>) -> io::Result<Header> {
        let mut field = |width: usize| {
            let mut bytes = [0; 8];
            source.read_exact(&mut bytes[..width]).map(|()| u64::from_le_bytes(bytes))
        };
        let [_version, flags, method, time, date] = [field(2)?, field(2)?, field(2)?, field(2)?, field(2)?];
        let [checksum, stored_size, _size] = [field(4)?, field(4)?, field(4)?];
        let mut name = vec![0; field(2)? as usize];
        let mut extras = vec![0; field(2)? as usize];
        source.read_exact(&mut name)?;
        source.read_exact(&mut extras)?;
        let zip64_size = extra(&extras, ZIP64_EXTRA).and_then(|sizes| sizes.get(8..16).or(sizes.get(..8))).map(number);
        Ok(Header {
            name: lossy(&name).replace('\\', "/"),
            modified: dos_time(date as u32, time as i64),
            method,
            encrypted: flags & ENCRYPTED_FLAG != 0,
            deferred: flags & DEFERRED_FLAG != 0,
            checksum,
            stored_size: zip64_size.filter(|_| stored_size == u64::from(u32::MAX)).unwrap_or(stored_size),
        })
    }
}

enum Decoded {
    Whole {
        checksum: u64,
    },
    Damaged(io::Error),
    /// It has no decoder, and that was already said.
    Refused,
}

fn member(header: &Header, source: &mut Source<'_>, visit: Visit<'_>) -> io::Result<ControlFlow<()>> {
    let bound = match header.deferred {
        false => Bound::Size(header.stored_size),
        true if header.method == DEFLATED && !header.encrypted => Bound::OwnEnd,
        true => Bound::Descriptor,
    };
    let mut data = Data { source, bound, passed: 0 };
    let mut offer = |content: Result<&mut dyn Read, String>| match header.name.ends_with('/') {
        true => ControlFlow::Continue(()),
        false => visit(Member { name: &header.name, modified: header.modified, content: content.map(|c| c as _) }),
    };
    let decoded = match decoder(header, &mut data) {
        Ok(decoder) => {
            let mut content = CrcReader::new(Named::new("zip member", decoder));
            if offer(Ok(&mut content)).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            match io::copy(&mut content, &mut io::sink()) {
                Ok(_) => Decoded::Whole { checksum: content.crc().sum().into() },
                Err(error) => Decoded::Damaged(error),
            }
        }
        Err(why) if offer(Err(why.clone())).is_break() => return Ok(ControlFlow::Break(())),
        Err(_) => Decoded::Refused,
    };
    if bound == Bound::OwnEnd && !matches!(decoded, Decoded::Whole { .. }) {
        data.bound = Bound::Descriptor;
    }
    if data.bound != Bound::OwnEnd {
        io::copy(&mut data, &mut io::sink())?;
    }
    let stated = if header.deferred { descriptor(source)? } else { header.checksum };
    Ok(match decoded {
        Decoded::Whole { checksum } if checksum != stated => {
            offer(Err("zip member is damaged: wrong checksum".to_owned()))
        }
        Decoded::Damaged(error) => offer(Err(error.to_string())),
        _ => ControlFlow::Continue(()),
    })
}

fn decoder<'a>(header: &Header, data: &'a mut Data<'_, '_>) -> Result<Box<dyn Read + 'a>, String> {
    Ok(match header.method {
        _ if header.encrypted => return Err("zip member is encrypted".to_owned()),
        _ if data.bound == Bound::Size(0) => Box::new(data),
        STORED => Box::new(data),
        DEFLATED => Box::new(Inflate::bare(data)),
        BZIP2 => Compression::Bzip2.decoder(data),
        ZSTD => Compression::Zstd.decoder(data),
        XZ => Compression::Xz.decoder(data),
        method => return Err(format!("zip compression method {method} is not supported; unpack the archive first")),
    })
}

/// Reads what follows a member's data, and gives the checksum in it.
fn descriptor(source: &mut Source<'_>) -> io::Result<u64> {
    if source.first(4) == DESCRIPTOR {
        source.skip(4);
    }
    let checksum = number(&take::<4>(source)?);
    // Writers disagree on when the two sizes take 8 bytes each, so look for the next header.
    let narrow = matches!(source.first(12).get(8..), Some(LOCAL_HEADER | DIRECTORY_ENTRY));
    skip(source, if narrow { 8 } else { 16 })?;
    Ok(checksum)
}

/// How the end of a member's data is found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bound {
    Size(u64),
    /// Deflate knows where it ends.
    OwnEnd,
    /// At a descriptor that states the number of bytes before it.
    Descriptor,
}

struct Data<'a, 'b> {
    source: &'a mut Source<'b>,
    bound: Bound,
    passed: u64,
}

impl BufRead for Data<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        const THROUGH_SIZE: usize = 12;
        if self.bound == Bound::Size(self.passed) {
            return Ok(&[]);
        }
        let wanted = if self.bound == Bound::Descriptor { THROUGH_SIZE } else { 1 };
        let bytes = self.source.look(|bytes| bytes.len() >= wanted);
        let length = match self.bound {
            _ if bytes.is_empty() => return Err(self.source.take_error().unwrap_or_else(ends_early)),
            Bound::Size(size) => (size - self.passed).min(bytes.len() as u64) as usize,
            Bound::Descriptor if bytes.len() >= THROUGH_SIZE => {
                let fits = |at: usize| number(&bytes[at + 8..at + 12]) == (self.passed + at as u64) & 0xffff_ffff;
                let searched = bytes.len() - THROUGH_SIZE + DESCRIPTOR.len();
                let found = memmem::find_iter(&bytes[..searched], DESCRIPTOR).find(|&at| fits(at));
                found.unwrap_or(bytes.len() - THROUGH_SIZE + 1)
            }
            _ => bytes.len(),
        };
        Ok(&self.source.seen()[..length])
    }

    fn consume(&mut self, count: usize) {
        self.source.skip(count);
        self.passed += count as u64;
    }
}

impl Read for Data<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

fn extra(mut extras: &[u8], id: u64) -> Option<&[u8]> {
    loop {
        let (head, rest) = extras.split_at_checked(4)?;
        let (body, rest) = rest.split_at_checked(number(&head[2..]) as usize)?;
        if number(&head[..2]) == id {
            return Some(body);
        }
        extras = rest;
    }
}

/// Writers that record no time give the format's first year, 1980.
fn dos_time(date: u32, time: i64) -> Option<Timestamp> {
    let years = Some(date as i32 >> 9).filter(|&years| years > 0)?;
    let day = Timestamp::from_date(1980 + years, date >> 5 & 15, date & 31)?;
    Timestamp::checked(day.0 + (time >> 11) * HOUR + (time >> 5 & 63) * MINUTE + (time & 31) * 2 * SECOND)
}

fn number(little_endian: &[u8]) -> u64 {
    little_endian.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
}

fn take<const N: usize>(source: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    source.read_exact(&mut bytes).map(|()| bytes)
}

fn skip(source: &mut impl Read, count: u64) -> io::Result<()> {
    if io::copy(&mut source.take(count), &mut io::sink())? < count { Err(ends_early()) } else { Ok(()) }
}
