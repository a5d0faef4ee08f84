//! The options that commands share. Their doc comments are the text of `--help` and of the man page.

use std::num::NonZero;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum, ValueHint};

use super::values::{When, duration, fail_on, output, severity, when, zone};
use crate::format::Dating;
use crate::gate::FailOn;
use crate::model::duration::Duration;
use crate::model::severity::Severity;
use crate::model::time::Zone;
use crate::report::Format;

#[derive(Subcommand)]
pub(super) enum RulesCommand {
    /// List the rules
    List {
        #[arg(long, value_enum, default_value_t)]
        format: ListFormat,
        #[command(flatten)]
        rules: RuleArgs,
    },
    /// Show one rule's explanation, next steps and YAML
    Show {
        id: String,
        #[command(flatten)]
        rules: RuleArgs,
    },
    /// Report every error in rule files, and warn of slow or bare rules
    Check(RuleFiles),
    /// Run the examples of the given rules, or of the built-in ones; exit 1 if one fails
    Test(RuleFiles),
    /// Print a working rule for a log line or an unexplained template
    New {
        /// Read from standard input if left out
        #[arg(allow_hyphen_values = true)]
        line: Option<String>,
    },
    /// Tell why a rule does or does not match, condition by condition; exit 1 if it does not
    Why {
        id: String,
        /// One or more log lines; read from standard input if left out
        line: Option<String>,
        #[command(flatten)]
        rules: RuleArgs,
    },
    /// Print the JSON Schema of a rule file
    Schema,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub(super) enum ListFormat {
    #[default]
    Text,
    Json,
    Markdown,
}

#[derive(Args)]
pub(super) struct RuleFiles {
    /// Rule files and folders
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Rules")]
pub(super) struct RuleArgs {
    /// More rules, from a file or folder; repeatable
    #[arg(long = "rules", value_name = "PATH", id = "rule_paths")]
    pub paths: Vec<PathBuf>,
    /// Use only the rules given
    #[arg(long)]
    pub no_builtin_rules: bool,
    /// The configuration file [default: the nearest .logtriage.yaml in the working folder or above]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Read no configuration file
    #[arg(long, conflicts_with = "config")]
    pub no_config: bool,
}

// The options of any scan, wherever its input comes from. A doc comment would replace the summary of `cluster`.
#[derive(Args)]
pub(super) struct ScanArgs {
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    pub gate: GateArgs,
    #[command(flatten)]
    pub beside: BesideArgs,
    #[command(flatten)]
    pub narrowing: NarrowingArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub dating: DatingArgs,
    /// How many threads to use; the report is the same for every N [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Reading")]
    pub threads: Option<NonZero<usize>>,
    /// Parse every record; the report is the same, only slower
    #[arg(long, help_heading = "Reading")]
    pub no_prefilter: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Report")]
pub(super) struct ReportArgs {
    /// What goes to standard output
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Also write this format to a file; repeatable
    #[arg(long, value_name = "FORMAT=FILE", value_parser = output, value_hint = ValueHint::Other)]
    pub output: Vec<(Format, PathBuf)>,
    /// Show every incident in full, however long the text report gets
    #[arg(long)]
    pub all: bool,
    /// Show N records on either side of evidence [default: 0, or 2 with an HTML page]
    #[arg(short = 'C', long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=50))]
    pub context: Option<u8>,
    #[arg(skip)]
    pub is_of_store: bool,
    /// Hide milder incidents, unless they fail the gate
    #[arg(long, value_name = "SEVERITY", value_parser = severity())]
    pub min_severity: Option<Severity>,
    /// Print every record behind the incident whose id begins so, in place of the report
    #[arg(long, value_name = "ID", conflicts_with_all = ["output", "write_baseline"])]
    pub records: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Gate")]
pub(super) struct GateArgs {
    /// The least severity that fails the gate [default: high]
    #[arg(long, value_name = "SEVERITY", value_parser = fail_on())]
    pub fail_on: Option<FailOn>,
    /// Also fail on error records that no rule explains
    #[arg(long)]
    pub fail_on_unexplained: bool,
    /// Also fail on a fault that healed, if its peak severity would have
    #[arg(long)]
    pub fail_on_recovered: bool,
    /// For how long before the capture's end harm such as a panic keeps its severity [default: 6h]
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    pub horizon: Option<Duration>,
    /// Judge what could be read, where damaged or unreadable input would be exit 2
    #[arg(long)]
    pub allow_partial: bool,
    /// Accept the incidents in this file, unless they have become worse
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Record today's incidents for --baseline, in place of failing on them
    #[arg(long, value_name = "FILE", conflicts_with = "min_severity")]
    pub write_baseline: Option<PathBuf>,
}

// What is read beside the run's logs.
#[derive(Args)]
#[command(next_help_heading = "Tests and other runs")]
pub(super) struct BesideArgs {
    /// List the incidents behind each failed test of this JUnit XML or `go test -json`, or folder of them; repeatable
    #[arg(long, value_name = "FILE")]
    pub tests: Vec<PathBuf>,
    /// A good run: fail only on what is new or worse, and list the lines that it lacks; repeatable
    #[arg(long, value_name = "PATH")]
    pub compare: Vec<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Narrowing (the gate judges only what is left)")]
pub(super) struct NarrowingArgs {
    /// From this time, such as 10:32 or 2026-03-04T10:32, or from this long before --until or now, such as 30m
    #[arg(long, value_name = "TIME", value_parser = when)]
    pub since: Option<When>,
    /// Up to this time, or up to this long before now
    #[arg(long, value_name = "TIME", value_parser = when)]
    pub until: Option<When>,
    /// From this long before the capture's end
    #[arg(long, value_name = "DURATION", value_parser = duration, conflicts_with_all = ["since", "until"])]
    pub last: Option<Duration>,
    /// Only records from this namespace or naming it; repeatable
    #[arg(short, long, value_name = "NAME", value_delimiter = ',')]
    pub namespace: Vec<String>,
    /// Only records from this pod or workload or naming it; repeatable
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub pod: Vec<String>,
    /// Only this rule's incidents; repeatable
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    pub rule: Vec<String>,
    /// Only incidents of rules with this tag; repeatable
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    pub tag: Vec<String>,
}

impl NarrowingArgs {
    pub(super) fn narrows(&self) -> bool {
        let lists = [&self.namespace, &self.pod, &self.rule, &self.tag];
        self.since.or(self.until).is_some() || self.last.is_some() || lists.iter().any(|list| !list.is_empty())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub(super) struct DatingArgs {
    /// The year in which logs without one begin [default: from full dates in the input, else the file's date]
    #[arg(long, value_parser = clap::value_parser!(i32).range(1971..=9998))]
    year: Option<i32>,
    /// The zone of times without one: UTC, local, +02:00 or Europe/Berlin [default: from the input, else UTC]
    #[arg(long, value_name = "ZONE", value_parser = zone, allow_hyphen_values = true)]
    timezone: Option<Zone>,
}

impl DatingArgs {
    pub(super) fn dating(&self) -> Dating {
        Dating { year: self.year, zone: self.timezone.clone() }
    }
}
