//! Builds a scanner from the options.

use std::path::PathBuf;

use super::args::{NarrowingArgs, RuleArgs, ScanArgs};
use super::output::complain;
use super::{settings, test_reports, window};
use crate::gate::view::View;
use crate::model::error::Error;
use crate::model::spelling::suggestion;
use crate::report::Format;
use crate::rule::RuleSet;
use crate::run::scanner::Scanner;

/// How many neighbours the HTML page shows unless told.
const PAGE_CONTEXT: u8 = 2;

pub(super) fn scanner(args: &ScanArgs) -> Result<Scanner, Error> {
    let config = settings::config(&args.rules)?;
    let mut scanner = Scanner::new(rules(&args.rules, &config.rules, || Ok(RuleSet::builtin()))?);
    settings::adjust(&mut scanner.rules, &config, &args.rules)?;
    scanner.options.threads = args.threads;
    scanner.options.prefilter = !args.no_prefilter;
    scanner.options.dating = args.dating.dating();
    scanner.options.scope = window::live_scope(&args.narrowing, scanner.options.dating.zone())?;
    if let Some(id) = args.narrowing.rule.iter().find(|id| config.disable.contains(*id)) {
        return Err(Error::new(format!("the configuration disables the rule `{id}`; add --no-config to run it")));
    }
    scanner.view = view(args, &scanner.rules)?;
    let mut formats = args.report.output.iter().map(|(format, _)| *format).chain([args.report.format]);
    let usual_context = if formats.any(|format| format == Format::Html) { PAGE_CONTEXT } else { 0 };
    scanner.context = args.report.context.unwrap_or(usual_context).into();
    scanner.policy = settings::policy(&config, &args.gate)?;
    scanner.horizon = args.gate.horizon.or(config.horizon.map(|horizon| horizon.0)).unwrap_or(scanner.horizon);
    scanner.exclude = config.exclude;
    test_reports::load(&mut scanner, &args.beside.tests);
    Ok(scanner)
}

pub(super) fn rules(
    args: &RuleArgs,
    more: &[PathBuf],
    builtin: fn() -> Result<RuleSet, Error>,
) -> Result<RuleSet, Error> {
    let base = if args.no_builtin_rules { RuleSet::empty() } else { builtin()? };
    let rules = base.with_paths(&[&args.paths, more].concat())?;
    if rules.ids().next().is_none() {
        return Err(Error::new("no rule is loaded, so nothing could be found; add --rules PATH"));
    }
    rules.warnings.iter().for_each(|warning| complain(&format!("warning: {warning}")));
    Ok(rules)
}

/// A mistyped filter would match nothing and pass, so it is an error.
fn view(args: &ScanArgs, rules: &RuleSet) -> Result<View, Error> {
    let NarrowingArgs { rule, tag, .. } = &args.narrowing;
    for id in rule {
        rules.get(id)?;
    }
    let tags = || rules.pack.rules().flat_map(|rule| &*rule.tags).map(String::as_str);
    if let Some(tag) = tag.iter().find(|tag| !tags().any(|known| known == *tag)) {
        let fix = suggestion(tag, tags()).unwrap_or("see `logtriage rules list --format json`".to_owned());
        return Err(Error::new(format!("no rule has the tag `{tag}`; {fix}")));
    }
    Ok(View { rules: rule.clone(), tags: tag.clone(), least_severity: args.report.min_severity })
}
