//! Writes a report, with one file or folder for each format.

mod axis;
mod finding;
mod github;
mod gitlab;
mod html;
mod inert;
mod json;
mod junit;
mod markdown;
mod passage;
mod sarif;
mod story;
mod text;
mod trim;
mod words;

use std::fmt;
use std::io::{self, Write};

pub(crate) use inert::inert;
pub(crate) use json::write_json_line;
pub(crate) use text::{Change, Look, write_change};

use crate::model::Report;
use crate::model::text::lossy;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For a terminal
    #[default]
    Text,
    /// For scripts
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// JUnit XML, for a CI system's test view
    Junit,
    /// Annotations for GitHub Actions
    Github,
    /// GitLab Code Quality
    Gitlab,
    /// For a job summary or a ticket
    Markdown,
    /// One page with a timeline, which works offline
    Html,
}

pub(crate) fn write(report: &Report, format: Format, look: &Look, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Text => text::write(report, look, out),
        Format::Json => json::write_value(report, out),
        Format::Sarif => sarif::write(report, out),
        Format::Junit => junit::write(report, out),
        Format::Github => github::write(report, out),
        Format::Gitlab => gitlab::write(report, out),
        Format::Markdown => markdown::write(report, out),
        Format::Html => html::write(report, out),
    }
}

/// The text report, without colour and 100 columns wide.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        text::write(self, &Look::default(), &mut text).map_err(|_| fmt::Error)?;
        f.write_str(&lossy(&text))
    }
}
