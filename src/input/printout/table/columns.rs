//! Cuts the rows of a table into the cells that its header names.

use crate::input::printout::values::{fraction, shown};

/// Headings with a space in them, for a paste in which every gap has shrunk to one space.
const TWO_WORDS: [&str; 8] = [
    "NOMINATED NODE",
    "READINESS GATES",
    "ACCESS MODES",
    "RECLAIM POLICY",
    "NODE SELECTOR",
    "POD ID",
    "LAST SCHEDULE",
    "CONTAINER ID",
];

pub(super) struct Columns {
    /// Each heading with the offset at which it begins.
    headings: Vec<(usize, String)>,
}

pub(super) struct Row<'a> {
    columns: &'a Columns,
    cells: Vec<&'a str>,
}

impl Columns {
    pub fn of(header: &str) -> Option<Columns> {
        let is_heading = |byte: u8| byte.is_ascii_uppercase() || b" \t-()_".contains(&byte);
        if !header.starts_with(['N', 'C']) || !header.bytes().all(is_heading) {
            return None;
        }
        let headings = pieces(header, |so_far, next| TWO_WORDS.contains(&format!("{so_far} {next}").as_str()));
        Some(Columns { headings: headings.into_iter().map(|(at, text)| (at, text.to_owned())).collect() })
    }

    /// Those of `kubectl get pods`, if the line is one of its rows.
    pub fn of_pod_row(row: &str) -> Option<Columns> {
        const HEADINGS: [&str; 8] = ["NAMESPACE", "NAME", "READY", "STATUS", "RESTARTS", "AGE", "IP", "NODE"];
        let cells = pieces(row, is_remark);
        let ready = cells.iter().position(|(_, cell)| fraction(cell).is_some())?;
        // A Deployment's row has a number there.
        cells.get(ready + 1).filter(|(_, status)| status.starts_with(char::is_uppercase))?;
        let headings = match ready {
            1 => &HEADINGS[1..],
            2 => &HEADINGS[..],
            _ => return None,
        };
        // Any further column gets no heading, but still ends the one before it.
        let headings = headings.iter().copied().chain(std::iter::repeat(""));
        Some(Columns { headings: cells.iter().zip(headings).map(|((at, _), it)| (*at, it.to_owned())).collect() })
    }

    pub fn has(&self, heading: &str) -> bool {
        self.headings.iter().any(|(_, own)| own == heading)
    }

    /// Only offsets show an empty cell, and only gaps survive a paste or `--watch`.
    pub fn row<'a>(&'a self, line: &'a str) -> Option<Row<'a>> {
        let by_gaps = || pieces(line, is_remark).into_iter().map(|(_, cell)| cell).collect();
        let cells = self.by_offsets(line).unwrap_or_else(by_gaps);
        (cells.len() >= 2).then_some(Row { columns: self, cells })
    }

    fn by_offsets<'a>(&self, line: &'a str) -> Option<Vec<&'a str>> {
        let starts = self.headings.iter().map(|(start, _)| (*start).min(line.len()));
        let ends = starts.clone().skip(1).chain([line.len()]);
        let cell = |(start, end): (usize, usize)| {
            let cell = line.get(start..end)?;
            let is_apart = end == line.len() || cell.ends_with("  ");
            (is_apart && (!cell.starts_with(' ') || cell.trim_ascii().is_empty())).then(|| cell.trim_ascii())
        };
        starts.zip(ends).map(cell).collect()
    }
}

/// As in `3 (40m ago)`, which is one cell.
fn is_remark(_cell_so_far: &str, next: &str) -> bool {
    next.starts_with('(') || next.ends_with(')')
}

/// The cells of a line, with their offsets. `joins` decides on a single space where the line has no wider gap.
fn pieces(line: &str, joins: impl Fn(&str, &str) -> bool) -> Vec<(usize, &str)> {
    let has_wide_gaps = line.contains("  ") || line.contains('\t');
    let (mut pieces, mut at): (Vec<(usize, &str)>, _) = (Vec::new(), 0);
    for word in line.split([' ', '\t']) {
        match pieces.last_mut() {
            _ if word.is_empty() => {}
            Some((start, piece)) if &line[*start + piece.len()..at] == " " && (has_wide_gaps || joins(piece, word)) => {
                *piece = &line[*start..at + word.len()];
            }
            _ => pieces.push((at, word)),
        }
        at += word.len() + 1;
    }
    pieces
}

impl<'a> Row<'a> {
    /// As printed, and empty if the table has no such column.
    pub fn text(&self, heading: &str) -> &'a str {
        let column = self.columns.headings.iter().position(|(_, own)| own == heading);
        column.and_then(|column| self.cells.get(column).copied()).unwrap_or("")
    }

    pub fn get(&self, heading: &str) -> Option<&'a str> {
        shown(self.text(heading))
    }
}
