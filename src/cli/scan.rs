//! Scans what a command reads, and prints and saves the report.

use std::io::{self, Write};
use std::mem::ManuallyDrop;

use super::args::ScanArgs;
use super::{good_runs, output, paths, progress, records, settings, window};
use crate::compare::suggest_runs;
use crate::gate::Outcome;
use crate::input::Sink;
use crate::model::Report;
use crate::model::error::Error;
use crate::report;
use crate::run::scanner::Scanner;

/// `repeatable` says that `read` may be called more than once, which `--records` and `--compare` need.
pub(super) fn scan_and_report(
    scanner: &Scanner,
    args: &ScanArgs,
    repeatable: bool,
    read: impl Fn(&mut dyn Sink),
) -> Result<Outcome, Error> {
    scan_amend_and_report(scanner, args, repeatable, read, |_| {})
}

/// `amend` adds to the report what only the source knows.
pub(super) fn scan_amend_and_report(
    scanner: &Scanner,
    args: &ScanArgs,
    repeatable: bool,
    read: impl Fn(&mut dyn Sink),
    amend: impl FnOnce(&mut Report),
) -> Result<Outcome, Error> {
    if let Some(id) = &args.report.records {
        return records::print_behind(id, scanner, args.report.format, read);
    }
    paths::stop_on_interrupt(&scanner.options.control);
    let mut report = progress::shown_during(&scanner.options.control, || match &args.beside.compare[..] {
        [] => Ok(scanner.run_before_exit(repeatable, read)),
        good_runs => good_runs::compare(scanner, good_runs, read),
    })?;
    amend(&mut report);
    report.notices.extend(suggest_runs(&report.input));
    window::point_to_last(&args.narrowing, &mut report);
    paths::exit_on_interrupt(&scanner.options.control);
    // The process ends next, so nothing needs freeing.
    print_report(&ManuallyDrop::new(report), args)
}

pub(super) fn print_report(report: &Report, args: &ScanArgs) -> Result<Outcome, Error> {
    let look = output::look(&args.report);
    finish(report, args, |out| report::write(report, args.report.format, &look, out))
}

pub(super) fn finish(
    report: &Report,
    args: &ScanArgs,
    print: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<Outcome, Error> {
    output::complain_of(&report.problems);
    let files = output::write_files(report, &args.report);
    let printed = output::to_stdout(print);
    let baseline = args.gate.write_baseline.as_deref();
    let baseline = baseline.map_or(Ok(()), |path| settings::write_baseline(report, path, args.narrowing.narrows()));
    printed.and(files).and(baseline).map(|()| Outcome::of(&report.gate))
}
